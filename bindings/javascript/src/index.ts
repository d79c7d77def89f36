// Terrain that has the same bits here as on any GPU or CPU, as typed arrays.
//
//     import * as rw from "ridgewarp";
//     await rw.init();
//     const heights = rw.render(new rw.Recipe("alpine", { seed: 3 }));
//
// World x runs east and y runs south, in meters. Sample (i, j) lies at origin + (i, j) * spacing.

/// <reference lib="esnext.disposable" preserve="true" />

export type { Vectors } from "./arguments.js";
export type { Pixels, Ramp, Raster, Text } from "./content.js";
export type { Cache, Options, Progress, RegionOptions } from "./context.js";
export { Context, defaultContext } from "./context.js";
export {
    FailedError,
    InvalidError,
    MemoryError,
    RidgewarpError,
    UnavailableError,
} from "./errors.js";
export type { Instances, Lake, River, RiverEnd, RoadLine, Waters } from "./features.js";
export { roadLine, scatter, waters } from "./features.js";
export type {
    Effective,
    Key,
    Keys,
    Layer,
    Preset,
    Stated,
    StepKey,
    StepKeys,
    StepType,
    Value,
} from "./keys.js";
export type { ModuleSource } from "./library.js";
export { init, memoryBytes, version } from "./library.js";
export type { Ground, Hits, Water } from "./points.js";
export { query, queryWater, raycast } from "./points.js";
export type { Detail, Region, RegionLike } from "./recipe.js";
export { Recipe } from "./recipe.js";
export type { Grid, Layers, Picture, RenderOptions, Samples } from "./render.js";
export { fingerprint, heightBounds, picture, render, renderLayers } from "./render.js";
export type { Component, Parameter, ParameterType } from "./tables.js";
export { layers, parameters, presets, stepTypes } from "./tables.js";
