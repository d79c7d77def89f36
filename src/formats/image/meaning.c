#include "formats/image/meaning.h"

#include "formats/image/embedded.h"
#include "formats/image/fill.h"
#include "os/error.h"
#include "os/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The numbers that mark no data by custom. -10000 is the black of Terrain-RGB. */
static const double void_marks[] = {-999999, -99999, -32768, -32767, -10000, -9999,
                                    -999,    9999,   32767,  65535,  99999};
/* A mark is one only if no other value comes within this share of it: a trench has slopes. */
static const double mark_clearance = 0.25;
/* The largest floats mark no data in many files that do not say so. */
static const float huge_mark = 1e30f;
/* Filters and erosion leave floats that were meant to end at 1 a little past it. */
static const double relative_limit = 1.05;
/* Ground that merely passes through 0 has far less than this share of its cells level there. */
static const double least_sea_share = 0.001;

static size_t cell_count(const ImageCanvas *canvas) {
    return (size_t)canvas->width * canvas->height;
}

static Format named_code(const ImageCanvas *canvas) {
    const char *name = path_name(canvas->path);
    Format format = FORMAT_COUNT;
    if (canvas->options.encoding == ENCODING_TERRAIN_RGB) return FORMAT_TERRAIN_RGB;
    if (canvas->options.encoding == ENCODING_TERRARIUM) return FORMAT_TERRARIUM;
    if (canvas->options.encoding != ENCODING_AUTO) return format;
    if (canvas->options.literal) {
        (void)format_of_path(name, &format, NULL);
        return strcasestr(name, ".png") ? format : FORMAT_COUNT;
    }
    return strcasestr(name, ".terrain-rgb.") ? FORMAT_TERRAIN_RGB
           : strcasestr(name, ".terrarium.") ? FORMAT_TERRARIUM
                                             : format;
}

Findings first_findings(const ImageCanvas *canvas) {
    ImageCanvas blank = canvas_blank(canvas);
    double range[2];
    if (!canvas_takes_heights(canvas)) return blank.findings;
    blank.findings.clear_is_void = canvas->options.voids == VOIDS_TRANSPARENT;
    if (embedded_rgb_range(named_code(canvas), range)) canvas_find_code(&blank, range);
    return blank.findings;
}

static rw_status judge_code(ImageCanvas *canvas, rw_error *error) {
    if (canvas->options.encoding != ENCODING_AUTO || canvas->in_meters) return RW_OK;
    Format code;
    Verdict verdict = survey_code(&canvas->colors, &code);
    double range[2];
    if (verdict == VERDICT_NO || !embedded_rgb_range(code, range)) return RW_OK;
    const char *name = format_describe(code)->name;
    if (verdict == VERDICT_UNSURE)
        return fail(error, RW_INVALID,
                    "%s may be a %s tile or a tinted picture; set input-encoding to %s or gray",
                    canvas->path, name, name);
    canvas_find_code(canvas, range);
    canvas->stale = true;
    return RW_OK;
}

static rw_status judge_transparency(ImageCanvas *canvas, rw_error *error) {
    const ColorSurvey *colors = &canvas->colors;
    if (canvas->options.voids != VOIDS_AUTO || canvas->findings.clear_is_void ||
        !colors->some_clear || !colors->some_opaque)
        return RW_OK;
    Verdict verdict = canvas->in_meters ? VERDICT_YES : survey_holes(colors, canvas->full > 255);
    if (verdict == VERDICT_UNSURE)
        return fail(error, RW_INVALID,
                    "%s has transparent parts, which may be holes to fill or the lowest ground; "
                    "set input-voids to transparent, or to declared",
                    canvas->path);
    canvas->stale = canvas->findings.clear_is_void = verdict == VERDICT_YES;
    return RW_OK;
}

rw_status judge_colors(ImageCanvas *canvas, rw_error *error) {
    if (canvas->in_color) return RW_OK;
    bool judges = canvas_takes_heights(canvas) && !canvas->options.literal;
    rw_status status = judges ? judge_code(canvas, error) : RW_OK;
    if (judges && status == RW_OK && !canvas->stale) status = judge_transparency(canvas, error);
    const ColorSurvey *colors = &canvas->colors;
    bool painted = canvas->full > 0 && !canvas->findings.coded && !canvas->findings.clear_is_void;
    if (status == RW_OK && painted && (colors->some_clear || colors->some_translucent) &&
        !colors->some_light)
        return fail(error, RW_INVALID,
                    "%s is only black on transparent, and both count as 0; "
                    "paint in white, or save it with a background",
                    canvas->path);
    return status;
}

