#include "formats/image/colors.h"

#include <stdlib.h>
#include <string.h>

/* The reds of the Earth's heights, from -11 to 9 km, in each code. */
enum { TERRAIN_RGB_HIGHEST_RED = 2, TERRARIUM_LOWEST_RED = 85, TERRARIUM_HIGHEST_RED = 163 };
/* When a digit of a code steps by 1, the next wraps around: by 255 on level ground, and by less on
   a slope. The channels of a picture go the same way. */
enum { LEAST_CARRIES = 4, LEAST_MEAN_FALL = 32 };
/* On steep ground the last digit is noise, which changes by 85 a pixel; the one before is not. */
enum { LEAST_NOISE = 48, NOISE_RATIO = 3 };
/* Terrarium's green changes 3 to 500 times as much as its red; a picture's about as much. */
enum { CODE_LIKE_RATIO = 16 };
/* A drawing with a hard pen has no more grays than this. */
enum { MOST_PEN_LEVELS = 16 };

/* The weights of ITU-R BT.709. */
double luminance(const double color[3]) {
    return color[1] + 0.2126 * (color[0] - color[1]) + 0.0722 * (color[2] - color[1]);
}

void survey_pixel(ColorSurvey *survey, const uint8_t color[3], double alpha, float value) {
    survey->some_clear |= alpha == 0;
    if (alpha == 0) return;
    survey->some_translucent |= alpha < 1;
    survey->some_opaque = true;
    survey->some_light |= value != 0;
    survey->greens[color[1]] = true;
    if (!(color[0] | color[1] | color[2])) return;
    survey->reds[color[0]] = true;
    bool continues = survey->some_colored;
    survey->some_colored |= color[0] != color[1] || color[1] != color[2];
    survey->steps += continues;
    for (size_t digit = 0; continues && digit < 3; digit++) {
        int change = color[digit] - survey->last[digit];
        survey->changes[digit] += (uint64_t)abs(change);
        if (abs(change) != 1 || digit == 2 || (digit == 1 && color[0] != survey->last[0])) continue;
        survey->carries[digit]++;
        survey->falls[digit] -= change * (color[digit + 1] - survey->last[digit + 1]);
    }
    memcpy(survey->last, color, sizeof survey->last);
}

static size_t count_levels(const bool *levels, size_t first, size_t last) {
    size_t count = 0;
    for (size_t level = first; level <= last; level++) count += levels[level];
    return count;
}

static bool reds_lie_within(const ColorSurvey *survey, size_t first, size_t last) {
    return count_levels(survey->reds, first, last) == count_levels(survey->reds, 0, 255);
}

static bool carries(const ColorSurvey *survey, size_t digit) {
    return survey->carries[digit] >= LEAST_CARRIES &&
           survey->falls[digit] > LEAST_MEAN_FALL * (int64_t)survey->carries[digit];
}

static bool has_noise_for_blue(const ColorSurvey *survey) {
    return survey->changes[1] > 0 && survey->changes[2] > NOISE_RATIO * survey->changes[1] &&
           survey->changes[2] > LEAST_NOISE * survey->steps;
}

Verdict survey_code(const ColorSurvey *survey, Format *code) {
    if (!survey->some_colored) return VERDICT_NO;
    bool counts = carries(survey, 0) || carries(survey, 1) || has_noise_for_blue(survey);
    *code = FORMAT_TERRAIN_RGB;
    /* Nobody paints with a red of only 1 or 2, so even a level tile is known by that. */
    if (reds_lie_within(survey, 0, TERRAIN_RGB_HIGHEST_RED))
        return counts || !survey->reds[0] ? VERDICT_YES : VERDICT_NO;
    *code = FORMAT_TERRARIUM;
    if (!reds_lie_within(survey, TERRARIUM_LOWEST_RED, TERRARIUM_HIGHEST_RED)) return VERDICT_NO;
    if (counts) return VERDICT_YES;
    return survey->changes[1] >= CODE_LIKE_RATIO * survey->changes[0] ? VERDICT_UNSURE : VERDICT_NO;
}

Verdict survey_holes(const ColorSurvey *survey, bool deep) {
    size_t levels = count_levels(survey->greens, 0, 255);
    bool silhouette = levels == 1 && (survey->greens[255] || !survey->some_light);
    if (survey->some_translucent || silhouette) return VERDICT_NO;
    return deep || levels > MOST_PEN_LEVELS ? VERDICT_YES : VERDICT_UNSURE;
}
