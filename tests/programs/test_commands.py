"""The command line: options, help, outputs, and refusals that touch nothing."""

import os
import pty
import re
import shutil
import subprocess

import numpy as np

from support import BUILD, PROGRAM, ProgramTest, read_f32, read_image

SMALL = "render --source noise --size 24x16"


class Outputs(ProgramTest):
    def test_a_bare_render_writes_the_showcase_and_says_so(self) -> None:
        result = self.ridgewarp("render --window 0,0,32,32")
        self.assertEqual(sorted(self.contents()), ["height.png", "terrain.png"])
        self.assertEqual(read_image(self.folder / "height.png").dtype, np.uint16)
        self.assertEqual(read_image(self.folder / "terrain.png").shape, (32, 32, 3))
        self.assertEqual(result.stdout, b"")
        self.assertRegex(result.stderr.decode(), r"\Aridgewarp: wrote terrain.png, height.png: "
                         r"32x32, .*B in .* s on .*texel/s; used the showcase preset, alpine\n\Z")
        self.assertNotIn(b"showcase", self.ridgewarp(SMALL).stderr)
        self.assertEqual(self.ridgewarp(SMALL + " --quiet").stderr, b"")

    def test_standard_output_carries_only_the_samples(self) -> None:
        self.ridgewarp(SMALL + " -o h.f32 -o h.r16 -o slope=s.f32")
        files = self.contents()
        self.assertEqual(self.ridgewarp(SMALL + " -o -").stdout, files["h.f32"])
        self.assertEqual(self.ridgewarp(SMALL + " -o slope=-").stdout, files["s.f32"])
        self.assertEqual(self.ridgewarp(SMALL + " -o - --format r16").stdout, files["h.r16"])

    def test_format_changes_the_default_outputs_that_it_can_hold(self) -> None:
        for name, files in (("glb", "height.png terrain.glb"),
                            ("terrarium", "height.terrarium.png terrain.png"),
                            ("r16", "height.r16 height.r16.json terrain.png")):
            self.ridgewarp(f"{SMALL} --format {name}")
            self.assertEqual(sorted(path.name for path in self.folder.glob("[!.]*")), files.split())
            for file in files.split():
                (self.folder / file).unlink()

    def test_a_window_is_that_part_of_the_image_and_its_file_remembers_it(self) -> None:
        self.ridgewarp(SMALL + " -o whole.f32")
        self.ridgewarp(SMALL + " --window 5,3,7,4 -o part.png")
        self.ridgewarp("render part.png -o part.f32")
        np.testing.assert_array_equal(read_f32(self.folder / "part.f32", 7),
                                      read_f32(self.folder / "whole.f32", 24)[3:7, 5:12])

    def test_clipping_is_reported_even_when_quiet(self) -> None:
        message = self.ridgewarp(SMALL + " --range -50,50 -o h.png -o h.f32 --quiet").stderr
        outside = np.count_nonzero(abs(read_f32(self.folder / "h.f32", 24)) > 50)
        self.assertIn(f" {outside} heights were clipped", message.decode())

    def test_a_full_standard_output_is_a_failure(self) -> None:
        for words in (["presets"], [*SMALL.split(), "-o", "-"]):
            with open("/dev/full", "wb") as full:
                result = subprocess.run([str(PROGRAM), *words], stdout=full,
                                        stderr=subprocess.PIPE, check=False)
            self.assertEqual(result.returncode, 1)
            self.assertIn(b"No space left", result.stderr)

    def test_a_terminal_sees_the_time_left_and_an_interrupt_leaves_nothing(self) -> None:
        screen, terminal = pty.openpty()
        line = "render --source noise --size 256x900000 --octaves 20 --backend reference"
        with subprocess.Popen([str(PROGRAM), *line.split()],
                              cwd=self.folder, stderr=terminal) as process:
            os.close(terminal)
            seen = b""
            try:
                while not re.search(rb"\d+% +\d+:\d\d:\d\d left", seen):
                    seen += os.read(screen, 1024)
            finally:
                process.terminate()
        os.close(screen)
        self.assertEqual(process.returncode, -15)
        self.assertEqual(self.contents(), {})


