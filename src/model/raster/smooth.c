/* The true ground crosses the middle between two levels where they meet. So each terrace is tilted
   by its distances to the next one up and down, as contour maps are interpolated. A light blur then
   takes out the creases that this leaves. */
#include "model/raster/smooth.h"

#include <math.h>
#include <string.h>

/* Distances count fifths of a cell, which makes a diagonal 7 (Borgefors's chamfer). */
enum { STRAIGHT = 5, DIAGONAL = 7, TO_BORDER = 2, UNREACHED = UINT16_MAX };

/* In cells. Ground is a terrace where steps both up and down are within the first distance, and a
   plateau where one of them is beyond the second. A plateau bends only within the third. */
enum { TERRACE_REACH = 96, PLATEAU_DISTANCE = 128, PLATEAU_RIM = 6 };

/* The second round finds the way round bends. */
enum { SWEEP_ROUNDS = 2 };

static const size_t blur_strides[] = {4, 2, 1, 1};

/* No sample depends on one farther away: the distances, the strides, and the step itself. */
enum { HALO = PLATEAU_DISTANCE + 8 + 1 };

/* In levels: the most that a sample moves, and the unevenness at which the blur has faded out. For
   near neighbors that is their bend, and for far ones their rise, so it widens on gentle ground. */
static const float most_moved = 0.499f, near_unevenness = 1.3f, far_unevenness = 0.6f;

/* Four samples at a time, which both SSE2 and NEON have. Each plane has room for a spare four. */
typedef float FourSamples __attribute__((vector_size(16), aligned(4)));
typedef int32_t FourMasks __attribute__((vector_size(16)));
enum { LANES = 4, PLANES = 4 };

/* A cell's distances to the next level up and down. */
typedef struct StepDistances {
    uint16_t up, down;
} StepDistances;

/* A block with its halo. */
typedef struct Smoothing {
    float *levels, *samples, *spare;
    StepDistances *distances;
    int32_t width, height;
    float step, lowest;
} Smoothing;

static size_t plane_words(const Image *image) {
    size_t width = image->width < COPY_BLOCK ? image->width : COPY_BLOCK;
    size_t height = image->height < COPY_BLOCK ? image->height : COPY_BLOCK;
    return (width + HALO + HALO) * (height + HALO + HALO) + LANES;
}

size_t smooth_scratch(const Image *image) {
    return PLANES * sizeof(float) * plane_words(image);
}

static size_t cell_count(const Smoothing *work) {
    return (size_t)work->width * (size_t)work->height;
}

/* Past an edge, the edge itself. */
static size_t neighbor(int32_t index, int32_t count) {
    return (size_t)(index < 0 ? 0 : index < count ? index : count - 1);
}

static size_t row_start(const Smoothing *work, int32_t y) {
    return neighbor(y, work->height) * (size_t)work->width;
}

/* Where the ground is steeper than a level a cell, a small rise tells nothing of the rounding. */
static inline void note_steps(const Smoothing *work, size_t cell, size_t before, size_t after) {
    float back = work->levels[before] - work->levels[cell];
    float ahead = work->levels[after] - work->levels[cell], half = 0.5f * work->step;
    if (fabsf(back) > 3 * half || fabsf(ahead) > 3 * half) return;
    if (back > half || ahead > half) work->distances[cell].up = TO_BORDER;
    if (back < -half || ahead < -half) work->distances[cell].down = TO_BORDER;
}

static void find_steps(const Smoothing *work) {
    for (int32_t y = 0; y < work->height; y++) {
        size_t row = row_start(work, y);
        size_t north = row_start(work, y - 1), south = row_start(work, y + 1);
        for (int32_t x = 0; x < work->width; x++) {
            size_t column = (size_t)x, cell = row + column;
            work->distances[cell] = (StepDistances){UNREACHED, UNREACHED};
            note_steps(work, cell, row + neighbor(x - 1, work->width),
                       row + neighbor(x + 1, work->width));
            note_steps(work, cell, north + column, south + column);
        }
    }
}

/* Shortens a cell's distances, up and down, by way of another on the same terrace. */
static inline void by_way_of(const Smoothing *work, size_t cell, size_t other, int32_t length,
                             int32_t shortest[2]) {
    length += work->levels[other] == work->levels[cell] ? 0 : UNREACHED;
    int32_t up = work->distances[other].up + length, down = work->distances[other].down + length;
    shortest[0] = up < shortest[0] ? up : shortest[0];
    shortest[1] = down < shortest[1] ? down : shortest[1];
}

/* Carries the distances across each terrace: to the southeast for a direction of 1, back for -1. */
static void sweep(const Smoothing *work, int32_t direction) {
    for (int32_t j = 0; j < work->height; j++) {
        int32_t y = direction > 0 ? j : work->height - 1 - j;
        size_t row = row_start(work, y), swept = row_start(work, y - direction);
        for (int32_t i = 0; i < work->width; i++) {
            int32_t x = direction > 0 ? i : work->width - 1 - i;
            size_t cell = row + (size_t)x, behind = neighbor(x - direction, work->width);
            int32_t shortest[] = {work->distances[cell].up, work->distances[cell].down};
            by_way_of(work, cell, swept + behind, DIAGONAL, shortest);
            by_way_of(work, cell, swept + (size_t)x, STRAIGHT, shortest);
            by_way_of(work, cell, swept + neighbor(x + direction, work->width), DIAGONAL, shortest);
            by_way_of(work, cell, row + behind, STRAIGHT, shortest);
            work->distances[cell] = (StepDistances){(uint16_t)shortest[0], (uint16_t)shortest[1]};
        }
    }
}

