"""Heights and masks from files, as paint programs and GIS tools save them."""

from typing import Any, Sequence

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from numpy.typing import NDArray
from osgeo import gdal, osr  # type: ignore[import]

from handmade import png_chunks, tool, write_chunks, write_exr, write_png
from input_test import BYTES, COLUMNS, FROM_FILE, HEIGHT, METERS, ROWS, UTM, WIDTH, WORDS, InputTest
from support import read_f32, read_image


class ErodedModels(InputTest):
    def test_erosion_runs_from_two_cells_of_a_model_down_to_half_a_cell(self) -> None:
        self.save("model.tif", METERS, place=UTM)

        def eroded(options: str) -> NDArray[np.float32]:
            return self.heights("model.tif", f"--erosion 0.3 {options}")

        assert_array_equal(eroded(""), eroded("--erosion-scale 60 --erosion-levels 2"))
        self.assertTrue((eroded("") != eroded("--erosion-levels 3")).any())
        assert_array_equal(eroded("--erosion-scale 240"),
                           eroded("--erosion-scale 240 --erosion-levels 4"))

    def test_a_sea_that_is_stored_as_zero_is_water_in_a_new_recipe(self) -> None:
        self.save("coast.tif", np.maximum(8 * COLUMNS - 160, 0).astype(np.int16), place=UTM)
        self.save("inland.tif", (8 * COLUMNS - 160).astype(np.int16), place=UTM)
        (self.folder / "stored.ini").write_text("version = 2\ninput = coast.tif\n")
        said = self.ridgewarp("render --input coast.tif --erosion 0.3 -o water=a.tif").stderr
        self.assertIn(b"sea-level is 0.5", said)
        self.assertTrue((read_image(self.folder / "a.tif")[:, :15] > 0).all())
        self.assertIn(b"add --sea-level 0.5", self.ridgewarp("render stored.ini -o b.tif").stderr)
        self.ridgewarp("render --source volcano --size 64 -o own.tif")
        for options, level in [
                ("a.tif", 0.5), ("--input coast.tif --preset hills", 0.5), ("stored.ini", 0),
                ("--input coast.tif --Sea_Level 0", 0), ("--input coast.tif --reading literal", 0),
                ("--input inland.tif", 0), ("--input own.tif", 0)]:
            self.assertIn(f"\nsea-level = {level}\n",
                          self.ridgewarp(f"recipe {options}").stdout.decode(), options)


