/* rw_measure: the readings of a region, taken band by band from ordinary renders. */
#include "api/portion.h"
#include "api/quantile.h"
#include "api/render.h"
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "model/land/facts.h"
#include "recipe/settings.h"

#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A region of one band is rendered once; a larger one twice, for the medians. Bands grow toward the
   second figure when erosion would waste much on halos. */
enum { BAND_SAMPLES = 1 << 21, MAX_BAND_SAMPLES = 1 << 23 };

/* The corners of the mapped square, in units of its side. */
enum { CORNER_HERE, CORNER_X, CORNER_Y, CORNER_XY, CORNER_COUNT };

#define SQUARE_SIDE 0x1p-10 /* in units of `scale` */
#define NEAR_ZERO 0.05

typedef struct Tally {
    float height_min, height_max, detj_min;
    double displacement_sum;
    uint64_t folded, folded_by_area, near_zero;
    uint64_t luminance[HISTOGRAM_BINS];
    Median detj, area, slope;
} Tally;

typedef struct Band {
    rw_region region;
    size_t count;
    float *heights, *detj, *area, *slope, *field;
    float *displacements[CORNER_COUNT];
    void *picture;
} Band;

enum { BAND_WORDS = 6 + 2 * CORNER_COUNT };

typedef struct Measurement {
    rw_context *context;
    Settings settings;
    rw_layer picture;
    bool displaced, has_field;
    Settings corners[CORNER_COUNT]; /* the land alone, with shifted origins */
    double side[2];                 /* the signed shifts, in units of `scale` */
    Settings field;                 /* whose heights are n, if the source has one */
    Band band;
    Tally *tally;
    XXH3_state_t *hash;
    Portion portion; /* each render has the same share */
} Measurement;

/* ---- The derived settings ---- */

/* The square extends toward the world's origin, so that it stays within the limits. */
static void shift_corners(Measurement *measurement) {
    const Settings *settings = &measurement->settings;
    for (int corner = CORNER_X; corner < CORNER_COUNT; corner++) {
        measurement->corners[corner] = (Settings){.world = settings->world, .land = settings->land};
    }
    for (int axis = 0; axis < 2; axis++) {
        double origin = settings->world.origin[axis];
        double shifted = origin + (origin > 0 ? -SQUARE_SIDE : SQUARE_SIDE) * settings->land.scale;
        measurement->side[axis] = (shifted - origin) / settings->land.scale;
        measurement->corners[CORNER_X + axis].world.origin[axis] = shifted;
        measurement->corners[CORNER_XY].world.origin[axis] = shifted;
    }
}

/* ---- Rendering a band ---- */

static rw_status render(Measurement *measurement, const Settings *settings, rw_output *outputs,
                        size_t count, rw_error *error) {
    rw_region region = measurement->band.region;
    for (size_t i = 0; i < count; i++) {
        outputs[i].row_bytes =
            region.width * rw_sample_bytes(outputs[i].layer, outputs[i].encoding);
    }
    Tiles tiles = {settings, region, outputs, .output_count = count};
    rw_status status = run_tiles(measurement->context, tiles, error);
    measurement->portion.done += measurement->portion.share;
    return status;
}

/* A quadrilateral's signed area is half the cross product of its diagonals. */
static void map_squares(const Measurement *measurement) {
    const Band *band = &measurement->band;
    if (!measurement->displaced) {
        for (size_t index = 0; index < band->count; index++) band->area[index] = 1;
        return;
    }
    const float *here = band->displacements[CORNER_HERE];
    const float *by_x = band->displacements[CORNER_X];
    const float *by_y = band->displacements[CORNER_Y];
    const float *by_xy = band->displacements[CORNER_XY];
    double side_x = measurement->side[0];
    double side_y = measurement->side[1];
    double inverse_area = 0.5 / (side_x * side_y);
    for (size_t index = 0; index < band->count; index++) {
        size_t x = 2 * index;
        size_t y = x + 1;
        double main_x = ((double)by_xy[x] - here[x]) + side_x;
        double main_y = ((double)by_xy[y] - here[y]) + side_y;
        double cross_x = ((double)by_y[x] - by_x[x]) - side_x;
        double cross_y = ((double)by_y[y] - by_x[y]) + side_y;
        band->area[index] = (float)((main_x * cross_y - main_y * cross_x) * inverse_area);
    }
}

