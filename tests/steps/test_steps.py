"""Outlines, formulas, pads, roads and fit, against OGR's geometry and NumPy's arithmetic."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import ogr  # type: ignore[import]

from support import ProgramTest, read_f32

Field = NDArray[Any]
BANK = np.tan(np.radians(34))
# Rivers and lakes cut through pads and roads, so these hills have none.
HILLS = ("scale = 700\nheight = 150\nbase = 90\nfractal = ridged\nerosion = 0.6\n"
         "rivers = 0\nlakes = 0\n")


class StepTest(ProgramTest):
    def render(self, text: str, size: int, *layers: str, flags: str = "") -> list[Field]:
        """The samples are 1 m apart, unless the flags say otherwise."""
        (self.folder / "a.ini").write_text(f"version = 2\nspacing = 1\n{text}\n")
        outputs = " ".join(f"-o {layer}={layer}.f32" for layer in layers)
        self.ridgewarp(f"render a.ini --size {size} --backend cpu {flags} {outputs}")
        return [read_f32(self.folder / f"{layer}.f32", size).astype(float) for layer in layers]


def distances(wkt: str, size: int) -> Field:
    geometry, point = ogr.CreateGeometryFromWkt(wkt), ogr.Geometry(ogr.wkbPoint)

    def distance(row: int, column: int) -> float:
        point.SetPoint_2D(0, column, row)
        return float(geometry.Distance(point))
    return np.array([[distance(row, column) for column in range(size)] for row in range(size)])


def feathered(distance: Field, feather: float) -> Field:
    t = np.clip(1 - distance / feather, 0, 1)
    return np.asarray(t ** 3 * (10 - 15 * t + 6 * t * t))


def slopes(heights: Field) -> Field:
    """Of each cell between four samples."""
    east, south = np.diff(heights, axis=1), np.diff(heights, axis=0)
    return np.asarray(np.hypot(east[1:] + east[:-1], south[:, 1:] + south[:, :-1]) / 2)


def cells(inside: Field) -> Field:
    return np.asarray(inside[1:, 1:] & inside[:-1, 1:] & inside[1:, :-1] & inside[:-1, :-1])


class Outlines(StepTest):
    def test_the_weight_falls_with_the_distance_to_the_geometry(self) -> None:
        notch = "20,20 70,25 45,45 75,70 15,60"
        ring = (notch + " 20,20").replace(" ", ";").replace(",", " ").replace(";", ",")
        for keys, wkt, radius in [
                ("circle = 40.5,50,18", "POINT (40.5 50)", 18),
                ("rectangle = 20,30,40,10", "POLYGON ((20 30,60 30,60 40,20 40,20 30))", 0),
                ("rectangle = 10,40,50,10\nrotation = 36.86989765",
                 "POLYGON ((18 26,58 56,52 64,12 34,18 26))", 0),
                (f"polygon = {notch}", f"POLYGON (({ring}))", 0),
                (f"polygon = {' '.join(notch.split()[::-1])}", f"POLYGON (({ring}))", 0),
                ("line = 10,80 70,15\nwidth = 9", "LINESTRING (10 80,70 15)", 4.5)]:
            field, = self.render(f"[a]\ntype = shape\nfeather = 14\n{keys}", 90, "a")
            expected = feathered(distances(wkt, 90) - radius, 14)
            np.testing.assert_allclose(field, expected, atol=1e-5, err_msg=keys)

    def test_an_outline_is_the_same_1e9_m_out_and_wraps_when_seamless(self) -> None:
        def shape(x: float, y: float) -> str:
            return (f"[a]\ntype = shape\nfeather = 9\n"
                    f"polygon = {x + 5},{y + 5} {x + 40},{y + 9} {x + 20},{y + 45}")
        near, = self.render(shape(10, 10), 80, "a")
        far, = self.render("origin = 1e9,-1e9\n" + shape(1e9 + 10, 10 - 1e9), 80, "a")
        wrapped, = self.render("seamless = true\n" + shape(60, -20), 80, "a")
        np.testing.assert_array_equal(far, near)
        np.testing.assert_allclose(wrapped, np.roll(near, (-30, 50), (0, 1)), atol=1e-5)

    def test_a_line_goes_through_its_points_and_roughen_keeps_its_limit(self) -> None:
        line, rough = self.render(
            "[a]\ntype = shape\nline = 10,10 100,30 60,90 150,150\nwidth = 0.1\n"
            "[b]\ntype = shape\ncircle = 100,100,70\nroughen = 12", 200, "a", "b")
        self.assertEqual(line[[10, 30, 90, 150], [10, 100, 60, 150]].min(), 1)
        radius = np.hypot(*(np.mgrid[:200, :200] - 100))
        self.assertTrue(58 <= radius[rough == 0].min() < 65 and 75 < radius[rough > 0].max() <= 82)


def above(value: Field, edge: Any, softness: Any) -> Field:
    t = np.clip((value - edge + softness) / (2 * softness), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


class Formulas(StepTest):
    FIELDS = ("scale = 60\nheight = 100\n[a]\ntype = noise\nscale = 30\n"
              "[far-b]\ntype = shape\ncircle = 20,25,10\nfeather = 20\n")

    def test_each_operation_gives_what_numpy_does(self) -> None:
        formulas = ["a - far_b - 0.25", "1 - 2 * a + 3 * -far_b / 4", "-(a + 1) * (far_b - 2) / -8",
                    "abs(a - 0.5)", "min(a, far_b, 0.4) + max(a, 0.6)", "clamp(3 * a - 1)",
                    "clamp(height, -20 * a, 30)", "clamp(far_b, 0, -1) + mix(a, 7, far_b)",
                    "above(height, 10, 25)", "below(a, far_b, a + 0.1)", "far_b * height / 1e3",
                    "max(far_b - 0.5, 0) + min(far_b, -2)"]
        names = [f"f{index}" for index in range(len(formulas))]
        text = "".join(f"[{name}]\ntype = formula\nvalue = {formula}\n"
                       for name, formula in zip(names, formulas))
        height, a, b, *fields = self.render(self.FIELDS + text, 64, "height", "a", "far-b", *names)
        self.assertTrue(a.min() >= 0 and a.max() <= 1 and a.std() > 0.1)
        words = {"a": a, "far_b": b, "height": height, "above": above,
                 "below": lambda *arguments: 1 - above(*arguments),
                 "min": lambda *all: np.min(np.broadcast_arrays(*all), axis=0),
                 "max": lambda *all: np.max(np.broadcast_arrays(*all), axis=0),
                 "clamp": lambda value, low=0, high=1: np.minimum(np.maximum(value, low), high),
                 "mix": lambda start, end, share: start + share * (end - start)}
        for formula, field in zip(formulas, fields):
            np.testing.assert_allclose(field, eval(formula, words), atol=1e-5, err_msg=formula)

    def test_a_land_is_blended_by_its_weight(self) -> None:
        land = "[c]\ntype = land\nscale = 25\nheight = 80\nbase = 10\n"
        under, a, b = self.render(self.FIELDS, 64, "height", "a", "far-b")
        own, = self.render(self.FIELDS + land, 64, "height")
        weight = np.clip(3 * a * b - 0.2, 0, 1)
        for blend, full in [("replace", own), ("add", under + own), ("keep", under),
                            ("max", np.maximum(under, own)), ("min", np.minimum(under, own))]:
            heights, layer = self.render(
                f"{self.FIELDS}{land}blend = {blend}\nwhere = 3*a*far_b - 0.2", 64, "height", "c")
            np.testing.assert_allclose(layer, weight, atol=1e-6)
            np.testing.assert_allclose(heights, under + weight * (full - under), atol=1e-4)


class Works(StepTest):
    PAD = "[town]\ntype = pad\ncircle = 330,150,50\nfeather = 40\n"

    def test_a_pad_is_level_after_erosion_also_with_roads_through_it(self) -> None:
        roads = ("[a]\ntype = road\nline = 30,400 200,260 330,150 470,120\n"
                 "[b]\ntype = road\nline = 300,10 345,150 380,300 300,490\ngrade = 0.15\n")
        inside = np.hypot(*(np.mgrid[:500, :500] - [[[150]], [[330]]])) <= 50
        bare, = self.render(HILLS, 500, "height")
        self.assertGreater(np.ptp(bare[inside]), 10)
        for steps, level in [(self.PAD, bare[150, 330]), (self.PAD + "level = 40\n" + roads, 40),
                             (roads + self.PAD, bare[150, 330])]:
            heights, = self.render(HILLS + steps, 500, "height")
            np.testing.assert_allclose(heights[inside], level, atol=0.01, rtol=0)

    def test_a_pad_stays_level_whatever_road_comes_near(self) -> None:
        away = np.hypot(*(np.mgrid[:300, :300] - 150))
        for level in -60, 260:
            pad = f"[town]\ntype = pad\ncircle = 150,150,50\nfeather = 20\nlevel = {level}\n"
            # Through it, with one edge on it, in its feather, and where only a bank reaches it.
            for y in 120, 97, 88, 60:
                with self.subTest(level=level, y=y):
                    road = f"[a]\ntype = road\nline = 0,{y} 300,{y + 1}\nfeather = 0\n"
                    heights, bed = self.render(f"{HILLS}drainage = frame\n{pad}{road}", 300,
                                               "height", "a")
                    np.testing.assert_allclose(heights[away <= 50], level, atol=0.01, rtol=0)
                    self.assertLessEqual(slopes(heights)[cells(bed == 1)].max(), 0.08)
                    shoulders = abs(np.diff(heights, axis=0))[np.diff(bed == 1, axis=0)]
                    self.assertLessEqual(shoulders.max(), 2 * BANK)

    def test_a_road_joins_two_pads_or_is_refused(self) -> None:
        def world(level: float) -> str:
            return (f"{HILLS}[low]\ntype = pad\ncircle = 50,50,30\nlevel = 100\n"
                    f"[high]\ntype = pad\ncircle = 350,50,30\nlevel = {level}\n"
                    "[lane]\ntype = road\nline = 50,50 350,50\n")
        heights, = self.render(world(116), 400, "height")
        np.testing.assert_allclose(heights[50, np.r_[20:81, 320:381]],
                                   [100] * 61 + [116] * 61, atol=0.01, rtol=0)
        self.assertLessEqual(abs(np.diff(heights[50, 50:351])).max(), 0.08)
        (self.folder / "a.ini").write_text("version = 2\n" + world(130))
        self.assert_refused("render a.ini --size 64 -o refused.png",
                            "[lane] must climb 13 m more than its grade allows, from the pad [low] "
                            "to the pad [high]")

    def check_roads(self, base: str, *lines: str) -> Field:
        """Returns the heights of the beds."""
        names = [f"r{index}" for index in range(len(lines))]
        roads = "".join(f"[{name}]\ntype = road\nline = {line}\nwidth = 8\nfeather = 0\n"
                        for name, line in zip(names, lines))
        bare, = self.render(base, 500, "height")
        heights, *beds = self.render(base + roads, 500, "height", *names)
        bed, slope = np.max(beds, axis=0) == 1, slopes(heights)
        self.assertGreater(slopes(bare)[cells(bed)].max(), 0.3)
        alone = cells(bed) & (sum(cells(wider(one == 1, 12)) for one in beds) == 1)
        self.assertLessEqual(slope[alone].max(), 0.08)
        # Where two beds meet, each is level across, so they part at the slope of a bank.
        self.assertLessEqual(slope[cells(bed)].max(), BANK + 0.09)
        moved = ~cells(abs(heights - bare) < 1e-3)
        self.assertTrue((slope <= np.maximum(2 * BANK, 1.1 * slopes(bare)) + 0.1)[moved].all())
        for rows, on in (heights, bed), (heights.T, bed.T):
            shoulders = abs(np.diff(rows, axis=0))[on[1:] != on[:-1]]
            self.assertLessEqual(shoulders.max(), BANK + 0.09)
        return np.asarray(heights[bed])

    def test_a_road_keeps_its_grade_without_cliffs_through_hairpins(self) -> None:
        self.check_roads(HILLS, "30,470 420,420 445,400 420,380 80,320 55,300 80,280 470,40")

    def test_roads_meet_at_one_level(self) -> None:
        self.check_roads(HILLS, "20,250 250,260 480,230", "250,260 300,380 290,490",
                         "120,20 130,480")

    def test_a_road_crosses_a_steep_hillside_and_the_sea(self) -> None:
        steep = "scale = 1200\nheight = 700\noctaves = 3\nsea-share = 0.4\n"
        self.assertGreaterEqual(self.check_roads(steep, "20,20 300,200 480,480").min(), 0.999)

    def test_a_road_is_level_across(self) -> None:
        heights, = self.render(HILLS + "[a]\ntype = road\nline = 0,100 200,100\nwidth = 12", 200,
                               "height")
        self.assertLess(np.ptp(heights[94:107], axis=0).max(), 1e-4)
        self.assertGreater(np.ptp(heights[100]), 1)


def wider(inside: Field, samples: int) -> Field:
    for _ in range(samples):
        padded = np.pad(inside, 1)
        inside = padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]
    return inside


class IdleSteps(StepTest):
    STATED = "--range -1000,3000 --display-range 0,1000 --snow-line 700 --shade-reach 16"

    def files(self, flags: str) -> list[bytes]:
        self.ridgewarp(f"render --size 96 --extent 2000 --backend cpu {flags} "
                       "-o terrain=a.bmp -o a.r16 -o a.f32")
        return [(self.folder / name).read_bytes() for name in ("a.bmp", "a.r16", "a.f32")]

    def test_a_distant_land_changes_no_file_once_the_ranges_are_stated(self) -> None:
        for base in f"--erosion 0 {self.STATED}", f"--erosion 0.6 {self.STATED}":
            alone = self.files(base)
            for land in "preset mesa", "source volcano", "erosion-glacial 1":
                far = f"--a.type land --a.circle 1e6,1e6,900 --a.{land}"
                self.assertTrue(self.files(f"{base} {far}") == alone, (base, land))

    def test_a_land_that_is_switched_off_changes_no_default(self) -> None:
        for base in "--erosion 0", "--erosion 0.6 --erosion-stream 0 --erosion-sediment 0":
            off = "--a.type land --a.preset alpine --a.height 9000 --a.where 0"
            self.assertTrue(self.files(f"{base} {off}") == self.files(base), base)


class Fit(StepTest):
    WORLD = ("scale = 3000\nwarp = 0.3\nerosion-levels = 3\n"
             "[peak]\ntype = land\nsource = volcano\ncircle = 5000,3000,1500\nblend = add\n")

    def heights(self, flags: str, size: int = 512) -> Field:
        return self.render(self.WORLD, size, "height", flags=f"--extent 8192 {flags}")[0]

    def test_the_frame_spans_fit_and_has_its_share_of_sea(self) -> None:
        for erosion in "--erosion 0", "--erosion 0.7":
            heights = self.heights(f"{erosion} --fit -100,1200 --rivers 0 --lakes 0")
            np.testing.assert_allclose([heights.min(), heights.max()], [-100, 1200], atol=0.01)
            heights = self.heights(f"{erosion} --sea-share 0.3 --sea-level 25", 300)
            self.assertAlmostEqual((heights <= 25).mean(), 0.3, delta=0.005)

    def test_only_the_beds_and_banks_of_water_leave_fit(self) -> None:
        heights, water = self.render(self.WORLD, 512, "height", "water",
                                     flags="--extent 8192 --erosion 0.7 --fit 100,1200")
        self.assertAlmostEqual(heights.max(), 1200, delta=0.01)
        self.assertAlmostEqual(heights.min(), 100, delta=5)
        self.assertTrue(wider(water > 0, 2)[heights < 99.99].all())

    def test_size_and_tiles_do_not_change_them(self) -> None:
        for erosion in "--erosion 0", "--erosion 0.7":
            flags = f"{erosion} --fit 0,1200 --sea-share 0.3"
            whole = self.heights(flags)
            np.testing.assert_array_equal(self.heights(flags, 64), whole[::8, ::8])
            self.ridgewarp(f"render a.ini --size 512 --extent 8192 {flags} --window 300,70,64,40 "
                           "-o part.f32")
            np.testing.assert_array_equal(read_f32(self.folder / "part.f32", 64),
                                          whole[70:110, 300:364])