class Sketches(InputTest):
    def test_every_kind_of_png_gives_the_same_heights(self) -> None:
        for gray in BYTES, WORDS:
            full = np.iinfo(gray.dtype).max
            opaque = np.full_like(gray, full)
            kinds = {0: [gray], 4: [gray, opaque], 2: [gray] * 3, 6: [gray] * 3 + [opaque]}
            for color_type, planes in kinds.items():
                for interlaced in False, True:
                    write_png(self.folder / "a.png", np.dstack(planes), color_type, interlaced,
                              [(b"gAMA", (45455).to_bytes(4, "big"))])
                    assert_array_equal(self.heights("a.png"), (gray / full).astype(np.float32))
        palette = np.repeat(np.arange(255, -1, -1, dtype=np.uint8), 3).tobytes()
        write_png(self.folder / "a.png", 255 - BYTES, 3, extra=[(b"PLTE", palette)])
        assert_array_equal(self.heights("a.png"), (BYTES / 255).astype(np.float32))

    def test_other_pictures_give_the_same_heights(self) -> None:
        color = np.dstack([BYTES] * 3)
        self.save("a.bmp", color)
        self.save("a.tif", BYTES)
        self.save("b.tif", color, "-co INTERLEAVE=BAND -co COMPRESS=LZW")
        self.save("c.tif", 255 - BYTES, "-co PHOTOMETRIC=MINISWHITE")
        table = gdal.ColorTable()
        table.CreateColorRamp(0, (255, 255, 255), 255, (0, 0, 0))
        self.save("d.tif", 255 - BYTES, ColorTable=table)
        for name in "a.bmp", "a.tif", "b.tif", "c.tif", "d.tif":
            assert_allclose(self.heights(name), BYTES / 255, rtol=1e-7, err_msg=name)
        self.save("a.jpg", BYTES, "-co QUALITY=98")
        assert_allclose(self.heights("a.jpg"), BYTES / 255, atol=3 / 255)

    def test_transparent_is_black(self) -> None:
        write_png(self.folder / "white.png", np.dstack([np.full_like(BYTES, 255), BYTES]), 4)
        assert_allclose(self.heights("white.png"), BYTES / 255, rtol=1e-7)
        write_png(self.folder / "black.png", np.dstack([np.zeros_like(BYTES), BYTES]), 4)
        self.assert_refused(FROM_FILE + "black.png", "black on transparent")

    def test_r16_is_square_or_has_a_sidecar(self) -> None:
        WORDS.tofile(self.folder / "a.r16")
        self.assert_refused(FROM_FILE + "a.r16", "not square", "a.json")
        (self.folder / "a.json").write_text(f'{{"width": {WIDTH}, "height": {HEIGHT}, "bbp": 16}}')
        assert_allclose(self.heights("a.r16"), WORDS / 65535, rtol=1e-7)
        WORDS[:, :HEIGHT].tofile(self.folder / "square.raw")
        self.assertEqual(self.carried("square.raw").RasterXSize, HEIGHT)

    def test_our_own_files_come_back_in_meters(self) -> None:
        steps = {"a.png": 2000 / 65535, "a.terrain-rgb.png": 0.1, "a.terrarium.png": 1 / 256,
                 "a.tif": 0, "a.exr": 0}
        self.ridgewarp(f"render --preset lesson --size {WIDTH}x{HEIGHT} --spacing 25 --scale 400 "
                       "--height 900 --range -1000,1000 -o a.f32 -o " + " -o ".join(steps))
        chunks = png_chunks(self.folder / "a.png")
        write_chunks(self.folder / "edited.png",
                     sorted(chunks, key=lambda chunk: {b"tEXt": 1, b"IEND": 2}.get(chunk[0], 0)))
        for name, step in {**steps, "edited.png": steps["a.png"]}.items():
            file = self.carried(name)
            self.assertEqual(file.GetGeoTransform()[1], 25)
            assert_allclose(file.ReadAsArray(), read_f32(self.folder / "a.f32", WIDTH), rtol=0,
                            atol=0.52 * step, err_msg=name)
        self.assertEqual(self.output("recipe edited.png"), self.output("recipe a.png"))

    def test_exr_of_any_layout_and_lossless_compression(self) -> None:
        halves, zeros = METERS.astype(np.float16), np.zeros_like(METERS)
        layouts: list[tuple[dict[str, NDArray[Any]], NDArray[Any]]] = [
            ({"Z": METERS}, METERS), ({"Y": halves, "A": halves / 2}, halves),
            (dict.fromkeys("RGB", halves), halves), (dict.fromkeys("RGBA", halves), halves),
            ({"R": METERS, "G": zeros, "B": zeros}, METERS),
            ({f"View.Combined.{name}": METERS for name in "RGBA"}, METERS)]
        for channels, expected in layouts:
            write_exr(self.folder / "a.exr", channels, corner=-5)
            assert_array_equal(self.heights("a.exr"), expected)
            for compression in "rle", "zip", "piz":
                tool("exrmaketiled", "-z", compression, "-t", 32, 16, self.folder / "a.exr",
                     self.folder / "tiled.exr")
                assert_array_equal(self.heights("tiled.exr"), expected,
                                   f"{compression} {list(channels)}")

    def test_a_mask_is_the_same_from_any_format(self) -> None:
        mask = (METERS > 900).astype(np.uint8)
        self.save("a.png", mask * 255)
        self.save("b.tif", mask, place=UTM)
        self.save("c.tif", mask * np.uint16(65535), place=UTM)
        write_exr(self.folder / "d.exr", {"Y": mask.astype(np.float32) * 1.1})
        render = "render --preset lesson --size 40 -o - --mask "
        results = {self.ridgewarp(render + name).stdout
                   for name in ("a.png", "b.tif", "c.tif", "d.exr")}
        self.assertEqual(len(results), 1)
        self.assertNotIn(self.ridgewarp(render + "none").stdout, results)
        self.ridgewarp("render --source noise --size 40 -o ours.png")
        write_png(self.folder / "bare.png", read_image(self.folder / "ours.png"), 0)
        self.assertEqual(self.ridgewarp(render + "ours.png").stdout,
                         self.ridgewarp(render + "bare.png").stdout)
        self.save("e.tif", METERS)
        self.assert_refused(render + "e.tif", "0 to 1")


