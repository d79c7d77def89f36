#include "model/erosion/rates.h"

#include "model/angle.h"

#include "base/stir.h"
#include "model/land/strata.h"

#include <math.h>

/* A level at full strength, in its own cells. Coarse levels have few cells, so they can afford the
   steps that join valleys into rivers. Each finer level lets rock stand steeper, or its gullies
   would only lower the slopes that it inherits. The last row serves all finer levels. */
typedef struct Schedule {
    int32_t cuts, drained_cuts, settlings; /* the first two are even */
    double bend, variety, power, threshold, breach, least, depth, talus, slump;
    double load, thickest, steepest;
} Schedule;

// clang-format off
static const Schedule schedules[] = {
  /* steps        bend  vary power thresh breach least  depth talus slump load  thick steep */
    {80,  0,  8,  0,    0.8, 3.6,  0.8,   60,    0.016,  12,  0.85, 1,    0.04, 0.9,  0.2},
    {44, 28, 10,  0.8,  0.7, 1.7,  0.8,   2,     0.01,   2.5, 0.88, 2.5,  0.08, 0.9,  0.3},
    {32, 20, 10,  0.5,  0.5, 0.85, 0.6,   1,     0.005,  1.6, 0.93, 4.5,  0.09, 0.8,  0.35},
    {24, 10,  8,  0.4,  0.4, 0.42, 0.4,   1,     0.002,  1.1, 1,    4.5,  0.07, 0.5,  0.35},
    {20,  8,  6,  0.3,  0.3, 0.2,  0.4,   1,     0.001,  0.7, 1.12, 4.5,  0.04, 0.2,  0.35},
    {16,  8,  4,  0.2,  0.3, 0.1,  0.4,   1,     0.0005, 0.5, 1.28, 4.5,  0.02, 0.06, 0.35},
    {12,  8,  4,  0.2,  0.3, 0.07, 0.4,   0.7,   0.0005, 0.4, 1.45, 4.5,  0.02, 0.02, 0.35},
    {12,  8,  4,  0.2,  0.2, 0.05, 0.4,   0.5,   0.0005, 0.3, 1.65, 4.5,  0.02, 0.02, 0.35},
};
// clang-format on

/* Glaciers carve at one level. Their troughs are followed for so many cells, by which they are
   steeper than any rock; a smaller rise, in slopes of rest, makes them wider. */
enum { TROUGH_CELLS = 12 };
#define TROUGH_RISE 0.12

/* The share of their power, and after the ice of their depth, that streams lose. More leaves
   smoother walls, and keeps side valleys hanging. */
#define ICE_DAMPING 0.6

/* The share of its bend that a coarse level keeps over drained ground. */
#define DRAINED_BEND 0.4

/* With no streams, crumbling has all the work to do. */
enum { DRY_SETTLINGS = 40 };

/* Some rates reach 1 this much sooner than the strength: they are how erosion fades in. */
#define ONSET 2.5

#define HARDEST_CAPROCK 0.97 /* at a `terrace-sharpness` of 1 */
#define BREACHING_SHARE 0.6  /* of the cuts, over which the breaching power fades */

enum { LAST_SCHEDULE = sizeof schedules / sizeof *schedules - 1 };

/* Drainage has cut the coarsest level and joined its valleys, so the finer ones need few steps, and
   must stay near their rivers. */
static Schedule schedule_of(const Erosion *erosion, int32_t level) {
    int32_t row = level > erosion->first_level ? level - erosion->first_level : 0;
    Schedule schedule = schedules[row < LAST_SCHEDULE ? row : LAST_SCHEDULE];
    if (!erosion->drained) return schedule;
    schedule.cuts = schedule.drained_cuts;
    if (level == 0) {
        schedule.settlings = 0;
        schedule.load = 0;
    }
    if (level <= 2) schedule.bend *= DRAINED_BEND;
    return schedule;
}

ErosionAxis erosion_axis(const World *world, const Erosion *erosion, int32_t level, int axis) {
    ErosionAxis result = {.cell = erosion->scale};
    if (world->seamless) {
        double cells = fmax(floor(world->span[axis] / result.cell + 0.5), 1);
        result.cell = world->span[axis] / cells;
        result.period = (int64_t)cells << level;
    }
    result.cell /= 1 << level;
    result.key = stir(stir(world->seed ^ 0xe7051040U) + (uint32_t)(2 * level + axis));
    return result;
}

/* How steep the terrain is as a whole, where 1 is a high mountain range. Rates that are slopes
   follow it, so that gentle land is not buried and cliffs are not merely scratched. */
static double steepness(const Land *land) {
    return fmin(fmax(land->facts.steepness, 1e-4), 1e4);
}

/* A rate too small to matter would lead to denormals. */
static float rate(double value) {
    return value < 1e-12 ? 0 : (float)value;
}

