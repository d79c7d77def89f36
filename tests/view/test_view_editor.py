"""The window as a world editor. test_editor_model.c has what needs no window."""

from desktop import State, Viewer
from viewer_test import ViewerTest

LAND = "version = 2\n# my valley\nsize = 64   # small\nerosion = 0.3\nerosion-levels = 2\n"


def chosen(viewer: Viewer, name: str) -> State:
    return viewer.until(lambda state: state["chosen"] == name)


class Editor(ViewerTest):
    def test_a_world_that_is_drawn_saved_and_exported_renders_to_the_same_bytes(self) -> None:
        (self.folder / "w.ini").write_text(LAND)
        viewer = self.start("w.ini --layer height --window-size 840x640")
        viewer.click("Region")
        viewer.click("circle")
        viewer.stroke((4000, 3000), (5500, 3000))
        circle = chosen(viewer, "region")["steps"]["region"]["circle"]
        for drawn, meant in zip(circle.split(","), (4000, 3000, 1500)):
            self.assertAlmostEqual(float(drawn), meant, delta=30)
        viewer.stroke((4500, 3500), (4500, 4500))
        viewer.until(lambda state: state["steps"]["region"]["circle"] != circle)

        viewer.choose("Fill with", "Material")
        chosen(viewer, "cover")
        viewer.click("where")
        viewer.xdotool("type", "--delay", 1, "regoin")
        viewer.until(lambda state: "did you mean region?" in state["formula"])
        viewer.key("ctrl+a")
        viewer.enter("0.9 * region")

        viewer.key("o")
        viewer.click_at((1500, 6000), (4000, 6500), (7000, 5500), (7000, 5500))
        chosen(viewer, "road")
        viewer.key("k")
        viewer.click_at((5500, 1500), (7000, 1800), (6500, 3000))
        viewer.key("Return")
        chosen(viewer, "lake")
        viewer.click_at((4000, 4000))
        chosen(viewer, "region")
        viewer.key("F2")
        viewer.enter("meadow")
        self.assertEqual(chosen(viewer, "meadow")["steps"]["cover"]["where"], "0.9 * meadow")

        viewer.key("ctrl+s")
        state = viewer.settled(lambda state: not state["unsaved"])
        viewer.key("ctrl+e")
        viewer.enter("out.png")
        viewer.until(lambda state: "Exported" in state["notice"])
        self.finish(viewer)
        self.ridgewarp("render w.ini -o height=again.png")
        files = self.contents()
        self.assertEqual(files["out.png"], files["again.png"])
        self.assertEqual(self.fingerprint("w.ini"), state["fingerprint"])
        self.assertTrue((self.folder / "w.ini").read_text().startswith(LAND))
        for step in "road", "lake":
            self.assertNotEqual(self.fingerprint(f"w.ini --{step}.mute true"), state["fingerprint"])

    def test_a_killed_window_offers_back_its_work_and_its_mask(self) -> None:
        (self.folder / "w.ini").write_text("version = 2\nsize = 64\n")
        viewer = self.start("w.ini")
        viewer.key("m")
        viewer.stroke((2000, 2000), (6000, 3000), (4000, 6000))
        viewer.click("Done")
        viewer.choose("Fill with", "Sea")
        lost = viewer.settled(lambda state: "sea" in state["steps"] and state["kept"])
        self.assertNotEqual(lost["fingerprint"], self.fingerprint("w.ini"))
        viewer.process.kill()
        viewer.wait()

        viewer = self.start("w.ini")
        viewer.click("Restore")
        viewer.settled(lambda state: state["fingerprint"] == lost["fingerprint"])
        viewer.key("ctrl+s", "Return", "Return")
        viewer.until(lambda state: not state["unsaved"])
        self.finish(viewer)
        self.assertEqual(self.fingerprint("w.ini"), lost["fingerprint"])
        self.assertIn("w-mask.png", self.contents())
