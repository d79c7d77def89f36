// Regions of samples: layers, pictures and readings.

import { checkOptions, finite } from "./arguments.js";
import type { Call } from "./call.js";
import { type RegionOptions, run, type Subject } from "./context.js";
import { InvalidError, shown } from "./errors.js";
import { RW_DATA, RW_LAYER_GRAY, RW_PICTURE } from "./generated/abi.js";
import type { Layer } from "./keys.js";
import { type Recipe, type Region, regionOf } from "./recipe.js";

/** Samples in rows, north row first, with their channels interleaved. The array is the caller's. */
export interface Grid<Data> {
    data: Data;
    width: number;
    height: number;
    channels: number;
}

export type Samples = Grid<Float32Array<ArrayBuffer>>;

/** One channel of gray, or four of RGBA. Only `height` has 16 bits. */
export type Picture<L extends Layer = Layer> = Grid<
    L extends "height"
        ? Uint16Array<ArrayBuffer>
        : "height" extends L
          ? Uint16Array<ArrayBuffer> | Uint8ClampedArray<ArrayBuffer>
          : Uint8ClampedArray<ArrayBuffer>
>;

export interface RenderOptions<Out extends Float32Array> extends RegionOptions {
    /** An array of just the right length, to fill in the place of a new one. */
    out?: Out | undefined;
}

export interface Layers<D extends Layer, P extends Layer> {
    data: Record<D, Samples>;
    pictures: { [L in P]: Picture<L> };
}

type Elements = Float32Array | Uint16Array | Uint8ClampedArray;

interface Wanted {
    name: string;
    encoding: number;
    out?: Float32Array | undefined;
}

/** An rw_output, with the form of its samples. */
interface Output extends Wanted {
    layer: number;
    samples: number;
    channels: number;
    length: number;
    array: new (buffer: ArrayBuffer, address: number, length: number) => Elements;
}

function outputFor(call: Call, recipe: number, region: Region, wanted: Wanted): Output {
    const { name, encoding, out } = wanted;
    const text = call.text("the layer", name);
    const layer = call.result((to) => call.c.rw_recipe_find_layer(recipe, text, to, call.error));
    const info = call.heap.read("rw_layer_info", call.c.rw_layer_describe(layer));
    const channels = encoding === RW_DATA ? info.data_channels : info.picture_channels;
    if (channels === 0) throw new InvalidError(`${name} is a picture, not data; use picture()`);
    const pixels = info.picture_bits === 16 ? Uint16Array : Uint8ClampedArray;
    const array = encoding === RW_DATA ? Float32Array : pixels;
    const length = region.width * region.height * channels;
    if (out !== undefined && !(out instanceof Float32Array && out.length === length)) {
        throw new InvalidError(`out must be a Float32Array of ${length} numbers`);
    }
    const samples = call.allocate(length * array.BYTES_PER_ELEMENT);
    return { ...wanted, layer, samples, channels, length, array };
}

function renderAll(
    call: Call,
    subject: Subject,
    options: RegionOptions,
    wanted: Wanted[],
): Grid<Elements>[] {
    const region = regionOf(call, subject[1], options.region);
    const outputs = wanted.map((each) => outputFor(call, subject[1], region, each));
    const place = call.struct("rw_region", region);
    const listed = call.structs("rw_output", outputs);
    call.check(call.c.rw_render(...subject, place, listed, outputs.length, call.error));
    return outputs.map(({ array, samples, length, channels, out }) => {
        const rendered = new array(call.heap.buffer, samples, length);
        out?.set(rendered);
        const data = out ?? rendered.slice();
        return { data, width: region.width, height: region.height, channels };
    });
}

/** The layer may be left out before the options. */
function layerAndOptions<Given extends object>(
    usual: Layer,
    second: Layer | Given | undefined,
    third: Given | undefined,
): [Layer, Partial<Given>] {
    if (typeof second === "object" && third === undefined) return [usual, second];
    return [(second ?? usual) as Layer, third ?? {}];
}

