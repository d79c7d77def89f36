"""NumPy arrays as the library's arrays of structs."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidError
from ._native import CData, ffi

_VECTORS = "rw_point", "rw_position"  # structs of doubles, which are handier as a last axis


def _dtype(kind: CData) -> "np.dtype[Any]":
    size = ffi.sizeof(kind)
    if kind.cname in _VECTORS:
        return np.dtype((np.float64, (len(kind.fields),)))
    if kind.kind == "array":
        return np.dtype((_dtype(kind.item), (kind.length,)))
    if kind.kind == "struct":
        return np.dtype({"names": [name for name, _ in kind.fields],
                         "formats": [_dtype(field.type) for _, field in kind.fields],
                         "offsets": [field.offset for _, field in kind.fields],
                         "itemsize": size})
    if kind.cname in ("float", "double"):
        return np.dtype(f"f{size}")
    return np.dtype(f"i{size}" if int(ffi.cast(kind, -1)) < 0 else f"u{size}")


@cache
def dtype_of(struct: str) -> "np.dtype[Any]":
    return _dtype(ffi.typeof(struct))


def pointer(struct: str, array: NDArray[Any]) -> CData:
    """The result keeps the array alive."""
    return ffi.from_buffer(f"{struct}[]", array)


def copied(struct: str, items: CData, count: int) -> NDArray[Any]:
    array = np.zeros(count, dtype_of(struct))
    ffi.memmove(array, items, array.nbytes)
    return array


def real_array(name: str, values: ArrayLike, dtype: type[np.floating[Any]]) -> NDArray[Any]:
    """Masked values become NaN, for the library to refuse."""
    try:
        array = np.asanyarray(values)
    except ValueError as error:
        raise InvalidError(f"{name} is no array: {error}") from None
    if array.dtype.kind not in "biuf":
        raise InvalidError(f"{name} holds {array.dtype}; use real numbers")
    if isinstance(array, np.ma.MaskedArray):
        array = np.where(array.mask, np.nan, array.data)
    return np.require(np.asarray(array), dtype, ["C", "A"])


def vectors(name: str, values: ArrayLike, *axes: str) -> NDArray[np.float64]:
    array = real_array(name, values, np.float64)
    if array.shape == (0,):
        return array.reshape(0, len(axes))
    if array.shape[-1:] != (len(axes),):
        raise InvalidError(f"{name} has the shape {array.shape}; "
                           f"use (..., {len(axes)}), for {', '.join(axes)}")
    return array
