#include "cli/bench/workloads.h"
#include "cli/brief_recipe.h"
#include "os/disk.h"
#include "ridgewarp_files.h"

#include <limits.h>
#include <math.h>
#include <stb_perlin.h>

#define FBM "preset=lesson octaves=6 spacing=0.00390625 warp=0.5 "
#define W1 FBM "warp-levels=0"
#define W2 FBM "warp-levels=1"
#define W3 FBM "warp-levels=3 ridge=squared"
#define MATERIAL(name, where)                                                                      \
    " " name ".type=material " name ".color=90,120,60 " name ".where=" where
#define MATERIALS                                                                                  \
    " look=natural" MATERIAL("a", "1") MATERIAL("b", "above(slope,20,5)")                          \
        MATERIAL("c", "above(slope,38,6)") MATERIAL("d", "below(height,0,0.1)")                    \
            MATERIAL("e", "above(northness,0.2,0.1)*below(slope,30,5)")                            \
                MATERIAL("f", "curvature*4") MATERIAL("g", "above(water,0.1,0.1)")                 \
                    MATERIAL("h", "above(height,0.4,0.1)*below(slope,45,5)")
#define WRITER(label, samples, written, kind)                                                      \
    { (label), W3, (samples), (written), .format = (kind), .slow = true }

static const Workload workloads[] = {
    {"stb_perlin", .side = 512},
    {"W1", W1, .side = 2048},
    {"W2", W2, .side = 2048},
    {"W3", W3, .side = 2048},
    {"simplex", W1 " noise=simplex", .side = 2048},
    {"value", W1 " noise=value", .side = 2048},
    {"cellular", W1 " noise=cellular", .side = 2048},
    {"W1-chunks", W1, .side = 1024, .chunk = 32},
    {"W2-chunks", W2, .side = 1024, .chunk = 32},
    {"detj", W3, 2048, RW_LAYER_DETJ, RW_DATA, .adds_to = "W3"},
    {"shading", W3, 2048, RW_LAYER_TERRAIN, RW_PICTURE, .adds_to = "W3"},
    {"shading-natural", W3 " look=natural", 2048, RW_LAYER_TERRAIN, RW_PICTURE, .adds_to = "W3"},
    {"materials", W3 MATERIALS, 2048, RW_LAYER_TERRAIN, RW_PICTURE, .adds_to = "W3"},
    {"diamond-square", "source=diamond-square scale=256 spacing=1 octaves=8", .side = 2048},
    {"erosion", "preset=alpine", 4096, .slow = true},
    WRITER("png", 4096, RW_LAYER_HEIGHT, "png"),
    WRITER("png-terrain", 4096, RW_LAYER_TERRAIN, "png"),
    WRITER("r16", 4096, RW_LAYER_HEIGHT, "r16"),
    WRITER("f32", 4096, RW_LAYER_HEIGHT, "f32"),
    WRITER("tif", 4096, RW_LAYER_HEIGHT, "tif"),
    WRITER("exr", 4096, RW_LAYER_HEIGHT, "exr"),
    WRITER("terrain-rgb", 4096, RW_LAYER_HEIGHT, "terrain-rgb"),
    WRITER("jpg", 4096, RW_LAYER_TERRAIN, "jpg"),
    WRITER("glb", 1024, RW_LAYER_HEIGHT, "glb"),
    WRITER("obj", 1024, RW_LAYER_HEIGHT, "obj"),
};

const Workload *workload_at(size_t index) {
    return index < sizeof workloads / sizeof *workloads ? &workloads[index] : NULL;
}

/* Halves the erosion's cell until it is no larger than the spacing. */
static rw_status erode_to_spacing(rw_recipe *recipe, rw_error *error) {
    double cell[RW_MAX_COMPONENTS];
    double spacing[RW_MAX_COMPONENTS];
    rw_recipe_numbers(recipe, "erosion-scale", cell);
    rw_recipe_numbers(recipe, "spacing", spacing);
    double levels = fmax(ceil(log2(cell[0] / spacing[0])), 0);
    return rw_recipe_set_numbers(recipe, "erosion-levels", &levels, 1, error);
}

rw_status workload_recipe(const Workload *workload, uint32_t side, rw_recipe **recipe,
                          rw_error *error) {
    if (!workload->recipe) return RW_OK;
    char words[1024];
    (void)snprintf(words, sizeof words, "%s size=%u", workload->recipe, side);
    rw_status status = brief_recipe_create(words, recipe, error);
    if (status != RW_OK || !rw_recipe_uses(*recipe, "erosion-levels")) return status;
    return erode_to_spacing(*recipe, error);
}

static void run_stand_in(uint32_t side, float *heights) {
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            *heights++ =
                stb_perlin_fbm_noise3((float)column / 256, (float)row / 256, 0, 2, 0.5f, 6);
        }
    }
}

static rw_status run_writer(Trial *trial, rw_region region, const char *folder, rw_error *error) {
    Path path = path_format("%s/output", folder);
    Path output = path_format("%s=%s", rw_layer_describe(trial->workload->layer)->name, path.text);
    char window[32];
    (void)snprintf(window, sizeof window, "0,0,%u,%u", region.width, region.height);
    rw_setting settings[] = {
        {"output", output.text}, {"format", trial->workload->format}, {"window", window}};
    rw_export *job;
    rw_status status = rw_export_create(trial->recipe, NULL, settings, 3, &job, error);
    if (status != RW_OK) return status;
    rw_export_set_options(job, &trial->runner->options);
    status = rw_export_run(job, trial->runner->context, error);
    trial->file_bytes = rw_export_describe(job)->bytes;
    rw_export_destroy(job);
    (void)unlink_file(path.text);
    (void)unlink_file(path_format("%s.json", path.text).text);
    return status;
}

/* Each chunk gets memory of its own, as in a game. */
static rw_status run_chunks(const Trial *trial, uint32_t side, float *heights, rw_error *error) {
    uint32_t chunk = trial->workload->chunk;
    rw_status status = RW_OK;
    for (uint32_t y = 0; y < side; y += chunk) {
        for (uint32_t x = 0; status == RW_OK && x < side; x += chunk) {
            rw_region region = {(int32_t)x, (int32_t)y, side - x < chunk ? side - x : chunk,
                                side - y < chunk ? side - y : chunk};
            rw_output output = {RW_LAYER_HEIGHT, RW_DATA, heights, 0};
            status = rw_render(trial->runner->context, trial->recipe, region, &output, 1, error);
            heights += (size_t)region.width * region.height;
        }
    }
    return status;
}

rw_status trial_run(Trial *trial, uint32_t side, const TrialScratch *scratch, rw_error *error) {
    const Workload *workload = trial->workload;
    rw_region region = {0, 0, side, side};
    if (!workload->recipe) {
        run_stand_in(side, scratch->heights);
        return RW_OK;
    }
    if (workload->format) return run_writer(trial, region, scratch->folder, error);
    if (workload->chunk) return run_chunks(trial, side, scratch->heights, error);
    rw_output outputs[] = {{RW_LAYER_HEIGHT, RW_DATA, scratch->heights, 0},
                           {workload->layer, workload->encoding, scratch->layer, 0}};
    size_t count = workload->layer == RW_LAYER_HEIGHT ? 1 : 2;
    return rw_render(trial->runner->context, trial->recipe, region, outputs, count, error);
}
