"""Regions of samples: layers, pictures and readings."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import pointer
from ._context import Context, run
from ._errors import InvalidError
from ._native import CData, call, core, encode, ffi, files
from ._recipe import Recipe, handle_of, region_of
from ._watch import Progress

_FLOAT = np.dtype(np.float32)
_PIXELS: dict[int, "np.dtype[Any]"] = {8: np.dtype(np.uint8), 16: np.dtype(np.uint16)}


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A layer's picture. A notebook shows it, and NumPy and Matplotlib take it as an array."""
    pixels: NDArray[Any]
    """(rows, columns) of gray or (rows, columns, 4) of RGBA; uint16 for `height`, else uint8."""

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def __repr__(self) -> str:
        return f"<ridgewarp.Picture: {self.pixels.dtype} of {self.pixels.shape}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes 8-bit RGB as .png, .jpg, .tga or .bmp. `export` keeps every bit and the recipe."""
        height, width = self.pixels.shape[:2]
        rgb = np.empty((height, width, 3), np.uint8)
        rgb[...] = np.atleast_3d(self.pixels)[..., :3] >> 8 * (self.pixels.itemsize - 1)
        call(files.rw_picture_save, encode(path), pointer("uint8_t", rgb), width, height)

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory(prefix="ridgewarp-") as folder:
            path = Path(folder, "picture.png")
            self.save(path)
            return path.read_bytes()


class Bounds(NamedTuple):
    low: float
    high: float


def _find_layer(recipe: CData, name: str) -> int:
    layer = ffi.new("rw_layer *")
    call(core.rw_recipe_find_layer, recipe, encode(name), layer)
    return int(layer[0])


def _room(layer: int, name: str, encoding: int, region: CData,
          out: NDArray[Any] | None) -> NDArray[Any]:
    info = core.rw_layer_describe(layer)
    channels, dtype = ((info.data_channels, _FLOAT) if encoding == core.RW_DATA
                       else (info.picture_channels, _PIXELS[info.picture_bits]))
    if channels == 0:
        raise InvalidError(f"{name} is a picture, not data; use ridgewarp.picture")
    shape = (region.height, region.width, channels)[:3 if channels > 1 else 2]
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or (out.shape, out.dtype) != (shape, dtype):
        raise InvalidError(f"out must be an array of {dtype} with the shape {shape}")
    if not (out.flags.writeable and out.flags.aligned and out[:1].flags.c_contiguous
            and (len(out) < 2 or out.strides[0] >= out[0].nbytes)):
        raise InvalidError("out must be writable and aligned, with its rows in order and no gaps "
                           "within a row")
    return out


def _render(recipe: Recipe, wanted: list[tuple[str, int]], region: tuple[int, int, int, int] | None,
            context: Context | None, progress: Progress | None,
            out: NDArray[Any] | None = None) -> list[NDArray[Any]]:
    handle = handle_of(recipe)
    window = region_of(handle, region)
    outputs = ffi.new("rw_output[]", len(wanted))
    arrays = []
    for output, (name, encoding) in zip(outputs, wanted):
        output.layer, output.encoding = _find_layer(handle, name), encoding
        array = _room(output.layer, name, encoding, window, out)
        output.samples = ffi.from_buffer(array[:1])
        output.row_bytes = array.strides[0] if len(array) > 1 else 0
        arrays.append(array)
    run(context, progress, core.rw_render, handle, window, outputs, len(outputs))
    return arrays


def render(recipe: Recipe, layer: str = "height", *,
           region: tuple[int, int, int, int] | None = None, out: NDArray[np.float32] | None = None,
           context: Context | None = None, progress: Progress | None = None) -> NDArray[np.float32]:
    """The data of a layer or a step, as (rows, columns) or (rows, columns, channels), north row
    first. `region` is (x, y, width, height) in samples, and by default the recipe's image. `out`
    may be a window of a larger array."""
    return _render(recipe, [(layer, core.RW_DATA)], region, context, progress, out)[0]


def picture(recipe: Recipe, layer: str = "terrain", *,
            region: tuple[int, int, int, int] | None = None, context: Context | None = None,
            progress: Progress | None = None) -> Picture:
    """The picture of a layer or a step."""
    return Picture(_render(recipe, [(layer, core.RW_PICTURE)], region, context, progress)[0])


def render_layers(recipe: Recipe, data: Sequence[str] = (), pictures: Sequence[str] = (), *,
                  region: tuple[int, int, int, int] | None = None, context: Context | None = None,
                  progress: Progress | None = None) -> list[NDArray[Any]]:
    """Several layers from one computation: the data of some, then the pixels of others."""
    if isinstance(data, str) or isinstance(pictures, str):
        raise TypeError("data and pictures are lists of names")
    wanted = [(name, core.RW_DATA) for name in data]
    wanted += [(name, core.RW_PICTURE) for name in pictures]
    return _render(recipe, wanted, region, context, progress)


def height_bounds(recipe: Recipe, *, region: tuple[int, int, int, int] | None = None,
                  tolerance: float = 0, context: Context | None = None,
                  progress: Progress | None = None) -> Bounds:
    """Heights that no sample passes, each within `tolerance` meters of the lowest or highest."""
    handle, bounds = handle_of(recipe), ffi.new("rw_bounds *")
    run(context, progress, core.rw_height_bounds, handle, region_of(handle, region), tolerance,
        bounds)
    return Bounds(bounds.low, bounds.high)


def fingerprint(recipe: Recipe, *, region: tuple[int, int, int, int] | None = None,
                context: Context | None = None, progress: Progress | None = None) -> str:
    """The hash of the heights, as `ridgewarp stats` prints it."""
    handle, stats = handle_of(recipe), ffi.new("rw_stats *")
    run(context, progress, core.rw_measure, handle, region_of(handle, region), core.RW_LAYER_GRAY,
        stats)
    return f"{stats.fingerprint:016x}"
