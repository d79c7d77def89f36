/* The calls that list the points of a scatter step. */
#include "api/batches.h"
#include "api/portion.h"
#include "api/reference.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/integers.h"
#include "base/number.h"
#include "recipe/settings.h"

#include <stdlib.h>

/* The ground under a block is found at once. Blocks and their patches are fixed in the world, and
   so is the order of the points. */
enum { BLOCK_CELLS = 16 * PATCH_CELLS };

/* Past this, a double no longer tells millimeters apart. */
#define FARTHEST_POINT 1e12

typedef struct Sowing {
    rw_context *context;
    const Settings *settings;
    size_t step;
    Box area; /* without its high edges */
    rw_instance_receiver receive;
    void *receiver;

    DartBoard *board;
    Dart *darts; /* of one block */
    size_t count, capacity;

    Portion portion; /* a block's is its share of all cells */
} Sowing;

/* Neighbors work out their common edge alike. */
static Box sown_area(const Settings *settings, size_t step, rw_region region) {
    const World *world = &settings->world;
    Box area = {{world->origin[0] + region.x * world->spacing,
                 world->origin[1] + region.y * world->spacing},
                {world->origin[0] + ((double)region.x + region.width) * world->spacing,
                 world->origin[1] + ((double)region.y + region.height) * world->spacing}};
    Box support = settings->steps[step].support;
    return world->seamless ? area : box_intersection(area, support);
}

static double count_places(const Settings *settings, size_t step, rw_region region) {
    Box area = sown_area(settings, step, region);
    double distance = settings->steps[step].scatter.distance;
    if (box_is_empty(area)) return 0;
    return PLACES_IN_A_CELL * (box_side(area, 0) / distance) * (box_side(area, 1) / distance);
}

static int64_t next_multiple(int64_t cell, int64_t step) {
    return cell - modulo(cell, step) + step;
}

/* Squares of a side, fixed in the world, cut up `whole`. This is the part that starts at a cell. */
static DartCells part_from(DartCells whole, int64_t column, int64_t row, int64_t side) {
    DartCells part = {{column, row}, {next_multiple(column, side), next_multiple(row, side)}};
    for (int axis = 0; axis < 2; axis++) {
        if (part.end[axis] > whole.end[axis]) part.end[axis] = whole.end[axis];
    }
    return part;
}

static DartCells next_part(DartCells whole, DartCells part, int64_t side) {
    return part.end[0] < whole.end[0] ? part_from(whole, part.end[0], part.first[1], side)
                                      : part_from(whole, whole.first[0], part.end[1], side);
}

static double cell_count(DartCells cells) {
    return (double)(cells.end[0] - cells.first[0]) * (double)(cells.end[1] - cells.first[1]);
}

static bool sow_patch(Sowing *sowing, DartCells patch) {
    if (sowing->count + MOST_DARTS_IN_A_PATCH > sowing->capacity) {
        size_t capacity = 2 * sowing->count + MOST_DARTS_IN_A_PATCH;
        Dart *darts = realloc(sowing->darts, capacity * sizeof *darts);
        if (!darts) return false;
        sowing->darts = darts;
        sowing->capacity = capacity;
    }
    const Scatter *scatter = &sowing->settings->steps[sowing->step].scatter;
    Dart *thrown = sowing->darts + sowing->count;
    size_t count = sowing->context->info.backend == RW_BACKEND_REFERENCE
                       ? reference_darts(scatter, patch, thrown)
                       : throw_darts(scatter, patch, sowing->board, thrown);
    Box area = sowing->area;
    for (size_t i = 0; i < count; i++) {
        rw_point at = thrown[i].at;
        if (at.x >= area.low[0] && at.x < area.high[0] && at.y >= area.low[1] &&
            at.y < area.high[1])
            sowing->darts[sowing->count++] = thrown[i];
    }
    return true;
}

