"""The base of the viewer's tests, which run it under the validation layer."""

import os
from pathlib import Path
from typing import Any, Optional, Sequence

import numpy as np
from numpy.typing import NDArray

from desktop import Desktop, Viewer
from support import BUILD, ROOT, ProgramTest

VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
    "LD_PRELOAD": f"{BUILD}/tests/libview_keep.so",
    "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
    "LSAN_OPTIONS": f"suppressions={ROOT}/tests/view/view_leaks.supp:print_suppressions=0",
}
SMALL = "--window-size 840x480"


class ViewerTest(ProgramTest):
    desktop: Desktop

    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def start(self, line: str, environment: Optional[dict[str, str]] = None) -> Viewer:
        viewer = Viewer(self.desktop, self.folder, f"{SMALL} {line}",
                        {**VALIDATION, **(environment or {})})
        self.addCleanup(viewer.close)
        viewer.attach()
        self.assertIn("libVkLayer_khronos_validation",
                      Path(f"/proc/{viewer.process.pid}/maps").read_text())
        return viewer

    def finish(self, viewer: Viewer, discard: bool = False) -> None:
        """Quits, and checks that neither the program nor the validation layer had a complaint."""
        viewer.key("ctrl+q")
        if discard:
            viewer.click("Discard")
        self.assert_ends_quietly(viewer)

    def assert_ends_quietly(self, viewer: Viewer) -> None:
        status, log = viewer.wait(), viewer.log.read_text()
        self.assertTrue(status == 0 and not log, f"exit {status}\n{log}")

    def pixels(self, viewer: Viewer, box: Sequence[float]) -> NDArray[Any]:
        """What the X server shows in a box of the window, as [row, column, RGB]."""
        path = self.folder / "window.xwd"
        self.desktop.run("xwd", "-silent", "-nobdrs", "-id", viewer.window, "-out", path)
        header = np.fromfile(path, ">u4", 25)
        height, row_bytes = int(header[5]), int(header[12])
        rows = np.fromfile(path, np.uint8)[-height * row_bytes:].reshape(height, -1, 4)
        x, y, width, height = (round(number) for number in box)
        return rows[y:y + height, x:x + width, 2::-1].astype(int)
