"""Tiles, seeds, shards and resumed jobs all equal the single render."""

import json
import os
import shlex
import subprocess
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, osr  # type: ignore[import]

from support import PROGRAM, ROOT, ProgramTest, read_f32, read_image

PLAIN = "--source noise --size 45x33 --warp 0.6 --contours 100"
ERODED = PLAIN + " --extent 2000 --erosion 0.7 --erosion-scale 128 --erosion-levels 1"
DATA = "height displacement detj normal slope flow wear deposit curvature occlusion water".split()
LAYERS = DATA + "gray hillshade color terrain splat albedo".split()
FILES = [(layer, "tif") for layer in DATA] + [(layer, "png") for layer in LAYERS]


def every_layer(suffix: str) -> str:
    return " ".join(f"-o {layer}={layer}{suffix}.{extension}" for layer, extension in FILES)


class BatchTest(ProgramTest):
    def manifest(self, name: str = "height.manifest.json") -> Any:
        return json.loads((self.folder / name).read_text())

    def versions(self, pattern: str = "*.*") -> dict[str, tuple[int, int]]:
        """Something that changes whenever a file is written again."""
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns)
                for path in self.folder.glob(pattern) if path.is_file()}

    def assert_tiles_equal_the_whole(self, name: str = "height.manifest.json") -> None:
        """Compares each file in the manifest with LAYER.EXTENSION, and checks for gaps."""
        manifest = self.manifest(name)
        covered = np.zeros(manifest["size"][::-1], bool)
        wholes: dict[str, NDArray[Any]] = {}
        for tile in manifest["tiles"]:
            x, y, width, height = tile["window"]
            covered[y:y + height, x:x + width] = True
            for file in tile["files"]:
                whole = f"{file['layer']}.{file['format']}"
                if whole not in wholes:
                    wholes[whole] = read_image(self.folder / whole)
                part = read_image((self.folder / name).parent / file["path"])
                self.assertEqual(part.tobytes(), wholes[whole][y:y + height, x:x + width].tobytes(),
                                 file["path"])
        self.assertTrue(covered.all())


