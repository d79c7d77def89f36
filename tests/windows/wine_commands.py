"""ridgewarp.exe under Wine, against the same commands on Linux. scripts/check-platforms.sh runs
this, with RIDGEWARP_WINDOWS set to the bin folder of the unpacked .zip."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from osgeo import gdal  # type: ignore[import]
from support import PROGRAM, ROOT

BIN = Path(os.environ["RIDGEWARP_WINDOWS"])
WINDOWS = ["wine", str(BIN / "ridgewarp.exe")]
HOST = ["wine", str(BIN / "host.exe")]
NAME = "地形 é"  # no code page has all of it
QUICK = "--source noise --size 65 --backend cpu"
SLOW = "--source noise --octaves 12 --size 2048 --backend reference --threads 1"
# Wine passes on the low byte of STATUS_CONTROL_C_EXIT.
INTERRUPTED = 0x3A


def contents(folder: Path) -> dict[str, bytes]:
    """Receipts are left out, as they hold the time."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.suffix != ".receipt"}


def exr_parts(data: bytes) -> Iterator[bytes]:
    """The header, and each block of rows; one that would not shrink is stored as it is."""
    place = 8
    while data[place]:
        place = data.index(0, data.index(0, place) + 1) + 1
        place += 4 + int.from_bytes(data[place:place + 4], "little")
    yield data[:place]
    place = int.from_bytes(data[place + 1:place + 9], "little")
    while place < len(data):
        end = place + 8 + int.from_bytes(data[place + 4:place + 8], "little")
        block = data[place + 8:end]
        yield zlib.decompress(block) if block.startswith(b"\x78\x01") else block
        place = end


def unpacked(name: str, data: bytes) -> object:
    """Deflate gives other bytes with AVX-512, which only Linux's ISA-L has. So where it is used,
    this gives all that is inside."""
    if name.endswith(".exr"):
        return list(exr_parts(data))
    if name.endswith(".glb"):
        start = 28 + int.from_bytes(data[12:16], "little")
        scene = json.loads(data[20:start - 8])
        texture = scene["bufferViews"][scene["images"][0]["bufferView"]]
        middle = start + texture["byteOffset"]
        picture = data[middle:middle + texture.pop("byteLength")]
        del scene["buffers"][0]["byteLength"]
        return scene, data[start:middle], unpacked(".png", picture)
    if not name.endswith((".png", ".tif")):
        return data
    gdal.FileFromMemBuffer("/vsimem/image", data)
    image = gdal.Open("/vsimem/image")
    return gdal.Info(image), image.ReadRaster()


