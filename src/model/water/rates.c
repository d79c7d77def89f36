#include "model/water/rates.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>

/* Cells around the frame that are solved with it, so that its edge is eroded like the rest. */
enum { FRAME_MARGIN = 3 };

/* An elevation model has its valleys already, so it is cut less. */
enum { ROUNDS = 8, MODEL_ROUNDS = 2, MODEL_LARGEST_ROOT = 2 };
#define MODEL_WANDER 0.2f

/* Areas are counted in squares whose side is this part of the land's breadth, or else in cells. */
enum { UNITS_A_BREADTH = 32 };

/* In those squares: where a river begins with `rivers = 1`, and a stream at the latest. */
enum { LEAST_RIVER_UNITS = 4, STREAM_UNITS = 16 };

#define LAKE_CHANCE 0.06  /* with `lakes = 1`; see WaterRates for these */
#define DELTA_SHARE 0.05  /* with `deltas = 1` */
#define AGGRADING 0.3     /* with `erosion-sediment = 1` */
#define FLOOR_SILT 0.05   /* likewise, in typical slopes */
#define LEAST_SLOPE 5e-4f /* in typical slopes */

/* A typical gradient of the land. */
static double gentleness(const Settings *settings) {
    return fmin(fmax(settings->land.facts.steepness, 1e-4), 1);
}

static double cells_across(const Settings *settings, int axis, double *first) {
    const World *world = &settings->world;
    ErosionAxis lattice = erosion_axis(world, &settings->erosion, 0, axis);
    *first = world->seamless ? 0 : floor(world->frame[axis] / lattice.cell) - FRAME_MARGIN;
    if (world->seamless) return (double)lattice.period;
    double last = ceil((world->frame[axis] + world->frame[2 + axis]) / lattice.cell);
    return last + FRAME_MARGIN - *first + 1;
}

double frame_cells(const Settings *settings) {
    double first;
    return cells_across(settings, 0, &first) * cells_across(settings, 1, &first);
}

bool has_running_water(const Settings *settings) {
    if (settings->land.facts.steepness == 0 && settings->step_count == 0) return false;
    bool running = settings->erosion.strength * settings->erosion.stream > 0;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        running |= step->sets_erosion && step->erosion.strength * step->erosion.stream > 0;
    }
    return running;
}

/* The first step whose land masses are of a size that provinces can have, or NULL. */
static const Step *drained_continents(const Settings *settings) {
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        double cells = step->continents.spacing / settings->erosion.scale;
        if (cells >= FEWEST_PROVINCE_CELLS && cells <= MOST_PROVINCE_CELLS) return step;
    }
    return NULL;
}

double usual_province(const Settings *settings) {
    const Step *masses = drained_continents(settings);
    if (masses) return masses->continents.spacing;
    const double fewest = 192, most = 320, features = 8;
    double cells = floor(features * settings->land.facts.breadth / settings->erosion.scale);
    return settings->erosion.scale * fmin(fmax(cells, fewest), most);
}

static bool is_one_province(const Settings *settings) {
    return settings->water.drainage == DRAINAGE_FRAME || settings->world.seamless;
}

static void follow_continents(const Settings *settings, WaterRates *rates) {
    const Step *step = drained_continents(settings);
    if (!step || step->continents.spacing != settings->water.province) return;
    Lattice sites = continent_lattice(&settings->world, &step->continents, &step->land);
    rates->continent_pitch = step->continents.spacing / rates->cell;
    for (int axis = 0; axis < 2; axis++) rates->continent_keys[axis] = sites.axes[axis].key;
}

static void lay_out_provinces(const Settings *settings, WaterRates *rates) {
    if (!is_one_province(settings)) {
        rates->province = (int32_t)floor(settings->water.province / rates->cell + 0.5);
        follow_continents(settings, rates);
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        double first;
        rates->frame.count[axis] = (int32_t)cells_across(settings, axis, &first);
        rates->frame.first[axis] = (int64_t)first;
    }
}

