#include "export/cautions.h"

#include "formats/geo/ground.h"

#include <inttypes.h>
#include <math.h>

/* An engine's square size, for one, cuts a model that is taller than wide. */
static void mention_cut_input(const Batch *batch, Warnings *warnings) {
    const rw_recipe *recipe = batch->recipe;
    if (!rw_recipe_uses(recipe, "input")) return;
    double frame[RW_MAX_COMPONENTS], spacing = recipe_number(batch->recipe, "spacing");
    rw_recipe_numbers(recipe, "frame", frame);
    rw_region whole = rw_recipe_region(recipe);
    double across = whole.width * spacing, down = whole.height * spacing;
    const char *result = NULL;
    if (fabs(across - frame[2]) <= spacing && fabs(down - frame[3]) > spacing)
        result = down < frame[3] ? "the input's south is left out; --origin moves the image"
                                 : "the input's south edge is drawn out to fill it";
    if (fabs(down - frame[3]) <= spacing && across - frame[2] > spacing)
        result = "the input's east edge is drawn out to fill it";
    if (result)
        warnings_add(warnings,
                     "the image covers %.6g by %.6g m and the input %.6g by %.6g m, so %s", across,
                     down, frame[2], frame[3], result);
}

/* The meters that an input with a cell size spans. False for any other, or for want of memory. */
static bool own_ground(const Batch *batch, double ground[2]) {
    const Georeference *georeference = batch->provenance.georeference;
    if (georeference && georeference->placed)
        return ground_size(georeference, ground) && ground_is_true(batch->recipe, georeference);
    rw_recipe *plain = NULL;
    double frame[RW_MAX_COMPONENTS];
    bool found = rw_recipe_uses(batch->recipe, "input") &&
                 rw_recipe_attachment_spacing(batch->recipe, "input") > 0 &&
                 !rw_recipe_clone(batch->recipe, &plain, NULL) &&
                 !rw_recipe_set(plain, "extent", "auto", NULL) &&
                 !rw_recipe_set(plain, "frame", "auto", NULL) &&
                 rw_recipe_numbers(plain, "frame", frame);
    for (int axis = 0; found && axis < 2; axis++) ground[axis] = frame[2 + axis];
    rw_recipe_destroy(plain);
    return found;
}

/* A recipe file may state a ground for its own input, which may have been replaced since. */
#define UNNOTICED_STRETCH 0.01

static void mention_stretched_input(const Batch *batch, Warnings *warnings) {
    double ground[2], frame[RW_MAX_COMPONENTS];
    if (batch->provenance.ground_stated || !own_ground(batch, ground)) return;
    rw_recipe_numbers(batch->recipe, "frame", frame);
    if (fmax(fabs(frame[2] / ground[0] - 1), fabs(frame[3] / ground[1] - 1)) > UNNOTICED_STRETCH)
        warnings_add(
            warnings,
            "the recipe stretches the input's %.6g by %.6g m to %.6g by %.6g m; for its true "
            "ground add --size auto --extent auto --frame auto",
            ground[0], ground[1], frame[2], frame[3]);
}

static void mention_distortion(const Batch *batch, Warnings *warnings) {
    static const double noticeable = 0.03;
    const Georeference *georeference = batch->provenance.georeference;
    if (georeference && !georeference->flaw && georeference->distortion > noticeable &&
        ground_is_true(batch->recipe, georeference))
        warnings_add(
            warnings,
            "the input spans so many latitudes that distances at its north and south edges "
            "are off by up to %.0f%%; gdalwarp -t_srs projects it to true meters",
            100 * georeference->distortion);
}

/* A period of N samples repeats as pixels do. Terrains and meshes need sample N as well. */
static void mention_open_seam(const Batch *batch, Warnings *warnings) {
    rw_region whole = rw_recipe_region(batch->recipe), region = batch->tiling.region;
    bool shares_edges =
        batch_writes_mesh(batch) || (batch_imports(batch) && batch->target->shared_edges);
    if (!shares_edges || recipe_number(batch->recipe, "seamless") == 0 || whole.width < 2 ||
        whole.height < 2 || region.width != whole.width || region.height != whole.height)
        return;
    warnings_add(
        warnings,
        "copies of this seamless terrain will not meet, as its last row and column are not its "
        "first; use --size %" PRIu32 "x%" PRIu32 " --window 0,0,%" PRIu32 ",%" PRIu32,
        whole.width - 1, whole.height - 1, whole.width, whole.height);
}

void batch_caution(const Batch *batch, Warnings *warnings) {
    mention_stretched_input(batch, warnings);
    mention_cut_input(batch, warnings);
    mention_distortion(batch, warnings);
    mention_open_seam(batch, warnings);
}
