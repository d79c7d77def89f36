// Recipes. A change is made to a clone, which then takes the recipe's place, so a change that fails
// leaves nothing behind.

import { checkOptions, finite, isList, MOST_INT32, vectors, whole } from "./arguments.js";
import type { Call } from "./call.js";
import type { Raster } from "./content.js";
import { InvalidError, shown } from "./errors.js";
import { Handles } from "./handle.js";
import type { Effective, Key, Keys, Preset, Stated, StepKeys, StepType } from "./keys.js";
import { enter } from "./library.js";
import { listed } from "./tables.js";
import { assignAll, effective, stated } from "./values.js";

/** A rectangle of samples, counted from `origin`. It may lie anywhere: the world has no edge. */
export interface Region {
    x: number;
    y: number;
    width: number;
    height: number;
}

export type RegionLike = Region | readonly [x: number, y: number, width: number, height: number];

/** What `atDetail` would otherwise work out from the level. */
export interface Detail {
    /** Where sample (0, 0) lies. */
    origin?: readonly [x: number, y: number];
    spacing?: number;
    /** Erosion ends at the level whose cells are nearest to this many meters; 0 for all levels. */
    finest?: number;
}

export const recipes = new Handles<Recipe>("recipe", (c, address) => c.rw_recipe_destroy(address));

/** Gives `owner` the library's recipe at `address` if `change` succeeds on it, or else frees that. */
function settle(
    call: Call,
    owner: Recipe,
    address: number,
    change: (recipe: number) => void,
): Recipe {
    let unsettled = address;
    call.atEnd(() => call.c.rw_recipe_destroy(unsettled));
    change(address);
    unsettled = 0;
    return recipes.give(call, owner, address);
}

function created(call: Call): number {
    return call.result((made) => call.c.rw_recipe_create(made, call.error));
}

function cloned(call: Call, recipe: Recipe): number {
    const original = recipes.addressOf(recipe);
    return call.result((made) => call.c.rw_recipe_clone(original, made, call.error));
}

/** One that has no handle yet. */
function blank(): Recipe {
    return Object.create(Recipe.prototype);
}

function changed(recipe: Recipe, change: (call: Call, address: number) => void): Recipe {
    return enter((call) =>
        settle(call, recipe, cloned(call, recipe), (copy) => change(call, copy)),
    );
}

function asked<Answer>(recipe: Recipe, ask: (call: Call, address: number) => Answer): Answer {
    return enter((call) => ask(call, recipes.addressOf(recipe)));
}

function isInMeters(input: unknown): boolean {
    return typeof input === "object" && input !== null && (input as Raster).inMeters !== false;
}

function applyPreset(call: Call, recipe: number, preset: string, keys: Keys): void {
    call.check(call.c.rw_recipe_preset(recipe, call.text("the preset", preset), call.error));
    if (isInMeters(keys?.input)) {
        throw new InvalidError(
            "this recipe's base and warp would move the heights of the input; use " +
                "new Recipe({ input }) with the keys that you want",
        );
    }
}

/**
 * All that decides a terrain: keys, steps, and the arrays that they hold. Keys are those of recipe
 * files in camel case, and a step's are "NAME.KEY".
 *
 *     const world = new Recipe("alpine", { seed: 3, size: [2048, 1024] });
 *     world.set("erosionScale", 300);
 *     world.addStep("town", "pad", { circle: [3000, 2600, 250] });
 */
export class Recipe {
    /** Starts from a preset, or else from the neutral defaults. */
    constructor(keys?: Keys);
    constructor(preset: Preset | undefined, keys?: Keys);
    constructor(first?: Preset | Keys, second?: Keys) {
        const hasPreset =
            typeof first === "string" || (first !== undefined && second !== undefined);
        const keys = (hasPreset || first === undefined ? second : first) ?? {};
        enter((call) =>
            settle(call, this, created(call), (recipe) => {
                if (hasPreset) applyPreset(call, recipe, first as string, keys);
                assignAll(call, recipe, keys);
            }),
        );
    }

    /** Reads the text of a recipe file, and changes these keys. Give its files as arrays. */
    static parse(text: string, keys: Keys = {}): Recipe {
        return enter((call) =>
            settle(call, blank(), created(call), (recipe) => {
                const start = call.text("the recipe", text);
                const length = call.heap.bytes(start).indexOf(0);
                const name = call.text("a name", "recipe");
                call.check(call.c.rw_recipe_parse(recipe, start, length, name, call.error));
                assignAll(call, recipe, keys);
            }),
        );
    }

    /** Sets keys, all or none. An `input` without a `source` means source = file. */
    update(keys: Keys): this {
        changed(this, (call, recipe) => assignAll(call, recipe, keys));
        return this;
    }

    /** With null, the key gets its default again. */
    set<K extends Key>(key: K, value: Exclude<Keys[K], undefined>): this {
        if (value === undefined) throw new InvalidError(`${key} is undefined; null unsets a key`);
        return this.update({ [key]: value });
    }

    /** A copy with these keys changed. */
    replace(keys: Keys): Recipe {
        return enter((call) =>
            settle(call, blank(), cloned(call, this), (copy) => assignAll(call, copy, keys)),
        );
    }

    copy(): Recipe {
        return this.replace({});
    }

