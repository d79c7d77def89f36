#include "api/reference.h"

#include "base/error.h"
#include "base/integers.h"
#include "plan/erosion/erosion.h"
#include "ref/land/height.h"
#include "ref/water/solve.h"

#include <math.h>
#include <stdlib.h>

enum { SHADED_ROWS = 16 }; /* between two reports */

/* Lets the reference report from within a tile. */
typedef struct Reporter {
    const Job *job;
    size_t tiles_done;
    bool cancelled;
} Reporter;

static bool go_on(void *user) {
    Reporter *reporter = user;
    reporter->cancelled = job_report(reporter->job, reporter->tiles_done, NULL) != RW_OK;
    return !reporter->cancelled;
}

static rw_status end_tile(const Reporter *reporter, bool done, rw_error *error) {
    if (done) return job_report(reporter->job, reporter->tiles_done + 1, error);
    return reporter->cancelled ? fail_cancelled(error) : fail_no_memory(error);
}

static RefGround kept_ground(const rw_surface *surface, int64_t column, int64_t row) {
    const float *height = surface->values + surface_index(surface, column, row);
    float values[6] = {0};
    for (size_t k = 0; k < (size_t)surface->channels; k++) values[k] = height[k * surface->depth];
    return (RefGround){{values[0], 0, 0}, values[1],          values[2],
                       values[3],         .depth = values[4], .cover = values[5]};
}

static void keep_ground(rw_surface *surface, rw_region piece, const RefGround *ground) {
    for (int64_t row = piece.y; row < piece.y + (int64_t)piece.height; row++) {
        float *first = surface->values + surface_index(surface, piece.x, row);
        for (size_t i = 0; i < piece.width; i++, ground++) {
            float values[] = {ground->height.value, ground->flow,  ground->wear,
                              ground->deposit,      ground->depth, ground->cover};
            for (size_t k = 0; k < (size_t)surface->channels; k++) {
                first[k * surface->depth + i] = values[k];
            }
        }
    }
}

/* `ground` is where the patch's first sample goes. */
static bool find_patch(const Settings *settings, rw_region patch, RefGround *ground, size_t stride,
                       RefWatch watch) {
    size_t count = (size_t)patch.width * patch.height;
    rw_point *points = malloc(count * sizeof *points);
    RefGround *found = malloc(count * sizeof *found);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = ref_position(&settings->world, patch.x + (int64_t)(i % patch.width),
                                 patch.y + (int64_t)(i / patch.width));
    }
    bool done = points && found && ref_ground(settings, points, count, found, watch) &&
                ref_measure(settings, points, count, found, watch);
    for (size_t i = 0; done && i < count; i++) {
        ground[i / patch.width * stride + i % patch.width] = found[i];
    }
    free(points);
    free(found);
    return done;
}

/* The reference erodes all the ground under its points at once, so it takes them in patches. */
static bool find_ground(const Settings *settings, rw_region piece, RefGround *ground,
                        RefWatch watch) {
    const double with_halo = 1.25;
    uint32_t side = piece.width + piece.height;
    if (is_eroded(settings)) {
        double meters = with_halo * erosion_tile_meters(settings, true);
        side = (uint32_t)fmin(ceil(meters / settings->world.spacing), side);
    }
    for (uint32_t y = 0; y < piece.height; y += side) {
        for (uint32_t x = 0; x < piece.width; x += side) {
            rw_region patch = {piece.x + (int32_t)x, piece.y + (int32_t)y,
                               at_most(piece.width - x, side), at_most(piece.height - y, side)};
            RefGround *first = ground + (size_t)y * piece.width + x;
            if (!find_patch(settings, patch, first, piece.width, watch)) return false;
        }
    }
    return true;
}

static void recall_ground(const rw_surface *surface, rw_region piece, RefGround *ground) {
    for (int64_t row = 0; row < piece.height; row++) {
        for (int64_t column = 0; column < piece.width; column++) {
            *ground++ = kept_ground(surface, piece.x + column, piece.y + row);
        }
    }
}

static bool shade_piece(const Tiles *tiles, rw_region piece, const RefGround *ground,
                        ptrdiff_t stride, rw_output output, RefWatch watch) {
    for (uint32_t row = 0; row < piece.height; row += SHADED_ROWS) {
        rw_region band = {piece.x, piece.y + (int32_t)row, piece.width,
                          at_most(piece.height - row, SHADED_ROWS)};
        rw_output rows = output;
        rows.samples = tile_samples(tiles, band, &output);
        if (!ref_shade(tiles->settings, band, ground + row * stride, stride, &rows)) return false;
        if (!watch.go_on(watch.user)) return false;
    }
    return true;
}

