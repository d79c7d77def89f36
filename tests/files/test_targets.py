"""Each target's files, decoded as its importer does with the printed numbers, give true meters."""

import json
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handmade import read_exr
from support import ProgramTest, read_f32, read_image

WORLD = "--source noise --height 3000 --base 300 --extent 4000 --scale 1000 --octaves 4"
ERODED = WORLD + " --erosion 0.5 --erosion-scale 256 --erosion-levels 0 --drainage local"
MASKS = ["curvature", "deposit", "flow", "occlusion", "wear"]


class TargetTest(ProgramTest):
    def export(self, options: str, target: str, width: int) -> str:
        """Renders with and without the target, and returns the printout."""
        self.ridgewarp(f"render {options} -o h.f32 -o splat=splat.png -o normal=normal.png")
        self.heights = read_f32(self.folder / "h.f32", width)
        self.splat = read_image(self.folder / "splat.png")
        printout = self.output(f"render {options} --target {target} -o out")
        self.assertEqual((self.folder / "out/import.txt").read_text(), printout)
        return printout

    def numbers(self, printout: str, label: str) -> list[float]:
        (line,) = re.findall(rf"(?m)^  {label}  +(.*)$", printout)
        return [float(number) for number in line.split(",")]

    def stems(self) -> list[str]:
        return sorted(path.stem for path in (self.folder / "out").glob("[!.]*"))

    def read_exr(self, name: str, width: int) -> NDArray[np.float32]:
        """Gives [row, column, channel], of a square in B, G and R."""
        channels = read_exr(self.folder / name, width, width)
        self.assertEqual(list(channels), ["B", "G", "R"])
        return np.dstack(list(channels.values()))


class Unreal(TargetTest):
    def test_heights_weights_and_normals(self) -> None:
        printout = self.export(ERODED + " --size 127 --range -2000,2500", "unreal", 127)
        scale, location = self.numbers(printout, "Scale"), self.numbers(printout, "Location")
        stored = read_image(self.folder / "out/height.png").astype(float)
        centimeters = location[2] + (stored - 32768) / 128 * scale[2]
        np.testing.assert_allclose(centimeters / 100, self.heights,
                                   atol=0.51 * 4500 / 65535, rtol=0)
        np.testing.assert_allclose(scale[:2], 400000 / 127)
        quads = np.prod([self.numbers(printout, label) for label in
                         ("Section Size", "Sections Per Component", "Number of Components")], 0)
        self.assertEqual(list(quads), [126, 126])

        names = ["weight_" + name for name in ("rock", "grass", "sand", "snow")]
        weights = np.dstack([read_image(self.folder / f"out/{name}.png") for name in names])
        np.testing.assert_array_equal(weights, self.splat)
        self.assertTrue((weights.sum(2) == 255).all())
        self.assertEqual(self.stems(), sorted(
            names + MASKS + ["albedo", "color", "height", "import", "manifest", "normal",
                             "water_level", "water_mask"]))

        green = read_image(self.folder / "out/normal.png")[1:-1, :, 1]
        southward_drop = self.heights[:-2] - self.heights[2:]
        self.assertTrue((green[southward_drop > 5] > 128).all())

    def test_green_is_down_even_from_a_saved_recipe_unless_a_flag_says_otherwise(self) -> None:
        self.ridgewarp("recipe --source noise --size 127 -o saved.ini")
        self.assertRegex(self.output("recipe saved.ini --target unreal"), "normal-green += down")
        self.assertRegex(self.output("recipe --normal-green up --target unreal"),
                         "normal-green += up")

    def test_a_normal_map_alone_may_have_any_size(self) -> None:
        self.ridgewarp(f"render {WORLD} --size 20 --target unreal -o normal=a.png")
        self.ridgewarp(f"render {WORLD} --size 20 --normal-green down -o normal=b.png")
        np.testing.assert_array_equal(read_image(self.folder / "a.png"),
                                      read_image(self.folder / "b.png"))

    def test_r16_has_its_sidecar(self) -> None:
        self.ridgewarp(f"render {WORLD} --size 253x127 --target unreal --format r16")
        self.assertEqual(json.loads((self.folder / "unreal/height.json").read_text()),
                         {"width": 253, "height": 127, "bbp": 16})
        self.assertEqual((self.folder / "unreal/height.r16").stat().st_size, 253 * 127 * 2)

    def test_tiles_abut_or_share_edges(self) -> None:
        for options, side in (("--size 190", 95), ("--size 253 --tile-edges shared", 127)):
            self.ridgewarp(f"render {WORLD} --target unreal --tiles 2x2 --layers height {options}")
            tile = read_image(self.folder / "unreal/height_x1_y1.png")
            self.assertEqual(tile.shape, (side, side))