    /** The same world at another level of detail. Each level up doubles the spacing. */
    atDetail(level: number, changes: Detail = {}): Recipe {
        return asked(this, (call, recipe) => {
            checkOptions(changes, ["origin", "spacing", "finest"]);
            const { origin, spacing, finest } = changes;
            const detail = call.struct("rw_detail");
            call.c.rw_recipe_detail(detail, recipe, whole("the level", level, -64, 64));
            const corner = origin && vectors("origin", [origin], "x", "y");
            call.heap.write("rw_detail", detail, {
                ...(corner && { origin: corner }),
                ...(spacing !== undefined && { spacing: finite("spacing", spacing) }),
                ...(finest !== undefined && { finest: finite("finest", finest) }),
            });
            const made = call.result((to) =>
                call.c.rw_recipe_at_detail(recipe, detail, to, call.error),
            );
            return recipes.give(call, blank(), made);
        });
    }

    /** Throws an InvalidError unless the values fit together. Rendering checks this too. */
    check(): void {
        asked(this, (call, recipe) => call.check(call.c.rw_recipe_check(recipe, call.error)));
    }

    /** A key's value as it was set, which may be "auto". */
    get(key: Key): Stated {
        return asked(this, (call, recipe) => stated(call, recipe, key));
    }

    /** A key's value with "auto" worked out. One that has no value, as `fit`, stays "auto". */
    effective<K extends Key>(key: K): Effective<K> {
        return asked(this, (call, recipe) => effective(call, recipe, key)) as Effective<K>;
    }

    /** The name and type of each step, in order. */
    get steps(): Map<string, StepType> {
        return asked(this, (call, recipe) => {
            const step = call.struct("rw_step");
            const names = listed((index) => {
                call.c.rw_recipe_step_at(step, recipe, index);
                return call.heap.read("rw_step", step).name;
            }).map((name) => call.heap.text(name));
            const typeOf = (name: string) => stated(call, recipe, `${name}.type`) as StepType;
            return new Map(names.map((name) => [name, typeOf(name)]));
        });
    }

    /** The names of the materials, in the order of the `splat` layers' channels. */
    get materials(): string[] {
        return asked(this, ({ c, heap }, recipe) =>
            listed((index) => c.rw_recipe_material_name(recipe, index)).map((at) => heap.text(at)),
        );
    }

    /** The new step comes last. */
    addStep<Type extends StepType>(name: string, type: Type, keys: StepKeys<Type> = {}): this {
        changed(this, (call, recipe) => {
            const texts = [call.text("the name", name), call.text("the type", type)] as const;
            call.check(call.c.rw_recipe_add_step(recipe, ...texts, call.error));
            assignAll(call, recipe, keys, `${name}.`);
        });
        return this;
    }

    removeStep(name: string): this {
        asked(this, (call, recipe) =>
            call.check(
                call.c.rw_recipe_remove_step(recipe, call.text("the name", name), call.error),
            ),
        );
        return this;
    }

    moveStep(name: string, index: number): this {
        asked(this, (call, recipe) => {
            const place = [call.text("the name", name), whole("the index", index)] as const;
            call.check(call.c.rw_recipe_move_step(recipe, ...place, call.error));
        });
        return this;
    }

    /** Formulas follow. */
    renameStep(name: string, newName: string): this {
        asked(this, (call, recipe) => {
            const names = [call.text("the name", name), call.text("the name", newName)] as const;
            call.check(call.c.rw_recipe_rename_step(recipe, ...names, call.error));
        });
        return this;
    }

    /** The copy comes right after its original. */
    copyStep(name: string, newName: string): this {
        asked(this, (call, recipe) => {
            const names = [call.text("the name", name), call.text("the name", newName)] as const;
            call.check(call.c.rw_recipe_copy_step(recipe, ...names, call.error));
        });
        return this;
    }

    /** The recipe's whole image. */
    get region(): Region {
        return asked(this, (call, recipe) => regionOf(call, recipe, undefined));
    }

    /** A hash of everything that decides the samples. */
    get identity(): bigint {
        return asked(this, ({ c }, recipe) => BigInt.asUintN(64, c.rw_recipe_identity(recipe)));
    }

    /** The same without what only changes the look. */
    get shapeIdentity(): bigint {
        return asked(this, ({ c }, at) => BigInt.asUintN(64, c.rw_recipe_shape_identity(at)));
    }

    /** The complete recipe file, which is also the way to send a recipe to another thread. */
    toString(): string {
        return asked(this, (call, recipe) =>
            call.written((text, capacity) => call.c.rw_recipe_print(recipe, text, capacity)),
        );
    }

    /** Frees it now, and not some time after it is collected. Closing twice does nothing. */
    close(): void {
        recipes.close(this);
    }

    [Symbol.dispose](): void {
        this.close();
    }
}

/** The region that a caller gave, checked, or else the recipe's image. */
export function regionOf(call: Call, recipe: number, given: RegionLike | undefined): Region {
    if (given === undefined) {
        const image = call.struct("rw_region");
        call.c.rw_recipe_region(image, recipe);
        return call.heap.read("rw_region", image);
    }
    if (typeof given !== "object" || given === null || (isList(given) && given.length !== 4)) {
        throw new InvalidError(`the region is ${shown(given)}; use [x, y, width, height]`);
    }
    const { x, y, width, height } = given as Region;
    const numbers = isList(given) ? Array.from(given) : [x, y, width, height];
    return {
        x: whole("the region's x", numbers[0], -MOST_INT32),
        y: whole("the region's y", numbers[1], -MOST_INT32),
        width: whole("the region's width", numbers[2], 1),
        height: whole("the region's height", numbers[3], 1),
    };
}
