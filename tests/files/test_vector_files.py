"""Points and lines as CSV and GeoJSON, read by NumPy and GDAL."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, ogr, osr  # type: ignore[import]

from support import ProgramTest
from support.worlds import WOODED

FLAT = "render --source noise --octaves 1 --base 2000 --pines.type scatter "


class VectorTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "w.ini").write_text(WOODED)

    def rows(self, pattern: str) -> list[str]:
        return sorted(row for path in self.folder.glob(pattern)
                      for row in path.read_text().splitlines()[1:])

    def features(self, pattern: str) -> list[tuple[Any, NDArray[Any]]]:
        """Each as its properties and its coordinates, as GDAL reads them."""
        found = []
        for path in self.folder.glob(pattern):
            source = ogr.Open(str(path))
            for feature in source.GetLayer():
                shape = feature.GetGeometryRef()
                line = shape.GetGeometryRef(0) if shape.GetGeometryCount() else shape
                found.append((feature.items(), np.array(line.GetPoints())))
        return found

    def under(self, name: str, points: NDArray[Any]) -> Any:
        """The raster's cells at these map positions."""
        raster = gdal.Open(str(self.folder / name))
        left, width, _, top, _, height = raster.GetGeoTransform()
        cells = raster.ReadAsArray()
        rows, columns = (points[:, 1] - top) // height, (points[:, 0] - left) // width
        return cells[rows.astype(int).clip(0, len(cells) - 1),
                     columns.astype(int).clip(0, cells.shape[1] - 1)]


