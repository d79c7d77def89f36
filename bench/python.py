#!/usr/bin/env python3
"""What the installed Python package adds to a render of 1024 x 1024 heights: bench/python.py."""

import time
from collections.abc import Callable
from statistics import median

import ridgewarp as rw
from ridgewarp._native import core, ffi, libc

SECONDS_A_CASE = 2.5
LEAST_RUNS = 3
PAUSE = 0.001  # so that no call finds the threads still awake from the one before
SIDE = 1024
CASES = {"8 octaves": rw.Recipe(size=SIDE),
         "8 octaves, warped": rw.Recipe(size=SIDE, warp=0.5),
         "hills": rw.Recipe("hills", size=SIDE)}


def bare_render(context: rw.Context, recipe: rw.Recipe) -> Callable[[], None]:
    """What a C program does: malloc, rw_render and free, with no progress callback."""
    output = ffi.new("rw_output *", {"layer": core.RW_LAYER_HEIGHT, "encoding": core.RW_DATA})
    arguments = (context._handle, recipe._handle, core.rw_recipe_region(recipe._handle), output, 1,
                 ffi.NULL)

    def render() -> None:
        output.samples = libc.malloc(SIDE * SIDE * ffi.sizeof("float"))
        if core.rw_render(*arguments) != core.RW_OK:
            raise RuntimeError("rw_render failed")
        libc.free(output.samples)

    return render


def timed(*calls: Callable[[], object]) -> list[list[float]]:
    """Takes the calls in turn, so that a change of load falls on all alike."""
    times: list[list[float]] = [[] for _ in calls]
    end = time.perf_counter() + SECONDS_A_CASE
    while len(times[0]) < LEAST_RUNS or time.perf_counter() < end:
        for own, call in zip(times, calls):
            time.sleep(PAUSE)
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return times


def main() -> None:
    with rw.Context("cpu") as context:
        context.set_cache("ground", 0)
        print(f"{context.name:26} C ms  Python ms   added")
        for name, recipe in CASES.items():
            bare, bound = timed(bare_render(context, recipe),
                                lambda: rw.render(recipe, context=context))
            added = median(ours / theirs for ours, theirs in zip(bound, bare)) - 1
            print(f"{name:22} {median(bare) * 1e3:8.2f} {median(bound) * 1e3:10.2f} {added:7.1%}")
        one = CASES["8 octaves"]
        least, = timed(lambda: rw.render(one, region=(0, 0, 1, 1), context=context))
        print(f"a render of one sample takes {median(least) * 1e6:.0f} us")


if __name__ == "__main__":
    main()