/* Without `complete`, only what the medians need. */
static rw_status render_band(Measurement *measurement, bool complete, rw_error *error) {
    const Band *band = &measurement->band;
    rw_output outputs[] = {
        {RW_LAYER_DETJ, RW_DATA, band->detj, 0},
        {RW_LAYER_SLOPE, RW_DATA, band->slope, 0},
        {RW_LAYER_DISPLACEMENT, RW_DATA, band->displacements[CORNER_HERE], 0},
        {RW_LAYER_HEIGHT, RW_DATA, band->heights, 0},
        {measurement->picture, RW_PICTURE, band->picture, 0},
    };
    rw_status status =
        render(measurement, &measurement->settings, outputs, complete ? 5 : 3, error);
    for (int corner = CORNER_X; corner < CORNER_COUNT; corner++) {
        if (status != RW_OK || !measurement->displaced) break;
        rw_output output = {RW_LAYER_DISPLACEMENT, RW_DATA, band->displacements[corner], 0};
        status = render(measurement, &measurement->corners[corner], &output, 1, error);
    }
    if (status == RW_OK && complete && measurement->has_field) {
        rw_output output = {RW_LAYER_HEIGHT, RW_DATA, band->field, 0};
        status = render(measurement, &measurement->field, &output, 1, error);
    }
    if (status == RW_OK) map_squares(measurement);
    return status;
}

/* ---- Counting ---- */

/* Luminance is kept in 16 bits. For color it is Rec. 709's weighted sum of the bytes. */
static void count_luminance(Tally *tally, const Band *band, const rw_layer_info *layer) {
    const uint8_t *bytes = band->picture;
    const uint16_t *words = band->picture;
    for (size_t index = 0; index < band->count; index++) {
        if (layer->picture_channels == 1) {
            tally->luminance[layer->picture_bits == 16 ? words[index] : bytes[index] * 257]++;
            continue;
        }
        const uint8_t *pixel = bytes + 4 * index;
        uint32_t luma = 2126u * pixel[0] + 7152u * pixel[1] + 722u * pixel[2];
        tally->luminance[(luma * 257 + 5000) / 10000]++;
    }
}

static void count_band(const Measurement *measurement) {
    const Band *band = &measurement->band;
    Tally *tally = measurement->tally;
    XXH3_64bits_update(measurement->hash, band->heights, band->count * sizeof(float));
    const float *displacement = band->displacements[CORNER_HERE];
    for (size_t index = 0; index < band->count; index++) {
        float height = band->heights[index];
        float detj = band->detj[index];
        if (height < tally->height_min) tally->height_min = height;
        if (height > tally->height_max) tally->height_max = height;
        if (detj < tally->detj_min) tally->detj_min = detj;
        double x = displacement[2 * index];
        double y = displacement[2 * index + 1];
        tally->displacement_sum += sqrt(x * x + y * y);
        tally->folded += detj < 0;
        tally->folded_by_area += band->area[index] < 0;
        tally->near_zero += measurement->has_field && fabsf(band->field[index]) < NEAR_ZERO;
    }
    count_luminance(tally, band, rw_layer_describe(measurement->picture));
    median_count(&tally->detj, band->detj, band->count);
    median_count(&tally->area, band->area, band->count);
    median_count(&tally->slope, band->slope, band->count);
}

static void recount_band(const Measurement *measurement) {
    const Band *band = &measurement->band;
    median_recount(&measurement->tally->detj, band->detj, band->count);
    median_recount(&measurement->tally->area, band->area, band->count);
    median_recount(&measurement->tally->slope, band->slope, band->count);
}

static rw_status sweep(Measurement *measurement, rw_region region, uint32_t rows, bool first,
                       rw_error *error) {
    Band *band = &measurement->band;
    for (uint32_t row = 0; row < region.height; row += band->region.height) {
        uint32_t height = region.height - row < rows ? region.height - row : rows;
        band->region =
            (rw_region){region.x, (int32_t)((int64_t)region.y + row), region.width, height};
        band->count = (size_t)region.width * height;
        rw_status status = render_band(measurement, first, error);
        if (status != RW_OK) return status;
        if (first) {
            count_band(measurement);
        } else {
            recount_band(measurement);
        }
    }
    return RW_OK;
}

