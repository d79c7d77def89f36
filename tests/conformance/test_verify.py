"""`verify` passes on the real library, and fails on one that is wrong by a single bit."""

import json
import os
import shlex
import subprocess
from typing import Any

import numpy as np

from support import BUILD, ROOT, SANITIZERS, ProgramTest, read_image

FAULTY = BUILD / "tests" / "faulty_ridgewarp"
QUICK = "--preset lesson --window 0,0,9,5 --backend cpu --threads 1"
DATA = "height displacement detj normal slope flow wear deposit curvature occlusion water".split()
PICTURES = DATA + "gray hillshade color terrain splat albedo".split()


class PassingTest(ProgramTest):
    def test_every_case_matches_on_every_instruction_set(self) -> None:
        # A sanitized reference takes a minute to erode them all.
        only = "--only fbm,fields,scatter,materials,drawn-water" if SANITIZERS else ""
        report = self.json(f"verify --backend cpu --window -3,-2,7,5 {only}")
        widths = self.json("devices")["simd"]
        labels = [backend["label"] for backend in report["backends"]]
        self.assertEqual(labels[::2], [f"{width}-1" for width in widths])
        self.assertEqual(len(set(labels)), 2 * len(widths))
        self.assertTrue(report["passed"])
        for case in report["cases"]:
            self.assertEqual([result["backend"] for result in case["results"]], labels)
            for result in case["results"]:
                self.assertEqual(result["differing_texels"], 0)
                self.assertEqual(result["stats"], case["reference"])
        if not only:
            self.assert_features_have_cases(report["cases"])

    def assert_features_have_cases(self, cases: Any) -> None:
        words = {word for case in cases for word in case["recipe"].split()}
        for key, choices in [("source", "diamond-square midpoint file"), ("seamless", "true"),
                             ("noise", "simplex value cellular"), ("ridge", "abs squared"),
                             ("fractal", "billow ridged hybrid hetero"), ("warp-mode", "nested")]:
            self.assertLessEqual({f"{key}={choice}" for choice in choices.split()}, words)
        self.assertLessEqual({"bump", "mask", "island", "terraces", "ramp", "material", "erosion"},
                             {word.split("=")[0] for word in words})

    def test_vulkan_devices_join_by_default(self) -> None:
        text = self.output("verify --only one-texel --differences out")
        self.assertRegex(text, r"\n  vulkan-0 +0 +0 ")
        self.assertIn("bit for bit", text)
        self.assertEqual(self.contents(), {})

    def test_without_vulkan_it_says_so_and_checks_the_cpu(self) -> None:
        bare = {"VK_ICD_FILENAMES": str(self.folder / "none.json")}
        result = self.ridgewarp("verify --only one-texel", environment=bare)
        self.assertIn(b"without Vulkan", result.stderr)
        self.assertIn(b"Passed", result.stdout)
        self.ridgewarp("verify --only one-texel --backend vulkan", status=1, environment=bare)

    def test_a_users_recipe_is_the_only_case(self) -> None:
        (self.folder / "mine.ini").write_text("version = 1\nsize = 12x7\nnoise = cellular\n")
        (case,) = self.json("verify mine.ini --seed 9 --backend cpu")["cases"]
        self.assertEqual(case["window"], [0, 0, 12, 7])
        self.assertEqual(case["reference"], self.json("stats mine.ini --seed 9"))

    def test_bad_options_are_refused(self) -> None:
        self.assert_refused("verify --only lesson,lessen", "lessen", "lesson")
        self.assert_refused("verify --only lesson --seed 2", "--only")
        self.assert_refused("verify --backend reference", "reference")
        self.assert_refused("verify --backend cpu --preset lesson --size 5000", "--window")
        for value in ["height=-1", "hight=1", "terrain.data=1", "height=nan", "height=1,", "''"]:
            self.assert_refused(f"verify --tolerance {value}", "--tolerance")


