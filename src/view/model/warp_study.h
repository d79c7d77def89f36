/* What the warp of a small image does to a grid, and to a small square. */
#ifndef VIEW_MODEL_WARP_STUDY_H
#define VIEW_MODEL_WARP_STUDY_H

#include "view/model/document.h"

enum { SQUARE_CORNERS = 4 };

/* In units of `scale`. */
#define SQUARE_SIDE (1.0 / 128)

typedef struct WarpedSquare {
    rw_point center, image;           /* in meters, before and after the warp */
    rw_point corners[SQUARE_CORNERS]; /* from `image`, in sides; clockwise from the northwest */
    double jacobian[2][2];            /* [of][by], by differences across the square */
    double detj;                      /* from the noise's own derivatives */
    double area;                      /* signed, as a share of what it was */
} WarpedSquare;

typedef struct WarpStudy {
    rw_context *context;
    uint64_t revision; /* of the document, that the shifts are of */
    rw_region image;
    float (*shifts)[2];  /* of each sample, in units of `scale` */
    double first_fold;   /* the least `warp` that folds the image */
    rw_point weak_place; /* where it does */
} WarpStudy;

/* The document's image must be small and cheap, and keep its size: these work on the spot. */
rw_status warp_study_create(WarpStudy *study, const Document *document, rw_error *error);
void warp_study_destroy(WarpStudy *study);

/* Brings the shifts up to date. */
void warp_study_follow(WarpStudy *study, const Document *document);

WarpedSquare warp_square(const WarpStudy *study, const Document *document, rw_point center);

#endif
