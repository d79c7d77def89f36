#include "api/tiles.h"

#include "base/integers.h"
#include "model/erosion/cost.h"
#include "model/steps/measure.h"
#include "model/water/rates.h"
#include "plan/look/shade.h"

#include <math.h>
#include <string.h>

enum {
    CPU_TILE = 256,         /* a few planes of it stay in the second-level cache */
    FEWEST_HALOS = 6,       /* across an eroded tile, or it would be mostly shading halo */
    MOST_TILE_CELLS = 8192, /* a side, even so, or its plan would be slow to make */
    LARGEST_ERODED_TILE = 1024,
    PAINTED_TILE_WIDTH = 512,
    FEWEST_ROWS = 8 /* fewer would not repay their column tables */
};

/* Less work would not repay its own plan, and its way to another thread and back. */
#define LEAST_TILE_SECONDS 3e-6

static double land_work(const Settings *settings) {
    const double seconds_per_octave = 0.4e-9;
    double octaves = settings->land.facts.work;
    const double *span = settings->world.span;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (box_is_empty(step->support)) continue;
        octaves += step->work * fmin(box_side(step->support, 0) / span[0], 1) *
                   fmin(box_side(step->support, 1) / span[1], 1);
    }
    octaves *= 1 + node_stride(settings) * node_stride(settings);
    return octaves * seconds_per_octave;
}

double sample_work(const Settings *settings) {
    return land_work(settings) + (is_eroded(settings) ? erosion_work(settings) : 0) +
           (is_drained(settings) ? drainage_work(settings) : 0);
}

uint32_t eroded_tile_side(const Settings *settings, bool for_gpu) {
    double least =
        fmin(FEWEST_HALOS * settings->look.shade_reach, MOST_TILE_CELLS / sample_stride(settings));
    double samples = fmax(erosion_tile_samples(settings, for_gpu), least);
    return (uint32_t)fmin(ceil(samples), LARGEST_ERODED_TILE);
}

double measured_tile_side(const Settings *settings) {
    if (node_stride(settings) <= 1) return INFINITY;
    return measured_tile_meters(settings) / settings->measure_distance / node_stride(settings);
}

/* Of a tile that is cut only to give another thread work, and that erodes nothing. */
static uint32_t fewest_shared_rows(const Settings *settings, const Tiles *tiles) {
    const double seconds_per_shading = 1e-9; /* of a further output, or of one step into the halo */
    int32_t halo = shade_needs(settings, tiles->outputs, tiles->output_count).halo;
    double sample = land_work(settings) +
                    seconds_per_shading * (halo + fmax((double)tiles->output_count - 1, 0));
    return (uint32_t)fmax(LEAST_TILE_SECONDS / (sample * tiles->width),
                          fmax(FEWEST_ROWS, 2 * halo));
}

static void choose_tile_size(const rw_context *context, const Settings *settings, Tiles *tiles) {
    bool eroding = tiles_erode(tiles);
    uint32_t side = eroding ? eroded_tile_side(settings, !context->cpu) : CPU_TILE;
    uint32_t width = (uint32_t)fmin(side, measured_tile_side(settings)), height = width;
    /* Each thread holds a plane for every material, and for all that their rules read. */
    if (context->cpu && settings->material_count > 0 && tiles->output_count > 0 &&
        width > PAINTED_TILE_WIDTH &&
        shade_needs(settings, tiles->outputs, tiles->output_count).coats)
        width = PAINTED_TILE_WIDTH;
    tiles->columns = pieces_over(tiles->region.width, width);
    tiles->width = pieces_over(tiles->region.width, tiles->columns);
    if (!eroding) tiles->width = pieces_over(tiles->width, MAX_LANES) * MAX_LANES;
    tiles->columns = pieces_over(tiles->region.width, tiles->width);

    /* Give every thread work, where tiles stay tall enough to be worth it. */
    uint32_t rows = pieces_over(tiles->region.height, height);
    uint64_t wanted = context->cpu ? context->options.threads : 1;
    uint32_t fewest_rows = eroding      ? (height + 3) / 4
                           : wanted > 1 ? fewest_shared_rows(settings, tiles)
                                        : height;
    while ((uint64_t)rows * tiles->columns < wanted &&
           tiles->region.height / (rows + 1) >= fewest_rows) {
        rows++;
    }
    tiles->height = pieces_over(tiles->region.height, rows);
}

