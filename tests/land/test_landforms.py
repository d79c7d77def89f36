"""Volcanoes, craters and dunes, measured from their heights as a surveyor would."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from support import ProgramTest, read_f32

Heights = NDArray[Any]
SEEDS = (11, 12, 13)


class LandformTest(ProgramTest):
    def heights(self, recipe: str, size: int) -> Heights:
        self.ridgewarp(f"render {recipe} --size {size} --backend cpu -o h.f32")
        return read_f32(self.folder / "h.f32", size).astype(float)

    def assert_between(self, value: float, low: float, high: float) -> None:
        self.assertTrue(low <= value <= high, f"{value} is not from {low} to {high}")


def radii(size: int) -> Heights:
    """Of each sample from the frame's center, in half-frames."""
    return np.asarray(np.hypot(*(np.mgrid[:size, :size] * 2 / size - 1)))


def ring_means(heights: Heights, edges: Heights) -> Heights:
    radius = radii(len(heights))
    return np.array([heights[(low <= radius) & (radius < high)].mean()
                     for low, high in zip(edges, edges[1:])])


def rays(heights: Heights, reach: float) -> Heights:
    """[direction, step] from the center out to `reach` half-frames."""
    half = len(heights) // 2
    way = np.exp(2j * np.pi * np.arange(90) / 90)[:, None] * np.arange(int(reach * half))
    rows, columns = (half + part.round().astype(int) for part in (way.imag, way.real))
    return np.asarray(heights[rows, columns])


class Volcano(LandformTest):
    def test_it_is_a_concave_cone_that_meets_the_plain_without_a_crease(self) -> None:
        for seed in SEEDS:
            cone = self.heights(f"--source volcano --base 40 --height 1200 --seed {seed}", 256) - 40
            self.assert_between(cone.max(), 1130, 1240)
            self.assertEqual(abs(cone[radii(256) >= 1]).max(), 0)
            falls = -np.diff(ring_means(cone, np.linspace(0.12, 1, 9)))
            self.assertTrue((np.diff(falls) < 0).all() and falls[-1] > 0, falls)
            foot = np.hypot(*np.gradient(cone, 32))[cone < 0.2]
            self.assertLess(np.degrees(foot.max()), 1)

    def test_the_crater_has_the_size_and_depth_asked_for_and_an_uneven_closed_rim(self) -> None:
        for seed, (size, depth) in zip(SEEDS, ((0.08, 0.15), (0.2, 0.3), (0.45, 0.7))):
            cone = self.heights(f"--source volcano --volcano-crater {size} --seed {seed} "
                                f"--volcano-crater-depth {depth} --volcano-vents 0", 512)
            floor = np.median(cone[radii(512) < 0.3 * size])
            self.assertAlmostEqual(floor, 1000 * (1 - depth), delta=50 * depth)
            profiles = rays(cone, 0.9)
            self.assert_between(np.median(profiles.argmax(axis=1)) / 256, 0.85 * size, 1.15 * size)
            rim = profiles.max(axis=1)
            self.assertGreater(rim.min(), floor + 300 * depth)
            self.assertGreater(np.ptp(rim), 100 * depth)

    def test_the_crater_survives_the_strongest_erosion_also_in_a_stamp(self) -> None:
        (self.folder / "stamp.ini").write_text(
            "version = 2\nheight = 0\n[peak]\ntype = land\nsource = volcano\nheight = 1000\n"
            "circle = 4096,4096,4096\n")
        for recipe in "--source volcano --seed 11", "--source volcano --seed 12", "stamp.ini":
            whole = self.heights(recipe, 256)
            worn = self.heights(f"{recipe} --erosion 1 --erosion-stream 2 --erosion-scale 256 "
                                "--erosion-levels 3 --drainage local", 256)
            self.assertGreater((whole - worn)[abs(radii(256) - 0.4) < 0.1].mean(), 50)
            floor = radii(256) < 0.03
            self.assertLess(abs(whole - worn)[floor].max(), 10)
            rims = [rays(cone, 0.2).max(axis=1) for cone in (whole, worn)]
            self.assertLess(abs(rims[0] - rims[1]).mean(), 15)
            self.assertGreater(rims[1].min(), worn[floor].mean() + 45)

    def test_gullies_run_down_the_slope(self) -> None:
        recipe = "--source volcano --seed 11 --volcano-gullies"
        cut = self.heights(f"{recipe} 0", 512) - self.heights(f"{recipe} 1", 512)
        flank = (0.15 < radii(512)) & (radii(512) < 0.6)
        self.assertGreaterEqual(cut[flank].min(), 0)
        south, east = np.gradient(cut)
        y, x = np.mgrid[:512, :512] - 256
        self.assertGreater(abs(east * y - south * x)[flank].mean(),
                           2 * abs(east * x + south * y)[flank].mean())

    def test_a_stamp_keeps_its_shape_wherever_its_frame_is(self) -> None:
        for source in "volcano", "crater":
            np.testing.assert_array_equal(self.heights(f"--source {source}", 64),
                                          self.heights(f"--source {source} --origin -1e9,7e8", 64))


def count_hollows(heights: Heights, depth: float) -> int:
    """Samples that are the lowest of their neighbors, and that far below the plain."""
    lowest = np.lib.stride_tricks.sliding_window_view(heights, (5, 5)).min(axis=(2, 3))
    return int(((heights[2:-2, 2:-2] == lowest) & (lowest < -depth)).sum())


