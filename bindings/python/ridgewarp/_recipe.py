"""Recipes. A change is made to a clone, which then takes the recipe's place. So a change that fails
leaves nothing behind, and a call in another thread keeps the recipe that it began with."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ._errors import InvalidError
from ._native import CData, Settings, call, core, create, encode, ffi, files, names, written
from ._tables import parameters
from ._values import (ARRAY_NAME, Stated, Value, assign, is_content, is_in_meters, key_text, stated,
                      typed)


class Region(NamedTuple):
    """A rectangle of samples, counted from `origin`. It may lie anywhere: the world has no edge."""
    x: int
    y: int
    width: int
    height: int


class Sources:
    """Where on the Earth inputs lie. A recipe shares this, and its lock, with its copies."""

    def __init__(self) -> None:
        self.handle = create("rw_sources", files.rw_sources_destroy, files.rw_sources_create)
        self.lock = threading.RLock()
        self.target: Value = None


def _made(function: CData, *arguments: object) -> CData:
    return create("rw_recipe", core.rw_recipe_destroy, function, *arguments)


def clone(handle: CData) -> CData:
    return _made(core.rw_recipe_clone, handle)


def _spelled(keys: Mapping[str, Value]) -> dict[str, Value]:
    return {key if "." in key else key.lower().replace("_", "-"): value
            for key, value in keys.items()}


def _after_loading(keys: Mapping[str, Value]) -> list[str]:
    """The loader takes text alone, and would refuse a source or a step whose array is to come."""
    arrays = [key for key, value in keys.items() if is_content(key, value)]
    in_steps = any("." in key for key in arrays)
    return [key for key in keys if key in arrays or (in_steps and "." in key)
            or (key == "source" and "input" in arrays)]


class Recipe:
    """All that decides a terrain: keys, steps, and the files and arrays that they name.

    Keys are those of recipe files, with _ for -. A step's are "NAME.KEY".

    >>> world = Recipe("alpine", seed=3, size=(2048, 1024))
    >>> world["erosion"] = 0.8
    >>> world.add_step("town", "pad", circle=(3000, 2600, 250))
    """

    _handle: CData
    _sources: Sources

    def __init__(self, preset: str | None = None, **keys: Value) -> None:
        """Starts from a preset, or else from the neutral defaults. With `target`, it has the size
        and the conventions of that engine."""
        keys = _spelled(keys)
        if preset is None and not isinstance(keys.get("input"), (str, os.PathLike)):
            # The loader would take a recipe that names no source for a wish to see the showcase.
            source = "noise" if keys.get("input") is None else "file"
            keys["source"] = keys.get("source") or source
        self._load(ffi.NULL, {"preset": preset, **keys})

    @staticmethod
    def load(path: str | os.PathLike[str], /, **keys: Value) -> "Recipe":
        """Reads a recipe file, or the recipe inside a PNG, TIFF or EXR, and changes these keys."""
        recipe = object.__new__(Recipe)
        recipe._load(encode(path), _spelled(keys))
        return recipe

    @staticmethod
    def parse(text: str, /, **keys: Value) -> "Recipe":
        """The same for the text of a recipe file. Names in it are from the working folder."""
        recipe, encoded = Recipe(), encode(text)
        call(core.rw_recipe_parse, recipe._handle, encoded, len(encoded), b"recipe")
        recipe.update(keys)
        return recipe

    def _load(self, path: CData, keys: dict[str, Value]) -> None:
        keys = {key: value for key, value in keys.items() if value is not None}
        # Only square cells give true slopes and distances.
        keys.setdefault("square-cells", True)
        later = {key: keys.pop(key) for key in _after_loading(keys)}
        if "source" in later and not path and "preset" not in keys:
            keys["source"] = "noise"
        settings = Settings([(key, key_text(key, value)) for key, value in keys.items()])
        self._sources = Sources()
        self._sources.target = keys.get("target")
        self._handle = _made(files.rw_recipe_load, path, settings.array, len(keys),
                             self._sources.handle)
        made_otherwise = (path or "preset" in keys) and self["source"] != "file"
        if made_otherwise and is_in_meters(later.get("input")):
            raise InvalidError("this recipe's base and warp would move the heights of the input; "
                               "use Recipe(input=...) with the keys that you want, or give a file")
        if later:
            self.update(later)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the complete recipe file."""
        self._refuse_arrays("saved")
        call(files.rw_recipe_save, self._handle, encode(path))

    def _refuse_arrays(self, done: str) -> None:
        for key in self:
            if self[key] == ARRAY_NAME:
                raise InvalidError(f"a recipe cannot be {done} while {key} is an array; use a file")

    def _with_handle(self, handle: CData) -> "Recipe":
        recipe = object.__new__(Recipe)
        recipe._handle, recipe._sources = handle, self._sources
        return recipe

    @contextmanager
    def _changing(self) -> Iterator[CData]:
        with self._sources.lock:
            changed = clone(self._handle)
            yield changed
            call(files.rw_recipe_load_files, changed, self._sources.handle)
            self._handle = changed

    def update(self, keys: Mapping[str, Value] | None = None, /, **more: Value) -> None:
        """Sets keys, all or none, and reads the files that they name. An `input` without a
        `source` means source = file."""
        given = {**(keys or {}), **more}
        with self._changing() as changed:
            for key, value in given.items():
                assign(changed, key, value)
            if given.get("input") is not None and "source" not in given:
                if written(core.rw_recipe_get, changed, b"input") != "none":
                    assign(changed, "source", "file")

    def replace(self, keys: Mapping[str, Value] | None = None, /, **more: Value) -> "Recipe":
        """A copy with these keys changed."""
        recipe = self.copy()
        recipe.update(keys, **more)
        return recipe

    def copy(self) -> "Recipe":
        return self._with_handle(self._handle)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Recipe":
        return self.copy()

    def at_detail(self, level: int) -> "Recipe":
        """The same world at another level of detail. Each level up doubles the spacing."""
        handle = self._handle
        detail = core.rw_recipe_detail(handle, level)
        return self._with_handle(_made(core.rw_recipe_at_detail, handle, detail))

    def check(self) -> None:
        """Raises InvalidError unless the values fit together. Rendering checks this too."""
        call(core.rw_recipe_check, self._handle)

    # Keys

    def _row(self, key: str) -> CData:
        row = core.rw_recipe_parameter(self._handle, encode(key))
        if not row:
            call(core.rw_recipe_unset, clone(self._handle), encode(key))  # suggests another key
            raise InvalidError(f"unknown key {key}")
        return row

    def __getitem__(self, key: str) -> Stated:
        """A key's value as it was set, which may be "auto"."""
        text = written(core.rw_recipe_get, self._handle, encode(key))
        return text if text and key.endswith(".type") else stated(self._row(key), text)

    def effective(self, key: str) -> Stated:
        """A key's value with "auto" worked out."""
        row = self._row(key)
        if row.type in (core.RW_PARAMETER_FILE, core.RW_PARAMETER_TEXT):
            return self[key]
        numbers = ffi.new("double[]", core.RW_MAX_COMPONENTS)
        count = core.rw_recipe_numbers(self._handle, encode(key), numbers)
        if count == 0:
            self.check()
            return self[key]
        return typed(row, list(numbers)[:count])

    def __setitem__(self, key: str, value: Value) -> None:
        self.update({key: value})

    def __delitem__(self, key: str) -> None:
        self.update({key: None})

    def __contains__(self, key: str) -> bool:
        return bool(core.rw_recipe_get(self._handle, encode(key), ffi.NULL, 0))

    def __iter__(self) -> Iterator[str]:
        yield from parameters()
        for name, kind in self.steps.items():
            yield from (f"{name}.{key}" for key in ("type", *parameters(kind)))

    # Steps

    @property
    def steps(self) -> dict[str, str]:
        """The name and type of each step, in order."""
        handle = self._handle
        listed = names(lambda index: core.rw_recipe_step_at(handle, index).name)
        return {name: written(core.rw_recipe_get, handle, encode(f"{name}.type"))
                for name in listed}

    def add_step(self, name: str, type: str, /, **keys: Value) -> None:
        """The new step comes last."""
        with self._changing() as changed:
            call(core.rw_recipe_add_step, changed, encode(name), encode(type))
            for key, value in keys.items():
                assign(changed, f"{name}.{key}", value)

    def _arrange(self, function: CData, *arguments: object) -> None:
        with self._changing() as changed:
            call(function, changed, *arguments)

    def remove_step(self, name: str) -> None:
        self._arrange(core.rw_recipe_remove_step, encode(name))

    def move_step(self, name: str, index: int) -> None:
        self._arrange(core.rw_recipe_move_step, encode(name), index)

    def rename_step(self, name: str, new_name: str) -> None:
        """Formulas follow."""
        self._arrange(core.rw_recipe_rename_step, encode(name), encode(new_name))

    def copy_step(self, name: str, new_name: str) -> None:
        """The copy comes right after its original."""
        self._arrange(core.rw_recipe_copy_step, encode(name), encode(new_name))

    # The whole

    @property
    def region(self) -> Region:
        """The recipe's whole image."""
        whole = core.rw_recipe_region(self._handle)
        return Region(whole.x, whole.y, whole.width, whole.height)

    @property
    def identity(self) -> int:
        """A hash of everything that decides the samples."""
        return int(core.rw_recipe_identity(self._handle))

    @property
    def shape_identity(self) -> int:
        """The same without what only changes the look."""
        return int(core.rw_recipe_shape_identity(self._handle))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Recipe):
            return NotImplemented
        return self.identity == other.identity

    def __str__(self) -> str:
        """The complete recipe file."""
        return written(core.rw_recipe_print, self._handle)

    def __repr__(self) -> str:
        whole = self.region
        return (f"<ridgewarp.Recipe {self.identity:016x}: {whole.width}x{whole.height} samples, "
                f"{len(self.steps)} steps>")

    def __reduce__(self) -> tuple[Callable[..., "Recipe"], tuple[str, int, Value]]:
        self._refuse_arrays("pickled")
        return _unpickled, (str(self), self.identity, self._sources.target)


def _unpickled(text: str, identity: int, target: Value) -> Recipe:
    recipe = Recipe.parse(text)
    recipe._sources.target = target
    if recipe.identity != identity:
        raise InvalidError("the recipe is no longer the one that was pickled; has a file changed?")
    return recipe


def handle_of(recipe: Recipe) -> CData:
    """The recipe as it is now. Nothing changes it while the result is held."""
    if not isinstance(recipe, Recipe):
        raise TypeError(f"a {type(recipe).__name__} is no Recipe")
    return recipe._handle


def region_of(handle: CData, region: tuple[int, int, int, int] | None) -> CData:
    if region is None:
        return core.rw_recipe_region(handle)
    if len(region) != 4:
        raise InvalidError(f"the region is {region}; use (x, y, width, height)")
    try:
        return ffi.new("rw_region *", tuple(region))[0]
    except OverflowError:
        raise InvalidError(f"the region {region} has a negative side, or is too far out") from None
