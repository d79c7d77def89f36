/* Checks the published test vectors on the reference and on each instruction set present.

       vectors FILE...          exits 0 only if every fingerprint holds
       vectors --fast FILE...   the same without the reference, which takes most of the time
       vectors --best FILE...   the same on the best instruction set alone
       vectors --print FILE     prints the file with the reference's fingerprints

   README.md describes the files. This needs the C library, xxhash.h, libridgewarp, recipe_text.c
   and src/cli/brief_recipe.c. */
#include "recipe_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_CONTEXTS = 8, MAX_SIDE = 4096 };

typedef struct Vector {
    int line;
    char name[64], pinned[128];
    bool points;
    rw_output output;
    size_t bytes;
} Vector;

typedef struct Checker {
    bool printing, fast, best;
    size_t context_count;
    rw_context *contexts[MAX_CONTEXTS];
    const char *path;
    char version[16];
    rw_recipe *recipe;
    rw_region window;
    size_t vector_count;
    Vector vectors[RW_MAX_OUTPUTS]; /* adjacent lines wait here, to share one render */
    int checks, failures;
    rw_error error;
} Checker;

static rw_status refuse(Checker *checker, rw_status status, const char *message) {
    (void)snprintf(checker->error.message, sizeof checker->error.message, "%s", message);
    return status;
}

static rw_status open_contexts(Checker *checker) {
    rw_status status = RW_OK;
    for (rw_simd simd = RW_SIMD_AUTO; status == RW_OK && rw_simd_name(simd); simd++) {
        bool only_one = checker->printing || checker->best;
        if (simd != RW_SIMD_AUTO && (only_one || !rw_simd_available(simd))) continue;
        if (simd == RW_SIMD_AUTO && checker->fast) continue;
        rw_context_options options = rw_context_defaults();
        options.backend =
            simd == RW_SIMD_AUTO && !checker->best ? RW_BACKEND_REFERENCE : RW_BACKEND_CPU;
        options.simd = simd;
        status = rw_context_create(&options, &checker->contexts[checker->context_count++],
                                   &checker->error);
    }
    return status;
}

/* Queries the positions of the window's samples. */
static rw_status query_window(Checker *checker, rw_context *context, rw_sample *samples) {
    rw_region window = checker->window;
    double origin[RW_MAX_COMPONENTS];
    double spacing[RW_MAX_COMPONENTS];
    rw_recipe_numbers(checker->recipe, "origin", origin);
    rw_recipe_numbers(checker->recipe, "spacing", spacing);
    size_t count = (size_t)window.width * window.height;
    rw_point *points = malloc(count * sizeof *points);
    if (!points) return refuse(checker, RW_NO_MEMORY, "out of memory");
    for (size_t index = 0; index < count; index++) {
        /* Volatile, so that no compiler fuses the multiplication with the addition. */
        size_t row = index / window.width;
        volatile double x = (window.x + (double)(index % window.width)) * spacing[0];
        volatile double y = (window.y + (double)row) * spacing[0];
        points[index] = (rw_point){origin[0] + x, origin[1] + y};
    }
    rw_status status = rw_query(context, checker->recipe, points, count, samples, &checker->error);
    free(points);
    return status;
}

static Vector named_vector(int line, const char *name, const char *pinned) {
    Vector vector = {.line = line, .points = strcmp(name, "points.data") == 0};
    (void)snprintf(vector.name, sizeof vector.name, "%.63s", name);
    (void)snprintf(vector.pinned, sizeof vector.pinned, "%.127s", pinned);
    return vector;
}

/* `name` is LAYER.data, LAYER.picture or points.data. */
static rw_status add_vector(Checker *checker, int line, char *name, const char *pinned) {
    if (checker->vector_count == RW_MAX_OUTPUTS)
        return refuse(checker, RW_INVALID, "too many fingerprints for one window");
    Vector *vector = &checker->vectors[checker->vector_count++];
    *vector = named_vector(line, name, pinned);
    rw_output *output = &vector->output;
    char *dot = name + strcspn(name, ".");
    output->encoding = strcmp(dot, ".data") == 0 ? RW_DATA : RW_PICTURE;
    *dot = '\0';
    rw_status status = RW_OK;
    if (!vector->points && checker->recipe)
        status = rw_recipe_find_layer(checker->recipe, name, &output->layer, &checker->error);
    if (status != RW_OK) return status;
    size_t sample_bytes =
        vector->points ? sizeof(rw_sample) : rw_sample_bytes(output->layer, output->encoding);
    vector->bytes = sample_bytes * checker->window.width * checker->window.height;
    if (!checker->recipe || vector->bytes == 0) {
        return refuse(checker, RW_INVALID,
                      "a fingerprint needs a recipe, a window and an encoding");
    }
    output->samples = malloc(vector->bytes);
    return output->samples ? RW_OK : refuse(checker, RW_NO_MEMORY, "out of memory");
}

