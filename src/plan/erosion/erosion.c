#include "plan/erosion/erosion.h"

#include "model/erosion/cost.h"
#include "plan/erosion/level.h"

#include <math.h>

/* Finest cells a side, as erosion_stride counts them. A grid that spans more than a block is eroded
   in several, which take turns in the same part of the arena. */
enum { SMALL_TILE_CELLS = 512, TILE_CELLS = 768, BLOCK_CELLS = 896 };

/* Where the positions of one axis lie on the finest lattice. */
typedef struct Places {
    int32_t count;
    int64_t *cells;
    float *fractions;
    double stride; /* what each adds to a block */
} Places;

/* Consecutive places. */
typedef struct PlaceRun {
    int32_t first, count;
} PlaceRun;

typedef struct Request {
    Places places[2];
    Plane source;
    const Regions *regions;
    Ground ground;
    int flags;
} Request;

/* Rates that vary take much room, and the arena of a GPU must hold them. */
static bool has_bulky_rates(const Settings *settings, bool for_gpu) {
    return for_gpu && settings->erosion.regional;
}

static Places find_places(Plan *plan, const Settings *settings, Grid grid, int axis) {
    const double *positions = axis == 0 ? grid.x : grid.y;
    ErosionAxis lattice = finest_axis(settings, axis);
    Places places = {.count = axis == 0 ? grid.width : grid_rows(grid)};
    places.cells = plan_scratch(plan, (size_t)places.count * sizeof *places.cells);
    places.fractions = plan_scratch(plan, (size_t)places.count * sizeof *places.fractions);
    if (!places.cells || !places.fractions) return (Places){0};
    int64_t laps = 0;
    for (int32_t i = 0; i < places.count; i++) {
        if (!grid.scattered && i > 0 && positions[i] < positions[i - 1]) laps++;
        double place = positions[i] / lattice.cell;
        double fraction = place - floor(place);
        places.cells[i] = (int64_t)floor(place) + laps * lattice.period;
        places.fractions[i] = fraction < 0x1p-24 ? 0 : (float)fraction;
    }
    if (!grid.scattered && places.count > 1) {
        double span = (double)(places.cells[places.count - 1] - places.cells[0]);
        places.stride = erosion_stride(settings, span / (places.count - 1));
        if (has_bulky_rates(settings, plan->for_gpu))
            places.stride *= (double)TILE_CELLS / SMALL_TILE_CELLS;
    }
    return places;
}

bool lies_on_finest_cells(const Settings *settings, Grid grid) {
    if (grid.scattered || !grid.x || !grid.y) return false;
    for (int axis = 0; axis < 2; axis++) {
        ErosionAxis lattice = finest_axis(settings, axis);
        const double *positions = axis == 0 ? grid.x : grid.y;
        for (int32_t i = 0; i < (axis == 0 ? grid.width : grid.height); i++) {
            double place = positions[i] / lattice.cell;
            bool wraps = lattice.period > 0 && (place < 0 || place >= (double)lattice.period);
            if (place != floor(place) || place * lattice.cell != positions[i] || wraps)
                return false;
        }
    }
    return true;
}

/* Runs of about equal length waste least. Scattered places have no stride, and make one run. */
static PlaceRun next_run(const Places *places, int32_t first) {
    int32_t left = places->count - first;
    double runs = floor((left - 1) * places->stride / BLOCK_CELLS) + 1;
    return (PlaceRun){first, (int32_t)ceil(left / runs)};
}

/* The cells that a run's places are interpolated from. Scattered places are in no order, and take
   all cells between them. */
static CellLine plan_run_cells(Plan *plan, const Places *places, PlaceRun run, bool scattered) {
    CellLine line = {places->cells + run.first, run.count};
    return (scattered ? plan_cells_across : plan_cells_around)(plan, line, CUBIC_BEFORE,
                                                               CUBIC_AFTER);
}

/* Returns whether every place of the run lies on a cell. */
static bool put_run(Plan *plan, const Places *places, PlaceRun run, CellLine line, int32_t table,
                    int32_t size) {
    bool on_lattice = true;
    for (int32_t i = 0; i < run.count; i++) {
        float fraction = places->fractions[run.first + i];
        plan_put_word(plan, table + i, (uint32_t)cell_index(line, places->cells[run.first + i]));
        plan_put_float(plan, table + size + i, fraction);
        on_lattice = on_lattice && fraction == 0;
    }
    return on_lattice;
}

