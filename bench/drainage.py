#!/usr/bin/python3
"""Measures how well the land drains, with GRASS GIS (Debian's grass-core), which shares no code
with ridgewarp.

    bench/drainage.py [--seeds N] [--size N] -- RENDER OPTIONS

r.watershed routes the surface, with rivers as part of it, to the image's edge, the sea and the
lakes of our GeoJSON. For each seed this prints two percentages. The first is of the dry land whose
way there climbs over 10 m above it, which bounds the land that lies so far below its spill level.
The second is of the samples on GRASS's rivers that lie within three samples of our lines, lakes
and sea. Its rivers are those that drain three times the area at which most of ours begin."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from timing import PROGRAM

POND_DEPTH = 10
RIVER_AREAS = 3
NEAR = 3

# The presets have their sea at 0. r.watershed takes a sample with no data for an outlet.
GRASS = """
r.in.gdal -o input=level.tif output=level
r.in.gdal -o input=water.tif output=water
r.in.gdal -o input=lakes.tif output=lakes
g.region raster=level
r.mapcalc 'land = if(lakes > 0 || (water > 0 && abs(level) < 0.001), null(), level)'
r.watershed -sa elevation=land accumulation=area drainage=way
r.out.bin -f bytes=4 input=level output=level.f32
r.out.bin -f bytes=4 input=water output=water.f32
r.out.bin -f bytes=4 null=0 input=area output=area.f32
r.out.bin -f bytes=4 null=0 input=way output=way.f32
"""

Field = NDArray[np.float32]
Mask = NDArray[np.bool_]


def run(folder: Path, *words: str) -> None:
    subprocess.run(words, cwd=folder, check=True, capture_output=True)


def burnt(folder: Path, name: str) -> None:
    """Makes NAME.tif, which is 1 on the features of NAME.geojson."""
    run(folder, "gdal_create", "-if", "level.tif", "-burn", "0", f"{name}.tif")
    if '"Feature"' in (folder / f"{name}.geojson").read_text():
        run(folder, "gdal_rasterize", "-burn", "1", f"{name}.geojson", f"{name}.tif")
    run(folder, "gdal_translate", "-of", "ENVI", "-ot", "Float32", f"{name}.tif", f"{name}.f32")


def highest_downstream(level: Field, way: Field) -> Field:
    """Follows GRASS's ways, which count counterclockwise from 1 in the north-east."""
    size = len(level)
    east = np.array([0, 1, 0, -1, -1, -1, 0, 1, 1])
    south = np.array([0, -1, -1, -1, 0, 1, 1, 1, 0])
    turn = np.maximum(way, 0).astype(int).ravel()
    onward = np.arange(size * size) + east[turn] + size * south[turn]
    highest = level.ravel()
    for _ in range((size * size).bit_length()):
        highest, onward = np.maximum(highest, highest[onward]), onward[onward]
    return highest.reshape(size, size)


def widened(mask: Mask) -> Mask:
    for _ in range(NEAR):
        padded = np.pad(mask, 1)
        mask = mask | padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]
    return mask


def spring_samples(folder: Path) -> float:
    """The samples that a river usually drains where it begins."""
    rows = (folder / "rivers.csv").read_text().splitlines()[1:]
    if not rows:
        return np.inf
    points = np.loadtxt(rows, delimiter=",")
    springs = points[np.unique(points[:, 0], return_index=True)[1], 5]
    header = (folder / "rivers.hdr").read_text()
    spacing = float(header.split("map info")[1].split(",")[5])
    return float(np.median(springs)) * 1e6 / spacing**2


def measure(folder: Path, size: int, options: list[str]) -> str:
    outputs = ("water_level=level.tif", "water=water.tif", "lakes=lakes.geojson",
               "rivers=rivers.geojson", "rivers=rivers.csv")
    run(folder, str(PROGRAM), "render", *options, f"--size={size}",
        *(word for output in outputs for word in ("-o", output)))
    burnt(folder, "lakes")
    burnt(folder, "rivers")
    run(folder, "grass", "--tmp-location", "XY", "--exec", "sh", "-ec", GRASS)
    level, water, area, way, rivers = (
        np.fromfile(folder / f"{name}.f32", np.float32).reshape(size, size)
        for name in ("level", "water", "area", "way", "rivers"))
    ponded = np.mean((highest_downstream(level, way) - level)[water == 0] > POND_DEPTH)
    theirs = area > RIVER_AREAS * spring_samples(folder)
    followed = widened((rivers > 0) | (area == 0))[theirs]
    return f"{100 * ponded:.3f}% ponded, " + (
        f"{100 * np.mean(followed):.1f}% followed" if followed.size else "no rivers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--size", type=int, default=1024)
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()
    for seed in range(1, arguments.seeds + 1):
        with tempfile.TemporaryDirectory() as folder:
            options = [*arguments.options, f"--seed={seed}"]
            print(f"seed {seed}: {measure(Path(folder), arguments.size, options)}", flush=True)


if __name__ == "__main__":
    main()
