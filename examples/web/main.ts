// A flight round the continent at the origin. Add ?seed=5 to the address for another.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Answer, Order } from "./chunk.js";
import { skyMesh, VIEW_DISTANCE } from "./look.js";
import { keyOf, placeAt, Terrain } from "./terrain.js";

const ROUTE_RADIUS = 26_000;
const METERS_A_SECOND = 250;
const HEIGHT_OVER_GROUND = 800;
const LEAST_CLEARANCE = 150;
const SECONDS_TO_CLIMB = 4;
/** Enough to keep the worker busy, and few enough that they are still wanted when they come. */
const MOST_ORDERED = 3;
const UP = new THREE.Vector3(0, 1, 0);

function element(selector: string): HTMLElement {
    return document.querySelector(selector) as HTMLElement;
}

const renderer = new THREE.WebGLRenderer({ canvas: element("canvas"), antialias: true });
const camera = new THREE.PerspectiveCamera(50, 1, 20, VIEW_DISTANCE);
const controls = new OrbitControls(camera, renderer.domElement);
const terrain = new Terrain();
const scene = new THREE.Scene().add(terrain.drawn, skyMesh());
const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const seed = new URLSearchParams(location.search).get("seed") ?? "1";
const ordered = new Set<string>();
let flying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let stale = true;

function orderChunks(): void {
    camera.updateMatrixWorld();
    const missing = terrain.choose(camera, renderer.domElement.height);
    for (const place of missing) {
        if (ordered.size >= MOST_ORDERED || ordered.has(keyOf(place))) continue;
        ordered.add(keyOf(place));
        worker.postMessage({ seed, place, want: "chunk" } satisfies Order);
    }
    const coming = missing.length > 0 ? `, ${missing.length} to come` : "";
    element("#status").textContent = `${terrain.drawn.children.length} chunks${coming}`;
}

function take({ data: answer }: MessageEvent<Answer>): void {
    if ("chunk" in answer) {
        ordered.delete(keyOf(answer.chunk.place));
        terrain.add(answer.chunk);
        orderChunks();
        stale = true;
    } else if ("fingerprint" in answer) {
        element("#fingerprint").textContent = answer.fingerprint;
        element("#command").textContent = answer.command;
        element("#proof").hidden = false;
    } else {
        renderer.setAnimationLoop(null);
        element("#status").textContent = answer.error;
    }
}

/** The camera and the point that it looks at turn about the origin together, and follow the land. */
function fly(seconds: number): void {
    const { target } = controls;
    const ground = terrain.heightAt(target.x, target.z);
    const climb =
        (ground + HEIGHT_OVER_GROUND - target.y) * (1 - Math.exp(-seconds / SECONDS_TO_CLIMB));
    for (const point of [target, camera.position]) {
        point.applyAxisAngle(UP, (METERS_A_SECOND * seconds) / ROUTE_RADIUS);
        point.y += climb;
    }
}

let before = 0;
function frame(now: number): void {
    if (flying) fly(Math.min((now - before) / 1000, 0.1));
    before = now;
    if (!flying && !stale) return;
    const eye = camera.position;
    eye.y = Math.max(eye.y, terrain.heightAt(eye.x, eye.z) + LEAST_CLEARANCE);
    controls.update();
    stale = false;
    orderChunks();
    renderer.render(scene, camera);
}

function resize(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    stale = true;
}

controls.target.set(ROUTE_RADIUS, 1400, 0);
camera.position.set(ROUTE_RADIUS, 2000, 2500);
Object.assign(controls, { enablePan: false, minDistance: 300, maxDistance: 30_000 });
controls.addEventListener("change", () => {
    stale = true;
});
addEventListener("keydown", ({ code }) => {
    if (code === "Space") flying = !flying;
});
addEventListener("resize", resize);
worker.addEventListener("message", take);
worker.postMessage({
    seed,
    place: placeAt(0, ROUTE_RADIUS, 0),
    want: "fingerprint",
} satisfies Order);
resize();
renderer.setAnimationLoop(frame);
