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

function flattened(
    what: string,
    items: ArrayLike<unknown>,
    length: number,
    form: string,
): unknown[] {
    const numbers = [];
    for (let index = 0; index < items.length; index++) {
        const item = items[index];
        if (!isList(item) || item.length !== length) {
            throw new InvalidError(`item ${index} of ${what} has another shape; ${form}`);
        }
        for (let axis = 0; axis < length; axis++) numbers.push(item[axis]);
    }
    return numbers;
}

/** The coordinates in a flat array of the package's own. */
export function vectors(what: string, given: unknown, ...axes: string[]): Float64Array {
    const form = `use a list of [${axes.join(", ")}], or a flat array of those numbers`;
    if (!isList(given)) throw new InvalidError(`${what} is ${shown(given)}; ${form}`);
    const numbers = isList(given[0]) ? flattened(what, given, axes.length, form) : given;
    if (numbers.length % axes.length !== 0) {
        throw new InvalidError(`${what} has ${numbers.length} numbers; ${form}`);
    }
    const flat = new Float64Array(numbers.length);
    for (let at = 0; at < flat.length; at++) {
        const value = numbers[at];
        if (!Number.isFinite(value)) {
            finite(
                `${axes[at % axes.length]} of item ${Math.floor(at / axes.length)} of ${what}`,
                value,
            );
        }
        flat[at] = value as number;
    }
    return flat;
}
