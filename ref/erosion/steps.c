/* Streams cut by the implicit stream-power equation, solved by local iteration. Sediment and cliffs
   slide as in Musgrave, Kolb and Mace, 1989. */
#include "ref/erosion/grid.h"
#include "ref/land/strata.h"

#include "ref/exact.h"

#include <math.h>

enum { NEIGHBORS = 8, NO_RECEIVER = -1 };

static const float diagonal = 1.41421356f;

/* Clockwise from the east: odd ones are corners, and k + 4 is opposite k. */
static const RefSoil *neighbor(const RefLevel *level, ptrdiff_t cell, int k) {
    static const int east[] = {1, 1, 0, -1, -1, -1, 0, 1};
    static const int south[] = {0, 1, 1, 1, 0, -1, -1, -1};
    return &level->soil[cell + south[k] * level->width + east[k]];
}

static float lowest_neighbor(const RefLevel *level, ptrdiff_t cell) {
    float lowest = neighbor(level, cell, 0)->height;
    for (int k = 1; k < NEIGHBORS; k++) lowest = ref_min(lowest, neighbor(level, cell, k)->height);
    return lowest;
}

static float downhill_slope(const RefLevel *level, ptrdiff_t cell) {
    float crosses[2] = {0, 0};
    for (int k = 0; k < 4; k++) {
        float lower =
            ref_min(neighbor(level, cell, k)->height, neighbor(level, cell, k + 4)->height);
        float drop = ref_max(level->soil[cell].height - lower, 1e-12f);
        crosses[k % 2] += drop * drop;
    }
    float square = crosses[0] * 0.5f + crosses[1] * 0.25f;
    float inverse = ref_from_bits(0x5f375a86 - ref_bits(square) / 2);
    float root = square * inverse;
    return root * (1.5f - 0.5f * root * inverse);
}

static float stream_size(float flow) {
    return ref_from_bits(ref_bits(flow) / 2 + 0x1fbd1df5);
}

float ref_untagged(float flow) {
    return ref_from_bits(ref_bits(flow) / 256 * 256);
}

float ref_signed_share(uint32_t hash) {
    return (float)(hash % 65536) * 0x1p-15f - 1;
}

static int find_receiver(const RefLevel *level, ptrdiff_t cell) {
    int receiver = NO_RECEIVER;
    float strongest = 0;
    for (int k = 0; k < NEIGHBORS; k++) {
        float weight = ref_from_bits(0x40000000 + (level->rock[cell].hash << (4 * k)) / 256);
        float pull = (level->soil[cell].height - neighbor(level, cell, k)->height) * weight;
        if (k % 2) pull *= CORNER_PULL;
        if (pull <= strongest) continue;
        strongest = pull;
        receiver = k;
    }
    return receiver;
}

static float next_flow(const RefLevel *level, ptrdiff_t cell) {
    float own = level->soil[cell].flow;
    float inflow = ref_bits(own) % 256 == 0 ? own * PIT_HOLDING + 1 : 1;
    for (int k = 0; k < NEIGHBORS; k++) {
        float flow = neighbor(level, cell, k)->flow;
        if (ref_bits(flow) % 256 == 1U << (k + 4) % NEIGHBORS) inflow += flow;
    }
    return ref_lerp(own, inflow, FLOW_RELAXATION);
}

static float spilling(const RefLevel *level, ptrdiff_t cell, float height) {
    float outlet = lowest_neighbor(level, cell);
    if (height < outlet)
        height =
            ref_min(outlet + ref_rates(level, cell)->spill, height + ref_rates(level, cell)->depth);
    return ref_tidy(height);
}

/* The upper part of each terrace's riser is hard, which leaves a cliff above a gentler slope. */
static float caprock(const ErosionRates *rates, float height) {
    float layers = height * rates->inverse_terrace + rates->strata_offset;
    Strata strata = {.jitter = rates->strata_jitter, .key = (uint32_t)rates->strata_key};
    if (strata.jitter > 0) layers = ref_stratum(&strata, layers).share;
    layers -= CAPROCK_LIFT;
    return ref_limit((layers - floorf(layers) - 0.5f) * CAPROCK_ONSET, 0, 1) * rates->caprock;
}

/* Streams end at the sea, and its floor lies still. */
static bool lies_still(const RefLevel *level, ptrdiff_t cell) {
    return level->rock[cell].anchor < level->rates.sea - ref_rates(level, cell)->depth;
}

