// All of the page's use of ridgewarp. It makes chunks one at a time, off the page's thread.

import * as rw from "ridgewarp";
import { type Answer, CELLS, type Order, type Place, SAMPLES, SPACING } from "./chunk.js";

const levels = new Map<number, rw.Recipe>();

/** Levels that come from one recipe share its rivers, and the ground that it has eroded. */
function recipeAt(seed: string, level: number): rw.Recipe {
    const recipe =
        levels.get(level) ??
        (level === 0
            ? new rw.Recipe("continent", { seed, spacing: SPACING, origin: [0, 0] })
            : recipeAt(seed, 0).atDetail(level));
    levels.set(level, recipe);
    return recipe;
}

function regionOf({ column, row }: Place): [number, number, number, number] {
    return [column * CELLS, row * CELLS, SAMPLES, SAMPLES];
}

function chunk({ seed, place }: Order): Answer {
    const { data, pictures } = rw.renderLayers(
        recipeAt(seed, place.level),
        { data: ["height", "water"], pictures: ["albedo", "normal", "occlusion", "water"] },
        { region: regionOf(place) },
    );
    const surface = data.height.data.map((height, at) => height + (data.water.data[at] ?? 0));
    const [low, high] = [Math.min(...surface), Math.max(...surface)];
    return { chunk: { place, surface, low, high, pictures } };
}

function fingerprint({ seed, place }: Order): Answer {
    const region = regionOf(place);
    const recipe = recipeAt(seed, 0);
    const keys = `--seed ${recipe.get("seed")} --spacing ${SPACING} --origin 0,0`;
    return {
        fingerprint: rw.fingerprint(recipe, { region }),
        command: `ridgewarp stats --preset continent ${keys} --window ${region}`,
    };
}

// The listener comes before any await, or the first orders would be lost.
addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
    try {
        await rw.init();
        postMessage(order.want === "chunk" ? chunk(order) : fingerprint(order));
    } catch (error) {
        postMessage({ error: String(error) } satisfies Answer);
    }
});
