/* The steps through domain warping and its Jacobian. Each frees a control, and holds the rest. */
#ifndef VIEW_MODEL_TOUR_H
#define VIEW_MODEL_TOUR_H

#include "view/model/warp_study.h"

enum { TOUR_STEP_COUNT = 6 };

typedef struct TourStep {
    const char *title;
    const char *key; /* of the free control */
    const char *warp, *levels, *ridge;
    rw_layer layer;
    bool shows_square; /* and the grid */
    bool frees_layer;
    const char *idea, *task;
} TourStep;

typedef struct Tour {
    int step; /* from 1; 0 when there is no tour */
    Document lesson;
    WarpStudy study;
    WarpedSquare square; /* as it was last shown */

    /* The user's, to go back to. */
    rw_layer layer;
    int camera;
    bool shows_probe;
} Tour;

/* On failure there is nothing to close. */
rw_status tour_open(Tour *tour, rw_error *error);
void tour_close(Tour *tour);

/* These two are for a tour that is open. */
void tour_go_to_step(Tour *tour, int step);
const TourStep *tour_step(const Tour *tour);

bool tour_holds_layer(const Tour *tour);
bool tour_shows_square(const Tour *tour);

#endif
