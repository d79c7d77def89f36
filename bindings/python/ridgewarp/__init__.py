"""Terrain that has the same bits on any GPU or CPU, as NumPy arrays.

>>> import ridgewarp as rw
>>> world = rw.Recipe("alpine", seed=3)
>>> heights = rw.render(world)

World x runs east and y runs south, in meters. heights[j, i] lies at origin + (i, j) * spacing.
"""

from . import _native
from ._context import Context, default_context
from ._errors import Error, ExportWarning, FailedError, InvalidError, UnavailableError
from ._export import Exported, export
from ._features import Lake, River, Waters, road_line, scatter, waters
from ._points import Ground, Hits, Water, query, query_water, raycast
from ._recipe import Recipe, Region
from ._render import Bounds, Picture, fingerprint, height_bounds, picture, render, render_layers
from ._tables import (Component, Device, Parameter, devices, formats, layers, parameters, presets,
                      step_types, targets)
from ._values import Ramp, Raster, Value
from ._watch import Progress

__version__ = _native.decode(_native.core.rw_version())
__all__ = [
    "Bounds", "Component", "Context", "Device", "Error", "ExportWarning", "Exported", "FailedError",
    "Ground", "Hits", "InvalidError", "Lake", "Parameter", "Picture", "Progress", "Ramp", "Raster",
    "Recipe", "Region", "River", "UnavailableError", "Value", "Water", "Waters",
    "default_context", "devices", "export", "fingerprint", "formats", "height_bounds", "layers",
    "parameters", "picture", "presets", "query", "query_water", "raycast", "render",
    "render_layers", "road_line", "scatter", "step_types", "targets", "waters",
]

# Tracebacks, help() and pickles then give the names that users know.
for _public in map(globals().get, __all__):
    if getattr(_public, "__module__", "").startswith(f"{__name__}."):
        _public.__module__ = __name__
