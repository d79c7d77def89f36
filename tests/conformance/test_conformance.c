/* Every back end gives the reference's bits in every layer, on seeded random recipes and at sizes
   around the edges of lanes (4, 8, 16), workgroups (16x8) and tiles (256x256 and 1024x512). */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SWIFTSHADER "/usr/lib/chromium/vk_swiftshader_icd.json"

enum { MAX_CONTEXTS = 8, MAX_POINTS = 65 };

/* Of the random recipes. The first has no factor in common with the number of sizes. */
enum { ERODED_EVERY = 5, FULLY_JUDGED_EVERY = 4 * ERODED_EVERY };

enum {
    CPU_RECIPES = SANITIZED ? 42 : 140,
    CPU_STACKS = SANITIZED ? 10 : 30,
    LAVAPIPE_RECIPES = SANITIZED ? 5 : 14,
    LAVAPIPE_STACKS = SANITIZED ? 1 : 3,
    SWIFTSHADER_RECIPES = 5,
    SWIFTSHADER_STACKS = 2
};

typedef struct Contexts {
    size_t count;
    rw_context *list[MAX_CONTEXTS];
} Contexts;

/* Who gives the expected bits. */
typedef struct Judges {
    rw_context *of_layers, *of_the_rest;
} Judges;

static const uint32_t sizes[][2] = {{1, 1},  {17, 9}, {1, 37},  {37, 1}, {3, 5},  {15, 7}, {16, 8},
                                    {31, 2}, {4, 4},  {33, 17}, {7, 13}, {65, 3}, {9, 16}, {5, 31}};

static Contexts every_cpu(void) {
    Contexts contexts = {0};
    for (rw_simd simd = RW_SIMD_AUTO + 1; rw_simd_name(simd); simd++) {
        if (!rw_simd_available(simd)) continue;
        if (!SANITIZED || contexts.count == 0)
            contexts.list[contexts.count++] = make_cpu_context(simd, 1);
        contexts.list[contexts.count++] = make_cpu_context(simd, 3);
    }
    assert_true(contexts.count > 0);
    return contexts;
}

static Contexts device_named(const char *name) {
    rw_device devices[16];
    size_t count = 0;
    rw_error error;
    assert_ok(rw_devices(devices, COUNT_OF(devices), &count, &error), &error);
    for (size_t index = 0; index < count && index < COUNT_OF(devices); index++) {
        if (!strstr(devices[index].name, name)) continue;
        rw_context_options options = rw_context_defaults();
        options.backend = RW_BACKEND_VULKAN;
        options.device = (int32_t)index;
        Contexts contexts = {1, {NULL}};
        assert_ok(rw_context_create(&options, &contexts.list[0], &error), &error);
        return contexts;
    }
    fail_test("no Vulkan device is named %s", name);
}

static void close_contexts(Contexts *contexts) {
    while (contexts->count > 0) rw_context_destroy(contexts->list[--contexts->count]);
}

/* The first point is the one that gets probed. */
static rw_point query_around(rw_context *context, const rw_recipe *recipe, size_t count,
                             rw_sample *samples) {
    rw_point points[MAX_POINTS] = {0};
    Random random = {count};
    rw_point origin = {recipe_number(recipe, "origin", 0), recipe_number(recipe, "origin", 1)};
    for (size_t i = 0; i < count; i++) {
        points[i].x = origin.x + random_between(&random, -200, 160);
        points[i].y = origin.y + random_between(&random, -200, 160);
    }
    sample_points(context, recipe, points, count, samples);
    return points[0];
}

static void expect_same(bool same, rw_context *context, const rw_recipe *recipe, const char *what) {
    if (same) return;
    show_recipe(recipe);
    fail_test("%s: %s differ from the expected ones", rw_context_describe(context).name, what);
}

/* It fills `frame` and releases it. */
static void check_surface(rw_context *context, const rw_recipe *recipe, const Frame *expected,
                          Frame frame) {
    rw_surface *surface = NULL;
    rw_error error;
    assert_ok(rw_surface_create(context, recipe, expected->region, &surface, &error), &error);
    assert_ok(
        rw_surface_render(context, surface, recipe, frame.outputs, frame.output_count, &error),
        &error);
    expect_same(frame_matches(&frame, expected), context, recipe, "a surface's layers");
    frame_release(&frame);
    rw_surface_destroy(surface);
}

static bool same_samples(const rw_sample *ours, const rw_sample *theirs, size_t count) {
    return memcmp((const char *)ours, (const char *)theirs, count * sizeof *ours) == 0;
}

static bool same_path(const rw_trace *ours, const rw_trace *theirs) {
    bool same = ours->level_count == theirs->level_count && ours->detj == theirs->detj;
    for (size_t axis = 0; axis < 2; axis++) {
        same &= ours->bumped[axis] == theirs->bumped[axis] && ours->end[axis] == theirs->end[axis];
        for (uint32_t level = 0; level < theirs->level_count; level++) {
            same &= ours->displacements[level][axis] == theirs->displacements[level][axis] &&
                    ours->path[level][axis] == theirs->path[level][axis];
        }
    }
    return same;
}

