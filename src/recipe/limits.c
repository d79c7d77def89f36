#include "recipe/limits.h"

#include "base/error.h"
#include "base/number.h"
#include "model/erosion/cost.h"
#include "model/land/placement.h"
#include "model/land/sampling.h"
#include "model/land/strata.h"
#include "model/steps/measure.h"
#include "model/water/rates.h"

#include <math.h>

#define MAX_METERS 1e12
#define MAX_CELLS_OUT 0x1p50    /* a double still splits into cell and fraction */
#define MAX_CELLS_MOVED 0x1p24  /* a float still holds every whole number */
#define MAX_PERIOD_CELLS 0x1p29 /* four periods still fit in a word */
#define MAX_SAMPLES_OUT 0x1p44  /* a double still places a sample to 1/256 of the spacing */
#define MAX_STRETCH 1e9         /* det J and gradients still fit in a float */
#define MAX_INPUT_METERS 1e9
#define MAX_SAMPLE_INDEX (INT64_C(1) << 30)

static double finest_cell(const Settings *settings) {
    const Erosion *erosion = &settings->erosion;
    double eroded = is_eroded(settings) ? ldexp(erosion->scale, -erosion->levels) : INFINITY;
    double finest = fmin(settings->land.facts.finest_cell, eroded);
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->land.facts.work > 0) finest = fmin(finest, step->land.facts.finest_cell);
        if (step->outline.roughen > 0) finest = fmin(finest, step->outline.rough.facts.finest_cell);
    }
    return finest;
}

static rw_status check_turn(const World *world, const Land *land, rw_error *error) {
    if (!lies_square(land)) {
        return fail(error, RW_INVALID,
                    "rotation is %s, at which the land cannot meet itself; with seamless use a "
                    "multiple of 90, or an island whose turned frame fits within the image",
                    number_text(land->rotation).text);
    }
    if (land->facts.framed && period_along(world, land, 0) != world->span[0]) {
        return fail(error, RW_INVALID,
                    "with seamless, a frame that is not square no longer covers the image after a "
                    "quarter turn; use a rotation of 0 or 180");
    }
    return RW_OK;
}

static rw_status check_dip(const World *world, const Land *land, rw_error *error) {
    if (!has_strata(land) || land->terrace_dip == 0) return RW_OK;
    Strata strata = land_strata(world, land);
    if (strata.per_meter[0] != 0 || strata.per_meter[1] != 0) return RW_OK;
    return fail(error, RW_INVALID,
                "terrace-dip is %s, too little for the beds to meet themselves with seamless; use "
                "0, a steeper dip or smaller terraces",
                number_text(land->terrace_dip).text);
}

static rw_status check_seamless(const World *world, const Land *land, rw_error *error) {
    if (land->facts.period_cells > MAX_PERIOD_CELLS) {
        return fail(error, RW_INVALID,
                    "seamless needs more than 2^29 of the finest cells across the image; use fewer "
                    "octaves or a larger scale");
    }
    if (land->facts.stretch > MAX_STRETCH) {
        return fail(error, RW_INVALID,
                    "with seamless, the image is too small for so much warp at this scale; use a "
                    "scale near the extent");
    }
    double half = fmin(world->span[0], world->span[1]) / 2;
    if (has_bump(land) && land->bump[2] > half) {
        return fail(error, RW_INVALID,
                    "bump's radius is %s; with seamless use at most %s, half the image",
                    number_text(land->bump[2]).text, number_text(half).text);
    }
    if (land->facts.framed &&
        (land->frame[2] != world->span[0] || land->frame[3] != world->span[1])) {
        return fail(error, RW_INVALID,
                    "with seamless, the frame of the input, mask or island must be as large as the "
                    "image; use a frame of 0,0,%s,%s",
                    number_text(world->span[0]).text, number_text(world->span[1]).text);
    }
    return check_turn(world, land, error);
}

rw_status check_input(const Land *land, rw_error *error) {
    if (land->source != SOURCE_FILE || land->input.words) return RW_OK;
    return fail(error, RW_INVALID, "source is file, but input is none; set input to a height file");
}

rw_status check_land(const World *world, const Land *land, rw_error *error) {
    if (land->source == SOURCE_FILE &&
        fmax(-land->facts.bounds.low, land->facts.bounds.high) > MAX_INPUT_METERS) {
        return fail(error, RW_INVALID, "input has heights beyond 1e9 m; use a smaller input-scale");
    }
    if (land->facts.displacement * land->facts.finest_moved >= MAX_CELLS_MOVED) {
        return fail(error, RW_INVALID,
                    "warp and bump move points by more than 2^24 of the finest cells; use fewer "
                    "octaves, a lower lacunarity, or less warp or bump");
    }
    World own = land_world(world, land);
    if (!reserve_images(&own, land)) return fail_no_memory(error);
    if (!world->seamless) return RW_OK;
    rw_status status = check_dip(world, land, error);
    return status == RW_OK && !land->stamped ? check_seamless(world, land, error) : status;
}

rw_status check_reach(const Settings *settings, double meters, rw_error *error) {
    if (!(meters <= MAX_METERS)) {
        return fail(error, RW_INVALID, "a position is not within 1e12 m of the world's origin");
    }
    if (settings->world.seamless || meters <= MAX_CELLS_OUT * finest_cell(settings)) {
        return RW_OK;
    }
    return fail(error, RW_INVALID,
                "the finest octave is too small to place %s m from the world's origin; use fewer "
                "octaves, a larger scale or a nearer origin",
                number_text(meters).text);
}

static rw_status check_span(const Settings *settings, int axis, int64_t first, int64_t count,
                            rw_error *error) {
    if (count == 0 || count > MAX_SAMPLE_INDEX || first < -MAX_SAMPLE_INDEX ||
        first + count > MAX_SAMPLE_INDEX) {
        return fail(
            error, RW_INVALID,
            "a region must have 1 to 2^30 samples a side, within 2^30 samples of the origin");
    }
    double ends[] = {settings->world.origin[axis] + (double)first * settings->world.spacing,
                     settings->world.origin[axis] +
                         (double)(first + count) * settings->world.spacing};
    return check_reach(settings, fmax(fabs(ends[0]), fabs(ends[1])), error);
}

rw_status check_region(const Settings *settings, rw_region region, rw_error *error) {
    rw_status status = check_span(settings, 0, region.x, region.width, error);
    return status == RW_OK ? check_span(settings, 1, region.y, region.height, error) : status;
}

rw_status check_limits(const Settings *settings, rw_error *error) {
    const World *world = &settings->world;
    double reach =
        fmax(fabs(world->origin[0]) + world->span[0], fabs(world->origin[1]) + world->span[1]);
    if (reach > MAX_SAMPLES_OUT * world->spacing) {
        return fail(error, RW_INVALID, "spacing is %s; this far from the origin use at least %s",
                    number_text(world->spacing).text,
                    number_text(ceil(reach / MAX_SAMPLES_OUT * 1e6) / 1e6).text);
    }
    if (reach > MAX_METERS) {
        return fail(error, RW_INVALID, "size and spacing reach past 1e12 m; use smaller ones");
    }
    rw_status status = check_land(world, &settings->land, error);
    if (status == RW_OK) status = check_reach(settings, reach, error);
    if (status == RW_OK) status = check_measures(settings, error);
    if (status == RW_OK && is_eroded(settings)) status = check_erosion(settings, error);
    if (status == RW_OK && is_drained(settings)) status = check_drainage(settings, error);
    return status;
}
