"""The C libraries. Their interface is read from the headers that they were built with, so no
declaration, layout or enumerator is repeated here. cffi releases the GIL in every call."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import cffi

from ._errors import Error, FailedError, InvalidError, UnavailableError

CData: TypeAlias = Any
"""A pointer, array or struct of cffi's."""

_FOLDER = Path(__file__).parent / "native"
_HEADERS = "ridgewarp.h", "ridgewarp_game.h", "ridgewarp_files.h", "pace.h"


def _declarations(header: str) -> str:
    """cffi has no preprocessor, but takes macros that are whole numbers."""
    code = re.sub(r"/\*.*?\*/", "", (_FOLDER / header).read_text("utf-8"), flags=re.DOTALL)
    code = re.sub(r"#ifdef __cplusplus.*?#endif", "", code, flags=re.DOTALL)
    return re.sub(r"^#(?!define \w+ \d+ *$).*|RW_API", "", code, flags=re.MULTILINE)


ffi = cffi.FFI()
ffi.cdef("".join(map(_declarations, _HEADERS)) + "void *malloc(size_t); void free(void *);")
core = ffi.dlopen(str(_FOLDER / "libridgewarp.so.0"))
files = ffi.dlopen(str(_FOLDER / "libridgewarp-files.so.0"))
pace = ffi.dlopen(str(_FOLDER / "libpace.so"))
libc = ffi.dlopen(None)

_EXCEPTIONS: dict[int, type[Exception]] = {
    core.RW_INVALID: InvalidError,
    core.RW_NO_MEMORY: MemoryError,
    core.RW_UNAVAILABLE: UnavailableError,
    core.RW_FAILED: FailedError,
}


def encode(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InvalidError(f"{text!r} holds a null character")
    return encoded


def decode(letters: CData) -> str:
    return os.fsdecode(ffi.string(letters)) if letters else ""


def exception(status: int, error: CData) -> Exception:
    return _EXCEPTIONS.get(status, Error)(ffi.string(error.message).decode(errors="replace"))


def call(function: CData, *arguments: object) -> None:
    """Calls a function that ends in an rw_error, and raises that."""
    error = ffi.new("rw_error *")
    if status := function(*arguments, error):
        raise exception(status, error)


def create(kind: str, destroy: CData, function: CData, *arguments: object) -> CData:
    """Calls a function that makes an object, which then lives as long as the result does."""
    made = ffi.new(f"{kind} **")
    call(function, *arguments, made)
    return ffi.gc(made[0], destroy)


def written(function: CData, *arguments: object) -> str:
    """The text of a function that works as snprintf does."""
    text = ffi.new("char[]", function(*arguments, ffi.NULL, 0) + 1)
    function(*arguments, text, len(text))
    return decode(text)


def rows(row_at: Callable[[int], CData]) -> Iterator[CData]:
    """The rows of a table that ends with NULL."""
    for index in count():
        if not (row := row_at(index)):
            return
        yield row


def names(name_at: Callable[[int], CData]) -> list[str]:
    return [decode(name) for name in rows(name_at)]


class Settings:
    """An array of rw_setting, with the texts that it points to."""

    def __init__(self, pairs: list[tuple[str, str]]) -> None:
        self._texts = [[ffi.new("char[]", encode(text)) for text in pair] for pair in pairs]
        self.array = ffi.new("rw_setting[]", self._texts)
