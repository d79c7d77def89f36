/* Erosion on a pyramid of lattices that are anchored in the world (after Schott, Galin, Guérin,
   Peytavie and Paris, "Terrain Amplification using Multi-scale Erosion", 2024). */
#include "ref/erosion/erosion.h"
#include "ref/erosion/grid.h"
#include "ref/erosion/regions.h"
#include "ref/lattice.h"
#include "ref/steps/terms.h"
#include "ref/water/water.h"

#include <math.h>
#include <stdlib.h>

typedef enum Quantity { SOURCE, HEIGHT, SEDIMENT, FLOW, HARDNESS, STREAM } Quantity;

static float quantity_at(const RefLevel *level, Quantity quantity, int64_t x, int64_t y) {
    ptrdiff_t cell = (ptrdiff_t)((y - level->first[1]) * level->width + (x - level->first[0]));
    switch (quantity) {
    case SOURCE: return level->rock[cell].source;
    case HEIGHT: return level->soil[cell].height;
    case SEDIMENT: return level->soil[cell].sediment;
    case FLOW: return level->soil[cell].flow;
    case HARDNESS: return level->rock[cell].hardness;
    default: return ref_stream(level, cell);
    }
}

static RefDual linear(const RefLevel *level, Quantity quantity, RefPlace x, RefPlace y) {
    float rows[2], rises[2];
    for (int j = 0; j < 2; j++) {
        float west = quantity_at(level, quantity, x.cell, y.cell + j);
        float east = quantity_at(level, quantity, x.cell + 1, y.cell + j);
        rows[j] = ref_lerp(west, east, x.fraction);
        rises[j] = east - west;
    }
    return (RefDual){ref_lerp(rows[0], rows[1], y.fraction),
                     ref_lerp(rises[0], rises[1], y.fraction), rows[1] - rows[0]};
}

static RefDual b_spline(const float p[4], float t) {
    float s = 1 - t;
    float before = (p[0] - p[1]) + (p[2] - p[1]), after = (p[1] - p[2]) + (p[3] - p[2]);
    float bend = before * (s * s * s) + after * (t * t * t);
    return (RefDual){.value = ref_lerp(p[1], p[2], t) + bend * 0.16666667f};
}

static RefDual cubic(const RefLevel *level, Quantity quantity, RefCurve curve, RefPlace x,
                     RefPlace y) {
    float taps[16];
    for (int k = 0; k < 16; k++)
        taps[k] = quantity_at(level, quantity, x.cell + k % 4 - 1, y.cell + k / 4 - 1);
    return ref_bicubic(curve, taps, x.fraction, y.fraction);
}

/* Value noise for x and for y, on a lattice that fits a whole number of times into a period. */
static void bend_noise(const ErosionAxis axes[2], const int64_t cell[2], float noise[2]) {
    uint32_t lines[2][2];
    float shares[2];
    for (int axis = 0; axis < 2; axis++) {
        double period = (double)axes[axis].period;
        double count = ceil(period / EROSION_BEND_CELLS);
        double place = (double)cell[axis] * (count > 0 ? count / period : 1.0 / EROSION_BEND_CELLS);
        shares[axis] = ref_ease((float)(place - floor(place)));
        for (int side = 0; side < 2; side++) {
            int64_t line = ref_modulo((int64_t)floor(place) + side, (int64_t)count);
            lines[axis][side] = (uint32_t)line + ~axes[axis].key;
        }
    }
    for (int part = 0; part < 2; part++) {
        float rows[2];
        for (int j = 0; j < 2; j++) {
            uint32_t west = ref_word_hash(lines[0][0], lines[1][j]) >> (16 * part);
            uint32_t east = ref_word_hash(lines[0][1], lines[1][j]) >> (16 * part);
            rows[j] = ref_lerp(ref_signed_share(west), ref_signed_share(east), shares[0]);
        }
        noise[part] = ref_lerp(rows[0], rows[1], shares[1]);
    }
}

static RefPlace in_parent(int64_t cell, float shift) {
    int64_t odd = ref_modulo(cell, 2);
    float moved = (float)odd * 0.5f + shift;
    return (RefPlace){(cell - odd) / 2 + (int64_t)floorf(moved), moved - floorf(moved)};
}

static float bareness(const ErosionRates *rates, float sediment) {
    return ref_reciprocal(1 + sediment * rates->burial);
}

/* Sediment hides the source's finer relief, and abrupt steps in it have worn away. */
static RefDual kept_detail(const ErosionRates *rates, RefDual detail, RefDual sediment) {
    float abrupt = ref_limit(ref_tidy(detail.value * rates->brittleness), -1e4f, 1e4f);
    float share = ref_reciprocal(1 + sediment.value * rates->burial + abrupt * abrupt);
    float kept = (1 - rates->loss) + share * rates->exposed;
    float hiding = ref_tidy(detail.value * share * share * rates->exposed);
    RefDual result = ref_chain(detail, detail.value * kept,
                               ref_tidy(kept - hiding * abrupt * rates->brittleness * 2));
    return ref_sum(result, ref_chain(sediment, 0, -ref_tidy(hiding * rates->burial)));
}

