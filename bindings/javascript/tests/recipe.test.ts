// Recipes, and the tables that describe them. The lines that tsc must refuse test the types.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as rw from "ridgewarp";
import { nativeFingerprint, program, refuses } from "./support.js";

const SLOPE = { data: Float32Array.from({ length: 48 }, (_, at) => 100 + at), width: 8, height: 6 };

test("the package, the module and the program have one version", () => {
    const manifest = readFileSync(new URL(import.meta.resolve("ridgewarp/package.json")), "utf8");
    assert.equal(JSON.parse(manifest).version, rw.version());
    assert.ok(program(["--version"]).includes(rw.version()));
});

test("a preset with keys is what the program makes of those flags", () => {
    const recipe = new rw.Recipe("marble", { seed: 3, size: [64, 48], warpOctaves: 3 });
    const flags = "--preset marble --seed 3 --size 64x48 --warp-octaves 3".split(" ");
    assert.equal(rw.fingerprint(recipe), nativeFingerprint(flags));
});

test("each kind of value is read back as it was set", () => {
    const keys = {
        seed: 4294967295,
        gain: 0.1 + 0.2,
        size: [40, 30],
        origin: [-1e9, 1e-7],
        seamless: true,
        noise: "cellular",
        erosionLevels: "spacing",
        ramp: "desert",
    } as const;
    const recipe = new rw.Recipe(keys);
    for (const [key, value] of Object.entries(keys)) {
        assert.deepEqual(recipe.get(key as rw.Key), value);
    }
});

test("every default of the table can be set and read", () => {
    const recipe = new rw.Recipe();
    for (const [key, row] of rw.parameters()) {
        assert.equal(recipe.replace({ [key]: row.default }).identity, recipe.identity, key);
        assert.equal(recipe.replace({ [key]: recipe.get(key) }).identity, recipe.identity, key);
    }
    const { key, components, type } = rw.parameters("road").get("bankAngle") ?? assert.fail();
    assert.deepEqual([key, type, components[0]?.maximum], ["bank-angle", "real", 80]);
    assert.deepEqual(rw.parameters().get("ridge")?.choices, ["off", "abs", "squared"]);
    assert.ok(
        rw.presets().get("continent") && rw.layers().get("albedo") && rw.stepTypes().get("pad"),
    );
});

test("effective works out auto, and null restores a default", () => {
    const recipe = new rw.Recipe({ size: 100, extent: 250, octaves: 3 });
    const spacing: number = recipe.effective("spacing");
    assert.deepEqual([recipe.get("erosionScale"), recipe.effective("erosionScale")], ["auto", 256]);
    assert.equal(spacing, 2.5);
    assert.deepEqual(recipe.effective("size"), [100, 100]);
    assert.equal(recipe.update({ octaves: undefined }).get("octaves"), 3);
    assert.equal(recipe.set("octaves", null).get("octaves"), 8);
});

test("a bad key or value has the library's message, and changes nothing", () => {
    const recipe = new rw.Recipe({ seed: 7 });
    refuses(() => recipe.update({ seed: 8, octaves: 40 }), /^octaves is 40; use 1 to 20$/);
    // @ts-expect-error
    refuses(() => recipe.update({ seed: 8, octavs: [3] }), /did you mean octaves/);
    // @ts-expect-error
    refuses(() => recipe.get("octavs"), /did you mean octaves/);
    // @ts-expect-error
    refuses(() => recipe.set("noise", "perlin"), /gradient, simplex/);
    // @ts-expect-error
    refuses(() => recipe.set("origin", [1, 2, 3]), /origin is 1,2,3/);
    // @ts-expect-error
    refuses(() => recipe.set("seed", {}), /seed cannot be/);
    // @ts-expect-error
    refuses(() => new rw.Recipe("alpin"), /alpine/);
    // @ts-expect-error
    refuses(() => recipe.addStep("town", "pad", { grade: 0.1 }), /grade/);
    refuses(() => recipe.set("gain", Number.NaN), /gain is NaN/);
    refuses(() => recipe.set("origin", [0, Number.POSITIVE_INFINITY]), /origin is Infinity/);
    refuses(() => recipe.set("seed", "1\0"), /NUL/);
    refuses(() => rw.Recipe.parse("version = 2\nseed = é"), /^recipe:2:.* seed is é/);
    assert.equal(recipe.identity, new rw.Recipe({ seed: 7 }).identity);
});

