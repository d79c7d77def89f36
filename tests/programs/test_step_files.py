"""Recipes with steps, as people type them, through each command."""

import numpy as np

from support import ProgramTest, read_f32, read_image

WORLD = """version = 2
size = 96
extent = 2000
scale = 900
height = 150
base = 200

[north]
type = shape
polygon = 0,0 2000,0 1500,800 300,700
feather = 300

[peaks]
type = land
preset = alpine
erosion = 0
where = north * below(height, 400, 100)

[town]
type = pad
circle = 900,1400,150

[highway]
type = road
line = 0,1900 900,1400 1400,1500 2000,1100
width = 30
"""
LINE = "line = 0,1900 900,1400 1400,1500 2000,1100"


class StepFileTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(WORLD)

    def write(self, text: str) -> None:
        (self.folder / "w.ini").write_bytes(text.encode())


class Typing(StepFileTest):
    def test_lists_and_formulas_may_be_wrapped_and_bracketed(self) -> None:
        expected = self.fingerprint("w.ini")
        for old, new in [
                (LINE, "line = 0,1900 900,1400\n    1400,1500 2000,1100"),
                (LINE, "line =\n0,1900  # café\n\n# 5,5\n900,1400,\n1400,1500 \\\n2000,1100 ; end"),
                (LINE, "line = 0,1900; 900,1400; 1400,1500;\n2000,1100;"),
                (LINE, "line = 0, 1900, 900, 1400, 1400, 1500, 2000, 1100"),
                (LINE, "line = (0, 1900), (900, 1400) (1400,1500),(2000,1100)"),
                (LINE, "line = [\n  [0, 1900], [900, 1400],\n  [1400, 1500],\n  [2000, 1100]\n]"),
                ("north * below(height, 400", "north *  # why\n  below(\n  height\n  , 400"),
                ("north * below", "North\n  * BELOW")]:
            for ending in "\n", "\r\n":
                self.write(WORLD.replace(old, new).replace("\n", ending))
                self.assertEqual(self.fingerprint("w.ini"), expected, new)
            self.ridgewarp("recipe w.ini -o saved.ini")
            self.assertEqual(self.fingerprint("saved.ini"), expected, new)

    def test_a_refusal_has_its_line_and_column_and_touches_no_file(self) -> None:
        for old, new, *phrases in [
                ("= north *", "= nroth *", ":17:9:", "did you mean north?"),
                ("= north *", "= north * town *", ":17:17:", "town comes later"),
                ("= north *", "= peaks *", ":17:9:", "cannot use itself"),
                ("below(", "under(", ":17:17:", "under"),
                ("400, 100)", "400, 100", ":17:39:", "needs )"),
                ("400, 100)", "400)", ":17:17:", "below(value, edge, softness)"),
                ("north *", "1 / north *", ":17:13:", "divide only by a number"),
                ("north *", "0,5 *", ":17:10:", "decimal point"),
                ("north * below(height", "north *  # é\r\n\r\n  below(heigth", ":19:9:", "heigth"),
                ("1500,800 300,700", "300,700 1500,800", ":10:30:", "crosses"),
                (" 1500,800 300,700", "", ":10:11:", "at least 3 points"),
                ("1400,1500 2000", "\n  1400,1500\n  20o0", ":27:3:", "20o0"),
                ("feather = 300", "feather 300", ":11:", "KEY = VALUE"),
                ("feather", "fether", ":11:", "did you mean feather?"),
                ("type = pad", "type = plateau", ":20:", "plateau"),
                ("type = pad\n", "", ":19:", "needs a type"),
                ("circle = 900,1400,150", "", "[town] on line 19", "needs a circle"),
                ("[town]", "[north]", ":19:", "repeated"),
                ("[town]", "[slope]", ":19:", "cannot be named slope"),
                ("version = 2", "", ":9:", "version = 2")]:
            self.write(WORLD.replace(old, new))
            self.assert_refused("render w.ini -o out/a.png", "w.ini" * (phrases[0][0] == ":"),
                                *phrases)

    def test_what_passes_a_limit_is_refused(self) -> None:
        formula = "version = 2\n[a]\ntype = formula\nvalue = "
        points = "\n".join(f"{index},0" for index in range(100000))
        for text, phrase in [
                (formula + "(" * 500000, "32 deep"), (formula + "-" * 500000 + "a", "32 deep"),
                (formula + "1+\n" * 300000 + "1", "512 terms"),
                (f"version = 2\n[a]\ntype = road\nline = {points}", "at most 16384"),
                ("version = 2\n" + "".join(f"[s{index}]\ntype = noise\n" for index in range(40000)),
                 "at most 1024 steps")]:
            self.write(text)
            self.assert_refused("render w.ini -o a.png", "w.ini:", phrase)


