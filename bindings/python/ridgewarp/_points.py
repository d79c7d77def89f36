"""The terrain at any positions, and along rays. Results have the shape of the positions."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import dtype_of, pointer, vectors
from ._context import Context, run
from ._errors import InvalidError
from ._native import CData, core
from ._recipe import Recipe, handle_of
from ._watch import Progress


class Ground(NamedTuple):
    height: NDArray[np.float32]
    """Meters: the bits that a render has at the same position."""
    gradient: NDArray[np.float32]
    """(..., 2): meters per meter, to the east and to the south."""


class Water(NamedTuple):
    level: NDArray[np.float32]
    """Of the river, lake or sea; on dry land, that of the sea."""
    depth: NDArray[np.float32]
    """0 on dry land."""


class Hits(NamedTuple):
    hit: NDArray[np.bool_]
    water: NDArray[np.bool_]
    """Whether it was water that stopped the ray."""
    position: NDArray[np.float64]
    """(..., 3): x, y and height; the ray's end where nothing was hit."""
    normal: NDArray[np.float32]
    """(..., 3): east, south and up; 0 where nothing was hit."""
    distance: NDArray[np.float64]


def _query(function: CData, struct: str, recipe: Recipe, points: ArrayLike,
           context: Context | None, progress: Progress | None) -> NDArray[Any]:
    positions = vectors("points", points, "x", "y")
    samples = np.empty(positions.shape[:-1], dtype_of(struct))
    run(context, progress, function, handle_of(recipe), pointer("rw_point", positions),
        samples.size, pointer(struct, samples))
    return samples


def query(recipe: Recipe, points: ArrayLike, *, context: Context | None = None,
          progress: Progress | None = None) -> Ground:
    """The ground at `points`, which are (..., 2): meters to the east and to the south."""
    samples = _query(core.rw_query, "rw_sample", recipe, points, context, progress)
    return Ground(*(samples[name].copy() for name in Ground._fields))


def query_water(recipe: Recipe, points: ArrayLike, *, context: Context | None = None,
                progress: Progress | None = None) -> Water:
    """The water over `points`."""
    samples = _query(core.rw_query_water, "rw_water_sample", recipe, points, context, progress)
    return Water(*(samples[name].copy() for name in Water._fields))


def raycast(recipe: Recipe, start: ArrayLike, end: ArrayLike, *, water: bool = False,
            context: Context | None = None, progress: Progress | None = None) -> Hits:
    """Where each segment first touches the mesh of the recipe's samples, or with `water` that too.
    `start` and `end` are (..., 3) of x, y and height, and are broadcast against each other."""
    starts = vectors("start", start, "x", "y", "height")
    ends = vectors("end", end, "x", "y", "height")
    try:
        shape = np.broadcast_shapes(starts.shape, ends.shape)[:-1]
    except ValueError:
        raise InvalidError(f"start has the shape {starts.shape}, which does not go with end's "
                           f"{ends.shape}") from None
    rays, hits = np.zeros(shape, dtype_of("rw_ray")), np.empty(shape, dtype_of("rw_hit"))
    rays["from"], rays["to"], rays["water"] = starts, ends, bool(water)
    run(context, progress, core.rw_raycast, handle_of(recipe), pointer("rw_ray", rays), rays.size,
        pointer("rw_hit", hits))
    return Hits(hits["kind"] != core.RW_HIT_NOTHING, hits["kind"] == core.RW_HIT_WATER,
                hits["position"].copy(), hits["normal"].copy(), hits["distance"].copy())
