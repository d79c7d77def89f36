// The module's memory, read and written as the compiler laid it out. Growth detaches every view of
// it, so none outlives the statement that makes it, and what is read is a copy.

import { layouts } from "./generated/abi.js";

export type Struct = keyof typeof layouts;
type Members<S extends Struct> = (typeof layouts)[S]["members"];
type Column<M> = M extends { array: new () => infer Elements } ? Elements : never;
type Value<M> = M extends { length: 1 } ? Column<M>[number & keyof Column<M>] : Column<M>;

/** One struct. Pointers, enumerations and booleans are numbers. */
export type Values<S extends Struct> = { [M in keyof Members<S>]: Value<Members<S>[M]> };

/** An array of structs, as an array for each member. */
export type Columns<S extends Struct> = { [M in keyof Members<S>]: Column<Members<S>[M]> };

export type Given<S extends Struct> = { [M in keyof Members<S>]?: number | ArrayLike<number> };

interface View {
    [index: number]: number | bigint;
    set(values: ArrayLike<number>): void;
    slice(): View;
}

interface Member {
    offset: number;
    length: number;
    array: {
        new (length: number): View;
        new (buffer: ArrayBuffer, address: number, length: number): View;
        BYTES_PER_ELEMENT: number;
    };
}

function membersOf(struct: Struct): [string, Member][] {
    return Object.entries(layouts[struct].members);
}

export function sizeOf(struct: Struct): number {
    return layouts[struct].size;
}

/** `count` structs from `address` in any buffer. */
export function columnsOf<S extends Struct>(
    struct: S,
    buffer: ArrayBuffer,
    address: number,
    count: number,
): Columns<S> {
    const columns = membersOf(struct).map(([name, { offset, length, array }]) => {
        const stride = sizeOf(struct) / array.BYTES_PER_ELEMENT;
        const first = offset / array.BYTES_PER_ELEMENT;
        const all = new array(buffer, address, count * stride);
        const column = new array(count * length);
        for (let item = 0; item < count; item++) {
            for (let part = 0; part < length; part++) {
                column[item * length + part] = all[item * stride + first + part] ?? 0;
            }
        }
        return [name, column];
    });
    return Object.fromEntries(columns);
}

export class Heap {
    readonly #memory: { buffer: ArrayBuffer };
    readonly #decoder = new TextDecoder();

    constructor(memory: { buffer: ArrayBuffer }) {
        this.#memory = memory;
    }

    get buffer(): ArrayBuffer {
        return this.#memory.buffer;
    }

    bytes(address: number, length?: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.buffer, address, length);
    }

    /** A pointer, a size_t or an enumeration, alone or in an array. */
    word(address: number, index = 0): number {
        return new Uint32Array(this.buffer, address, index + 1)[index] ?? 0;
    }

    doubles(address: number, count: number): Float64Array<ArrayBuffer> {
        return new Float64Array(this.buffer, address, count).slice();
    }

    /** NULL is "". */
    text(address: number): string {
        const rest = this.bytes(address);
        return address ? this.#decoder.decode(rest.subarray(0, rest.indexOf(0))) : "";
    }

    read<S extends Struct>(struct: S, address: number, index = 0): Values<S> {
        const start = address + index * sizeOf(struct);
        const values = membersOf(struct).map(([name, { offset, length, array }]) => {
            const view = new array(this.buffer, start + offset, length);
            return [name, length === 1 ? view[0] : view.slice()];
        });
        return Object.fromEntries(values);
    }

    readAll<S extends Struct>(struct: S, address: number, count: number): Values<S>[] {
        return Array.from({ length: count }, (_, index) => this.read(struct, address, index));
    }

    columns<S extends Struct>(struct: S, address: number, count: number): Columns<S> {
        return columnsOf(struct, this.buffer, address, count);
    }

    write<S extends Struct>(struct: S, address: number, values: Given<S>, index = 0): void {
        const start = address + index * sizeOf(struct);
        for (const [name, { offset, length, array }] of membersOf(struct)) {
            const value = values[name as keyof Given<S>];
            if (value === undefined) continue;
            const view = new array(this.buffer, start + offset, length);
            view.set(typeof value === "number" ? [value] : value);
        }
    }
}
