"""The installed product, moved after installing, as its users meet it."""

import os
import re
import shlex
import subprocess
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from support import BUILD, ROOT, ProgramTest
from support.toolchain import CC, FLAGS, STRICT, run


class Installed(ProgramTest):
    prefix: Path
    library: Path

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="ridgewarp-")
        cls.addClassCleanup(temporary.cleanup)
        run("cmake", "--install", BUILD, "--prefix", Path(temporary.name, "first"))
        cls.prefix = Path(temporary.name, "first").rename(Path(temporary.name, "moved"))
        cls.library = next(cls.prefix.rglob("libridgewarp.so"))

    def heights(self, line: str) -> bytes:
        return self.ridgewarp(f"render {line} -o height=-").stdout

    def assert_height(self, printed: str, line: str) -> None:
        self.assertEqual(np.float32(printed).tobytes(), self.heights(f"{line} --size 1"))

    def test_the_program_renders_with_its_own_library(self) -> None:
        program = self.prefix / "bin/ridgewarp"
        self.assertIn(str(self.prefix), run("ldd", program).decode())
        self.assertNotRegex(run("ldd", program).decode(), "libvulkan|libX11|libglfw")
        self.assertEqual(run(program, "render", "--preset", "lesson", "-o", "height=-"),
                         self.heights("--preset lesson"))

    def test_no_library_is_loaded_from_the_current_folder(self) -> None:
        for name in "libm.so.6", "libpng16.so.16":
            (self.folder / name).write_text("not a library")
        for program in BUILD / "ridgewarp", self.prefix / "bin/ridgewarp":
            subprocess.run([program, "presets"], cwd=self.folder, check=True, capture_output=True)

    def test_each_library_exposes_exactly_its_header_shared_or_static(self) -> None:
        headers = {"ridgewarp": ["ridgewarp.h", "ridgewarp_game.h", "ridgewarp_vulkan.h"],
                   "ridgewarp-files": ["ridgewarp_files.h"]}
        for name, files in headers.items():
            header = "".join((self.prefix / "include" / file).read_text() for file in files)
            for ending, table in ("so", "--dynamic"), ("a", "--extern-only"):
                symbols = run("nm", table, "--defined-only", "--format=just-symbols",
                              self.library.with_name(f"lib{name}.{ending}"))
                self.assertCountEqual(symbols.decode().split(),
                                      re.findall(r"^RW_API [^(]*\b(rw_\w+)\(", header, re.M))

    def test_the_c_examples_build_by_cmake_and_agree_with_the_program(self) -> None:
        run("cmake", "-S", self.prefix / "share/doc/ridgewarp/examples/library", "-B", self.folder,
            f"-DCMAKE_PREFIX_PATH={self.prefix}", CFLAGS=" ".join(FLAGS))
        run("cmake", "--build", self.folder)
        self.assert_height(run(self.folder / "heights").decode().split()[0],
                           f"--preset hills --spacing 8 --origin {125032 * 8},{-608 * 8}")
        self.assert_height(run(self.folder / "vulkan").decode().split()[0],
                           f"--source noise --spacing 8 --origin {125032 * 8},{-608 * 8}")

        flight = run(self.folder / "chunks", "0.5").decode()
        self.assertIn("30 frames: ", flight)
        levels = re.findall(r"at (\d+) m a sample, the ground at (\S+),(\S+) is (\S+) m", flight)
        self.assertEqual([level[0] for level in levels], ["2", "8", "32"])
        _, x, y, height = levels[0]
        self.assertEqual(np.float32(height).tobytes(),
                         self.heights("--preset continent --origin 0,0 --spacing 2 "
                                      f"--window {int(x) // 2},{int(y) // 2},1,1"))

        (self.folder / "a.ini").write_text("version = 1\nseed = 4\n")
        run(self.folder / "export", self.folder / "a.ini", self.folder / "example")
        self.ridgewarp("render a.ini --target unity --size 257 --tiles 2x2 -o program")
        tiles = sorted((self.folder / "program").glob("*.raw"))
        self.assertEqual(len(tiles), 8)  # heights and water levels
        for tile in tiles:
            self.assertEqual((self.folder / "example" / tile.name).read_bytes(), tile.read_bytes())

    def build_user(self, source: str, package: str, language: str, *more: str) -> Path:
        flags = run("pkg-config", "--cflags", "--libs", package,
                    PKG_CONFIG_PATH=str(self.library.parent / "pkgconfig")).decode()
        run(CC, "-x", language, *STRICT, *FLAGS, ROOT / "tests/consumer" / source,
            *shlex.split(flags), *more, "-o", self.folder / "user")
        return self.folder / "user"

    def run_user(self, program: Path, *words: object, static: bool) -> bytes:
        self.assertEqual(b"libridgewarp" in run("readelf", "--dynamic", program), not static)
        return run(program, *words, LD_LIBRARY_PATH=str(self.library.parent))

    def test_a_program_with_vulkan_and_our_inner_names_works_from_c_and_cpp(self) -> None:
        for package, language in product(("ridgewarp", "ridgewarp-static"), ("c", "c++")):
            user = self.build_user("vulkan_user.c", package, language, "-lvulkan")
            self.assertEqual(self.run_user(user, static=package.endswith("static")),
                             self.heights("--source noise --window 0,0,16,16"))

    def assert_exports_like_the_program(self, user: Path, static: bool) -> None:
        (self.folder / "a.ini").write_text("version = 1\nseed = 4\nsize = 33\n")
        for ending in "png", "tif", "exr", "glb":
            self.ridgewarp(f"render a.ini -o expected.{ending}")
            written = self.folder / f"{user.name}.{ending}"
            self.run_user(user, self.folder / "a.ini", written, static=static)
            self.assertEqual(written.read_bytes(), written.with_stem("expected").read_bytes())
            written.unlink()

    def test_the_files_library_links_by_pkg_config(self) -> None:
        for package, language in product(("ridgewarp-files", "ridgewarp-files-static"),
                                         ("c", "c++")):
            user = self.build_user("files_user.c", package, language)
            self.assert_exports_like_the_program(user, package.endswith("static"))

    def test_the_files_library_and_the_archives_link_by_cmake(self) -> None:
        build = self.folder / "build"
        run("cmake", "-S", ROOT / "tests/consumer", "-B", build,
            f"-DCMAKE_PREFIX_PATH={self.prefix}", CFLAGS=" ".join(FLAGS))
        run("cmake", "--build", build)
        self.assert_exports_like_the_program(build / "files_user", static=False)
        self.assert_exports_like_the_program(build / "files_static_user", static=True)
        self.assertEqual(self.run_user(build / "static_user", static=True),
                         self.heights("--source noise --window 0,0,16,16"))

    def test_the_man_page_is_clean_and_names_every_key_and_command(self) -> None:
        source = self.prefix / "share/man/man1/ridgewarp.1"
        page = subprocess.run(["man", "--warnings", "-l", source],
                              capture_output=True, text=True, check=True,
                              env={**os.environ, "LC_ALL": "C", "MANWIDTH": "100"})
        self.assertEqual(page.stderr, "")
        keys = re.findall(r"^([a-z-]+) =", self.output("recipe --source noise"), re.M)[1:]
        self.assertIn("octaves", keys)
        for key in keys:
            self.assertIn(f"--{key} ", page.stdout)
        for command in "render", "stats", "probe", "verify", "bench":
            self.assertIn(f"ridgewarp {command} ", page.stdout)

    def complete(self, line: str) -> list[str]:
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_ridgewarp "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return run("bash", "-c", script, "bash",
                   self.prefix / "share/bash-completion/completions/ridgewarp",
                   self.prefix / "bin/ridgewarp", *line.split(" ")).decode().split()

    def test_bash_completes_commands_flags_and_values(self) -> None:
        self.assertCountEqual(self.complete("re"), ["render", "recipe"])
        self.assertEqual(self.complete("render --warp-m"), ["--warp-mode"])
        self.assertEqual(self.complete("stats --ridge "), ["off", "abs", "squared"])
        self.assertEqual(self.complete("render --ramp s"), ["spring", "summer", "sand"])
        self.assertEqual(self.complete("render --preset le"), ["lesson"])
        self.assertEqual(self.complete("render --backend v"), ["vulkan"])
        self.assertEqual(self.complete("render --target un"), ["unreal", "unity"])
        self.assertEqual(self.complete("stats --layer hi"), ["hillshade"])
        self.assertEqual(self.complete("render --format ex"), ["exr"])
        self.assertEqual(self.complete("render --input "), [])

    def test_bash_completes_the_keys_of_a_recipe_s_steps(self) -> None:
        recipe = self.prefix / "steps.ini"
        recipe.write_text("version = 2\n[peak]\ntype = land\n")
        self.assertEqual(self.complete(f"render {recipe} --peak.bl"), ["--peak.blend"])
        self.assertEqual(self.complete(f"render {recipe} --peak.oct"), ["--peak.octaves"])
        self.assertEqual(self.complete("render --peak.blend m"), ["max", "min"])
        self.assertEqual(self.complete("render --peak.ridge s"), ["squared"])
        self.assertEqual(self.complete("render --new.type pa"), ["pad"])