class Tiles(BatchTest):
    def test_uneven_abutting_tiles_equal_the_whole_in_every_layer(self) -> None:
        self.ridgewarp(f"render {PLAIN} {every_layer('')}")
        self.ridgewarp(f"render {PLAIN} --tiles 2x2 {every_layer('_{x}_{y}')}")
        self.assertEqual([tile["window"] for tile in self.manifest()["tiles"]],
                         [[0, 0, 22, 16], [22, 0, 23, 16], [0, 16, 22, 17], [22, 16, 23, 17]])
        self.assert_tiles_equal_the_whole()

    def test_eroded_shards_in_any_order_equal_the_whole_in_every_layer(self) -> None:
        self.ridgewarp(f"render {ERODED} {every_layer('')}")
        for shard in (2, 0, 1):
            self.assertFalse((self.folder / "height.manifest.json").exists())
            self.ridgewarp(f"render {ERODED} --tiles 2x2 --tile-edges shared --shard {shard}/3 "
                           + every_layer("_{x}_{y}"))
        self.assertEqual(self.manifest()["tiles"][3]["window"], [22, 16, 23, 17])
        self.assertEqual(len(self.manifest()["tiles"][0]["files"]), len(FILES))
        self.assert_tiles_equal_the_whole()

    def test_a_mosaic_reads_as_the_whole_whatever_the_tiles_are_called(self) -> None:
        options = PLAIN + " --origin -700,300 --window 3,2,40,30"
        for layer in ("height", "normal", "hillshade", "terrain", "splat"):
            self.ridgewarp(f"render {options} -o {layer}={layer}.tif")
            name = f'{layer} <&"é%s>'
            self.ridgewarp(f"render {options} --tiles 3x2 -o '{layer}={name}_x{{x}}_y{{y}}.tif'")
            self.assert_same_dataset(f"{name}.vrt", f"{layer}.tif")
            self.assertEqual(self.manifest(f"{name}.manifest.json")["tiles"][1]["files"][0]["path"],
                             f"{name}_x1_y0.tif")

    def test_a_mosaic_finds_tiles_whose_names_look_like_windows_paths(self) -> None:
        self.ridgewarp(f"render {PLAIN} -o whole.tif")
        (self.folder / "d\\e").mkdir()
        for stem, mosaic in (("a\\b", "a_b"), ("\\b", "_b"), ("c:\\b", "c:_b"),
                             ("HDF5:b", "HDF5:b"), ("d\\e/f\\g", "d\\e/f_g")):
            with self.subTest(stem):
                self.ridgewarp(f"render {PLAIN} --tiles 2x1 -o './{stem}_{{x}}.tif'")
                self.assert_same_dataset(mosaic + ".vrt", "whole.tif")

    def test_a_mosaic_keeps_the_place_and_holes_of_an_elevation_model(self) -> None:
        heights = np.arange(600, dtype=np.float32).reshape(20, 30)
        heights[4:6, 14:17] = -9999
        model = gdal.GetDriverByName("GTiff").Create(str(self.folder / "model.tif"), 30, 20, 1,
                                                     gdal.GDT_Float32)
        model.SetGeoTransform((500000, 30, 0, 4100000, 0, -30))
        model.SetProjection("EPSG:32611")
        model.GetRasterBand(1).SetNoDataValue(-9999)
        model.WriteArray(heights)
        del model
        self.ridgewarp("render --input model.tif --target gis --tiles 2x2 -o out")
        self.assert_same_dataset("out/height.vrt", "model.tif")

    def assert_same_dataset(self, first: str, second: str) -> None:
        one, other = (gdal.Open(str(self.folder / name)) for name in (first, second))
        np.testing.assert_array_equal(one.ReadAsArray(), other.ReadAsArray())
        np.testing.assert_allclose(one.GetGeoTransform(), other.GetGeoTransform(), rtol=1e-15)
        self.assertEqual(*(each.GetRasterBand(1).GetNoDataValue() for each in (one, other)))
        self.assertTrue(osr.SpatialReference(one.GetProjection()).IsSame(other.GetSpatialRef()))

    def test_placeholders_may_name_folders(self) -> None:
        (self.folder / "web").mkdir()
        self.ridgewarp(f"render {PLAIN} -o height.png -o slope=slope.png")
        self.ridgewarp(f"render {PLAIN} --tiles 2x2 "
                       "-o web/{x}/{y}.png -o slope=s{x}-{y}.png")
        self.assert_tiles_equal_the_whole("web/height.manifest.json")

    def test_the_manifest_holds_the_recipe_and_each_tile_s_origin(self) -> None:
        self.ridgewarp(f"render {PLAIN} --spacing 8 --origin 80,-16 --tiles 3x3 -o h{{x}}{{y}}.f32")
        manifest = self.manifest("h.manifest.json")
        (self.folder / "again.ini").write_text(manifest["recipe"])
        x, y = manifest["tiles"][5]["origin"]
        again = self.ridgewarp(f"render again.ini --origin {x},{y} --size 15x11 -o -").stdout
        self.assertEqual(again, (self.folder / "h21.f32").read_bytes())

    def test_clipping_is_counted_over_the_tiles_and_laid_to_its_own_cause(self) -> None:
        deep = f"render {PLAIN} --base -10000"
        heights = np.frombuffer(self.ridgewarp(deep + " -o -").stdout, "<f4")
        deep += " --tiles 2x1 --quiet -o {x}.terrain-rgb.png"
        floor = f"{(heights < -10000).sum()} heights were clipped, as terrain-rgb holds only -10000"
        (line,) = self.ridgewarp(deep).stderr.decode().splitlines()
        self.assertIn(floor, line)
        self.assertNotIn("range", line)
        both = self.ridgewarp(deep + " --range -10100,0 -o {x}.png -o {x}.r16").stderr.decode()
        self.assertIn(floor, both)
        self.assertRegex(both, f" {(heights < -10100).sum()} heights .* range is -10100,0")

    def test_mesh_tiles_share_their_edges_unasked(self) -> None:
        self.ridgewarp(f"render {PLAIN} --tiles 2x1 -o m{{x}}.obj")
        self.assertEqual(self.manifest("m.manifest.json")["edges"], "shared")

    def test_another_program_s_manifest_is_kept(self) -> None:
        (self.folder / "manifest.json").write_text('{"dependencies": {}}')
        self.assert_refused("render --source noise --size 65 --target unity -o .", "manifest.json")