class Unity(TargetTest):
    def test_tiles_at_their_printed_positions_make_the_world(self) -> None:
        printout = self.export(WORLD + " --size 65", "unity --tiles 2x2", 65)
        width, height, length = self.numbers(printout, "Terrain Size")
        spacing = 4000 / 65
        np.testing.assert_allclose([width, length], 32 * spacing)
        for name in ("x0_y0", "x1_y0", "x0_y1", "x1_y1"):
            east, up, north = self.numbers(printout, "Position of " + name)
            column, row = round(east / spacing), 32 - round(north / spacing)
            stored = np.fromfile(self.folder / f"out/height_{name}.raw", "<u2").reshape(33, 33)
            np.testing.assert_allclose(up + stored[::-1] / 65536 * height,
                                       self.heights[row:row + 33, column:column + 33],
                                       atol=0.51 * height / 65535, rtol=0)
            np.testing.assert_array_equal(read_image(self.folder / f"out/splat_{name}.png"),
                                          self.splat[row:row + 32, column:column + 32])
        self.assertNotIn("flow_x0_y0", self.stems())

    def test_a_height_past_the_inspector_s_cap_is_pointed_out(self) -> None:
        line = f"render {WORLD} --size 33 --target unity --layers height --range -3000,"
        self.assertNotIn("Caution", self.output(line + "6000"))
        self.assertIn("Caution", self.output(line + "8000"))

    def test_each_seed_gets_a_folder(self) -> None:
        self.ridgewarp(f"render {WORLD} --size 33 --target unity --seeds 3-4 -o out/")
        self.assertEqual(self.stems(), ["seed_3", "seed_4"])
        manifest = json.loads((self.folder / "out/seed_4/manifest.json").read_text())
        self.assertEqual(manifest["seed"], 4)


def terrain3d_regions(position: int, side: int, region: int, spacing: float) -> list[int]:
    """Along one axis, the regions that Terrain3D 1.0 gives the slices of a file. It follows
    set_import_position in importer.gd, and import_images, whose numbers are 32-bit floats."""
    real = np.float32
    descaled = real(min(max(position, -8192), 8192)) / real(spacing)
    if abs(descaled) > 16 * region or descaled + real(side) > 16 * region:
        return []
    corners = [(descaled + real(start)) * real(spacing) for start in range(0, side, region)]
    places = [int(np.floor(corner / real(spacing) / real(region))) for corner in corners]
    return [place for place in places if -16 <= place < 16]


