/* What the C tests share, cmocka included. Each call fails the running test instead of returning an
   error, so it may be made only on the test's own thread. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "ridgewarp.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Under AddressSanitizer all takes about four times as long, so the longest tests try less. */
#ifdef __SANITIZE_ADDRESS__
enum { SANITIZED = true };
#else
enum { SANITIZED = false };
#endif

/* ---- Checks (checks.c) ---- */

/* As fail_msg, but known to compilers and analyzers not to return. */
#define fail_test(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);

/* assert_ok(rw_render(..., &error), &error) shows the error's message. */
#define assert_ok(status, error) check_ok(status, error, __FILE__, __LINE__)
void check_ok(rw_status status, const rw_error *error, const char *file, int line);

/* Both compare doubles, and fail on NaN. */
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);

#define assert_says(message, phrase) check_says(message, phrase, __FILE__, __LINE__)
void check_says(const char *message, const char *phrase, const char *file, int line);

/* Zeroed, never NULL; release with free. */
void *allocate(size_t count, size_t size);

/* ---- Recipes (recipes.c) ---- */

/* make_recipe("preset=lesson seed=%d mask=@sketch", 3): see cli/brief_recipe.h. */
rw_recipe *make_recipe(const char *format, ...) PRINTF_LIKE(1);
void change_recipe(rw_recipe *recipe, const char *format, ...) PRINTF_LIKE(2);

/* From the text of a file, which messages call a.ini. */
rw_recipe *parse_recipe(const char *text);
rw_recipe *clone_recipe(const rw_recipe *recipe);

/* Printed and parsed again, so it shares no survey with the original, and has nothing attached. */
rw_recipe *reprint_recipe(const rw_recipe *recipe);

/* One of the numbers in effect for a key. */
double recipe_number(const rw_recipe *recipe, const char *key, size_t component);

/* Prints the recipe on standard error, to explain a failure. */
void show_recipe(const rw_recipe *recipe);

/* ---- Chance (random_recipe.c) ---- */

typedef struct Random {
    uint64_t state; /* any seed */
} Random;

uint32_t random_below(Random *random, uint32_t bound);
double random_between(Random *random, double low, double high);

/* A renderable recipe that may use any feature. Erosion is on exactly when asked for, with cells
   no finer than the samples, so that the reference can keep up. */
rw_recipe *random_recipe(uint64_t seed, bool eroded);

/* The same with several steps near its first samples, and now and then `fit` (random_steps.c). */
rw_recipe *random_stack(uint64_t seed, bool eroded);

/* ---- Rendering (rendering.c) ---- */

rw_context *make_context(rw_backend backend);
rw_context *make_cpu_context(rw_simd simd, uint32_t threads);

/* cmocka fixtures: the state is a CPU context. */
int open_cpu(void **state);
int close_cpu(void **state);

/* These return the samples without gaps; release with free. */
void *render_layer(rw_context *context, const rw_recipe *recipe, rw_region region, rw_layer layer,
                   rw_encoding encoding);
float *render_data(rw_context *context, const rw_recipe *recipe, rw_region region, rw_layer layer);
float *render_heights(rw_context *context, const rw_recipe *recipe); /* of the whole image */

void sample_points(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                   size_t count, rw_sample *samples);
rw_stats measure_region(rw_context *context, const rw_recipe *recipe, rw_region region);
rw_stats measure_image(rw_context *context, const rw_recipe *recipe);
rw_trace probe_point(rw_context *context, const rw_recipe *recipe, double x, double y);

/* Every layer in every encoding that it has, with guard bytes after each row. */
typedef struct Frame {
    rw_region region;
    size_t output_count;
    rw_output outputs[RW_MAX_OUTPUTS];
} Frame;

Frame frame_allocate(rw_region region);

/* Or the heights, and the fields of a recipe's steps. */
Frame frame_of_steps(const rw_recipe *recipe, rw_region region);
void frame_fill(rw_context *context, const rw_recipe *recipe, const Frame *frame);

void frame_release(Frame *frame);

/* Allocates a frame and fills it with one rw_render. */
Frame render_frame(rw_context *context, const rw_recipe *recipe, rw_region region);

/* Whether `part` has the bits of `whole` over its own region, which must lie within the other's,
   and its guard bytes are intact. Prints the first difference of each output. */
bool frame_matches(const Frame *part, const Frame *whole);

/* ---- Statistics (statistics.c) ---- */

double mean_of(const float *values, size_t count);
double deviation_of(const float *values, size_t count);
double correlation_of(const float *first, const float *second, size_t count);

/* Sorts the values, and interpolates linearly between ranks. */
double quantile_of(float *values, size_t count, double fraction);

#endif
