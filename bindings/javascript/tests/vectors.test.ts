// The pinned fingerprints of tests/vectors, whose README.md describes them, through the package.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { xxhash3 } from "hash-wasm";
import * as rw from "ridgewarp";
import { bytesOf, ROOT } from "./support.js";

const VECTORS = join(ROOT, "tests/vectors");

function grid<Sample>(width: number, height: number, at: (x: number, y: number) => Sample) {
    const length = width * height;
    const data = Array.from({ length }, (_, index) => at(index % width, Math.floor(index / width)));
    return { data, width, height };
}

function dome(x: number, y: number): number {
    const round = 900 - 3 * (x - 15) ** 2 - 4 * (y - 16) ** 2;
    return round <= 0 ? 0 : round + ((x * x * 7 + y * 13 + x * y * 5) % 125);
}

/** What src/cli/brief_recipe.c makes up for a name with an @. */
function attachment(key: string, name: string): rw.Value {
    if (key === "ramp") {
        const stops: rw.Ramp["stops"] = [
            ["90%", [250, 250, 255]],
            [-150, [0, 20, 90, 128]],
            [0, [70, 150, 210]],
            [0, [220, 200, 140]],
            ["65%", [110, 80, 60]],
            [35.5, [40, 130, 50]],
        ];
        return { stops };
    }
    if (key === "material") {
        const sphere = grid(23, 19, (x, y) => [255 - 11 * x, 255 - 13 * y, x * y * 29, 255]);
        return { ...sphere, data: Uint8Array.from(sphere.data.flat()) };
    }
    const raster = (at: (level: number, x: number, y: number) => number) =>
        grid(37, 29, (x, y) => at(dome(x, y), x, y));
    if (name === "@survey") return { ...raster((level) => level / 4 - 40), spacing: 30 };
    if (name === "@coast") {
        return { ...raster((level) => (level < 500 ? 0.5 : level / 8 + 60)), spacing: 30 };
    }
    const painting = (level: number, x: number, y: number) =>
        (40 + Math.floor(x / 3) + Math.floor(y / 4) + (level > 800 ? 120 : 0)) / 255;
    return {
        ...raster(name === "@painting" ? painting : (level) => level / 1024),
        inMeters: false,
    };
}

function linesWithFile(file: string, words: string[]): string[] {
    const replaced = new Set(["version", ...words.map((word) => word.split("=")[0])]);
    if (replaced.has("spacing")) replaced.add("extent");
    const [base = "", ...steps] = readFileSync(file, "utf8").split(/^(?=\[)/m);
    const kept = base.split("\n").filter((line) => !replaced.has(line.split(/[ =]/)[0]));
    return [...words, ...kept, ...steps];
}

function recipeOf(folder: string, version: string, words: string[]): rw.Recipe {
    const [first = "=", ...rest] = words;
    const lines = first.includes("=") ? words : linesWithFile(join(folder, first), rest);
    const arrays: Record<string, rw.Value> = {};
    let step = "";
    for (const word of words) {
        const [key = "", value = ""] = word.split("=");
        if (word.startsWith("[")) step = `${word.slice(1, -1)}.`;
        else if (value.startsWith("@")) arrays[step + key] = attachment(key, value);
    }
    const recipe = rw.Recipe.parse([`version = ${version}`, ...lines].join("\n"));
    return recipe.update({ source: recipe.get("source"), ...arrays } as rw.Keys);
}

function numbersOf(recipe: rw.Recipe, key: string): number[] {
    const value = recipe.effective(key as rw.StepKey);
    const row = [...rw.parameters().values()].find((each) => each.key === key);
    return typeof value === "string"
        ? [row?.choices.indexOf(value) ?? -1]
        : [value].flat().map(Number);
}

function scatterBytes(found: rw.Instances): Buffer {
    const { x, y, height, yaw, size } = found;
    const columns = [x, y, BigUint64Array.from(found.id, BigInt), height, yaw, size];
    const rows = Array.from(x, (_, at) =>
        columns.map((each) => bytesOf(each.subarray(at, at + 1))),
    );
    return Buffer.concat(rows.flat());
}

function pointBytes(recipe: rw.Recipe, { x, y, width, height }: rw.Region): Buffer {
    const [spacing, [west, north]] = [recipe.effective("spacing"), recipe.effective("origin")];
    const points = grid(width, height, (i, j) => [
        (x + i) * spacing + west,
        (y + j) * spacing + north,
    ]);
    const { height: heights, gradient } = rw.query(recipe, points.data);
    const samples = [...heights].flatMap((each, at) => [
        each,
        ...gradient.subarray(2 * at, 2 * at + 2),
    ]);
    return bytesOf(Float32Array.from(samples));
}

function bytesFor(recipe: rw.Recipe, subject: string, kind: string, region: rw.Region): Buffer {
    if (kind === "scatter") return scatterBytes(rw.scatter(recipe, subject, { region }));
    if (subject === "points") return pointBytes(recipe, region);
    if (kind === "data") return bytesOf(rw.render(recipe, subject, { region }).data);
    return bytesOf(rw.picture(recipe, subject, { region }).data);
}

/** Gives the number of fingerprints in the file. */
async function compare(file: string): Promise<number> {
    let [version, recipe, count] = ["", new rw.Recipe(), 0];
    let region = recipe.region;
    for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
        const [name = "", ...words] = line.trim().split(/\s+/);
        const [first = ""] = words;
        const [, subject = "", kind = ""] = /^([^#]+)\.(\w+)$/.exec(name) ?? [];
        const [numbers, place] = [first.split(",").map(Number), `${file}:${index + 1}`];
        if (name === "version") {
            version = first;
        } else if (name === "recipe") {
            recipe = recipeOf(dirname(file), version, words);
        } else if (name === "window") {
            const [x = 0, y = 0, width = 0, height = 0] = numbers;
            region = { x, y, width, height };
        } else if (kind === "value") {
            assert.deepEqual(numbersOf(recipe, subject), numbers, place);
        } else if (name && !name.startsWith("#")) {
            assert.equal(await xxhash3(bytesFor(recipe, subject, kind, region)), first, place);
        }
        if (kind) count++;
    }
    return count;
}

const files = readdirSync(VECTORS, { recursive: true, encoding: "utf8" });
const pinned = files.filter((name) => /^version-\d+.[^/]+\.txt$/.test(name)).sort();
assert.ok(pinned.length > 0);
for (const name of pinned) {
    test(`every fingerprint of ${name} holds`, async (context) => {
        const count = await compare(join(VECTORS, name));
        assert.ok(count > 0);
        context.diagnostic(`${count} fingerprints`);
    });
}
