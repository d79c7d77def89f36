#include "formats/geo/ground.h"

#include "base/text.h"
#include "os/error.h"
#include "text/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* WGS 84 */
static const double earth_radius = 6378137, eccentricity_squared = 0.00669437999014;
static const double radians_per_degree = M_PI / 180;
enum { WEB_MERCATOR = 3857, WORLD_MERCATOR = 3395 };

/* Cells this near to square change no slope by 0.01 degrees. */
static const double square_tolerance = 3e-4;
/* How far a cell at the north or south edge may differ from one in the middle. That
   takes in SRTM's tiles of 5 degrees, and tiles of 1 degree up to 85 degrees of latitude. */
static const double flat_tolerance = 0.1;

/* cos x for a sign of -1, and cosh x for 1. The last bit of libm's differs between systems, and
   would reach the terrain. */
static double cosine(double x, double sign) {
    double sum = 1;
    for (int power = 32; power > 0; power -= 2)
        sum = 1 + sign * sum * x * x / (power * (power - 1));
    return sum;
}

/* Meters on the ground in one unit of easting and of northing. */
static void local_scale(const Georeference *georeference, double unit, double row,
                        double scale[2]) {
    double northing = georeference->transform[3] + row * georeference->transform[5];
    if (unit != 0) {
        bool mercator = georeference->epsg == WEB_MERCATOR || georeference->epsg == WORLD_MERCATOR;
        scale[0] = scale[1] = mercator ? unit / cosine(northing / earth_radius, 1) : unit;
        return;
    }
    /* Another planet is taken for a sphere. */
    bool earth = georeference->radius == 0 || fabs(georeference->radius / earth_radius - 1) < 0.01;
    double radius = earth ? earth_radius : georeference->radius;
    double oblateness = earth ? eccentricity_squared : 0;
    double cos_latitude = cosine(northing * radians_per_degree, -1);
    double flatness = 1 - oblateness * (1 - cos_latitude * cos_latitude);
    double degree = radius * radians_per_degree / sqrt(flatness);
    scale[0] = degree * fabs(cos_latitude);
    scale[1] = degree * (1 - oblateness) / flatness;
}

void ground_measure(Georeference *georeference, double unit) {
    const double *t = georeference->transform;
    double middle[2], first[2], last[2], *cell = georeference->cell;
    local_scale(georeference, unit, georeference->height / 2.0, middle);
    local_scale(georeference, unit, 0, first);
    local_scale(georeference, unit, georeference->height, last);
    double across[] = {t[1] * middle[0], t[4] * middle[1]};
    double down[] = {t[2] * middle[0], t[5] * middle[1]};
    cell[0] = sqrt(across[0] * across[0] + across[1] * across[1]);
    cell[1] = sqrt(down[0] * down[0] + down[1] * down[1]);

    georeference->distortion =
        fmax(fabs(first[0] - middle[0]), fabs(last[0] - middle[0])) / middle[0];
    if (georeference->distortion > flat_tolerance)
        georeference->flaw = "spans too many latitudes to lie flat";
    if (fabs(across[0] * down[0] + across[1] * down[1]) > square_tolerance * cell[0] * cell[1])
        georeference->flaw = "has skewed cells";
    if (!georeference->keys.size && cell[1] < 0.05 && fabs(t[0]) <= 360 && fabs(t[3]) <= 90)
        georeference->flaw = "states no coordinate system, and seems to be in degrees";
}

bool ground_size(const Georeference *georeference, double size[2]) {
    if (!georeference) return false;
    size[0] = georeference->cell[0] * georeference->width;
    size[1] = georeference->cell[1] * georeference->height;
    return georeference->placed && !georeference->flaw;
}

static bool is_set(const rw_recipe *recipe, const char *key) {
    return rw_recipe_uses(recipe, key) && !recipe_says(recipe, key, "auto");
}

static bool is_uneven(const rw_recipe *recipe, const Georeference *georeference) {
    if (!georeference || !georeference->placed || !rw_recipe_uses(recipe, "input")) return false;
    const double *cell = georeference->cell;
    return georeference->flaw || fabs(cell[0] - cell[1]) > square_tolerance * cell[1];
}

bool ground_is_true(const rw_recipe *recipe, const Georeference *georeference) {
    return !is_uneven(recipe, georeference) || is_set(recipe, "frame") || is_set(recipe, "extent");
}

