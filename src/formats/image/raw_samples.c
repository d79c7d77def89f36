#include "formats/image/raw_samples.h"

#include "os/disk.h"

#include <math.h>
#include <string.h>

/* By the measure of `roughness`, noise has 1.1 to 1.3, and a terrain seldom over 0.2. */
static const double roughest_terrain = 0.6;
/* How much smoother another reading must be, to replace the usual one. */
static const double clear_margin = 2;
/* No place on Earth is this far from the sea's level, in meters. */
static const float farthest_ground = 11100;
enum { WIDTH_PROBES = 4096, LEAST_SIDE = 8 };

size_t raw_sample_bytes(InputEncoding encoding) {
    return encoding == ENCODING_U8 ? 1 : encoding >= ENCODING_F32 ? 4 : 2;
}

float raw_number(const uint8_t *sample, InputEncoding encoding) {
    switch (encoding) {
    case ENCODING_U8: return *sample;
    case ENCODING_U16: return (uint16_t)(sample[1] << 8 | sample[0]);
    case ENCODING_U16_BIG: return (uint16_t)(sample[0] << 8 | sample[1]);
    case ENCODING_I16: return (int16_t)(sample[1] << 8 | sample[0]);
    case ENCODING_I16_BIG: return (int16_t)(sample[0] << 8 | sample[1]);
    default: break;
    }
    const uint8_t reversed[] = {sample[3], sample[2], sample[1], sample[0]};
    float number;
    memcpy(&number, encoding == ENCODING_F32 ? sample : reversed, sizeof number);
    return number;
}

bool raw_excerpt(int descriptor, uint64_t file_size, RawExcerpt *excerpt) {
    excerpt->bytes = file_size < EXCERPT_RUN_BYTES ? file_size : EXCERPT_RUN_BYTES;
    uint64_t runs = file_size / excerpt->bytes;
    excerpt->count = runs < EXCERPT_RUNS ? runs : EXCERPT_RUNS;
    for (size_t run = 0; run < excerpt->count; run++) {
        /* One more than the count, so that the runs do not all start in one column. */
        uint64_t start = (file_size - excerpt->bytes) * (run + 1) / (excerpt->count + 1) / 4 * 4;
        if (file_read_at(descriptor, excerpt->runs[run], excerpt->bytes, start) !=
            (int64_t)excerpt->bytes)
            return false;
    }
    return true;
}

static size_t run_length(const RawExcerpt *excerpt, InputEncoding encoding) {
    return excerpt->bytes / raw_sample_bytes(encoding);
}

static double number_at(const RawExcerpt *excerpt, InputEncoding encoding, size_t index) {
    size_t length = run_length(excerpt, encoding);
    return raw_number(excerpt->runs[index / length] + index % length * raw_sample_bytes(encoding),
                      encoding);
}

/* The mean step between neighbors, over the mean distance from the mean; 0 for level ground. */
static double roughness(const RawExcerpt *excerpt, InputEncoding encoding) {
    size_t length = run_length(excerpt, encoding), count = excerpt->count * length;
    double sum = 0, steps = 0, spread = 0;
    for (size_t index = 0; index < count; index++) sum += number_at(excerpt, encoding, index);
    for (size_t index = 0; index < count; index++) {
        double number = number_at(excerpt, encoding, index);
        spread += fabs(number - sum / (double)count);
        if (index % length) steps += fabs(number - number_at(excerpt, encoding, index - 1));
    }
    return spread > 0 ? steps / spread : 0;
}

/* Meters on both sides of the sea's level, which unsigned would lie at both ends of the range. */
static bool crosses_zero(const RawExcerpt *excerpt, InputEncoding encoding) {
    bool some_below = false, some_above = false;
    for (size_t index = 0; index < excerpt->count * run_length(excerpt, encoding); index++) {
        double number = number_at(excerpt, encoding, index);
        if (number == INT16_MIN) continue; /* SRTM's voids */
        if (fabs(number) > farthest_ground) return false;
        some_below |= number < -1;
        some_above |= number > 0;
    }
    return some_below && some_above;
}

/* The share of floats that could be heights or voids. */
static double sane_share(const RawExcerpt *excerpt, InputEncoding encoding) {
    size_t count = excerpt->count * run_length(excerpt, encoding), sane = 0;
    for (size_t index = 0; index < count; index++) {
        double size = fabs(number_at(excerpt, encoding, index));
        sane += size == 0 || (size > 1e-12 && size < 1e8) || !(size < 3e38);
    }
    return count ? (double)sane / (double)count : 0;
}

InputEncoding raw_guess(const RawExcerpt *excerpt, size_t sample_bytes) {
    if (sample_bytes == 1)
        return roughness(excerpt, ENCODING_U8) < roughest_terrain ? ENCODING_U8 : ENCODING_AUTO;
    if (sample_bytes == 4) {
        double little = sane_share(excerpt, ENCODING_F32),
               big = sane_share(excerpt, ENCODING_F32_BIG);
        return fmax(little, big) < 0.9 ? ENCODING_AUTO
               : big > little          ? ENCODING_F32_BIG
                                       : ENCODING_F32;
    }
    bool big =
        clear_margin * roughness(excerpt, ENCODING_U16_BIG) < roughness(excerpt, ENCODING_U16);
    bool signed_little = crosses_zero(excerpt, ENCODING_I16);
    if (signed_little != crosses_zero(excerpt, ENCODING_I16_BIG))
        return signed_little ? ENCODING_I16 : ENCODING_I16_BIG;
    return big ? ENCODING_U16_BIG : ENCODING_U16;
}

/* How much values differ from those `distance` further on. */
static double mismatch(const float *values, size_t count, size_t distance) {
    size_t stride = (count - distance) / WIDTH_PROBES | 1;
    double sum = 0, probes = 1;
    for (size_t index = 0; index + distance < count; index += stride) {
        double step = fabs((double)values[index + distance] - values[index]);
        if (!(step < 1e8)) continue;
        sum += step;
        probes++;
    }
    return sum / probes;
}

/* A row resembles the next far more than it resembles itself shifted by half. */
size_t raw_better_width(const float *values, size_t width, size_t height) {
    size_t count = width * height, better = 0;
    double least = mismatch(values, count, width) / sqrt(clear_margin);
    for (size_t other = LEAST_SIDE; other <= RW_MAX_IMAGE_SIDE && other * LEAST_SIDE <= count;
         other++) {
        if (count % other || count / other > RW_MAX_IMAGE_SIDE) continue;
        double down = mismatch(values, count, other);
        if (!(down < least && 2 * clear_margin * down < mismatch(values, count, other / 2)))
            continue;
        least = down;
        better = other;
    }
    return better;
}