static RefSoil cut(const RefLevel *level, ptrdiff_t cell) {
    const ErosionRates *rates = ref_rates(level, cell);
    const RefRock *rock = &level->rock[cell];
    RefSoil soil = level->soil[cell];
    if (lies_still(level, cell)) {
        soil.flow = 1;
        return soil;
    }
    float breach = erosion_breach(&level->rates, level->step);
    float head_slope = erosion_head_slope(&level->rates, level->step);
    if (rates->breach != level->rates.breach || rates->head_slope != level->rates.head_slope) {
        breach = rates->breach * erosion_fading(&level->rates, level->step);
        head_slope = rates->head_slope * ref_reciprocal(1 + breach);
    }
    int receiver = find_receiver(level, cell);
    float below = receiver == NO_RECEIVER ? lowest_neighbor(level, cell)
                                          : neighbor(level, cell, receiver)->height;
    float flow = next_flow(level, cell);
    float size = stream_size(flow);
    float power = (size - rates->threshold) * rates->power * rock->yield + rock->looseness * breach;
    float cap = caprock(rates, soil.height);
    power *= 1 - cap;
    float grade = rates->least_slope + head_slope * ref_from_bits(0x7ef311c7 - ref_bits(size));
    if (receiver != NO_RECEIVER && receiver % 2) {
        power *= 0.70710678f;
        grade *= diagonal;
    }
    float graded = ref_max(below, rates->base_level) + grade;
    float bed = ref_lerp(graded, rock->anchor, ref_reciprocal(1 + power));
    bed = ref_limit(bed, rock->anchor - rates->depth, rock->anchor);

    float strength = 1 + TALUS_PER_HARDNESS * ref_max(rock->hardness, TALUS_LEAST_HARDNESS) +
                     TALUS_SCATTER * ref_signed_share(rock->hash);
    float by_stream = bed - soil.height;
    float by_slumping =
        strength * rates->talus * (1 + TALUS_OF_CAPROCK * cap) - downhill_slope(level, cell);
    float change = ref_min(by_stream, ref_lerp(by_stream, by_slumping, rates->slump));

    soil.height = spilling(level, cell, soil.height + CUT_RELAXATION * change);
    uint32_t tag = receiver == NO_RECEIVER ? 0 : 1U << receiver;
    soil.flow = ref_from_bits(ref_bits(ref_untagged(flow)) + tag);
    return soil;
}

static void seed_trough(RefLevel *level, ptrdiff_t cell) {
    RefSoil *soil = &level->soil[cell];
    float bare = 1 - ref_limit((stream_size(soil->flow) - LEAST_GLACIER) * PER_GLACIER, 0, 1);
    soil->trough = soil->height + bare * bare * NO_TROUGH * ref_rates(level, cell)->trough;
}

/* The sum of the first n odd numbers is n squared, so the steps spread a parabola. */
static RefSoil widen_trough(const RefLevel *level, ptrdiff_t cell) {
    RefSoil soil = level->soil[cell];
    float rise = ref_rates(level, cell)->trough * (float)(2 * level->step + 1);
    for (int k = 0; k < NEIGHBORS; k++) {
        soil.trough =
            ref_min(soil.trough, neighbor(level, cell, k)->trough + (k % 2 ? 2 * rise : rise));
    }
    return soil;
}

static void carve_trough(RefLevel *level, ptrdiff_t cell) {
    RefSoil *soil = &level->soil[cell];
    soil->height = ref_tidy(soil->height - ref_max(soil->height - soil->trough, 0) *
                                               ref_rates(level, cell)->glacial);
}

static RefSoil supply(const RefLevel *level, ptrdiff_t cell) {
    const ErosionRates *rates = ref_rates(level, cell);
    RefSoil soil = level->soil[cell];
    float size = stream_size(soil.flow);
    float steepness = downhill_slope(level, cell) * rates->inverse_steepest;
    float dropped = ref_limit((size - LEAST_LADEN_SIZE) * rates->load, 0, rates->thickest) *
                    ref_max(ref_min(DROP_ONSET * steepness, 1 - steepness), 0);
    float left = ref_max(soil.sediment - (level->rock[cell].anchor - soil.height), 0);
    soil.height = ref_tidy(soil.height + dropped);
    soil.sediment = ref_tidy(left + dropped);
    soil.wetness = ref_limit((size - 1) * rates->wetting, 0, 1);
    return soil;
}

