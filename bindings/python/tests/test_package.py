"""The package as its users meet it, against the program of the same build."""

import copy
import json
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import ridgewarp as rw
from ridgewarp._arrays import dtype_of
from ridgewarp._native import ffi

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = Path(os.environ.get("RIDGEWARP_BUILD", ROOT / "build"), "ridgewarp").resolve()
SMALL = rw.Recipe(size=(48, 32), spacing=20, octaves=4, warp=0.3)
SMALL_FLAGS = "--source noise --size 48x32 --spacing 20 --octaves 4 --warp 0.3"
WET = rw.Recipe(seed=3, scale=6000, octaves=6, warp=0.3, base=200, erosion=0.6, erosion_scale=256,
                erosion_levels=1, drainage="world", province=24576, lakes=0.6, spacing=40,
                size=32, origin=(200, -1120))
ENDLESS = {"region": (0, 0, 1 << 20, 1 << 20)}  # hours of work, in little memory


class Case(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory(prefix="ridgewarp-")
        self.addCleanup(temporary.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(temporary.name)

    def program(self, line):
        return subprocess.run([PROGRAM, *line.split(), "--backend", "cpu"], check=True,
                              capture_output=True).stdout

    def refused(self, phrase):
        return self.assertRaisesRegex(rw.InvalidError, re.escape(phrase))


class Layouts(Case):
    def test_every_struct_is_laid_out_as_the_compiler_does(self):
        claims = []
        for name in ffi.list_types()[0]:
            kind = ffi.typeof(name)
            if kind.kind == "struct" and kind.fields:
                claims.append(f"sizeof({name}) == {ffi.sizeof(kind)}")
                claims += [f"offsetof({name}, {member}) == {field.offset}"
                           for member, field in kind.fields]
        for name in "rw_sample rw_ray rw_hit rw_instance rw_river_point rw_road_point".split():
            claims.append(f"sizeof({name}) == {dtype_of(name).itemsize}")
            for member, (dtype, offset) in dtype_of(name).fields.items():
                claims += [f"offsetof({name}, {member}) == {offset}",
                           f"sizeof((({name} *)0)->{member}) == {dtype.itemsize}"]
        self.assertIn("offsetof(rw_region, width) == 8", claims)
        lines = [f'#include "{path}"' for path in Path(rw.__file__).parent.glob("native/*.h")]
        lines += [f'_Static_assert({claim}, "{claim}");' for claim in claims]
        subprocess.run(["cc", "-fsyntax-only", "-xc", "-"], input="\n".join(lines), text=True,
                       check=True)


class Recipes(Case):
    def test_values_come_back_with_their_types(self):
        keys = {"seed": 4294967295, "size": (48, 32), "origin": (0.1, -1e9), "seamless": True,
                "noise": "simplex", "warp_levels": 2, "gain": 1 / 3, "spacing": 1e-4}
        recipe = rw.Recipe(**keys)
        self.assertEqual(repr({key: recipe[key] for key in keys}), repr(keys))
        recipe.update(seed=np.uint8(7), origin=np.array([1, 2]), seamless=np.False_, gain=None)
        self.assertEqual([recipe[key] for key in ("seed", "origin", "seamless", "gain")],
                         [7, (1, 2), False, 0.5])

    def test_every_key_can_be_set_to_what_it_reads_as(self):
        recipe = rw.Recipe("frontier")
        self.assertIn("town.rectangle", list(recipe))
        for key in recipe:
            self.assertIn(key, recipe)
            self.assertEqual(recipe.replace({key: recipe[key]})[key], recipe[key])

    def test_auto_is_worked_out(self):
        recipe = rw.Recipe(size=512, extent=1024)
        self.assertEqual((recipe["frame"], recipe.effective("spacing")), ("auto", 2))
        self.assertEqual(recipe.at_detail(2).effective("spacing"), 8)

    def test_no_preset_means_the_defaults(self):
        self.assertEqual(rw.Recipe(), rw.Recipe.parse("version = 2"))
        self.assertEqual(rw.Recipe(mask=np.ones((2, 2)))["erosion"], 0)
        self.assertEqual(rw.Recipe(input=np.ones((2, 2)))["erosion"], 0)

    def test_a_refusal_has_our_message_and_changes_nothing(self):
        recipe = SMALL.copy()
        with self.refused("octaves is 40; use 1 to 20"):
            recipe.update(seed=9, octaves=40)
        with self.refused("did you mean warp?"):
            recipe["wrap"]
        with self.refused("circle"):
            recipe.add_step("town", "pad", circle=(1, 2))
        with self.refused("missing.png"):
            recipe["mask"] = Path("missing.png")
        with self.refused("null character"):
            recipe["noise"] = "value\0"
        self.assertRaises(TypeError, recipe.update, seed={})
        self.assertEqual(str(recipe), str(SMALL))

    def test_steps_are_arranged(self):
        recipe = SMALL.copy()
        recipe.add_step("a", "shape", polygon=np.array([[0, 0], [400, 0], [0, 400]]))
        recipe.add_step("b", "formula", value="2 * a")
        recipe.rename_step("a", "c")
        recipe.copy_step("c", "d")
        recipe.move_step("d", 0)
        self.assertEqual([*recipe.steps.items()],
                         [("d", "shape"), ("c", "shape"), ("b", "formula")])
        recipe.remove_step("d")
        field = rw.render(recipe, "b")
        self.assertEqual((field[2, 2], field[30, 30], recipe["b.value"]), (2, 0, "2 * c"))
        self.assertEqual(SMALL.steps, {})

    def test_it_survives_files_pickles_and_copies(self):
        recipe = rw.Recipe("frontier", seed=5)
        recipe.save(Path("wörld.ini"))
        for again in (rw.Recipe.load("wörld.ini"), rw.Recipe.parse(str(recipe)),
                      pickle.loads(pickle.dumps(recipe)), copy.deepcopy(recipe)):
            self.assertEqual(again, recipe)
        self.assertNotEqual(rw.Recipe.load("wörld.ini", seed=6), recipe)
        with self.refused("while mask is an array"):
            pickle.dumps(SMALL.replace(mask=np.ones((2, 2))))

    def test_the_tables_describe_the_library(self):
        octaves = rw.parameters()["octaves"]
        self.assertEqual((octaves.type, octaves.components[0].maximum), ("integer", 20))
        self.assertIn("simplex", rw.parameters()["noise"].choices)
        self.assertIn("grade", rw.parameters("road"))
        for table, name in [(rw.presets, "alpine"), (rw.step_types, "pad"), (rw.layers, "slope"),
                            (rw.formats, "tif"), (rw.targets, "unreal")]:
            self.assertTrue(table()[name])


class Arrays(Case):
    def test_layers_are_the_programs(self):
        height, normal, terrain = rw.render_layers(SMALL, ["height", "normal"], ["terrain"])
        self.assertEqual([height.shape, normal.shape, terrain.shape],
                         [(32, 48), (32, 48, 3), (32, 48, 4)])
        for name, array in ("height", height), ("normal", normal):
            self.assertEqual(array.tobytes(), self.program(f"render {SMALL_FLAGS} -o {name}=-"))
        assert_array_equal(rw.picture(SMALL), terrain)
        assert_array_equal(rw.render(SMALL, region=(5, 7, 9, 3)), height[7:10, 5:14])
        self.assertEqual(rw.height_bounds(SMALL), (height.min(), height.max()))
        self.assertIn(rw.fingerprint(SMALL), self.program(f"stats {SMALL_FLAGS}").decode())

    def test_the_example_agrees_with_the_program(self):
        subprocess.run([sys.executable, "-B", ROOT / "examples/library/heights.py", "a.npy"],
                       check=True, capture_output=True)
        self.assertEqual(np.load("a.npy").tobytes(), self.program(
            "render --preset lesson --seed 3 --warp-levels 2 -o height=-"))

    def test_out_may_be_a_window(self):
        mosaic = np.zeros((40, 60), np.float32)
        rw.render(SMALL, out=mosaic[4:36, 6:54])
        assert_array_equal(mosaic, np.pad(rw.render(SMALL), [(4,), (6,)]))

    def test_wrong_shapes_are_refused(self):
        right = np.zeros((32, 48), np.float32)
        for out in (right[1:], right.T, right.astype(float), right[::-1], np.asfortranarray(right),
                    np.zeros((32, 96), np.float32)[:, ::2], np.broadcast_to(right, (32, 48)), []):
            with self.refused("out must be"):
                rw.render(SMALL, out=out)
        for points in 1, [1, 2, 3], [[1], [2]], [[1, 2], [3]], ["a", "b"], [1j, 2], None:
            with self.refused("points"):
                rw.query(SMALL, points)
        for array in np.zeros(4), np.zeros((2, 2, 2)), np.zeros((0, 3)), np.full((2, 2), np.nan):
            for key in "input", "mask", "material":
                with self.refused(key):
                    SMALL.replace({key: array})
        for region in (0, 0, 0, 4), (0, 0, -1, 4), (0, 0, 4), (1 << 40, 0, 4, 4):
            self.assertRaises(rw.InvalidError, rw.render, SMALL, region=region)
        with self.refused("does not go with"):
            rw.raycast(SMALL, np.zeros((2, 3)), np.zeros((3, 3)))
        with self.refused("at column 1, row 0"):
            rw.Recipe(input=np.ma.masked_equal([[1, -32768], [2, 3]], -32768))
        self.assertRaises(rw.InvalidError, rw.query, SMALL, [np.nan, 0])
        self.assertRaises(TypeError, rw.render, None)

    def test_an_array_is_an_input_in_any_layout(self):
        heights = rw.render(SMALL)
        for array in heights, np.asfortranarray(heights), heights.astype(">f8"), heights.tolist():
            recipe = rw.Recipe(input=rw.Raster(array, spacing=20))
            self.assertEqual((recipe.region, recipe.effective("spacing")), ((0, 0, 48, 32), 20))
            assert_array_equal(rw.render(recipe), heights)
        assert_array_equal(rw.render(rw.Recipe(input=heights)), heights)

    def test_a_preset_does_not_lift_heights_unasked(self):
        with self.refused("would move the heights"):
            rw.Recipe("alpine", input=np.ones((4, 4)))
        sketch = rw.Raster(np.ones((4, 4)), in_meters=False)
        self.assertEqual(rw.Recipe("alpine", input=sketch)["source"], "file")

    def test_an_array_is_a_steps_picture(self):
        recipe = SMALL.copy()
        recipe.add_step("paint", "image", file=np.arange(48) >= np.full((32, 1), 24))
        assert_array_equal(rw.render(recipe, "paint")[16, [5, 40]], [0, 1])

    def test_a_notebook_gets_the_picture(self):
        for layer in "hillshade", "height":
            picture = rw.picture(SMALL, layer)
            Path("shown.png").write_bytes(picture._repr_png_())
            shown = rw.render(rw.Recipe(input="shown.png", base=0, height=1))
            assert_allclose(shown, picture.pixels / np.iinfo(picture.pixels.dtype).max, atol=0.004)


class Places(Case):
    def test_points_have_a_renders_bits(self):
        points = np.dstack(np.meshgrid(range(48), range(32))) * 20
        ground = rw.query(SMALL, points)
        assert_array_equal(ground.height, rw.render(SMALL))
        east, south = rw.query(SMALL, [[100.5, 60], [100, 60.5]]).height - ground.height[3, 5]
        assert_allclose(ground.gradient[3, 5], [2 * east, 2 * south], atol=0.02)
        self.assertEqual(rw.query(SMALL, (100, 60)).height, ground.height[3, 5])
        self.assertEqual(rw.query(SMALL, []).gradient.shape, (0, 2))

    def test_rays_meet_the_ground_and_the_sea(self):
        sunk = SMALL.replace(base=-3000)
        ends = [(100, 60, -9000), (100, 60, 10)]
        hits = rw.raycast(sunk, (100, 60, 500), ends)
        self.assertEqual((hits.hit.tolist(), hits.water.any()), ([True, False], False))
        assert_allclose(hits.position, [(100, 60, rw.render(sunk)[3, 5]), ends[1]], rtol=1e-6)
        assert_allclose(np.linalg.norm(hits.normal, axis=1), [1, 0], atol=1e-6)
        splash = rw.raycast(sunk, (100, 60, 500), ends[0], water=True)
        self.assertTrue(splash.water)
        self.assertAlmostEqual(splash.distance, 500)

    def test_rivers_and_lakes_hold_water(self):
        rivers, lakes = rw.waters(WET, region=(-50, -50, 150, 150))
        self.assertTrue(rivers and any(lake.islands for lake in lakes))
        for river in rivers:
            self.assertTrue(np.all(np.diff(river.points["level"]) <= 0))
        self.assertIn("lake", {river.end for river in rivers})
        lake = next(lake for lake in lakes if lake.islands)
        self.assertEqual((lake.shore.shape[1], lake.islands[0].shape[1]), (2, 2))
        samples = np.dstack(np.meshgrid(range(32), range(32)))
        water = rw.query_water(WET, samples * 40 + WET["origin"])
        assert_array_equal(water.depth, rw.render(WET, "water"))
        self.assertIn(lake.level, water.level[water.depth > 0])
        self.assertEqual(rw.waters(SMALL), ([], []))

    def test_scatter_and_roads_stand_on_the_ground(self):
        recipe = SMALL.replace(base=2000, height=50)
        recipe.add_step("way", "road", line=[(0, 100), (900, 500)])
        recipe.add_step("pines", "scatter", distance=25)
        pines, way = rw.scatter(recipe, "pines"), rw.road_line(recipe, "way")
        rw.export(recipe, {"pines": "pines.csv"})
        listed = np.genfromtxt("pines.csv", delimiter=",", names=True, dtype=None)
        self.assertGreater(len(pines), 100)
        assert_array_equal(np.sort(pines["id"]), np.sort(listed["id"]))
        assert_array_equal(rw.query(recipe, np.c_[pines["x"], pines["y"]]).height, pines["height"])
        assert_allclose(rw.query(recipe, np.c_[way["x"], way["y"]]).height, way["level"], atol=0.5)
        self.assertEqual((way["x"][0], way["y"][-1]), (0, 500))
        with self.refused("way"):
            rw.scatter(recipe, "way")


class Exports(Case):
    def test_files_are_the_programs(self):
        done = rw.export(SMALL, Path("a=b.tif"), {"slope": "slope.png"})
        self.program(f"render {SMALL_FLAGS} -o c.tif -o slope=d.png")
        self.assertEqual(done.written, 2)
        for ours, theirs in ("a=b.tif", "c.tif"), ("slope.png", "d.png"):
            self.assertEqual(Path(ours).read_bytes(), Path(theirs).read_bytes())
        self.assertEqual(rw.Recipe.load("slope.png"), SMALL)

    def test_a_target_gets_its_conventions_whenever_it_is_named(self):
        settings = {"tiles": (2, 2), "tile_edges": "shared", "layers": ["height", "normal"]}
        self.program("render --source noise --size 127 --target unreal --tiles 2x2 "
                     "--tile-edges shared --layers height,normal -o program")
        early = rw.Recipe(size=127, target="unreal")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", rw.ExportWarning)
            self.assertTrue(rw.export(early, "early", **settings).import_steps)
            rw.export(rw.Recipe(size=127), "late", target="unreal", **settings)
            self.assertEqual(rw.export(early, "early", resume=True, **settings).written, 0)
        files = list(Path("program").glob("*.png"))
        self.assertGreaterEqual(len(files), 4)
        for file in files:
            for folder in "early", "late":
                self.assertEqual(Path(folder, file.name).read_bytes(), file.read_bytes())

    def test_an_input_keeps_its_place_on_the_earth(self):
        rw.export(SMALL, "plain.tif")
        subprocess.run("gdal_translate -q -a_srs EPSG:32632 -a_ullr 500000 5000640 500960 5000000 "
                       "plain.tif placed.tif".split(), check=True)
        rw.export(rw.Recipe(input="placed.tif").replace(detail=3), "rough.tif")
        info = json.loads(subprocess.check_output("gdalinfo -json rough.tif".split()))
        self.assertEqual(info["geoTransform"], [500000, 20, 0, 5000640, 0, -20])

    def test_an_array_is_exported(self):
        heights = rw.render(SMALL)
        rw.export(rw.Recipe(input=heights), "a.tif")
        assert_array_equal(rw.render(rw.Recipe(input="a.tif")), heights)

    def test_warnings_and_refusals_come_through(self):
        with self.assertWarnsRegex(rw.ExportWarning, "clip"):
            self.assertGreater(rw.export(SMALL.replace(range=(0, 1)), "a.png").clipped, 0)
        with self.refused("did you mean tiles?"):
            rw.export(SMALL, "a.png", tiels=(2, 2))
        self.assertEqual(rw.export(SMALL, "s{seed}.f32", seeds=range(3, 6)).written, 3)
        self.assertTrue(Path("s5.f32").exists())


def heights_in_a_child(recipe):
    return rw.render(recipe, region=(0, 0, 600, 600))


class Threads(Case):
    def test_a_closed_context_is_refused(self):
        with rw.Context("cpu", threads=2) as context:
            self.assertIn("2 threads", context.name)
            context.set_cache("ground", 0)
        context.close()
        with self.refused("closed"):
            rw.render(SMALL, context=context)
        with self.refused("use one of auto, vulkan"):
            rw.Context("cuda")

    def test_threads_share_a_context_and_a_changing_recipe(self):
        recipe = SMALL.copy()
        expected = {rw.render(SMALL.replace(seed=seed)).tobytes() for seed in range(3)}

        def work(turn):
            recipe["seed"] = turn % 3
            return rw.render(recipe, context=context).tobytes()

        with rw.Context("cpu") as context, ThreadPoolExecutor(4) as pool:
            self.assertLessEqual(set(pool.map(work, range(60))), expected)

    def test_ctrl_c_ends_a_call_while_another_thread_runs(self):
        self.addCleanup(signal.signal, signal.SIGINT,
                        signal.signal(signal.SIGINT, signal.default_int_handler))
        begun = threading.Event()
        thread = threading.Thread(
            target=lambda: begun.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True)
        thread.start()
        with self.assertRaises(KeyboardInterrupt):
            rw.height_bounds(SMALL.replace(fractal="hybrid"), **ENDLESS,
                             progress=lambda fraction: begun.set())
        self.assertEqual(rw.render(SMALL).shape, (32, 48))

    def test_progress_ends_at_one_and_may_cancel(self):
        fractions = []
        rw.render(SMALL, progress=fractions.append)
        self.assertEqual(fractions[-1], 1)
        with self.assertRaises(ZeroDivisionError):
            rw.export(SMALL.replace(size=1 << 15), "a.f32", progress=lambda fraction: 1 / 0)
        self.assertEqual(os.listdir(), [])

    def test_a_call_can_be_cancelled_after_an_export_and_after_a_cancel(self):
        rw.export(SMALL, "a.f32")
        for _ in range(2):
            with self.assertRaises(ZeroDivisionError):
                rw.height_bounds(SMALL.replace(fractal="hybrid"), **ENDLESS,
                                 progress=lambda fraction: 1 / 0)
            self.assertEqual(rw.render(SMALL).shape, (32, 48))

    def test_progress_cannot_use_or_close_its_context(self):
        context = rw.Context("cpu")
        for misuse in lambda _: rw.render(SMALL, context=context), lambda _: context.close():
            with self.refused("progress callback"):
                rw.height_bounds(SMALL.replace(fractal="hybrid"), **ENDLESS, context=context,
                                 progress=misuse)

    def test_a_forked_child_renders(self):
        expected = heights_in_a_child(SMALL)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert_array_equal(pool.apply_async(heights_in_a_child, [SMALL]).get(60), expected)
