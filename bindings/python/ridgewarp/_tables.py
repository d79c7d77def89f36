"""What the library offers, from its own tables."""

from typing import Literal, NamedTuple, cast

from ._errors import InvalidError
from ._native import CData, call, core, decode, encode, ffi, files, names, rows

ParameterType = Literal["integer", "real", "boolean", "choice", "file", "text"]


class Component(NamedTuple):
    """One number of a parameter: what is accepted, and what a slider should span."""
    name: str
    minimum: float
    maximum: float
    usual_minimum: float
    usual_maximum: float
    logarithmic: bool


class Parameter(NamedTuple):
    key: str
    stage: str
    unit: str
    help: str
    default: str
    type: ParameterType
    choices: tuple[str, ...]
    components: tuple[Component, ...]


class Device(NamedTuple):
    name: str
    driver: str
    hardware: bool


def _parameter(row: CData) -> Parameter:
    kind = ffi.string(ffi.cast("rw_parameter_type", row.type)).removeprefix("RW_PARAMETER_")
    choices = names(lambda index: row.choices[index]) if row.choices else []
    components = (Component(decode(each.name), each.minimum, each.maximum, each.usual_minimum,
                            each.usual_maximum, each.logarithmic)
                  for each in row.components[0:row.component_count])
    return Parameter(decode(row.key), decode(row.stage), decode(row.unit), decode(row.help),
                     decode(row.default_value), cast(ParameterType, kind.lower()), tuple(choices),
                     tuple(components))


def choose(what: str, name: str, choices: list[str]) -> int:
    if name not in choices:
        raise InvalidError(f"{what} is {name!r}; use one of {', '.join(choices)}")
    return choices.index(name)


def parameters(step_type: str | None = None) -> dict[str, Parameter]:
    """The keys of a recipe, or those of a type of step."""
    if step_type is None:
        table = rows(core.rw_parameter_at)
    else:
        choose("the type", step_type, list(step_types()))
        kind = encode(step_type)
        table = rows(lambda index: core.rw_step_parameter_at(kind, index))
    return {decode(row.key): _parameter(row) for row in table}


def presets() -> dict[str, str]:
    """The built-in recipes, each with its summary."""
    return {decode(row.name): decode(row.summary) for row in rows(core.rw_preset_at)}


def step_types() -> dict[str, str]:
    """The types of steps, each with what it does."""
    return {decode(row.name): decode(row.help) for row in rows(core.rw_step_type_at)}


def layers() -> dict[str, str]:
    """The layers of every recipe, each with what it holds. A recipe's steps are layers too."""
    described = map(core.rw_layer_describe, range(core.RW_LAYER_COUNT))
    return {decode(row.name): decode(row.help) for row in described}


def formats() -> dict[str, str]:
    """The file formats that `export` writes, each with what it holds."""
    return {decode(row.name): decode(row.help) for row in rows(files.rw_format_at)}


def targets() -> dict[str, str]:
    """The engines and tools that `export` writes for, each with what it gets."""
    return {name: decode(files.rw_target_describe(index).help)
            for index, name in enumerate(names(files.rw_target_name))}


def devices() -> list[Device]:
    """The Vulkan devices. With none, it raises UnavailableError, which says what to install."""
    count = ffi.new("size_t *")
    call(core.rw_devices, ffi.new("rw_device *"), 1, count)
    found = ffi.new("rw_device[]", count[0])
    call(core.rw_devices, found, len(found), count)
    return [Device(decode(each.name), decode(each.driver), each.hardware)
            for each in list(found)[:count[0]]]