rw_region tile_region(const Tiles *tiles, size_t tile) {
    uint32_t left = (uint32_t)(tile % tiles->columns) * tiles->width;
    uint32_t top = (uint32_t)(tile / tiles->columns) * tiles->height;
    uint32_t width = tiles->region.width - left, height = tiles->region.height - top;
    return (rw_region){tiles->region.x + (int32_t)left, tiles->region.y + (int32_t)top,
                       width < tiles->width ? width : tiles->width,
                       height < tiles->height ? height : tiles->height};
}

static size_t tile_offset(const Tiles *tiles, rw_region tile, const rw_output *output) {
    return (size_t)(tile.y - tiles->region.y) * output->row_bytes +
           (size_t)(tile.x - tiles->region.x) * rw_sample_bytes(output->layer, output->encoding);
}

void *tile_samples(const Tiles *tiles, rw_region tile, const rw_output *output) {
    return (uint8_t *)output->samples + tile_offset(tiles, tile, output);
}

size_t surface_index(const rw_surface *surface, int64_t column, int64_t row) {
    return (size_t)(row - surface->region.y + MAX_SHADE_HALO) * surface->stride +
           (size_t)(column - surface->region.x + MAX_SHADE_HALO);
}

static Grid plan_tile_grid(Plan *plan, rw_region tile, int32_t halo) {
    return plan_sample_grid(plan, tile.x - halo, tile.y - halo, (int32_t)tile.width + 2 * halo,
                            (int32_t)tile.height + 2 * halo, 1);
}

static Ground plan_kept_ground(Plan *plan, const rw_surface *surface, rw_region tile,
                               ShadeNeeds needs) {
    int32_t width = (int32_t)tile.width + 2 * needs.halo;
    int32_t height = (int32_t)tile.height + 2 * needs.halo;
    int32_t channels = needs.traces ? surface->channels : 1;
    Plane planes = plan_plane(plan, width, height, channels);
    size_t first = surface_index(surface, tile.x - needs.halo, tile.y - needs.halo);
    for (int32_t index = 0; index < channels; index++, first += surface->depth) {
        if (surface->store) {
            plan_fetch(plan, (Fetch){{surface->store, first * sizeof(float)},
                                     surface->stride * sizeof(float),
                                     plane_channel(planes, index),
                                     width,
                                     .height = height});
            continue;
        }
        ImportPass pass = {.table = plan_table(plan, (size_t)planes.depth),
                           .stride = planes.stride,
                           .result = plane_channel(planes, index)};
        for (size_t y = 0; plan->status == RW_OK && y < (size_t)height; y++) {
            memcpy(plan->tables + pass.table + y * (size_t)pass.stride,
                   surface->values + first + y * surface->stride, (size_t)width * sizeof(float));
        }
        plan_import_pass(plan, (Variant){0}, width, height, pass);
    }
    return (Ground){planes, plane_channel(planes, 1)};
}

static void plan_keeping(Plan *plan, const Settings *settings, rw_surface *surface,
                         rw_region tile) {
    Grid grid = plan_tile_grid(plan, tile, 0);
    Ground ground = plan_ground((Cells){plan, grid, false}, settings, true);
    size_t first = surface_index(surface, tile.x, tile.y);
    for (int32_t index = 0; index < surface->channels; index++, first += surface->depth) {
        Plane plane = index == 0 ? ground.height : plane_channel(ground.traces, index - 1);
        Result result = {plane, grid.width,    grid.height,
                         1,     sizeof(float), .row_bytes = surface->stride * sizeof(float)};
        if (surface->store) {
            plan_stored_result(plan, result, (StorePlace){surface->store, first * sizeof(float)});
        } else {
            result.destination = surface->values + first;
            plan_result(plan, result);
        }
    }
}

