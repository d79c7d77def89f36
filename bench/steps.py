#!/usr/bin/python3
"""Measures what many small stamps and a long road add to an eroded world of 4096x4096 samples.

Each figure is the best of three runs on one thread, in seconds of processor time.
"""

import math
import random
from pathlib import Path

from timing import render, temporary_folder

STAMPS, ROAD_POINTS, EXTENT = 200, 2000, 8192
WORLD = f"--preset alpine --size 4096 --extent {EXTENT} --erosion-levels spacing"


def stamps() -> str:
    chance = random.Random(1)
    return "".join(
        f"[stamp{index}]\ntype = land\nsource = {chance.choice(['volcano', 'crater', 'noise'])}\n"
        f"blend = add\nheight = 40\nscale = 150\ncircle = {chance.uniform(0, EXTENT):.0f},"
        f"{chance.uniform(0, EXTENT):.0f},{chance.uniform(50, 150):.0f}\n"
        for index in range(STAMPS))


def road() -> str:
    """It winds over the whole image."""
    shares = [index / (ROAD_POINTS - 1) for index in range(ROAD_POINTS)]
    points = [(EXTENT * share + 40 * math.sin(250 * share),
               EXTENT * (0.5 + 0.3 * math.sin(13 * share))) for share in shares]
    return "[road]\ntype = road\nline =\n" + "".join(f"{x:.1f},{y:.1f}\n" for x, y in points)


def measure(steps: str) -> tuple[float, float]:
    """Gives seconds, and the peak resident MiB."""
    Path("world.ini").write_text(f"version = 2\n{steps}")
    cost = render(f"world.ini {WORLD} --backend cpu --threads 1", "world.f32", rounds=3)
    return cost.processor, cost.peak


def main() -> None:
    with temporary_folder():
        plain, peak = measure("")
        print(f"no steps: {plain:.2f} s, peak {peak:.0f} MiB", flush=True)
        for name, steps in ("stamps", stamps()), ("road", road()), ("both", stamps() + road()):
            seconds, peak = measure(steps)
            print(f"{name}: {seconds:.2f} s ({seconds / plain - 1:+.0%}), peak {peak:.0f} MiB",
                  flush=True)


if __name__ == "__main__":
    main()