/* The soil that a cell inherits; its parent's hardness is added to `rock`. `rubble` is a random
   number from -1 to 1. */
static RefSoil inherit(const RefLevel *parent, const ErosionRates *rates, const int64_t cell[2],
                       const float bend[2], float rubble, RefRock *rock) {
    RefPlace x = in_parent(cell[0], bend[0] * rates->bend);
    RefPlace y = in_parent(cell[1], bend[1] * rates->bend);
    rock->hardness += linear(parent, HARDNESS, x, y).value;
    float sediment = linear(parent, SEDIMENT, x, y).value;
    RefDual surface = cubic(parent, HEIGHT, ref_catmull_rom, x, y);
    float bulge = surface.value - cubic(parent, HEIGHT, b_spline, x, y).value;
    float crest = (bulge > 0 ? bulge : -HOLLOW_FILLING * bulge) * rates->sharpening;
    float slope = fabsf(surface.dx) + fabsf(surface.dy);
    float rough = rubble * slope * bareness(rates, sediment) * rates->roughness;
    RefDual coarse =
        cubic(parent, SOURCE, ref_catmull_rom, in_parent(cell[0], 0), in_parent(cell[1], 0));
    RefDual finer = {.value = rock->source - coarse.value};
    float detail = kept_detail(rates, finer, (RefDual){.value = sediment}).value;
    return (RefSoil){.height = ref_tidy(surface.value + (crest + rough + detail)),
                     .sediment = sediment,
                     .flow = ref_untagged(2 * linear(parent, FLOW, x, y).value - 1)};
}

static void start_cell(const Settings *settings, const ErosionAxis axes[2], const RefLevel *parent,
                       RefLevel *level, int32_t depth, ptrdiff_t index) {
    int64_t cell[2] = {level->first[0] + index % level->width,
                       level->first[1] + index / level->width};
    int64_t wrapped[2] = {ref_modulo(cell[0], axes[0].period), ref_modulo(cell[1], axes[1].period)};
    rw_point point = {(double)wrapped[0] * axes[0].cell, (double)wrapped[1] * axes[1].cell};
    uint32_t hash =
        ref_word_hash((uint32_t)wrapped[0] + axes[0].key, (uint32_t)wrapped[1] + axes[1].key);
    RefSweep site;
    ref_uneroded(settings, point, &site);
    if (level->local) level->local[index] = ref_local_rates(&site, depth);
    const ErosionRates *rates = ref_rates(level, index);
    RefRock rock = {.hash = hash ^ (hash >> 16), .source = site.ground.value};
    uint32_t random = rock.hash * 0x2c1b3c6dU;
    rock.hardness = ref_signed_share(random >> 16) * rates->variety;
    RefSoil soil = {.height = rock.source, .flow = 1};
    float bare = 1;
    if (parent->soil) {
        float bend[2];
        bend_noise(axes, wrapped, bend);
        soil = inherit(parent, rates, cell, bend, ref_signed_share(random), &rock);
        bare = bareness(rates, soil.sediment);
        soil.sediment = ref_tidy(soil.sediment);
    }
    rock.anchor = soil.height;
    rock.yield = ref_max(1 - YIELD_PER_HARDNESS * rock.hardness, LEAST_YIELD) *
                 (BURIED_YIELD + BARE_YIELD_GAIN * bare);
    rock.looseness = 1 + SEDIMENT_LOOSENESS * (1 - bare) * (1 - bare);
    level->rock[index] = rock;
    level->soil[index] = soil;
}

static void free_level(RefLevel *level) {
    free(level->local);
    free(level->rock);
    free(level->soil);
    free(level->spare);
}

/* Sizes each level so that the finest is valid from cell `least` to cell `most`. */
static void lay_out(const Settings *settings, int64_t least[2], int64_t most[2], RefLevel *levels) {
    for (int32_t index = settings->erosion.levels; index >= 0; index--) {
        RefLevel *level = &levels[index];
        *level = (RefLevel){.rates = land_rates(settings, NULL, index, false)};
        int64_t reach = erosion_reach(&level->rates);
        level->width = (ptrdiff_t)(most[0] - least[0] + 1 + 2 * reach);
        level->height = (ptrdiff_t)(most[1] - least[1] + 1 + 2 * reach);
        for (int axis = 0; axis < 2; axis++) {
            level->first[axis] = least[axis] - reach;
            least[axis] = in_parent(least[axis] - reach, -1).cell - 1;
            most[axis] = in_parent(most[axis] + reach, 1).cell + 2;
        }
    }
}