class Resume(BatchTest):
    JOB = f"render {PLAIN} --tiles 2x2 -o h_{{x}}_{{y}}.r16"

    def rewritten_by(self, line: str) -> list[str]:
        before = self.versions("h_*.r16")
        self.ridgewarp(line)
        return sorted(name for name, version in self.versions("h_*.r16").items()
                      if before.get(name) != version)

    def test_only_missing_and_damaged_files_are_made_again(self) -> None:
        self.ridgewarp(self.JOB)
        expected = {path: path.read_bytes() for path in self.folder.glob("h[_.]*")}
        self.assertEqual(self.rewritten_by(self.JOB + " --resume --threads 1"), [])
        (self.folder / "h_0_0.r16").unlink()
        os.truncate(self.folder / "h_1_0.r16", 10)
        altered = self.folder / "h_1_1.r16"
        status = altered.stat()
        altered.write_bytes(bytes(status.st_size))
        os.utime(altered, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assertEqual(self.rewritten_by(self.JOB + " --resume"),
                         ["h_0_0.r16", "h_1_0.r16", "h_1_1.r16"])
        self.assertEqual({path: path.read_bytes() for path in expected}, expected)

    def test_nothing_is_reused_after_a_change(self) -> None:
        for change in ("--seed 2", "--range -900,900", "--window 1,1,45,33", "--warp 0.61"):
            with self.subTest(change):
                self.ridgewarp(self.JOB)
                self.assertEqual(len(self.rewritten_by(f"{self.JOB} --resume {change}")), 4)
        job = "render --source noise --size 65 --tiles 2x2 --tile-edges shared -o h_{x}_{y}.r16"
        self.ridgewarp(job)
        self.assertEqual(len(self.rewritten_by(job + " --resume --target unity")), 4)

    def test_an_input_counts_by_its_content(self) -> None:
        job = self.JOB + " --mask mask.png --resume"
        for seed, rewritten in ((1, 4), (1, 0), (2, 4)):
            self.ridgewarp(f"render {PLAIN} --seed {seed} -o mask.png")
            self.assertEqual(len(self.rewritten_by(job)), rewritten)

    def test_one_tile_is_rebuilt_alone(self) -> None:
        self.ridgewarp(self.JOB)
        manifest, tile = self.manifest("h.manifest.json"), (self.folder / "h_0_1.r16").read_bytes()
        self.assertEqual(self.rewritten_by(self.JOB + " --tile 0,1"), ["h_0_1.r16"])
        self.assertEqual((self.folder / "h_0_1.r16").read_bytes(), tile)
        self.assertEqual(self.manifest("h.manifest.json"), manifest)

    def test_a_mix_of_two_jobs_has_no_manifest(self) -> None:
        self.ridgewarp(self.JOB)
        message = self.ridgewarp(self.JOB + " --seed 2 --shard 0/2").stderr
        self.assertIn(b"2 other tiles are not finished", message)
        self.assertFalse((self.folder / "h.manifest.json").exists())
        self.ridgewarp(self.JOB + " --seed 2 --shard 1/2")
        self.assertEqual(self.manifest("h.manifest.json")["seed"], 2)

    def test_a_killed_job_resumes_to_the_single_render_in_every_layer(self) -> None:
        job = f"render {ERODED} --tiles 3x1 {every_layer('_{x}')}"
        # The job stops at this pipe, which nobody reads, with one tile finished.
        os.mkfifo(self.folder / "splat_1.png")
        with subprocess.Popen([str(PROGRAM), *shlex.split(job)], cwd=self.folder) as process:
            first_tile = [self.folder / f"{layer}_0.{extension}" for layer, extension in FILES]
            while process.poll() is None and not all(path.exists() for path in first_tile):
                time.sleep(0.01)
            process.kill()
        self.assertEqual(process.returncode, -9)
        (self.folder / "splat_1.png").unlink()
        self.assertFalse((self.folder / "height.manifest.json").exists())
        finished = self.versions("height_0.*")
        self.ridgewarp(job + " --resume")
        self.assertEqual(self.versions("height_0.*"), finished)
        self.ridgewarp(f"render {ERODED} {every_layer('')}")
        self.assert_tiles_equal_the_whole()


class Seeds(BatchTest):
    def test_sharded_seeds_equal_single_renders(self) -> None:
        self.ridgewarp(f"render {PLAIN} --seeds 4294967293-4294967295 --shard 0/2 -o {{seed}}.f32")
        self.assertEqual(sorted(self.versions("*.f32")), ["4294967293.f32", "4294967295.f32"])
        self.ridgewarp(f"render {PLAIN} --seed 4294967295 -o one.f32")
        np.testing.assert_array_equal(read_f32(self.folder / "4294967295.f32", 45),
                                      read_f32(self.folder / "one.f32", 45))

    def test_the_sheet_shows_each_seed_s_ground_over_its_own_label(self) -> None:
        options = "--source noise --size 256 --octaves 2 --island 0.5"
        self.ridgewarp(f"render {options} --seeds 8-12 --sheet-cell 32 --sheet-layer gray")
        sheet = read_image(self.folder / "seeds.png")[:, :, 0].astype(float)
        self.assertEqual(sheet.shape, (6 + 2 * 60, 6 + 3 * 38))
        self.ridgewarp(f"render {options} --seeds 8-12 -o gray={{seed}}.png")
        grounds = [read_image(self.folder / f"{seed}.png").reshape(32, 8, 32, 8).mean((1, 3))
                   for seed in range(8, 13)]
        labels = set()
        for index in range(5):
            cell = sheet[6 + index // 3 * 60:, 6 + index % 3 * 38:][:54, :32]
            self.assertEqual(np.argmin([abs(cell[:32] - each).mean() for each in grounds]), index)
            labels.add(cell[32:].tobytes())
        self.assertEqual(len(labels), 5)


class Schedulers(BatchTest):
    JOB = f"{PLAIN} --tiles 3x2 -o 'my world_{{x}}_{{y}}.tif'"

    def script(self, name: str, line: str, **variables: str) -> None:
        environment = {**os.environ, "HOME": str(self.folder), "RIDGEWARP": str(PROGRAM)}
        subprocess.run([str(ROOT / "examples" / "cluster" / name), *shlex.split(line)],
                       cwd=self.folder, env={**environment, **variables}, check=True,
                       stdin=subprocess.DEVNULL, capture_output=True)

    def assert_complete(self) -> None:
        self.ridgewarp(f"render {PLAIN} -o height.tif")
        self.assert_tiles_equal_the_whole("my world.manifest.json")

    def test_gnu_parallel_builds_the_world(self) -> None:
        self.script("parallel.sh", "4 " + self.JOB)
        self.assert_complete()

    def test_the_slurm_script_builds_the_world_from_an_array_s_variables(self) -> None:
        for task in ("3", "1", "2"):
            self.script("slurm.sh", self.JOB, SLURM_ARRAY_TASK_ID=task, SLURM_ARRAY_TASK_MIN="1",
                        SLURM_ARRAY_TASK_MAX="3", SLURM_CPUS_PER_TASK="1")
        self.assert_complete()