/* Erosion moves no point, so the judge is spared it here. */
static rw_trace trace_path(rw_context *judge, const rw_recipe *recipe, rw_point point) {
    rw_recipe *uneroded = clone_recipe(recipe);
    change_recipe(uneroded, "erosion=0");
    bool spared = rw_recipe_check(uneroded, NULL) == RW_OK; /* drawn water needs erosion */
    rw_trace trace = probe_point(judge, spared ? uneroded : recipe, point.x, point.y);
    rw_recipe_destroy(uneroded);
    return trace;
}

static void check_probe(rw_context *context, const rw_recipe *recipe, rw_point point,
                        const rw_trace *path, const rw_sample *sample) {
    rw_trace trace = probe_point(context, recipe, point.x, point.y);
    expect_same(same_path(&trace, path) && same_samples(&trace.sample, sample, 1), context, recipe,
                "probes");
    double steepness = hypot((double)sample->gradient[0], (double)sample->gradient[1]);
    assert_near(trace.slope, atan(steepness) * 45 / atan(1), 1e-4);
}

/* With the heights, from a kept surface, and each alone, which computes the least. */
static void check_fields(const Contexts *contexts, rw_context *judge, const rw_recipe *recipe,
                         rw_region region) {
    Frame expected = frame_of_steps(recipe, region);
    frame_fill(judge, recipe, &expected);
    for (size_t i = 0; i < contexts->count; i++) {
        rw_context *context = contexts->list[i];
        Frame frame = frame_of_steps(recipe, region);
        frame_fill(context, recipe, &frame);
        expect_same(frame_matches(&frame, &expected), context, recipe, "fields");
        frame_release(&frame);
        if (i + 1 < contexts->count) continue;
        check_surface(context, recipe, &expected, frame_of_steps(recipe, region));
        frame = frame_of_steps(recipe, region);
        for (size_t output = 0; output < frame.output_count; output++)
            frame_fill(context, recipe, &(Frame){region, 1, {frame.outputs[output]}});
        expect_same(frame_matches(&frame, &expected), context, recipe, "single fields");
        frame_release(&frame);
    }
    frame_release(&expected);
}

static void check_recipe(const Contexts *contexts, Judges judges, const rw_recipe *recipe,
                         rw_region region, bool with_surface) {
    Frame expected = render_frame(judges.of_layers, recipe, region);
    rw_sample expected_samples[MAX_POINTS];
    rw_point point = query_around(judges.of_the_rest, recipe, region.width, expected_samples);
    rw_trace path = trace_path(judges.of_the_rest, recipe, point);
    for (size_t i = 0; i < contexts->count; i++) {
        rw_context *context = contexts->list[i];
        Frame frame = render_frame(context, recipe, region);
        expect_same(frame_matches(&frame, &expected), context, recipe, "layers");
        frame_release(&frame);
        rw_sample samples[MAX_POINTS];
        query_around(context, recipe, region.width, samples);
        expect_same(same_samples(samples, expected_samples, region.width), context, recipe,
                    "points");
        if (!with_surface) continue;
        check_surface(context, recipe, &expected, frame_allocate(region));
        check_probe(context, recipe, point, &path, expected_samples);
    }
    frame_release(&expected);
    if (rw_recipe_step_count(recipe) > 0)
        check_fields(contexts, judges.of_the_rest, recipe, region);
}

/* The reference erodes anew for each call, which takes it up to seconds. So it judges the CPU's
   eroded layers, and only now and then its points and fields; for the rest, and for the devices,
   one CPU thread stands in. */
static Judges judges_of(const Contexts *contexts, uint64_t seed, rw_context *reference,
                        rw_context *stand_in) {
    bool on_cpu = rw_context_describe(contexts->list[0]).backend == RW_BACKEND_CPU;
    if (seed % ERODED_EVERY != 0 || (on_cpu && seed % FULLY_JUDGED_EVERY == ERODED_EVERY))
        return (Judges){reference, reference};
    return (Judges){on_cpu && !SANITIZED ? reference : stand_in, stand_in};
}

typedef rw_recipe *(*RecipeMaker)(uint64_t seed, bool eroded);

static void check_random_recipes(const Contexts *contexts, RecipeMaker make, uint64_t first,
                                 uint64_t count) {
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    rw_context *stand_in = make_cpu_context(RW_SIMD_AUTO, 1);
    for (uint64_t seed = first; seed < first + count; seed++) {
        rw_recipe *recipe = make(seed, seed % ERODED_EVERY == 0);
        const uint32_t *size = sizes[seed % COUNT_OF(sizes)];
        Random random = {seed};
        rw_region region = {(int32_t)random_below(&random, 60) - 20,
                            (int32_t)random_below(&random, 60) - 20, size[0], size[1]};
        /* Half of the eroded recipes, and as many others. */
        check_recipe(contexts, judges_of(contexts, seed, reference, stand_in), recipe, region,
                     seed % (2 * (uint64_t)ERODED_EVERY) < 2);
        rw_recipe_destroy(recipe);
    }
    rw_context_destroy(stand_in);
    rw_context_destroy(reference);
}

