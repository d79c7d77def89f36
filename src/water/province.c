#include "water/province.h"

#include "water/cut.h"
#include "water/deltas.h"
#include "water/drawn/courses.h"
#include "water/drawn/ring.h"
#include "water/links.h"
#include "water/outlets.h"
#include "water/shore.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Cells from the nearest side of the box. */
static int32_t depth_in(CellBox box, int32_t x, int32_t y) {
    int32_t across = x < box.count[0] - 1 - x ? x : box.count[0] - 1 - x;
    int32_t down = y < box.count[1] - 1 - y ? y : box.count[1] - 1 - y;
    return across < down ? across : down;
}

static PlotKind first_kind(const Catchment *land, int32_t x, int32_t y, uint8_t owner) {
    if (land->rates->province > 0) return owner == OWN_CELL ? PLOT_LAND : PLOT_FOREIGN;
    int32_t depth = land->wraps ? 2 : depth_in(land->box, x, y);
    return depth == 0 ? PLOT_FOREIGN : depth == 1 ? PLOT_EDGE : PLOT_LAND;
}

static void start_plots(Catchment *land, CellBox surveyed, const float *heights,
                        const uint8_t *owners) {
    CellBox box = land->box;
    size_t depth = (size_t)box_cells(surveyed);
    int32_t margin = (int32_t)(box.first[0] - surveyed.first[0]);
    for (int32_t y = 0, cell = 0; y < box.count[1]; y++) {
        uint32_t row = stir((uint32_t)(box.first[1] + y) + land->rates->axes[1].key);
        for (int32_t x = 0; x < box.count[0]; x++, cell++) {
            int32_t sample = (y + margin) * surveyed.count[0] + x + margin;
            land->plots[cell] =
                (Plot){.source = heights[sample],
                       .height = heights[sample],
                       .bed = heights[sample],
                       .hash = stir((uint32_t)(box.first[0] + x) * 0x9e3779b1U ^ row),
                       .kind = (uint8_t)first_kind(land, x, y, owners[cell]),
                       .toward = NO_WAY,
                       .from = NO_WAY,
                       .fork = NO_WAY};
            if (!land->rocks) continue;
            const float *rate = heights + depth + sample;
            land->rocks[cell] = (Bedrock){rate[0],         rate[depth],     rate[2 * depth],
                                          rate[3 * depth], rate[4 * depth], rate[5 * depth]};
        }
    }
}

/* Where lands differ, planes of their rates follow the heights. */
static bool survey_in_bands(const Settings *settings, const Solver *solver, CellBox box,
                            float *heights) {
    const int32_t band_cells = 1 << 14, rows = band_cells / box.count[0] + 1;
    for (int32_t row = 0; row < box.count[1]; row += rows) {
        CellBox band = {{box.first[0], box.first[1] + row},
                        {box.count[0], rows < box.count[1] - row ? rows : box.count[1] - row}};
        float *first = heights + (size_t)row * (size_t)box.count[0];
        if (!solver->go_on(solver->user)) return false;
        float *rates = settings->erosion.regional ? first + box_cells(box) : NULL;
        if (!solver->survey(settings, band, first, rates, (size_t)box_cells(box))) return false;
    }
    return true;
}

static bool survey_province(const Settings *settings, const Solver *solver, ProvinceName name,
                            Catchment *land, uint8_t *owners) {
    const WaterRates *rates = land->rates;
    CellBox surveyed = rates->province > 0 ? deciding_box(rates, land->box) : land->box;
    size_t cells = (size_t)box_cells(surveyed);
    /* An input is filtered to the spacing by default, and rivers must not move with that. */
    Settings unfiltered = *settings;
    unfiltered.world.resampling.width = 0;
    float *heights = malloc((land->rocks ? 1 + BEDROCK_RATES : 1) * cells * sizeof *heights);
    memset(owners, OWN_CELL, (size_t)box_cells(land->box));
    bool done = heights && survey_in_bands(&unfiltered, solver, surveyed, heights) &&
                (rates->province == 0 || solver->divide(rates, name, land->box, heights, owners));
    if (done) start_plots(land, surveyed, heights, owners);
    free(heights);
    return done;
}

