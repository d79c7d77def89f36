#!/usr/bin/python3
"""Measures the file writers as whole processes.

    bench/files.py [png] [start] [memory] [scaling]     all four by default

Files go to a temporary folder (see TMPDIR), which needs 4 GiB free for `memory`.
"""

import array
import ctypes
import ctypes.util
import os
import time
from pathlib import Path

from timing import render, run_parts

W3 = "--preset lesson --octaves 6 --spacing 0.00390625 --warp 0.5 --warp-levels 3 --ridge squared"


def libpng_defaults(samples: bytes, side: int, output: str) -> float:
    """Gives the seconds that libpng takes to write big-endian 16-bit gray with no settings."""
    png, libc = ctypes.CDLL(ctypes.util.find_library("png16")), ctypes.CDLL(None)
    pointer = ctypes.c_void_p
    for function in (png.png_get_libpng_ver, png.png_create_write_struct,
                     png.png_create_info_struct, libc.fopen):
        function.restype = pointer
    rows = [samples[2 * side * row:2 * side * (row + 1)] for row in range(side)]
    start = time.perf_counter()
    file = pointer(libc.fopen(output.encode(), b"wb"))
    writer = pointer(png.png_create_write_struct(pointer(png.png_get_libpng_ver(None)),
                                                 None, None, None))
    info = pointer(png.png_create_info_struct(writer))
    png.png_init_io(writer, file)
    png.png_set_IHDR(writer, info, side, side, 16, 0, 0, 0, 0)
    png.png_write_info(writer, info)
    png.png_write_image(writer, (ctypes.c_char_p * side)(*rows))
    png.png_write_end(writer, None)
    png.png_destroy_write_struct(ctypes.byref(writer), ctypes.byref(info))
    libc.fclose(file)
    return time.perf_counter() - start


def compare_png() -> None:
    options = f"{W3} --size 4096 --backend cpu"
    render(options, "a.r16")
    samples = array.array("H", Path("a.r16").read_bytes())
    samples.byteswap()
    rounds = [(render(options, "ours.png").seconds,
               libpng_defaults(samples.tobytes(), 4096, "lib.png")) for _ in range(5)]
    ours, theirs = (min(times) for times in zip(*rounds))
    size = os.path.getsize("ours.png") / os.path.getsize("lib.png")
    print(f"W3 to a 4096x4096 PNG: {ours:.3f} s; libpng's defaults encode it in {theirs:.3f} s, "
          f"{theirs / ours:.1f} times as long; our file is {size:.3f} times the size")


def measure_start() -> None:
    for backend in "cpu", "auto":
        best = render(f"{W3} --size 512 --backend {backend}", "a.png", rounds=20).seconds
        print(f"W3 to a 512x512 PNG, --backend {backend}: {1000 * best:.1f} ms")


def measure_memory() -> None:
    for name, options in ("W3", W3), ("alpine", "--preset alpine"):
        for side, output in (16384, "a.png"), (32768, "a.tif"):
            seconds, _, _, peak = render(f"{options} --size {side} --backend cpu", output)
            print(f"{name} to {side}x{side} {output[1:]}: peak {peak:.0f} MiB, {seconds:.1f} s, "
                  f"{os.path.getsize(output) / 2**20:.0f} MiB written")
            os.unlink(output)


def measure_scaling() -> None:
    for output in "a.png", "a.tif":
        small, large = (render(f"{W3} --size {side} --backend cpu", output, rounds=3).seconds
                        for side in (4096, 12953))
        print(f"W3 to {output[1:]}: ten times the samples take {large / small:.1f} times as long "
              f"({small:.3f} s, {large:.3f} s)")


def main() -> None:
    # A child's peak counts this process's own, so `memory` comes before `png` fills it.
    run_parts({"memory": measure_memory, "scaling": measure_scaling, "start": measure_start,
               "png": compare_png}, __doc__)


if __name__ == "__main__":
    main()