class Godot(TargetTest):
    def test_heights_are_meters_and_the_control_map_names_the_strongest_textures(self) -> None:
        printout = self.export(WORLD + " --size 256", "godot", 256)
        self.assertEqual(self.numbers(printout, "Vertex Spacing"), [4000 / 256])
        np.testing.assert_array_equal(self.read_exr("out/height.exr", 256),
                                      np.dstack([self.heights] * 3))
        words = self.read_exr("out/control.exr", 256)[:, :, 2].copy().view("<u4")
        base, overlay, blend = words >> 27 & 31, words >> 22 & 31, words >> 14 & 255
        self.assertFalse((words & 0x3FFF).any())

        def weight(ids: NDArray[Any]) -> NDArray[np.float64]:
            return np.take_along_axis(self.splat, ids[:, :, None], 2)[:, :, 0].astype(float)

        mixed = (blend > 0) & (blend < 255)
        self.assertTrue(mixed.any())
        strongest = np.where(blend < 128, base, overlay)
        np.testing.assert_array_equal(weight(strongest), self.splat.max(2))
        share = weight(overlay) / (weight(base) + weight(overlay))
        np.testing.assert_allclose(blend[mixed], 255 * share[mixed], atol=1)

    def test_tiles_imported_with_the_printed_numbers_make_the_world(self) -> None:
        printout = self.export("--source noise --size 512 --spacing 12", "godot --tiles 2x2", 512)
        self.assertEqual(self.numbers(printout, "Vertex Spacing"), [12])
        regions = {}
        for name in ("x0_y0", "x1_y0", "x0_y1", "x1_y1"):
            (x,), (z,) = (terrain3d_regions(int(meters), 256, 256, 12)
                          for meters in self.numbers(printout, "Import Position of " + name))
            regions[x, z] = self.read_exr(f"out/height_{name}.exr", 256)[:, :, 2]
        world = np.block([[regions[x, z] for x in (0, 1)] for z in (0, 1)])
        np.testing.assert_array_equal(world, self.heights)

    def test_every_slice_lands_beside_the_one_before_at_any_size_and_spacing(self) -> None:
        ways = set()
        for width, tiles, spacing in [
                (1024, 2, 12), (2048, 2, 12), (2048, 4, 100), (4096, 1, 0.7), (4096, 1, 1.1),
                (4096, 2, 0.25), (4096, 4, 3.3), (3072, 1, 4000 / 768), (4352, 1, 1), (4352, 1, 30),
                (8192, 2, 2), (8192, 2, 0.3), (9216, 3, 0.9), (16384, 4, 7)]:
            with self.subTest((width, tiles, spacing)):
                printout = self.output(
                    f"render --source noise --octaves 1 --size {width}x{256 << (width > 8192)} "
                    f"--spacing {spacing} --tiles {tiles}x1 --target godot --layers gray")
                (region,), (typed,) = (self.numbers(printout, label)
                                       for label in ("Region Size", "Vertex Spacing"))
                later = re.findall("Vertex Spacing after importing +(.*)", printout)
                self.assertAlmostEqual(float(later[0]) if later else typed, spacing)
                places = []
                for tile in range(tiles):
                    x, _ = self.numbers(printout, f"Import Position of x{tile}_y0")
                    places += terrain3d_regions(int(x), width // tiles, int(region), typed)
                self.assertEqual(places, list(range(places[0], places[0] + width // int(region))))
                ways.add((bool(later), places[0] < 0))
        self.assertEqual(len(ways), 4)


class Others(TargetTest):
    def test_blender_gets_a_mesh_and_meters(self) -> None:
        self.export(WORLD + " --size 40", "blender", 40)
        np.testing.assert_array_equal(self.read_exr("out/height.exr", 40)[:, :, 2], self.heights)
        self.assertEqual((self.folder / "out/terrain.glb").read_bytes()[:4], b"glTF")
        np.testing.assert_array_equal(read_image(self.folder / "out/normal.png"),
                                      read_image(self.folder / "normal.png"))

    def test_gis_gets_quantities(self) -> None:
        self.export(ERODED + " --size 40", "gis", 40)
        np.testing.assert_array_equal(read_image(self.folder / "out/height.tif"), self.heights)
        for mask in MASKS:
            self.assertEqual(read_image(self.folder / f"out/{mask}.tif").dtype, np.float32)

    def test_erosion_in_a_step_alone_brings_its_masks(self) -> None:
        self.export(ERODED + " --size 40 --erosion 0 --hill.type land --hill.erosion 0.5 "
                    "--hill.circle 2000,2000,1500", "gis", 40)
        self.assertLessEqual(set(MASKS), set(self.stems()))
        self.assertGreater(read_image(self.folder / "out/wear.tif").max(), 0)

    def test_an_advised_size_is_accepted(self) -> None:
        for size, tiles in ("127x64", "2x1"), ("127", "1x2"), ("200x64", "3x2"):
            line = f"render --source noise --target unreal --layers height --tiles {tiles} --size "
            advice = self.ridgewarp(line + size, status=2).stderr.decode()
            for good in advice.split("use --size ")[1].strip().split(" or "):
                self.ridgewarp(f"{line}{good} -o {good}")

    def test_a_size_that_would_be_resampled_is_refused_with_good_ones(self) -> None:
        for options, phrase in [
            ("unreal --size 1024", "1009 or 2017"), ("unreal --size 20000", "--size 8129"),
            ("unreal --size 2017 --tiles 2x2", "--tile-edges shared"),
            ("unreal --size 2048 --tiles 2x2 --tile-edges shared", "2017 or 4033"),
            ("unity --size 1000", "513 or 1025"), ("unity --size 8193", "--size 4097"),
            ("unity --size 4096 --tiles 4x4", "2049 or 4097"),
            ("unity --size 1025 --tiles 2x1", "1025x513"),
            ("unity --tiles 2x2 --tile-edges abut", "shared"), ("unity --format png", "r16"),
            ("godot --size 1025", "1024 or 1280"), ("godot --spacing 200", "0.25 to 100"),
            ("godot --size 9216x768 --spacing 1 --tiles 12x1", "512 in a world past 8192"),
            ("gis -o missing/out", "missing"), ("gis --layers hight", "height"),
        ]:
            with self.subTest(options):
                self.assert_refused("render --source noise --target " + options, phrase)
