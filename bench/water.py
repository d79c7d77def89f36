#!/usr/bin/python3
"""Measures what drainage costs, on the CPU.

    bench/water.py [speed] [memory]     both by default

`speed` also times the program that RIDGEWARP_RELEASED names, such as a build of 0.1.0. A time is
the least of five, in seconds from start to exit. `memory` renders ever longer strips of provinces.
"""

import os
from pathlib import Path

from timing import render, run_parts

ROUNDS = 5
ALPINE = "--preset alpine --size 4096"
CONTINENT = "--preset continent --size 4096"


def measure_speed() -> None:
    released, alpine = os.environ.get("RIDGEWARP_RELEASED"), 0.0
    for case, output in (("", "out.png"), (ALPINE, "out.f32"), (CONTINENT, "out.f32"),
                         (f"{CONTINENT} --erosion-levels 3", "out.f32"),
                         (ALPINE, "terrain=out.png"), (CONTINENT, "terrain=out.png")):
        options = f"{case} --backend cpu"
        seconds, _, _, peak = render(options, output, ROUNDS)
        text = f"{case or 'the default'} -o {output}: {seconds:.3f} s, {peak:.0f} MiB"
        alpine = seconds if case == ALPINE else alpine
        if CONTINENT in case:
            text += f", {seconds / alpine:.2f} of alpine"
        elif released:
            before = render(options, output, ROUNDS, Path(released)).seconds
            text += f", {seconds / before:.2f} of the released program"
        print(text, flush=True)


def measure_memory() -> None:
    for provinces in 50, 300, 600:
        peak = render("--preset alpine --erosion-levels 0 --province 49152 --spacing 1024 "
                      f"--size {48 * provinces}x16 --backend cpu", "out.f32").peak
        print(f"a strip across {provinces} provinces: {peak:.0f} MiB", flush=True)


def main() -> None:
    run_parts({"speed": measure_speed, "memory": measure_memory}, __doc__)


if __name__ == "__main__":
    main()
