#include "export/range.h"

#include "base/integers.h"
#include "export/manifest.h"
#include "os/atomic.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Of the ground's span, left free at each end, and at most as much again by rounding. */
#define HEADROOM 0.01

/* Samples a side of what is rendered at once, at least. */
enum { MEASURED_SIDE = 2048 };

/* As it lies on the disk. */
typedef struct RangeNote {
    uint64_t key;
    FittedRange range;
} RangeNote;

static bool spans_range(const ExportOutput *output) {
    return output->layer == RW_LAYER_HEIGHT &&
           (output->format == FORMAT_PNG || output->format == FORMAT_R16);
}

/* A target's numbers depend on the range also when this run adds only textures to its folder. */
rw_status range_prepare(Batch *batch, rw_error *error) {
    bool needed = batch_imports(batch) && batch->target->height_formats & BIT(FORMAT_R16);
    for (size_t i = 0; i < batch->product_count; i++)
        needed |= spans_range(&batch->products[i].output);
    bool by_default = batch->target && recipe_says(batch->recipe, "range", "auto") &&
                      !batch->provenance.range_stated;
    if (!needed || !(by_default || recipe_says(batch->recipe, "range", "fit"))) return RW_OK;
    if (!(batch->ranges = calloc(batch->seed_count, sizeof *batch->ranges)))
        return fail_no_memory(error);
    rw_status status = rw_recipe_set(batch->recipe, "range", "fit", error);
    return status ? status : rw_recipe_clone(batch->recipe, &batch->unfitted, error);
}

/* Beside the receipts of the manifest's folder, or "" for a job that has no manifest. */
static Path note_path(const Batch *batch) {
    Path manifest = manifest_path(batch);
    if (!*manifest.text) return manifest;
    return path_format("%s/.ridgewarp/%.240s.range", path_folder(manifest.text).text,
                       path_name(manifest.text));
}

static uint64_t note_key(const Batch *batch) {
    rw_region region = batch->tiling.region;
    Phrase facts = phrase("%s %" PRIx64 " %" PRId32 ",%" PRId32 ",%" PRIu32 ",%" PRIu32 " %d",
                          rw_version(), rw_recipe_identity(batch->unfitted), region.x, region.y,
                          region.width, region.height, batch->context.allow_inexact);
    return XXH3_64bits(facts.text, strlen(facts.text));
}

bool range_recall(const Batch *batch, FittedRange *range) {
    char bytes[sizeof(RangeNote) + 1];
    RangeNote note;
    if (read_part(note_path(batch).text, 0, bytes, sizeof bytes) != sizeof note) return false;
    memcpy(&note, bytes, sizeof note);
    if (note.key != note_key(batch) || !(note.range.meters[0] < note.range.meters[1])) return false;
    *range = note.range;
    return true;
}

/* Ends that are short to type. Level ground lies in the middle of a meter. */
static FittedRange with_headroom(double low, double high) {
    double least = 1e-4 * fmax(fmax(fabs(low), fabs(high)), 1);
    double room = high - low < least ? fmax(0.5, least) : HEADROOM * (high - low);
    double steps = 1e9, limit = rw_parameter_find("range")->components[1].maximum; /* a meter */
    while (steps > 1 && 10 / steps <= room) steps /= 10;
    return (FittedRange){{fmax(floor((low - room) * steps) / steps, -limit),
                          fmin(ceil((high + room) * steps) / steps, limit)}};
}

static bool goes_on(double fraction, void *tally) {
    (void)fraction;
    return tally_goes_on(tally);
}

static rw_status find_extremes(const Batch *batch, rw_context *context, float extremes[2],
                               rw_error *error) {
    rw_region whole = batch->tiling.region;
    uint32_t piece = rw_recipe_piece_size(batch->recipe);
    uint32_t side = pieces_over(MEASURED_SIDE, piece) * piece;
    size_t room = (size_t)at_most(whole.width, side) * at_most(whole.height, side);
    float *heights = malloc(2 * room * sizeof *heights);
    if (!heights) return fail_no_memory(error);
    float *depths = heights + room;
    const rw_output outputs[] = {{RW_LAYER_HEIGHT, RW_DATA, heights, 0},
                                 {RW_LAYER_WATER, RW_DATA, depths, 0}};
    rw_status status = RW_OK;
    for (uint32_t y = 0; !status && y < whole.height; y += side) {
        for (uint32_t x = 0; !status && x < whole.width; x += side) {
            rw_region part = {whole.x + (int32_t)x, whole.y + (int32_t)y,
                              at_most(whole.width - x, side), at_most(whole.height - y, side)};
            status = rw_render(context, batch->recipe, part, outputs, 2, error);
            for (size_t i = 0; !status && i < (size_t)part.width * part.height; i++) {
                if (heights[i] < extremes[0]) extremes[0] = heights[i];
                if (heights[i] + depths[i] > extremes[1]) extremes[1] = heights[i] + depths[i];
            }
        }
    }
    free(heights);
    return status;
}

rw_status range_measure(const Batch *batch, rw_context *context, WorkTally *tally,
                        FittedRange *range, rw_error *error) {
    float extremes[] = {INFINITY, -INFINITY};
    rw_context_set_progress(context, goes_on, tally);
    rw_status status = find_extremes(batch, context, extremes, error);
    rw_context_set_progress(context, NULL, NULL);
    if (status) return status;
    *range = with_headroom(extremes[0], extremes[1]);
    RangeNote note = {note_key(batch), *range};
    Path path = note_path(batch);
    if (!*path.text) return RW_OK;
    status = make_folders(path.text, error);
    return status ? status : atomic_write(path.text, &note, sizeof note, error);
}