def on_drive(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class WineTest(unittest.TestCase):
    """Windows works in `folder`, and Linux in `twin`. A `line` is split as a POSIX shell would."""

    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="ridgewarp-")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name, "windows", NAME).resolve()
        self.twin = Path(temporary.name, "linux", NAME).resolve()
        self.folder.mkdir(parents=True)
        self.twin.mkdir(parents=True)

    def finish(self, words: list[str], folder: Path, status: int
               ) -> "subprocess.CompletedProcess[bytes]":
        result = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                                timeout=600, check=False)
        self.assertEqual(result.returncode, status, f"{words}\n{result.stderr.decode()}")
        return result

    def windows(self, line: str, status: int = 0) -> "subprocess.CompletedProcess[bytes]":
        return self.finish([*WINDOWS, *shlex.split(line)], self.folder, status)

    def linux(self, line: str) -> "subprocess.CompletedProcess[bytes]":
        return self.finish([str(PROGRAM), *shlex.split(line)], self.twin, 0)

    def start(self, words: list[str]) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(words, cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_for(self, process: "subprocess.Popen[bytes]", holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + 300
        while not holds():
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def both(self, line: str) -> None:
        """Checks for the same standard output, and for the same files so far."""
        self.assertEqual(self.windows(line).stdout, self.linux(line).stdout, line)
        self.assert_same_files()

    def assert_same_files(self) -> None:
        ours, theirs = contents(self.folder), contents(self.twin)
        self.assertEqual(sorted(ours), sorted(theirs))
        self.assertEqual([name for name in ours if ours[name] != theirs[name] and
                          unpacked(name, ours[name]) != unpacked(name, theirs[name])], [])

    def assert_refused(self, line: str, *phrases: str) -> None:
        before = contents(self.folder)
        message = self.windows(line, status=2).stderr.decode()
        self.assertRegex(message, r"\Aridgewarp: [^\r\n]+\n\Z")
        for phrase in phrases:
            self.assertIn(phrase, message)
        self.assertEqual(contents(self.folder), before)

    def give(self, name: str, data: bytes) -> None:
        for folder in self.folder, self.twin:
            (folder / name).write_bytes(data)


class SameFiles(WineTest):
    def test_every_format_is_written_and_read(self) -> None:
        read = "png", "tif", "exr", "r16", "f32"
        outputs = " ".join(f"-o 高{kind}.{kind}" for kind in (*read, "glb", "obj"))
        pictures = " ".join(f"-o terrain=色.{kind}" for kind in ("png", "tif", "bmp", "tga", "jpg"))
        self.both(f"render {QUICK} {outputs} {pictures} -o a.terrarium.png")
        self.both(f"render {QUICK} --mask 色.jpg -o masked.f32")
        for kind in read:
            self.both(f"render --input 高{kind}.{kind} --backend cpu -o {kind}-again.tif")
        self.both("render 高exr.exr --backend cpu -o recipe-again.png")

    def test_water_and_points(self) -> None:
        self.both("render --preset frontier --size 129 --backend cpu -o 高.tif -o 高.glb "
                  "-o rivers=川.geojson -o lakes=湖.geojson -o roads=道.csv -o splat=splat.png")
        self.assertIn(b"LineString", (self.folder / "川.geojson").read_bytes())

    def test_targets(self) -> None:
        for target, size in ("unreal", 253), ("unity", 129), ("godot", 256), ("blender", 129):
            self.both(f"render {QUICK} --size {size} --target {target} -o '{target} ü'")

    def test_seeds_and_their_sheet(self) -> None:
        self.both(f"render {QUICK} --seeds 1-3 --sheet 種.png -o '{{seed}}/高.r16'")

    def test_standard_output_is_binary(self) -> None:
        for line in f"render {QUICK} -o -", "recipe --preset continent", "render --help":
            self.both(line)
        line = f"render {QUICK} -o - --format tif"  # it waits in a temporary file
        self.assertEqual(unpacked(".tif", self.windows(line).stdout),
                         unpacked(".tif", self.linux(line).stdout))

    def test_figures_are_printed_alike(self) -> None:
        self.both(f"stats {QUICK} --json")

    def test_models_as_gis_programs_save_them(self) -> None:
        self.linux(f"render {QUICK} -o dem.tif")
        for packing in "LZW", "ZSTD":
            self.finish(["gdal_translate", "-q", "-a_srs", "EPSG:4326", "-a_ullr", "7", "47",
                         "7.1", "46.9", "-co", f"COMPRESS={packing}", "dem.tif", "model.tif"],
                        self.twin, 0)
            shutil.copytree(self.twin, self.folder, dirs_exist_ok=True)
            self.both("render --input model.tif --backend cpu -o terrain=地図.tif -o 高.tif")

    def test_a_host_with_decimal_commas_and_no_manifest(self) -> None:
        recipe = (ROOT / "tests/vectors/version-2/scatter.ini").read_bytes()
        self.give("森.ini", b"version = 2\n" + recipe.replace(b"size = 64", b"size = 127"))
        self.finish([*HOST, "export"], self.folder, 0)
        self.linux("render 森.ini --target unreal -o '地形 ü' -o pines=pines.geojson")
        self.assert_same_files()


class Paths(WineTest):
    def test_backslashes_and_drive_letters(self) -> None:
        tiles = f"render {QUICK} --tiles 2x2 -o "
        self.windows(tiles + shlex.quote(on_drive(self.folder) + "\\{y}\\高{x}.tif"))
        self.linux(tiles + "'{y}/高{x}.tif'")
        self.windows("render --input '0\\高1.tif' --backend cpu -o 'Z:1\\again.png'")
        self.linux("render --input 0/高1.tif --backend cpu -o 1/again.png")
        self.assert_same_files()

    def test_a_share(self) -> None:
        """Wine takes a share from a folder of its own, with no network."""
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/ridgewarp-test/share")
        share.parent.mkdir(parents=True, exist_ok=True)
        share.unlink(missing_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        line = "render --source noise --size 129 --backend cpu --target unity --tiles 2x2 -o "
        self.windows(line + shlex.quote("\\\\ridgewarp-test\\share\\world\\"))
        self.linux(line + "world")
        self.assert_same_files()

    def test_more_than_260_letters(self) -> None:
        deep = "/".join(["deep" * 20] * 4)
        self.both(f"render {QUICK} --seeds 1-1 -o '{{seed}}/{deep}/a.exr'")
        self.both(f"render --input 1/{deep}/a.exr --backend cpu -o again.tif")

    def test_names_that_windows_does_not_take(self) -> None:
        for name, phrase in [("aux.png", "devices"), ("{seed}/COM1.x/a.png", "devices"),
                             ("a:b:c.png", "cannot hold"), ("what?.png", "cannot hold"),
                             ("{seed}./a.png", "end with a dot")]:
            self.assert_refused(f"render {QUICK} --seeds 1-1 -o '{name}'", phrase)
        self.assert_refused("recipe -o nul.ini", "devices")
        self.assert_refused(f"render {QUICK} -o 'missing\\é.png'", "missing/é.png", "not exist")
        self.windows(f"render {QUICK} -o NUL -o normal=nul")
        self.assertEqual(contents(self.folder), {})

    def test_case_makes_no_other_file(self) -> None:
        self.assert_refused(f"render {QUICK} -o É.png -o normal=é.PNG", "one name")
        self.windows(f"render {QUICK} -o é.png")
        self.assert_refused("render --input é.png -o É.PNG", "is an input")

    def test_recipes_cross_between_the_systems(self) -> None:
        (self.twin / "模型").mkdir()
        self.linux(f"render {QUICK} -o 模型/dem.tif")
        shutil.copytree(self.twin, self.folder, dirs_exist_ok=True)
        self.windows("recipe --input '模型\\dem.tif' -o 世界.ini")
        self.linux("recipe --input 模型/dem.tif -o 世界.ini")
        self.assert_same_files()
        # These hold absolute names, which mean nothing on the other system.
        printed = self.windows("recipe 世界.ini").stdout
        self.assertIn(b"Z:/", printed)
        self.give("windows.ini", printed.replace(b"\n", b"\r\n"))
        self.give("linux.ini", self.linux("recipe 世界.ini").stdout.replace(b"/linux/", b"/gone/"))
        for name in "世界", "windows", "linux":
            self.both(f"render {name}.ini --backend cpu -o {name}.png")

    def test_an_image_cannot_send_us_to_another_machine(self) -> None:
        self.windows(f"render {QUICK} -o ridgewarp-test-dem.tif")
        self.windows("render --input ridgewarp-test-dem.tif --backend cpu -o made.tif")
        made = (self.folder / "made.tif").read_bytes()
        self.give("made.tif", made.replace(b"./ridgewarp-test-dem", b"//ridgewarp-test/s/d"))
        self.assert_refused("render made.tif -o again.png", "another machine", "--input")
        self.windows("render made.tif --input ridgewarp-test-dem.tif -o again.png")

    def test_what_needs_gdal_is_refused_with_advice(self) -> None:
        self.give("dem.asc", b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5\n")
        self.assert_refused("render --input dem.asc", "GeoTIFF", "gdal_translate")
        self.give("N45E006.hgt.zip", b"PK\5\6" + bytes(18))
        self.assert_refused("render --input N45E006.hgt.zip", "unpack")

    def test_an_srtm_tile_needs_no_gdal(self) -> None:
        self.give("N45E006.hgt", b"\x80\0" + bytes(range(1, 7)) * (1201 * 1201 // 3))
        self.both("render --input N45E006.hgt --backend cpu -o tile.tif")


class Interruptions(WineTest):
    def test_ctrl_c_leaves_finished_tiles_and_resume_does_the_rest(self) -> None:
        line = "render --source noise --size 1024 --tiles 4x4 -o '高{x}_{y}.tif' "
        process = self.start([*WINDOWS, *shlex.split(line + "--backend reference --threads 1")])
        self.wait_for(process, lambda: any(self.folder.glob("高*.tif")))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), INTERRUPTED)
        finished = list(contents(self.folder))
        self.assertTrue(all(name.startswith("高") for name in finished), finished)
        self.assertLess(len(finished), 16)
        message = self.windows(line + "--backend cpu --resume").stderr.decode()
        self.assertIn(f"reused {len(finished)} finished", message)
        self.linux(line + "--backend cpu")
        self.assert_same_files()

    def test_each_system_resumes_the_other(self) -> None:
        line = "render --source noise --size 129 --backend cpu --target unity --tiles 2x2 -o world "
        self.linux(line + "--shard 0/2")
        shutil.copytree(self.twin, self.folder, dirs_exist_ok=True)
        self.windows(line + "--shard 1/2")
        shutil.copytree(self.folder, self.twin, dirs_exist_ok=True)
        self.assertIn(b"nothing to render", self.windows(line + "--resume").stderr)
        self.assertIn(b"nothing to render", self.linux(line + "--resume").stderr)

    def test_a_second_job_is_refused_and_a_killed_one_leaves_the_old_file(self) -> None:
        self.give("é.png", b"old")
        process = self.start([*WINDOWS, *shlex.split(f"render {SLOW} -o é.png")])
        self.wait_for(process, lambda: any(self.folder.glob(".ridgewarp-*")))
        process.send_signal(signal.SIGSTOP)
        self.assertIn(b"another job is writing",
                      self.windows(f"render {QUICK} -o É.png", status=1).stderr)
        process.kill()
        process.wait()
        self.windows("--version")  # by now Wine has closed what the other had open
        self.assert_same_files()
        self.both(f"render {QUICK} -o é.png")

    def hold(self, name: str) -> "subprocess.Popen[bytes]":
        holder = self.start([*HOST, "hold", name])
        assert holder.stdout
        self.assertEqual(holder.stdout.readline().strip(), b"held")
        return holder

    def test_a_file_that_is_open_elsewhere(self) -> None:
        self.give("a.png", b"old")
        holder = self.hold("a.png")
        self.assert_refused(f"render {QUICK} -o a.png", "another program has it open")
        holder.communicate()
        self.both(f"render {QUICK} -o a.png")

    def test_a_file_that_is_opened_during_the_render(self) -> None:
        self.give("a.png", b"old")
        process = self.start([*WINDOWS, *shlex.split(f"render {SLOW} --size 512 -o a.png")])
        self.wait_for(process, lambda: any(self.folder.glob(".ridgewarp-*")))
        process.send_signal(signal.SIGSTOP)
        self.hold("a.png")
        process.send_signal(signal.SIGCONT)
        self.assertIn(b"another program has it open", process.communicate()[0])
        self.assertEqual(process.returncode, 1)
        self.assert_same_files()


class Programs(WineTest):
    def test_view_hands_over_its_words_and_takes_the_status(self) -> None:
        word = '--地形 "a\\"b\\\\'
        self.assertIn(word.encode(), self.windows(f"view '{word}'", status=2).stderr)

    def test_bench_writes_in_the_temporary_folder(self) -> None:
        self.assertIn(b"png", self.windows("bench --only png --size 64 --backend cpu").stdout)
