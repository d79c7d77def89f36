/* Renders each case on the reference and on every other back end, and compares the bits. */
#include "cli/brief_recipe.h"
#include "cli/verify/cases.h"
#include "cli/verify/report.h"
#include "os/place.h"

#include <string.h>

/* Two captures are held at once, each of about 100 bytes a sample, and 4 more for each step. */
enum { MAX_WINDOW_SIDE = 2048, STEPS_AT_FULL_SIZE = 32 };

typedef struct Verification {
    const Arguments *arguments;
    Tolerances tolerances;
    const char *folder; /* for difference images, or NULL */
    rw_context *reference;
    Runners runners;
    json_t *cases; /* NULL for a report in text */
    size_t case_count, failures;
} Verification;

static rw_status write_differences(const char *folder, const char *name, const char *label,
                                   const Capture *capture, const Capture *reference,
                                   const Comparison *comparison, rw_error *error) {
    rw_status status = RW_OK;
    for (size_t index = 0; status == RW_OK && index < capture->sheet_count; index++) {
        const CapturedSheet *sheet = &capture->sheets[index];
        if (comparison->sheets[index].texels == 0) continue;
        Path path = path_format("%s/%s.%s.%s.%s.png", folder, name, label, sheet->layer,
                                sheet_encoding(sheet));
        status = make_folders(path.text, error);
        if (status != RW_OK) break;
        status = write_difference(path.text, sheet, &reference->sheets[index],
                                  comparison->sheets[index].largest, error);
    }
    return status;
}

static rw_status judge(Verification *verification, const char *name, const char *label,
                       const Capture *capture, const Capture *reference, rw_error *error) {
    Comparison comparison = compare_captures(capture, reference, &verification->tolerances);
    verification->failures += !comparison.total.passed;
    if (verification->cases) {
        json_t *entry = json_array_get(verification->cases, verification->case_count - 1);
        json_t *result = comparison_json(label, capture, &comparison);
        if (json_array_append_new(json_object_get(entry, "results"), result)) {
            return fail_no_memory(error);
        }
    } else {
        print_comparison(label, capture, &comparison);
    }
    if (!verification->folder) return RW_OK;
    return write_differences(verification->folder, name, label, capture, reference, &comparison,
                             error);
}

static rw_status verify_case(Verification *verification, Case subject, const rw_recipe *recipe,
                             rw_error *error) {
    rw_region window = subject.window;
    Capture reference;
    rw_status status = capture_take(verification->reference, recipe, window, &reference, error);
    verification->case_count++;
    if (status == RW_OK && verification->cases) {
        json_t *entry = case_json(subject.name, subject.recipe, window, &reference);
        if (json_array_append_new(verification->cases, entry)) status = fail_no_memory(error);
    } else if (status == RW_OK) {
        print_case(subject.name, subject.recipe, window, &reference);
    }
    for (size_t index = 0; status == RW_OK && index < verification->runners.count; index++) {
        const Runner *runner = &verification->runners.list[index];
        Capture capture;
        rw_error cause;
        if (capture_take(runner->context, recipe, window, &capture, &cause) == RW_OK) {
            status = judge(verification, subject.name, runner->label, &capture, &reference, error);
        } else {
            status =
                fail(error, RW_FAILED, "%s on %s: %s", subject.name, runner->label, cause.message);
        }
        capture_release(&capture);
    }
    capture_release(&reference);
    return status;
}

static rw_status check_window(const rw_recipe *recipe, const rw_region *window, rw_error *error) {
    uint32_t side = MAX_WINDOW_SIDE;
    for (size_t steps = rw_recipe_step_count(recipe); steps > STEPS_AT_FULL_SIZE; steps /= 4)
        side /= 2;
    if ((uint64_t)window->width * window->height <= (uint64_t)side * side) return RW_OK;
    return fail(error, RW_INVALID,
                "%ux%u samples are more than the %ux%u that verify compares at once; "
                "choose a part with --window X,Y,W,H",
                window->width, window->height, side, side);
}

static rw_status verify_own_recipe(Verification *verification, rw_error *error) {
    Case subject = {.name = "recipe", .recipe = "as given"};
    rw_recipe *recipe = NULL;
    rw_status status = open_recipe(verification->arguments, &recipe, &subject.window, error);
    if (status == RW_OK) status = check_window(recipe, &subject.window, error);
    if (status == RW_OK && (uint64_t)subject.window.width * subject.window.height > 1u << 17) {
        note("the reference is slow; --window 0,0,128,128 gives a quick answer");
    }
    if (status == RW_OK) status = verify_case(verification, subject, recipe, error);
    rw_recipe_destroy(recipe);
    return status;
}

