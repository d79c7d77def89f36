#include "api/gpu/checks.h"

#include "api/tiles.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 32, LAYERS = 3 };

/* Long chains of multiplies and adds, where a fused or differently rounded one shows at once; then
   the reciprocal, the root and the conversions to bytes. */
static const char recipe_text[] = "size = 32\nspacing = 97\norigin = -1500,7e8\noctaves = 3\n"
                                  "warp = 0.9\nridge = squared\nlook = plain\n";

typedef uint32_t Answer[LAYERS][SIDE * SIDE];

static rw_status compute(rw_context *context, const Settings *settings, bool on_gpu, Answer answer,
                         rw_error *error) {
    rw_output outputs[LAYERS] = {{RW_LAYER_HEIGHT, RW_DATA, answer[0], sizeof(uint32_t[SIDE])},
                                 {RW_LAYER_SLOPE, RW_DATA, answer[1], sizeof(uint32_t[SIDE])},
                                 {RW_LAYER_TERRAIN, RW_PICTURE, answer[2], sizeof(uint32_t[SIDE])}};
    Tiles tiles = {settings, .region = {0, 0, SIDE, SIDE}, .outputs = outputs,
                   .output_count = LAYERS};
    Job job = tiles_job(context, &tiles);
    return on_gpu ? gpu_run(context->gpu->device, &job, error) : cpu_run(context->cpu, &job, error);
}

rw_status check_at_start(rw_context *context, rw_error *error) {
    rw_recipe *recipe = NULL;
    Settings settings;
    Answer known, given;
    rw_status status = rw_recipe_create(&recipe, error);
    if (status == RW_OK) {
        status = rw_recipe_parse(recipe, recipe_text, strlen(recipe_text), "check", error);
    }
    if (status == RW_OK) status = checked_settings(recipe, &settings, error);
    if (status == RW_OK) status = compute(context, &settings, false, known, error);
    if (status == RW_OK) status = compute(context, &settings, true, given, error);
    rw_recipe_destroy(recipe);
    if (status != RW_OK || memcmp(known, given, sizeof known) == 0) return status;
    rw_error cause;
    (void)fail(&cause, RW_UNAVAILABLE,
               "%s failed the start-up check: its arithmetic differs from the CPU's",
               gpu_describe(context->gpu->device).device.name);
    if (!context->options.allow_inexact) return fail(error, cause.status, "%s", cause.message);
    context_give_notice(context, &cause, "its samples may differ from every other device's");
    return RW_OK;
}
