#include "recipe/resolve.h"

#include "base/number.h"
#include "model/erosion/cost.h"
#include "model/erosion/regions.h"
#include "model/land/facts.h"
#include "model/land/placement.h"
#include "model/look/light.h"
#include "model/water/rates.h"
#include "recipe/fields.h"
#include "recipe/parameters.h"

#include <string.h>

/* Steps that pass the default display-range by less than this share of it leave it as it is. */
#define DISPLAY_SLACK 0.25

/* Of display-range, where snow begins by default. */
#define SNOW_SHARE 0.75

/* Erosion sharpens crests, so the default range leaves this share of its span spare at each end. */
#define EROSION_HEADROOM 0.125

/* All ground that shading looks at must be eroded, so it looks no further than this many cells. */
#define SHADE_REACH_CELLS 32

/* The usual erosion has so many coarsest cells in `scale`, across a sketch's frame, or else so many
   of an elevation model's cells in one. Over a model its levels go on down to a share of a cell. */
enum { CELLS_A_SCALE = 8, CELLS_A_SKETCH = 32, MODEL_CELLS = 2, USUAL_LEVELS = 5 };
#define FINEST_MODEL_CELL 0.75

Image attached_image(const Section *section, const char *key) {
    const RecipeFile *file = named_value(section, key).file;
    return file ? file->image : (Image){0};
}

void place_land_files(Land *land, const Section *section) {
    if (land->source == SOURCE_FILE) land->input = attached_image(section, "input");
    land->mask = attached_image(section, "mask");
}

void place_ramp(Look *look, const Section *section) {
    Image ramp = attached_image(section, "ramp");
    look->ramp_stops = ramp.words;
    look->ramp_stop_count = ramp.width;
    look->ramp_hinged = ramp.words && named_value(section, "ramp").file->hinged;
}

static void place_files(Settings *settings, const Section *section) {
    place_land_files(&settings->land, section);
    place_ramp(&settings->look, section);
    settings->look.material_image = attached_image(section, "material");
    settings->land.mask.slot = 1;
    settings->look.material_image.slot = BASE_IMAGES - 1;
}

static double default_number(const char *key) {
    double number = 0;
    (void)read_number(parameter_find(key)->row.default_value, &number);
    return number;
}

/* A count that is too large stays too large, for rw_recipe_check to refuse. */
static uint32_t nearest_count(double samples) {
    return (uint32_t)fmin(fmax(floor(samples + 0.5), 1), INT32_MAX);
}

/* `cell` is the input's own spacing, or 0. */
static void resolve_size(Settings *settings, const Section *section, double cell) {
    const Image *input = &settings->land.input;
    size_t given = named_value(section, "size").count;
    if (given == 2) return;
    if (!input->words) {
        if (given == 0) settings->world.size[0] = (uint32_t)default_number("size");
        settings->world.size[1] = settings->world.size[0];
        return;
    }
    double magnification = 1;
    if (given == 1) {
        magnification = (double)settings->world.size[0] / input->width;
    } else if (cell > 0 && settings->world.spacing > 0) {
        magnification = cell / settings->world.spacing;
    }
    settings->world.size[0] = nearest_count(input->width * magnification);
    settings->world.size[1] = nearest_count(input->height * magnification);
}

static void resolve_span(Settings *settings, Value extent, double cell) {
    const uint32_t *size = settings->world.size;
    bool follows_input = cell > 0 && settings->world.spacing == 0 && extent.count == 0;
    if (follows_input && size[0] == settings->land.input.width) settings->world.spacing = cell;
    if (settings->world.spacing > 0) {
        settings->world.span[0] = settings->world.spacing * size[0];
        settings->world.span[1] = settings->world.spacing * size[1];
        return;
    }
    double across = extent.count > 0 ? extent.numbers[0] : default_number("extent");
    if (follows_input) across = cell * settings->land.input.width;
    settings->world.spacing = across / size[0];
    settings->world.span[0] = across;
    settings->world.span[1] = across * ((double)size[1] / size[0]);
}

