// Writes the types of keys and names, as src/generated/table.ts, from the tables of the module that
// was just built.

import { writeFileSync } from "node:fs";
import { init, layers, type Parameter, parameters, presets, stepTypes } from "ridgewarp";

/** What stands for a file, by the key that takes it. The others take a Raster. */
const CONTENT: Record<string, string> = { ramp: "Ramp", material: "Pixels" };

function union(names: Iterable<string>): string {
    return [...names].map((name) => JSON.stringify(name)).join(" | ");
}

function numbers({ components, type }: Parameter): string {
    if (components.length === 1) return "number";
    const list = `readonly [${components.map(({ name }) => `${name.toLowerCase()}: number`).join(", ")}]`;
    return type === "integer" && components.length === 2 ? `number | ${list}` : list;
}

function valueType(row: Parameter): string {
    if (row.type === "boolean") return "boolean";
    if (row.type === "choice") return union(row.choices);
    if (row.type === "file") return `${union(row.choices)} | ${CONTENT[row.key] ?? "Raster"}`;
    return row.type === "text" ? "Text" : numbers(row);
}

function comment({ help, components, unit, default: initial }: Parameter): string {
    const [only] = components.length === 1 ? components : [];
    const range = only ? `${only.minimum} to ${only.maximum} ` : "";
    const limits = `${range}${unit}`.trim();
    return `/** ${help} (${limits && `${limits}; `}default ${initial}) */`;
}

function members(table: Map<string, Parameter>): string {
    const lines = [...table].map(([key, row]) => `${comment(row)}\n${key}: ${valueType(row)};\n`);
    return `{\n${lines.join("")}}`;
}

await init();
const steps = [...stepTypes()].map(
    ([type, help]) => `/** ${help} */\n${type}: ${members(parameters(type))};\n`,
);
writeFileSync(
    "src/generated/table.ts",
    `// Made by tools/table.ts.
import type { Pixels, Ramp, Raster, Text } from "../content.js";
export type Preset = ${union(presets().keys())};
export type BuiltInLayer = ${union(layers().keys())};
export interface BaseTable ${members(parameters())}
export interface StepTables {\n${steps.join("")}}
`,
);