static rw_status hand_over(const Sowing *sowing, const Footing *footings, rw_error *error) {
    enum { HANDFUL = 1024 };
    const Scatter *scatter = &sowing->settings->steps[sowing->step].scatter;
    rw_instance instances[HANDFUL];
    size_t held = 0;
    for (size_t i = 0; i < sowing->count; i++) {
        if ((scatter->in_water || footings[i].depth == 0) &&
            dart_is_filled(&sowing->darts[i], footings[i].density)) {
            instances[held] = dart_instance(scatter, &sowing->darts[i]);
            instances[held++].height = footings[i].height;
        }
        if (held == 0 || (held < HANDFUL && i + 1 < sowing->count)) continue;
        if (!sowing->receive(instances, held, sowing->receiver)) return fail_cancelled(error);
        held = 0;
    }
    return RW_OK;
}

static rw_status sow_block(Sowing *sowing, DartCells block, rw_error *error) {
    sowing->count = 0;
    for (DartCells patch = part_from(block, block.first[0], block.first[1], PATCH_CELLS);
         patch.first[1] < block.end[1]; patch = next_part(block, patch, PATCH_CELLS)) {
        if (!sow_patch(sowing, patch)) return fail_no_memory(error);
        if (!report_portion(0, &sowing->portion)) return fail_cancelled(error);
    }
    if (sowing->count == 0) return RW_OK;
    rw_point *points = malloc(sowing->count * sizeof *points);
    Footing *footings = malloc(sowing->count * sizeof *footings);
    rw_status status;
    if (points && footings) {
        for (size_t i = 0; i < sowing->count; i++) points[i] = sowing->darts[i].wrapped;
        status = query_footings(sowing->context, sowing->settings, sowing->step, points,
                                sowing->count, footings, error);
        if (status == RW_OK) status = hand_over(sowing, footings, error);
    } else {
        status = fail_no_memory(error);
    }
    free(points);
    free(footings);
    return status;
}

static rw_status sow(Sowing sowing, rw_error *error) {
    if (box_is_empty(sowing.area)) return RW_OK;
    DartCells all;
    for (int axis = 0; axis < 2; axis++) {
        if (fmax(-sowing.area.low[axis], sowing.area.high[axis]) > FARTHEST_POINT)
            return fail(error, RW_INVALID, "points can be scattered only within 1e12 m of 0,0");
        const DartAxis *cells = &sowing.settings->steps[sowing.step].scatter.axes[axis];
        all.first[axis] = dart_cell(cells, sowing.area.low[axis]) - 1;
        all.end[axis] = dart_cell(cells, sowing.area.high[axis]) + 2;
    }
    if (!(sowing.board = dart_board_create())) return fail_no_memory(error);
    portion_begin(&sowing.portion, sowing.context);
    rw_status status = RW_OK;
    for (DartCells block = part_from(all, all.first[0], all.first[1], BLOCK_CELLS);
         status == RW_OK && block.first[1] < all.end[1];
         block = next_part(all, block, BLOCK_CELLS)) {
        sowing.portion.done += sowing.portion.share;
        sowing.portion.share = cell_count(block) / cell_count(all);
        status = sow_block(&sowing, block, error);
    }
    free(sowing.board);
    free(sowing.darts);
    return portion_end(&sowing.portion, status, error);
}

rw_status rw_scatter(rw_context *context, const rw_recipe *recipe, const char *step,
                     rw_region region, rw_instance_receiver receive, void *user, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Settings settings;
    size_t index = 0;
    rw_status status = find_step_of_type(recipe, step, "scatter", &index, error);
    if (status == RW_OK && rw_scatter_places(recipe, step, region) > RW_MAX_SCATTER_PLACES) {
        status = fail(error, RW_INVALID,
                      "[%s] has room for more than %s points in the region; take it in parts", step,
                      number_text(RW_MAX_SCATTER_PLACES).text);
    }
    if (status == RW_OK) status = settings_for_region(context, recipe, region, &settings, error);
    if (status == RW_OK) {
        status = sow((Sowing){context, &settings, index, sown_area(&settings, index, region),
                              receive, .receiver = user},
                     error);
    }
    float_mode_leave(mode);
    return status;
}

double rw_scatter_places(const rw_recipe *recipe, const char *step, rw_region region) {
    FloatMode mode = float_mode_enter();
    size_t index = 0;
    double places = find_step_of_type(recipe, step, "scatter", &index, NULL) == RW_OK
                        ? count_places(recipe_settings(recipe), index, region)
                        : 0;
    float_mode_leave(mode);
    return places;
}
