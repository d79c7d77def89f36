"""PNG and EXR files of kinds that GDAL does not write, and EXR read through the OpenEXR tools."""

import re
import struct
import subprocess
import zlib
from pathlib import Path
from typing import Any, Iterable

import numpy as np
from numpy.typing import NDArray

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def tool(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True,
                          text=True).stdout


def png_chunks(path: Path) -> list[tuple[bytes, bytes]]:
    data, chunks, start = path.read_bytes(), [], 8
    while start < len(data):
        size, kind = struct.unpack_from(">I4s", data, start)
        chunks.append((kind, data[start + 8:start + 8 + size]))
        start += 12 + size
    return chunks


def write_chunks(path: Path, chunks: Iterable[tuple[bytes, bytes]]) -> None:
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks))


def write_png(path: Path, pixels: NDArray[Any], color_type: int, interlaced: bool = False,
              extra: Iterable[tuple[bytes, bytes]] = ()) -> None:
    pixels = pixels.astype(pixels.dtype.newbyteorder(">"))
    passes = [pixels[y::down, x::across] for x, y, across, down in ADAM7]
    rows = b"".join(b"\0" + row.tobytes() for part in (passes if interlaced else [pixels])
                    for row in part if row.size)
    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8 * pixels.itemsize,
                         color_type, 0, 0, interlaced)
    write_chunks(path, [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")])


def write_exr(path: Path, channels: dict[str, NDArray[Any]], corner: int = 0) -> None:
    """Uncompressed scan lines of float16 or float32, whose data window starts at `corner`."""
    names = sorted(channels)
    height, width = channels[names[0]].shape
    listing = b"".join(name.encode() + struct.pack("<xi4xii", channels[name].itemsize // 2, 1, 1)
                       for name in names) + b"\0"
    window = struct.pack("<4i", corner, corner, corner + width - 1, corner + height - 1)
    one = struct.pack("<f", 1)
    attributes = [("channels", "chlist", listing), ("compression", "compression", b"\0"),
                  ("dataWindow", "box2i", window), ("displayWindow", "box2i", window),
                  ("lineOrder", "lineOrder", b"\0"), ("pixelAspectRatio", "float", one),
                  ("screenWindowCenter", "v2f", bytes(8)), ("screenWindowWidth", "float", one)]
    header = struct.pack("<ii", 20000630, 2) + b"".join(
        f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
        for name, kind, value in attributes) + b"\0"
    rows = [b"".join(channels[name][y].tobytes() for name in names) for y in range(height)]
    offsets = len(header) + 8 * height + np.arange(height, dtype="<i8") * (8 + len(rows[0]))
    path.write_bytes(header + offsets.tobytes() + b"".join(
        struct.pack("<ii", corner + y, len(row)) + row for y, row in enumerate(rows)))


def read_exr(path: Path, width: int, height: int) -> dict[str, NDArray[np.float32]]:
    """Has exrmaketiled decode the file into one uncompressed tile, which ends its output."""
    plain = path.with_suffix(".plain.exr")
    tool("exrmaketiled", "-z", "none", "-t", width, height, path, plain)
    names = re.findall(r"^ +(\w+), 32-bit floating-point", tool("exrheader", plain), re.MULTILINE)
    tile = np.frombuffer(plain.read_bytes()[-4 * width * height * len(names):], "<f4")
    plain.unlink()
    return {name: tile.reshape(height, -1, width)[:, index] for index, name in enumerate(names)}
