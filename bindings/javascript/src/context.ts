// Contexts, and the frame of every call that runs on one.

import { checkOptions, finite, MOST_INT32, oneOf } from "./arguments.js";
import type { Call } from "./call.js";
import { InvalidError, shown } from "./errors.js";
import * as abi from "./generated/abi.js";
import { Handles } from "./handle.js";
import { enter } from "./library.js";
import { type Recipe, type RegionLike, recipes } from "./recipe.js";

const CACHES = { ground: abi.RW_CACHE_GROUND, provinces: abi.RW_CACHE_PROVINCES };
const MILLISECONDS_BETWEEN_REPORTS = 100;

export type Cache = "ground" | "provinces";

/** Gets the fraction done. An exception from it cancels the call, and is thrown by that. */
export type Progress = (fraction: number) => void;

export interface Options {
    context?: Context | undefined;
    /** Called about ten times a second, and at the end. It cannot use the package itself. */
    progress?: Progress | undefined;
}

export interface RegionOptions extends Options {
    /** By default the recipe's image. */
    region?: RegionLike | undefined;
}

const contexts = new Handles<Context>("context", (c, address) => c.rw_context_destroy(address));
let shared: Context | undefined;

function open(call: Call, context: Context): Context {
    const options = call.struct("rw_context_options");
    call.c.rw_context_defaults(options);
    call.heap.write("rw_context_options", options, { backend: abi.RW_BACKEND_CPU });
    const address = call.result((made) => call.c.rw_context_create(options, made, call.error));
    return contexts.give(call, context, address);
}

function sharedContext(call: Call): Context {
    if (shared && contexts.isOpen(shared)) return shared;
    shared = open(call, Object.create(Context.prototype));
    return shared;
}

/** The caches of eroded ground and solved drainage that calls share. It changes no sample. */
export class Context {
    constructor() {
        enter((call) => open(call, this));
    }

    /** Sets the bytes that may be kept of eroded ground, or of solved drainage. */
    setCache(cache: Cache, bytes: number): void {
        enter(({ c }) => {
            const which = CACHES[oneOf("cache", cache, ["ground", "provinces"])];
            if (finite("the size", bytes) < 0) throw new InvalidError("the size is negative");
            c.rw_context_set_cache(contexts.addressOf(this), which, Math.min(bytes, MOST_INT32));
        });
    }

    /** Frees its caches now, and not some time after it is collected. */
    close(): void {
        contexts.close(this);
    }

    [Symbol.dispose](): void {
        this.close();
    }
}

/** The context of calls that are given none. It is made anew after a close. */
export function defaultContext(): Context {
    return enter(sharedContext);
}

function paced(progress: Progress): Progress {
    let due = 0;
    return (fraction) => {
        const now = performance.now();
        if (now < due) return;
        due = now + MILLISECONDS_BETWEEN_REPORTS;
        if (fraction < 1) progress(fraction);
    };
}

/** The addresses of a context and a recipe, with which most functions of the library begin. */
export type Subject = readonly [context: number, recipe: number];

/** `more` names the options that this function has besides those of all. */
export function run<Given extends Options, Result>(
    recipe: Recipe,
    options: Given,
    more: readonly (keyof Given & string)[],
    work: (call: Call, subject: Subject) => Result,
): Result {
    checkOptions(options, [...more, "context", "progress"]);
    const { context: given, progress } = options;
    if (progress !== undefined && typeof progress !== "function") {
        throw new InvalidError(`progress is ${shown(progress)}; use a function`);
    }
    return enter((call) => {
        const { c, heap } = call;
        const context = contexts.addressOf(given ?? sharedContext(call));
        call.report = progress && paced(progress);
        const report = progress ? heap.read("host_pointers", c.host_callbacks()).report : 0;
        c.rw_context_set_progress(context, report, 0);
        const result = work(call, [context, recipes.addressOf(recipe)]);
        progress?.(1);
        return result;
    });
}