class Points(VectorTest):
    def test_a_file_is_the_same_at_any_size_and_tiles_share_out_its_rows(self) -> None:
        self.ridgewarp("render w.ini --size 65 -o pines=a.csv")
        text = (self.folder / "a.csv").read_text()
        self.assertRegex(text, r"\Ax,y,height,yaw,size,id\n((-?[\d.]+,){5}\d+\n){500,}\Z")
        self.assertEqual(self.output("render w.ini --size 200 --format csv -o pines=-"), text)
        for edges in "abut", "shared":
            self.ridgewarp(f"render w.ini --size 65 --tiles 3x2 --tile-edges {edges} "
                           "-o pines=t_{x}_{y}.csv")
            self.assertEqual(self.rows("t_*.csv"), self.rows("a.csv"))

    def test_the_spectrum_shows_no_grid(self) -> None:
        self.ridgewarp(FLAT + "--extent 300 --pines.distance 1 -o pines=a.csv")
        x, y = np.loadtxt(self.folder / "a.csv", delimiter=",", skiprows=1, usecols=(0, 1)).T
        counts = np.histogram2d(x, y, 1500, [[0, 300]] * 2)[0]
        power = np.abs(np.fft.fft2(counts - counts.mean())) ** 2 / len(x)
        across, down = np.meshgrid(*[np.fft.fftfreq(1500, 0.2)] * 2)
        frequency = np.hypot(across, down)
        # Noise has exponential power, whose largest of a million is near 14 times its mean of up
        # to 1.4. A grid of these points would have peaks in the thousands.
        self.assertLess(power.max(), 25)
        self.assertLess(power[frequency < 0.2].mean(), 0.25)
        ring, angle = abs(frequency - 0.9) < 0.2, np.arctan2(down, across) % np.pi
        sectors = [power[ring & (angle // (np.pi / 8) == k)].mean() for k in range(8)]
        self.assertLess(max(sectors) / min(sectors), 1.08)

    def test_resume_and_the_manifest_know_them(self) -> None:
        line = "render w.ini --size 32 --tiles 2x1 --resume -o pines=p_{x}.csv -o h_{x}.tif "
        self.ridgewarp(line)
        manifest = json.loads((self.folder / "p.manifest.json").read_text())
        self.assertEqual(manifest["tiles"][1]["files"][0],
                         {"path": "p_1.csv", "layer": "pines", "format": "csv"})
        before = self.rows("p_*.csv")
        (self.folder / "p_1.csv").write_text("cut short")
        self.assertIn(b"reused 3", self.ridgewarp(line).stderr)
        self.assertEqual(self.rows("p_*.csv"), before)
        self.ridgewarp(line + "--pines.seed 1")
        self.assertNotEqual(self.rows("p_*.csv"), before)

    def test_a_target_replaces_and_removes_only_its_own(self) -> None:
        line = "render w.ini --size 33 --target unity -o out "
        self.ridgewarp(line + "--oaks.type scatter --oaks.distance 99")
        self.assertTrue((self.folder / "out/points_oaks.csv").exists())
        self.ridgewarp(line)
        self.assertFalse((self.folder / "out/points_oaks.csv").exists())
        with open(self.folder / "out/points_pines.csv", "a") as edited:
            edited.write("1,2,3,4,5,6\n")
        self.assert_refused(line, "points_pines.csv would be replaced")

    def test_refusals(self) -> None:
        for options, phrase in [
            ("--pines.distance 0.1 -o pines=a.csv", "limit of 100 million; raise pines.distance"),
            ("--pines.distance 1 --seeds 1-60 -o pines=a{seed}.csv", "limit of 100 million"),
            ("-o a.csv", "write -o NAME=a.csv"), ("-o lane=a.csv", "holds a scatter step"),
            ("-o rivers=a.png", "csv or geojson"), ("-o pine=a.csv", "pines"),
            ("-o water_level=a.glb", "no mesh"), ("--pines.size 2,1 -o pines=a.csv", "MIN"),
            ("--tiles 2x2 -o pines=a.csv", "a_x{x}_y{y}.csv"),
        ]:
            with self.subTest(options):
                self.assert_refused("render w.ini " + options, phrase)


class OnTheMap(VectorTest):
    def test_points_and_lines_lie_over_the_geotiffs(self) -> None:
        self.ridgewarp("render w.ini --size 800 --target gis -o out "
                       "--layers height,water,water_level,pines,rivers,roads")
        source = ogr.Open(str(self.folder / "out/points_pines.geojson"))
        self.assertFalse(source.GetLayer().GetSpatialRef().IsGeographic())
        for name, raster in [("points_pines", "height"), ("roads", "height"),
                             ("rivers", "water_level")]:
            points = np.vstack([line for _, line in self.features(f"out/{name}.geojson")])
            error = abs(self.under(f"out/{raster}.tif", points) - points[:, 2])
            self.assertLess(np.quantile(error, 0.8), 0.5, name)
        for properties, line in self.features("out/rivers.geojson"):
            self.assertTrue(properties["width"] > 0 and properties["area"] > 0)
            self.assertTrue((np.diff(line[:, 2]) <= 0).all())

    def test_lakes_are_rings_around_water_of_their_level(self) -> None:
        self.ridgewarp("render --source noise --base 2000 --extent 20000 --scale 4000 --octaves 4 "
                       "--seed 2 --size 400 --erosion 0.5 --erosion-scale 128 --erosion-levels 0 "
                       "--drainage world -o lakes=l.geojson -o lakes=l.csv -o water_level=w.tif")
        source = ogr.Open(str(self.folder / "l.geojson"))
        lakes = [(lake.GetGeometryRef().Clone(), lake["level"]) for lake in source.GetLayer()]
        self.assertEqual(len({row.split(",")[0] for row in self.rows("l.csv")}), len(lakes))
        shape, level = max(lakes, key=lambda lake: float(lake[0].GetArea()))
        self.assertGreater(shape.GetGeometryCount(), 1, "it has islands")
        self.assertTrue(shape.IsValid())
        island = np.array([shape.GetGeometryRef(1).GetPoints()]).mean(axis=1)
        self.assertGreater(self.under("w.tif", island)[0], level + 0.1)
        middle = np.array([shape.Buffer(0).PointOnSurface().GetPoint()])
        self.assertAlmostEqual(self.under("w.tif", middle)[0], level, delta=0.01)

    def test_tiles_share_out_a_road(self) -> None:
        def length(pattern: str) -> Any:
            return sum(np.hypot(*np.diff(line[:, :2], axis=0).T).sum()
                       for _, line in self.features(pattern))

        self.ridgewarp("render w.ini --size 30 -o roads=a.geojson")
        self.ridgewarp("render w.ini --size 30 --tiles 3x3 -o roads=t{x}{y}.geojson")
        [(properties, line)] = self.features("a.geojson")
        self.assertEqual(properties, {"name": "lane", "width": 8})
        self.assertEqual(list(line[[0, -1], 0]), [-700, 1300])
        self.assertAlmostEqual(length("t*.geojson"), length("a.geojson"), delta=0.02)

    def test_they_take_an_input_s_system(self) -> None:
        for code, corner, cell in (32611, (400000, 3800000), 30), (4326, (8, 47), 0.0003):
            model = gdal.GetDriverByName("GTiff").Create(str(self.folder / "in.tif"), 40, 30, 1,
                                                         gdal.GDT_Float32)
            model.SetGeoTransform([corner[0], cell, 0, corner[1], 0, -cell])
            system = osr.SpatialReference()
            system.ImportFromEPSG(code)
            model.SetProjection(system.ExportToWkt())
            model.WriteArray(np.add.outer(np.arange(30) * 3.0, np.arange(40) * 2.0) + 500)
            del model
            self.ridgewarp("render --input in.tif --pines.type scatter --pines.distance 20 "
                           "-o pines=p.geojson")
            source = ogr.Open(str(self.folder / "p.geojson"))
            self.assertEqual(source.GetLayer().GetSpatialRef().GetAuthorityCode(None), str(code))
            x, y, z = np.vstack([point for _, point in self.features("p.geojson")]).T
            column, row = (x - corner[0]) / cell - 0.5, (corner[1] - y) / cell - 0.5
            inner = (column > 2) & (column < 37) & (row > 2) & (row < 27)
            self.assertGreater(inner.sum(), 300)
            np.testing.assert_allclose(z[inner], (500 + 2 * column + 3 * row)[inner], atol=0.1)