static void plan_shade_input(Plan *plan, const Tiles *tiles, rw_region tile, ShadeInput *input) {
    const Settings *settings = tiles->settings;
    ShadeNeeds needs = shade_needs(settings, tiles->outputs, tiles->output_count);
    *input =
        (ShadeInput){.tile = {tile.x - needs.halo, tile.y - needs.halo, 0, 0}, .halo = needs.halo};
    bool fresh_ground = needs.heights && !tiles->kept, stepped = settings->step_count > 0;
    if (fresh_ground || needs.warp || stepped) {
        Cells cells = {plan, plan_tile_grid(plan, tile, needs.halo), false};
        if (fresh_ground && !needs.warp) {
            input->steps = ground_begin(cells, settings);
        } else {
            Warp warp = plan_warp(plan, &settings->land, cells.grid, needs.jacobian);
            if (needs.warp) input->warp = plan_warp_plane(plan, &settings->land, cells.grid, warp);
            if (fresh_ground || stepped) input->steps = sweep_begin_warped(cells, settings, warp);
        }
        if (fresh_ground || stepped)
            want_fields(&input->steps, needs, tiles->outputs, tiles->output_count);
        if (fresh_ground) input->ground = ground_finish(&input->steps, needs.traces);
    }
    if (needs.heights && tiles->kept)
        input->ground = plan_kept_ground(plan, tiles->kept, tile, needs);
    if (!fresh_ground && stepped) ground_finish_fields(&input->steps, input->ground);
    shade_input_narrow(
        input, (GridWindow){needs.halo, needs.halo, (int32_t)tile.width, (int32_t)tile.height});
}

void plan_rectangle(Plan *plan, const Tiles *tiles, rw_region tile) {
    if (tiles->keep) {
        plan_keeping(plan, tiles->settings, tiles->keep, tile);
        return;
    }
    ShadeInput input;
    plan_shade_input(plan, tiles, tile, &input);
    Plane planes[RW_MAX_OUTPUTS];
    plan_shade(plan, tiles->settings, &input, tiles->outputs, tiles->output_count, planes);
    for (size_t i = 0; i < tiles->output_count; i++) {
        const rw_output *output = &tiles->outputs[i];
        int32_t bytes = (int32_t)rw_sample_bytes(output->layer, output->encoding);
        int32_t channels = (bytes + 3) / 4;
        Result result = {planes[i], (int32_t)tile.width, (int32_t)tile.height,
                         channels,  bytes / channels,    .row_bytes = output->row_bytes};
        if (tiles->stored) {
            StorePlace place = tiles->places[i];
            place.offset += tile_offset(tiles, tile, output);
            plan_stored_result(plan, result, place);
        } else {
            result.destination = tile_samples(tiles, tile, output);
            plan_result(plan, result);
        }
    }
}

static void plan_tile(const Job *job, size_t index, Plan *plan) {
    plan_rectangle(plan, job->subject, tile_region(job->subject, index));
}

static size_t tile_count(const Tiles *tiles) {
    return (size_t)tiles->columns * pieces_over(tiles->region.height, tiles->height);
}

Job tiles_job(const rw_context *context, Tiles *tiles) {
    if (tiles->settings != &tiles->own) tiles->own = *tiles->settings;
    tiles->settings = &tiles->own;
    Job job = context_job(context, &tiles->own);
    job.plan_tile = plan_tile;
    job.subject = tiles;
    choose_tile_size(context, tiles->settings, tiles);
    job.tile_count = tile_count(tiles);
    return job;
}
