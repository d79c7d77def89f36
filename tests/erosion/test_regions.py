"""Erosion that differs by region, glaciers and coasts, measured from the heights."""

from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

from support import ProgramTest, read_f32, read_image

Heights = NDArray[Any]
SIZE = 256
ROWS, COLUMNS = np.mgrid[:SIZE, :SIZE]
SEEDS = (21, 22)

HILLS = """
spacing = 16
drainage = local
scale = 1500
base = 300
height = 200
erosion = 0.5
erosion-scale = 128
erosion-levels = 3
ramp = pasture
snow-line = 5000
"""
EAST = "rectangle = 2560,-9000,9000,90000\nfeather = 1024\n"
MESAS = HILLS + "[desert]\ntype = land\npreset = mesa\nscale = 900\n" + EAST
PEAKS = HILLS + "[peaks]\ntype = land\npreset = alpine\nscale = 2000\nbase = 600\nheight = 800\n" \
    "erosion-scale = 128\n" + EAST


class RegionTest(ProgramTest):
    def render(self, recipe: str, options: str) -> None:
        (self.folder / "r.ini").write_text(f"version = 2\nsize = {SIZE}\n{recipe}")
        self.ridgewarp(f"render r.ini --backend cpu {options}")

    def layer(self, name: str) -> Heights:
        return read_f32(self.folder / f"{name}.f32", SIZE).astype(float)

    def heights(self, recipe: str, options: str = "") -> Heights:
        self.render(recipe, f"{options} -o height.f32")
        return self.layer("height")


def slopes(heights: Heights, spacing: float) -> Heights:
    return np.asarray(np.degrees(np.arctan(np.hypot(*np.gradient(heights, spacing)))))


def line_contrast(heights: Heights) -> float:
    """How far the border's column that changes the shading most stands above those near it."""
    change = abs(np.diff(heights[:, 80:176], 2, axis=1)).mean(axis=0)
    near = np.median(np.lib.stride_tricks.sliding_window_view(change, 13), axis=1)
    return float((change[6:-6] / near).max())


class Regions(RegionTest):
    def test_mesas_stay_cliffed_and_red_beside_green_hills(self) -> None:
        for seed in SEEDS:
            self.render(MESAS, f"--seed {seed} -o height.f32 -o color=color.png")
            steep = slopes(self.layer("height"), 16)
            self.assertGreater((steep[:, 160:] > 50).mean(), 0.02)
            self.assertGreater((steep[:, 160:] < 5).mean(), 0.2)
            self.assertLess(steep[:, :96].max(), 45)
            red, green = read_image(self.folder / "color.png").T[:2]
            self.assertTrue((red > green)[160:].all() and (green > red)[:96].all())

    def test_a_preset_erodes_by_its_own_keys_whatever_the_base_sets(self) -> None:
        everywhere = HILLS + "[peaks]\ntype = land\npreset = alpine\nerosion-scale = 128\n"
        stated = "--peaks.erosion-stream 1 --peaks.erosion-angle 35"
        other = "--erosion-stream 0.1 --erosion-angle 20"
        assert_array_equal(self.heights(everywhere, other),
                           self.heights(everywhere, f"{other} {stated}"))

    def test_a_saved_recipe_keeps_the_erosion_and_colors_of_a_preset(self) -> None:
        (self.folder / "a.ini").write_text(
            "version = 2\nsize = 64\nextent = 2048\nerosion = 0.5\nerosion-stream = 0.1\n"
            "erosion-levels = 2\nramp = desert\n[peaks]\ntype = land\npreset = alpine\n")
        self.ridgewarp("recipe a.ini -o b.ini")
        for name in "ab":
            self.ridgewarp(f"render {name}.ini --backend cpu -o {name}.f32 -o color={name}.bmp")
        for form in "f32", "bmp":
            self.assertTrue((self.folder / f"a.{form}").read_bytes()
                            == (self.folder / f"b.{form}").read_bytes(), form)

    def test_no_border_shows_as_a_line(self) -> None:
        rates_alone = HILLS + "[weak]\ntype = land\nblend = keep\nerosion = 0.1\n" + EAST
        strip = "--size 256x2048 --seed 21"
        for recipe in MESAS, PEAKS, rates_alone:
            self.assertLess(line_contrast(self.heights(recipe, strip)), 1.5)
        cut_off = self.heights(rates_alone, f"{strip} --weak.erosion 0 --weak.feather 0")
        self.assertGreater(line_contrast(cut_off), 2)

    def test_a_stamped_volcano_keeps_its_crater_and_loses_rock_from_its_flanks(self) -> None:
        recipe = HILLS + ("[fire]\ntype = land\nsource = volcano\nblend = add\nheight = 600\n"
                          "volcano-crater = 0.15\nvolcano-crater-depth = 0.25\n"
                          "circle = 2048,2048,1900\n")
        radius = np.hypot(ROWS - 128, COLUMNS - 128) * 16 / 1900
        ways = np.exp(2j * np.pi * np.arange(90) / 90)[:, None] * np.arange(30)
        for seed in SEEDS:
            cones = [self.heights(recipe, f"--seed {seed} --erosion {e}") for e in (0, 0.8)]
            rims = [cone[128 + ways.imag.round().astype(int), 128 + ways.real.round().astype(int)]
                    .max(axis=1).min() - cone[radius < 0.05].mean() for cone in cones]
            self.assertGreater(rims[0], 30)
            self.assertGreater(rims[1], 0.7 * rims[0])
            self.assertGreater((cones[0] - cones[1])[(radius > 0.3) & (radius < 0.6)].mean(), 15)

    def test_protected_ground_keeps_every_bit(self) -> None:
        inside = np.hypot(ROWS - 128, COLUMNS - 128) * 16 < 600
        for blend in "keep", "replace":
            recipe = HILLS + (f"[park]\ntype = land\nblend = {blend}\nerosion = 0\nbase = 350\n"
                              "height = 100\ncircle = 2048,2048,600\n")
            before, after = self.heights(recipe, "--erosion 0"), self.heights(recipe)
            assert_array_equal(after[inside], before[inside])
            self.assertGreater((after != before)[~inside].mean(), 0.99)

    def test_a_far_stamp_changes_no_bit(self) -> None:
        plain = self.heights(MESAS)
        for keys in ("source = volcano\nblend = add\nheight = 3000", "preset = canyon",
                     "base = -5000", "erosion = 0"):
            far = f"[far]\ntype = land\ncircle = 90000,0,2000\n{keys}\n"
            assert_array_equal(self.heights(MESAS + far), plain, keys)


