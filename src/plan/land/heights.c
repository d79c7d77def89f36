#include "plan/land/heights.h"

#include "model/land/coast.h"
#include "plan/land/landforms.h"
#include "plan/land/raster.h"
#include "plan/land/source.h"

static int32_t plan_shape_constants(Plan *plan, const Land *land) {
    double values[] = {[SHAPE_BASE] = land->base,
                       [SHAPE_FRACTAL_METERS] = fractal_meters(land),
                       [SHAPE_INPUT_METERS] = input_meters(land),
                       [SHAPE_LOW] = float_at_least(land->facts.bounds.low),
                       [SHAPE_HIGH] = float_at_most(land->facts.bounds.high),
                       [SHAPE_INVERSE_SCALE] = 1 / land->scale,
                       [SHAPE_ISLAND_STRENGTH] = land->island,
                       [SHAPE_SEA_FLOOR] = land->sea_level - land->island_depth,
                       [SHAPE_ISLAND_RATE] = land->scale / (land->frame[2] / 2),
                       [SHAPE_ISLAND_RATE + 1] = land->scale / (land->frame[3] / 2),
                       [SHAPE_STEP] = land->terraces,
                       [SHAPE_INVERSE_STEP] = land->terraces > 0 ? 1 / land->terraces : 0,
                       [SHAPE_SHARPNESS] = land->terrace_sharpness,
                       [SHAPE_TURN] = land->turn.cosine,
                       [SHAPE_TURN + 1] = land->turn.sine};
    int32_t table = plan_table(plan, SHAPE_CONSTANTS);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        plan_put_float(plan, table + (int32_t)i, kernel_constant(values[i]));
    }
    return table;
}

static void put_coast(Plan *plan, const Land *land, int32_t table) {
    const LandFacts *facts = &land->facts;
    double sea = land->sea_level;
    double values[] = {[SHAPE_COAST_SWAY] = COAST_SWAY,
                       [SHAPE_COAST_FOOT] = COAST_FOOT,
                       [SHAPE_SHORE] = facts->shore,
                       [SHAPE_INVERSE_SHORE] = 1 / facts->shore,
                       [SHAPE_PER_ASCENT] = 1 / (facts->summit - facts->shore),
                       [SHAPE_SEA_LEVEL] = sea,
                       [SHAPE_SEA_DEPTH] = land->island_depth,
                       [SHAPE_LIFT] = facts->lift - sea,
                       [SHAPE_LEAST] = facts->least};
    plan_put_float(plan, table + SHAPE_COAST_SHOAL, COAST_SHOAL);
    for (int32_t i = SHAPE_COAST_SWAY; i <= SHAPE_LEAST; i++) {
        plan_put_float(plan, table + i, kernel_constant(values[i]));
    }
}

static void plan_island(Plan *plan, const Land *land, Grid grid, int flags, ShapePass *pass) {
    const double *frame = land->frame;
    Octaves octaves = coast_octaves(plan->world, land);
    Variant variant = {flags, octaves.count, .noise = NOISE_GRADIENT, .fractal = FRACTAL_FBM};
    pass->coast = plan_noise(plan, land, grid, (Plane){0}, &octaves, variant);
    double longer = fmax(frame[2], frame[3]);
    for (int axis = 0; axis < 2; axis++) {
        double radius = (grid.turn ? longer : frame[2 + axis]) / 2;
        *(axis == 0 ? &pass->columns : &pass->rows) =
            plan_offsets(plan, grid, axis, land->turn.center[axis], radius);
        double gain = longer / frame[2 + axis],
               across = axis == 0 ? land->turn.sine : -land->turn.sine;
        int32_t weights = pass->constants + SHAPE_ISLAND_AXES + 2 * axis;
        plan_put_float(plan, weights + axis, kernel_constant(land->turn.cosine * gain));
        plan_put_float(plan, weights + 1 - axis, kernel_constant(across * gain));
    }
    if (has_island_share(land)) put_coast(plan, land, pass->constants);
}

int32_t plan_strata_offsets(Plan *plan, const Strata *strata, Grid grid, int axis) {
    int32_t count = axis == 0 ? grid.width : grid_rows(grid);
    int32_t table = plan_table(plan, (size_t)count);
    for (int32_t i = 0; plan->status == RW_OK && i < count; i++) {
        plan_put_float(plan, table + i,
                       strata_offset(strata, axis, (axis == 0 ? grid.x : grid.y)[i]));
    }
    return table;
}

static void plan_strata(Plan *plan, const World *world, const Land *land, Grid grid,
                        ShapePass *pass) {
    Strata strata = land_strata(world, land);
    pass->strata_columns = plan_strata_offsets(plan, &strata, grid, 0);
    pass->strata_rows = plan_strata_offsets(plan, &strata, grid, 1);
    for (int axis = 0; axis < 2; axis++) {
        plan_put_float(plan, pass->constants + SHAPE_STRATA_SLOPE + axis,
                       kernel_constant(strata_slope(&strata, land, axis)));
    }
    plan_put_float(plan, pass->constants + SHAPE_STRATA_JITTER, strata.jitter);
    plan_put_word(plan, pass->constants + SHAPE_STRATA_KEY, strata.key);
}

Plane plan_heights(Plan *plan, const Land *land, Grid grid, Warp warp, bool gradient,
                   const Plane *into) {
    const World *world = plan->world;
    grid = enter_land(plan, land, grid);
    int flags = field_flags(plan, grid, warp.present, gradient);
    int unwarped = flags & ~FIELD_WARPED;
    ShapePass pass = {.constants = plan_shape_constants(plan, land), .warp = warp.plane};
    Variant variant = {.flags = gradient ? flags & ~FIELD_WRAPPED : flags & FIELD_SCATTERED};
    if (land->source == SOURCE_FILE) {
        pass.elevation = plan_raster(plan, land, grid, warp.plane, &land->input, flags);
        variant.flags |= SHAPE_INPUT;
    }
    if (is_landform(land)) {
        pass.elevation = plan_landform(plan, land, grid, warp.plane, flags);
        variant.flags |= SHAPE_INPUT;
    }
    if (land->mask.words) {
        pass.mask = plan_raster(plan, land, grid, warp.plane, &land->mask, unwarped);
        variant.flags |= SHAPE_MASK;
    }
    if (land->island > 0) {
        plan_island(plan, land, grid, unwarped, &pass);
        variant.flags |=
            (has_island_share(land) ? SHAPE_SHARE : SHAPE_FADE) | (flags & FIELD_TURNED);
    }
    if (has_fractal(land)) {
        pass.fractal = plan_fractal(plan, land, grid, warp.plane, flags);
        variant.ridge = land->ridge;
        variant.flags |= SHAPE_FRACTAL;
    }
    if (has_strata(land)) plan_strata(plan, world, land, grid, &pass);
    if (land->terraces > 0) variant.flags |= has_strata(land) ? SHAPE_STRATA : SHAPE_TERRACES;
    pass.result = into ? *into : has_fractal(land) ? pass.fractal : pass.elevation;
    plan_shape_pass(plan, variant, grid.width, grid.height, pass);
    plan_overlap(plan, 1);
    plan->world = world;
    return pass.result;
}