class Commands(StepFileTest):
    def test_flags_set_keys_and_add_steps(self) -> None:
        flagged = self.fingerprint("w.ini --Town.Level -5 --peaks.snow_line=9 --pit.type pad "
                                   "--pit.polygon '0,0 500,0 0,500'")
        self.write(WORLD.replace("[highway]", "level = -5\n[highway]")
                   + "[pit]\ntype = pad\npolygon = 0,0 500,0 0,500\n")
        self.assertEqual(self.fingerprint("w.ini"), flagged)
        self.assertEqual(self.json("probe w.ini 900,1400")["height"], -5)
        self.assert_refused("render w.ini --twon.level 1", "did you mean town?")
        self.assert_refused("render w.ini --town.levle 1", "did you mean level?")
        self.assert_refused("render w.ini --peaks.where town", "town comes later")
        self.assert_refused("render w.ini -o nort=a.png", "north")

    def test_a_step_is_a_layer_in_any_format_and_verify_compares_it(self) -> None:
        self.ridgewarp("render w.ini -o north=a.f32 -o north=a.png -o north=a.tif -o town=b.exr")
        field = read_f32(self.folder / "a.f32", 96)
        self.assertEqual([field.min(), field.max()], [0, 1])
        np.testing.assert_array_equal(read_image(self.folder / "a.tif"), field)
        np.testing.assert_allclose(read_image(self.folder / "a.png"), 255 * field, atol=0.501)
        self.assertIn("Passed", self.output("verify w.ini --backend cpu --window 40,60,9,9"))

    def test_an_image_carries_the_steps_and_finds_their_files(self) -> None:
        self.ridgewarp("render --preset lesson --size 32 -o gray=paint.png")
        self.write(WORLD + "[painted]\ntype = image\nfile = paint.png\n"
                   "[dune]\ntype = land\nwhere = painted\nmask = paint.png\nstage = after\n")
        expected = self.fingerprint("w.ini")
        (self.folder / "out").mkdir()
        self.ridgewarp("render w.ini -o out/a.png -o out/a.tif -o painted=out/a.exr")
        for name in "a.png", "a.tif", "a.exr":
            self.assertEqual(self.fingerprint(f"out/{name}"), expected)
        self.assert_refused("render w.ini -o paint.png", "paint.png")
        self.ridgewarp("render --preset lesson --size 32 --seed 9 -o gray=paint.png")
        self.assert_refused("stats out/a.png", "painted.file")

    def test_each_seed_is_surveyed_and_resume_sees_a_changed_step(self) -> None:
        self.ridgewarp("render w.ini --fit 0,900 --seeds 4-5 -o 's{seed}.f32'")
        self.ridgewarp("render w.ini --fit 0,900 --seed 5 -o five.f32")
        self.assertEqual(self.contents()["s5.f32"], self.contents()["five.f32"])
        line = "render w.ini --tiles 2x1 --resume -o 't{x}_{y}.tif'"
        self.ridgewarp(line)
        tile = self.folder / "t0_0.tif"
        before, written = read_image(tile), tile.stat().st_mtime_ns
        self.ridgewarp(line)
        self.assertEqual(tile.stat().st_mtime_ns, written)
        self.write(WORLD.replace("0,1900", "0,1800"))
        self.ridgewarp(line)
        self.assertTrue((read_image(tile) != before).any())

    def test_help_lists_the_types_and_their_keys(self) -> None:
        text = " ".join(self.output("render --help").split())
        for phrase in "--STEP.type road", "--STEP.grade N", "--STEP.where TEXT", "As above: circle":
            self.assertIn(phrase, text)