/* The reference is too slow for whole tiles, so it checks the last corner, where tiles meet, and
   one CPU thread stands in for it elsewhere. */
static void check_tile_edges(const Contexts *contexts, const char *words,
                             const uint32_t (*large)[2], size_t count) {
    rw_context *reference = make_context(RW_BACKEND_REFERENCE);
    rw_context *stand_in = make_cpu_context(RW_SIMD_AUTO, 1);
    rw_recipe *recipe = make_recipe("spacing=8 scale=600 octaves=3 contours=40 %s", words);
    for (size_t k = 0; k < count; k++) {
        rw_region region = {-5, -3, large[k][0], large[k][1]};
        Frame expected = render_frame(stand_in, recipe, region);
        rw_region corner = {region.x + (int32_t)region.width - 3,
                            region.y + (int32_t)region.height - 3, 3, 3};
        Frame checked = render_frame(reference, recipe, corner);
        expect_same(frame_matches(&checked, &expected), stand_in, recipe, "corners");
        frame_release(&checked);
        for (size_t i = 0; i < contexts->count; i++) {
            Frame frame = render_frame(contexts->list[i], recipe, region);
            expect_same(frame_matches(&frame, &expected), contexts->list[i], recipe, "tiles");
            frame_release(&frame);
        }
        frame_release(&expected);
    }
    rw_recipe_destroy(recipe);
    rw_context_destroy(stand_in);
    rw_context_destroy(reference);
}

static void every_simd_width_and_thread_count_matches(void **state) {
    (void)state;
    Contexts contexts = every_cpu();
    check_random_recipes(&contexts, random_recipe, 0, CPU_RECIPES);
    close_contexts(&contexts);
}

/* STACKS=FIRST,COUNT in the environment asks for others than the usual ones. */
static void check_stacks(Contexts contexts, uint64_t first, uint64_t count) {
    char *asked = getenv("STACKS");
    if (asked) first = strtoull(asked, &asked, 10);
    if (asked && *asked) count = strtoull(asked + 1, NULL, 10);
    check_random_recipes(&contexts, random_stack, first, count);
    close_contexts(&contexts);
}

static void stacks_match_on_every_cpu(void **state) {
    (void)state;
    check_stacks(every_cpu(), 0, CPU_STACKS);
}

static void cpu_tiles_match(void **state) {
    (void)state;
    static const uint32_t large[][2] = {{257, 257}, {255, 3}, {256, 5},
                                        {3, 256},   {521, 7}, {5, 523}};
    Contexts contexts = every_cpu();
    check_tile_edges(&contexts, "", large, COUNT_OF(large));
    check_tile_edges(&contexts, "warp=0.7 warp-levels=3 ridge=squared", large, COUNT_OF(large));
    const char *eroded = "erosion=1 erosion-levels=2";
    rw_recipe *recipe = make_recipe("spacing=8 %s", eroded);
    uint32_t side = rw_recipe_piece_size(recipe) + 1;
    rw_recipe_destroy(recipe);
    const uint32_t strips[][2] = {{side, 5}, {5, side}};
    check_tile_edges(&contexts, eroded, strips, COUNT_OF(strips));
    close_contexts(&contexts);
}

/* Each recipe costs a software driver the compiling of its pipelines, so each gets only a few. */
static void check_device(const char *name, uint64_t first_seed, uint64_t count) {
    static const uint32_t large[][2] = {{1025, 9}, {1023, 3}, {1024, 8}, {17, 513}, {3, 512}};
    Contexts contexts = device_named(name);
    check_random_recipes(&contexts, random_recipe, first_seed, count);
    check_tile_edges(&contexts, "warp=0.7", large, COUNT_OF(large));
    close_contexts(&contexts);
}

static void lavapipe_matches(void **state) {
    (void)state;
    check_device("llvmpipe", 1000, LAVAPIPE_RECIPES);
}

static void stacks_match_on_lavapipe(void **state) {
    (void)state;
    check_stacks(device_named("llvmpipe"), 1000, LAVAPIPE_STACKS);
}

static void swiftshader_matches(void **state) {
    (void)state;
    assert_int_equal(setenv("VK_ICD_FILENAMES", SWIFTSHADER, 1), 0);
    check_device("SwiftShader", 2000, SWIFTSHADER_RECIPES);
}

static void stacks_match_on_swiftshader(void **state) {
    (void)state;
    assert_int_equal(setenv("VK_ICD_FILENAMES", SWIFTSHADER, 1), 0);
    check_stacks(device_named("SwiftShader"), 2001, SWIFTSHADER_STACKS);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_simd_width_and_thread_count_matches),
        cmocka_unit_test(stacks_match_on_every_cpu),
        cmocka_unit_test(cpu_tiles_match),
        cmocka_unit_test(lavapipe_matches),
        cmocka_unit_test(stacks_match_on_lavapipe),
        cmocka_unit_test(swiftshader_matches),
        cmocka_unit_test(stacks_match_on_swiftshader),
    };
    /* A sanitizer would mostly watch its compiler, and test_vulkan runs it there already. */
    if (SANITIZED) cmocka_set_skip_filter("*swiftshader*");
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
