#include "view/model/warp_study.h"

#include "view/model/base.h"

#include <stdlib.h>

enum { HALVINGS = 10 };

/* Finds the least det J at a strength of the warp, and its place. */
static rw_status find_least(WarpStudy *study, rw_recipe *recipe, double warp, float *least,
                            rw_error *error) {
    float *values = *study->shifts;
    rw_output output = {RW_LAYER_DETJ, RW_DATA, values, 0};
    rw_status status = rw_recipe_set_numbers(recipe, "warp", &warp, 1, error);
    if (status == RW_OK)
        status = rw_render(study->context, recipe, study->image, &output, 1, error);
    if (status != RW_OK) return status;
    size_t found = 0, width = study->image.width;
    for (size_t index = 1; index < width * study->image.height; index++)
        if (values[index] < values[found]) found = index;
    size_t column = found % width, row = found / width;
    double spacing = recipe_number(recipe, "spacing");
    study->weak_place = (rw_point){(double)column * spacing, (double)row * spacing};
    *least = values[found];
    return RW_OK;
}

static rw_status find_first_fold(WarpStudy *study, const Document *document, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->shown);
    double whole = 0, folded = rw_parameter_find("warp")->components[0].maximum;
    rw_status status = RW_OK;
    for (int halving = 0; status == RW_OK && halving < HALVINGS; halving++) {
        double middle = (whole + folded) / 2;
        float least = 0;
        status = find_least(study, recipe, middle, &least, error);
        *(least < 0 ? &folded : &whole) = middle;
    }
    study->first_fold = folded;
    rw_recipe_destroy(recipe);
    return status;
}

rw_status warp_study_create(WarpStudy *study, const Document *document, rw_error *error) {
    *study = (WarpStudy){.image = rw_recipe_region(document->shown)};
    study->shifts =
        allocate((size_t)study->image.width * study->image.height * sizeof *study->shifts);
    rw_context_options options = one_thread_options();
    rw_status status = rw_context_create(&options, &study->context, error);
    if (status == RW_OK) status = find_first_fold(study, document, error);
    if (status != RW_OK) warp_study_destroy(study);
    return status;
}

void warp_study_destroy(WarpStudy *study) {
    rw_context_destroy(study->context);
    free(study->shifts);
    *study = (WarpStudy){0};
}

void warp_study_follow(WarpStudy *study, const Document *document) {
    rw_output output = {RW_LAYER_DISPLACEMENT, RW_DATA, study->shifts, 0};
    if (study->revision != document->revision &&
        rw_render(study->context, document->shown, study->image, &output, 1, NULL) == RW_OK)
        study->revision = document->revision;
}

WarpedSquare warp_square(const WarpStudy *study, const Document *document, rw_point center) {
    static const rw_point halves[SQUARE_CORNERS] = {
        {-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    double scale = recipe_number(document->shown, "scale"), side = SQUARE_SIDE * scale;
    rw_trace middle, trace;
    (void)rw_probe(study->context, document->shown, center, &middle, NULL);
    WarpedSquare square = {
        center, {middle.end[0] * scale, middle.end[1] * scale}, .detj = middle.detj};
    for (int k = 0; k < SQUARE_CORNERS; k++) {
        rw_point corner = {center.x + halves[k].x * side, center.y + halves[k].y * side};
        (void)rw_probe(study->context, document->shown, corner, &trace, NULL);
        double end[2];
        for (int axis = 0; axis < 2; axis++) {
            end[axis] = (trace.end[axis] - middle.end[axis]) / SQUARE_SIDE;
            square.jacobian[axis][0] += end[axis] * halves[k].x;
            square.jacobian[axis][1] += end[axis] * halves[k].y;
        }
        square.corners[k] = (rw_point){end[0], end[1]};
    }
    /* The shoelace formula. */
    for (int k = 0; k < SQUARE_CORNERS; k++) {
        rw_point from = square.corners[k], to = square.corners[(k + 1) % SQUARE_CORNERS];
        square.area += (from.x * to.y - to.x * from.y) / 2;
    }
    return square;
}
