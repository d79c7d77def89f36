// A quadtree of chunks: which are drawn from where the camera is, and which are needed next.

import * as THREE from "three";
import { CELLS, type Chunk, metersAcross, type Place, SAMPLES } from "./chunk.js";
import { type ChunkMesh, chunkMesh, VIEW_DISTANCE } from "./look.js";

const COARSEST = 6;

/** A chunk gives way to its quarters when its cells look larger, if it is within so many widths. */
const PIXELS_A_CELL = 2.5;
const MOST_SPLIT_WIDTHS = 2.5;
const MOST_KEPT = 600;

interface Loaded {
    chunk: Chunk;
    mesh: ChunkMesh;
    box: THREE.Box3;
}

export function keyOf({ level, column, row }: Place): string {
    return `${level}/${column}/${row}`;
}

export function placeAt(level: number, x: number, y: number): Place {
    const across = metersAcross(level);
    return { level, column: Math.floor(x / across), row: Math.floor(y / across) };
}

function quartersOf({ level, column, row }: Place): Place[] {
    return [0, 1, 2, 3].map((corner) => ({
        level: level - 1,
        column: 2 * column + (corner & 1),
        row: 2 * row + (corner >> 1),
    }));
}

function boxOf({ level, column, row }: Place, low: number, high: number): THREE.Box3 {
    const across = metersAcross(level);
    return new THREE.Box3(
        new THREE.Vector3(column * across, low, row * across),
        new THREE.Vector3((column + 1) * across, high, (row + 1) * across),
    );
}

function rootsAround(eye: THREE.Vector3): Place[] {
    const first = placeAt(COARSEST, eye.x - VIEW_DISTANCE, eye.z - VIEW_DISTANCE);
    const last = placeAt(COARSEST, eye.x + VIEW_DISTANCE, eye.z + VIEW_DISTANCE);
    const roots = [];
    for (let row = first.row; row <= last.row; row++) {
        for (let column = first.column; column <= last.column; column++) {
            roots.push({ level: COARSEST, column, row });
        }
    }
    return roots;
}

export class Terrain {
    readonly drawn = new THREE.Group();
    /** In the order of their last use. */
    readonly #loaded = new Map<string, Loaded>();

    add(chunk: Chunk): void {
        const box = boxOf(chunk.place, chunk.low, chunk.high);
        this.#loaded.set(keyOf(chunk.place), { chunk, mesh: chunkMesh(chunk), box });
        for (const [key, { mesh }] of this.#loaded) {
            if (this.#loaded.size <= MOST_KEPT) break;
            mesh.material.dispose();
            this.#loaded.delete(key);
        }
    }

    #use(place: Place): Loaded | undefined {
        const key = keyOf(place);
        const found = this.#loaded.get(key);
        if (found && this.#loaded.delete(key)) this.#loaded.set(key, found);
        return found;
    }

    /** Fills `drawn`, and gives the chunks that are missing, most wanted first. */
    choose(camera: THREE.PerspectiveCamera, pixelsHigh: number): Place[] {
        const focalPixels = pixelsHigh / 2 / Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
        const splitWidths = Math.min(focalPixels / (CELLS * PIXELS_A_CELL), MOST_SPLIT_WIDTHS);
        const eye = camera.position;
        const view = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
        const frustum = new THREE.Frustum().setFromProjectionMatrix(view);
        const missing: { place: Place; widths: number }[] = [];

        const visit = ({ chunk: { place }, mesh, box }: Loaded): void => {
            const distance = box.distanceToPoint(eye);
            if (distance > VIEW_DISTANCE || !frustum.intersectsBox(box)) return;
            const widths = distance / metersAcross(place.level);
            const quarters = place.level > 0 && widths < splitWidths ? quartersOf(place) : [];
            const ready = quarters.flatMap((quarter) => {
                const found = this.#use(quarter);
                if (!found) missing.push({ place: quarter, widths });
                return found ?? [];
            });
            if (ready.length === 4) ready.forEach(visit);
            else this.drawn.add(mesh);
        };

        this.drawn.clear();
        for (const place of rootsAround(eye)) {
            const found = this.#use(place);
            const distance = boxOf(place, 0, eye.y).distanceToPoint(eye);
            if (found) visit(found);
            else if (distance < VIEW_DISTANCE)
                missing.push({ place, widths: (splitWidths * distance) / VIEW_DISTANCE });
        }
        return missing.sort((a, b) => a.widths - b.widths).map(({ place }) => place);
    }

    /** The nearest sample of the finest chunk at hand. */
    heightAt(x: number, y: number): number {
        for (let level = 0; level <= COARSEST; level++) {
            const place = placeAt(level, x, y);
            const i = Math.round((x / metersAcross(level) - place.column) * CELLS);
            const j = Math.round((y / metersAcross(level) - place.row) * CELLS);
            const height = this.#loaded.get(keyOf(place))?.chunk.surface[j * SAMPLES + i];
            if (height !== undefined) return height;
        }
        return 0;
    }
}
