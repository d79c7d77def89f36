"""The preview window, driven as a user drives it."""

import time

import numpy as np

from desktop import State, Viewer, wait_for
from support import BUILD, read_image
from viewer_test import SMALL, VALIDATION, ViewerTest

LAYERS = ("flow wear deposit curvature occlusion splat water albedo height gray displacement detj "
          "normal slope hillshade color terrain").split()

# In the small window the map shows this image at one sample a pixel.
PIXEL_FOR_PIXEL = "--size 336 --extent 336 --scale 90 --height 60"


def world_at(state: State, pixel: tuple[int, int]) -> list[float]:
    meters = state["ground"][2] / state["viewport"][2]
    return [state["ground"][axis] + (pixel[axis] - state["viewport"][axis]) * meters
            for axis in (0, 1)]


def shown_anew(viewer: Viewer, *keys: str) -> State:
    asked = viewer.state["asked"]
    viewer.key(*keys)
    return viewer.settled(lambda state: state["asked"] > asked)


def without_probe(viewer: Viewer) -> State:
    """Leaves the cursor on the terrain. A state that lacks a probe may be older than the key that
    hides it, and its frame with it, unless one with a probe came before."""
    viewer.point("terrain")
    viewer.until(lambda state: state["probe"])
    viewer.key("p")
    return viewer.settled(lambda state: not state["probe"])