static rw_status compute_vectors(Checker *checker, rw_context *context) {
    rw_output outputs[RW_MAX_OUTPUTS];
    size_t count = 0;
    rw_status status = RW_OK;
    for (size_t index = 0; status == RW_OK && index < checker->vector_count; index++) {
        const Vector *vector = &checker->vectors[index];
        memset(vector->output.samples, 0xa5, vector->bytes);
        if (vector->points) {
            status = query_window(checker, context, vector->output.samples);
        } else {
            outputs[count++] = vector->output;
        }
    }
    if (status != RW_OK || count == 0) return status;
    return rw_render(context, checker->recipe, checker->window, outputs, count, &checker->error);
}

static void judge(Checker *checker, const Vector *vector, const char *found, const char *where) {
    checker->checks++;
    if (checker->printing) {
        printf("%-20s %s\n", vector->name, found);
    } else if (strcmp(found, vector->pinned) != 0) {
        printf("%s:%d: %s is %s %s, not %s\n", checker->path, vector->line, vector->name, found,
               where, vector->pinned);
        checker->failures++;
    }
}

static void judge_hash(Checker *checker, const rw_context *context, const Vector *vector,
                       uint64_t found) {
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, found);
    char where[400];
    (void)snprintf(where, sizeof where, "on %s", rw_context_describe(context).name);
    judge(checker, vector, hash, where);
}

/* `key` is KEY.value. */
static rw_status judge_value(Checker *checker, int line, char *key, const char *pinned) {
    Vector vector = named_vector(line, key, pinned);
    *strrchr(key, '.') = '\0';
    double numbers[RW_MAX_COMPONENTS];
    size_t count = checker->recipe ? rw_recipe_numbers(checker->recipe, key, numbers) : 0;
    if (count == 0) return refuse(checker, RW_INVALID, "a value needs a recipe and a number's key");
    char found[sizeof vector.pinned];
    size_t length = 0;
    for (size_t index = 0; index < count; index++) {
        length += (size_t)snprintf(found + length, sizeof found - length, "%s%.17g",
                                   index > 0 ? "," : "", numbers[index]);
    }
    judge(checker, &vector, found, "in effect");
    return RW_OK;
}

static bool hash_instances(const rw_instance *instances, size_t count, void *state) {
    for (const rw_instance *each = instances; each < instances + count; each++)
        XXH3_64bits_update(state, each, offsetof(rw_instance, size) + sizeof each->size);
    return true;
}

/* `name` is STEP.scatter. */
static rw_status judge_scatter(Checker *checker, int line, char *name, const char *pinned) {
    Vector vector = named_vector(line, name, pinned);
    *strchr(name, '.') = '\0';
    if (!checker->recipe) return refuse(checker, RW_INVALID, "a fingerprint needs a recipe");
    for (size_t at = 0; at < checker->context_count; at++) {
        XXH3_state_t state;
        XXH3_64bits_reset(&state);
        rw_status status = rw_scatter(checker->contexts[at], checker->recipe, name, checker->window,
                                      hash_instances, &state, &checker->error);
        if (status != RW_OK) return status;
        judge_hash(checker, checker->contexts[at], &vector, XXH3_64bits_digest(&state));
    }
    return RW_OK;
}

/* Checks the waiting vectors unless `status` is already a failure, and lets them go. */
static rw_status settle_vectors(Checker *checker, rw_status status) {
    for (size_t at = 0; status == RW_OK && at < checker->context_count; at++) {
        status = compute_vectors(checker, checker->contexts[at]);
        for (size_t index = 0; status == RW_OK && index < checker->vector_count; index++) {
            const Vector *vector = &checker->vectors[index];
            judge_hash(checker, checker->contexts[at], vector,
                       XXH3_64bits(vector->output.samples, vector->bytes));
        }
    }
    while (checker->vector_count > 0)
        free(checker->vectors[--checker->vector_count].output.samples);
    return status;
}

