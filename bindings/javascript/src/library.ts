// Loads the module, and lets one call at a time into it.

import { Call, type Library } from "./call.js";
import { FailedError, InvalidError, UnavailableError } from "./errors.js";
import type { Functions } from "./generated/abi.js";
import { Heap, sizeOf } from "./heap.js";

/** A WebAssembly.Module, for which node's types have no name. */
type Compiled = object;

/** The file ridgewarp.wasm: its address, its download, its bytes, or the compiled module. */
export type ModuleSource =
    URL | string | Response | Promise<Response> | ArrayBuffer | ArrayBufferView | Compiled;

interface NodeProcess {
    getBuiltinModule?(name: "fs/promises"): { readFile(file: URL): Promise<BufferSource> };
}

const WASI_NOT_SUPPORTED = 52;

let library: Library | undefined;
let loading: Promise<void> | undefined;
let current: Call | undefined;

const imports: WebAssembly.Imports = {
    host: {
        report: (fraction: number) => current?.guard(() => current?.report?.(fraction)),
        receive: (instances: number, count: number) =>
            current?.guard(() => current?.receive?.(instances, count)),
    },
    // The C library's snprintf brings in its files, which are never used.
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED }),
};

async function bytesOf(source: ModuleSource): Promise<BufferSource> {
    const given: unknown = await source;
    // Node's fetch reads no files, and a bundler would take offence at an import of its module.
    const node = (globalThis as { process?: NodeProcess }).process;
    if (given instanceof URL || typeof given === "string") {
        const files = String(given).startsWith("file:") && node?.getBuiltinModule?.("fs/promises");
        return files ? files.readFile(new URL(given)) : bytesOf(fetch(given));
    }
    if (!(given instanceof Response)) return given as BufferSource;
    if (!given.ok) throw new Error(`${given.url} gave the status ${given.status}`);
    return given.arrayBuffer();
}

/** A trap, or the end of the engine's stack, leaves the C code's memory half changed. */
function guarded(exports: WebAssembly.Exports, onTrap: () => void): Functions {
    const wrapped = Object.entries(exports).map(([name, exported]) => [
        name,
        (...numbers: unknown[]): unknown => {
            try {
                return (exported as (...numbers: unknown[]) => unknown)(...numbers);
            } catch (cause) {
                onTrap();
                throw new FailedError(`the module stopped in ${name}: ${cause}`, { cause });
            }
        },
    ]);
    return Object.fromEntries(wrapped);
}

async function load(source: ModuleSource): Promise<Library> {
    const module =
        source instanceof WebAssembly.Module
            ? source
            : await WebAssembly.compile(await bytesOf(source));
    const { exports } = await WebAssembly.instantiate(module, imports);
    const { memory, _initialize: initialize } = exports;
    (initialize as () => void)();
    const c = guarded(exports, () => {
        loaded.broken = true;
        loading = undefined;
    });
    const heap = new Heap(memory as WebAssembly.Memory);
    const loaded: Library = { c, heap, error: c.malloc(sizeOf("rw_error")), broken: false };
    return loaded;
}

/**
 * Loads the module, once in each thread. Everything else is synchronous, and needs this first.
 * By default it reads ridgewarp.wasm from beside the package's code, where bundlers find it too.
 */
export function init(source?: ModuleSource): Promise<void> {
    loading ??= load(source ?? new URL("./ridgewarp.wasm", import.meta.url)).then(
        (loaded) => {
            library = loaded;
        },
        (cause: unknown) => {
            loading = undefined;
            throw new UnavailableError(`ridgewarp.wasm cannot be loaded: ${cause}`, { cause });
        },
    );
    return loading;
}

/**
 * Runs the body of a public function. A callback or a getter of the caller's may run in the midst
 * of it, and is kept out, since it could free or change what is in use.
 */
export function enter<Result>(work: (call: Call) => Result): Result {
    if (!library) throw new InvalidError("ridgewarp is not loaded; await init() first");
    if (library.broken) throw new FailedError("the module has stopped; await init() for a new one");
    if (current) throw new InvalidError("a callback cannot use ridgewarp until its call has ended");
    const call = new Call(library);
    current = call;
    try {
        return work(call);
    } finally {
        current = undefined;
        call.end();
    }
}

/** The size of the module's memory, which grows to the most that was ever in use. */
export function memoryBytes(): number {
    return enter(({ heap }) => heap.buffer.byteLength);
}

/** The library's version, as "MAJOR.MINOR.PATCH". */
export function version(): string {
    return enter(({ c, heap }) => heap.text(c.rw_version()));
}
