// What the page and its worker agree on.

import type { Picture } from "ridgewarp";

/** Cells along a chunk's side. It has one more sample, which it shares with its neighbor. */
export const CELLS = 128;
export const SAMPLES = CELLS + 1;

/** Meters between the samples of level 0. Each level doubles it. */
export const SPACING = 8;

export interface Place {
    level: number;
    column: number;
    row: number;
}

export interface Chunk {
    place: Place;
    /** Heights of the ground, or of the water over it. */
    surface: Float32Array;
    low: number;
    high: number;
    pictures: Record<"albedo" | "normal" | "occlusion" | "water", Picture<"albedo">>;
}

export interface Order {
    seed: string;
    place: Place;
    want: "chunk" | "fingerprint";
}

export type Answer =
    { chunk: Chunk } | { fingerprint: string; command: string } | { error: string };

export function metersAcross(level: number): number {
    return CELLS * SPACING * 2 ** level;
}