/** The data of a layer or a step, by default the heights in meters. */
export function render<Out extends Float32Array = Float32Array<ArrayBuffer>>(
    recipe: Recipe,
    options?: RenderOptions<Out>,
): Grid<Out>;
export function render<Out extends Float32Array = Float32Array<ArrayBuffer>>(
    recipe: Recipe,
    layer: Layer,
    options?: RenderOptions<Out>,
): Grid<Out>;
export function render(
    recipe: Recipe,
    second?: Layer | RenderOptions<Float32Array>,
    third?: RenderOptions<Float32Array>,
): Grid<Elements> | undefined {
    const [name, options] = layerAndOptions("height", second, third);
    return run(recipe, options, ["region", "out"], (call, subject) =>
        renderAll(call, subject, options, [{ name, encoding: RW_DATA, out: options.out }]),
    )[0];
}

/** The picture of a layer or a step, by default `terrain`. */
export function picture(recipe: Recipe, options?: RegionOptions): Picture<"terrain">;
export function picture<L extends Layer>(
    recipe: Recipe,
    layer: L,
    options?: RegionOptions,
): Picture<L>;
export function picture(
    recipe: Recipe,
    second?: Layer | RegionOptions,
    third?: RegionOptions,
): Grid<Elements> | undefined {
    const [name, options] = layerAndOptions("terrain", second, third);
    return run(recipe, options, ["region"], (call, subject) =>
        renderAll(call, subject, options, [{ name, encoding: RW_PICTURE }]),
    )[0];
}

function wantedAs(encoding: number, what: string, names: readonly string[] = []): Wanted[] {
    if (!Array.isArray(names)) throw new InvalidError(`${what} is ${shown(names)}; use a list`);
    return Array.from(names, (name) => ({ name, encoding }));
}

/** Several layers from one computation: the data of some, and the pictures of others. */
export function renderLayers<const D extends Layer = never, const P extends Layer = never>(
    recipe: Recipe,
    names: { data?: readonly D[]; pictures?: readonly P[] },
    options: RegionOptions = {},
): Layers<D, P> {
    checkOptions(names, ["data", "pictures"]);
    const data = wantedAs(RW_DATA, "data", names.data);
    const pictures = wantedAs(RW_PICTURE, "pictures", names.pictures);
    const grids = run(recipe, options, ["region"], (call, subject) =>
        renderAll(call, subject, options, [...data, ...pictures]),
    );
    const named = (wanted: Wanted[]) =>
        Object.fromEntries(wanted.map(({ name }) => [name, grids.shift()]));
    return { data: named(data), pictures: named(pictures) } as Layers<D, P>;
}

/** Heights that no sample passes, each within `tolerance` meters of the lowest or highest. */
export function heightBounds(
    recipe: Recipe,
    options: RegionOptions & { tolerance?: number } = {},
): { low: number; high: number } {
    return run(recipe, options, ["region", "tolerance"], (call, subject) => {
        const region = call.struct("rw_region", regionOf(call, subject[1], options.region));
        const tolerance = finite("tolerance", options.tolerance ?? 0);
        const bounds = call.struct("rw_bounds");
        call.check(call.c.rw_height_bounds(...subject, region, tolerance, bounds, call.error));
        return call.heap.read("rw_bounds", bounds);
    });
}

/** The hash of the heights, as `ridgewarp stats` prints it. */
export function fingerprint(recipe: Recipe, options: RegionOptions = {}): string {
    return run(recipe, options, ["region"], (call, subject) => {
        const region = call.struct("rw_region", regionOf(call, subject[1], options.region));
        const stats = call.struct("rw_stats");
        call.check(call.c.rw_measure(...subject, region, RW_LAYER_GRAY, stats, call.error));
        return call.heap.read("rw_stats", stats).fingerprint.toString(16).padStart(16, "0");
    });
}