class Editing(ViewerTest):
    def test_a_saved_session_renders_to_the_fingerprint_that_was_shown(self) -> None:
        viewer = self.start("--preset lesson")
        first = viewer.settled()
        self.assertEqual(first["fingerprint"], self.fingerprint("--preset lesson"))

        viewer.drag("warp", 56)
        warped = viewer.settled(lambda state: state["recipe"]["warp"] != "0.6")
        self.assertAlmostEqual(float(warped["recipe"]["warp"]), 1.0, delta=0.02)
        viewer.choose("layer", "detj")
        self.assertEqual(viewer.settled(lambda state: state["layer"] == "detj")["fingerprint"],
                         warped["fingerprint"])

        grabbed = viewer.point("terrain")
        viewer.drag("terrain", 70, -40)
        panned = viewer.settled(lambda state: state["ground"] != first["ground"])
        np.testing.assert_allclose(world_at(panned, (grabbed[0] + 70, grabbed[1] - 40)),
                                   world_at(first, grabbed), atol=0.004)
        cursor = viewer.point("terrain", 0.2, 0.7)
        viewer.xdotool("click", 4)
        zoomed = viewer.settled(lambda state: state["ground"][2] != panned["ground"][2])
        self.assertAlmostEqual(zoomed["ground"][2], panned["ground"][2] / 1.2)
        np.testing.assert_allclose(world_at(zoomed, cursor), world_at(panned, cursor), atol=0.004)
        self.assertEqual(zoomed["recipe"], warped["recipe"])

        # At home the frame is 488 by 305 points, in the middle of the viewport.
        viewer.key("Home")
        viewer.settled(lambda state: state["ground"] == first["ground"])
        viewer.point("terrain", 512 / 536, 0.5)
        viewer.xdotool("mousedown", 1, "mousemove_relative", "--", -122, -61, "mouseup", 1)
        moved = viewer.settled(lambda state: state["recipe"]["origin"] == "-2,-1")
        viewer.point("terrain", 390 / 536, 284 / 384)
        viewer.xdotool("mousedown", 1, "mousemove_relative", "--", -122, -76, "mouseup", 1)
        resized = viewer.settled(lambda state: state["recipe"]["extent"] == "6")
        self.assertEqual((resized["recipe"]["origin"], resized["ground"]),
                         ("-2,-1", first["ground"]))

        viewer.xdotool("windowsize", viewer.window, 1001, 603)
        last = viewer.settled(lambda state: state["viewport"][2:] == [697, 507])
        self.assertEqual(last["recipe"], resized["recipe"])
        self.assertEqual(len({s["fingerprint"] for s in (first, warped, moved, last)}), 4)

        viewer.key("ctrl+s")
        viewer.enter("my terrain.ini")
        viewer.until(lambda state: not state["unsaved"])
        self.finish(viewer)
        self.assertEqual(self.fingerprint("'my terrain.ini'"), last["fingerprint"])

    def test_controls_follow_the_recipe_and_each_edit_can_be_undone(self) -> None:
        viewer = self.start("--preset lesson")
        steps = [viewer.settled()["recipe"]]
        self.assertNotIn("roughness", viewer.state["controls"])

        def note_step() -> State:
            steps.append(viewer.until(lambda state: state["recipe"] != steps[-1])["recipe"])
            return viewer.state

        viewer.choose("source", "midpoint")
        controls = note_step()["controls"]
        self.assertEqual(("roughness" in controls, "gain" in controls), (True, False))
        viewer.click("octaves")
        viewer.enter("40")
        viewer.until(lambda _: any("use 1 to 20" in state["notice"] for state in viewer.states))
        viewer.click("octaves")
        viewer.enter("3")
        self.assertEqual(note_step()["recipe"]["octaves"], "3")
        viewer.key("n")
        self.assertNotEqual(note_step()["recipe"]["seed"], steps[0]["seed"])
        viewer.click("octaves", button=3)
        self.assertEqual(note_step()["recipe"]["octaves"], steps[0]["octaves"])

        viewer.point("roughness")
        viewer.xdotool("mousedown", 1)
        for roughness in ("0.572", "0.644"):
            viewer.xdotool("mousemove_relative", 20, 0)
            viewer.until(lambda state: state["recipe"]["roughness"] == roughness)
        viewer.xdotool("mouseup", 1)
        note_step()
        viewer.click("Reset")
        self.assertEqual(note_step()["recipe"], steps[0])
        viewer.choose("preset", "marble")
        note_step()

        for key, recipes in (("ctrl+z", steps[-2::-1]), ("ctrl+y", steps[1:])):
            for recipe in recipes:
                viewer.key(key)
                viewer.until(lambda state: state["recipe"] == recipe)
        self.assertEqual(viewer.settled()["fingerprint"], self.fingerprint("--preset marble"))
        self.finish(viewer)

    def test_fields_take_units_and_tab_and_no_row_moves_under_a_drag(self) -> None:
        viewer = self.start("--source noise --size 32 --window-size 840x900")
        viewer.click("scale")
        viewer.enter("1.1km\t3")
        viewer.until(lambda s: (s["recipe"]["scale"], s["recipe"]["octaves"]) == ("1100", "3"))
        viewer.click("erosion")
        viewer.enter("0.5\t300 m")
        state = viewer.until(lambda state: state["recipe"]["erosion-scale"] == "300")
        self.assertEqual(state["recipe"]["erosion"], "0.5")

        viewer.point("bump RADIUS")
        viewer.xdotool("mousedown", 1, "mousemove_relative", 40, 0)
        held = viewer.until(lambda now: now["recipe"]["bump"] != state["recipe"]["bump"])
        self.assertEqual(held["controls"], state["controls"])
        viewer.xdotool("mouseup", 1)
        viewer.until(lambda state: "bump X" in state["controls"])
        self.finish(viewer, discard=True)

    def test_the_tour_frees_one_control_at_a_time_and_keeps_the_recipe(self) -> None:
        viewer = self.start("--preset lesson --seed 9")
        own = viewer.settled()
        viewer.click("Tour")
        free = ["warp", "warp", "warp", "warp-levels", "ridge", "tour layer"]
        for step, control in enumerate(free, 1):
            state = viewer.settled(lambda state: state["tour"] == step)
            self.assertEqual(set(state["controls"]) & {*state["recipe"], *free}, {control})
            if step == 1:
                viewer.drag("terrain", 30)
                viewer.key("n", "l")
                viewer.drag("warp", 60)
                moved = viewer.until(lambda state: state["recipe"]["warp"] != "0")
                self.assertEqual({**moved["recipe"], "warp": "0"}, state["recipe"])
                self.assertEqual(moved["layer"], "terrain")
            if step == 3:
                self.check_the_first_fold(viewer)
            viewer.click("Finish" if step == len(free) else "Next")
        after = viewer.settled(lambda state: state["tour"] == 0)
        self.assertEqual(after["fingerprint"], own["fingerprint"])
        self.finish(viewer)

    def check_the_first_fold(self, viewer: Viewer) -> None:
        for warp, folded in (0.3, False), (1.6, True):
            viewer.click("warp")
            viewer.enter(str(warp))
            state = viewer.settled(lambda state: state["recipe"]["warp"] == str(warp))
            detj, area, first_fold = state["square"]
            self.assertAlmostEqual(detj, area, delta=0.005)
            self.assertEqual(detj < 0, folded)
            pink = (self.pixels(viewer, state["viewport"]) == (255, 0, 170)).all(axis=2)
            self.assertEqual(pink[:-80].any(), folded)
            self.assertTrue(pink[-80:].any(), "the legend shows the color of a fold")
        for margin in -0.01, 0.01:
            stats = self.json(f"stats --preset lesson --warp {first_fold + margin}")
            self.assertEqual(stats["detj_min"] < 0, margin > 0)


