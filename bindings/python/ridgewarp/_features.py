"""What lies on the terrain: rivers, lakes, scattered points and roads."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import copied, dtype_of, pointer
from ._context import Context, chosen, run
from ._native import CData, core, encode, ffi
from ._recipe import Recipe, handle_of, region_of
from ._watch import Progress

RiverEnd = Literal["river", "lake", "sea", "edge"]
_ENDS: dict[int, RiverEnd] = {core.RW_END_RIVER: "river", core.RW_END_LAKE: "lake",
                              core.RW_END_SEA: "sea", core.RW_END_EDGE: "edge"}


class River(NamedTuple):
    points: NDArray[np.void]
    """Downstream, with the fields x, y, level, width and area (square kilometers drained)."""
    end: RiverEnd


class Lake(NamedTuple):
    shore: NDArray[np.float64]
    """(points, 2), counterclockwise on the map. The first point is not repeated."""
    level: float
    islands: list[NDArray[np.float64]]
    """Their shores, clockwise."""


class Waters(NamedTuple):
    rivers: list[River]
    lakes: list[Lake]


def _shore(owner: CData) -> NDArray[np.float64]:
    return copied("rw_point", owner.shore, owner.point_count)


def _items(first: CData, count: int) -> list[CData]:
    return [first[index] for index in range(count)]


def waters(recipe: Recipe, *, region: tuple[int, int, int, int] | None = None,
           context: Context | None = None, progress: Progress | None = None) -> Waters:
    """The rivers in a region, cut off at its edges, and the whole of each lake that reaches in."""
    handle, made = handle_of(recipe), ffi.new("rw_waters **")
    try:
        run(context, progress, core.rw_waters_create, handle, region_of(handle, region), made)
        found = made[0]
        return Waters(
            [River(copied("rw_river_point", river.points, river.point_count), _ENDS[river.end])
             for river in _items(found.rivers, found.river_count)],
            [Lake(_shore(lake), lake.level, [*map(_shore, _items(lake.islands, lake.island_count))])
             for lake in _items(found.lakes, found.lake_count)])
    finally:
        core.rw_waters_destroy(made[0])


def scatter(recipe: Recipe, step: str, *, region: tuple[int, int, int, int] | None = None,
            context: Context | None = None, progress: Progress | None = None) -> NDArray[np.void]:
    """The points of a scatter step, with the fields x, y, id, height, yaw and size. Each is in
    exactly one of a row of regions."""
    handle, gathered, dtype = handle_of(recipe), bytearray(), dtype_of("rw_instance")

    def gather(instances: CData, count: int) -> None:
        gathered.extend(ffi.buffer(instances, count * dtype.itemsize))

    context = chosen(context)
    run(context, progress, core.rw_scatter, handle, encode(step), region_of(handle, region),
        context._watch.callback("rw_instance_receiver", gather), ffi.NULL)
    return np.frombuffer(gathered, dtype)


def road_line(recipe: Recipe, step: str, *, context: Context | None = None,
              progress: Progress | None = None) -> NDArray[np.void]:
    """Points along the middle of a road, about a width apart, with the fields x, y and level."""
    handle, count = handle_of(recipe), ffi.new("size_t *")
    run(context, progress, core.rw_road_line, handle, encode(step), ffi.NULL, 0, count)
    points = np.zeros(count[0], dtype_of("rw_road_point"))
    run(context, None, core.rw_road_line, handle, encode(step), pointer("rw_road_point", points),
        len(points), count)
    return points
