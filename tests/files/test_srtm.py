"""SRTM's tiles, which have a reader of their own that must agree with GDAL's."""

import subprocess
import zipfile
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from osgeo import gdal  # type: ignore[import]

from input_test import FROM_FILE, InputTest


class Tiles(InputTest):
    def setUp(self) -> None:
        super().setUp()
        stubs = self.folder / "stubs"
        stubs.mkdir()
        subprocess.run("cc -shared -xc /dev/null -o libgdal.so.60".split(), cwd=stubs, check=True)
        self.without_gdal = {"LD_LIBRARY_PATH": str(stubs)}

    def tile(self, name: str, side: int = 1201) -> Any:
        """It starts as a JPEG does, at -40 m."""
        samples = np.add.outer(np.arange(side), 2 * np.arange(side)) - 40
        samples[5:8, 9:20] = -32768
        samples.astype(">i2").tofile(self.folder / name)
        return samples

    def note(self, name: str, content: str) -> None:
        (self.folder / f"{name}.aux.xml").write_text(
            f'<PAMDataset><PAMRasterBand band="1">{content}</PAMRasterBand></PAMDataset>')

    def test_heights_voids_and_place_are_those_that_gdal_reads(self) -> None:
        for name, side in ("N45E006.hgt", 1201), ("s01w000.copy.HGT", 1201), ("S34W071.hgt", 3601):
            with self.subTest(name):
                self.tile(name, side)
                self.ridgewarp(FROM_FILE + f"{name} --window 0,0,64,32 -o out.tif", 0,
                               self.without_gdal)
                ours, theirs = (gdal.Open(str(self.folder / file)) for file in ("out.tif", name))
                assert_array_equal(ours.ReadAsArray(), theirs.ReadAsArray(0, 0, 64, 32))
                assert_allclose(ours.GetGeoTransform(), theirs.GetGeoTransform(), rtol=1e-14)
                self.assertTrue(ours.GetSpatialRef().IsSame(theirs.GetSpatialRef()))
                self.assertEqual(ours.GetRasterBand(1).GetNoDataValue(), -32768)
                self.assertEqual(ours.GetMetadataItem("AREA_OR_POINT"), "Point")

    def test_the_output_has_the_same_bytes_as_through_gdal(self) -> None:
        self.tile("N00W001.hgt")
        line = FROM_FILE + "N00W001.hgt -o "
        self.note("N00W001.hgt", '<Metadata><MDI key="STATISTICS_MEAN">9</MDI></Metadata>')
        self.ridgewarp(line + "ours.tif", 0, self.without_gdal)
        self.note("N00W001.hgt", "<Scale>1</Scale>")
        self.assertIn(b"sidecar", self.ridgewarp(line + "no.tif", 2, self.without_gdal).stderr)
        self.ridgewarp(line + "theirs.tif")
        self.assertTrue((self.folder / "ours.tif").read_bytes() ==
                        (self.folder / "theirs.tif").read_bytes())

    def test_a_job_resumes_whichever_reader_began_it(self) -> None:
        self.tile("S34W071.hgt")
        line = FROM_FILE + "S34W071.hgt --window 0,0,64,32 --tiles 2x1 --resume -o {x}_{y}.tif"
        self.ridgewarp(line, 0, self.without_gdal)
        self.note("S34W071.hgt", "<Scale>1</Scale>")
        self.assertIn(b"reused 2", self.ridgewarp(line).stderr)

    def test_a_packed_tile_is_left_to_gdal(self) -> None:
        samples = self.tile("N45E006.hgt")
        with zipfile.ZipFile(self.folder / "N45E006.hgt.zip", "w") as archive:
            archive.write(self.folder / "N45E006.hgt", "N45E006.hgt")
        assert_array_equal(self.carried("N45E006.hgt.zip").ReadAsArray(), samples)

    def test_a_renamed_or_truncated_tile_is_refused(self) -> None:
        for name, side in ("alps.hgt", 1201), ("N45E006-2.hgt", 1201), ("N45E006.hgt", 1200):
            self.tile(name, side)
            self.assert_refused(FROM_FILE + name, "a name like N45E006.hgt")
