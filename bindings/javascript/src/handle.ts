// Objects of the library that objects of the package own.

import type { Call, Library } from "./call.js";
import { InvalidError, shown } from "./errors.js";
import type { Functions } from "./generated/abi.js";
import { enter } from "./library.js";

interface Handle {
    library: Library;
    /** 0 once it is closed. */
    address: number;
}

/** The handles of one class. One that is never closed is freed after its owner is collected. */
export class Handles<Owner extends object> {
    readonly #name: string;
    readonly #destroy: (c: Functions, address: number) => void;
    readonly #owned = new WeakMap<Owner, Handle>();
    readonly #collected = new FinalizationRegistry<Handle>((handle) => this.#free(handle));

    constructor(name: string, destroy: (c: Functions, address: number) => void) {
        this.#name = name;
        this.#destroy = destroy;
    }

    #free(handle: Handle): void {
        if (!handle.library.broken) this.#destroy(handle.library.c, handle.address);
        handle.address = 0;
    }

    /** Frees what the owner had before. */
    give(call: Call, owner: Owner, address: number): Owner {
        const handle = this.#owned.get(owner) ?? { library: call.library, address: 0 };
        if (!this.#owned.has(owner)) {
            this.#owned.set(owner, handle);
            this.#collected.register(owner, handle, handle);
        }
        this.#free(handle);
        handle.address = address;
        return owner;
    }

    isOpen(owner: Owner): boolean {
        const handle = this.#owned.get(owner);
        return Boolean(handle?.address && !handle.library.broken);
    }

    addressOf(owner: Owner): number {
        const handle = this.#owned.get(owner);
        if (!handle)
            throw new InvalidError(`the ${this.#name} is ${shown(owner)}; make one with new`);
        if (handle.library.broken) {
            throw new InvalidError(`the ${this.#name} was lost when the module stopped`);
        }
        if (!handle.address) throw new InvalidError(`the ${this.#name} is closed`);
        return handle.address;
    }

    close(owner: Owner): void {
        const handle = this.#owned.get(owner);
        if (!handle || !this.isOpen(owner)) return;
        enter(() => this.#free(handle));
        this.#collected.unregister(handle);
    }
}