static rw_status verify_matrix(Verification *verification, rw_error *error) {
    const Arguments *arguments = verification->arguments;
    rw_status status = RW_OK;
    for (size_t index = 0; status == RW_OK && case_at(index); index++) {
        Case subject = *case_at(index);
        if (!is_selected(arguments, "only", subject.name)) continue;
        rw_recipe *recipe = NULL;
        status = brief_recipe_create(subject.recipe, &recipe, error);
        if (status == RW_OK && option_text(arguments, "window")) {
            status =
                value_region("window", option_text(arguments, "window"), &subject.window, error);
            if (status == RW_OK) status = check_window(recipe, &subject.window, error);
        }
        if (status == RW_OK) status = verify_case(verification, subject, recipe, error);
        rw_recipe_destroy(recipe);
    }
    return status;
}

static bool names_a_recipe(const Arguments *arguments) {
    for (size_t index = 0; index < arguments->flag_count; index++) {
        if (is_recipe_flag(arguments->flags[index].name)) return true;
    }
    return arguments->recipe_file || option_text(arguments, "preset") ||
           option_text(arguments, "target");
}

static const char *case_name(size_t index) {
    return case_at(index) ? case_at(index)->name : NULL;
}

static rw_status prepare(Verification *verification, rw_error *error) {
    const Arguments *arguments = verification->arguments;
    if (names_a_recipe(arguments) && option_text(arguments, "only")) {
        return fail(error, RW_INVALID,
                    "--only chooses built-in cases, so it cannot go with a recipe");
    }
    rw_status status = check_selection(arguments, "only", case_name, error);
    if (status == RW_OK) status = read_tolerances(arguments, &verification->tolerances, error);
    if (status == RW_OK && verification->folder) status = name_check(verification->folder, error);
    rw_context_options filter;
    if (status == RW_OK) status = read_context_options(arguments, &filter, error);
    if (status != RW_OK) return status;
    if (filter.backend == RW_BACKEND_REFERENCE) {
        return fail(error, RW_INVALID,
                    "--backend is reference, which verify compares the others with; "
                    "use cpu or vulkan");
    }
    filter.allow_inexact = true; /* a device that fails the start-up check is there to be judged */
    uint32_t many_threads = processor_count() < 2 ? 2 : processor_count();
    status = runners_open(&filter, many_threads, &verification->runners, error);
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_REFERENCE;
    return status == RW_OK ? rw_context_create(&options, &verification->reference, error) : status;
}

static rw_status conclude(const Verification *verification, rw_error *error) {
    const Runners *runners = &verification->runners;
    rw_status status = RW_OK;
    if (verification->cases) {
        status =
            print_json(json_pack("{sb so sO}", "passed", verification->failures == 0, "backends",
                                 runners_json(runners), "cases", verification->cases),
                       error);
    } else {
        putchar('\n');
        runners_print(runners);
    }
    size_t total = verification->case_count * runners->count;
    bool tolerant = verification->tolerances.given;
    if (status == RW_OK && verification->failures > 0) {
        (void)fflush(stdout);
        return fail(error, RW_FAILED, "%zu of %zu comparisons differ from the reference%s",
                    verification->failures, total, tolerant ? " past the tolerance" : "");
    }
    if (!verification->cases) {
        printf("\nPassed: %zu of %zu comparisons match the reference %s.\n", total, total,
               tolerant ? "within the tolerance" : "bit for bit");
    }
    return status;
}

static rw_status run_verify(const Arguments *arguments, rw_error *error) {
    Verification verification = {arguments, .folder = option_text(arguments, "differences")};
    rw_status status = prepare(&verification, error);
    if (status == RW_OK && option_text(arguments, "json")) {
        verification.cases = json_array();
        if (!verification.cases) status = fail_no_memory(error);
    }
    if (status == RW_OK) {
        status = names_a_recipe(arguments) ? verify_own_recipe(&verification, error)
                                           : verify_matrix(&verification, error);
    }
    if (status == RW_OK) status = conclude(&verification, error);
    json_decref(verification.cases);
    rw_context_destroy(verification.reference);
    runners_close(&verification.runners);
    return status;
}

const Command verify_command = {
    .name = "verify",
    .summary = "Compare every back end with the reference, bit for bit",
    .details = "Renders every layer and step and some point queries, for built-in cases or for the "
               "recipe\ngiven, and exits 1 on any difference. --backend, --simd, --threads and "
               "--device narrow the\nback ends.",
    .takes = TAKES_RECIPE | TAKES_CONTEXT | TAKES_WINDOW | TAKES_JSON,
    .options =
        (const Option[]){
            {"only", "CASE,...", "The built-in cases to run (default all)."},
            {"tolerance", "LAYER=LIMIT,...",
             "Absolute differences to accept (default 0), as height=0.01,all.picture=1."},
            {"differences", "DIR", "Write an image there for each layer that differs."},
            {0},
        },
    .run = run_verify,
};
