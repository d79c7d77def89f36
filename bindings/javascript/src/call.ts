// One call of the package, with the memory that it borrows from the module until it ends.

import { FailedError, InvalidError, MemoryError, shown } from "./errors.js";
import { type Functions, layouts, RW_INVALID, RW_NO_MEMORY, RW_OK } from "./generated/abi.js";
import { type Given, type Heap, type Struct, sizeOf } from "./heap.js";

/** CMakeLists.txt holds the module's memory to this, so that no address reads as negative. */
const MOST_BYTES = 2 ** 31;
const WORD_BYTES = 4;

const encoder = new TextEncoder();

export function noMemory(): MemoryError {
    return new MemoryError(
        "out of memory, of which the module may have 2 GiB; ask for less at a time, and close() " +
            "recipes and contexts that are done with",
    );
}

/** An instance of the module. */
export interface Library {
    c: Functions;
    heap: Heap;
    /** The address of an rw_error, for all calls. */
    error: number;
    /** Its C code was cut short, so nothing in its memory can be trusted. */
    broken: boolean;
}

export class Call {
    readonly library: Library;
    readonly c: Functions;
    readonly heap: Heap;
    readonly error: number;
    /** What the library's callbacks do. An exception from one cancels, and is thrown by `check`. */
    report?: ((fraction: number) => void) | undefined;
    receive?: (instances: number, count: number) => void;
    #thrown?: { exception: unknown };
    readonly #cleanups: (() => void)[] = [];

    constructor(library: Library) {
        this.library = library;
        this.c = library.c;
        this.heap = library.heap;
        this.error = library.error;
    }

    atEnd(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    end(): void {
        while (!this.library.broken && this.#cleanups.length > 0) this.#cleanups.pop()?.();
    }

    /** No exception may pass through C code. Gives whether that should go on. */
    guard(callback: () => void): boolean {
        try {
            if (!this.#thrown) callback();
        } catch (exception) {
            this.#thrown = { exception };
        }
        return !this.#thrown;
    }

    /** Takes the result of a function that was given `error`. */
    check(status: number): void {
        if (this.#thrown) throw this.#thrown.exception;
        if (status === RW_OK) return;
        if (status === RW_NO_MEMORY) throw noMemory();
        const message = this.heap.text(this.error + layouts.rw_error.members.message.offset);
        throw status === RW_INVALID ? new InvalidError(message) : new FailedError(message);
    }

    /** Memory that somebody else will free. */
    reserve(bytes: number): number {
        const address = bytes < MOST_BYTES ? this.c.malloc(Math.max(bytes, 1)) : 0;
        if (!address) throw noMemory();
        return address;
    }

    allocate(bytes: number): number {
        const address = this.reserve(bytes);
        this.atEnd(() => this.c.free(address));
        return address;
    }

    copy(array: ArrayBufferView): number {
        const address = this.allocate(array.byteLength);
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        this.heap.bytes(address).set(bytes);
        return address;
    }

    /** `what` is the text's name in a message. */
    text(what: string, text: string): number {
        if (typeof text !== "string") throw new InvalidError(`${what} is ${shown(text)}; use text`);
        if (text.includes("\0")) throw new InvalidError(`${what} has a NUL character; use text`);
        return this.copy(encoder.encode(`${text}\0`));
    }

    /** Members that are not given are 0. */
    structs<S extends Struct>(struct: S, items: readonly Given<S>[]): number {
        const bytes = items.length * sizeOf(struct);
        const address = this.allocate(bytes);
        this.heap.bytes(address, bytes).fill(0);
        items.forEach((values, index) => {
            this.heap.write(struct, address, values, index);
        });
        return address;
    }

    struct<S extends Struct>(struct: S, values: Given<S> = {}): number {
        return this.structs(struct, [values]);
    }

    /** The pointer, size or enumeration that a function gives through an argument. */
    result(work: (address: number) => number): number {
        const address = this.allocate(WORD_BYTES);
        this.check(work(address));
        return this.heap.word(address);
    }

    /** The text from a function that works as snprintf does. */
    written(write: (text: number, capacity: number) => number): string {
        const capacity = write(0, 0) + 1;
        const address = this.allocate(capacity);
        write(address, capacity);
        return this.heap.text(address);
    }
}
