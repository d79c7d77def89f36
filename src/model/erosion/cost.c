#include "model/erosion/cost.h"

#include "base/error.h"
#include "base/number.h"

/* An image may need this many finest cells, or this many for each of its samples. */
#define MOST_CELLS 268435456.0
#define MOST_CELLS_PER_SAMPLE 64.0

/* Main valleys lie about four coarsest cells apart, so samples sparser than this miss them. */
#define WIDEST_SPACING_CELLS 2

/* Cells that are read along an axis: for a position, and of its parents for a cell. */
enum { INTERPOLATED_CELLS = 4, INHERITED_CELLS = 6 };

ErosionAxis finest_axis(const Settings *settings, int axis) {
    return erosion_axis(&settings->world, &settings->erosion, settings->erosion.levels, axis);
}

static double finest_area(const Settings *settings) {
    return finest_axis(settings, 0).cell * finest_axis(settings, 1).cell;
}

double finest_cell_meters(const Settings *settings) {
    return fmin(finest_axis(settings, 0).cell, finest_axis(settings, 1).cell);
}

/* One level's share of a position, along one axis. */
typedef struct LevelShare {
    double cells;
    int32_t steps;
} LevelShare;

/* A position takes the gap to the next, or else what it depends on alone, if that is less. */
static void share_levels(const Settings *settings, double gap, LevelShare *shares) {
    double alone = INTERPOLATED_CELLS;
    for (int32_t level = settings->erosion.levels; level >= 0; level--) {
        ErosionRates rates =
            erosion_rates(&settings->world, &settings->erosion, &settings->land, level);
        int32_t steps = erosion_reach(&rates);
        alone += 2 * steps;
        shares[level] = (LevelShare){fmin(gap, alone), steps};
        alone = alone / 2 + INHERITED_CELLS;
        gap /= 2;
    }
}

double erosion_stride(const Settings *settings, double gap) {
    LevelShare shares[MAX_EROSION_LEVELS];
    share_levels(settings, gap, shares);
    double area = 0, unskipped = 0;
    for (int32_t level = 0; level <= settings->erosion.levels; level++) {
        area += shares[level].cells * shares[level].cells;
        unskipped = unskipped / 4 + 1;
    }
    return sqrt(area / unskipped);
}

static double sample_gap(const Settings *settings) {
    return settings->world.spacing / finest_cell_meters(settings);
}

double sample_stride(const Settings *settings) {
    return erosion_stride(settings, sample_gap(settings));
}

int32_t finest_unbroken_level(const Settings *settings) {
    double gap = sample_gap(settings);
    int32_t level = settings->erosion.levels;
    if (gap <= INTERPOLATED_CELLS) return level;
    LevelShare shares[MAX_EROSION_LEVELS];
    share_levels(settings, gap, shares);
    for (; level >= 0 && shares[level].cells < gap; level--) gap /= 2;
    return level;
}

double erosion_cells(const Settings *settings) {
    return settings->world.span[0] * settings->world.span[1] / finest_area(settings);
}

double erosion_work(const Settings *settings) {
    const double seconds_per_step = 3e-9; /* of one cell, with its share of halos and resampling */
    LevelShare shares[MAX_EROSION_LEVELS];
    share_levels(settings, sample_gap(settings), shares);
    double steps = 0;
    for (int32_t level = 0; level <= settings->erosion.levels; level++) {
        steps += shares[level].cells * shares[level].cells * shares[level].steps;
    }
    return seconds_per_step * steps;
}

Erosion erosion_at_spacing(Erosion erosion, double spacing) {
    erosion.left_out = spacing > WIDEST_SPACING_CELLS * erosion.scale;
    erosion.levels = 0;
    while (erosion.levels + 1 < MAX_EROSION_LEVELS &&
           ldexp(erosion.scale, -erosion.levels) > M_SQRT2 * spacing) {
        erosion.levels++;
    }
    return erosion;
}

rw_status check_erosion(const Settings *settings, rw_error *error) {
    double samples = (double)settings->world.size[0] * settings->world.size[1];
    double allowed = fmax(MOST_CELLS, MOST_CELLS_PER_SAMPLE * samples);
    double cells = erosion_cells(settings);
    if (cells <= allowed) return RW_OK;
    Erosion fitting = erosion_at_spacing(settings->erosion, settings->world.spacing);
    if (fitting.left_out) {
        return fail(error, RW_INVALID,
                    "erosion needs %s cells over this extent, for valleys that the samples are too "
                    "far apart to show; set erosion-levels to spacing, which here leaves it out",
                    number_text(ceil(cells)).text);
    }
    return fail(error, RW_INVALID,
                "erosion-levels is %d, which needs %s cells over this extent; set it to spacing, "
                "which here gives %d",
                settings->erosion.levels, number_text(ceil(cells)).text, fitting.levels);
}