static void plan_reading(Plan *plan, const Settings *settings, const Request *request,
                         ErodedLevel level, const CellLine lines[2], const PlaceRun runs[2]) {
    PlaceRun columns = runs[0], rows = runs[1];
    if (columns.count == 0 || rows.count == 0) return;
    bool scattered = request->flags & EROSION_SCATTERED;
    ErosionRates rates = request->regions->base;
    AxisTables tables =
        plan_axis_tables(plan, 2, columns.count > rows.count ? columns.count : rows.count);
    bool on_columns =
        put_run(plan, &request->places[0], columns, lines[0], tables.columns, tables.size);
    bool on_rows = put_run(plan, &request->places[1], rows, lines[1], tables.rows, tables.size);
    Variant variant = {.flags = request->flags};
    if (on_columns && on_rows && !(variant.flags & EROSION_GRADIENT)) {
        variant.flags |= EROSION_ON_LATTICE;
    }
    plan_resample_pass(
        plan, variant, columns.count, scattered ? 1 : rows.count,
        (ResamplePass){.tables = tables,
                       .level = level,
                       .source = plane_at(request->source, columns.first, rows.first),
                       .height = plane_at(request->ground.height, columns.first, rows.first),
                       .traces = plane_at(request->ground.traces, columns.first, rows.first),
                       .rates = rates_at(request->regions->rates, columns.first, rows.first),
                       .inverse_width = (float)(1 / finest_axis(settings, 0).cell),
                       .inverse_height = (float)(1 / finest_axis(settings, 1).cell),
                       .shore = rates.shore,
                       .low = rates.low,
                       .high = rates.high});
}

/* A run along each axis, of the grid and of the one beside it. */
typedef struct ErosionBlock {
    PlaceRun own[2], beside[2];
} ErosionBlock;

static void plan_block(Plan *plan, const Settings *settings, const Request *own,
                       const Request *beside, ErosionBlock block) {
    CellLine lines[2];
    for (int axis = 0; axis < 2; axis++) {
        lines[axis] = plan_run_cells(plan, &own->places[axis], block.own[axis],
                                     own->flags & EROSION_SCATTERED);
        if (block.beside[axis].count == 0) continue;
        lines[axis] = plan_cells_united(
            plan, lines[axis],
            plan_run_cells(plan, &beside->places[axis], block.beside[axis], false));
    }
    ErodedLevel level = plan_erosion_levels(plan, settings, lines);
    plan_reading(plan, settings, own, level, lines, block.own);
    plan_reading(plan, settings, beside, level, lines, block.beside);
}

/* Whether there are more cells between scattered places than in their patches. */
static bool lie_apart(const Places places[2]) {
    double between = 1;
    for (int axis = 0; axis < 2; axis++) {
        int64_t least = INT64_MAX, most = INT64_MIN;
        for (int32_t i = 0; i < places[axis].count; i++) {
            if (places[axis].cells[i] < least) least = places[axis].cells[i];
            if (places[axis].cells[i] > most) most = places[axis].cells[i];
        }
        between *= (double)most - (double)least + PATCH_SIDE;
    }
    return between >= (double)places->count * PATCH_SIDE * PATCH_SIDE;
}

/* Scattered places read only their own cells of the held level. False if a block is missing. */
static bool plan_from_patches(Plan *plan, const Settings *settings, const Request *request) {
    int32_t count = request->places[0].count;
    int64_t *room = plan_scratch(plan, (size_t)count * (4 + PATCH_SIDE) * sizeof *room);
    if (!room) return false;
    CellLine corners[2];
    for (int axis = 0; axis < 2; axis++, room += count) {
        corners[axis] = (CellLine){room, count};
        for (int32_t i = 0; i < count; i++) room[i] = request->places[axis].cells[i] - CUBIC_BEFORE;
    }
    ErodedLevel level;
    if (!plan_held_patches(plan, settings, corners, &level)) return false;

    /* The patches are read as one lattice, on which the places have moved. */
    Request moved = *request;
    for (int axis = 0; axis < 2; axis++, room += count) {
        moved.places[axis].cells = room;
        for (int32_t i = 0; i < count; i++) room[i] = CUBIC_BEFORE + (axis == 0) * i * PATCH_SIDE;
    }
    for (int32_t i = 0; i < count * PATCH_SIDE; i++) room[i] = i;
    plan_reading(plan, settings, &moved, level,
                 (CellLine[]){{room, count * PATCH_SIDE}, {room, PATCH_SIDE}},
                 (PlaceRun[]){{0, count}, {0, count}});
    return true;
}

