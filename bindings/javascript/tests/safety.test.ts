// No misuse crashes the module or leaves it changed: after each test it gives what it gave at first.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as rw from "ridgewarp";
import { refuses, WET } from "./support.js";

const noise = new rw.Recipe({ size: 32 });
const atFirst = rw.fingerprint(noise);
afterEach(() => assert.equal(rw.fingerprint(noise), atFirst));

/** Each test of memory comes before any that would leave much of it free. */
function growthOver(times: number, work: () => void): number {
    work();
    const before = rw.memoryBytes();
    for (let time = 0; time < times; time++) work();
    return rw.memoryBytes() - before;
}

const MASK = { data: new Float32Array(256 * 256), width: 256, height: 256 };

test("calls leave no memory behind, whether they succeed or fail", () => {
    const growth = growthOver(60, () => {
        const recipe = new rw.Recipe({ mask: MASK }).set("mask", MASK);
        refuses(() => recipe.update({ mask: MASK, octaves: 0 }), /octaves/);
        refuses(() => new rw.Recipe({ mask: MASK, octaves: 0 }), /octaves/);
        refuses(() => recipe.set("mask", { ...MASK, data: MASK.data.with(0, 2) }), /0 to 1/);
        refuses(() => rw.renderLayers(recipe, { data: ["height", "terrain"] }), /is a picture/);
        rw.render(noise, { region: [0, 0, 256, 256] });
        recipe[Symbol.dispose]();
    });
    assert.ok(growth < 2 ** 20, `${growth} bytes`);
});

test("a recipe that is never closed is freed after it is collected", async () => {
    setFlagsFromString("--expose-gc");
    const collect: () => void = runInNewContext("gc");
    const before = rw.memoryBytes();
    for (let round = 0; round < 20; round++) {
        for (let each = 0; each < 10; each++) new rw.Recipe({ mask: MASK });
        collect();
        await setImmediate();
    }
    assert.ok(rw.memoryBytes() - before < 50 * MASK.data.byteLength);
});

test("a result outlives the growth of memory", () => {
    const [{ data }, before] = [rw.render(noise), rw.memoryBytes()];
    const large = rw.render(noise, { region: [0, 0, 4096, Math.ceil(before / 16384)] });
    assert.ok(rw.memoryBytes() > before);
    assert.deepEqual(data.subarray(0, 32), large.data.subarray(0, 32));
});

test("what is closed, or was never a recipe or context, is refused", () => {
    const [recipe, context] = [new rw.Recipe(), new rw.Context()];
    for (const closed of [recipe, recipe, context, context]) closed.close();
    refuses(() => rw.render(recipe), /the recipe is closed/);
    refuses(() => recipe.set("seed", 2), /the recipe is closed/);
    refuses(() => recipe.atDetail(1), /the recipe is closed/);
    refuses(() => rw.query(noise, [0, 0], { context }), /the context is closed/);
    refuses(() => context.setCache("ground", 0), /the context is closed/);
    // @ts-expect-error
    refuses(() => rw.render(new rw.Context()), /the recipe is a value of type Context/);
    // @ts-expect-error
    refuses(() => rw.render(noise, { context: 1024 }), /the context is 1024/);
    rw.defaultContext().close();
});

test("wrong shapes, numbers and options are refused", () => {
    refuses(() => rw.query(noise, [1, 2, 3]), /points has 3 numbers/);
    refuses(() => rw.query(noise, [[1, 2], [3]]), /item 1 of points has another shape/);
    refuses(() => rw.query(noise, [1, 2, 3, Number.NaN]), /y of item 1 of points is NaN/);
    refuses(() => rw.query(noise, [1e300, 0]), /not within 1e12 m/);
    refuses(() => rw.raycast(noise, [0, 0, 0], [1e300, 0, 0]), /ray/);
    refuses(() => rw.render(noise, { region: [0, 0, -1, 4] }), /the region's width is -1/);
    refuses(() => rw.render(noise, { region: [0.5, 0, 4, 4] }), /the region's x is 0.5/);
    refuses(() => rw.render(noise, { region: [0, 2 ** 32, 4, 4] }), /the region's y is 4294967296/);
    refuses(() => rw.render(noise, { region: [2 ** 31 - 1, 0, 4, 4] }), /within 2\^30 samples/);
    refuses(() => rw.render(noise, "slop"), /slope/);
    refuses(() => rw.renderLayers(noise, {}), /1 to 32 outputs/);
    refuses(() => noise.atDetail(Number.NaN), /the level is NaN/);
    refuses(() => rw.heightBounds(noise, { tolerance: -1 }), /tolerance/);
    // @ts-expect-error
    refuses(() => rw.query(noise, "12"), /points is "12"/);
    // @ts-expect-error
    refuses(() => rw.render(noise, { region: [0, 0, 4] }), /use \[x, y, width, height\]/);
    // @ts-expect-error
    refuses(() => rw.render(noise, { window: [0, 0, 4, 4] }), /an option is "window"/);
});

test("a size that wraps round in 32 bits, or only just fits them, is out of memory", () => {
    for (const [width, height] of [
        [2 ** 15, 2 ** 15],
        [2 ** 30, 2 ** 30],
        [2 ** 29 - 1, 1],
    ] as const) {
        refuses(() => rw.render(noise, { region: [0, 0, width, height] }), /2 GiB/, "MemoryError");
    }
    refuses(() => rw.fingerprint(noise, { region: [0, 0, 2 ** 29, 8] }), /2 GiB/, "MemoryError");
});

test("the deepest formula and the most steps fit the stack", () => {
    const steps = Array.from(
        { length: 1023 },
        (_, at) => `[s${at + 1}]\ntype=formula\nvalue=s${at}`,
    );
    const first = `[s0]\ntype=formula\nvalue=${"abs(".repeat(31)}height${")".repeat(31)}`;
    const recipe = rw.Recipe.parse(["version=2", "size=4", first, ...steps].join("\n"));
    assert.deepEqual(rw.render(recipe, "s1023").data, rw.render(recipe).data.map(Math.abs));
});

test("progress rises to 1, and an exception from it cancels", () => {
    const [recipe, context] = [new rw.Recipe(WET), new rw.Context()];
    const stop = new Error("stop");
    const progress = () => {
        throw stop;
    };
    const start = performance.now();
    assert.throws(() => rw.render(recipe, { context, progress, region: [0, 0, 8192, 8192] }), stop);
    assert.throws(
        () => rw.heightBounds(noise, { progress, region: [0, 0, 2 ** 30, 2 ** 30] }),
        stop,
    );
    const fractions: number[] = [];
    const found = rw.render(recipe, { context, progress: (done) => fractions.push(done) });
    assert.deepEqual(found, rw.render(recipe));
    assert.ok(fractions.length > 1 && fractions.length < 2 + (performance.now() - start) / 100);
    assert.deepEqual(fractions, [...fractions.slice(0, -1).sort((a, b) => a - b), 1]);
});

test("a callback or a getter cannot free what is in use", () => {
    const recipe = new rw.Recipe(WET);
    refuses(() => rw.render(recipe, { progress: () => recipe.close() }), /a callback cannot/);
    const region = {
        ...noise.region,
        get x() {
            recipe.close();
            return 0;
        },
    };
    refuses(() => rw.render(recipe, { region }), /a callback cannot/);
    recipe.check();
});
