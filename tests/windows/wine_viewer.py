"""The viewer from the unpacked .zip, under Wine on a private X server. The Linux program says what
each recipe must give."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Optional

import numpy as np

from desktop import PATIENCE_SECONDS, Desktop, Viewer, wait_for
from support import ROOT, ProgramTest, read_image
from test_view import PIXEL_FOR_PIXEL
from wine_commands import BIN, on_drive

PREFIX = Path(os.environ["WINEPREFIX"])
VIEWER = str(BIN / "ridgewarp-view.exe")
PLACE = "Höhen 山 земля"
RECIPE = "version = 2\r\n# my notes\r\nsize = 96x64\r\nseed = {}\r\n"


class WineViewer(Viewer):
    program = ["wine", str(BIN / "ridgewarp.exe")]

    def attach(self) -> None:
        self.until(lambda state: state["frames"] > 0)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name",
                                   " - ridgewarp$").split()[0]
        self.xdotool("windowactivate", "--sync", self.window)

    def enter(self, text: str) -> None:
        """By the clipboard, since Wine takes no letter that its keyboard lacks."""
        subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), check=True,
                       env=self.desktop.environment, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL)
        self.until(lambda state: "path" in state["controls"])
        self.key("ctrl+a", "ctrl+v", "Return")


def end_wine() -> None:
    """Ends the programs of our prefix, which keep to the display that the first one found."""
    for option in "--kill", "--wait":
        subprocess.run(["wineserver", option], check=False)


class Window(ProgramTest):
    desktop: Desktop

    @classmethod
    def setUpClass(cls) -> None:
        end_wine()
        cls.desktop = Desktop("1200x800")
        cls.desktop.environment["LC_ALL"] = "C.UTF-8"
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self) -> None:
        super().setUp()
        self.folder /= PLACE
        self.folder.mkdir()
        self.recipe = self.folder / "Tälchen.ini"
        self.recipe.write_text(RECIPE.format(1))
        self.addCleanup(end_wine)
        for folder in self.stashes():
            shutil.rmtree(folder)

    def stashes(self) -> list[Path]:
        return list(PREFIX.glob("drive_c/users/*/AppData/Local/ridgewarp/unsaved/*"))

    def start(self, line: str) -> Viewer:
        viewer = WineViewer(self.desktop, self.folder, line)
        self.addCleanup(viewer.close)
        viewer.attach()
        return viewer

    def start_on_recipe(self) -> Viewer:
        return self.start(f"'{on_drive(self.recipe)}' --window-size 840x480")

    def finish(self, viewer: Viewer) -> None:
        viewer.key("alt+F4")
        self.assertEqual((viewer.wait(), viewer.log.read_text()), (0, ""))
        self.assertEqual(self.stashes(), [])

    def run_viewer(self, *words: str, environment: Optional[dict[str, str]] = None
                   ) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(["wine", VIEWER, *words], cwd=self.folder, check=False,
                              env={**self.desktop.environment, **(environment or {})},
                              capture_output=True, text=True, timeout=4 * PATIENCE_SECONDS)

    def without_vulkan(self) -> dict[str, str]:
        return {"WINEDLLOVERRIDES": os.environ.get("WINEDLLOVERRIDES", "") + ";vulkan-1=d"}

    def fingerprint(self, line: str) -> str:
        return str(self.json(f"stats {line}")["fingerprint"])

    def test_it_follows_the_file_and_saves_it(self) -> None:
        viewer = self.start_on_recipe()
        self.assertEqual(viewer.settled()["fingerprint"], self.fingerprint(self.recipe.name))
        self.assertEqual(viewer.xdotool("getwindowname", viewer.window),
                         "Tälchen.ini - ridgewarp\n")

        self.recipe.write_text(RECIPE.format(2))
        state = viewer.settled(lambda state: state["recipe"]["seed"] == "2")
        self.assertEqual(state["fingerprint"], self.fingerprint(self.recipe.name))
        (self.folder / "new.tmp").write_text(RECIPE.format(3))
        (self.folder / "new.tmp").replace(self.recipe)
        viewer.until(lambda state: state["recipe"]["seed"] == "3")

        viewer.key("n")
        edited = viewer.settled(lambda state: state["unsaved"])
        viewer.key("ctrl+s")
        viewer.until(lambda state: not state["unsaved"])
        self.assertEqual(self.recipe.read_bytes(), RECIPE.format(edited["recipe"]["seed"]).encode())

        # As Explorer's "Copy as path" gives it.
        viewer.key("ctrl+shift+s")
        viewer.enter(f'"{on_drive(self.folder / "копия.ini")}"')
        viewer.until(lambda state: "копия.ini" in state["notice"])
        self.assertEqual(self.fingerprint("копия.ini"), edited["fingerprint"])
        self.finish(viewer)

    def test_the_dialog_reaches_other_drives_and_exports(self) -> None:
        viewer = self.start_on_recipe()
        viewer.key("ctrl+o")
        listed = viewer.until(lambda state: "file=Tälchen.ini" in state["controls"])["controls"]
        self.assertNotIn("file=C:", listed)
        viewer.enter("Z:\\")
        viewer.click("file=C:")
        viewer.until(lambda state: {"file=Z:", "file=windows"} <= state["controls"].keys())
        viewer.click("Cancel")
        viewer.until(lambda state: "path" not in state["controls"])

        viewer.key("ctrl+e")
        viewer.choose("target", "godot")
        viewer.until(lambda state: "target=godot" not in state["controls"])
        viewer.enter(on_drive(self.folder / "für Godot"))
        viewer.click("Close")
        viewer.until(lambda state: "Close" not in state["controls"])
        self.assertIn("für Godot/import.txt", self.contents())
        self.finish(viewer)

    def test_a_dropped_file_opens(self) -> None:
        (self.folder / "山.ini").write_text(RECIPE.format(7))
        viewer = self.start_on_recipe()
        viewer.point("New seed")
        dropper = self.folder / "view_drop"
        self.desktop.run("cc", ROOT / "tests/view/view_drop.c", "-lX11", "-o", dropper)
        self.desktop.run(dropper, viewer.window, (self.folder / "山.ini").as_uri())
        viewer.until(lambda state: state["recipe"]["seed"] == "7")
        self.finish(viewer)

    def test_a_killed_window_offers_back_its_work_and_a_live_one_keeps_it(self) -> None:
        viewer = self.start_on_recipe()
        viewer.key("m")
        viewer.stroke((2000, 2000), (6000, 3000), (4000, 4000))
        viewer.click("Done")
        viewer.choose("Fill with", "Sea")
        lost = viewer.settled(lambda state: "sea" in state["steps"] and state["kept"])

        (self.folder / "other").mkdir()
        other = WineViewer(self.desktop, self.folder / "other", "--size 64 --window-size 840x480")
        self.addCleanup(other.close)
        self.assertNotIn("Restore", other.settled()["controls"])
        end_wine()

        viewer = self.start_on_recipe()
        viewer.click("Restore")
        viewer.settled(lambda state: state["fingerprint"] == lost["fingerprint"])
        viewer.key("ctrl+s", "Return", "Return")
        viewer.until(lambda state: not state["unsaved"])
        self.finish(viewer)
        self.assertEqual(self.fingerprint(self.recipe.name), lost["fingerprint"])
        self.assertIn('file = "./Tälchen-mask.png"', self.recipe.read_text())

    def test_ctrl_c_ends_it_and_keeps_the_work(self) -> None:
        viewer = self.start_on_recipe()
        viewer.key("n")
        seed = viewer.until(lambda state: state["unsaved"])["recipe"]["seed"]
        os.kill(int(viewer.xdotool("getwindowpid", viewer.window)), signal.SIGINT)
        self.assertEqual(viewer.wait(), 128 + signal.SIGINT)
        self.assertIn(f"--seed {seed}", viewer.log.read_text())
        stash, = self.stashes()
        self.assertIn(f"seed = {seed}", (stash / "recipe.ini").read_text())

    def test_a_window_too_large_for_the_display_is_fitted_to_it(self) -> None:
        viewer = self.start("--size 64")
        wait_for(lambda: "MAXIMIZED" in self.desktop.run("xprop", "-id", viewer.window),
                 lambda: "the window is not maximized")
        self.finish(viewer)

    def test_a_screenshot_has_the_pixels_of_a_render(self) -> None:
        recipe = f"{PIXEL_FOR_PIXEL} --source noise"
        result = self.run_viewer(*recipe.split(), "--window-size", "840x480",
                                 "--screenshot", "Bild 山.png")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.ridgewarp(f"render {recipe} --origin 0.5,0.5 -o terrain=terrain.png")
        np.testing.assert_array_equal(read_image(self.folder / "Bild 山.png")[132:332, 404:740],
                                      read_image(self.folder / "terrain.png")[60:260, :, :3])

    def test_help_and_errors_need_no_vulkan(self) -> None:
        result = self.run_viewer("--help", environment=self.without_vulkan())
        self.assertEqual((result.returncode, result.stdout[:21]), (0, "Usage: ridgewarp view"))
        result = self.run_viewer("fehlt-山.ini")
        self.assertEqual(result.returncode, 2)
        self.assertIn("fehlt-山.ini", result.stderr)
        result = self.run_viewer(environment=self.without_vulkan())
        self.assertEqual(result.returncode, 1)
        self.assertIn("install the driver of your graphics card", result.stderr)

    def test_with_no_console_an_error_comes_in_a_box(self) -> None:
        """`start` gives a program no streams, like Explorer."""
        with subprocess.Popen(["wine", "start", "/wait", "/unix", VIEWER], cwd=self.folder,
                              env={**self.desktop.environment, **self.without_vulkan()}) as start:
            box = self.desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name",
                                   "^ridgewarp$").split()[0]
            self.desktop.run("xdotool", "windowactivate", "--sync", box, "key", "Return")
            self.assertEqual(start.wait(PATIENCE_SECONDS), 1)