/* The caller frees `finest`, also after a failure. */
static bool erode_levels(const Settings *settings, int64_t least[2], int64_t most[2],
                         RefLevel *finest, RefWatch watch) {
    RefLevel levels[MAX_EROSION_LEVELS];
    lay_out(settings, least, most, levels);
    for (int32_t index = 0; index <= settings->erosion.levels; index++) {
        RefLevel level = levels[index];
        ErosionAxis axes[2] = {erosion_axis(&settings->world, &settings->erosion, index, 0),
                               erosion_axis(&settings->world, &settings->erosion, index, 1)};
        ptrdiff_t count = level.width * level.height;
        level.rock = calloc((size_t)count, sizeof *level.rock);
        level.soil = calloc((size_t)count, sizeof *level.soil);
        level.spare = calloc((size_t)count, sizeof *level.spare);
        bool regional = settings->erosion.regional;
        if (regional) level.local = calloc((size_t)count, sizeof *level.local);
        bool going = level.rock && level.soil && level.spare && (level.local || !regional);
        for (ptrdiff_t i = 0; going && i < count; i++) {
            start_cell(settings, axes, finest, &level, index, i);
            if (i % level.width == 0) going = watch.go_on(watch.user);
        }
        free_level(finest);
        if (going && is_drained(settings)) {
            going = index == 0 ? ref_seed_level(settings, &level)
                               : ref_guide_level(settings, index, &level, watch);
        }
        going = going && ref_run_level(&level, watch);
        *finest = level;
        if (!going) return false;
    }
    return finest->rock && finest->soil;
}

/* With `seamless`, a place is taken in the period that is centered on cell `near`. */
static RefPlace locate(const ErosionAxis *lattice, double meters, int64_t near) {
    double place = meters / lattice->cell;
    double fraction = place - floor(place);
    int64_t start = near - lattice->period / 2;
    return (RefPlace){start + ref_modulo((int64_t)floor(place) - start, lattice->period),
                      fraction < 0x1p-24 ? 0 : (float)fraction};
}

static RefDual per_meter(const ErosionAxis axes[2], RefDual by_cell) {
    return (RefDual){by_cell.value, by_cell.dx * (float)(1 / axes[0].cell),
                     by_cell.dy * (float)(1 / axes[1].cell)};
}

static RefGround finish(const RefLevel *level, const ErosionRates *rates, const ErosionAxis axes[2],
                        RefPlace x, RefPlace y, RefDual source) {
    RefDual eroded = per_meter(axes, cubic(level, HEIGHT, ref_catmull_rom, x, y));
    RefDual coarse = per_meter(axes, cubic(level, SOURCE, ref_catmull_rom, x, y));
    RefDual sediment = per_meter(axes, linear(level, SEDIMENT, x, y));
    RefDual finer = ref_difference(source, coarse);
    RefDual height = ref_sum(eroded, kept_detail(rates, finer, sediment));
    /* Land stays above the shore, and the limit falls away steeply under the sea. */
    RefDual above = ref_plus(source, -rates->shore);
    RefDual least =
        ref_plus(ref_times(above, above.value < 0 ? DEEPENING : DRY_SHARE), rates->shore);
    height = ref_within(ref_greater(height, least), rates->low, rates->high);
    return (RefGround){.height = ref_tidied(height),
                       .flow = ref_tidy(linear(level, STREAM, x, y).value),
                       .wear = ref_tidy(ref_max((source.value - height.value) + sediment.value, 0)),
                       .deposit = ref_tidy(sediment.value)};
}

static void protect(RefGround *ground, RefDual source, RefDual share) {
    ground->height = ref_term(TERM_MIX, source, ground->height, share);
    float *traces[] = {&ground->flow, &ground->wear, &ground->deposit};
    for (size_t k = 0; k < 3; k++) *traces[k] = ref_tidy(*traces[k] * share.value);
}

bool ref_erode(const Settings *settings, const rw_point *points, size_t count, RefGround *ground,
               RefWatch watch) {
    if (count == 0) return true;
    ErosionAxis axes[2];
    int64_t near[2], least[2] = {INT64_MAX, INT64_MAX}, most[2] = {INT64_MIN, INT64_MIN};
    for (int axis = 0; axis < 2; axis++) {
        axes[axis] =
            erosion_axis(&settings->world, &settings->erosion, settings->erosion.levels, axis);
        near[axis] = locate(&axes[axis], axis ? points->y : points->x, 0).cell;
        for (size_t i = 0; i < count; i++) {
            int64_t cell = locate(&axes[axis], axis ? points[i].y : points[i].x, near[axis]).cell;
            if (cell - 1 < least[axis]) least[axis] = cell - 1;
            if (cell + 2 > most[axis]) most[axis] = cell + 2;
        }
    }
    RefLevel finest = {0};
    bool done = erode_levels(settings, least, most, &finest, watch);
    for (size_t i = 0; done && i < count; i++) {
        RefSweep site;
        ErosionRates rates = finest.rates;
        RefDual source = ground[i].height;
        if (settings->erosion.regional) {
            ref_uneroded(settings, points[i], &site);
            rates = ref_local_rates(&site, settings->erosion.levels);
        }
        ground[i] = finish(&finest, &rates, axes, locate(&axes[0], points[i].x, near[0]),
                           locate(&axes[1], points[i].y, near[1]), source);
        if (settings->erosion.regional) protect(&ground[i], source, ref_eroded_share(&site));
    }
    free_level(&finest);
    return done;
}