class Options(ProgramTest):
    def test_spellings_of_one_option_agree(self) -> None:
        plain = self.output("recipe --source noise --origin -5,3 --warp-levels 2 --seamless true")
        self.assertRegex(plain, r"origin += -5, ?3")
        self.assertEqual(
            self.output("recipe --seamless --source=noise --origin=-5,3 --Warp_Levels 2"), plain)

    def test_a_name_with_a_dot_reaches_the_recipe_as_it_was_typed(self) -> None:
        for command in "recipe", "verify":
            for flag in "--Far_Hills.No_Key 2", "--Far_Hills.No_Key=2.5":
                self.assert_refused(f"{command} {flag}", "no step is named Far_Hills")
        self.assert_refused("recipe --hills.seamless", "--hills.seamless needs a value")
        self.assert_refused("presets --hills.warp 2", "is an option of render, not of presets")

    def test_later_settings_win(self) -> None:
        (self.folder / "a.ini").write_text("version = 1\nseed = 5\noctaves = 3\nsize = 65\n")
        text = self.output("recipe --seed 6 --target unreal --seed 7 a.ini --preset lesson")
        for setting in (r"seed += 7", r"octaves += 3", r"size += 65", r"scale += 1\b"):
            self.assertRegex(text, setting)
        self.assertRegex(self.output("recipe --preset lesson --target unreal"), r"size += 1009")

    def test_a_printed_or_saved_recipe_renders_the_same(self) -> None:
        options = "--preset lesson --size 20 --warp 0.37 --seed 9"
        (self.folder / "printed.ini").write_text(self.output("recipe " + options))
        self.ridgewarp(f"recipe {options} -o saved.ini")
        expected = self.ridgewarp(f"render {options} -o -").stdout
        for name in ("printed.ini", "saved.ini"):
            self.assertEqual(self.ridgewarp(f"render {name} -o -").stdout, expected)

    def test_help_covers_every_command_and_recipe_key(self) -> None:
        overview = self.output("--help")
        for command in "render recipe presets stats probe devices verify bench".split():
            self.assertIn(f"\n  {command} ", overview)
            self.assertIn(f"Usage: ridgewarp {command}", self.output(command + " --help"))
        text = self.output("help render")
        keys = re.findall(r"(?m)^([a-z-]+) *=", self.output("recipe"))
        self.assertIn("octaves", keys)
        for key in keys:
            self.assertTrue(key == "version" or f"  --{key} " in text, key)
        self.assertRegex(self.output("--version"), r"\Aridgewarp \d+\.\d+\.\d+\n\Z")

    def test_each_listed_preset_loads(self) -> None:
        names = [line.split()[0] for line in self.output("presets").splitlines()]
        self.assertEqual(names, [preset["name"] for preset in self.json("presets")])
        self.assertIn("lesson", names)
        for name in names:
            self.ridgewarp("recipe --preset " + name)

    def test_without_a_driver_auto_uses_the_cpu_and_vulkan_says_what_to_install(self) -> None:
        missing = str(self.folder / "none.json")
        bare = {"VK_ICD_FILENAMES": missing, "VK_DRIVER_FILES": missing}
        result = self.ridgewarp(SMALL + " --backend vulkan", status=1, environment=bare)
        self.assertIn(b"mesa-vulkan-drivers", result.stderr)
        self.assertEqual(self.contents(), {})
        self.assertIn(b" on cpu ", self.ridgewarp(SMALL, environment=bare).stderr)

    def test_view_hands_its_words_to_the_viewer_beside_the_program(self) -> None:
        words = [shutil.copy(PROGRAM, self.folder), "view", "a b.ini", "--camera", "3d"]
        environment = {**os.environ, "LD_LIBRARY_PATH": str(BUILD)}
        result = subprocess.run(words, env=environment, capture_output=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"ridgewarp-view is missing", result.stderr)
        viewer = self.folder / "ridgewarp-view"
        viewer.write_text('#!/bin/sh\nprintf "[%s]" "$@"\n')
        viewer.chmod(0o755)
        self.assertEqual(subprocess.check_output(words, env=environment),
                         b"[a b.ini][--camera][3d]")


