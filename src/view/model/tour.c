#include "view/model/tour.h"

static const TourStep steps[TOUR_STEP_COUNT] = {
    {"The warp", "warp", "0", "1", "off", RW_LAYER_TERRAIN,
     .idea = "Plain noise makes round, evenly spread hills. A warp leaves the noise alone and "
             "changes where it is read: each point p gets the height at F(p) = p + Warp · q(p), "
             "where q is a second, smooth noise.",
     .task = "Drag Warp up from 0, and the hills stretch into swirls. Move the cursor over the "
             "map: the probe's arrow runs from p to F(p)."},
    {"The Jacobian, J", "warp", "0.3", "1", "off", RW_LAYER_TERRAIN, .shows_square = true,
     .idea = "F bends a straight grid, but so smoothly that a small square stays a parallelogram. "
             "Its two sides are the columns of the Jacobian, J: how far F(p) moves for a step of p "
             "along x, and along y.",
     .task = "Move the cursor, and watch the square. With Warp at 0, J is the identity."},
    {"det J, and the first fold", "warp", "0.3", "1", "off", RW_LAYER_DETJ, .shows_square = true,
     .idea = "For J = [a b; c d], det J = ad − bc is the square's new area. At 1 it is as it was, "
             "and at 0 it is flat. Below 0 it has turned over: the plane is folded there, and the "
             "same noise shows three times, once mirrored.",
     .task = "Raise Warp until the first pink shows in the ring."},
    {"Levels", "warp-levels", "0.6", "1", "off", RW_LAYER_TERRAIN,
     .idea = "A point that has been moved can be moved again. Each level has a noise of its own, "
             "and reads it where the level before left off: p0 → p1 → p2 → p3. By the chain rule "
             "their Jacobians multiply, so folds come sooner.",
     .task =
         "Raise Warp levels, and the probe's chain gains a link for each. Watch Folded, below."},
    {"The ridge", "ridge", "0.6", "2", "off", RW_LAYER_TERRAIN,
     .idea = "The noise n passes through zero along winding lines. Taking 1 − |n| turns those "
             "lines into sharp crests. Squaring that narrows the crests and widens the valleys.",
     .task = "Set Ridge to abs, then to squared. The slope changes, but det J does not: the ridge "
             "acts on heights, after the warp has moved the points."},
    {"Shading changes no height", "light", "1", "2", "squared", RW_LAYER_TERRAIN,
     .frees_layer = true,
     .idea = "Light and color are readings of the heights, and so is every layer. With the light "
             "from the south, ridges even look like valleys.",
     .task = "Drag Light azimuth, and try other layers. The fingerprint, a hash of every height, "
             "stays the same."}};

rw_status tour_open(Tour *tour, rw_error *error) {
    rw_status status = document_create(&tour->lesson, &(RecipeRequest){.preset = "lesson"}, error);
    if (status != RW_OK) return status;
    status = warp_study_create(&tour->study, &tour->lesson, error);
    if (status != RW_OK) document_destroy(&tour->lesson);
    return status;
}

void tour_close(Tour *tour) {
    tour->step = 0;
    warp_study_destroy(&tour->study);
    document_destroy(&tour->lesson);
}

const TourStep *tour_step(const Tour *tour) {
    return &steps[tour->step - 1];
}

void tour_go_to_step(Tour *tour, int step) {
    tour->step = step;
    document_reset(&tour->lesson);
    (void)document_set(&tour->lesson, "warp", tour_step(tour)->warp, NULL);
    (void)document_set(&tour->lesson, "warp-levels", tour_step(tour)->levels, NULL);
    (void)document_set(&tour->lesson, "ridge", tour_step(tour)->ridge, NULL);
}

bool tour_holds_layer(const Tour *tour) {
    return tour->step > 0 && !tour_step(tour)->frees_layer;
}

bool tour_shows_square(const Tour *tour) {
    return tour->step > 0 && tour_step(tour)->shows_square;
}