class Showing(ViewerTest):
    def test_every_layer_shows_the_pixels_that_render_writes_from_kept_heights(self) -> None:
        recipe = (f"{PIXEL_FOR_PIXEL} --source noise --warp 0.9 --erosion 0.7 --erosion-scale 8 "
                  "--erosion-levels 2")
        self.ridgewarp(f"render {recipe} --origin 0.5,0.5 " +
                       " ".join(f"-o {layer}={layer}.png" for layer in LAYERS))
        # The arrows' grid starts at the first sample, which in the window is the viewport's.
        self.ridgewarp(f"render {recipe} --size 536x384 --spacing 1 --origin -99.5,-23.5 "
                       "--window 100,24,336,336 -o displacement=displacement.png")
        viewer = self.start(recipe)
        first = viewer.settled()
        viewer.point("Fingerprint")
        for layer in LAYERS:
            state = shown_anew(viewer, "l")
            self.assertEqual((state["layer"], state["generated"]), (layer, first["generated"]))
            picture = read_image(self.folder / f"{layer}.png").astype(int)
            if picture.ndim == 2:
                picture = np.dstack([picture >> (8 if layer == "height" else 0)] * 3)
            expected = picture[..., :3] + (picture[..., 3:] if layer == "splat" else 0)
            # The rows between the floating panels.
            box = [404, 72 + 60, 336, 200]
            wait_for(lambda: np.array_equal(self.pixels(viewer, box), expected[60:260]),
                     lambda: f"the pixels of {layer}")
        self.finish(viewer)

    def test_erosion_is_drafted_first_and_a_change_of_look_generates_nothing(self) -> None:
        viewer = self.start("--preset alpine --size 64 --extent 6000 --window-size 840x700")
        first = viewer.settled()
        self.assertFalse(first["draft"])
        before = self.pixels(viewer, first["viewport"])
        for stage in ("Source", "Warp", "Shape", "Erosion", "Water", "Fit"):
            viewer.fold(stage)
        viewer.choose("ramp", "alien")
        restyled = viewer.settled(lambda state: state["recipe"]["ramp"] == "alien")
        self.assertEqual((restyled["generated"], restyled["fingerprint"]),
                         (first["generated"], first["fingerprint"]))
        self.assertGreater(np.abs(self.pixels(viewer, first["viewport"]) - before).mean(), 5)

        # The window sees a stage for certain only when the next one is far off.
        viewer.fold("World")
        viewer.click("extent")
        viewer.enter("90000")
        draft = viewer.until(lambda state: state["shown"] > restyled["shown"])
        self.assertTrue(draft["draft"] and not draft["complete"])
        viewer.key("ctrl+z")
        undone = viewer.settled(lambda state: state["recipe"] == restyled["recipe"])
        self.assertFalse(any(s["complete"] and s["shown"] == draft["shown"] for s in viewer.states))
        self.assertEqual(undone["fingerprint"], first["fingerprint"])
        self.finish(viewer, discard=True)

    def test_panning_and_zooming_reshape_neither_an_island_nor_a_seamless_world(self) -> None:
        for recipe in ("--island 0.8 --base 20", "--seamless"):
            with self.subTest(recipe):
                viewer = self.start(f"{PIXEL_FOR_PIXEL} --source noise --layer gray {recipe}")
                first = without_probe(viewer)
                before = self.pixels(viewer, [460, 140, 200, 160])
                self.assertGreater(before.std(), 8)
                viewer.drag("terrain", 31, 17)
                viewer.settled(lambda state: state["ground"] != first["ground"])
                moved = [491, 157, 200, 160]
                wait_for(lambda: np.allclose(self.pixels(viewer, moved), before, rtol=0, atol=1),
                         lambda: "the same picture, moved")
                asked = viewer.state["asked"]
                viewer.xdotool("click", 4)
                state = viewer.settled(lambda state: state["asked"] > asked)
                self.assertEqual(state["recipe"], first["recipe"])
                viewer.key("f")
                if recipe != "--seamless":
                    viewer.until(lambda state: state["recipe"]["frame"] == "0,0,336,336")
                self.finish(viewer, discard=recipe != "--seamless")

    def test_the_probe_agrees_with_the_command_line_and_a_still_window_does_no_work(self) -> None:
        viewer = self.start("--preset lesson --warp-levels 3")
        viewer.settled()
        cursor = viewer.point("terrain", 0.3, 0.4)
        state = viewer.until(lambda state: state["probe"] and np.allclose(
            state["probe"]["point"], world_at(state, cursor)))
        x, y = state["probe"]["point"]
        probe = self.json(f"probe {x!r},{y!r} --preset lesson --warp-levels 3")
        self.assertEqual(len(state["probe"]["path"]), 3)
        np.testing.assert_allclose(state["probe"]["path"][2], probe["end"], rtol=1e-7)
        np.testing.assert_allclose(state["probe"]["height"], probe["height"], rtol=1e-6)

        def sleeps() -> bool:
            before = viewer.context_switches()
            time.sleep(1)
            return viewer.context_switches() == before
        wait_for(sleeps, lambda: "the viewer keeps waking")
        self.finish(viewer)

    def test_the_3d_view_orbits_and_zooms_without_changing_the_recipe(self) -> None:
        viewer = self.start("--preset lesson --height 1.5 --camera 3d")
        viewer.point("Fingerprint")
        first = viewer.settled(lambda state: not state["probe"])
        before = self.pixels(viewer, first["viewport"])
        red, _, blue = before[50:60].mean(axis=(0, 1))
        self.assertGreater(blue, red + 15, "the sky is at the top")
        self.assertGreater(np.abs(np.diff(before[200:300], axis=1)).mean(), 1, "ground is below it")

        viewer.point("terrain", 0.5, 0.7)
        x, y = viewer.until(lambda state: state["probe"])["probe"]["point"]
        self.assertTrue(0 < x < 4 and 2.5 < y < 6, "the near ground lies to the southwest")
        viewer.key("p")
        viewer.drag("terrain", 120, 50)
        viewer.xdotool("click", 5)
        turned = viewer.settled(lambda state: state["orbit"][2] > first["orbit"][2])
        np.testing.assert_allclose(np.subtract(turned["orbit"], first["orbit"])[:2], [30, 10])
        self.assertEqual(turned["recipe"], first["recipe"])
        self.assertGreater(np.abs(self.pixels(viewer, first["viewport"]) - before).mean(), 8)
        viewer.xdotool("windowsize", viewer.window, 850, 490)
        viewer.key("b")
        viewer.settled(lambda state: state["eye"] != turned["eye"])
        self.finish(viewer)


