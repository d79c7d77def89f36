#include "ref/water/water.h"

#include "ref/water/mark.h"

#include <stdlib.h>

bool ref_seed_level(const Settings *settings, RefLevel *level) {
    WaterRates rates = water_rates(settings);
    CellBox box = {{level->first[0], level->first[1]},
                   {(int32_t)level->width, (int32_t)level->height}};
    Clipping solved;
    bool found = read_clipping(settings, &rates, box, false, &solved);
    for (int32_t i = 0; found && i < box_cells(box); i++) {
        CoarseCell cell = solved.cells[i];
        level->rock[i].anchor = ref_tidy(level->rock[i].source + cell.lift);
        level->soil[i] = (RefSoil){.height = level->rock[i].anchor,
                                   .sediment = cell.sediment,
                                   .flow = ref_untagged(cell.area)};
    }
    clipping_free(&solved);
    return found;
}

bool ref_guide_level(const Settings *settings, int32_t index, RefLevel *level, RefWatch watch) {
    size_t count = (size_t)(level->width * level->height);
    RefMarked *cells = calloc(count, sizeof *cells);
    for (size_t i = 0; cells && i < count; i++) {
        cells[i].x = level_place(index, level->first[0] + (ptrdiff_t)i % level->width);
        cells[i].y = level_place(index, level->first[1] + (ptrdiff_t)i / level->width);
        cells[i].index = i;
    }
    bool found = cells && ref_mark(settings, (Pen){.level = index}, cells, count, watch);
    for (size_t i = 0; found && i < count; i++) {
        RefRock *rock = &level->rock[cells[i].index];
        RefSoil *soil = &level->soil[cells[i].index];
        rock->nearness = cells[i].mark.share.value;
        rock->floor = cells[i].mark.ground.value;
        rock->anchor = soil->height = ref_set_back(&level->rates, rock, soil->height);
        float share = ref_lowering(rock);
        rock->yield *= 1 - share;
        rock->looseness *= 1 - share;
        float flow = ref_max(soil->flow * (1 - rock->nearness), cells[i].mark.depth);
        soil->flow = ref_untagged(ref_max(flow, 1));
        soil->sediment = ref_max(soil->sediment, ref_tidy(share * floor_silt(settings)));
    }
    free(cells);
    return level->guided = found;
}

static void carve(RefMark mark, RefGround *ground) {
    ground->height = ref_pressed(ground->height, mark.share, mark.ground);
    float flow = ref_min(mark.depth * 8, ref_min(0.75f + mark.depth / 16, 1));
    ground->flow = ref_max(ground->flow, flow);
    ground->depth = mark.depth;
    ground->cover = mark.cover;
}

/* NULL on failure. The caller frees the marks. */
static RefMarked *mark_points(const Settings *settings, Pen pen, const rw_point *points,
                              size_t count, RefWatch watch) {
    WaterRates rates = water_rates(settings);
    RefMarked *marked = calloc(count + 1, sizeof *marked);
    for (size_t i = 0; marked && i < count; i++) {
        marked[i] = (RefMarked){coarse_place(rates.axes[0], points[i].x),
                                coarse_place(rates.axes[1], points[i].y), .index = i};
    }
    if (marked && ref_mark(settings, pen, marked, count, watch)) return marked;
    free(marked);
    return NULL;
}

bool ref_find_valleys(const Settings *settings, const rw_point *points, size_t count,
                      RefGround *ground, RefWatch watch) {
    if (coast_relief(settings) == 0) return true;
    RefMarked *marked = mark_points(settings, (Pen){.level = SPARED_VALLEYS}, points, count, watch);
    if (!marked) return false;
    for (size_t i = 0; i < count; i++) ground[marked[i].index].valley = marked[i].mark.share;
    free(marked);
    return true;
}

bool ref_carve(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
               RefWatch watch) {
    Pen pen = {FINISHED_GROUND, settings->world.spacing};
    RefMarked *marked = mark_points(settings, pen, points, count, watch);
    if (!marked) return false;
    for (size_t i = 0; i < count; i++) carve(marked[i].mark, &ground[marked[i].index]);
    free(marked);
    return true;
}
