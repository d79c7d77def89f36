// What the library offers, from its own tables.

import { oneOf } from "./arguments.js";
import type { Call } from "./call.js";
import * as abi from "./generated/abi.js";
import type { BaseTable, BuiltInLayer, Preset, StepTables } from "./generated/table.js";
import { type StepType, scriptSpelling } from "./keys.js";
import { enter } from "./library.js";

export type ParameterType = "integer" | "real" | "boolean" | "choice" | "file" | "text";

/** One number of a parameter: what is accepted, and what a slider should span. */
export interface Component {
    name: string;
    minimum: number;
    maximum: number;
    usualMinimum: number;
    usualMaximum: number;
    logarithmic: boolean;
}

export interface Parameter {
    /** As a recipe file spells it. */
    key: string;
    stage: string;
    unit: string;
    help: string;
    default: string;
    type: ParameterType;
    choices: string[];
    components: Component[];
}

const TYPES: Record<number, ParameterType> = {
    [abi.RW_PARAMETER_INTEGER]: "integer",
    [abi.RW_PARAMETER_REAL]: "real",
    [abi.RW_PARAMETER_BOOLEAN]: "boolean",
    [abi.RW_PARAMETER_CHOICE]: "choice",
    [abi.RW_PARAMETER_FILE]: "file",
    [abi.RW_PARAMETER_TEXT]: "text",
};

/** The pointers that a look-up by index gives, up to the first NULL. */
export function listed(at: (index: number) => number): number[] {
    const found = [];
    for (let next = at(0); next; next = at(found.length)) found.push(next);
    return found;
}

export function parameterAt({ heap }: Call, address: number): Parameter {
    const row = heap.read("rw_parameter", address);
    const first = address + abi.layouts.rw_parameter.members.components.offset;
    const choices = row.choices ? listed((index) => heap.word(row.choices, index)) : [];
    return {
        key: heap.text(row.key),
        stage: heap.text(row.stage),
        unit: heap.text(row.unit),
        help: heap.text(row.help),
        default: heap.text(row.default_value),
        type: TYPES[row.type] ?? "text",
        choices: choices.map((choice) => heap.text(choice)),
        components: heap.readAll("rw_component", first, row.component_count).map((each) => ({
            name: heap.text(each.name),
            minimum: each.minimum,
            maximum: each.maximum,
            usualMinimum: each.usual_minimum,
            usualMaximum: each.usual_maximum,
            logarithmic: each.logarithmic !== 0,
        })),
    };
}

/** The keys of a recipe, or those of a type of step, as the package spells them. */
export function parameters(): Map<keyof BaseTable, Parameter>;
export function parameters<Type extends StepType>(
    stepType: Type,
): Map<keyof StepTables[Type] & string, Parameter>;
export function parameters(stepType?: StepType): Map<string, Parameter> {
    if (stepType !== undefined) oneOf("the type", stepType, stepTypes().keys());
    return enter((call) => {
        const type = stepType === undefined ? 0 : call.text("the type", stepType);
        const rows = listed((index) =>
            type ? call.c.rw_step_parameter_at(type, index) : call.c.rw_parameter_at(index),
        ).map((address) => parameterAt(call, address));
        return new Map(rows.map((row) => [scriptSpelling(row.key), row]));
    });
}

/** The built-in recipes, each with its summary. */
export function presets(): Map<Preset, string> {
    return enter(({ c, heap }) => {
        const rows = listed(c.rw_preset_at).map((address) => heap.read("rw_preset", address));
        return new Map(rows.map((row) => [heap.text(row.name) as Preset, heap.text(row.summary)]));
    });
}

/** The types of steps, each with what it does. */
export function stepTypes(): Map<StepType, string> {
    return enter(({ c, heap }) => {
        const rows = listed(c.rw_step_type_at).map((address) => heap.read("rw_step_type", address));
        return new Map(rows.map((row) => [heap.text(row.name) as StepType, heap.text(row.help)]));
    });
}

/** The layers of every recipe, each with what it holds. A recipe's steps are layers too. */
export function layers(): Map<BuiltInLayer, string> {
    return enter(({ c, heap }) => {
        const rows = listed(c.rw_layer_describe).map((row) => heap.read("rw_layer_info", row));
        return new Map(
            rows.map((row) => [heap.text(row.name) as BuiltInLayer, heap.text(row.help)]),
        );
    });
}