/* A surface does not keep the ground that such a field reads. */
static bool has_late_field(const Settings *settings) {
    bool late = false;
    for (size_t index = 0; index < settings->step_count; index++)
        late |= settings->steps[index].ready > STAGE_BEFORE;
    return late;
}

static bool render_piece(const Settings *settings, const Tiles *tiles, rw_region piece,
                         RefWatch watch) {
    int32_t halo = tiles->keep ? 0 : -1;
    for (size_t i = 0; i < tiles->output_count; i++) {
        int32_t own = ref_shade_halo(settings, tiles->outputs[i].layer, tiles->outputs[i].encoding);
        if (own > halo) halo = own;
    }
    uint32_t margin = halo < 0 ? 0 : (uint32_t)halo;
    rw_region wide = {piece.x - (int32_t)margin, piece.y - (int32_t)margin,
                      piece.width + 2 * margin, piece.height + 2 * margin};
    RefGround *ground = calloc((size_t)wide.width * wide.height, sizeof *ground);
    if (!ground) return false;
    bool recalls = tiles->kept && !has_late_field(settings);
    if (halo >= 0 && recalls) recall_ground(tiles->kept, wide, ground);
    bool done = halo < 0 || recalls || find_ground(settings, wide, ground, watch);
    if (done && tiles->keep) keep_ground(tiles->keep, wide, ground);
    for (size_t i = 0; done && i < tiles->output_count; i++) {
        done = shade_piece(tiles, piece, ground + (size_t)margin * (wide.width + 1), wide.width,
                           tiles->outputs[i], watch);
    }
    free(ground);
    return done;
}

rw_status reference_render(const Job *job, const Tiles *tiles, rw_error *error) {
    rw_status status = RW_OK;
    for (size_t tile = 0; status == RW_OK && tile < job->tile_count; tile++) {
        Reporter reporter = {job, tile, false};
        bool done = render_piece(tiles->settings, tiles, tile_region(tiles, tile),
                                 (RefWatch){go_on, &reporter});
        status = end_tile(&reporter, done, error);
    }
    return status;
}

rw_status reference_query(const Job *job, size_t tile, const Settings *settings, Question question,
                          const rw_point *points, size_t count, rw_sample *samples,
                          rw_error *error) {
    Reporter reporter = {job, tile, false};
    RefGround *ground = malloc(count * sizeof *ground);
    bool done = ground && ref_ground(settings, points, count, ground, (RefWatch){go_on, &reporter});
    if (done && question.topic == ASK_FOOTING)
        done = ref_measure(settings, points, count, ground, (RefWatch){go_on, &reporter});
    for (size_t i = 0; done && i < count; i++) {
        RefDual height = ground[i].height;
        samples[i] = (rw_sample){height.value, {height.dx, height.dy}};
        if (question.topic == ASK_WATER)
            samples[i].gradient[0] = ref_water(&settings->world, &ground[i]);
        if (question.topic != ASK_FOOTING) continue;
        Footing footing = ref_footing(settings, question.step, points[i], &ground[i]);
        samples[i] = (rw_sample){footing.height, {footing.depth, footing.density}};
    }
    free(ground);
    return end_tile(&reporter, done, error);
}

size_t reference_darts(const Scatter *scatter, DartCells cells, Dart *darts) {
    return ref_darts(scatter, cells, darts);
}

Solver reference_solver(void) {
    return (Solver){.survey = ref_survey,
                    .divide = ref_divide,
                    .route = ref_route,
                    .gather = ref_gather,
                    .cut = ref_cut,
                    .drown = ref_drown};
}

static void copy_shift(RefShift shift, float stage[WARP_CHANNELS]) {
    stage[WARP_X] = shift.x.value;
    stage[WARP_Y] = shift.y.value;
    stage[WARP_X_BY_X] = shift.x.dx;
    stage[WARP_X_BY_Y] = shift.x.dy;
    stage[WARP_Y_BY_X] = shift.y.dx;
    stage[WARP_Y_BY_Y] = shift.y.dy;
}

void reference_warp(const World *world, const Land *land, rw_point point, WarpStages *stages) {
    RefWarp warp = ref_warp(world, land, point);
    copy_shift(warp.bump, stages->bump);
    for (int32_t level = 0; level < land->warp_levels; level++) {
        copy_shift(warp.fields[level], stages->fields[level]);
        copy_shift(warp.totals[level], stages->totals[level]);
    }
}