class Craters(LandformTest):
    def test_one_crater_has_a_peak_a_flat_floor_a_rim_and_thinning_ejecta(self) -> None:
        for seed in SEEDS:
            crater = self.heights(f"--source crater --height 400 --seed {seed}", 256)
            floor = crater[(0.16 < radii(256)) & (radii(256) < 0.2)]
            self.assertLess(floor.std(), 8)
            rim = np.median(rays(crater, 0.6).max(axis=1))
            self.assert_between(rim - floor.mean(), 370, 410)
            self.assert_between(rim, 70, 110)
            self.assertGreater(crater[radii(256) < 0.1].max(), floor.mean() + 60)
            ejecta = ring_means(crater, np.linspace(0.44, 0.62, 4))
            self.assertTrue((np.diff(ejecta) < 0).all() and ejecta[1] > 0, ejecta)
            self.assertEqual(abs(crater[radii(256) >= 1]).max(), 0)

    def test_a_bowl_is_deepest_in_the_middle_and_age_fills_it(self) -> None:
        recipe = "--source crater --crater-collapse 0 --crater-age"
        fresh, old = (self.heights(f"{recipe} {age}", 128) for age in (0, 0.7))
        self.assertTrue((np.diff(ring_means(fresh, np.linspace(0, 0.4, 6))) > 0).all())
        self.assert_between(np.ptp(old) / np.ptp(fresh), 0.25, 0.5)

    def test_craters_of_half_the_size_are_four_times_as_common(self) -> None:
        recipe = ("--source craters --scale 64 --height 20 --spacing 4 --crater-collapse 0 "
                  "--crater-density 0.15 --crater-sizes")
        fields = [self.heights(f"{recipe} {sizes}", 1536) for sizes in (1, 2, 3)]
        added = np.diff([0 * fields[0], *fields], axis=0)
        counts = [count_hollows(field, 3 / 2**size) for size, field in enumerate(added)]
        self.assertGreater(counts[0], 100)
        self.assert_between(np.log2(counts[2] / counts[0]) / 2, 1.8, 2.2)

    def test_a_young_bowl_erases_the_small_craters_that_it_lands_on(self) -> None:
        recipe = "--source craters --scale 300 --height 100 --crater-density 1 --crater-sizes"
        large = self.heights(f"{recipe} 2", 1024)
        small = self.heights(f"{recipe} 4", 1024) - large
        struck = abs(small) > 0.5
        self.assertLess(struck[large < -55].mean(), 0.65 * struck[large == 0].mean())

    def test_no_lattice_shows_in_the_spectrum(self) -> None:
        """A grid would put sharp peaks of power along the axes."""
        field = self.heights("--source craters --scale 30 --height 10 --crater-sizes 2", 1024)
        power = abs(np.fft.fft2(field - field.mean())) ** 2
        on_axes = power[0, 20:200].mean() + power[20:200, 0].mean()
        beside = power[5:9, 20:200].mean() + power[20:200, 5:9].mean()
        self.assertLess(on_axes / beside, 2)


class Dunes(LandformTest):
    RECIPE = "--source dunes --scale 300 --height 40 --spacing 3"

    def slopes(self, recipe: str, wind: float) -> tuple[Heights, Heights]:
        """Degrees of steepness, and the rise in the direction that the wind blows."""
        field = self.heights(f"{self.RECIPE} {recipe} --dune-wind {wind}", 768)
        south, east = np.gradient(field, 3)
        angle = np.radians(wind)
        return (np.degrees(np.arctan(np.hypot(east, south))),
                south * np.cos(angle) - east * np.sin(angle))

    def test_backs_are_gentle_and_slip_faces_rest_near_33_degrees_downwind(self) -> None:
        for seed, wind in zip(SEEDS, (270, 30, 165)):
            steepness, rise = self.slopes(f"--seed {seed}", wind)
            self.assert_between(np.median(steepness[rise < -0.3]), 30, 35)
            self.assertLess(np.quantile(steepness, 0.99), 43)
            self.assertLess(np.median(steepness[rise > 0]), 14)
            self.assertGreater((rise > 0).mean(), 0.68)
            self.assertGreater((rise[steepness > 28] < 0).mean(), 0.97)

    def test_barchans_stand_alone_with_slip_faces_at_33_degrees(self) -> None:
        steepness, rise = self.slopes("--dune-cover 0 --dune-levels 1", 70)
        self.assert_between((steepness == 0).mean(), 0.5, 0.9)
        self.assert_between(np.median(steepness[(rise < 0) & (steepness > 30)]), 32, 34)
        self.assertLess(np.quantile(steepness, 0.999), 36)

    def test_crests_lie_a_scale_apart_and_reach_the_height(self) -> None:
        field = self.heights(f"{self.RECIPE} --dune-levels 1 --spacing 12", 512)
        power = (abs(np.fft.rfft(field - field.mean())) ** 2).mean(axis=0)
        self.assert_between(512 * 12 / power.argmax(), 270, 330)
        self.assert_between(field.max(), 36, 44)


class Hills(LandformTest):
    def test_they_roll_and_a_greater_height_raises_them(self) -> None:
        recipe = "--preset hills --erosion-levels 2"
        low, high = (self.heights(f"{recipe} --height {height}", 192) for height in (300, 600))
        self.assertGreater(high.max(), low.max() + 100)
        # The steepest ground is the bluffs along rivers, which the hills alone do not have.
        alone = self.heights(f"{recipe} --height 300 --drainage local", 192)
        for heights, degrees in (alone, 25), (low, 28):
            steepest = np.quantile(np.hypot(*np.gradient(heights, 32)), 0.99)
            self.assertLess(steepest, np.tan(np.radians(degrees)))
        # Round tops, unlike sharp ridges, bend less than the valleys between them.
        bend = np.diff(alone, 2)
        self.assertLess(-np.quantile(bend, 0.01), 0.7 * np.quantile(bend, 0.99))