class Refusals(ProgramTest):
    def test_bad_usage_is_named(self) -> None:
        self.assert_refused("", "command")
        self.assert_refused("rendr", "did you mean render?")
        self.assert_refused("probe", "X,Y")
        self.assert_refused("presets extra", "extra")
        self.assert_refused("recipe --tiles 2x2", "--tiles is an option of render")

    def test_bad_values_are_named_and_touch_no_file(self) -> None:
        (self.folder / "height.png").write_text("precious")
        for options, phrase in [
            ("--wrap 1", "did you mean --warp?"), ("-seed 1", "did you mean --seed?"),
            ("--warp nan", "warp"), ("--size 0", "size"), ("--octaves 40", "1 to 20"),
            ("--seed", "needs a value"), ("--seed --quiet", "needs a value"),
            ("--quiet=no", "takes no value"), ("--seamless maybe", "maybe"),
            ("--backend vulcan", "did you mean vulkan?"), ("--threads 0", "1 to 1024"),
            ("--simd 'a\nb'", "avx2"), ("--target unrael", "did you mean unreal?"),
            ("--preset alpin", "alpine"), ("missing.ini", "missing.ini"), ("a b", '"b"'),
            ("--window 0,0,0,4", "--window"), ("--window 1,2,3", "X,Y,W,H"),
            ("--window 99999999999999999999,0,1,1", "--window"),
            ("--tiles 0x2", "--tiles"), ("--tiles 25x1", "too many"),
            ("--tiles 999999999999x999999999999", "at most"), ("--tile 0,0", "--tiles"),
            ("--tiles 2x2 --tile 2,0", "0,0 to 1,1"), ("--tile-edges both", "abut or shared"),
            ("--seeds 5-1", "--seeds"), ("--seeds 0-4294967295", "at most"),
            ("--tiles 2x2 --shard 2/2", "from 0"), ("--shard 0/2", "--tiles"),
            ("--sheet s.png", "--seeds"), ("--seeds 1-99999 --sheet s.png", "limit"),
            ("-o hieght=h.png", "height"), ("-o h.xyz", "png"), ("-o slope=", "empty"),
            ("-o h.png --format tif", "--format"), ("--layers height", "--target"),
            ("-o ok.png -o missing/h.png", "missing"), ("-o .", "folder"),
            ("-o h.png -o slope=./h.png", "one name"), ("-o - -o slope=-", "one name"),
            ("--tiles 2x2 -o h.png", "h_x{x}_y{y}.png"), ("--seeds 1-2 -o h.png", "h_{seed}.png"),
            ("--tiles 12x12 -o {x}{y}.png", "one name"), ("--tiles 2x1 -o -", "standard output"),
            ("-o h{z}.png", "{z}"), ("-o " + "n" * 3000 + ".png", "longer"),
            ("--tiles 2x1 -o missing/{x}/h.png", "missing"), ("-o terrain=t.r16", "t.r16"),
        ]:
            with self.subTest(options[:40]):
                self.assert_refused(f"{SMALL} {options}", phrase)

    def test_an_output_never_replaces_an_input(self) -> None:
        self.ridgewarp(SMALL)
        (self.folder / "link.png").symlink_to("height.png")
        (self.folder / "tile_1.png").write_bytes((self.folder / "height.png").read_bytes())
        for options in ("terrain.png", "--input height.png", "--mask height.png -o link.png",
                        "--input tile_1.png --tiles 2x1 -o tile_{x}.png",
                        "terrain.png --seeds 1-2 --sheet terrain.png",
                        "--input height.png --size 127x127 --target unreal -o ."):
            with self.subTest(options):
                self.assert_refused("render " + options, "is an input")
