#!/usr/bin/python3
"""Measures what drainage costs, on the CPU.

    bench/water.py [speed] [memory]     both by default

`speed` also times the program that RIDGEWARP_RELEASED names, such as a build of 0.1.0. A time is
the least of three, in seconds from start to exit. `memory` renders ever longer strips of provinces.
"""

import os
import subprocess
import sys
import tempfile
import time

from files import render

ROUNDS = 3
ALPINE = "--preset alpine --size 4096"
CONTINENT = "--preset continent --size 4096"


def released_seconds(program: str, options: str, output: str) -> float:
    os.unlink(output)
    start = time.perf_counter()
    subprocess.run([program, "render", "--quiet", *options.split(), "-o", output], check=True)
    return time.perf_counter() - start


def measure_speed() -> None:
    released, alpine = os.environ.get("RIDGEWARP_RELEASED"), 0.0
    for case in "", ALPINE, CONTINENT, f"{CONTINENT} --erosion-levels 3":
        options, output = f"{case} --backend cpu", "out.f32" if case else "out.png"
        seconds, peak = min(render(options, output) for _ in range(ROUNDS))
        text = f"{case or 'the default'}: {seconds:.3f} s, {peak:.0f} MiB"
        alpine = seconds if case == ALPINE else alpine
        if CONTINENT in case:
            text += f", {seconds / alpine:.2f} of alpine"
        elif released:
            before = min(released_seconds(released, options, output) for _ in range(ROUNDS))
            text += f", {seconds / before:.2f} of the released program"
        print(text, flush=True)


def measure_memory() -> None:
    for provinces in 50, 300, 600:
        _, peak = render("--preset alpine --erosion-levels 0 --province 49152 --spacing 1024 "
                         f"--size {48 * provinces}x16 --backend cpu", "out.f32")
        print(f"a strip across {provinces} provinces: {peak:.0f} MiB", flush=True)


def main() -> None:
    parts = {"speed": measure_speed, "memory": measure_memory}
    if set(sys.argv[1:]) - set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="ridgewarp-") as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
