#!/usr/bin/python3
"""Compares the presets that have steps with alpine, at 4096x4096 on the CPU.

Each is run with its own erosion-levels and with `spacing`, for heights and for the picture.
A time is the least of three, in seconds of user CPU time, which other loads change little.
"""

from timing import render, temporary_folder

ROUNDS = 3
CASES = (("", "out.f32"), ("", "terrain=out.bmp"), ("--erosion-levels spacing", "out.f32"))


def main() -> None:
    with temporary_folder():
        for options, output in CASES:
            costs = {name: render(f"--preset {name} {options} --size 4096 --backend cpu", output,
                                  ROUNDS) for name in ("alpine", "frontier", "fjord")}
            for name, cost in costs.items():
                print(f"{name} {options} -o {output}: {cost.user:.2f} s, "
                      f"{cost.user / costs['alpine'].user:.2f} of alpine, {cost.peak:.0f} MiB",
                      flush=True)


if __name__ == "__main__":
    main()