class Windowing(ViewerTest):
    def test_it_survives_a_storm_of_resizes_and_being_minimized(self) -> None:
        viewer = self.start("--preset lesson")
        first = without_probe(viewer)
        before = self.pixels(viewer, first["viewport"])
        for step in range(12):
            viewer.xdotool("windowsize", viewer.window, 900 + 37 * (step % 5), 500 + 23 * step)
        viewer.until(lambda state: state["viewport"][2:] == [633, 657])
        viewer.xdotool("windowsize", viewer.window, 840, 480)
        viewer.settled(lambda state: state["viewport"] == first["viewport"])

        viewer.xdotool("windowminimize", viewer.window)
        frames = viewer.until(lambda state: state["minimized"])["frames"]
        viewer.xdotool("windowactivate", "--sync", viewer.window)
        viewer.settled(lambda state: not state["minimized"] and state["frames"] > frames)
        wait_for(lambda: np.array_equal(self.pixels(viewer, first["viewport"]), before),
                 lambda: "the window was not drawn again")
        self.finish(viewer)

    def test_an_out_of_date_swapchain_is_rebuilt_and_its_frame_drawn_again(self) -> None:
        libraries = f"{BUILD}/tests/libview_outdate.so:{VALIDATION['LD_PRELOAD']}"
        viewer = self.start("--preset lesson --layer gray", {"LD_PRELOAD": libraries})
        without_probe(viewer)
        box = [404, 132, 336, 200]
        gray = self.pixels(viewer, box)
        for _ in range(3):
            shown_anew(viewer, "l")
            wait_for(lambda: not np.array_equal(self.pixels(viewer, box), gray), lambda: "arrows")
            shown_anew(viewer, "shift+l")
            wait_for(lambda: np.array_equal(self.pixels(viewer, box), gray), lambda: "gray")
        viewer.key("ctrl+q")
        self.assertEqual(viewer.wait(), 0)
        self.assertEqual(set(viewer.log.read_text().splitlines()),
                         {"acquire is out of date", "present is out of date"})

    def test_a_dense_display_scales_the_controls_and_the_cursor(self) -> None:
        self.desktop.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s",
                         "-set", "RESOURCE_MANAGER", "Xft.dpi: 144")
        self.addCleanup(self.desktop.run, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
        viewer = self.start("--preset lesson")
        self.assertEqual(viewer.settled()["viewport"], [456, 72, 804, 576])
        viewer.drag("warp", 84)
        state = viewer.until(lambda state: state["recipe"]["warp"] != "0.6")
        self.assertAlmostEqual(float(state["recipe"]["warp"]), 1.0, delta=0.02)
        self.finish(viewer, discard=True)

    def test_a_screenshot_is_the_complete_frame(self) -> None:
        recipe = f"{PIXEL_FOR_PIXEL} --source noise"
        result = self.ridgewarp(f"view {recipe} {SMALL} --screenshot shot.png",
                                environment={**self.desktop.environment, **VALIDATION})
        self.assertEqual(result.stdout + result.stderr, b"")
        self.ridgewarp(f"render {recipe} --origin 0.5,0.5 -o terrain=terrain.png")
        shot = read_image(self.folder / "shot.png")
        self.assertEqual(shot.shape, (480, 840, 3))
        np.testing.assert_array_equal(shot[132:332, 404:740],
                                      read_image(self.folder / "terrain.png")[60:260, :, :3])

    def test_without_a_display_or_vulkan_it_points_to_render(self) -> None:
        no_driver = {**self.desktop.environment, "VK_ICD_FILENAMES": str(self.folder / "none.json")}
        for environment, cause in (({"DISPLAY": "", "WAYLAND_DISPLAY": ""}, "no display"),
                                   (no_driver, "no Vulkan device")):
            message = self.ridgewarp("view", status=1, environment=environment).stderr.decode()
            self.assertRegex(message, rf"\Aridgewarp: [^\n]*{cause}.*`ridgewarp render`.*\n\Z")

    def test_bad_usage_is_refused_before_a_window_opens(self) -> None:
        self.assert_refused("view --camera side", "--camera", "fly or walk")
        self.assert_refused("view --eye 0,0,-5,0,0", "--eye", "above 0")
        self.assert_refused("view --orbit 0,nan,1", "--orbit", "2 to 89")
        self.assert_refused("view --wrap 1", "did you mean --warp?")
        self.assert_refused("view --allow_inexact --No_Panels --Window_Size 5x5", "840x480")
        self.assert_refused("view --Far_Hills.No_Key=2", "no step is named Far_Hills")
        self.assert_refused("view --target unity", "unknown option --target")
        self.assert_refused("view --layer slop", "slope")
        self.assert_refused("view --octaves 40", "1 to 20")
        self.assert_refused("view --window-size 5x5", "840x480")
        self.assert_refused("view missing.ini", "missing.ini")
        self.assert_refused("view --screenshot nowhere/shot.png", "nowhere")
        self.ridgewarp("render --preset lesson --size 8 -o terrain=old.png")
        self.assert_refused("view old.png --screenshot old.png", "old.png is an input")
