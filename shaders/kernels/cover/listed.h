/* Planes whose offset and stride are two words of a table. */
#ifndef KERNELS_COVER_LISTED_H
#define KERNELS_COVER_LISTED_H

#include "kernels/math.h"

KERNEL Plane listed_plane(Site at, int word) {
    Plane plane;
    plane.offset = table_int(at, word);
    plane.stride = table_int(at, word + 1);
    plane.depth = 0;
    return plane;
}

/* How much a material covers. One that lies everywhere has a stride of 0. */
KERNEL Real load_cover(Site at, int word) {
    if (table_int(at, word + 1) == 0) return splat(1.0f);
    return load_foreseeing(at, listed_plane(at, word));
}

#endif
