"""The pinned fingerprints of tests/vectors, whose README.md describes them, through the package."""

import re
import unittest
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_hexdigest

import ridgewarp as rw

VECTORS = Path(__file__).resolve().parents[3] / "tests/vectors"


def attachment(key, name):
    """What src/cli/brief_recipe.c makes up for a name with an @."""
    if key.endswith("ramp"):
        return rw.Ramp([("90%", (250, 250, 255)), (-150, (0, 20, 90, 128)), (0, (70, 150, 210)),
                        (0, (220, 200, 140)), ("65%", (110, 80, 60)), (35.5, (40, 130, 50))])
    if key == "material":
        y, x = np.mgrid[:19, :23]
        return np.dstack([255 - 11 * x, 255 - 13 * y, x * y * 29 % 256]).astype(np.uint8)
    y, x = np.mgrid[:29, :37]
    dome = 900 - 3 * (x - 15) ** 2 - 4 * (y - 16) ** 2
    level = np.where(dome <= 0, 0, dome + (x * x * 7 + y * 13 + x * y * 5) % 125)
    if name == "@survey":
        return rw.Raster(level / 4 - 40, spacing=30)
    if name == "@coast":
        return rw.Raster(np.where(level < 500, 0.5, level / 8 + 60), spacing=30)
    if name == "@painting":
        return rw.Raster((40 + x // 3 + y // 4 + 120 * (level > 800)) / 255, in_meters=False)
    return rw.Raster(level / 1024, in_meters=False)


def recipe_of(folder, version, words):
    lines = [f"version = {version}"]
    if words and "=" not in words[0]:
        stored, *words = words
        replaced = {word.split("=")[0] for word in words} | {"version"}
        replaced |= {"extent"} if "spacing" in replaced else set()
        base, *steps = re.split(r"(?m)^(?=\[)", (folder / stored).read_text())
        kept = [line for line in base.splitlines() if re.split("[ =]", line)[0] not in replaced]
        lines += words + kept + steps
    else:
        lines += words
    step, arrays = "", {}
    for word in words:
        key, _, value = word.partition("=")
        if word.startswith("["):
            step = word[1:-1] + "."
        elif value.startswith("@"):
            arrays[step + key] = attachment(key, value)
    return rw.Recipe.parse("\n".join(lines), **arrays)


def found(name, recipe, window):
    subject, _, kind = name.rpartition(".")
    if kind == "value":
        value = recipe.effective(subject)
        if isinstance(value, str):
            value = rw.parameters()[subject].choices.index(value)
        return ",".join(f"{number:.17g}" for number in np.atleast_1d(value))
    if kind == "scatter":
        points = rw.scatter(recipe, subject, region=window)
        array = points.astype([(field, points.dtype[field]) for field in points.dtype.names])
    elif subject == "points":
        x, y, width, height = window
        samples = np.dstack(np.meshgrid(range(x, x + width), range(y, y + height)))
        points = samples * recipe.effective("spacing") + recipe.effective("origin")
        array = np.dstack(rw.query(recipe, points))
    elif kind == "data":
        array = rw.render(recipe, subject, region=window)
    else:
        array = rw.picture(recipe, subject, region=window).pixels
    return xxh3_64_hexdigest(array.tobytes())


def compare(path):
    """Gives the place, what was found and what is pinned, for each fingerprint of a file."""
    version = recipe = window = None
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        name, *words = line.split()
        if name == "version":
            version, = words
        elif name == "recipe":
            recipe = recipe_of(path.parent, version, words)
        elif name == "window":
            window = tuple(map(int, words[0].split(",")))
        else:
            yield f"{path}:{number}", found(name, recipe, window), words[0]


class Vectors(unittest.TestCase):
    def test_every_fingerprint_holds(self):
        results = [each for path in sorted(VECTORS.glob("version-*/*.txt"))
                   for each in compare(path)]
        self.assertEqual([each for each in results if each[1] != each[2]], [])
        self.assertTrue(results)
        print(f"{len(results)} fingerprints hold on {rw.default_context().name}, in {rw.__file__}")