static void resolve_ground(Settings *settings, const Section *section) {
    const Image *input = &settings->land.input;
    Value extent = named_value(section, "extent");
    double cell = input->words ? named_value(section, "input").file->spacing : 0;
    resolve_size(settings, section, cell);
    resolve_span(settings, extent, cell);
    if (is_auto(section, "resample-width"))
        settings->world.resampling.width = settings->world.spacing;
    if (!is_auto(section, "frame")) return;
    if (cell > 0 && extent.count == 0) {
        settings->world.frame[2] = cell * input->width;
        settings->world.frame[3] = cell * input->height;
    } else {
        memcpy(settings->world.frame, settings->world.origin, sizeof settings->world.origin);
        memcpy(settings->world.frame + 2, settings->world.span, sizeof settings->world.span);
    }
}

/* Meters across a cell of an elevation model, as it lies over the frame; 0 for any other land. */
static double model_cell(const Settings *settings) {
    const Land *land = &settings->land;
    return is_elevation_model(land) ? settings->world.frame[2] / land->input.width : 0;
}

/* An elevation model has its valleys already, so its erosion starts near its own cells. */
static void resolve_erosion(Settings *settings, const Section *section) {
    double input_cell = model_cell(settings);
    bool measured = input_cell > 0;
    if (is_auto(section, "erosion-scale")) {
        double cell = settings->land.scale / CELLS_A_SCALE;
        if (settings->land.source == SOURCE_FILE)
            cell = fmax(settings->world.frame[2], settings->world.frame[3]) / CELLS_A_SKETCH;
        if (measured) cell = MODEL_CELLS * input_cell;
        settings->erosion.scale = within_limits("erosion-scale", cell);
    }
    settings->erosion.survey_levels = settings->erosion.levels;
    if (!is_auto(section, "erosion-levels")) return;
    int32_t levels = measured ? 0 : USUAL_LEVELS;
    while (measured && levels + 1 < MAX_EROSION_LEVELS &&
           ldexp(settings->erosion.scale, -levels) > FINEST_MODEL_CELL * input_cell) {
        levels++;
    }
    settings->erosion.levels = settings->erosion.survey_levels = levels;
    if (named_value(section, "erosion-levels").worded) {
        settings->erosion = erosion_at_spacing(settings->erosion, settings->world.spacing);
    }
}

static void leave_out_fine_levels(Erosion *erosion) {
    if (erosion->finest == 0) return;
    Erosion coarse = erosion_at_spacing(*erosion, erosion->finest);
    if (coarse.levels < erosion->levels) erosion->levels = coarse.levels;
    erosion->left_out |= coarse.left_out;
}

/* By default as far as the usual finest cell of erosion, or a cell of an elevation model. */
static void resolve_measure_distance(Settings *settings, const Section *section) {
    if (!is_auto(section, "measure-distance")) return;
    double meters = model_cell(settings);
    if (meters == 0) meters = ldexp(settings->erosion.scale, -USUAL_LEVELS);
    settings->measure_distance = within_limits("measure-distance", meters);
}

static Interval fitted(const Fit *fit, Interval heights) {
    if (!fit->surveyed) return heights;
    return (Interval){heights.low * fit->gain + fit->offset,
                      heights.high * fit->gain + fit->offset};
}

static void resolve_fit(Settings *settings, const Section *section, const Fit *surveyed) {
    settings->fit.scales = !is_auto(section, "fit");
    settings->fit.floods = !is_auto(section, "sea-share");
    if (!surveyed) return;
    settings->fit = *surveyed;
    settings->world.sea_level = surveyed->sea_level;
}

double usual_snow_line(const Look *look) {
    return look->display_range[0] + SNOW_SHARE * (look->display_range[1] - look->display_range[0]);
}

static void resolve_colors(Settings *settings, const Section *section) {
    Look *look = &settings->look;
    const Fit *fit = &settings->fit;
    look->auto_display = is_auto(section, "display-range");
    if (look->auto_display) {
        Interval typical = interval_rounded(fitted(fit, settings->land.facts.typical));
        put_interval(look->display_range,
                     fit->scales ? (Interval){fit->heights[0], fit->heights[1]} : typical);
    }
    look->auto_snow = is_auto(section, "snow-line");
    look->breadth = settings->land.facts.breadth;
    look->erosion_cell = settings->erosion.scale * (fit->surveyed ? fit->gain : 1);
}

static Settings placed_values(const Section *section) {
    Settings settings = {.built = SIZE_MAX};
    const Parameter *parameter;
    for (size_t index = 0; (parameter = parameter_at(index)); index++) {
        Value value = section_value(section, parameter);
        place_value(&settings, parameter, &value);
    }
    return settings;
}