/* The lowest and highest value between the bounds, which do not count themselves. */
typedef struct ValueSpan {
    float lowest, highest;
} ValueSpan;

static ValueSpan span_between(const ImageCanvas *canvas, float below, float above) {
    ValueSpan span = {INFINITY, -INFINITY};
    for (size_t index = 0; index < cell_count(canvas); index++) {
        float value = canvas->values[index];
        if (!(value > below && value < above)) continue;
        span.lowest = value < span.lowest ? value : span.lowest;
        span.highest = value > span.highest ? value : span.highest;
    }
    return span;
}

/* Values at or past its ends become voids. Gives the count of voids. */
static size_t void_outside(const ImageCanvas *canvas, float below, float above) {
    size_t count = 0;
    for (size_t index = 0; index < cell_count(canvas); index++) {
        if (canvas->values[index] > below && canvas->values[index] < above) continue;
        canvas->values[index] = NAN;
        count++;
    }
    return count;
}

static bool is_mark(const ImageCanvas *canvas, float value, double sign) {
    double scale = canvas->measured ? canvas->measures.scale : 1;
    double offset = canvas->measured ? canvas->measures.offset : 0;
    for (size_t index = 0; index < sizeof void_marks / sizeof *void_marks; index++)
        if (sign * void_marks[index] > 0 && (float)(offset + scale * void_marks[index]) == value)
            return true;
    return false;
}

/* The innermost of the marks that stand clear of the terrain at one end, or else `bound`. */
static float find_mark(const ImageCanvas *canvas, float end, float bound) {
    float mark = bound;
    while (is_mark(canvas, end, bound)) {
        mark = end;
        end = bound < 0 ? span_between(canvas, mark, huge_mark).lowest
                        : span_between(canvas, -huge_mark, mark).highest;
    }
    bool clear = isfinite(end) && fabsf(end - mark) > mark_clearance * fabsf(mark);
    return clear ? mark : bound;
}

/* Narrows `span` to what is left. */
static size_t void_marked_cells(const ImageCanvas *canvas, ValueSpan *span) {
    ReadOptions options = canvas->options;
    float below = options.voids == VOIDS_LOWEST ? span->lowest : -huge_mark;
    float above = options.voids == VOIDS_HIGHEST ? span->highest : huge_mark;
    if (options.voids == VOIDS_AUTO && !options.literal && canvas->in_meters) {
        below = find_mark(canvas, span->lowest, below);
        above = find_mark(canvas, span->highest, above);
    }
    if (below == -huge_mark && above == huge_mark) return 0;
    *span = span_between(canvas, below, above);
    return void_outside(canvas, below, above);
}

/* A picture's values become the file's own numbers. */
static void count_levels_as_numbers(ImageCanvas *canvas) {
    for (size_t index = 0; index < cell_count(canvas); index++)
        canvas->values[index] = (float)round(canvas->values[index] * canvas->full);
    canvas->in_meters = true;
    canvas->step = 1;
}

static void make_relative(ImageCanvas *canvas, ValueSpan span) {
    double lowest = span.lowest, highest = span.highest;
    if (lowest >= 1 - relative_limit && highest <= relative_limit) {
        lowest = fmin(lowest, 0);
        highest = fmax(highest, 1);
    }
    double relief = highest > lowest ? highest - lowest : 1;
    for (size_t index = 0; index < cell_count(canvas); index++)
        canvas->values[index] = (float)((canvas->values[index] - lowest) / relief);
    canvas->in_meters = false;
    canvas->step /= relief;
}

static rw_status settle_unit(ImageCanvas *canvas, ValueSpan span, rw_error *error) {
    ReadOptions options = canvas->options;
    bool slight = options.unit == UNIT_AUTO && !options.literal && !options.scaled &&
                  !canvas->unit_stated && span.lowest < span.highest &&
                  span.lowest >= -relative_limit && span.highest <= relative_limit;
    if (!canvas->in_meters || !(slight || options.unit == UNIT_RELATIVE)) return RW_OK;
    if (slight && canvas->georeference && canvas->georeference->placed) {
        /* A tidal flat, unless it fills 0 to 1 as a normalized model does. */
        if (span.lowest < 1 - relative_limit || span.highest - span.lowest < 0.5f) return RW_OK;
        return fail(error, RW_INVALID,
                    "%s runs only from %g to %g, and states no unit; set input-unit to meters or "
                    "relative, or give input-scale",
                    canvas->path, (double)span.lowest, (double)span.highest);
    }
    make_relative(canvas, span);
    return RW_OK;
}