/* Rivers are counted against the land's own features where the cells are far smaller. */
static void size_rivers(const Settings *settings, WaterRates *rates) {
    const Water *water = &settings->water;
    double unit = fmax(settings->land.facts.breadth / UNITS_A_BREADTH / rates->cell, 1);
    double rarity = 1 / fmax(water->rivers, 1e-6);
    rates->unit_area = (float)(unit * unit);
    rates->has_rivers = water->rivers > 0;
    rates->river_area = (float)(LEAST_RIVER_UNITS * unit * unit * rarity * rarity);
    rates->stream_area = fminf(rates->river_area, STREAM_UNITS * rates->unit_area);
    /* 6 m for a square kilometer; widths grow with the 3/8 power of the area. */
    double root = sqrt(rates->cell / 1000);
    rates->width = (float)(6 * water->river_width * root * sqrt(root) / rates->cell);
    rates->flooding = (float)(0.5 * (0.4 + 0.6 * settings->erosion.sediment));
    rates->meanders = (float)water->meanders;
    rates->lake_chance = (float)(LAKE_CHANCE * water->lakes * water->lakes / (unit * unit * unit));
    rates->delta_share =
        is_elevation_model(&settings->land) ? 0 : (float)(DELTA_SHARE * water->deltas);
}

static Bedrock bedrock_of(const ErosionRates *rates) {
    return (Bedrock){rates->power, rates->head_slope, rates->talus,
                     rates->slump, rates->caprock,    rates->inverse_terrace};
}

WaterRates water_rates(const Settings *settings) {
    const Erosion *erosion = &settings->erosion;
    ErosionRates coarsest = erosion_rates(&settings->world, erosion, &settings->land, 0);
    bool model = is_elevation_model(&settings->land);
    WaterRates rates = {.rounds = model ? MODEL_ROUNDS : ROUNDS,
                        .wander = model ? MODEL_WANDER : 1,
                        .sea = coarsest.base_level,
                        .threshold = coarsest.threshold,
                        .largest_root = model ? MODEL_LARGEST_ROOT : INFINITY,
                        .variety = coarsest.variety,
                        .aggrading = model ? 0 : (float)(AGGRADING * erosion->sediment),
                        .tide = (float)(erosion->base_level + erosion->sea_rise),
                        .rock = bedrock_of(&coarsest)};
    for (int axis = 0; axis < 2; axis++) {
        rates.axes[axis] = erosion_axis(&settings->world, erosion, 0, axis);
    }
    rates.cell = fmax(rates.axes[0].cell, rates.axes[1].cell);
    rates.gentle = (float)(rates.cell * gentleness(settings));
    rates.least_slope = rates.gentle * LEAST_SLOPE;
    lay_out_provinces(settings, &rates);
    size_rivers(settings, &rates);
    return rates;
}

/* The sea that streams ended in is not quite the one that was found afterward. */
float finished_level(const Settings *settings, float level) {
    const Fit *fit = &settings->fit;
    if (!fit->surveyed) return level;
    float sea = (float)settings->world.sea_level;
    return level <= (float)(settings->erosion.base_level + settings->erosion.sea_rise)
               ? sea
               : fmaxf(level * fit->gain + fit->offset, sea);
}

float finished_gain(const Settings *settings) {
    return settings->fit.surveyed ? settings->fit.gain : 1;
}

double coast_relief(const Settings *settings) {
    double relief = 0;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->type == STEP_COAST)
            relief = fmax(relief, fmax(step->coast.cliffs, step->coast.beach));
    }
    return relief;
}

float floor_silt(const Settings *settings) {
    return (float)(FLOOR_SILT * settings->erosion.sediment * settings->erosion.scale *
                   gentleness(settings));
}

double drainage_work(const Settings *settings) {
    const double seconds_per_cell = 1e-6;
    double cells = settings->world.spacing / settings->erosion.scale;
    return seconds_per_cell * cells * cells;
}

rw_status check_drainage(const Settings *settings, rw_error *error) {
    if (is_one_province(settings)) {
        if (frame_cells(settings) <= MOST_FRAME_CELLS) return RW_OK;
        return fail(error, RW_INVALID,
                    "drainage would solve %s cells as one, and can solve %d; raise erosion-scale, "
                    "or use drainage %s",
                    number_text(frame_cells(settings)).text, MOST_FRAME_CELLS,
                    settings->world.seamless ? "local" : "world");
    }
    double cell = settings->erosion.scale, across = floor(settings->water.province / cell + 0.5);
    if (across >= FEWEST_PROVINCE_CELLS && across <= MOST_PROVINCE_CELLS) return RW_OK;
    return fail(error, RW_INVALID, "province is %s; with this erosion-scale, use %s to %s",
                number_text(settings->water.province).text,
                number_text(FEWEST_PROVINCE_CELLS * cell).text,
                number_text(MOST_PROVINCE_CELLS * cell).text);
}
