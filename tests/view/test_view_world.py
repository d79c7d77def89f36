"""Walking and flying through the world, and the one device that it is made and drawn on."""

import glob
import re

import numpy as np

from support import BUILD
from viewer_test import SMALL, VALIDATION, ViewerTest

HILLS = "--source noise --size 64 --extent 2000 --scale 700 --octaves 3 --base 300 --height 200"
TREES = "--pines.type scatter --pines.color 0,120,0 --pines.circle 5000,-7060,25 --pines.feather 0"
DRIVERS = ":".join([*glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json"),
                    "/usr/lib/chromium/vk_swiftshader_icd.json"])


class Travel(ViewerTest):
    def test_a_walker_keeps_to_the_ground_far_outside_the_image_and_sees_its_trees(self) -> None:
        viewer = self.start(f"{HILLS} {TREES} --ramp gray --camera walk --eye 5000,-7000,2,0,0")
        first = viewer.settled()
        red, green, _ = np.moveaxis(self.pixels(viewer, first["viewport"])[60:300], 2, 0)
        self.assertGreater(np.count_nonzero(green > 2 * red + 20), 2000)

        viewer.point("terrain")
        viewer.xdotool("click", 5)
        walked = viewer.settled(lambda state: state["eye"][1] > -6999)
        for x, y, altitude in (first["eye"], walked["eye"]):
            ground = self.json(f"probe {x!r},{y!r} {HILLS}")["height"]
            self.assertAlmostEqual(altitude - ground, 1.75, delta=0.05)

        viewer.key("4")
        viewer.xdotool("keydown", "e")
        viewer.until(lambda state: state["eye"][2] > walked["eye"][2] + 5)
        viewer.xdotool("keyup", "e")
        viewer.key("2")
        last = viewer.until(lambda state: state["camera"] == "map")
        x, y, width, height = last["ground"]
        np.testing.assert_allclose([x + width / 2, y + height / 2], walked["eye"][:2])
        self.assertEqual(last["recipe"], first["recipe"])
        self.finish(viewer)


class OneDevice(ViewerTest):
    def test_a_slider_change_in_3d_reads_no_image_back(self) -> None:
        viewer = self.start("--preset lesson --camera 3d --block --backend vulkan")
        before = viewer.settled()
        self.assertIn(before["device"], before["made_on"])
        viewer.drag("warp", 56)
        after = viewer.settled(lambda state: state["fingerprint"] != before["fingerprint"])
        samples, read_back = (after[key] - before[key] for key in ("generated", "read_back"))
        self.assertGreater(samples, 100_000)
        # Even a gray picture would take a byte for each sample.
        self.assertTrue(0 < read_back < samples / 4, (read_back, samples))
        self.finish(viewer, discard=True)

    def test_a_failed_swapchain_falls_to_the_next_device_unless_one_is_chosen(self) -> None:
        both = {"VK_ICD_FILENAMES": DRIVERS}
        refusing = {**both,
                    "LD_PRELOAD": f"{BUILD}/tests/libview_refuse.so:{VALIDATION['LD_PRELOAD']}"}
        listed = self.ridgewarp("devices", environment=both).stdout.decode()
        names = re.findall("llvmpipe|SwiftShader", listed)
        second = next(name for name in names if name != names[0])
        for line, environment in (("--device 1", both), ("", refusing)):
            viewer = self.start(f"--preset lesson {line}", environment)
            self.assertIn(second, viewer.settled()["device"])
            self.finish(viewer)
        for device, cause in ((0, "cannot draw the window"), (2, "no Vulkan device 2")):
            result = self.ridgewarp(f"view {SMALL} --device {device}", status=1, environment={
                **self.desktop.environment, **VALIDATION, **refusing})
            self.assertIn(cause, result.stderr.decode())