ErosionRates erosion_rates(const World *world, const Erosion *erosion, const Land *land,
                           int32_t level) {
    const Schedule schedule = schedule_of(erosion, level), *plan = &schedule;
    double cell = fmax(erosion_axis(world, erosion, level, 0).cell,
                       erosion_axis(world, erosion, level, 1).cell);
    double rise = cell * steepness(land);
    double gentle = fmin(rise, cell);
    double stream = erosion->strength * erosion->stream;
    double wash = fmin(ONSET * stream, 1);
    double onset = fmin(ONSET * erosion->strength, 1);
    double thermal = onset * erosion->thermal;
    double sediment = onset * erosion->sediment;
    double glacial = onset * erosion->glacial;
    double thawed = level == 0 ? 1 : 1 - ICE_DAMPING * glacial;
    double rest = cell * tangent(erosion->angle);
    Strata strata = has_strata(land) ? land_strata(world, land) : (Strata){0};
    bool terraced = land->terraces > 0;
    double caprock = terraced ? HARDEST_CAPROCK * land->terrace_sharpness : 0;
    bool wet = is_wet(erosion), dry = !wet && erosion->strength > 0;
    bool icy = ice_carves(erosion, level);
    return (ErosionRates){
        .cuts = erosion->has_streams ? plan->cuts : 0,
        .widenings = icy ? TROUGH_CELLS : 0,
        .settlings = dry ? DRY_SETTLINGS : plan->settlings,
        .drainings = level == erosion->levels ? FINEST_DRAININGS : 0,
        .loss = rate(wash),
        .exposed = rate(wash * erosion->detail),
        .burial = rate(10 / gentle),
        .brittleness = rate(8 * (1 - erosion->detail) / rise),
        .bend = rate(wash * plan->bend),
        .sharpening = rate(0.9 * wash * fmin(2 - thermal, 1) * (1 - caprock)),
        .roughness = rate(wash * 0.04),
        .variety = rate(plan->variety),
        .power = rate((level == 0 ? stream : sqrt(stream)) * plan->power * thawed),
        .threshold = rate(plan->threshold),
        .breach = rate(wash * fmin(stream, 1) * plan->breach),
        .least_slope = rate(gentle * plan->least),
        .head_slope = rate(0.13 * gentle),
        .base_level = (float)erosion->base_level,
        .sea = (float)(erosion->drained ? erosion->base_level : -BOUNDLESS),
        .depth = rate(sqrt(wash) * rise * plan->depth * (level > ICE_LEVEL ? thawed : 1)),
        .talus = rate(rest * plan->talus),
        .slump = rate(1 - 1 / (1 + stream * thermal * thermal * plan->slump)),
        .caprock = rate(caprock),
        .strata_jitter = strata.jitter,
        .strata_key = (float)strata.key,
        .inverse_terrace = rate(terraced ? 1 / land->terraces : 0),
        .spill = rate(1e-4 * gentle),
        .load = rate(sediment * gentle * plan->load),
        .thickest = rate(sediment * gentle * plan->thickest),
        .inverse_steepest = rate(1 / (gentle * plan->steepest)),
        .wetting = wet ? 0.15f : 0,
        .repose = rate(rest),
        .cliff = rate(rest * (1 + (0.85 + 3 * caprock) * wash)),
        .crumbling = rate(0.5 * thermal * (1 - 0.85 * fmin(4 * wash, 1))),
        .creep = rate(0.012 * wash * thermal * thermal * thermal),
        .glacial = rate(icy ? glacial : 0),
        .trough = rate(icy ? TROUGH_RISE * rest * sqrt(gentle / cell) : 0),
        .flow_scale = (float)(1 / (32768.0 * (2 * level + 6))),
        .shore = (float)(!dry && erosion->base == BASE_SEA ? erosion->base_level : -BOUNDLESS),
        .low = float_at_least(erosion->limits.low),
        .high = float_at_most(erosion->limits.high),
    };
}

int32_t erosion_reach(const ErosionRates *rates) {
    return rates->cuts + rates->widenings + 1 + rates->settlings + rates->drainings;
}

/* The land first sinks toward its lowest outlets, and then rises again around the rivers that have
   formed, which keep their way through the ridges. */
static double breach_left(const ErosionRates *rates, int32_t step) {
    return fmax(1 - step / (BREACHING_SHARE * rates->cuts), 0);
}

float erosion_fading(const ErosionRates *rates, int32_t step) {
    return rate(breach_left(rates, step) * breach_left(rates, step));
}

float erosion_breach(const ErosionRates *rates, int32_t step) {
    return rate(rates->breach * breach_left(rates, step) * breach_left(rates, step));
}

float erosion_head_slope(const ErosionRates *rates, int32_t step) {
    return rate(rates->head_slope / (1.0 + erosion_breach(rates, step)));
}
