#!/usr/bin/python3
"""Measures the peak memory and time of reading a 16384x16384 input, whose floats take 1024 MiB.

Files go to a temporary folder (see TMPDIR), which needs 3 GiB free. It needs gdal-bin.
"""

import os
import subprocess

from timing import render, temporary_folder

SOURCE = "--preset lesson --octaves 4 --size 16384 --spacing 1 --scale 6000 --height 900"
BYTES = "-ot Byte -scale -900 900"
CASES = {
    "tiled.tif": "-co TILED=YES",
    "strip.tif": "-co BLOCKYSIZE=16384 -co COMPRESS=ZSTD -co ZSTD_LEVEL=1 -ot Int16",
    "voids.tif": "-ot UInt16 -a_nodata 0",  # all that is under the sea
    "bits.tif": f"{BYTES} 0 15 -co NBITS=4",
    "gray.jpg": BYTES,
    "color.jpg": f"{BYTES} -b 1 -b 1 -b 1",
    "gdal.bil": "-of EHdr",
}
RESAMPLINGS = ("--size 8192", "--size 4096", "--size 1024", "--size 49152 --window 0,0,512,512")


def report(name: str, options: str) -> None:
    seconds, _, _, peak = render(f"--input {name} {options} --backend cpu", "out.tif")
    print(f"{name} {options}: peak {peak:.0f} MiB, {seconds:.1f} s", flush=True)


def measure(name: str) -> None:
    report(name, "--window 0,0,64,64")
    for options in RESAMPLINGS if name == "strip.tif" else ():
        report(name, options)
    os.unlink(name)


def main() -> None:
    with temporary_folder():
        render(f"{SOURCE} -o ours.png -o ours.r16 -o ours.exr", "source.tif")
        for name in "ours.png", "ours.r16", "ours.exr":
            measure(name)
        for name, options in CASES.items():
            subprocess.run(f"gdal_translate -q {options} source.tif {name}".split(), check=True)
            measure(name)


if __name__ == "__main__":
    main()
