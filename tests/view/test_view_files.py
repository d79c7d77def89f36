"""The preview window and the user's files."""

import json
import signal
import subprocess

import numpy as np

from support import BUILD, PROGRAM, read_f32
from viewer_test import ViewerTest

RECIPE = "version = 1\n# my notes\nsize = 96x64\nwarp = 0.5\nseed = {}\n"


class Files(ViewerTest):
    def run_in_shell(self, command: str) -> None:
        subprocess.run(["/bin/sh", "-c", command], cwd=self.folder, check=True, capture_output=True,
                       env={**self.desktop.environment, "PATH": str(PROGRAM.parent)})

    def test_a_changed_file_is_reloaded_and_a_broken_one_keeps_the_last_terrain(self) -> None:
        path = self.folder / "hills.ini"
        path.write_text(RECIPE.format(1))
        viewer = self.start("hills.ini --octaves 4")
        viewer.settled()

        path.write_text(RECIPE.format(2))
        good = viewer.settled(lambda state: state["recipe"]["seed"] == "2")
        self.assertEqual(good["fingerprint"], self.fingerprint("hills.ini --octaves 4"))
        path.write_text(RECIPE.format(3) + "gain = lots\n")
        broken = viewer.until(lambda state: "hills.ini:6" in state["notice"])
        self.assertEqual([broken[key] for key in ("fingerprint", "asked", "complete")],
                         [good["fingerprint"], good["asked"], True])

        # Many editors write another file and rename it.
        viewer.drag("gain", 30)
        edited = viewer.until(lambda state: state["unsaved"])
        (self.folder / "hills.tmp").write_text(RECIPE.format(4))
        (self.folder / "hills.tmp").replace(path)
        state = viewer.until(lambda state: state["recipe"]["seed"] == "4")
        self.assertIn("Undo brings back", state["notice"])
        viewer.key("ctrl+z")
        viewer.until(lambda state: state["recipe"] == edited["recipe"] and state["unsaved"])
        self.finish(viewer, discard=True)
        self.assertEqual(path.read_text(), RECIPE.format(4))

    def test_a_dropped_image_opens_and_a_repainted_mask_is_read_again(self) -> None:
        self.ridgewarp("render --preset lesson --size 32 -o gray=mask.png")
        self.ridgewarp("render --preset lesson --seed 5 --mask mask.png -o 'terrain=my old.png'")
        viewer = self.start("--preset lesson")
        self.desktop.run(BUILD / "tests/view_drop", viewer.window,
                         (self.folder / "my old.png").as_uri())
        opened = viewer.settled(lambda state: state["recipe"]["seed"] == "5")
        self.assertEqual(opened["fingerprint"], self.fingerprint("'my old.png'"))

        self.ridgewarp("render --preset lesson --size 32 --seed 2 -o gray=mask.png")
        state = viewer.settled(lambda state: state["fingerprint"] != opened["fingerprint"])
        self.assertEqual(state["fingerprint"],
                         self.fingerprint("--preset lesson --seed 5 --mask mask.png"))

        viewer.key("ctrl+r", "n")
        viewer.until(lambda state: state["unsaved"])
        viewer.key("ctrl+z")
        undone = viewer.settled(lambda state: not state["unsaved"])
        self.assertEqual(undone["fingerprint"], state["fingerprint"])

        before = self.contents()
        for key, name in (("ctrl+e", "mask.png"), ("ctrl+s", "my old.png")):
            viewer.key(key)
            viewer.enter(name)
            viewer.key("Return")
            viewer.until(lambda state: name in state["dialog"] and "exists" not in state["dialog"])
            viewer.key("Escape")
            viewer.until(lambda state: "path" not in state["controls"])
            self.assertEqual((self.folder / name).read_bytes(), before[name])
        self.finish(viewer)

    def test_the_export_and_the_copied_command_give_what_is_shown(self) -> None:
        viewer = self.start("--preset lesson --island 0.5 --island-depth 0.1 --layer slope")
        viewer.key("n")
        state = viewer.settled(lambda state: state["unsaved"])
        viewer.click("Copy command")
        viewer.until(lambda state: "Copied" in state["notice"])
        command = self.desktop.run("xclip", "-selection", "clipboard", "-o")
        self.run_in_shell(command + " -o slope=expected.f32")
        self.assertEqual(self.fingerprint("slope.png"), state["fingerprint"])

        viewer.click("Export")
        viewer.choose("export layer", "slope")
        viewer.until(lambda state: "export layer=slope" not in state["controls"])
        viewer.choose("format", "f32")
        viewer.until(lambda state: "format=f32" not in state["controls"])
        viewer.key("Return")
        viewer.until(lambda state: "Exported slope-2.f32" in state["notice"])
        exported = read_f32(self.folder / "slope-2.f32", 384)
        self.assertEqual(exported.shape, (240, 384))
        np.testing.assert_array_equal(exported, read_f32(self.folder / "expected.f32", 384))
        self.finish(viewer, discard=True)

    def test_steps_are_shown_reloaded_saved_and_exported_whole(self) -> None:
        steps = "[town]\ntype = pad\ncircle = 4000,3000,900\n"
        for index in range(10):
            self.ridgewarp(f"render --preset lesson --size 8 --seed {index} -o gray={index}.png")
            steps += f"[s{index}]\ntype = land\nblend = add\nmask = {index}.png\noctaves = 1\n"
        (self.folder / "w.ini").write_text(f"version = 2\nsize = 64\nsea-share = 0.3\n{steps}")
        viewer = self.start("w.ini --layer height --town.feather 500")
        first = viewer.settled()["fingerprint"]
        self.assertEqual(first, self.fingerprint("w.ini --town.feather 500"))
        self.ridgewarp("render --preset lesson --size 8 --seed 77 -o gray=9.png")
        state = viewer.settled(lambda state: state["fingerprint"] != first)
        self.assertEqual(state["fingerprint"], self.fingerprint("w.ini --town.feather 500"))

        viewer.key("n")
        moved = viewer.settled(lambda state: state["unsaved"])["fingerprint"]
        viewer.click("Copy command")
        viewer.until(lambda state: "Copied" in state["notice"])
        self.run_in_shell(self.desktop.run("xclip", "-selection", "clipboard", "-o") + " -o c.tif")
        viewer.key("ctrl+e")
        viewer.enter("exported.tif")
        viewer.until(lambda state: "Exported" in state["notice"])
        viewer.key("ctrl+shift+s")
        viewer.enter("saved")
        viewer.until(lambda state: not state["unsaved"])
        for name in "c.tif", "exported.tif", "saved.ini":
            self.assertEqual(self.fingerprint(name), moved)
        self.finish(viewer)

    def test_an_export_is_the_whole_image_under_the_name_as_typed(self) -> None:
        self.ridgewarp("render --preset lesson --size 40 -o whole.f32")
        self.ridgewarp("render --preset lesson --size 40 --window 8,8,4,4 -o part.png")
        viewer = self.start("part.png --layer height")
        for name, refusal in (("-", "names no format"), ("part.png", "is an input"),
                              ("new/a.f32", "new")):
            viewer.key("ctrl+e")
            viewer.enter(name)
            viewer.until(lambda state: refusal in state["dialog"])
            viewer.click("Cancel")
            viewer.until(lambda state: "path" not in state["controls"])
        viewer.key("ctrl+e")
        viewer.enter("a={x}{draft}.f32")
        viewer.until(lambda state: "Exported" in state["notice"])
        self.finish(viewer)
        self.assertEqual(self.contents()["a={x}{draft}.f32"], self.contents()["whole.f32"])

    def test_an_export_for_an_engine_is_what_the_command_writes(self) -> None:
        viewer = self.start("--preset lesson --size 400 --layer slope")
        viewer.key("ctrl+e")
        for menu, item in ("target", "unreal"), ("tiles", "2 a side"):
            viewer.choose(menu, item)
            viewer.until(lambda state: f"{menu}={item}" not in state["controls"])
        viewer.enter("a=b.png")
        viewer.until(lambda state: "Location" in state["controls"])
        viewer.click("Close")
        viewer.until(lambda state: "Close" not in state["controls"])
        self.finish(viewer)
        self.ridgewarp("render --preset lesson --target unreal --size 1072 --tiles 2x2 -o command")
        written = {path.name: path.read_bytes() for path in (self.folder / "command").glob("*.png")}
        self.assertIn("normal_x1_y1.png", written)
        for name, content in written.items():
            self.assertTrue((self.folder / "a=b.png" / name).read_bytes() == content, name)

    def test_a_plain_heightmap_opens_as_the_land(self) -> None:
        np.arange(1024, dtype="<u2").tofile(self.folder / "ramp.r16")
        self.desktop.run("gdal_create", "-outsize", 20, 10, "-burn", 7, "-ot", "Float32",
                         self.folder / "flat.tif")
        (self.folder / "notes.doc").write_text("")
        viewer = self.start("ramp.r16")
        self.assertEqual(viewer.settled()["fingerprint"], self.fingerprint("--input ramp.r16"))
        viewer.key("ctrl+o")
        listed = viewer.until(lambda state: "file=flat.tif" in state["controls"])["controls"]
        self.assertNotIn("file=notes.doc", listed)
        viewer.enter("flat.tif")
        state = viewer.settled(lambda state: "flat.tif" in state["recipe"]["input"])
        self.assertEqual(state["fingerprint"], self.fingerprint("--input flat.tif"))
        self.finish(viewer)

    def test_an_elevation_model_in_degrees_lies_on_its_true_ground(self) -> None:
        self.ridgewarp("render --source noise --size 60 -o plain.tif")
        self.desktop.run("gdal_translate", "-a_srs", "EPSG:4326", "-a_ullr", 10, 60.05, 10.1, 59.95,
                         self.folder / "plain.tif", self.folder / "degrees.tif")
        viewer = self.start("--source noise")
        viewer.choose("source", "file")
        viewer.until(lambda state: "fault" in state["controls"])
        viewer.choose("input", "Choose a file…")
        viewer.click("file=degrees.tif")
        viewer.click("Choose")
        state = viewer.until(lambda state: state["recipe"]["frame"] != "auto")
        # A tenth of a degree each way, at 60 degrees north.
        np.testing.assert_allclose([float(n) for n in state["recipe"]["frame"].split(",")],
                                   [0, 0, 5580, 11141], atol=1)
        viewer.key("ctrl+e")
        viewer.enter("lit.tif")
        viewer.until(lambda state: "Exported lit.tif" in state["notice"])
        info = json.loads(self.desktop.run("gdalinfo", "-json", self.folder / "lit.tif"))
        np.testing.assert_allclose(info["cornerCoordinates"]["center"], [10.05, 60], atol=0.001)
        self.finish(viewer, discard=True)

    def test_a_key_of_reading_has_the_input_read_again(self) -> None:
        self.ridgewarp("render --source noise --size 60 -o gray=sketch.png")
        viewer = self.start("--input sketch.png --window-size 840x700")
        viewer.settled()
        for stage in "Source", "Resampling", "Warp", "Shape", "Erosion", "Fit", "Look", "Reading":
            viewer.fold(stage)
        viewer.choose("input-unit", "meters")
        state = viewer.settled(lambda state: state["recipe"]["input-unit"] == "meters")
        self.assertEqual(state["fingerprint"],
                         self.fingerprint("--input sketch.png --input-unit meters"))
        self.finish(viewer, discard=True)

    def test_the_window_stays_alive_in_a_long_export_which_can_be_cancelled(self) -> None:
        viewer = self.start("--preset lesson --size 100000 --octaves 20 --warp-levels 4")
        viewer.until(lambda state: state["complete"])
        viewer.key("ctrl+e")
        viewer.enter("huge.png")
        viewer.until(lambda state: state["exporting"])
        viewer.key("l")
        viewer.until(lambda state: state["layer"] == "flow" and state["exporting"])
        viewer.key("ctrl+q")
        viewer.click("Cancel")
        viewer.click("Cancel export")
        viewer.until(lambda state: "cancelled" in state["notice"] and not state["exporting"])
        self.finish(viewer)
        self.assertEqual(sorted(self.contents()), ["trace.jsonl", "viewer.log"])

    def test_closing_asks_before_losing_changes_and_saving_keeps_comments(self) -> None:
        path = self.folder / "hills.ini"
        path.write_text(RECIPE.format(1))
        viewer = self.start("hills.ini")
        viewer.key("n")
        state = viewer.settled(lambda state: state["unsaved"])
        self.assertEqual(viewer.xdotool("getwindowname", viewer.window), "*hills.ini - ridgewarp\n")
        viewer.key("alt+F4")
        viewer.click("Save first")
        self.assert_ends_quietly(viewer)
        self.assertEqual(self.fingerprint("hills.ini"), state["fingerprint"])
        self.assertIn("# my notes\nsize = 96x64\nwarp = 0.5\n", path.read_text())

    def test_a_signal_prints_the_unsaved_recipe(self) -> None:
        viewer = self.start("--preset lesson")
        viewer.key("n")
        state = viewer.settled(lambda state: state["unsaved"])
        viewer.process.send_signal(signal.SIGINT)
        self.assertEqual(viewer.wait(), 128 + signal.SIGINT)
        warning, command = viewer.log.read_text().splitlines()
        self.assertIn("not saved", warning)
        self.run_in_shell(command + " -o again.png")
        self.assertEqual(self.fingerprint("again.png"), state["fingerprint"])
