"""What erosion does to the land, measured with NumPy, and that it does not depend on the image."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from support.files import read_f32
from support.program import ProgramTest

Field = NDArray[np.float64]
NEIGHBORS = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
ALPINE_SPACING = 16
SMALL = "--source noise --scale 1024 --spacing 16 --erosion 0.6 --erosion-levels 3"
THERMAL = ("--source noise --scale 512 --height 900 --spacing 8 --seamless true --erosion-scale 64"
           " --erosion-levels 3 --erosion-stream 0 --erosion-sediment 0")


def neighbors(heights: Field) -> Field:
    """The eight neighbors of each sample; the border's lie on the far side."""
    return np.stack([np.roll(heights, (-y, -x), (0, 1)) for y, x in NEIGHBORS])


def pits(heights: Field) -> int:
    return int((heights < neighbors(heights).min(0))[1:-1, 1:-1].sum())


def slopes(heights: Field, spacing: float) -> NDArray[Any]:
    """Gradients as complex numbers."""
    south, east = np.gradient(heights, spacing)
    return np.asarray(east + 1j * south)


def grid_bias(heights: Field, spacing: float) -> float:
    gradients = slopes(heights, spacing)
    return float(abs(np.exp(8j * np.angle(gradients[abs(gradients) > 0.05])).mean()))


def drained_cells(heights: Field) -> Field:
    """How many samples drain through each one, by steepest descent, which ends at the border."""
    width = heights.shape[1]
    drops = (heights - neighbors(heights)) / np.hypot(*np.transpose(NEIGHBORS))[:, None, None]
    steps = np.array([y * width + x for y, x in NEIGHBORS])[drops.argmax(0)]
    steps = np.pad((steps * (drops.max(0) > 0))[1:-1, 1:-1], 1).ravel()
    total = np.ones(heights.size)
    moving = np.flatnonzero(steps)
    water = total[moving]
    while moving.size:
        moving, merged = np.unique(moving + steps[moving], return_inverse=True)
        water = np.bincount(merged, water).astype(np.float64)
        total[moving] += water
        moving, water = moving[steps[moving] != 0], water[steps[moving] != 0]
    return total.reshape(heights.shape)


class ErosionTest(ProgramTest):
    def layer(self, recipe: str, size: int, layer: str = "height", window: str = "") -> Field:
        crop = f"--window {window}" if window else ""
        output = self.ridgewarp(f"render {recipe} --size {size} {crop} -o {layer}=-").stdout
        width = int(window.split(",")[2]) if window else size
        return np.frombuffer(output, "<f4").reshape(-1, width).astype(np.float64)


