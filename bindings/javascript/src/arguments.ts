// Checks of what a caller passes. WebAssembly would wrap or round any number to fit.

import { InvalidError, shown } from "./errors.js";

/** Positions, as a list of them or as one flat array of their coordinates. */
export type Vectors = ArrayLike<number> | readonly ArrayLike<number>[];

export const MOST_INT32 = 2 ** 31 - 1;

export function whole(what: string, value: unknown, least = 0, most = MOST_INT32): number {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
        return value;
    }
    throw new InvalidError(
        `${what} is ${shown(value)}; use a whole number from ${least} to ${most}`,
    );
}

export function finite(what: string, value: unknown): number {
    if (typeof value === "number" && Number.isFinite(value)) return value;
    throw new InvalidError(`${what} is ${shown(value)}; use a finite number`);
}

export function oneOf<Name extends string>(what: string, name: Name, names: Iterable<Name>): Name {
    const all = [...names];
    if (all.includes(name)) return name;
    throw new InvalidError(`${what} is ${shown(name)}; use one of ${all.join(", ")}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isPlainObject(value: unknown): value is object {
    return Object.prototype.toString.call(value) === "[object Object]";
}

/** A misspelled option would otherwise do nothing, unnoticed. */
export function checkOptions<Options extends object>(
    options: Options,
    names: readonly (keyof Options & string)[],
): void {
    if (!isPlainObject(options)) {
        throw new InvalidError(`the options are ${shown(options)}; use { ${names.join(", ")} }`);
    }
    for (const name of Object.keys(options)) oneOf<string>("an option", name, names);
}

/** The coordinates in a flat array of the package's own. */
export function vectors(what: string, given: unknown, ...axes: string[]): Float64Array {
    const form = `use a list of [${axes.join(", ")}], or a flat array of those numbers`;
    if (!isList(given)) throw new InvalidError(`${what} is ${shown(given)}; ${form}`);
    const nested = isList(given[0]);
    const count = nested ? given.length : given.length / axes.length;
    if (!Number.isInteger(count)) {
        throw new InvalidError(`${what} has ${given.length} numbers; ${form}`);
    }
    const flat = new Float64Array(count * axes.length);
    for (let index = 0, at = 0; index < count; index++) {
        const vector: unknown = nested ? given[index] : given;
        if (!isList(vector) || (nested && vector.length !== axes.length)) {
            throw new InvalidError(`item ${index} of ${what} has another shape; ${form}`);
        }
        for (let axis = 0; axis < axes.length; axis++, at++) {
            const value = vector[nested ? axis : at];
            flat[at] = Number.isFinite(value)
                ? (value as number)
                : finite(`${axes[axis]} of item ${index} of ${what}`, value);
        }
    }
    return flat;
}
