"""Files and engine targets, as `ridgewarp render` writes them."""

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ._context import Context, chosen, run
from ._errors import ExportWarning, InvalidError
from ._native import CData, Settings, create, decode, ffi, files, names, pace
from ._recipe import Recipe, clone, handle_of
from ._values import assign, text_of
from ._watch import Progress

FileName: TypeAlias = str | os.PathLike[str]
Setting: TypeAlias = FileName | float | Sequence[int] | Sequence[str] | None

_SEPARATORS = {"tiles": "x", "shard": "/", "seeds": "-"}


class Exported(NamedTuple):
    written: int
    """Files of terrain, as are the next two."""
    reused: int
    removed: int
    unfinished_tiles: int
    bytes: int
    clipped: int
    """Heights outside what an output spans."""
    summary: str
    import_steps: str
    """How to import a target's files, or ""."""


def _setting(key: str, value: Setting) -> tuple[str, str]:
    if isinstance(value, range):
        if len(value) == 0 or value.step != 1:
            raise InvalidError(f"{key} is {value}; use a range that has numbers and no gaps")
        value = value[0], value[-1]
    return key.replace("_", "-"), text_of(key, value, _SEPARATORS.get(key, ","))


def _outputs(output: FileName | Mapping[str, FileName]) -> list[str]:
    if isinstance(output, Mapping):
        return [f"{layer}={os.fspath(path)}" for layer, path in output.items()]
    return [text_of("output", output)]


def _for_target(recipe: CData, target: object) -> CData:
    """The loader does this for a recipe that names its target from the start."""
    known = names(files.rw_target_name)
    if str(target).lower() not in known:
        return recipe
    fitted, info = clone(recipe), files.rw_target_describe(known.index(str(target).lower()))
    assign(fitted, "normal-green", "down" if info.green_down else "up")
    return fitted


def export(recipe: Recipe, output: FileName | Mapping[str, FileName], /,
           *more: FileName | Mapping[str, FileName], context: Context | None = None,
           progress: Progress | None = None, **settings: Setting) -> Exported:
    """Writes files, or the folder of a target. An output is a file's name, or a mapping from layers
    to names. `settings` are the options of `ridgewarp render`, such as target, tiles and resume.

    >>> export(world, "height.tif", {"normal": "normal.png", "rivers": "rivers.geojson"})
    >>> export(world, "level", target="unity", tiles=(4, 4))
    """
    handle, sources = handle_of(recipe), recipe._sources
    if settings.setdefault("target", str(sources.target or "") or None) != sources.target:
        handle = _for_target(handle, settings["target"])
    pairs = [("output", text) for each in (output, *more) for text in _outputs(each)]
    pairs += [_setting(key, value) for key, value in settings.items() if value is not None]
    given = Settings(pairs)
    with sources.lock:
        job = create("rw_export", files.rw_export_destroy, files.rw_export_create, handle,
                     sources.handle, given.array, len(pairs))

    context = chosen(context)
    watch = context._watch

    def work(held: CData, error: CData) -> CData:
        files.rw_export_set_progress(job, pace.pace_progress, watch.pace)
        try:
            return files.rw_export_run(job, held, error)
        finally:
            watch.attach(held)  # an export leaves its context without a callback

    try:
        run(context, progress, work)
        for line in names(lambda index: files.rw_export_warning(job, index)):
            warnings.warn(line, ExportWarning, stacklevel=2)
        info = files.rw_export_describe(job)
        return Exported(info.written, info.reused, info.removed, info.unfinished_tiles, info.bytes,
                        info.clipped, decode(info.summary), decode(info.import_steps))
    finally:
        ffi.release(job)