static rw_status read_window(Checker *checker, char *text) {
    long numbers[4];
    for (int index = 0; index < 4; index++) {
        numbers[index] = strtol(text, &text, 10);
        bool sized = index < 2 || (numbers[index] >= 1 && numbers[index] <= MAX_SIDE);
        if (!sized || *text++ != (index < 3 ? ',' : '\0')) {
            return refuse(checker, RW_INVALID, "a window is X,Y,W,H, with sides of 1 to 4096");
        }
    }
    checker->window = (rw_region){(int32_t)numbers[0], (int32_t)numbers[1], (uint32_t)numbers[2],
                                  (uint32_t)numbers[3]};
    return RW_OK;
}

static rw_status read_setting(Checker *checker, const char *kind, char *rest) {
    if (strcmp(kind, "window") == 0) return read_window(checker, rest);
    if (strcmp(kind, "version") == 0) {
        (void)snprintf(checker->version, sizeof checker->version, "%.15s", rest);
        return RW_OK;
    }
    if (strcmp(kind, "recipe") != 0) return refuse(checker, RW_INVALID, "unknown kind of line");
    rw_recipe_destroy(checker->recipe);
    checker->recipe = NULL;
    return parse_vector_recipe(checker->path, checker->version, rest, &checker->recipe,
                               &checker->error);
}

static rw_status read_line(Checker *checker, int line, char *text) {
    text[strcspn(text, "\r\n")] = '\0';
    size_t length = strcspn(text, " ");
    const char *dot = *text == '#' ? NULL : memchr(text, '.', length);
    size_t ending = strlen(".value");
    bool is_value =
        dot && length > ending && strncmp(text + length - ending, ".value", ending) == 0;
    bool is_scatter = dot && strncmp(dot, ".scatter", strlen(".scatter")) == 0;
    rw_status status = dot && !is_value && !is_scatter ? RW_OK : settle_vectors(checker, RW_OK);
    if (status != RW_OK) return status;
    if (checker->printing && !dot) puts(text);
    if (*text == '#' || *text == '\0') return RW_OK;
    char *rest = text + length + strspn(text + length, " ");
    text[length] = '\0';
    if (is_scatter) return judge_scatter(checker, line, text, rest);
    if (is_value) return judge_value(checker, line, text, rest);
    return dot ? add_vector(checker, line, text, rest) : read_setting(checker, text, rest);
}

static bool check_file(Checker *checker, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    checker->path = path;
    checker->version[0] = '\0';
    rw_status status = RW_OK;
    int line = 0;
    for (char text[1024]; status == RW_OK && fgets(text, sizeof text, file);) {
        status = read_line(checker, ++line, text);
    }
    (void)fclose(file);
    status = settle_vectors(checker, status);
    if (status != RW_OK) (void)fprintf(stderr, "%s:%d: %s\n", path, line, checker->error.message);
    rw_recipe_destroy(checker->recipe);
    checker->recipe = NULL;
    return status == RW_OK;
}

int main(int count, char **words) {
    Checker checker = {.printing = count > 1 && strcmp(words[1], "--print") == 0,
                       .fast = count > 1 && strcmp(words[1], "--fast") == 0,
                       .best = count > 1 && strcmp(words[1], "--best") == 0};
    int first = checker.printing || checker.fast || checker.best ? 2 : 1;
    if (first >= count) {
        (void)fputs("usage: vectors [--print | --fast | --best] FILE...\n", stderr);
        return 2;
    }
    bool ran = open_contexts(&checker) == RW_OK;
    if (!ran) (void)fprintf(stderr, "%s\n", checker.error.message);
    for (int index = first; ran && index < count; index++) ran = check_file(&checker, words[index]);
    if (ran && !checker.printing) {
        printf("%d of %d fingerprints hold, on\n", checker.checks - checker.failures,
               checker.checks);
        for (size_t index = 0; index < checker.context_count; index++) {
            printf("  %s\n", rw_context_describe(checker.contexts[index]).name);
        }
    }
    while (checker.context_count > 0) rw_context_destroy(checker.contexts[--checker.context_count]);
    return !ran || checker.failures > 0 || checker.checks == 0;
}