Settings resolve_base(const Section *section, const Fit *surveyed) {
    Settings settings = placed_values(section);
    place_files(&settings, section);
    resolve_ground(&settings, section);
    settings.land.seed = settings.world.seed;
    settings.land.sea_level = settings.world.sea_level;
    memcpy(settings.land.frame, settings.world.frame, sizeof settings.land.frame);
    place_land(&settings.world, &settings.land);
    settings.land.facts = land_facts(&settings.world, &settings.land);
    resolve_erosion(&settings, section);
    leave_out_fine_levels(&settings.erosion);
    resolve_measure_distance(&settings, section);
    resolve_fit(&settings, section, surveyed);
    resolve_colors(&settings, section);
    return settings;
}

Land plain_land(const Settings *settings) {
    Land land = placed_values(&(Section){0}).land;
    land.seed = settings->land.seed;
    land.sea_level = settings->land.sea_level;
    memcpy(land.frame, settings->world.frame, sizeof land.frame);
    return land;
}

Interval resolve_erosion_bounds(Settings *settings, Interval uneroded) {
    Erosion *erosion = &settings->erosion;
    const Land *land = &settings->land;
    bool bounded = erosion->base == BASE_BOUNDS;
    gather_erosion(settings);
    erosion->base_level = bounded && land->island == 0 ? land->facts.bounds.low : land->sea_level;
    if (!bounded && settings->fit.surveyed) erosion->base_level = settings->fit.shore;
    erosion->base_level -= erosion->sea_rise;
    erosion->limits = bounded ? uneroded : (Interval){-BOUNDLESS, BOUNDLESS};
    double spare =
        erosion->runs && !bounded ? EROSION_HEADROOM * (uneroded.high - uneroded.low) : 0;
    return fitted(&settings->fit, interval_sum(uneroded, (Interval){-spare, spare}));
}

/* Low farmland must not take the colors of summits beside real mountains. */
static void widen_display(Settings *settings) {
    double *display = settings->look.display_range;
    Interval all = {display[0], display[1]};
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (box_is_empty(step->support)) continue;
        all = interval_union(all,
                             (Interval){step->look.display_range[0], step->look.display_range[1]});
    }
    if (all.high - all.low > (1 + DISPLAY_SLACK) * (display[1] - display[0]))
        put_interval(display, interval_rounded(all));
}

/* A frame that is too large to solve as one is taken in provinces; but an input goes on past its
   edge as streaks, and a seamless world has no provinces. */
void resolve_water(Settings *settings, const Section *section) {
    Water *water = &settings->water;
    if (is_auto(section, "province")) water->province = usual_province(settings);
    if (water->drainage == DRAINAGE_AUTO) {
        bool whole = is_framed(settings) || settings->world.seamless;
        water->drainage = whole ? DRAINAGE_FRAME : DRAINAGE_WORLD;
        if (whole && frame_cells(settings) > MOST_FRAME_CELLS) {
            bool endless = !settings->world.seamless && settings->land.source != SOURCE_FILE;
            water->drainage = endless ? DRAINAGE_WORLD : DRAINAGE_LOCAL;
        }
    }
    settings->erosion.drained = water->drainage != DRAINAGE_LOCAL && has_running_water(settings);
}

void resolve_ranges(Settings *settings, const Section *section, Interval bounds) {
    Look *look = &settings->look;
    Interval own = settings->land.facts.bounds;
    bool rounded = bounds.low == own.low && bounds.high == own.high;
    if (is_auto(section, "range"))
        put_interval(look->range, rounded ? bounds : interval_rounded(bounds));
    if (look->auto_display && !settings->fit.scales) widen_display(settings);
    if (look->auto_snow) look->snow_line = usual_snow_line(look);
    look->eroded = is_eroded(settings);
    look->drained = is_drained(settings);
    if (!look->eroded) {
        look->shade_reach = SKY_REACH;
    } else if (is_auto(section, "shade-reach")) {
        double samples = SHADE_REACH_CELLS * finest_cell_meters(settings) / settings->world.spacing;
        look->shade_reach = (int32_t)fmax(1, fmin(samples, SKY_REACH));
    }
}

bool section_derives(const Section *section, const Parameter *parameter) {
    return parameter == parameter_find(is_auto(section, "spacing") ? "spacing" : "extent");
}