class ElevationModels(InputTest):
    def test_a_geotiff_returns_its_own_heights(self) -> None:
        layouts = ["", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32 -co COMPRESS=DEFLATE",
                   "-co COMPRESS=LZW -co PREDICTOR=2 -co BLOCKYSIZE=5 -co ENDIANNESS=BIG",
                   "-co COMPRESS=ZSTD -co BIGTIFF=YES", "-of COG"]
        kinds = [BYTES, WORDS, (METERS - 900).astype(np.int16), (METERS - 900).astype(np.int32),
                 METERS, METERS.astype(np.float64)]
        for index, samples in enumerate(kinds):
            for layout in layouts[index % 2::2]:
                self.save("a.tif", samples, layout, place=UTM)
                assert_array_equal(self.heights("a.tif"), samples, f"{samples.dtype} {layout}")

    def test_scale_offset_and_units_become_meters(self) -> None:
        self.save("a.tif", WORDS, place=UTM, Scale=0.025, Offset=-100)
        assert_allclose(self.heights("a.tif"), WORDS * 0.025 - 100, rtol=1e-7)
        self.save("a.tif", METERS, place=UTM, UnitType="ft")
        assert_allclose(self.heights("a.tif"), METERS * 0.3048, rtol=2e-7)
        self.save("a.tif", METERS, place=UTM, system="EPSG:2227+6360")
        assert_allclose(self.heights("a.tif"), METERS.astype(float) * 1200 / 3937, rtol=2e-7)
        self.assertFalse(self.carried("a.tif").GetSpatialRef().IsCompound())

    def test_place_and_coordinate_system_carry_through(self) -> None:
        second, foot = 1 / 3600, 1200 / 3937
        cases = [("EPSG:32632", UTM, 30), ("EPSG:2227", UTM, 30 * foot),
                 ("EPSG:2227+5703", UTM, 30 * foot),
                 ("EPSG:4326", (7.5, second, 0, 46.25, 0, -second), 0),
                 ("EPSG:3857", (0, 30, 0, 8399738 + 15 * HEIGHT, 0, -30), 15),  # 60 degrees north
                 ("+proj=laea +lat_0=40 +lon_0=10 +ellps=GRS80", (9, 24, 18, 7, 18, -24), 30)]
        for system, place, spacing in cases:
            for kind in "Area", "Point":
                source = gdal.Open(str(self.save("a.tif", METERS, f"-mo AREA_OR_POINT={kind}",
                                                 place=place, system=system)))
                result = self.carried("a.tif")
                assert_allclose(result.GetGeoTransform(), place, rtol=1e-14)
                self.assertEqual(result.GetProjection(), source.GetProjection())
                self.assertEqual(result.GetMetadataItem("AREA_OR_POINT"), kind)
            self.ridgewarp(FROM_FILE + "a.tif -o a.png")
            text = gdal.Open(str(self.folder / "a.png")).GetMetadataItem("ridgewarp_range")
            self.assertAlmostEqual(float(text.split()[2]), spacing, places=2)

    def test_a_resampled_window_lies_where_its_heights_do(self) -> None:
        self.save("a.tif", (1000 * ROWS + 10 * COLUMNS).astype(np.float32), place=UTM)
        result = self.carried("a.tif", f"--size {3 * WIDTH} --window 20,31,40,30")
        west, across, _, north, _, down = result.GetGeoTransform()
        self.assertEqual((across, down), (10, -10))
        rows, columns = np.mgrid[:30, :40] + 0.5
        source_columns = (west + columns * across - UTM[0]) / UTM[1] - 0.5
        source_rows = (north + rows * down - UTM[3]) / UTM[5] - 0.5
        assert_allclose(result.ReadAsArray(), 1000 * source_rows + 10 * source_columns, atol=0.1)

    def test_a_file_with_south_up_is_turned(self) -> None:
        self.save("a.tif", METERS[::-1].copy(), place=(*UTM[:3], UTM[3] - 30 * HEIGHT, 0, 30))
        result = self.carried("a.tif")
        self.assertEqual(result.GetGeoTransform(), UTM)
        assert_array_equal(result.ReadAsArray(), METERS)

    def test_no_data_is_filled_for_the_work_and_restored_in_geotiff(self) -> None:
        void = (np.hypot(ROWS - 20, COLUMNS - 25) < 5) | ((ROWS < 16) & (COLUMNS < 16))
        for marker in -9999.0, np.nan, float(np.finfo(np.float32).min):
            samples = np.where(void, marker, METERS).astype(np.float32)
            self.save("a.tif", samples, "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 "
                      "-co SPARSE_OK=YES", place=UTM, NoDataValue=marker)
            band = (result := self.carried("a.tif")).GetRasterBand(1)
            assert_array_equal(band.GetNoDataValue(), marker)
            assert_array_equal(result.ReadAsArray(), samples)
        filled = self.heights("a.tif")
        assert_array_equal(filled[~void], METERS[~void])
        for axis in 0, 1:
            self.assertLess(np.abs(np.diff(filled, axis=axis)).max(),
                            1.5 * np.abs(np.diff(METERS, axis=axis)).max())

        self.ridgewarp(FROM_FILE + f"a.tif --size {3 * WIDTH} --window 9,12,120,90 --detail 20 "
                       "-o h.tif -o slope=slope.tif -o gray=gray.tif -o terrain=terrain.tif")
        expected = void[np.ix_((np.arange(12, 102) + 1) // 3, (np.arange(9, 129) + 1) // 3)]
        for name in "h", "slope", "gray", "terrain":
            result = gdal.Open(str(self.folder / f"{name}.tif"))
            assert_array_equal(result.GetRasterBand(1).GetMaskBand().ReadAsArray() == 0, expected)

    def test_a_height_that_equals_the_no_data_value_stays_data(self) -> None:
        self.save("a.tif", WORDS, place=UTM, NoDataValue=0, Offset=-float(WORDS[3, 3]))
        result = self.carried("a.tif")
        self.assertTrue(result.GetRasterBand(1).GetMaskBand().ReadAsArray().all())
        self.assertAlmostEqual(read_image(self.folder / "out.tif")[3, 3], 0)


class UnevenCells(InputTest):
    """A plane that rises 0.3 to the east and 0.4 to the south, by PROJ's distances."""

    def save_plane(self, place: Sequence[float], system: str, local: str) -> None:
        systems = [osr.SpatialReference(), osr.SpatialReference()]
        for reference, name in zip(systems, (system, local)):
            reference.SetFromUserInput(name)
            reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
        points = np.dstack([place[0] + COLUMNS * place[1], place[3] + ROWS * place[5]])
        meters = np.array(osr.CoordinateTransformation(*systems).TransformPoints(
            points.reshape(-1, 2)))[:, :2]
        self.plane = ((meters - meters[0]) @ [0.3, -0.4]).reshape(HEIGHT, WIDTH).astype(np.float32)
        self.save("a.tif", self.plane, place=place, system=system)

    def test_heights_come_back_and_distances_are_true(self) -> None:
        cases = [((7.5, 1 / 3600, 0, 46.25, 0, -1 / 3600), "EPSG:4326",
                  "+proj=tmerc +lat_0=46.245 +lon_0=7.507 +datum=WGS84"),
                 ((7.5, 0.0005, 0, 30, 0, -0.0005), "+proj=longlat +R=3396190",
                  "+proj=tmerc +lat_0=29.99 +lon_0=7.513 +R=3396190"),
                 ((500000, 40, 0, 5200000, 0, -10), "EPSG:32632", "EPSG:32632")]
        for place, system, local in cases:
            self.save_plane(place, system, local)
            result = self.carried("a.tif")
            assert_array_equal(result.ReadAsArray(), self.plane)
            assert_allclose(result.GetGeoTransform(), place, rtol=1e-14)
            self.ridgewarp("stats --input a.tif")
            self.ridgewarp("recipe --input a.tif --size 70 -o a.ini")
            for options in ("", "--size 90", "--detail 0.001", "a.ini", "a.ini --size 120",
                            "out.tif --size 99"):
                with self.subTest(system=system, options=options):
                    self.ridgewarp(FROM_FILE + f"a.tif {options} -o slope=s.tif -o h.tif")
                    assert_allclose(read_image(self.folder / "s.tif")[10:-10, 10:-10],
                                    np.degrees(np.arctan(0.5)), atol=0.01)
                    result = gdal.Open(str(self.folder / "h.tif"))
                    west, across, _, north, _, down = result.GetGeoTransform()
                    assert_allclose([west + across / 2, north + down / 2],
                                    [place[0] + place[1] / 2, place[3] + place[5] / 2], rtol=1e-12)
                    assert_allclose([result.RasterXSize, result.RasterYSize],
                                    [WIDTH * place[1] / across, HEIGHT * place[5] / down], atol=0.6)

    def test_only_a_step_that_moves_ground_needs_square_samples(self) -> None:
        self.save("a.tif", METERS, place=(500000, 40, 0, 5200000, 0, -10), system="EPSG:32632")
        pad = FROM_FILE + "a.tif --town.type pad --town.circle 300,150,90 --town.level 5 "
        self.ridgewarp(pad + "-o alone.tif")
        self.ridgewarp(pad + "-o both.tif -o slope=s.tif")
        assert_array_equal(read_image(self.folder / "alone.tif"),
                           read_image(self.folder / "both.tif"))
        self.ridgewarp(FROM_FILE + "a.tif --grass.type material -o own.tif")
        assert_array_equal(read_image(self.folder / "own.tif"), METERS)

    def test_a_model_that_cannot_lie_flat_gives_only_its_heights(self) -> None:
        for place, system, cause in [((0, 1, 0, 70, 0, -1), "EPSG:4326", "latitudes"),
                                     ((0, 30, 9, 0, 0, -30), "EPSG:32632", "skewed")]:
            self.save("a.tif", METERS, place=place, system=system)
            assert_array_equal(self.carried("a.tif").ReadAsArray(), METERS)
            self.ridgewarp(FROM_FILE + "a.tif")
            for options in "-o slope=s.tif", "--erosion 1 -o h.tif":
                self.assert_refused(FROM_FILE + f"a.tif {options}", cause, "gdalwarp", "--extent")
            self.ridgewarp(FROM_FILE + "a.tif --extent 9000 -o slope=s.tif")


class Advice(InputTest):
    def test_the_size_that_a_target_names_for_an_input_is_accepted(self) -> None:
        self.save("a.tif", METERS.T.copy(), place=UTM)
        line = FROM_FILE + "a.tif --target unity --layers height --size "
        self.assert_refused(line + "33", "--size 33x33")
        self.assert_refused(line + "33x33 --window 0,0,20,20", "--window of 33x33")
        self.assertIn(b"south is left out", self.ridgewarp(line + "33x33").stderr)

    def test_the_advice_for_a_seamless_terrain_closes_its_seam(self) -> None:
        line = "render --preset lesson --seamless --target unity --layers height -o u "
        advice = self.ridgewarp(line + "--size 33").stderr.decode().splitlines()[0].split("use ")[1]
        self.assertNotIn(b"will not meet", self.ridgewarp(line + advice).stderr)
        levels = np.fromfile(self.folder / "u/height.raw", "<u2").reshape(33, 33)
        assert_array_equal(levels[0], levels[-1])
        assert_array_equal(levels[:, 0], levels[:, -1])

    def test_a_recipe_that_stretches_a_model_says_how_to_undo_that(self) -> None:
        self.save("a.tif", METERS, place=UTM)
        (self.folder / "a.ini").write_text("input = a.tif\nsize = 20x10\nframe = 0,0,900,450\n")
        advice = self.ridgewarp(FROM_FILE + "a.tif a.ini -o a.f32").stderr.decode().splitlines()[0]
        result = self.carried("a.tif", "a.ini " + advice.split(" add ")[1])
        self.assertEqual(result.GetGeoTransform(), UTM)
        assert_array_equal(result.ReadAsArray(), METERS)

    def test_flags_without_effect_are_named(self) -> None:
        self.save("a.tif", METERS, place=UTM)
        idle = {"--height": 5, "--erosion-angle": 20, "--mesh-error": 1, "--tile-edges": "shared"}
        line = FROM_FILE + "a.tif --spacing 60 --base 5 -o a.f32"
        self.assertNotIn(b"no effect", self.ridgewarp(line).stderr)
        for flag, value in idle.items():
            self.assertIn(f"{flag} has no effect",
                          self.ridgewarp(f"{line} {flag} {value}").stderr.decode())


class StoredNames(InputTest):
    def test_outputs_name_their_input_from_their_own_folder(self) -> None:
        (self.folder / "old/out").mkdir(parents=True)
        self.save('old/"a" é.tif', METERS, place=UTM)
        self.ridgewarp("render --input 'old/\"a\" é.tif' --tiles 1x1 -o old/out/h.png -o old/h.tif "
                       "-o old/out/h.exr")
        (self.folder / "old").rename(self.folder / "new")
        for name, content in self.contents().items():
            self.assertNotIn(self.folder.name.encode(), content or b"", name)
        for name in "out/h.png", "h.tif", "out/h.exr":
            self.ridgewarp(f"render new/{name} -o again.tif")
            assert_array_equal(read_image(self.folder / "again.tif"), METERS)


class BadInput(InputTest):
    def test_truncated_files_are_refused(self) -> None:
        self.ridgewarp("render --preset lesson --size 64 -o a.png -o a.tif -o a.exr -o a.r16 "
                       "-o terrain=a.jpg -o terrain=a.bmp -o terrain=a.tga")
        self.save("b.tif", METERS, place=UTM)
        write_exr(self.folder / "b.exr", {"Y": METERS})
        for path in [path for path in self.folder.iterdir() if path.suffix != ".json"]:
            whole = path.read_bytes()
            for size in 30, len(whole) // 2, len(whole) - 9:
                with self.subTest(name=path.name, size=size):
                    path.write_bytes(whole[:size])
                    self.assert_refused(FROM_FILE + path.name, path.name, "truncated")

    def test_a_jpeg_with_missing_or_overfull_tables_is_refused(self) -> None:
        whole = self.save("a.jpg", np.dstack([BYTES] * 3)).read_bytes()
        last = whole.rindex(b"\xff\xc4", 0, whole.index(b"\xff\xda"))
        overfull = b"\xff\xc4\x02\x11\x11" + bytes(14) + b"\xff\xff" + bytes(510)
        for table in b"", overfull:
            (self.folder / "a.jpg").write_bytes(
                whole[:last] + table + whole[whole.index(b"\xff\xda"):])
            self.assert_refused(FROM_FILE + "a.jpg", "damaged", "Huffman")

    def test_oversized_and_unsupported_files_are_refused(self) -> None:
        wide = np.zeros((1, 16385), np.uint8)
        write_exr(self.folder / "a.exr", {"Y": wide.astype(np.float32)})
        for name in "a.png", "a.tif", "a.bmp":
            self.save(name, wide)
        for name in "a.png", "a.tif", "a.bmp", "a.exr":
            self.assert_refused(FROM_FILE + name, "16385x1", "16384")
        self.save("complex.tif", METERS.astype(np.complex64))
        self.assert_refused(FROM_FILE + "complex.tif", "not supported")
        write_exr(self.folder / "vague.exr", {"U": METERS, "V": METERS})
        self.assert_refused(FROM_FILE + "vague.exr", "which channel")
        self.save("void.tif", np.zeros_like(WORDS), NoDataValue=0)
        self.assert_refused(FROM_FILE + "void.tif", "no data")
        (self.folder / "text.png").write_text("<html>Not found</html>")
        self.assert_refused(FROM_FILE + "text.png", "not a PNG")
        self.assert_refused(FROM_FILE + ".", "ordinary file")
        self.save("plain.png", BYTES)
        self.assert_refused("render plain.png", "no recipe", "--source file")
