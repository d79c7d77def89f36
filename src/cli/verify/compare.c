#include "cli/verify/compare.h"
#include "cli/readings.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Tolerances ---- */

/* `item` is [LAYER[.ENCODING]=]LIMIT, and is cut up in place. */
static bool apply_tolerance(char *item, Tolerances *tolerances) {
    const char *layer = strchr(item, '=') ? strsep(&item, "=") : "all";
    const char *encoding = strchr(layer, '.');
    size_t length = strcspn(layer, ".");
    double limit = 0;
    if (!parse_reals(item, ',', &limit, 1) || limit < 0) return false;
    bool all = length == 3 && strncasecmp(layer, "all", length) == 0;
    bool found = false;
    Capture layout = capture_layout(NULL, (rw_region){0});
    for (size_t index = 0; index < layout.sheet_count; index++) {
        const CapturedSheet *sheet = &layout.sheets[index];
        bool named =
            strlen(sheet->layer) == length && strncasecmp(layer, sheet->layer, length) == 0;
        if (!all && !named) continue;
        if (encoding && strcasecmp(encoding + 1, sheet_encoding(sheet)) != 0) continue;
        tolerances->limits[index] = limit;
        tolerances->given |= limit > 0;
        found = true;
    }
    bool steps = all && (!encoding || strcasecmp(encoding + 1, "data") == 0);
    for (size_t index = layout.sheet_count; steps && index < MAX_SHEETS; index++)
        tolerances->limits[index] = limit;
    return found;
}

rw_status read_tolerances(const Arguments *arguments, Tolerances *tolerances, rw_error *error) {
    *tolerances = (Tolerances){0};
    for (size_t index = 0; index < arguments->flag_count; index++) {
        const Flag *flag = &arguments->flags[index];
        if (strcmp(flag->name, "tolerance") != 0) continue;
        char *copy = strdup(flag->value);
        if (!copy) return fail_no_memory(error);
        bool valid = true;
        for (char *rest = copy; valid && rest;) {
            valid = apply_tolerance(strsep(&rest, ","), tolerances);
        }
        free(copy);
        if (valid) continue;
        return fail(error, RW_INVALID,
                    "--tolerance is %s; use LAYER=LIMIT,... with limits of 0 or more, where "
                    "LAYER is a layer, points or all, and may end in .data or .picture",
                    flag->value);
    }
    return RW_OK;
}

/* ---- Differences ---- */

static double channel_value(const CapturedSheet *sheet, size_t index) {
    if (sheet->channel_bytes == 1) return ((const uint8_t *)sheet->samples)[index];
    if (sheet->channel_bytes == 2) return ((const uint16_t *)sheet->samples)[index];
    return ((const float *)sheet->samples)[index];
}

/* The largest difference among a texel's channels, or -1 if all its bits agree. */
static double texel_difference(const CapturedSheet *ours, const CapturedSheet *reference,
                               size_t texel) {
    size_t bytes = ours->channel_bytes * ours->channels;
    if (memcmp((const char *)ours->samples + texel * bytes,
               (const char *)reference->samples + texel * bytes, bytes) == 0) {
        return -1;
    }
    double largest = 0;
    for (size_t index = texel * ours->channels; index < (texel + 1) * ours->channels; index++) {
        double difference = fabs(channel_value(ours, index) - channel_value(reference, index));
        largest = isnan(difference) ? INFINITY : fmax(largest, difference);
    }
    return largest;
}

static Difference compare_sheets(const CapturedSheet *ours, const CapturedSheet *reference,
                                 double limit) {
    Difference result = {0};
    for (size_t texel = 0; texel < (size_t)ours->width * ours->height; texel++) {
        double difference = texel_difference(ours, reference, texel);
        if (difference < 0) continue;
        result.texels++;
        result.largest = fmax(result.largest, difference);
    }
    /* With no tolerance even the sign of zero counts. */
    result.passed = limit > 0 ? result.largest <= limit : result.texels == 0;
    return result;
}

static bool same_readings(const rw_stats *ours, const rw_stats *reference) {
    json_t *first = readings_json(ours);
    json_t *second = readings_json(reference);
    bool same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return same;
}

Comparison compare_captures(const Capture *ours, const Capture *reference,
                            const Tolerances *tolerances) {
    Comparison comparison = {.same_readings = same_readings(&ours->stats, &reference->stats)};
    Difference *total = &comparison.total;
    total->passed = comparison.same_readings || tolerances->given;
    for (size_t index = 0; index < ours->sheet_count; index++) {
        Difference difference = compare_sheets(&ours->sheets[index], &reference->sheets[index],
                                               tolerances->limits[index]);
        comparison.sheets[index] = difference;
        total->texels += difference.texels;
        total->largest = fmax(total->largest, difference.largest);
        total->passed &= difference.passed;
    }
    return comparison;
}

rw_status write_difference(const char *path, const CapturedSheet *ours,
                           const CapturedSheet *reference, double largest, rw_error *error) {
    size_t count = (size_t)ours->width * ours->height;
    uint8_t *pixels = calloc(count, 3);
    if (!pixels) return fail_no_memory(error);
    for (size_t texel = 0; texel < count; texel++) {
        double difference = texel_difference(ours, reference, texel);
        if (difference < 0) continue;
        pixels[3 * texel] = 255;
        pixels[3 * texel + 1] = (uint8_t)(difference < largest ? 255 * difference / largest : 255);
    }
    rw_status status = rw_picture_save(path, pixels, ours->width, ours->height, error);
    free(pixels);
    return status;
}