class Glaciers(RegionTest):
    RANGE = ("extent = 16384\nscale = 9000\nbase = 2500\nheight = 5000\nerosion = 0.75\n"
             "erosion-scale = 512\nerosion-levels = 3\nerosion-sediment = 0\ndrainage = local\n")

    def exponent(self, options: str) -> float:
        """Of the best fit of floor + factor * distance ** exponent, to 450 m from large streams."""
        self.render(self.RANGE, f"{options} -o height.f32 -o flow=flow.f32")
        heights, large = self.layer("height"), self.layer("flow") > 0.92
        away = np.hypot(ROWS[::2, ::2, None] - ROWS[large],
                        COLUMNS[::2, ::2, None] - COLUMNS[large])
        rise = heights[::2, ::2] - heights[large][away.argmin(axis=2)]
        distance = away.min(axis=2)
        rings = [distance.round() == step for step in range(1, 8)]
        x, y = np.array([(distance[ring].mean(), np.median(rise[ring])) for ring in rings]).T
        powers = np.arange(0.5, 3, 0.05)
        return float(powers[np.argmax([np.corrcoef(x ** power, y)[0, 1] for power in powers])])

    def test_troughs_are_parabolas_where_streams_cut_a_v(self) -> None:
        for seed in SEEDS:
            options = f"--seed {seed}"
            self.assertAlmostEqual(self.exponent(options), 1, delta=0.3)
            self.assertAlmostEqual(self.exponent(f"{options} --erosion-glacial 1"), 2, delta=0.3)

    def test_a_risen_sea_fills_valleys_that_were_cut_in_dry_land(self) -> None:
        land = self.RANGE.replace("2500", "600")
        dry = self.heights(land, "--erosion 0") > 0
        self.assertEqual((self.heights(land)[dry] < 0).sum(), 0)
        drowned = self.heights(land, "--sea-rise 300")[dry]
        self.assertGreater((drowned < 0).mean(), 0.1)
        self.assertGreaterEqual(drowned.min(), -300)


class Coasts(RegionTest):
    LAND = "spacing = 2\nscale = 400\nheight = 120\noctaves = 4\nsea-level = 7\nsea-share = 0.4\n"
    COAST = LAND + "[strand]\ntype = coast\nscale = 200\n"

    def test_the_shoreline_and_the_high_ground_stay_where_they_are(self) -> None:
        before, after = self.heights(self.LAND), self.heights(self.COAST, "--strand.cliffs 10")
        assert_array_equal(after > 7, before > 7)
        far = abs(before - 7) > 20
        self.assertGreater(far.mean(), 0.2)
        assert_array_equal(after[far], before[far])

    def test_a_smaller_scale_makes_more_stretches_of_cliffs(self) -> None:
        near = abs(self.heights(self.LAND) - 7 - 2) < 1
        changes = []
        for scale in 30, 3000:
            lifted = self.heights(self.COAST, f"--strand.scale {scale}")
            changes.append(abs(np.diff(lifted))[near[:, 1:] & near[:, :-1]].mean())
        self.assertGreater(changes[0], 1.5 * changes[1])

    def test_beaches_are_gentle_and_cliffs_steep_and_neither_makes_a_hollow(self) -> None:
        before = self.heights(self.LAND)
        beach = self.heights(self.COAST, "--strand.cliffs 0")
        cliff = self.heights(self.COAST, "--strand.beach 0")
        self.assertGreater(np.median(slopes(before, 2)[abs(before - 7) < 1]), 10)
        self.assertLess(np.median(slopes(beach, 2)[abs(before - 7) < 1]), 4)
        self.assertGreater(np.median(slopes(cliff, 2)[abs(cliff - 7 - 12) < 8]), 65)
        self.assertAlmostEqual(np.median(cliff[abs(before - 7 - 2) < 0.5]), 7 + 25, delta=3)
        order = before.argsort(axis=None)
        for changed in beach, cliff:
            self.assertGreater(np.diff(changed.ravel()[order]).min(), -1e-3)