test("steps are added and arranged, and the text of a recipe is that recipe", () => {
    const recipe = new rw.Recipe()
        .addStep("oldTown", "shape", {
            polygon: [
                [0, 0],
                [500, 0],
                [0, 500.5],
            ],
        })
        .addStep("way", "road", { line: new Float64Array([0, 0, 900, 50]), bankAngle: 40 })
        .addStep("near", "formula", { value: "2 * oldTown" })
        .set("way.bankAngle", 50)
        .renameStep("oldTown", "town")
        .copyStep("town", "village")
        .moveStep("way", 0)
        .removeStep("village");
    assert.deepEqual([...recipe.steps].join(" "), "way,road town,shape near,formula");
    const keys = ["town.polygon", "way.line", "way.bankAngle", "near.value"] as const;
    const values = keys.map((key) => recipe.get(key));
    assert.deepEqual(values, ["0,0 500,0 0,500.5", "0,0 900,50", 50, "2 * town"]);
    assert.equal(rw.Recipe.parse(String(recipe)).identity, recipe.identity);
    refuses(() => recipe.moveStep("way", -1), /the index is -1/);
});

test("a copy is independent, and the look is no part of the shape", () => {
    const recipe = new rw.Recipe({ seed: 2 });
    const [copy, lit] = [recipe.copy(), recipe.replace({ light: [90, 20] })];
    assert.notEqual(lit.identity, recipe.identity);
    assert.equal(lit.shapeIdentity, recipe.shapeIdentity);
    recipe.set("seed", 3).close();
    assert.equal(copy.get("seed"), 2);
});

test("an array is an input, and is copied", () => {
    const data = SLOPE.data.slice();
    const recipe = new rw.Recipe({ input: { ...SLOPE, data, spacing: 30 } });
    data.fill(0);
    assert.deepEqual(rw.render(recipe), { ...SLOPE, channels: 1 });
    assert.deepEqual([recipe.get("source"), recipe.effective("spacing")], ["file", 30]);
    refuses(() => new rw.Recipe("alpine", { input: SLOPE }), /would move the heights/);
    // @ts-expect-error
    refuses(() => rw.render(new rw.Recipe({ input: "alps.tif" })), /alps.tif/);
});

test("whole meters lose their terraces when they are enlarged", () => {
    const levels = Array.from({ length: 1024 }, (_, at) => Math.round((at % 32) / 6));
    const steepest = (data: ArrayLike<number>) => {
        const recipe = new rw.Recipe({
            input: { data, width: 32, height: 32, spacing: 1 },
            size: 128,
        });
        return Math.max(...rw.render(recipe, "slope").data);
    };
    assert.ok(steepest(Int16Array.from(levels)) < steepest(Float32Array.from(levels)));
});

test("an array of the wrong shape or content is refused", () => {
    const recipe = new rw.Recipe();
    const input = (more: object) => () => recipe.set("input", { ...SLOPE, ...more });
    refuses(input({ width: 9 }), /has 48 numbers; use an array of 54 for 9x6/);
    refuses(input({ width: -8, height: -6 }), /the width of input is -8/);
    refuses(input({ width: 2 ** 16, height: 2 ** 16, data: [] }), /has 0 numbers/);
    refuses(input({ width: 20000, height: 1, data: new Int8Array(20000) }), /1 to 16384 a side/);
    refuses(input({ data: "x".repeat(48) }), /the data of input is "x/);
    refuses(input({ data: new Array(48).fill(null) }), /a sample of input is null/);
    refuses(input({ data: SLOPE.data.with(11, Number.NaN) }), /at column 3, row 1/);
    refuses(input({ spacing: Number.NaN }), /the spacing of input is NaN/);
    refuses(() => recipe.set("mask", SLOPE), /use 0 to 1/);
    // @ts-expect-error
    refuses(() => recipe.set("mask", SLOPE.data), /use { data, width, height }/);
    // @ts-expect-error
    refuses(() => recipe.set("material", SLOPE), /use RGBA bytes/);
    refuses(() => recipe.set("material", { ...SLOPE, data: new Uint8Array(144) }), /array of 192/);
    refuses(() => recipe.set("ramp", { stops: [[0, [0, 0, 256]]] }), /is 256/);
    refuses(() => recipe.set("ramp", { stops: [[0, [0, 0]]] }), /no color/);
    refuses(() => recipe.set("ramp", { stops: [] }), /has 0 stops/);
});
