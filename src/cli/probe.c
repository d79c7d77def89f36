#include "cli/command.h"

static void print_trace(rw_point point, const rw_trace *trace) {
    printf("point     %.10g, %.10g m\n", point.x, point.y);
    printf("start     %.6f, %.6f in units of scale\n", trace->start[0], trace->start[1]);
    if (trace->bumped[0] != trace->start[0] || trace->bumped[1] != trace->start[1]) {
        printf("bumped    %.6f, %.6f\n", trace->bumped[0], trace->bumped[1]);
    }
    for (uint32_t level = 0; level < trace->level_count; level++) {
        const float *field = trace->displacements[level];
        printf("level %u   %.6f, %.6f by the field %+.6f, %+.6f\n", level + 1,
               trace->path[level][0], trace->path[level][1], field[0], field[1]);
    }
    printf("end       %.6f, %.6f\n", trace->end[0], trace->end[1]);
    printf("det J     %.6f%s\n", trace->detj, trace->detj < 0 ? " (folded)" : "");
    printf("height    %.9g m\n", trace->sample.height);
    printf("gradient  %.6g, %.6g\n", trace->sample.gradient[0], trace->sample.gradient[1]);
    printf("slope     %.4f degrees\n", trace->slope);
}

static json_t *trace_json(const rw_trace *trace) {
    json_t *displacements = json_array();
    json_t *path = json_array();
    int failures = 0;
    for (uint32_t level = 0; level < trace->level_count; level++) {
        const float *field = trace->displacements[level];
        const double *position = trace->path[level];
        failures |= json_array_append_new(displacements, json_pack("[ff]", field[0], field[1]));
        failures |= json_array_append_new(path, json_pack("[ff]", position[0], position[1]));
    }
    // clang-format off
    json_t *result = json_pack("{s[ff] s[ff] so so s[ff] sf sf s[ff] sf}",
        "start", trace->start[0], trace->start[1],
        "bumped", trace->bumped[0], trace->bumped[1],
        "displacements", displacements,
        "path", path,
        "end", trace->end[0], trace->end[1],
        "detj", trace->detj,
        "height", trace->sample.height,
        "gradient", trace->sample.gradient[0], trace->sample.gradient[1],
        "slope", trace->slope);
    // clang-format on
    if (!failures) return result;
    json_decref(result);
    return NULL;
}

static rw_status run_probe(const Arguments *arguments, rw_error *error) {
    double meters[2];
    if (!parse_reals(arguments->operand, ',', meters, 2)) {
        return fail(error, RW_INVALID, "the point is %s; use X,Y in meters", arguments->operand);
    }
    rw_point point = {meters[0], meters[1]};
    rw_recipe *recipe = NULL;
    rw_context *context = NULL;
    rw_trace trace;
    rw_status status = open_recipe(arguments, &recipe, NULL, error);
    if (status == RW_OK) status = open_context(arguments, rw_work(recipe, 1), &context, error);
    if (status == RW_OK) status = rw_probe(context, recipe, point, &trace, error);
    close_context(context);
    rw_recipe_destroy(recipe);
    if (status != RW_OK) return status;
    if (option_text(arguments, "json")) return print_json(trace_json(&trace), error);
    print_trace(point, &trace);
    return RW_OK;
}

const Command probe_command = {
    .name = "probe",
    .summary = "Follow one world point through the warp to its height",
    .details = "X and Y are in meters; x runs east and y runs south. Each level shows the position "
               "that it\nleads to, and its field before `warp` scales it.",
    .operand = "X,Y",
    .takes = TAKES_RECIPE | TAKES_CONTEXT | TAKES_JSON,
    .run = run_probe,
};