/* Output marks the voids again, unless the file itself did not own up to any. */
static rw_status fill_and_remember(ImageCanvas *canvas, bool remember, rw_error *error) {
    uint8_t *voids = fill_voids(canvas->values, canvas->width, canvas->height);
    if (voids && remember && !canvas->georeference)
        canvas->georeference = calloc(1, sizeof(Georeference));
    if (voids && remember && canvas->georeference) {
        canvas->georeference->voids = voids;
        return RW_OK;
    }
    rw_status status = voids && !remember ? RW_OK : fail_no_memory(error);
    free(voids);
    return status;
}

/* Only a place on the Earth says that 0 is the sea's level. */
static bool shows_level_sea(const ImageCanvas *canvas) {
    const Georeference *place = canvas->georeference;
    if (canvas->options.literal || !canvas->in_meters || !(place->epsg || place->radius > 0))
        return false;
    const float *values = canvas->values;
    size_t level = 0, width = canvas->width;
    for (size_t index = 0; index + width + 1 < cell_count(canvas); index++) {
        level += values[index] == 0 && values[index + 1] == 0 && values[index + width] == 0 &&
                 values[index + width + 1] == 0;
    }
    return (double)level > least_sea_share * (double)cell_count(canvas);
}

rw_status finish_heights(ImageCanvas *canvas, rw_error *error) {
    if (canvas->options.unit == UNIT_METERS && !canvas->in_meters) count_levels_as_numbers(canvas);
    size_t declared = void_outside(canvas, -huge_mark, huge_mark);
    ValueSpan span = span_between(canvas, -huge_mark, huge_mark);
    size_t marked = void_marked_cells(canvas, &span);
    if (span.lowest > span.highest)
        return fail(error, RW_INVALID, "%s has no data in any cell", canvas->path);
    rw_status status = settle_unit(canvas, span, error);
    if (status == RW_OK && (declared || marked))
        status = fill_and_remember(canvas, declared || canvas->options.voids != VOIDS_AUTO, error);
    Georeference *georeference = canvas->georeference;
    if (georeference &&
        (georeference->placed || georeference->has_no_data || georeference->voids)) {
        georeference->width = canvas->width;
        georeference->height = canvas->height;
        georeference->has_level_sea = shows_level_sea(canvas);
    } else {
        georeference_destroy(georeference);
        canvas->georeference = NULL;
    }
    return status;
}

/* The number that stands for white. A GIS keeps a mask as 0 and 1, and converting one to a wider
   type leaves its numbers as they were. */
static double mask_white(const ImageCanvas *canvas, double highest) {
    double full = canvas->full > 0 ? canvas->full : 1;
    if (canvas->options.literal) return canvas->measured && highest <= 1 ? 1 : full;
    if (!canvas->measured && (canvas->colors.some_colored || canvas->colors.some_translucent))
        return full;
    if (canvas->full == 0) return highest == UINT8_MAX || highest == UINT16_MAX ? highest : 1;
    return fmin(full, highest <= 1            ? 1
                      : highest <= UINT8_MAX  ? UINT8_MAX
                      : highest <= UINT16_MAX ? UINT16_MAX
                                              : full);
}

/* Brushes and filters overshoot a little in floats; more than that is no mask. */
rw_status finish_mask(ImageCanvas *canvas, rw_error *error) {
    double highest = span_between(canvas, -INFINITY, INFINITY).highest;
    bool levels = !canvas->in_meters && canvas->full > 0;
    double white = mask_white(canvas, levels ? round(highest * canvas->full) : highest);
    if (levels && white != canvas->full) count_levels_as_numbers(canvas);
    if (!canvas->in_meters) white = 1;
    for (size_t index = 0; index < cell_count(canvas); index++) {
        float value = (float)(canvas->values[index] / white);
        if (value < -0.5f || value > 1.5f)
            return fail(error, RW_INVALID, "%s holds the value %g; a mask runs from 0 to 1",
                        canvas->path, (double)canvas->values[index]);
        canvas->values[index] = value > 1 ? 1 : value > 0 ? value : 0;
    }
    canvas->step /= white;
    canvas->in_meters = false;
    return RW_OK;
}