/* Moves a block on along an axis. It takes the places beside that lie before the next block. */
static bool advance(ErosionBlock *block, int axis, const Request *own, const Request *beside) {
    const Places *ours = &own->places[axis], *theirs = &beside->places[axis];
    int32_t start = block->own[axis].first + block->own[axis].count;
    if (start == ours->count) return false;
    block->own[axis] = next_run(ours, start);
    int32_t next = start + block->own[axis].count;
    int32_t first = block->beside[axis].first + block->beside[axis].count, end = first;
    while (end < theirs->count && (next == ours->count || theirs->cells[end] < ours->cells[next]))
        end++;
    block->beside[axis] = (PlaceRun){first, end - first};
    return true;
}

static Request make_request(const Settings *settings, Eroded *eroded) {
    Cells cells = eroded->cells;
    Grid grid = cells.grid;
    Request request = {.source = eroded->ground.height,
                       .regions = &eroded->regions,
                       .flags = eroded->regions.flags | (cells.gradient ? EROSION_GRADIENT : 0) |
                                (eroded->traces ? EROSION_TRACES : 0) |
                                (eroded->bare ? EROSION_SAME_SOURCE : 0) |
                                (grid.scattered ? EROSION_SCATTERED : 0)};
    request.ground.height = field_plane(cells);
    if (eroded->traces)
        request.ground.traces =
            plan_plane(cells.plan, grid.width, grid.height, trace_count(settings));
    for (int axis = 0; axis < 2; axis++)
        request.places[axis] = find_places(cells.plan, settings, grid, axis);
    eroded->ground = request.ground;
    return request;
}

/* A grid that starts just before the seam starts a period later than one just after it. */
static void align_laps(Places *places, const Places *others, int64_t period) {
    if (places->count == 0 || others->count == 0 || places->cells[0] <= others->cells[0]) return;
    for (int32_t i = 0; i < places->count; i++) places->cells[i] -= period;
}

void plan_erosion(const Settings *settings, Eroded *eroded, Eroded *eroded_beside) {
    Plan *plan = eroded->cells.plan;
    Request own = make_request(settings, eroded), beside = {.flags = 0};
    if (eroded_beside) beside = make_request(settings, eroded_beside);
    for (int axis = 0; axis < 2; axis++)
        align_laps(&beside.places[axis], &own.places[axis], finest_axis(settings, axis).period);

    size_t shared = plan_mark(plan);
    if (own.flags & EROSION_SCATTERED && !eroded_beside && holds_finest_level(settings) &&
        lie_apart(own.places) && plan_from_patches(plan, settings, &own)) {
        plan_release(plan, shared);
        return;
    }
    /* West to east, since a block writes junk past its east side. */
    for (ErosionBlock row = {.own[0].count = 0}; advance(&row, 1, &own, &beside);) {
        for (ErosionBlock block = row; advance(&block, 0, &own, &beside);) {
            plan_block(plan, settings, &own, &beside, block);
            plan_release(plan, shared);
        }
    }
}

/* A small image takes small tiles on the CPU, so that there are enough to share among threads. */
int32_t erosion_tile_cells(const Settings *settings, bool for_gpu) {
    bool small = !for_gpu && erosion_cells(settings) < 8.0 * TILE_CELLS * TILE_CELLS;
    return small || has_bulky_rates(settings, for_gpu) ? SMALL_TILE_CELLS : TILE_CELLS;
}

double erosion_tile_meters(const Settings *settings, bool for_gpu) {
    return finest_cell_meters(settings) * erosion_tile_cells(settings, for_gpu);
}

double erosion_tile_samples(const Settings *settings, bool for_gpu) {
    return erosion_tile_cells(settings, for_gpu) / sample_stride(settings);
}
