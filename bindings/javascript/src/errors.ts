// What the package throws. The messages are the library's own.

/** The base of ridgewarp's exceptions. */
export class RidgewarpError extends Error {
    override name = "RidgewarpError";
}

/** A bad value, recipe or array, or something that is closed. Trying again will not help. */
export class InvalidError extends RidgewarpError {
    override name = "InvalidError";
}

/** The call needs more memory than the module can have. Smaller ones still work. */
export class MemoryError extends RidgewarpError {
    override name = "MemoryError";
}

/** The module could not be loaded. */
export class UnavailableError extends RidgewarpError {
    override name = "UnavailableError";
}

/** Something broke while running. */
export class FailedError extends RidgewarpError {
    override name = "FailedError";
}

/** A value as a message names it. */
export function shown(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
    if (typeof value === "function") return "a function";
    if (typeof value !== "object" || value === null) return String(value);
    return `a value of type ${value.constructor?.name ?? "Object"}`;
}
