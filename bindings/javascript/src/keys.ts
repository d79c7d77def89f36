// The types of keys and their values, which follow from the library's parameter table.

import type { Pixels, Ramp, Raster, Text } from "./content.js";
import type { BaseTable, BuiltInLayer, StepTables } from "./generated/table.js";

export type { Preset } from "./generated/table.js";
export type StepType = keyof StepTables;

/** A built-in layer, or the name of a step. */
export type Layer = BuiltInLayer | (string & Record<never, never>);

/** What some key can be set to. With null, it gets its default again. */
export type Value = boolean | Text | Raster | Ramp | Pixels | null;

/** What some key is read as. */
export type Stated = boolean | number | string | readonly number[];

/** Numbers may also be text as in a recipe file, such as "auto" or "512x256". */
type OrText<Type> = Type extends number | readonly number[] ? Type | string : Type;
type Settable<Table> = { [Key in keyof Table]?: OrText<Table[Key]> | null | undefined };

/** "NAME.KEY" is that key of the step NAME. */
export type StepKey = `${string}.${string}`;
export type Key = keyof BaseTable | StepKey;
export type Keys = Settable<BaseTable> & { [key: StepKey]: Value | undefined };
export type StepKeys<Type extends StepType> = Settable<StepTables[Type]>;

/** What a key is read as once "auto" is worked out. An array reads as its name. */
export type Effective<K extends Key> = K extends keyof BaseTable
    ? [Extract<BaseTable[K], Raster | Ramp | Pixels>] extends [never]
        ? [Extract<BaseTable[K], readonly number[]>] extends [never]
            ? BaseTable[K]
            : Extract<BaseTable[K], readonly number[]>
        : string
    : Stated;

/** "town.bankAngle" is "town.bank-angle". */
export function librarySpelling(key: string): string {
    return key.replace(/(?<=[a-z])[A-Z](?=[^.]*$)/g, (capital) => `-${capital.toLowerCase()}`);
}

export function scriptSpelling(key: string): string {
    return key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}
