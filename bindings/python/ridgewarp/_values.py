"""Python's values as those of a recipe's keys. The parameter table says what each key takes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import pointer, real_array
from ._errors import InvalidError
from ._native import CData, call, core, decode, encode, ffi, libc

ARRAY_NAME = "<array>"  # stands in a recipe where a file's name would


@dataclass(frozen=True, eq=False)
class Raster:
    """An array for the key `input`, with what a bare one cannot say."""
    samples: ArrayLike
    spacing: float = 0
    """Meters between samples. With 0, the array is laid over the recipe's frame."""
    in_meters: bool = True
    """Otherwise 0 to 1, which spans `base` to `base` + `height`."""


@dataclass(frozen=True)
class Ramp:
    """Colors for the key `ramp`. A stop is a height in meters, or a share of `display-range` such
    as "40%", with red, green, blue and perhaps alpha, from 0 to 255."""
    stops: Sequence[tuple[float | str, Sequence[int]]]
    hinged: bool = False
    """Shares run from -100% at the bottom, through 0 at 0 meters, to 100% at the top."""


Value: TypeAlias = (str | float | os.PathLike[str] | Sequence[float] | Sequence[Sequence[float]]
                    | NDArray[Any] | np.generic | Raster | Ramp | None)
"""What a key can be set to. None gives it its default again."""

Stated: TypeAlias = bool | int | float | str | tuple[float, ...]
"""What a key is read as."""


def is_content(key: str, value: Value) -> bool:
    """Whether the value stands for the content of a file."""
    if isinstance(value, (Raster, Ramp)):
        return True
    takes_array = key.rpartition(".")[2] in ("input", "mask", "file", "material")
    return takes_array and not isinstance(value, (str, os.PathLike, type(None)))


def is_in_meters(content: Value) -> bool:
    """Of the content of an `input`, or None."""
    return content.in_meters if isinstance(content, Raster) else content is not None


def text_of(key: str, value: object, separator: str = ",") -> str:
    """As it would stand in a recipe file. Python prints floats with every digit that counts."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.path.join(os.getcwd(), value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (str, int, float)):
        return str(value)
    if isinstance(value, (tuple, list)):
        parts = [text_of(key, each) for each in value]
        return (" " if any("," in part for part in parts) else separator).join(parts)
    raise TypeError(f"{key} cannot be a {type(value).__name__}")


def key_text(key: str, value: Value) -> str:
    row = core.rw_parameter_find(encode(key))
    is_size = row and row.type == core.RW_PARAMETER_INTEGER
    return text_of(key, value, "x" if is_size else ",")


def stated(row: CData, text: str) -> Stated:
    """The reverse of key_text. Words such as "auto" stay words."""
    if row.type == core.RW_PARAMETER_BOOLEAN:
        return text == "true"
    if row.type not in (core.RW_PARAMETER_INTEGER, core.RW_PARAMETER_REAL) or text[0].isalpha():
        return text
    return typed(row, [float(part) for part in text.replace("x", ",").split(",")])


def typed(row: CData, numbers: list[float]) -> Stated:
    if row.type == core.RW_PARAMETER_BOOLEAN:
        return bool(numbers[0])
    if row.choices:
        return decode(row.choices[int(numbers[0])])
    if row.type == core.RW_PARAMETER_INTEGER:
        numbers = [int(number) for number in numbers]
    return numbers[0] if len(numbers) == 1 else tuple(numbers)


def _attach_ramp(recipe: CData, key: str, ramp: Ramp) -> None:
    stops = ffi.new("rw_ramp_stop[]", len(ramp.stops))
    for stop, (place, color) in zip(stops, ramp.stops):
        if len(color) not in (3, 4) or not all(0 <= part <= 255 for part in color):
            raise InvalidError(f"{key} has the color {color}; use 3 or 4 numbers from 0 to 255")
        stop.relative = isinstance(place, str) and place.endswith("%")
        stop.value = float(str(place)[:-1]) / 100 if stop.relative else float(place)
        stop.color = [*color, 255][:4]
    call(core.rw_recipe_attach_stops, recipe, encode(key), encode(ARRAY_NAME), stops, len(stops),
         ramp.hinged)


def _attach_material(recipe: CData, pixels: NDArray[Any]) -> None:
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)):
        raise InvalidError(f"material is {pixels.dtype} of the shape {pixels.shape}; "
                           "use uint8 of (rows, columns, 3 or 4)")
    height, width, channels = pixels.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., :channels] = pixels
    call(core.rw_recipe_attach_material, recipe, encode(ARRAY_NAME), pointer("uint8_t", rgba),
         width, height)


def _attach_raster(recipe: CData, key: str, given: Raster) -> None:
    samples = real_array(key, given.samples, np.float32)
    if samples.ndim != 2 or samples.size == 0:
        raise InvalidError(f"{key} has the shape {samples.shape}; use (rows, columns)")
    raster = ffi.new("rw_raster *", {"height": samples.shape[0], "width": samples.shape[1],
                                     "in_meters": given.in_meters, "spacing": given.spacing})
    is_input = key.rpartition(".")[2] == "input"
    whole_meters = is_input and given.in_meters and np.asarray(given.samples).dtype.kind in "iu"
    encoded_key = encode(key)
    raster.samples = copy = libc.malloc(samples.nbytes)
    if not copy:
        raise MemoryError
    ffi.memmove(copy, samples, samples.nbytes)
    call(core.rw_recipe_adopt_raster, recipe, encoded_key, encode(ARRAY_NAME), raster,
         float(whole_meters), libc.free)


def assign(recipe: CData, key: str, value: Value) -> None:
    if value is None:
        call(core.rw_recipe_unset, recipe, encode(key))
    elif not is_content(key, value):
        call(core.rw_recipe_set, recipe, encode(key), encode(key_text(key, value)))
    elif isinstance(value, Ramp):
        _attach_ramp(recipe, key, value)
    elif isinstance(value, Raster):
        _attach_raster(recipe, key, value)
    elif key == "material":
        _attach_material(recipe, np.asarray(value))
    else:
        _attach_raster(recipe, key, Raster(np.asanyarray(value)))
