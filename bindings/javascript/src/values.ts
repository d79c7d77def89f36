// JavaScript's values as those of a recipe's keys. The parameter table says what each key takes.

import { finite, isList, isPlainObject, vectors } from "./arguments.js";
import type { Call } from "./call.js";
import { attach } from "./content.js";
import { InvalidError, shown } from "./errors.js";
import { RW_MAX_COMPONENTS } from "./generated/abi.js";
import { librarySpelling, type Stated } from "./keys.js";
import { type Parameter, parameterAt } from "./tables.js";

function spelled(key: string): string {
    if (typeof key !== "string") throw new InvalidError(`a key is ${shown(key)}; use its name`);
    return librarySpelling(key);
}

function rowOf(call: Call, recipe: number, key: number): Parameter | undefined {
    const address = call.c.rw_recipe_parameter(recipe, key);
    return address ? parameterAt(call, address) : undefined;
}

function isNumeric(row: Parameter | undefined): boolean {
    return row?.type === "integer" || row?.type === "real";
}

function pointsText(key: string, points: unknown): string {
    const numbers = vectors(key, points, "x", "y");
    return Array.from(numbers, (number, index) => `${index % 2 ? "," : " "}${number}`).join("");
}

/** A number is printed with every digit that counts. An unknown key is for the library to name. */
function textOf(key: string, row: Parameter | undefined, value: unknown): string {
    if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value);
    if (row?.type === "text" && isList(value)) return pointsText(key, value).trimStart();
    if (!row) return "";
    throw new InvalidError(`${key} cannot be ${shown(value)}`);
}

function assign(call: Call, recipe: number, key: string, value: unknown): void {
    const { c, error } = call;
    const name = call.text("a key", key);
    const row = rowOf(call, recipe, name);
    if (value === null) {
        call.check(c.rw_recipe_unset(recipe, name, error));
    } else if (row?.type === "file" && typeof value === "object") {
        attach(call, recipe, key, row.key, value);
    } else if (isNumeric(row) && isList(value)) {
        const numbers = Float64Array.from(value, (each) => finite(`a number of ${key}`, each));
        call.check(
            c.rw_recipe_set_numbers(recipe, name, call.copy(numbers), numbers.length, error),
        );
    } else {
        call.check(c.rw_recipe_set(recipe, name, call.text(key, textOf(key, row, value)), error));
    }
}

/** `prefix` is the name of a step with its dot. An `input` without a `source` means source = file. */
export function assignAll(call: Call, recipe: number, keys: object, prefix = ""): void {
    if (!isPlainObject(keys)) {
        throw new InvalidError(`the keys are ${shown(keys)}; use an object such as { seed: 3 }`);
    }
    const given = new Map(Object.entries(keys).filter(([, value]) => value !== undefined));
    for (const [key, value] of given) assign(call, recipe, spelled(prefix + key), value);
    const hasInput = !prefix && given.has("input") && stated(call, recipe, "input") !== "none";
    if (hasInput && !given.has("source")) assign(call, recipe, "source", "file");
}

function typed(row: Parameter, numbers: number[]): Stated {
    const [first = 0] = numbers;
    if (row.type === "boolean") return first !== 0;
    return row.choices[first] ?? (numbers.length === 1 ? first : numbers);
}

/** Unsetting an unknown key changes nothing, and its message suggests another. */
function refuseKey(call: Call, recipe: number, key: number): never {
    call.check(call.c.rw_recipe_unset(recipe, key, call.error));
    throw new InvalidError(`unknown key ${call.heap.text(key)}`);
}

/** A key's value as it was set. Words such as "auto" stay words. */
export function stated(call: Call, recipe: number, key: string): Stated {
    const name = call.text("a key", spelled(key));
    const text = call.written((to, capacity) => call.c.rw_recipe_get(recipe, name, to, capacity));
    const row = rowOf(call, recipe, name);
    if (!row) return text || refuseKey(call, recipe, name);
    if (row.type === "boolean") return text === "true";
    return isNumeric(row) && !/^[a-z]/.test(text)
        ? typed(row, text.split(/[x,]/).map(Number))
        : text;
}

export function effective(call: Call, recipe: number, key: string): Stated {
    const name = call.text("a key", spelled(key));
    const row = rowOf(call, recipe, name);
    if (!row || row.type === "file" || row.type === "text") return stated(call, recipe, key);
    const numbers = call.allocate(RW_MAX_COMPONENTS * Float64Array.BYTES_PER_ELEMENT);
    const count = call.c.rw_recipe_numbers(recipe, name, numbers);
    if (count > 0) return typed(row, [...call.heap.doubles(numbers, count)]);
    call.check(call.c.rw_recipe_check(recipe, call.error));
    return stated(call, recipe, key);
}