double ground_spacing(const rw_recipe *recipe, const Georeference *georeference) {
    return ground_is_true(recipe, georeference) ? recipe_number(recipe, "spacing") : 0;
}

rw_status ground_check(const rw_recipe *recipe, const Georeference *georeference, const char *what,
                       rw_error *error) {
    if (ground_is_true(recipe, georeference)) return RW_OK;
    char path[512], flag[48];
    rw_recipe_get(recipe, "input", path, sizeof path);
    if (georeference->flaw)
        return fail(error, RW_INVALID,
                    "%s %s, so %s would be wrong; project it to meters with gdalwarp -t_srs, "
                    "or state its width with --extent METERS",
                    path, georeference->flaw, what);
    const double *cell = georeference->cell;
    if (is_set(recipe, "size"))
        (void)snprintf(flag, sizeof flag, "--extent %.7g", cell[0] * georeference->width);
    else
        (void)snprintf(flag, sizeof flag, "--spacing %.4g", fmin(cell[0], cell[1]));
    return fail(error, RW_INVALID,
                "%s has cells of %.4g by %.4g m, and %s needs square ones; add %s to resample it",
                path, cell[0], cell[1], what, flag);
}

static bool has_steps_that_move_ground(const rw_recipe *recipe) {
    static const char *const types[] = {"land", "river", "lake", "coast", "pad", "road", NULL};
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++)
        if (is_among(rw_recipe_step_at(recipe, index).type, types)) return true;
    return false;
}

static bool returns_own_grid(const rw_recipe *recipe, const Georeference *georeference) {
    if (has_steps_that_move_ground(recipe)) return false;
    static const char *const additions[] = {"detail", "warp", "erosion", "island", "rotation"};
    for (size_t index = 0; index < sizeof additions / sizeof *additions; index++)
        if (recipe_number(recipe, additions[index]) != 0) return false;
    double bump[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "bump", bump);
    rw_region region = rw_recipe_region(recipe);
    return bump[2] * bump[3] == 0 && !is_set(recipe, "spacing") && !is_set(recipe, "extent") &&
           !is_set(recipe, "frame") && region.width == georeference->width &&
           region.height == georeference->height;
}

/* A size of WxH stands; N, or none, follows the proportions of the ground. */
static rw_status fit_size(rw_recipe *recipe, const double ground[2], double spacing,
                          rw_error *error) {
    char text[32];
    rw_recipe_get(recipe, "size", text, sizeof text);
    if (strchr(text, 'x')) return RW_OK;
    double width = is_set(recipe, "size") ? recipe_number(recipe, "size") : ground[0] / spacing;
    double size[] = {fmax(1, round(width)), fmax(1, round(width * ground[1] / ground[0]))};
    return rw_recipe_set_numbers(recipe, "size", size, 2, error);
}

rw_status ground_lay(rw_recipe *recipe, const Georeference *georeference, bool keep_grid,
                     rw_error *error) {
    if (!is_uneven(recipe, georeference) || (keep_grid && returns_own_grid(recipe, georeference)))
        return RW_OK;
    if (georeference->flaw && !ground_is_true(recipe, georeference))
        return ground_check(recipe, georeference, "resampling or reshaping it", error);
    const double *cell = georeference->cell;
    double frame[] = {0, 0, cell[0] * georeference->width, cell[1] * georeference->height};
    bool framed = is_set(recipe, "frame"), spaced = is_set(recipe, "spacing");
    bool stretched = is_set(recipe, "extent"), seamless = recipe_number(recipe, "seamless") != 0;
    if (framed) rw_recipe_numbers(recipe, "frame", frame);
    double spacing =
        frame[2] / (cell[0] * georeference->width) * fmin(cell[0], cell[1]); /* loses no cell */
    rw_status status =
        fit_size(recipe, frame + 2, spaced ? recipe_number(recipe, "spacing") : spacing, error);

    /* With an extent and no frame the input covers the image, as seamless demands. */
    double extent = spaced ? recipe_number(recipe, "extent") : frame[2];
    if (status == RW_OK && !stretched && (!spaced || seamless))
        status = rw_recipe_set_numbers(recipe, "extent", &extent, 1, error);
    if (status == RW_OK && !stretched && !seamless)
        status = rw_recipe_set_numbers(recipe, "frame", frame, 4, error);
    return status == RW_OK ? rw_recipe_check(recipe, error) : status;
}
