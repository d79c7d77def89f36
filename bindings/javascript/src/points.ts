// The terrain at any positions, and along rays. Results are arrays with an item for each.

import { type Vectors, vectors } from "./arguments.js";
import { type Options, run } from "./context.js";
import { InvalidError } from "./errors.js";
import { layouts, RW_HIT_NOTHING, RW_HIT_WATER } from "./generated/abi.js";
import { sizeOf } from "./heap.js";
import type { Recipe } from "./recipe.js";

export interface Ground {
    /** Meters: the bits that a render has at the same position. */
    height: Float32Array<ArrayBuffer>;
    /** Two numbers a point: meters per meter, to the east and to the south. */
    gradient: Float32Array<ArrayBuffer>;
}

export interface Water {
    /** Of the river, lake or sea; on dry land, that of the sea. */
    level: Float32Array<ArrayBuffer>;
    /** 0 on dry land. */
    depth: Float32Array<ArrayBuffer>;
}

export interface Hits {
    /** 1 or 0. */
    hit: Uint8Array<ArrayBuffer>;
    /** 1 where it was water that stopped the ray. */
    water: Uint8Array<ArrayBuffer>;
    /** Three numbers a ray: x, y and height; its end where nothing was hit. */
    position: Float64Array<ArrayBuffer>;
    /** Three numbers a ray: east, south and up; 0 where nothing was hit. */
    normal: Float32Array<ArrayBuffer>;
    distance: Float64Array<ArrayBuffer>;
}

// A flat array of x and y is an array of rw_point.
layouts.rw_point.size satisfies 16;
layouts.rw_point.members.y.offset satisfies 8;

/** The ground at `points`, which are meters to the east and to the south. */
export function query(recipe: Recipe, points: Vectors, options: Options = {}): Ground {
    const positions = vectors("points", points, "x", "y");
    const count = positions.length / 2;
    return run(recipe, options, [], (call, subject) => {
        const samples = call.allocate(count * sizeOf("rw_sample"));
        call.check(call.c.rw_query(...subject, call.copy(positions), count, samples, call.error));
        return call.heap.columns("rw_sample", samples, count);
    });
}

/** The water over `points`. */
export function queryWater(recipe: Recipe, points: Vectors, options: Options = {}): Water {
    const positions = vectors("points", points, "x", "y");
    const count = positions.length / 2;
    return run(recipe, options, [], (call, subject) => {
        const [given, samples] = [
            call.copy(positions),
            call.allocate(count * sizeOf("rw_water_sample")),
        ];
        call.check(call.c.rw_query_water(...subject, given, count, samples, call.error));
        return call.heap.columns("rw_water_sample", samples, count);
    });
}

/** Position `index` of a list, or the only one. */
function positionAt(positions: Float64Array, index: number): Float64Array {
    return positions.length === 3 ? positions : positions.subarray(3 * index, 3 * index + 3);
}

/**
 * Where each segment first touches the mesh of the recipe's samples, or with `water` that too.
 * `start` and `end` are x, y and height. Either may be one position, which all rays then share.
 */
export function raycast(
    recipe: Recipe,
    start: Vectors,
    end: Vectors,
    options: Options & { water?: boolean } = {},
): Hits {
    const starts = vectors("start", start, "x", "y", "height");
    const ends = vectors("end", end, "x", "y", "height");
    const count = (starts.length === 3 ? ends : starts).length / 3;
    if (ends.length !== 3 && ends.length !== 3 * count) {
        throw new InvalidError(`start has ${count} positions, and end has ${ends.length / 3}`);
    }
    const { kind, position, normal, distance } = run(
        recipe,
        options,
        ["water"],
        (call, subject) => {
            const water = options.water ? 1 : 0;
            const rays = call.allocate(count * sizeOf("rw_ray"));
            const hits = call.allocate(count * sizeOf("rw_hit"));
            for (let index = 0; index < count; index++) {
                const ray = { from: positionAt(starts, index), to: positionAt(ends, index), water };
                call.heap.write("rw_ray", rays, ray, index);
            }
            call.check(call.c.rw_raycast(...subject, rays, count, hits, call.error));
            return call.heap.columns("rw_hit", hits, count);
        },
    );
    const hit = Uint8Array.from(kind, (each) => Number(each !== RW_HIT_NOTHING));
    const water = Uint8Array.from(kind, (each) => Number(each === RW_HIT_WATER));
    return { hit, water, position, normal, distance };
}
