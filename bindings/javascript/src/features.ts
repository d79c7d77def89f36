// What lies on the terrain: rivers, lakes, scattered points and roads. A list of points is an array
// for each of their members.

import { type Options, type RegionOptions, run } from "./context.js";
import * as abi from "./generated/abi.js";
import { columnsOf, type Heap, sizeOf, type Values } from "./heap.js";
import { type Recipe, regionOf } from "./recipe.js";

type Doubles = Float64Array<ArrayBuffer>;
type Floats = Float32Array<ArrayBuffer>;

export type RiverEnd = "river" | "lake" | "sea" | "edge";

export interface River {
    /** Downstream. `area` is the square kilometers drained. */
    points: { x: Doubles; y: Doubles; level: Floats; width: Floats; area: Floats };
    end: RiverEnd;
}

export interface Lake {
    /** x, y, x, y..., counterclockwise on the map. The first point is not repeated. */
    shore: Doubles;
    level: number;
    /** Their shores, clockwise. */
    islands: Doubles[];
}

export interface Waters {
    rivers: River[];
    lakes: Lake[];
}

export interface Instances {
    x: Doubles;
    y: Doubles;
    /** A hash below 2^53, so a double holds it exactly. */
    id: Doubles;
    height: Floats;
    /** Degrees clockwise from above. */
    yaw: Floats;
    size: Floats;
}

export interface RoadLine {
    x: Doubles;
    y: Doubles;
    /** Of the bed. */
    level: Floats;
}

const ENDS: Record<number, RiverEnd> = {
    [abi.RW_END_RIVER]: "river",
    [abi.RW_END_LAKE]: "lake",
    [abi.RW_END_SEA]: "sea",
    [abi.RW_END_EDGE]: "edge",
};

function shoreOf(heap: Heap, { shore, point_count }: Values<"rw_island">): Doubles {
    return heap.doubles(shore, 2 * point_count);
}

function riverOf(heap: Heap, river: Values<"rw_river">): River {
    const points = heap.columns("rw_river_point", river.points, river.point_count);
    return { points, end: ENDS[river.end] ?? "edge" };
}

function lakeOf(heap: Heap, lake: Values<"rw_lake">): Lake {
    const islands = heap.readAll("rw_island", lake.islands, lake.island_count);
    return {
        shore: shoreOf(heap, lake),
        level: lake.level,
        islands: islands.map((island) => shoreOf(heap, island)),
    };
}

/** The rivers in a region, cut off at its edges, and the whole of each lake that reaches in. */
export function waters(recipe: Recipe, options: RegionOptions = {}): Waters {
    return run(recipe, options, ["region"], (call, subject) => {
        const { c, heap } = call;
        const region = call.struct("rw_region", regionOf(call, subject[1], options.region));
        const made = call.result((to) => c.rw_waters_create(...subject, region, to, call.error));
        call.atEnd(() => c.rw_waters_destroy(made));
        const found = heap.read("rw_waters", made);
        const rivers = heap.readAll("rw_river", found.rivers, found.river_count);
        const lakes = heap.readAll("rw_lake", found.lakes, found.lake_count);
        return {
            rivers: rivers.map((river) => riverOf(heap, river)),
            lakes: lakes.map((lake) => lakeOf(heap, lake)),
        };
    });
}

/** The points of a scatter step. Each is in exactly one of a row of regions. */
export function scatter(recipe: Recipe, step: string, options: RegionOptions = {}): Instances {
    let gathered = new Uint8Array(0);
    let used = 0;
    run(recipe, options, ["region"], (call, subject) => {
        const { c, heap } = call;
        call.receive = (instances, count) => {
            const bytes = heap.bytes(instances, count * sizeOf("rw_instance"));
            if (used + bytes.length > gathered.length) {
                const larger = new Uint8Array(2 * (used + bytes.length));
                larger.set(gathered);
                gathered = larger;
            }
            gathered.set(bytes, used);
            used += bytes.length;
        };
        const name = call.text("the step", step);
        const region = call.struct("rw_region", regionOf(call, subject[1], options.region));
        const { receive } = heap.read("host_pointers", c.host_callbacks());
        call.check(c.rw_scatter(...subject, name, region, receive, 0, call.error));
    });
    const columns = columnsOf("rw_instance", gathered.buffer, 0, used / sizeOf("rw_instance"));
    return { ...columns, id: Float64Array.from(columns.id, Number) };
}

/** Points along the middle of a road, about a width apart. */
export function roadLine(recipe: Recipe, step: string, options: Options = {}): RoadLine {
    return run(recipe, options, [], (call, subject) => {
        const name = call.text("the step", step);
        const fill = (points: number, capacity: number) =>
            call.result((to) =>
                call.c.rw_road_line(...subject, name, points, capacity, to, call.error),
            );
        const count = fill(0, 0);
        const points = call.allocate(count * sizeOf("rw_road_point"));
        call.report = undefined;
        fill(points, count);
        return call.heap.columns("rw_road_point", points, count);
    });
}