/* In levels, from -1/2 at the step down to 1/2 at the step up. */
static float tilt(StepDistances distances) {
    enum { FADE = (TERRACE_REACH - PLATEAU_RIM) / (PLATEAU_DISTANCE - TERRACE_REACH) + 1 };
    int32_t farther = distances.up > distances.down ? distances.up : distances.down;
    int32_t reach = TERRACE_REACH * STRAIGHT - FADE * (farther - TERRACE_REACH * STRAIGHT);
    if (reach < PLATEAU_RIM * STRAIGHT) reach = PLATEAU_RIM * STRAIGHT;
    int32_t up = distances.up < reach ? distances.up : reach;
    int32_t down = distances.down < reach ? distances.down : reach;
    return (float)(down - up) / (float)(2 * (down + up));
}

/* Ground at 0, or at the image's lowest level, is a sea, whose coast must stay where it is. */
static void tilt_terraces(const Smoothing *work) {
    for (size_t cell = 0; cell < cell_count(work); cell++) {
        float level = work->levels[cell];
        bool sea = level == 0 || level == work->lowest;
        work->samples[cell] = sea ? level : level + work->step * tilt(work->distances[cell]);
    }
}

static FourSamples four_at(const float *samples) {
    FourSamples four;
    memcpy(&four, samples, sizeof four);
    return four;
}

static FourSamples chosen(FourMasks masks, FourSamples if_true, FourSamples if_false) {
    return (FourSamples)(((FourMasks)if_true & masks) | ((FourMasks)if_false & ~masks));
}

static FourSamples held(FourSamples values, FourSamples low, FourSamples high) {
    values = chosen(values < low, low, values);
    return chosen(values > high, high, values);
}

static FourSamples sizes(FourSamples values) {
    return (FourSamples)((FourMasks)values & INT32_MAX);
}

/* One, two, one, between cells that lie `apart` in memory. The ends of rows come out wrong. */
static void blur_cells(const Smoothing *work, size_t apart, bool near) {
    const FourSamples zero = {0};
    float fading = 2 / (work->step * (near ? near_unevenness : far_unevenness));
    float room = most_moved * work->step;
    for (size_t cell = apart; cell + apart < cell_count(work); cell += LANES) {
        FourSamples level = four_at(work->levels + cell), here = four_at(work->samples + cell);
        FourSamples back = four_at(work->samples + cell - apart) - here;
        FourSamples ahead = four_at(work->samples + cell + apart) - here;
        FourSamples unevenness = near ? sizes(back + ahead) : sizes(back) + sizes(ahead);
        FourSamples share = 0.25f * held(2 - unevenness * fading, zero, zero + 1);
        FourSamples moved = held(here + share * (back + ahead), level - room, level + room);
        moved = chosen((level == 0) | (level == work->lowest), level, moved);
        memcpy(work->spare + cell, &moved, sizeof moved);
    }
}

/* Cells that lack a neighbor at this stride stay as they are. */
static void blur(Smoothing *work, int axis, size_t stride) {
    size_t run = axis == 0 ? (size_t)work->width : cell_count(work);
    size_t apart = axis == 0 ? stride : stride * (size_t)work->width;
    if (2 * apart >= run) return;
    blur_cells(work, apart, stride == 1);
    for (size_t start = 0; start < cell_count(work); start += run) {
        size_t last = start + run - apart;
        memcpy(work->spare + start, work->samples + start, apart * sizeof(float));
        memcpy(work->spare + last, work->samples + last, apart * sizeof(float));
    }
    float *blurred = work->spare;
    work->spare = work->samples;
    work->samples = blurred;
}

static ImagePart with_halo(const Image *image, bool wrapped, ImagePart part) {
    for (int axis = 0; axis < 2; axis++) {
        int64_t count = axis == 0 ? image->width : image->height;
        part.first[axis] = wrapped || part.first[axis] > HALO ? part.first[axis] - HALO : 0;
        part.end[axis] = wrapped || part.end[axis] + HALO < count ? part.end[axis] + HALO : count;
    }
    return part;
}

static Smoothing start_smoothing(const Image *image, ImagePart area, void *scratch) {
    float *planes = scratch;
    size_t words = plane_words(image);
    Smoothing work = {.levels = planes,
                      .samples = planes + words,
                      .spare = planes + 2 * words,
                      .distances = (void *)(planes + 3 * words),
                      .width = (int32_t)(area.end[0] - area.first[0]),
                      .height = (int32_t)(area.end[1] - area.first[1]),
                      .step = image->step,
                      .lowest = image->minimum};
    for (int64_t y = area.first[1]; y < area.end[1]; y++) {
        const float *row = image->words;
        row += wrapped_index(y, image->height) * image->width;
        for (int64_t x = area.first[0]; x < area.end[0]; x++)
            *planes++ = row[wrapped_index(x, image->width)];
    }
    return work;
}

void smooth_steps(const Image *image, bool wrapped, ImagePart block, void *scratch,
                  float *smoothed) {
    ImagePart area = with_halo(image, wrapped, block);
    Smoothing work = start_smoothing(image, area, scratch);
    find_steps(&work);
    for (int pass = 0; pass < 2 * SWEEP_ROUNDS; pass++) sweep(&work, pass % 2 ? -1 : 1);
    tilt_terraces(&work);
    for (size_t pass = 0; pass < 2 * sizeof blur_strides / sizeof *blur_strides; pass++)
        blur(&work, (int)(pass % 2), blur_strides[pass / 2]);
    for (int64_t y = block.first[1]; y < block.end[1]; y++) {
        const float *row = work.samples + (y - area.first[1]) * work.width;
        for (int64_t x = block.first[0]; x < block.end[0]; x++)
            smoothed[y * image->width + x] = tidy_sample(row[x - area.first[0]]);
    }
}
