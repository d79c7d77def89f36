"""Regions of samples: layers, pictures and readings."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import pointer
from ._context import Context, run
from ._errors import InvalidError
from ._native import CData, call, core, encode, ffi, files
from ._recipe import Recipe, handle_of, region_of
from ._tables import layers
from ._watch import Progress

_Layout: TypeAlias = tuple[int, int, "np.dtype[Any]"]  # an rw_layer, its channels and their type
_Output: TypeAlias = tuple[int, int, CData, int]  # the fields of an rw_output

_DATA, _PICTURE = core.RW_DATA, core.RW_PICTURE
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


def _layout(layer: int, encoding: int) -> _Layout:
    info = core.rw_layer_describe(layer)
    channels, dtype = ((info.data_channels, _FLOAT) if encoding == _DATA
                       else (info.picture_channels, _PIXELS[info.picture_bits]))
    return layer, channels, dtype


# Each call into C costs microseconds once a render has emptied the processor's caches, so the
# layers of every recipe are looked up once.
_LAYOUTS = {(name, encoding): _layout(layer, encoding)
            for layer, name in enumerate(layers()) for encoding in (_DATA, _PICTURE)}


def _find_layout(recipe: CData, name: str, encoding: int) -> _Layout:
    layer = ffi.new("rw_layer *")
    call(core.rw_recipe_find_layer, recipe, encode(name), layer)
    return _layout(layer[0], encoding)


def _check_room(out: NDArray[Any], shape: tuple[int, ...], dtype: "np.dtype[Any]") -> None:
    if not isinstance(out, np.ndarray) or (out.shape, out.dtype) != (shape, dtype):
        raise InvalidError(f"out must be an array of {dtype} with the shape {shape}")
    if not (out.flags.writeable and out.flags.aligned and out[:1].flags.c_contiguous
            and (len(out) < 2 or out.strides[0] >= out[0].nbytes)):
        raise InvalidError("out must be writable and aligned, with its rows in order and no gaps "
                           "within a row")


def _output(recipe: CData, name: str, encoding: int, region: CData,
            out: NDArray[Any] | None = None) -> tuple[NDArray[Any], _Output]:
    layer, channels, dtype = _LAYOUTS.get((name, encoding)) or _find_layout(recipe, name, encoding)
    if channels == 0:
        raise InvalidError(f"{name} is a picture, not data; use ridgewarp.picture")
    shape = (region.height, region.width, channels)[:3 if channels > 1 else 2]
    if out is None:
        out = np.empty(shape, dtype)
        return out, (layer, encoding, ffi.from_buffer(out), 0)
    _check_room(out, shape, dtype)
    return out, (layer, encoding, ffi.from_buffer(out[:1]), out.strides[0] if len(out) > 1 else 0)


def render(recipe: Recipe, layer: str = "height", *,
           region: tuple[int, int, int, int] | None = None, out: NDArray[np.float32] | None = None,
           context: Context | None = None, progress: Progress | None = None) -> NDArray[np.float32]:
    """The data of a layer or a step, as (rows, columns) or (rows, columns, channels), north row
    first. `region` is (x, y, width, height) in samples, and by default the recipe's image. `out`
    may be a window of a larger array."""
    handle = handle_of(recipe)
    window = region_of(handle, region)
    out, output = _output(handle, layer, _DATA, window, out)
    run(context, progress, core.rw_render, handle, window, [output], 1)
    return out


def picture(recipe: Recipe, layer: str = "terrain", *,
            region: tuple[int, int, int, int] | None = None, context: Context | None = None,
            progress: Progress | None = None) -> Picture:
    """The picture of a layer or a step."""
    return Picture(*render_layers(recipe, (), [layer], region=region, context=context,
                                  progress=progress))


def render_layers(recipe: Recipe, data: Sequence[str] = (), pictures: Sequence[str] = (), *,
                  region: tuple[int, int, int, int] | None = None, context: Context | None = None,
                  progress: Progress | None = None) -> list[NDArray[Any]]:
    """Several layers from one computation: the data of some, then the pixels of others."""
    if isinstance(data, str) or isinstance(pictures, str):
        raise TypeError("data and pictures are lists of names")
    handle = handle_of(recipe)
    window = region_of(handle, region)
    made = [_output(handle, name, _DATA, window) for name in data]
    made += [_output(handle, name, _PICTURE, window) for name in pictures]
    run(context, progress, core.rw_render, handle, window, [each for _, each in made], len(made))
    return [array for array, _ in made]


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
