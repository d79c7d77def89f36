#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = 12, GUARD = 0xa5 };

static rw_context *open_context(const rw_context_options *options) {
    rw_context *context = NULL;
    rw_error error;
    assert_ok(rw_context_create(options, &context, &error), &error);
    return context;
}

rw_context *make_context(rw_backend backend) {
    rw_context_options options = rw_context_defaults();
    options.backend = backend;
    return open_context(&options);
}

rw_context *make_cpu_context(rw_simd simd, uint32_t threads) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.simd = simd;
    options.threads = threads;
    return open_context(&options);
}

int open_cpu(void **state) {
    *state = make_cpu_context(RW_SIMD_AUTO, 2);
    return 0;
}

int close_cpu(void **state) {
    rw_context_destroy(*state);
    return 0;
}

static void render_outputs(rw_context *context, const rw_recipe *recipe, rw_region region,
                           const rw_output *outputs, size_t count) {
    rw_error error;
    if (rw_render(context, recipe, region, outputs, count, &error) == RW_OK) return;
    show_recipe(recipe);
    fail_test("%s: %s", rw_context_describe(context).name, error.message);
}

void *render_layer(rw_context *context, const rw_recipe *recipe, rw_region region, rw_layer layer,
                   rw_encoding encoding) {
    size_t count = (size_t)region.width * region.height;
    rw_output output = {layer, encoding, allocate(count, rw_sample_bytes(layer, encoding)), 0};
    render_outputs(context, recipe, region, &output, 1);
    return output.samples;
}

float *render_data(rw_context *context, const rw_recipe *recipe, rw_region region, rw_layer layer) {
    return render_layer(context, recipe, region, layer, RW_DATA);
}

float *render_heights(rw_context *context, const rw_recipe *recipe) {
    return render_data(context, recipe, rw_recipe_region(recipe), RW_LAYER_HEIGHT);
}

void sample_points(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                   size_t count, rw_sample *samples) {
    rw_error error;
    assert_ok(rw_query(context, recipe, points, count, samples, &error), &error);
}

rw_stats measure_region(rw_context *context, const rw_recipe *recipe, rw_region region) {
    rw_stats stats;
    rw_error error;
    assert_ok(rw_measure(context, recipe, region, RW_LAYER_TERRAIN, &stats, &error), &error);
    return stats;
}

rw_stats measure_image(rw_context *context, const rw_recipe *recipe) {
    return measure_region(context, recipe, rw_recipe_region(recipe));
}

rw_trace probe_point(rw_context *context, const rw_recipe *recipe, double x, double y) {
    rw_trace trace;
    rw_error error;
    assert_ok(rw_probe(context, recipe, (rw_point){x, y}, &trace, &error), &error);
    return trace;
}

static void add_layer(Frame *frame, rw_layer layer) {
    for (rw_encoding encoding = RW_DATA; encoding <= RW_PICTURE; encoding++) {
        size_t sample_bytes = rw_sample_bytes(layer, encoding);
        if (sample_bytes == 0) continue;
        size_t row_bytes = sample_bytes * frame->region.width + GUARD_BYTES;
        void *samples = allocate(frame->region.height, row_bytes);
        memset(samples, GUARD, frame->region.height * row_bytes);
        assert_true(frame->output_count < RW_MAX_OUTPUTS);
        frame->outputs[frame->output_count++] = (rw_output){layer, encoding, samples, row_bytes};
    }
}

Frame frame_allocate(rw_region region) {
    Frame frame = {.region = region};
    for (rw_layer layer = 0; layer < RW_LAYER_COUNT; layer++) add_layer(&frame, layer);
    return frame;
}

Frame frame_of_steps(const rw_recipe *recipe, rw_region region) {
    Frame frame = {.region = region};
    add_layer(&frame, RW_LAYER_HEIGHT);
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++)
        add_layer(&frame, (rw_layer)(RW_LAYER_FIRST_STEP + index));
    return frame;
}

void frame_fill(rw_context *context, const rw_recipe *recipe, const Frame *frame) {
    render_outputs(context, recipe, frame->region, frame->outputs, frame->output_count);
}

void frame_release(Frame *frame) {
    for (size_t index = 0; index < frame->output_count; index++) {
        free(frame->outputs[index].samples);
    }
    frame->output_count = 0;
}

Frame render_frame(rw_context *context, const rw_recipe *recipe, rw_region region) {
    Frame frame = frame_allocate(region);
    frame_fill(context, recipe, &frame);
    return frame;
}

static bool output_matches(const Frame *part, const Frame *whole, size_t index) {
    const rw_output *ours = &part->outputs[index];
    const rw_output *theirs = &whole->outputs[index];
    const char *name = rw_layer_describe(ours->layer)->name;
    const char *kind = ours->encoding == RW_DATA ? "data" : "picture";
    size_t sample_bytes = rw_sample_bytes(ours->layer, ours->encoding);
    size_t used = sample_bytes * part->region.width;
    size_t left = (size_t)(part->region.x - whole->region.x);
    size_t top = (size_t)(part->region.y - whole->region.y);
    for (size_t row = 0; row < part->region.height; row++) {
        const uint8_t *got = (const uint8_t *)ours->samples + row * ours->row_bytes;
        const uint8_t *expected = (const uint8_t *)theirs->samples +
                                  (top + row) * theirs->row_bytes + left * sample_bytes;
        size_t from = memcmp(got, expected, used) == 0 ? used : 0;
        for (size_t at = from; at < ours->row_bytes; at++) {
            if (got[at] == (at < used ? expected[at] : GUARD)) continue;
            print_error("output %zu, %s %s, %s at column %zu, row %zu of %d,%d,%u,%u\n", index,
                        name, kind, at < used ? "differs" : "is written past its row",
                        at / sample_bytes, row, part->region.x, part->region.y, part->region.width,
                        part->region.height);
            return false;
        }
    }
    return true;
}

bool frame_matches(const Frame *part, const Frame *whole) {
    rw_region inner = part->region;
    rw_region outer = whole->region;
    assert_true(inner.x >= outer.x && inner.y >= outer.y);
    assert_true((int64_t)inner.x + inner.width <= (int64_t)outer.x + outer.width);
    assert_true((int64_t)inner.y + inner.height <= (int64_t)outer.y + outer.height);
    assert_int_equal(part->output_count, whole->output_count);
    bool matches = true;
    for (size_t index = 0; index < part->output_count; index++) {
        matches &= output_matches(part, whole, index);
    }
    return matches;
}
