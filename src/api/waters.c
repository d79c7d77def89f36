/* The calls that list rivers and lakes. */
#include "api/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/number.h"
#include "model/erosion/rates.h"
#include "water/listing.h"

/* Of the coarsest erosion level, under one list. */
#define MOST_LISTED_CELLS 16777216.0

static rw_status list(rw_context *context, Settings settings, rw_region region, rw_waters **waters,
                      rw_error *error) {
    const World *world = &settings.world;
    double width = region.width * world->spacing, height = region.height * world->spacing;
    rw_point least = {world->origin[0] + region.x * world->spacing,
                      world->origin[1] + region.y * world->spacing};
    if (is_drained(&settings)) {
        double cells = (width / erosion_axis(world, &settings.erosion, 0, 0).cell + 1) *
                       (height / erosion_axis(world, &settings.erosion, 0, 1).cell + 1);
        if (cells > MOST_LISTED_CELLS) {
            return fail(error, RW_INVALID,
                        "the region is too large to list its rivers at once; take %s parts or more",
                        number_text(ceil(cells / MOST_LISTED_CELLS)).text);
        }
    }
    Job job = context_job(context, &settings);
    job.tile_count = 1;
    rw_waters *listed =
        list_waters(&settings, least, (rw_point){least.x + width, least.y + height});
    rw_status status = listed ? job_report(&job, 1, error) : fail_no_memory(error);
    if (status == RW_OK) *waters = listed;
    if (status != RW_OK) waters_free(listed);
    return context_outcome(context, status, error);
}

rw_status rw_waters_create(rw_context *context, const rw_recipe *recipe, rw_region region,
                           rw_waters **waters, rw_error *error) {
    FloatMode mode = float_mode_enter();
    Settings settings;
    rw_status status = settings_for_region(context, recipe, region, &settings, error);
    if (status == RW_OK) status = list(context, settings, region, waters, error);
    float_mode_leave(mode);
    return status;
}

void rw_waters_destroy(rw_waters *waters) {
    waters_free(waters);
}
