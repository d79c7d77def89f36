/* Sampling of an attached image, or of the copy that model/land/sampling.h chooses for it. */
#include "ref/land/sources.h"

#include "model/land/sampling.h"

#include <math.h>

/* One axis of the image that is read. */
typedef struct RefLine {
    RefAxis axis;
    int64_t samples;
    double radius;  /* of the tent */
    RefPlace place; /* of the point */
} RefLine;

static int64_t within(int64_t number, int64_t least, int64_t most) {
    return number < least ? least : number > most ? most : number;
}

static float sample_at(const Image *image, const RefLine lines[2], int64_t column, int64_t row) {
    column = within(ref_modulo(column, lines[0].axis.period), 0, lines[0].samples - 1);
    row = within(ref_modulo(row, lines[1].axis.period), 0, lines[1].samples - 1);
    return ((const float *)image->words)[row * image->width + column];
}

static RefDual catmull_rom_surface(const Image *image, const RefLine lines[2]) {
    RefPlace x = lines[0].place, y = lines[1].place;
    float taps[16];
    for (int k = 0; k < 16; k++)
        taps[k] = sample_at(image, lines, x.cell + k % 4 - 1, y.cell + k / 4 - 1);
    return ref_bicubic(ref_catmull_rom, taps, x.fraction, y.fraction);
}

/* The mean of five samples around number `index`. Only pairs that lie in the image count. */
static float tent_mean(const RefLine *line, int64_t index, const float p[5]) {
    double heights[3] = {0}, total = 0;
    for (int apart = 1; apart <= 2 && 2 * apart < line->samples; apart++)
        total += heights[apart] = fmax(1 - apart / line->radius, 0);
    float change = 0;
    for (int apart = 1; apart <= 2; apart++) {
        if (!line->axis.period && (index < apart || index + apart >= line->samples)) continue;
        change += ref_constant(heights[apart] / (1 + 2 * total)) *
                  ((p[2 - apart] - p[2]) + (p[2 + apart] - p[2]));
    }
    return p[2] + change;
}

static float filtered_at(const Image *image, const RefLine lines[2], int64_t column, int64_t row) {
    if (lines[0].radius == 1 && lines[1].radius == 1) return sample_at(image, lines, column, row);
    float means[5];
    for (int j = 0; j < 5; j++) {
        float taps[5];
        for (int i = 0; i < 5; i++) taps[i] = sample_at(image, lines, column + i - 2, row + j - 2);
        means[j] = tent_mean(&lines[0], column, taps);
    }
    return tent_mean(&lines[1], row, means);
}

/* The cell whose curve a point is on: outside the image, the nearest. */
static int64_t curve_cell(const RefLine *line) {
    if (line->axis.period) return line->place.cell;
    return within(line->place.cell, 0, line->samples > 1 ? line->samples - 2 : 0);
}

/* The mean of the rises either side of a sample, within Hyman's limits for a monotone cubic. At an
   end of the image the next rise inward sets the limit. */
static RefDual slope_at(RefDual rise, RefDual outward, RefDual limiting) {
    RefDual zero = {0, 0, 0}, mean = ref_times(ref_sum(outward, rise), 0.5f);
    RefDual least = ref_times(ref_lesser(ref_greater(rise, limiting), zero), 3);
    RefDual most = ref_times(ref_greater(ref_lesser(rise, limiting), zero), 3);
    return ref_lesser(ref_greater(mean, least), most);
}

/* The curve from p[1] to p[2], continued straight for a radius past the image's ends, and level
   from there. dx is carried through from the samples; dy is the slope along the line. */
static RefDual monotone_curve(const RefLine *line, const RefDual p[4]) {
    int64_t cell = curve_cell(line);
    bool first = !line->axis.period && cell == 0;
    bool last = !line->axis.period && cell + 2 >= line->samples;
    RefDual rises[3];
    for (int i = 0; i < 3; i++) rises[i] = ref_difference(p[i + 1], p[i]);
    RefDual before = rises[first ? 1 : 0], rise = rises[1], after = rises[last ? 1 : 2];
    RefDual start = slope_at(rise, before, first ? after : before);
    RefDual end = slope_at(rise, after, last ? before : after);

    float offset = (float)(line->place.cell - cell) + line->place.fraction;
    float t = ref_limit(offset, 0, 1), reach = (float)line->radius;
    RefDual curve = ref_hermite(p[1].value, rise.value, start.value, end.value, t);
    float low = ref_min(p[1].value, p[2].value), high = ref_max(p[1].value, p[2].value);
    RefDual inside = {t < 1 ? ref_limit(curve.value, low, high) : p[2].value,
                      ref_hermite(p[1].dx, rise.dx, start.dx, end.dx, t).value, 0};
    RefDual result =
        ref_sum(inside, ref_times(t < 1 ? start : end, ref_limit(offset - t, -reach, reach)));
    result.dy = fabsf(offset - t) > reach ? 0 : curve.dx;
    return result;
}

static RefDual monotone_surface(const Image *image, const RefLine lines[2]) {
    int64_t column = curve_cell(&lines[0]), row = curve_cell(&lines[1]);
    RefDual rows[4];
    for (int j = 0; j < 4; j++) {
        RefDual taps[4] = {0};
        for (int i = 0; i < 4; i++)
            taps[i].value = filtered_at(image, lines, column + i - 1, row + j - 1);
        RefDual curve = monotone_curve(&lines[0], taps);
        rows[j] = (RefDual){curve.value, curve.dy, 0};
    }
    return monotone_curve(&lines[1], rows);
}

static RefLine image_line(const World *world, const ImageSampling *sampling, int index,
                          uint32_t samples) {
    const LatticeAxis *placed = &sampling->lattice.axes[index];
    RefAxis axis = {.start = placed->start,
                    .length = placed->length,
                    .cells = placed->cells,
                    .period = world->seamless ? samples : 0};
    return (RefLine){axis, samples, .radius = sampling->radius[index]};
}

RefDual ref_image(const World *world, const Land *land, const Image *image, rw_point point,
                  RefShift shift) {
    ImageSampling sampling = image_sampling(world, land, image);
    Image copy = image_copy(image, sampling.form); /* which the recipe's check has reserved */
    RefLine lines[] = {image_line(world, &sampling, 0, copy.width),
                       image_line(world, &sampling, 1, copy.height)};
    RefLattice lattice = {lines[0].axis, lines[1].axis, .framed = true};
    RefPlaces at = ref_places(land, &lattice, point, shift.x.value, shift.y.value);
    lines[0].place = at.x;
    lines[1].place = at.y;
    RefDual value = world->resampling.curve == CURVE_CATMULL_ROM ? catmull_rom_surface(&copy, lines)
                                                                 : monotone_surface(&copy, lines);
    return ref_within(ref_per_scale(land, &lattice, value), (float)sampling.limits.low,
                      (float)sampling.limits.high);
}
