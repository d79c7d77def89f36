/* A mask that is being painted, and its file: a PNG of 16-bit gray that says who wrote it. */
#ifndef VIEW_MODEL_MASK_H
#define VIEW_MODEL_MASK_H

#include "view/model/stash.h"

typedef struct PaintedMask {
    uint16_t *levels; /* north row first; release with free */
    uint32_t width, height;
} PaintedMask;

/* All 0, in the proportions of some ground. */
PaintedMask mask_blank(double width, double height);

/* Reads any PNG as gray, over black. */
rw_status mask_read(const char *path, PaintedMask *mask, rw_error *error);
rw_status mask_write(const PaintedMask *mask, const char *path, rw_error *error);

/* Whether mask_write made this file, and nothing has changed its pixels since. */
bool is_painted_mask(const char *path);

/* Writes it under a name that follows from its pixels, so that no such file ever changes. */
rw_status mask_stash(const PaintedMask *mask, Stash *stash, Path *path, rw_error *error);
rw_status mask_file_stash(const char *source, Stash *stash, Path *path, rw_error *error);

typedef struct PaintBrush {
    double radius;   /* meters */
    double softness; /* the share of the radius over which it fades */
    double strength; /* how much of the way to 1, or to 0, one touch takes its middle */
    bool erases;
} PaintBrush;

/* One touch, at a point in meters from the corner of a mask that covers `size`. */
void mask_dab(PaintedMask *mask, rw_point size, rw_point point, PaintBrush brush);

#endif
