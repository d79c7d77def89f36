// Arrays in the place of the files that keys name.

import { finite, isList, type Vectors, whole } from "./arguments.js";
import type { Call } from "./call.js";
import { InvalidError, shown } from "./errors.js";
import type { Given } from "./heap.js";

/** A formula or the name of a preset, or the points of a line or polygon. */
export type Text = string | number | Vectors;

/** Heights for `input`, or weights from 0 to 1 for `mask` and `file`. `render` gives one. */
export interface Raster {
    /** width * height numbers, north row first. Integer arrays count as rounded to whole meters. */
    data: ArrayLike<number>;
    width: number;
    height: number;
    /** Meters between the samples of an input. Without it, they are laid over the frame. */
    spacing?: number;
    /** False for an input from 0 to 1, which spans `base` to `base` + `height`. */
    inMeters?: boolean;
}

/** RGBA bytes, top row first, as in an ImageData. */
export interface Pixels {
    data: Uint8Array | Uint8ClampedArray;
    width: number;
    height: number;
}

export interface Ramp {
    /** Meters or a share of `displayRange`, with red, green, blue and perhaps alpha up to 255. */
    stops: readonly (readonly [place: number | `${number}%`, color: ArrayLike<number>])[];
    /** Shares run from -100% at the bottom, through 0 at 0 meters, to 100% at the top. */
    hinged?: boolean;
}

/** Stands in a recipe where a file's name would. */
const ARRAY_NAME = "<array>";

function sizeOfGrid(key: string, grid: Raster, channels: number): [number, number] {
    const width = whole(`the width of ${key}`, grid.width, 1);
    const height = whole(`the height of ${key}`, grid.height, 1);
    const found = isList(grid.data) ? grid.data.length : shown(grid.data);
    if (found !== width * height * channels) {
        const has = typeof found === "number" ? `has ${found} numbers` : `is ${found}`;
        const needed = `${width * height * channels} for ${width}x${height}`;
        throw new InvalidError(`the data of ${key} ${has}; use an array of ${needed}`);
    }
    return [width, height];
}

function stopOf(key: string, stop: unknown): Given<"rw_ramp_stop"> {
    const [place, color] = isList(stop) ? Array.from(stop) : [];
    if (!isList(color) || color.length < 3 || color.length > 4) {
        throw new InvalidError(`a stop of ${key} has no color; use [place, [red, green, blue]]`);
    }
    const relative = typeof place === "string" && /\d%$/.test(place);
    const value = finite(`a place in ${key}`, relative ? Number(place.slice(0, -1)) / 100 : place);
    const parts = Array.from(color, (part) => whole(`a color in ${key}`, part, 0, 255));
    return { value, relative: Number(relative), color: [...parts, 255].slice(0, 4) };
}

function attachRamp(call: Call, recipe: number, key: string, { stops, hinged }: Ramp): number {
    if (!Array.isArray(stops)) throw new InvalidError(`${key} has no stops; use { stops: [...] }`);
    const checked = Array.from(stops, (stop) => stopOf(key, stop));
    return call.c.rw_recipe_attach_stops(
        recipe,
        call.text("a key", key),
        call.text("a name", ARRAY_NAME),
        call.structs("rw_ramp_stop", checked),
        checked.length,
        hinged ? 1 : 0,
        call.error,
    );
}

function attachMaterial(call: Call, recipe: number, { data, width, height }: Pixels): number {
    if (!(data instanceof Uint8Array || data instanceof Uint8ClampedArray)) {
        throw new InvalidError(`the data of material is ${shown(data)}; use RGBA bytes`);
    }
    const size = sizeOfGrid("material", { data, width, height }, 4);
    const name = call.text("a name", ARRAY_NAME);
    return call.c.rw_recipe_attach_material(recipe, name, call.copy(data), ...size, call.error);
}

/** Float32Array.from would take null for 0, and so a void for the sea. */
function floatsOf(key: string, data: ArrayLike<unknown>): Float32Array {
    if (data instanceof Float32Array) return data;
    return Float32Array.from(data, (value) =>
        typeof value === "number" ? value : finite(`a sample of ${key}`, value),
    );
}

function attachRaster(call: Call, recipe: number, key: string, raster: Raster): number {
    const { c, heap } = call;
    const { data, spacing = 0, inMeters = true } = raster;
    const [width, height] = sizeOfGrid(
        key,
        { data, width: raster.width, height: raster.height },
        1,
    );
    const floats = floatsOf(key, data);
    const isInteger = ArrayBuffer.isView(data) && !data.constructor.name.startsWith("Float");
    const step = isInteger && inMeters && /(^|\.)input$/i.test(key) ? 1 : 0;
    const names = [call.text("a key", key), call.text("a name", ARRAY_NAME)] as const;
    const described = call.struct("rw_raster", {
        width,
        height,
        in_meters: inMeters ? 1 : 0,
        spacing: finite(`the spacing of ${key}`, spacing),
    });
    const { release } = heap.read("host_pointers", c.host_callbacks());
    const samples = call.reserve(width * height * Float32Array.BYTES_PER_ELEMENT);
    new Float32Array(heap.buffer, samples, width * height).set(floats);
    heap.write("rw_raster", described, { samples });
    return c.rw_recipe_adopt_raster(recipe, ...names, described, step, release, call.error);
}

/** `kind` is the key as the table spells it, without the name of a step. */
export function attach(
    call: Call,
    recipe: number,
    key: string,
    kind: string,
    content: object,
): void {
    if (isList(content)) {
        const form = kind === "ramp" ? "{ stops }" : "{ data, width, height }";
        throw new InvalidError(`${key} is a bare array; use ${form}`);
    }
    if (kind === "ramp") call.check(attachRamp(call, recipe, key, content as Ramp));
    else if (kind === "material") call.check(attachMaterial(call, recipe, content as Pixels));
    else call.check(attachRaster(call, recipe, key, content as Raster));
}