/* The thickness that slides from a cell to a lower neighbor. */
static float slide(const ErosionRates *rates, const RefSoil *high, const RefSoil *low,
                   bool corner) {
    float distance = corner ? diagonal : 1;
    float drop = high->height - low->height;
    float rest = (1 - ref_max(high->wetness, low->wetness)) * (rates->repose * distance);
    float loose = ref_min(ref_max(drop - rest, 0), high->sediment) + drop * rates->creep;
    float rock = (drop - rates->cliff * distance) * rates->crumbling;
    return ref_max(loose, rock) * (corner ? CORNER_SLIDING : SIDE_SLIDING);
}

static RefSoil settle(const RefLevel *level, ptrdiff_t cell) {
    const RefSoil *own = &level->soil[cell];
    RefSoil soil = *own;
    float gain = 0;
    for (int k = 0; k < NEIGHBORS && !lies_still(level, cell); k++) {
        const RefSoil *other = neighbor(level, cell, k);
        gain += other->height > own->height ? slide(ref_rates(level, cell), other, own, k % 2)
                                            : -slide(ref_rates(level, cell), own, other, k % 2);
        soil.wetness =
            ref_max(soil.wetness, other->wetness * (k % 2 ? CORNER_SOAKING : SIDE_SOAKING));
    }
    soil.height = ref_tidy(soil.height + gain);
    soil.sediment = ref_tidy(ref_max(soil.sediment + gain, 0));
    return soil;
}

static RefSoil drain(const RefLevel *level, ptrdiff_t cell) {
    RefSoil soil = level->soil[cell];
    soil.height = spilling(level, cell, soil.height);
    return soil;
}

static bool run_step(RefLevel *level, RefSoil (*step)(const RefLevel *, ptrdiff_t),
                     RefWatch watch) {
    ptrdiff_t margin = ++level->margin;
    for (ptrdiff_t y = margin; y < level->height - margin; y++) {
        for (ptrdiff_t x = margin; x < level->width - margin; x++) {
            level->spare[y * level->width + x] = step(level, y * level->width + x);
        }
    }
    RefSoil *written = level->spare;
    level->spare = level->soil;
    level->soil = written;
    return watch.go_on(watch.user);
}

static bool run_ice(RefLevel *level, RefWatch watch) {
    for (ptrdiff_t cell = 0; cell < level->width * level->height; cell++) seed_trough(level, cell);
    for (level->step = 0; level->step < level->rates.widenings; level->step++) {
        if (!run_step(level, widen_trough, watch)) return false;
    }
    for (ptrdiff_t cell = 0; cell < level->width * level->height; cell++) carve_trough(level, cell);
    return true;
}

float ref_lowering(const RefRock *rock) {
    float square = ref_tidy(rock->nearness * rock->nearness);
    return ref_tidy(square * square);
}

float ref_set_back(const ErosionRates *rates, const RefRock *rock, float height) {
    float raising = rock->source < rates->base_level ? 0 : ref_min(2 * rock->nearness, 1);
    float share = height < rock->floor ? raising : ref_lowering(rock);
    return ref_tidy(height * (1 - share) + rock->floor * share);
}

static void set_back(RefLevel *level) {
    for (ptrdiff_t cell = 0; level->guided && cell < level->width * level->height; cell++) {
        level->soil[cell].height =
            ref_set_back(&level->rates, &level->rock[cell], level->soil[cell].height);
    }
}

bool ref_run_level(RefLevel *level, RefWatch watch) {
    const ErosionRates *rates = &level->rates;
    for (level->step = 0; level->step < rates->cuts; level->step++) {
        if (!run_step(level, cut, watch)) return false;
    }
    if (rates->widenings > 0 && !run_ice(level, watch)) return false;
    bool going = run_step(level, supply, watch);
    set_back(level);
    for (int32_t i = 0; going && i < rates->settlings; i++) going = run_step(level, settle, watch);
    for (int32_t i = 0; going && i < rates->drainings; i++) going = run_step(level, drain, watch);
    return going;
}

float ref_stream(const RefLevel *level, ptrdiff_t cell) {
    float flow = ref_max(level->soil[cell].flow, 1);
    for (int k = 0; k < NEIGHBORS; k++) {
        flow = ref_max(flow,
                       neighbor(level, cell, k)->flow * (k % 2 ? CORNER_SPILLAGE : SIDE_SPILLAGE));
    }
    uint32_t doublings = (ref_bits(flow) - ref_bits(1)) >> 8;
    return ref_min((float)doublings * level->rates.flow_scale, 1);
}
