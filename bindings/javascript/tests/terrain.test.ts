// What the calls give. The vectors pin most of their bits; these tests tie them to one another.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as rw from "ridgewarp";
import { bytesOf, nativeOutput, refuses, WET } from "./support.js";

const noise = new rw.Recipe({ size: [40, 30], spacing: 16 });
const wet = new rw.Recipe(WET);

test("layers have the program's bits, alone or together", () => {
    const { data, pictures } = rw.renderLayers(wet, {
        data: ["water", "normal"],
        pictures: ["height", "albedo"],
    });
    assert.deepEqual(bytesOf(data.water.data), nativeOutput(wet, "water", "water.f32"));
    assert.deepEqual(data.normal, rw.render(wet, "normal"));
    assert.deepEqual(pictures.albedo, rw.picture(wet, "albedo"));
    const levels: Uint16Array = pictures.height.data;
    assert.deepEqual(bytesOf(levels), nativeOutput(wet, "height", "height.r16"));
    assert.deepEqual([data.normal.channels, rw.picture(wet).channels], [3, 4]);
});

test("chunks share their edges, and levels of detail their samples", () => {
    const west = rw.render(noise, { region: [-8, -3, 9, 1] });
    const east = rw.render(noise, { region: { x: 0, y: -3, width: 9, height: 1 } });
    assert.equal(west.data[8], east.data[0]);
    const fine = rw.render(noise, { region: [0, 0, 9, 1] }).data;
    const coarse = rw.render(noise.atDetail(2), { region: [0, 0, 3, 1] }).data;
    assert.deepEqual([...coarse], [fine[0], fine[4], fine[8]]);
    const moved = noise.atDetail(0, { origin: [32, 0], spacing: 48, finest: 7 });
    assert.deepEqual([...rw.render(moved, { region: [0, 0, 2, 1] }).data], [fine[2], fine[5]]);
    assert.equal(moved.get("erosionFinest"), 7);
});

test("out is filled, also as a window of a shared array", () => {
    const all = new Float32Array(new SharedArrayBuffer(4 * 1202));
    const out = all.subarray(1, 1201);
    assert.equal(rw.render(noise, { out }).data, out);
    assert.deepEqual([...all], [0, ...rw.render(noise).data, 0]);
    refuses(() => rw.render(noise, { out: all }), /Float32Array of 1200 numbers/);
    // @ts-expect-error
    refuses(() => rw.render(noise, { out: new Float64Array(1200) }), /Float32Array/);
});

test("points, in either form, have the bits of a render", () => {
    const { data } = rw.renderLayers(wet, { data: ["height", "water"] });
    const points = Array.from(data.height.data, (_, at) => [
        (at % 96) * 64,
        Math.floor(at / 96) * 64,
    ]);
    assert.deepEqual(rw.query(wet, points).height, data.height.data);
    const water = rw.queryWater(wet, Float32Array.from(points.flat()));
    assert.deepEqual(water.depth, data.water.data);
    assert.ok(water.level.some((level) => level > 0));
    assert.deepEqual(rw.query(wet, []), {
        height: new Float32Array(),
        gradient: new Float32Array(),
    });
    const heights = data.height.data;
    assert.deepEqual(rw.heightBounds(wet), {
        low: Math.min(...heights),
        high: Math.max(...heights),
    });
});

test("rays meet the ground or the sea, and one end may be shared", () => {
    const land = noise.replace({ seaLevel: 5000 });
    const [ground = 0] = rw.query(land, [32, 48]).height;
    const ends = [32, 48, -4000, 32, 48, 7000];
    const hits = rw.raycast(land, [32, 48, 6000], ends);
    assert.deepEqual([...hits.hit, ...hits.water], [1, 0, 0, 0]);
    assert.deepEqual([...hits.position].map(Math.fround), [32, 48, ground, 32, 48, 7000]);
    assert.deepEqual([...hits.distance].map(Math.fround), [Math.fround(6000 - ground), 1000]);
    assert.ok(Math.abs(Math.hypot(...hits.normal) - 1) < 1e-6);
    const splash = rw.raycast(land, [[32, 48, 6000]], [32, 48, 0], { water: true });
    assert.deepEqual([splash.water[0], splash.position[2]], [1, 5000]);
    refuses(
        () => rw.raycast(land, ends, [...ends, 0, 0, 0]),
        /start has 2 positions, and end has 3/,
    );
});

test("rivers and lakes are those that the program lists", () => {
    const listed = (layer: string) =>
        JSON.parse(String(nativeOutput(wet, layer, "listed.geojson"))).features;
    const { rivers, lakes } = rw.waters(wet);
    assert.ok(rivers.length > 0 && lakes.length > 0);
    assert.deepEqual(
        rivers.map(({ points }) => points.x.length),
        listed("rivers").map((each: Feature) => each.geometry.coordinates.length),
    );
    assert.deepEqual(
        lakes.map(({ shore, islands }) => [shore, ...islands].map((ring) => ring.length / 2 + 1)),
        listed("lakes").map((each: Feature) =>
            each.geometry.coordinates.map((ring) => ring.length),
        ),
    );
    const levels = { sea: [0], lake: lakes.map(({ level }) => level) };
    assert.equal(new Set(rivers.map(({ end }) => end)).size, 4);
    for (const { points, end } of rivers) {
        if (end === "sea" || end === "lake")
            assert.ok(levels[end].includes(points.level.at(-1) ?? -1));
        assert.deepEqual(points.level, points.level.toSorted().reverse());
        assert.ok(
            points.width.every((width) => width > 0) && points.area.every((area) => area > 0),
        );
    }
});

interface Feature {
    geometry: { coordinates: unknown[][] };
}

test("scattered points and a road lie on the ground", () => {
    const recipe = noise
        .copy()
        .addStep("way", "road", { line: [0, 100, 600, 300] })
        .addStep("pines", "scatter", { distance: 4 });
    const heightsAt = ({ x, y }: { x: Float64Array; y: Float64Array }) =>
        rw.query(
            recipe,
            Array.from(x, (east, at) => [east, y[at] ?? 0]),
        ).height;
    const pines = rw.scatter(recipe, "pines");
    assert.ok(pines.x.length > 5000);
    assert.deepEqual(heightsAt(pines), pines.height);
    assert.equal(new Set(pines.id).size, pines.x.length);
    const road = rw.roadLine(recipe, "way");
    assert.deepEqual([road.x[0], road.y[0], road.x.at(-1), road.y.at(-1)], [0, 100, 600, 300]);
    assert.ok(
        heightsAt(road).every((height, at) => Math.abs(height - (road.level[at] ?? 0)) < 0.1),
    );
    refuses(() => rw.scatter(recipe, "way"), /way/);
    assert.deepEqual(recipe.materials, ["rock", "grass", "sand", "snow"]);
});