/* Each round goes half way, so that streams can capture their neighbors before the land is set. */
static bool erode_province(const Solver *solver, Catchment *land) {
    for (int32_t round = 1; round <= land->rates->rounds; round++) {
        if (!solver->go_on(solver->user) || !route_to_courses(solver, land)) return false;
        if (round == land->rates->rounds && !uncross_ways(land)) return false;
        solver->gather(land);
        solver->cut(land, 0.5f);
        if (round + 2 == land->rates->rounds) spread_fans(land);
    }
    bool built = false;
    if (!build_deltas(land, &built)) return false;
    if (built) solver->gather(land);
    trace_stems(land);
    return true;
}

static bool add_lakes(const Solver *solver, Catchment *land, Network *network) {
    Pile mouths = {0};
    bool done = solver->drown(land, &mouths);
    solver->gather(land);
    solver->cut(land, 1);
    soften_sides(land);
    for (int32_t index = 0; done && index < mouths.count; index++) {
        done = trace_lake(land, ((int32_t *)mouths.items)[index], network);
    }
    free(mouths.items);
    return done;
}

static bool keep_cells(const Catchment *land, Province *province) {
    int32_t *links = calloc((size_t)box_cells(land->box), sizeof *links);
    bool done = links && make_links(land, &province->network, links);
    for (int32_t index = 0; done && index < land->count; index++) {
        int32_t cell = land->order[index];
        const Plot *plot = &land->plots[cell];
        bool kept = rock_at(land, cell)->power == 0 && plot->area < land->rates->stream_area &&
                    plot->kind != PLOT_DELTA;
        float lift = plot->kind == PLOT_SEA || kept ? 0 : plot->bed - plot->source + plot->buried;
        if (fabsf(lift) < 0x1p-40f) lift = 0;
        province->cells[cell] =
            (CoarseCell){lift, fmaxf(plot->area, 1), fmaxf(lift, 0), links[cell]};
    }
    free(links);
    return done;
}

static CellBox box_to_solve(const Settings *settings, const WaterRates *rates, ProvinceName name) {
    if (rates->province > 0) return province_box(rates, name);
    return box_widened(rates->frame, settings->world.seamless ? 0 : 1);
}

bool solve_province(const Settings *settings, const Solver *solver, ProvinceName name,
                    Province *province) {
    WaterRates rates = water_rates(settings);
    CellBox box = box_to_solve(settings, &rates, name);
    size_t cells = (size_t)box_cells(box);
    *province = (Province){box, malloc(cells), calloc(cells, sizeof(CoarseCell)), {{0}, {0}, {0}}};
    Catchment land = {.rates = &rates,
                      .box = box,
                      .wraps = settings->world.seamless,
                      .plots = malloc(cells * sizeof(Plot)),
                      .rocks = settings->erosion.regional ? malloc(cells * sizeof(Bedrock)) : NULL,
                      .order = malloc(cells * sizeof(int32_t))};
    bool done = province->owners && province->cells && land.plots && land.order &&
                (land.rocks || !settings->erosion.regional) &&
                survey_province(settings, solver, name, &land, province->owners) &&
                find_outlets(&land) && lay_courses(settings, solver, &land) &&
                erode_province(solver, &land) && add_lakes(solver, &land, &province->network) &&
                trace_drawn_lakes(settings, &land, &province->network) &&
                keep_cells(&land, province);
    free(land.plots);
    free(land.courses);
    free(land.rocks);
    free(land.order);
    return done;
}

void province_free(Province *province) {
    free(province->owners);
    free(province->cells);
    network_free(&province->network);
}

size_t province_bytes(const Province *province) {
    return (size_t)box_cells(province->box) * (1 + sizeof(CoarseCell)) +
           network_bytes(&province->network);
}