class Landforms(ErosionTest):
    def test_alpine_has_few_pits_and_does_not_follow_the_grid(self) -> None:
        for seed in ("", "--seed 1", "--seed 2"):
            with self.subTest(seed):
                eroded = self.layer(f"--preset alpine {seed}", 1024)
                source = self.layer(f"--preset alpine {seed} --erosion 0", 1024)
                self.assertLess(pits(eroded), pits(source) / 10)
                self.assertLessEqual(grid_bias(eroded, ALPINE_SPACING), 0.04)

    def test_grid_bias_detects_slopes_that_follow_the_grid(self) -> None:
        side = abs(np.arange(-40.0, 40))
        self.assertGreater(grid_bias(np.maximum.outer(side, side), 1), 0.9)

    def test_rivers_are_where_the_heights_drain(self) -> None:
        window = "384,384,384,384"
        # This count stops at the first hollow, as a lake's bed is. test_drainage floods those.
        recipe = "--preset alpine --drainage local"
        drained = drained_cells(self.layer(recipe, 1024, window=window))
        source = drained_cells(self.layer(f"{recipe} --erosion 0", 1024, window=window))
        self.assertGreater(drained.max(), 10 * source.max())
        flow = self.layer(recipe, 1024, "flow", window)
        self.assertTrue(0 <= flow.min() and flow.max() <= 1)
        means = [flow[(drained >= low) & (drained < 10 * low)].mean() for low in 10 ** np.arange(5)]
        self.assertGreater(np.diff(means).min(), 0.05)

    def test_sediment_lies_on_gentle_ground_and_follows_its_setting(self) -> None:
        steep = abs(slopes(self.layer(SMALL, 256), 16))
        deposit = self.layer(SMALL, 256, "deposit")
        self.assertGreaterEqual(deposit.min(), 0)
        self.assertGreater(deposit[steep < 0.1].mean(), 5 * deposit[steep > 0.6].mean())
        more = self.layer(f"{SMALL} --erosion-sediment 1", 256, "deposit")
        self.assertGreater(more.mean(), 1.2 * deposit.mean())

    def test_wear_and_deposit_account_for_the_change(self) -> None:
        height, wear, deposit = (self.layer(SMALL, 128, name)
                                 for name in ("height", "wear", "deposit"))
        source = self.layer(f"{SMALL} --erosion 0", 128)
        worn = wear > 0
        self.assertGreater(worn.mean(), 0.5)
        np.testing.assert_allclose((source - wear + deposit)[worn], height[worn], atol=1e-3)

    def test_thermal_erosion_conserves_mass_and_eases_cliffs(self) -> None:
        source = self.layer(f"{THERMAL} --erosion 0", 256)
        cliffs = steepest = np.percentile(abs(slopes(source, 8)), 95)
        for angle in (45, 25):
            eroded = self.layer(f"{THERMAL} --erosion 1 --erosion-angle {angle}", 256)
            self.assertLess(abs((eroded - source).sum()), 1e-6 * abs(eroded - source).sum())
            eased = np.percentile(abs(slopes(eroded, 8)), 95)
            self.assertLess(eased, 0.8 * steepest)
            rest = np.tan(np.radians(angle))
            self.assertLess(abs(eased - rest), (cliffs - rest) / 4)
            steepest = eased

    def test_the_slider_fades_in_and_wears_ever_more(self) -> None:
        source = self.layer(f"{SMALL} --erosion 0", 128)
        changes = [abs(self.layer(f"{SMALL} --erosion {amount}", 128) - source).mean()
                   for amount in (1e-6, 0.01, 0.1, 0.4, 1)]
        self.assertLess(changes[0], 1e-3 * np.ptp(source))
        self.assertGreater(np.diff(changes).min(), 0)

    def test_level_ground_stays_level(self) -> None:
        np.testing.assert_array_equal(self.layer(f"{SMALL} --height 0 --base 123.5", 64), 123.5)

    def test_the_edge_of_a_hard_brush_leaves_no_line(self) -> None:
        sketch = np.zeros((256, 256), "<u2")
        sketch[:, 125:] = 40000
        sketch.tofile(self.folder / "step.r16")
        recipe = "--source file --input step.r16 --erosion 0.5 --erosion-levels 3"
        for detail, leaves_line in (("", False), ("--erosion-detail 1", True)):
            rises = np.diff(self.layer(f"{recipe} {detail}", 256)).mean(0)
            self.assertEqual(rises[124] > 1.5 * max(rises[121], rises[127]), leaves_line)

    def test_terraces_survive_as_mesas(self) -> None:
        heights = self.layer("--preset mesa --erosion-levels 2", 256)
        for tread in (240, 480):
            self.assertGreater((abs(heights - tread) < 12).mean(), 0.1)

    def test_the_island_spans_its_stated_heights(self) -> None:
        heights = self.layer("--preset island", 512)
        self.assertAlmostEqual(heights.min(), -100, delta=0.1)  # the shelf ends at the frame
        land = heights[heights > 0]
        self.assertTrue(0.32 < land.size / heights.size < 0.43)  # sediment adds to the shore
        self.assertGreater((land < 100).mean(), 0.25)
        self.assertTrue(700 < heights.max() < 1200)
        self.assertLess(max(heights[[0, -1]].max(), heights[:, [0, -1]].max()), 0)


class Exactness(ErosionTest):
    def test_resolution_does_not_change_shared_points(self) -> None:
        np.testing.assert_array_equal(self.layer("--preset alpine", 512),
                                      self.layer("--preset alpine", 2048)[::4, ::4])

    def test_a_halo_that_spans_several_blocks_changes_nothing(self) -> None:
        recipe = "--preset alpine --erosion-scale 64 --erosion-levels 2"
        self.ridgewarp(f"render {recipe} --size 64 -o occlusion=halo.f32 -o blocks.f32")
        np.testing.assert_array_equal(read_f32(self.folder / "blocks.f32", 64),
                                      self.layer(recipe, 64))

    def test_windows_equal_the_whole_near_and_far(self) -> None:
        for place in ("--origin -700,-300.5", "--origin 1e9,-1e9", "--seamless true"):
            for layer in ("height", "flow", "wear", "deposit"):
                with self.subTest(place=place, layer=layer):
                    whole = self.layer(f"{SMALL} {place}", 150, layer)
                    part = self.layer(f"{SMALL} {place}", 150, layer, "41,97,33,19")
                    np.testing.assert_array_equal(part, whole[97:116, 41:74])

    def test_far_terrain_drains_as_well(self) -> None:
        far = f"{SMALL} --origin 1e9,-1e9 --sea-level -1e4"
        source = self.layer(f"{far} --erosion 0", 256)
        dry = np.where(self.layer(far, 256, "water") > 0, np.nan, self.layer(far, 256))
        self.assertLess(pits(dry), pits(source) / 10)

    def test_seamless_repeats_with_no_step_at_the_seam(self) -> None:
        recipe = f"{SMALL} --seamless true"
        tile = self.layer(recipe, 150)
        across = self.layer(recipe, 150, window="-75,75,150,150")
        np.testing.assert_array_equal(across, np.roll(tile, (75, 75), (0, 1)))
        for image in (across, across.T):
            bends = abs(np.diff(image, 2, axis=0)).mean(1)
            self.assertLess(bends[73:75].max(), np.delete(bends, [73, 74]).max())

    def test_absurd_cell_counts_are_refused(self) -> None:
        self.assert_refused("render --preset alpine --erosion-levels 11 -o height.f32",
                            "erosion-levels", "spacing, which here gives 5")
        self.assert_refused("render --preset alpine --extent 1e8 -o height.f32", "erosion-levels")