class FailingTest(ProgramTest):
    def faulty(self, fault: str, line: str, status: int = 1) -> str:
        result = subprocess.run([str(FAULTY), "verify", *shlex.split(line)], cwd=self.folder,
                                env={**os.environ, "FAULT": fault}, text=True,
                                capture_output=True, check=False, timeout=600)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertEqual("differ from the reference" in result.stderr, status == 1)
        return result.stdout

    def first_result(self, fault: str, line: str = QUICK, status: int = 1) -> Any:
        report = json.loads(self.faulty(fault, line + " --json", status))
        self.assertEqual(report["passed"], status == 0)
        return report["cases"][0]["results"][0]

    def test_one_wrong_bit_in_any_layer_fails(self) -> None:
        self.assertTrue(self.first_result("none", status=0)["passed"])
        for name in [f"{layer}.data" for layer in DATA] + [f"{each}.picture" for each in PICTURES]:
            result = self.first_result(name)
            self.assertEqual(list(result["differing_layers"]), [name])
            self.assertEqual(result["differing_texels"], 1)
            self.assertGreater(result["largest_difference"], 0)

    def test_wrong_points_and_readings_fail(self) -> None:
        self.assertAlmostEqual(self.first_result("points")["largest_difference"], 0.5, places=6)
        self.assertIn("the readings differ", self.faulty("readings", QUICK))

    def test_the_sign_of_zero_counts(self) -> None:
        result = self.first_result("zero", QUICK + " --warp 0")
        self.assertEqual((result["differing_texels"], result["largest_difference"]), (1, 0))

    def test_a_tolerance_is_a_limit_for_its_own_layer(self) -> None:
        for tolerance, status in [("terrain=1", 0), ("all.picture=1", 0), ("1", 0),
                                  ("height=0.1,TERRAIN.picture=2", 0), ("terrain=0.99", 1),
                                  ("color=1", 1), ("all.data=5", 1),
                                  ("1 --tolerance terrain=0", 1)]:
            line = f"{QUICK} --tolerance {tolerance}"
            result = self.first_result("terrain.picture", line, status)
            self.assertEqual(result["differing_texels"], 1)

    def test_no_tolerance_excuses_nan(self) -> None:
        result = self.first_result("nan", QUICK + " --tolerance 1e30")
        self.assertIsNone(result["largest_difference"])

    def test_the_difference_image_shows_where(self) -> None:
        text = self.faulty("normal.data", QUICK + " --differences new/folder")
        self.assertIn("FAILED", text)
        self.assertIn("in normal.data", text)
        images = list((self.folder / "new" / "folder").iterdir())
        self.assertEqual(len(images), text.count("FAILED"))
        for path in images:
            self.assertRegex(path.name, r"^recipe\.\w+-1\.normal\.data\.png$")
            picture = read_image(path)
            self.assertEqual(picture.shape, (5, 9, 3))
            self.assertEqual(np.argwhere(picture.any(axis=2)).tolist(), [[2, 3]])


class VectorsTest(ProgramTest):
    def test_a_changed_or_empty_file_fails(self) -> None:
        published = (ROOT / "tests/vectors/version-1/stages.txt").read_text()
        first = "version 1\n" + published.split("\n\n")[1] + "\n"
        value = "version 1\nrecipe size=3x2\nsize.value 3,2\n"
        for text, status in [(first, 0), (first.replace("seed=1", "seed=2"), 1), ("", 1),
                             (first[:-2] + "\n", 1), ("height.data 0\n", 1),
                             (value, 0), (value.replace("3,2", "3,3"), 1),
                             (first.replace("recipe", "recipe missing.ini"), 1)]:
            path = self.folder / "vectors.txt"
            path.write_text(text)
            result = subprocess.run([BUILD / "tests" / "vectors", path], capture_output=True,
                                    check=False, timeout=600)
            self.assertEqual(result.returncode, status, text)
