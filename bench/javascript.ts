// The npm package in node, against fastnoise-lite. In bindings/javascript: npm run bench

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import FastNoiseLite from "fastnoise-lite";
import * as rw from "ridgewarp";

const SIDE = 512;
const OCTAVES = 8;
const RUNS = 15;
const CHUNK = 65;
const CHUNKS_A_ROW = 8;

function milliseconds(work: () => unknown): number {
    const start = performance.now();
    work();
    return performance.now() - start;
}

/** Takes the calls in turn, so that a change of load falls on all alike. */
function bestTimes(calls: (() => unknown)[]): number[] {
    const runs = Array.from({ length: RUNS }, () => calls.map(milliseconds));
    return calls.map((_, index) => Math.min(...runs.map((run) => run[index] ?? 0)));
}

/** Perlin's gradient noise with the recipe's octaves, into a new array as `render` does. */
function fastNoise(recipe: rw.Recipe): () => Float32Array {
    const noise = new FastNoiseLite();
    noise.SetNoiseType(FastNoiseLite.NoiseType.Perlin);
    noise.SetFractalType(FastNoiseLite.FractalType.FBm);
    noise.SetFractalOctaves(recipe.effective("octaves"));
    noise.SetFrequency(recipe.effective("spacing") / recipe.effective("scale"));
    return () => {
        const heights = new Float32Array(SIDE * SIDE);
        for (let y = 0; y < SIDE; y++) {
            for (let x = 0; x < SIDE; x++) heights[y * SIDE + x] = noise.GetNoise(x, y);
        }
        return heights;
    };
}

function compareNoise(): void {
    const recipe = new rw.Recipe({ size: SIDE, octaves: OCTAVES });
    const spacing = recipe.effective("spacing");
    const points = new Float64Array(2 * SIDE * SIDE).map(
        (_, at) => spacing * (at % 2 ? Math.floor(at / 2 / SIDE) : (at / 2) % SIDE),
    );
    const cases = {
        "fastnoise-lite": fastNoise(recipe),
        render: () => rw.render(recipe),
        "query, with gradients": () => rw.query(recipe, points),
    };
    const times = bestTimes(Object.values(cases));
    console.log(`${OCTAVES} octaves of gradient noise, ${SIDE}x${SIDE}:`);
    Object.keys(cases).forEach((name, index) => {
        const [theirs = 0, own = 0] = [times[0], times[index]];
        const each = ((own * 1e6) / SIDE ** 2).toFixed(1).padStart(6);
        console.log(`  ${name.padEnd(22)}${each} ns a sample, speed ${(theirs / own).toFixed(1)}`);
    });
}

/** A block of chunks in new land, of which the first also solves the drainage of its province. */
function timeChunks(spacing: number): void {
    const recipe = new rw.Recipe("continent", { spacing, origin: [0, 0] });
    const context = new rw.Context();
    const [first = 0, ...rest] = Array.from({ length: CHUNKS_A_ROW ** 2 }, (_, index) => {
        const [column, row] = [index % CHUNKS_A_ROW, Math.floor(index / CHUNKS_A_ROW)];
        const region = [column * (CHUNK - 1), row * (CHUNK - 1), CHUNK, CHUNK] as const;
        return milliseconds(() => rw.render(recipe, { region, context }));
    });
    const mean = rest.reduce((sum, time) => sum + time) / rest.length;
    const times = `${first.toFixed(0)} ms for the first, then ${mean.toFixed(1)} ms each`;
    console.log(`${CHUNK}x${CHUNK} chunks of continent at ${spacing} m: ${times}`);
    context.close();
}

const module = readFileSync(new URL(import.meta.resolve("ridgewarp/ridgewarp.wasm")));
console.log(`ridgewarp.wasm: ${module.length} bytes, ${gzipSync(module).length} gzipped`);
await rw.init();
compareNoise();
for (const spacing of [2, 32]) timeChunks(spacing);
