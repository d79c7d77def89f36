"""The stats, probe, devices and bench commands."""

import math

import numpy as np

from support import ProgramTest, read_f32, read_image

RECIPE = "--preset lesson --warp 1 --warp-levels 3"


class StatsTest(ProgramTest):
    def test_the_readings_are_those_of_the_rendered_files(self) -> None:
        options = f"{RECIPE} --window -7,30,90,61"
        self.ridgewarp(f"render {options} -o h.f32 -o detj=j.f32 -o slope=s.f32 -o gray=g.png")
        heights, detj, slopes = (read_f32(self.folder / f"{name}.f32", 90).astype(float)
                                 for name in "hjs")
        stats = self.json(f"stats {options} --layer gray")
        self.assertEqual(list(stats), [
            "fingerprint", "height_min", "height_max", "range", "displacement_mean", "detj_median",
            "detj_min", "fold_percent", "detj_area_median", "fold_area_percent", "slope_median",
            "near_zero_percent", "luminance_quantiles"])
        self.assertRegex(stats["fingerprint"], r"\A[0-9a-f]{16}\Z")
        self.assertEqual([stats["height_min"], stats["height_max"]], [heights.min(), heights.max()])
        self.assertEqual([stats["detj_median"], stats["detj_min"]], [np.median(detj), detj.min()])
        self.assertEqual(stats["slope_median"], np.median(slopes))
        self.assertAlmostEqual(stats["fold_percent"], 100 * (detj < 0).mean())
        np.testing.assert_allclose(stats["luminance_quantiles"],
                                   np.quantile(read_image(self.folder / "g.png"), [.05, .5, .95]))
        self.assertIn(stats["fingerprint"], self.output(f"stats {options}"))

    def test_bad_options_are_refused(self) -> None:
        self.assert_refused("stats --layer terain", "terain", "terrain")
        self.assert_refused("stats --window 0,0,0,4", "--window")


class ProbeTest(ProgramTest):
    def test_a_probe_follows_the_chain_to_the_rendered_height(self) -> None:
        options = f"{RECIPE} --spacing 0.25 --scale 2"
        self.ridgewarp(f"render {options} --window -5,3,1,1 -o h.f32 -o detj=j.f32")
        probe = self.json(f"probe -1.25,0.75 {options}")
        self.assertEqual(probe["start"], [-0.625, 0.375])
        self.assertEqual(len(probe["displacements"]), 3)
        moved = np.sum(probe["displacements"], axis=0)
        np.testing.assert_allclose(probe["end"], probe["start"] + moved, atol=1e-6)
        self.assertEqual(probe["height"], read_f32(self.folder / "h.f32", 1)[0, 0])
        self.assertEqual(probe["detj"], read_f32(self.folder / "j.f32", 1)[0, 0])
        self.assertAlmostEqual(probe["slope"],
                               math.degrees(math.atan(math.hypot(*probe["gradient"]))), places=3)
        self.assertIn("level 3", self.output(f"probe -1.25,0.75 {options}"))

    def test_bad_points_are_refused(self) -> None:
        for point in ["", "3", "1,2,3", "nan,0", "east,0"]:
            self.assert_refused(f"probe {point}", "X,Y")
        self.assert_refused("probe 1e300,0", "position")


class DevicesTest(ProgramTest):
    def test_a_software_driver_is_listed_but_not_chosen(self) -> None:
        machine = self.json("devices")
        software = [device for device in machine["vulkan"] if not device["hardware"]]
        self.assertTrue(software and all(device["usable"] for device in software))
        self.assertNotIn(software[0]["name"], machine["auto"])
        self.assertTrue(machine["simd"])

    def test_without_vulkan_it_says_what_to_install(self) -> None:
        result = self.ridgewarp("devices", environment={"VK_ICD_FILENAMES": "none.json"})
        self.assertIn(b"mesa-vulkan-drivers", result.stdout)
        self.assertRegex(result.stdout, rb"\nauto +cpu")


class BenchTest(ProgramTest):
    """Only the report's form and arithmetic are checked, never a time."""

    def test_every_workload_runs_and_leaves_no_file(self) -> None:
        result = self.ridgewarp("bench --size 32 --runs 1 --backend cpu --threads 1",
                                environment={"TMPDIR": str(self.folder)})
        for name in ("stb_perlin W1 W2 W3 simplex value cellular W1-chunks W2-chunks detj shading "
                     "diamond-square erosion png r16 f32 tif exr jpg glb obj").split():
            self.assertIn(f"\n{name} ", result.stdout.decode())
        self.assertEqual(self.contents(), {})

    def test_ratios_follow_from_the_times(self) -> None:
        rows = self.json("bench --only w3,detj --size 64 --runs 2 --seconds 999")["results"]
        seconds = {(row["workload"], row["backend"]): row["seconds"] for row in rows}
        self.assertEqual({workload for workload, _ in seconds}, {"stb_perlin", "W3", "detj"})
        self.assertIn(("W3", "vulkan-0"), seconds)
        for row in rows[1:]:
            self.assertEqual(row["runs"], 2)
            self.assertAlmostEqual(row["mtexels_per_second"], 64 * 64 / row["seconds"] / 1e6)
            self.assertAlmostEqual(row["over_stb_perlin"], rows[0]["seconds"] / row["seconds"])
            if row["workload"] == "detj":
                self.assertAlmostEqual(row["added_over_heights"],
                                       row["seconds"] / seconds["W3", row["backend"]] - 1)
            if row["backend"].startswith("vulkan"):
                self.assertGreater(row["kernel_seconds"], 0)
            else:
                self.assertIsNone(row["kernel_seconds"])

    def test_bad_options_are_refused(self) -> None:
        self.assert_refused("bench --only W4", "W4", "W3")
        self.assert_refused("bench --runs 0", "--runs")