static rw_status tally_region(Measurement *measurement, rw_region region, uint32_t rows,
                              rw_error *error) {
    Tally *tally = measurement->tally;
    XXH3_64bits_reset(measurement->hash);
    tally->height_min = tally->detj_min = INFINITY;
    tally->height_max = -INFINITY;
    double bands = ceil((double)region.height / rows);
    double renders = measurement->displaced ? CORNER_COUNT : 1;
    measurement->portion.share =
        1 / (bands * (renders * (bands > 1 ? 2 : 1) + measurement->has_field));

    rw_status status = sweep(measurement, region, rows, true, error);
    if (status != RW_OK) return status;
    median_narrow(&tally->detj);
    median_narrow(&tally->area);
    median_narrow(&tally->slope);
    if (bands > 1) return sweep(measurement, region, rows, false, error);
    recount_band(measurement);
    return RW_OK;
}

static rw_stats read_tally(const Measurement *measurement, const Settings *settings) {
    const Tally *tally = measurement->tally;
    uint64_t total = tally->detj.total;
    double count = (double)total;
    return (rw_stats){
        .fingerprint = XXH3_64bits_digest(measurement->hash),
        .height_min = tally->height_min,
        .height_max = tally->height_max,
        .range = {settings->look.range[0], settings->look.range[1]},
        .displacement_mean = tally->displacement_sum / count,
        .detj_median = median_result(&tally->detj),
        .detj_min = tally->detj_min,
        .fold_percent = 100 * (double)tally->folded / count,
        .detj_area_median = median_result(&tally->area),
        .fold_area_percent = 100 * (double)tally->folded_by_area / count,
        .slope_median = median_result(&tally->slope),
        .near_zero_percent = 100 * (double)tally->near_zero / count,
        .luminance_quantiles = {histogram_quantile(tally->luminance, total, 0.05) / 257,
                                histogram_quantile(tally->luminance, total, 0.5) / 257,
                                histogram_quantile(tally->luminance, total, 0.95) / 257},
    };
}

/* ---- The call ---- */

static uint32_t band_rows(const rw_recipe *recipe, rw_region region) {
    uint32_t rows = rw_recipe_piece_size(recipe);
    if (rows < BAND_SAMPLES / region.width) rows = BAND_SAMPLES / region.width;
    if (rows > MAX_BAND_SAMPLES / region.width) rows = MAX_BAND_SAMPLES / region.width;
    if (rows > region.height) rows = region.height;
    return rows > 0 ? rows : 1;
}

static Band divide_band(float *words, size_t count) {
    Band band = {.heights = words,
                 .detj = words + count,
                 .area = words + 2 * count,
                 .slope = words + 3 * count,
                 .field = words + 4 * count,
                 .picture = words + 5 * count};
    for (size_t corner = 0; corner < CORNER_COUNT; corner++) {
        band.displacements[corner] = words + (6 + 2 * corner) * count;
    }
    return band;
}

static rw_status measure(Measurement *measurement, const rw_recipe *recipe, rw_region region,
                         rw_stats *stats, rw_error *error) {
    Settings *settings = &measurement->settings;
    rw_status status = settings_for_region(measurement->context, recipe, region, settings, error);
    if (status != RW_OK) return status;
    measurement->displaced = settings->land.facts.displacement > 0;
    shift_corners(measurement);
    measurement->has_field = has_fractal(&settings->land);
    measurement->field = (Settings){.world = settings->world,
                                    .land = bare_source(&settings->world, &settings->land)};

    uint32_t rows = band_rows(recipe, region);
    size_t count = (size_t)region.width * rows;
    float *words = calloc(count, BAND_WORDS * sizeof *words);
    measurement->tally = calloc(1, sizeof(Tally));
    if (words && measurement->tally) {
        measurement->band = divide_band(words, count);
        status = tally_region(measurement, region, rows, error);
        if (status == RW_OK) *stats = read_tally(measurement, settings);
    } else {
        status = fail_no_memory(error);
    }
    free(words);
    free(measurement->tally);
    return status;
}

rw_status rw_measure(rw_context *context, const rw_recipe *recipe, rw_region region,
                     rw_layer picture, rw_stats *stats, rw_error *error) {
    if (rw_sample_bytes(picture, RW_PICTURE) == 0 ||
        picture >= RW_LAYER_FIRST_STEP + recipe_settings(recipe)->step_count) {
        return fail(error, RW_INVALID, "layer %d does not exist", (int)picture);
    }
    XXH3_state_t hash;
    Measurement measurement = {context, .picture = picture, .hash = &hash};
    portion_begin(&measurement.portion, context);
    FloatMode mode = float_mode_enter();
    rw_status status = measure(&measurement, recipe, region, stats, error);
    status = portion_end(&measurement.portion, status, error);
    float_mode_leave(mode);
    return status;
}
