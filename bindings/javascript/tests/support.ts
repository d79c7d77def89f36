// What the tests share. Each test file is a process, with a module of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as rw from "ridgewarp";

await rw.init();

/** The checkout, and a native build of it. */
export const ROOT = resolve(process.env.RIDGEWARP_ROOT ?? "../..");
const BUILD = resolve(process.env.RIDGEWARP_BUILD ?? join(ROOT, "build"));

/** Small eroded land with rivers, lakes and a sea. */
export const WET = {
    size: 96,
    extent: 6144,
    base: 250,
    erosion: 0.8,
    erosionScale: 128,
    erosionLevels: 1,
    drainage: "frame",
    rivers: 0.8,
    riverWidth: 6,
    lakes: 1,
} as const satisfies rw.Keys;

export function program(words: string[]): string {
    return execFileSync(join(BUILD, "ridgewarp"), words, { encoding: "utf8", stdio: "pipe" });
}

export function nativeFingerprint(words: string[]): string | undefined {
    return /fingerprint +(\w+)/.exec(program(["stats", ...words]))?.[1];
}

/** The file that the native program writes for an output such as "slope=x.f32". */
export function nativeOutput(recipe: rw.Recipe, layer: string, name: string): Buffer {
    const folder = mkdtempSync(join(tmpdir(), "ridgewarp-"));
    try {
        writeFileSync(join(folder, "recipe.ini"), String(recipe));
        const output = `${layer}=${join(folder, name)}`;
        program(["render", join(folder, "recipe.ini"), "--backend", "cpu", "-o", output]);
        return readFileSync(join(folder, name));
    } finally {
        rmSync(folder, { recursive: true });
    }
}

export function bytesOf(array: ArrayBufferView): Buffer {
    return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

export function refuses(work: () => unknown, message: RegExp, name = "InvalidError"): void {
    assert.throws(work, { name, message });
}
