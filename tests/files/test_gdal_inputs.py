"""Rasters and sidecars that are read through GDAL, which must reach only local files."""

import os
import socket
import subprocess
import threading

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from osgeo import gdal, osr  # type: ignore[import]

from input_test import BYTES, COLUMNS, FROM_FILE, HEIGHT, METERS, ROWS, UTM, WIDTH, WORDS, InputTest
from support import read_f32


def vrt(source: str, more: str = "") -> str:
    return (f'<VRTDataset rasterXSize="{WIDTH}" rasterYSize="{HEIGHT}">{more}'
            '<VRTRasterBand dataType="Float32" band="1"><SimpleSource>'
            f'<SourceFilename relativeToVRT="1">{source}</SourceFilename>'
            '</SimpleSource></VRTRasterBand></VRTDataset>')


class OtherFormats(InputTest):
    def test_each_gives_the_heights_place_and_voids_of_the_same_geotiff(self) -> None:
        samples = np.where(np.hypot(ROWS - 20, COLUMNS - 25) < 5, -500, METERS).astype(np.float32)
        self.save("a.tif", samples, place=UTM, NoDataValue=-500)
        expected = self.heights("a.tif")
        formats = {"b.asc": "", "c.img": "", "d.bil": "-of EHdr", "e.nc": "", "f.raw": "-of ENVI"}
        for name, options in formats.items():
            with self.subTest(name):
                self.save(name, samples, options, place=UTM, NoDataValue=-500)
                assert_array_equal(self.heights(name), expected)
                result = self.carried(name)
                assert_array_equal(result.ReadAsArray(), samples)
                self.assertEqual(result.GetGeoTransform(), UTM)
                self.assertEqual(result.GetSpatialRef().GetAuthorityCode(None), "32632")

    def test_pictures_and_unusual_tiffs(self) -> None:
        self.save("half.tif", METERS, "-co NBITS=16")
        assert_allclose(self.heights("half.tif"), METERS, atol=1)
        self.save("twelve.tif", WORDS >> 4, "-co NBITS=12")
        assert_allclose(self.heights("twelve.tif"), (WORDS >> 4) / 4095, rtol=1e-7)
        self.save("a.webp", np.dstack([BYTES] * 3), "-co LOSSLESS=YES")
        self.save("a.gif", BYTES)
        self.save("a.pgm", BYTES)
        for name in "a.webp", "a.gif", "a.pgm":
            assert_allclose(self.heights(name), BYTES / 255, rtol=1e-7, err_msg=name)

    def test_our_own_mosaic_comes_back(self) -> None:
        line = f"render --preset lesson --size {WIDTH}x{HEIGHT} --spacing 25 --height 900 "
        self.ridgewarp(line + "--target gis --layers height --tiles 2x2 -o tiles")
        self.ridgewarp(line + "-o whole.f32")
        assert_array_equal(self.heights("tiles/height.vrt"),
                           read_f32(self.folder / "whole.f32", WIDTH))
        next((self.folder / "tiles").glob("*.tif")).unlink()
        self.assert_refused(FROM_FILE + "tiles/height.vrt", "incomplete")

    def test_a_truncated_file_is_refused(self) -> None:
        for name, options in {"a.asc": "", "b.bil": "-of EHdr", "c.img": ""}.items():
            whole = self.save(name, METERS, options, place=UTM).read_bytes()
            (self.folder / name).write_bytes(whole[:len(whole) // 3])
            self.assert_refused(FROM_FILE + name, name)

    def test_without_gdal_the_message_names_its_package(self) -> None:
        self.save("a.asc", METERS, place=UTM)
        self.save("b.tif", METERS, place=UTM)
        (self.folder / "empty.c").write_text("")
        subprocess.run("cc -shared empty.c -o libgdal.so.60".split(), cwd=self.folder, check=True)
        hidden = {"LD_LIBRARY_PATH": str(self.folder)}
        self.assertIn(b"gdal-bin", self.ridgewarp(FROM_FILE + "a.asc", 2, hidden).stderr)
        self.ridgewarp(FROM_FILE + "b.tif -o out.tif", 0, hidden)


class OnlyLocalFiles(InputTest):
    def setUp(self) -> None:
        super().setUp()
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        self.addCleanup(server.shutdown, socket.SHUT_RDWR)
        self.url = f"http://127.0.0.1:{server.getsockname()[1]}"
        self.visits = 0
        threading.Thread(target=self.serve, args=[server], daemon=True).start()

    def serve(self, server: socket.socket) -> None:
        while True:
            try:
                connection, _ = server.accept()
            except OSError:
                return
            self.visits += 1
            with connection:
                connection.recv(4096)
                connection.sendall(b"HTTP/1.0 404 Not Found\r\nContent-Length: 0\r\n\r\n")

    def test_no_description_reaches_a_server_that_gdal_alone_would_ask(self) -> None:
        url = self.url
        service = (f'<GDAL_WMS><Service name="TMS"><ServerUrl>{url}/${{z}}/${{x}}/${{y}}.png'
                   "</ServerUrl></Service><DataWindow><UpperLeftX>0</UpperLeftX><UpperLeftY>9"
                   "</UpperLeftY><LowerRightX>9</LowerRightX><LowerRightY>0</LowerRightY>"
                   f"<SizeX>{WIDTH}</SizeX><SizeY>{HEIGHT}</SizeY><TileLevel>0</TileLevel>"
                   "</DataWindow><ZeroBlockHttpCodes>404</ZeroBlockHttpCodes></GDAL_WMS>")
        files = {"curl.vrt": vrt(f"/vsicurl/{url}/a.tif"), "plain.vrt": vrt(f"{url}/b.tif"),
                 "stream.vrt": vrt(f"/vsizip//vsicurl_streaming/{url}/c.zip/c.tif"),
                 "service.xml": service, "nested.vrt": vrt("service.xml")}
        for name, text in files.items():
            (self.folder / name).write_text(text)
        for name in files:
            with self.subTest(name):
                self.visits = 0
                self.assert_refused(FROM_FILE + name, name, "network")
                self.assertEqual(self.visits, 0)
                self.ask_gdal(name)
                self.assertGreater(self.visits, 0)

    def test_no_sidecar_reaches_it(self) -> None:
        flags = '<Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>'
        overview = ('<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">'
                    f'/vsicurl/{self.url}/b.tif</MDI></Metadata></PAMDataset>')
        self.save("a.tif", METERS, place=UTM)
        for name, text, status in [("a.tif.aux.xml", overview, 0),
                                   ("a.tif.msk", vrt(f"/vsicurl/{self.url}/a.tif", flags), 2)]:
            with self.subTest(name):
                self.visits = 0
                (self.folder / name).write_text(text)
                self.ridgewarp(FROM_FILE + "a.tif -o out.tif", status)
                self.assertEqual(self.visits, 0)
                self.ask_gdal("a.tif")
                self.assertGreater(self.visits, 0)
                (self.folder / name).unlink()

    def test_a_warp_downloads_no_grid(self) -> None:
        self.save("a.tif", METERS, place=(-100, 0.001, 0, 40, 0, -0.001), system="EPSG:4267")
        gdal.Warp(str(self.folder / "a.vrt"), str(self.folder / "a.tif"), dstSRS="EPSG:4269")
        online = {"PROJ_NETWORK": "ON", "PROJ_NETWORK_ENDPOINT": self.url,
                  "PROJ_USER_WRITABLE_DIRECTORY": str(self.folder)}
        self.assertIn(b"network", self.ridgewarp(FROM_FILE + "a.vrt -o b.tif", 2, online).stderr)
        self.assertEqual(self.visits, 0)
        self.ask_gdal("a.vrt", **online)
        self.assertGreater(self.visits, 0)

    def test_nothing_waits_for_a_fifo(self) -> None:
        os.mkfifo(self.folder / "pipe.tif")
        (self.folder / "a.vrt").write_text(vrt("pipe.tif"))
        self.assert_refused(FROM_FILE + "a.vrt", "pipe.tif")
        self.save("b.asc", METERS, place=UTM)
        WORDS[:, :HEIGHT].tofile(self.folder / "c.r16")
        (self.folder / "b.prj").unlink()
        for name in "b.prj", "c.json", "c.r16.json":
            os.mkfifo(self.folder / name)
        self.assert_refused(FROM_FILE + "b.asc", "b.prj")
        self.ridgewarp(FROM_FILE + "c.r16 -o out.tif")

    def ask_gdal(self, name: str, **environment: str) -> None:
        subprocess.run(["gdalinfo", "-checksum", name], cwd=self.folder, capture_output=True,
                       env={**os.environ, "no_proxy": "127.0.0.1", **environment}, check=False)


class Sidecars(InputTest):
    def assert_placed(self, code: str = "32632") -> None:
        result = self.carried("a.tif")
        self.assertEqual(result.GetGeoTransform(), UTM)
        self.assertEqual(result.GetSpatialRef().GetAuthorityCode(None), code)
        assert_array_equal(result.ReadAsArray(), WORDS)

    def test_a_world_file_places_a_tiff_in_the_system_of_its_aux_xml_or_prj(self) -> None:
        self.save("a.tif", WORDS, "-co PROFILE=BASELINE -co TFW=YES", place=UTM)
        self.assert_placed()
        (self.folder / "a.tif.aux.xml").unlink()
        for code in 3857, 32633:
            system = osr.SpatialReference()
            system.ImportFromEPSG(code)
            (self.folder / "a.prj").write_text(system.ExportToWkt(["FORMAT=WKT1_ESRI"]))
            self.assert_placed(str(code))
        world = self.folder / "a.tfw"
        world.write_text("\ufeff" + world.read_text().replace(".", ",").replace("\n", "\r\n"))
        self.assert_placed("32633")
        (self.folder / "a.prj").write_text("somewhere")
        self.assert_refused(FROM_FILE + "a.tif", "a.prj", "no coordinate system")
        world.write_text("30\n0\n")
        self.assert_refused(FROM_FILE + "a.tif", "a.tfw", "six numbers")

    def test_aux_xml_gives_scale_and_unit(self) -> None:
        self.save("a.tif", WORDS, "-co PROFILE=GeoTIFF", place=UTM, Scale=0.1, UnitType="ft")
        assert_allclose(self.heights("a.tif"), WORDS * 0.03048, rtol=1e-7)

    def test_statistics_beside_a_model_change_nothing(self) -> None:
        path = self.save("a.tif", METERS, "-mo AREA_OR_POINT=Point", system="EPSG:4326",
                         place=(7.1, 1 / 3600, 0, 46.3, 0, -1 / 3600))
        plain = self.output("recipe --input a.tif --size 70")
        source = gdal.Open(str(path))
        source.GetRasterBand(1).ComputeStatistics(False)
        del source
        self.assertTrue((self.folder / "a.tif.aux.xml").exists())
        self.assertEqual(self.output("recipe --input a.tif --size 70"), plain)

    def test_aux_xml_outranks_the_tags_as_it_does_for_gdal(self) -> None:
        for kind in "Area", "Point":
            path = self.save("a.tif", WORDS, f"-mo AREA_OR_POINT={kind}", place=UTM)
            source = gdal.Open(str(path))  # read-only, so changes go to the sidecar
            source.GetRasterBand(1).ComputeStatistics(False)
            source.GetRasterBand(1).SetNoDataValue(int(WORDS[3, 3]))
            source.SetGeoTransform((100, 5, 0, 900, 0, -5))
            del source
            result = self.carried("a.tif")
            self.assertEqual(result.GetGeoTransform(), (100, 5, 0, 900, 0, -5))
            assert_array_equal(result.GetRasterBand(1).GetMaskBand().ReadAsArray() == 0,
                               WORDS == WORDS[3, 3])

    def test_a_mask_band_marks_no_data(self) -> None:
        void = np.hypot(ROWS - 20, COLUMNS - 25) < 9
        self.addCleanup(gdal.SetConfigOption, "GDAL_TIFF_INTERNAL_MASK", None)
        for inside in "YES", "NO":
            for layout in "-co BLOCKYSIZE=5", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16":
                gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", inside)
                source = gdal.Open(str(self.save("a.tif", METERS, layout, place=UTM)), 1)
                source.BuildOverviews("NEAREST", [2])
                source.CreateMaskBand(gdal.GMF_PER_DATASET)
                source.GetRasterBand(1).GetMaskBand().WriteArray(255 * ~void)
                del source
                self.assertEqual((self.folder / "a.tif.msk").exists(), inside == "NO")
                assert_array_equal(self.carried("a.tif").ReadAsArray(),
                                   np.where(void, np.nan, METERS))
