/* Drained terrains, and what the tests of water ask of them. */
#ifndef TESTS_SUPPORT_WATERS_H
#define TESTS_SUPPORT_WATERS_H

#include "support/support.h"

/* Small provinces, so that an image of 24 km crosses several. */
#define WORLD                                                                                      \
    "seed=2 scale=2600 octaves=6 warp=0.3 base=560 height=1000 erosion=0.6 erosion-scale=256 "     \
    "erosion-levels=1 drainage=world province=12288 lakes=0.6 "
#define WIDE "size=192 extent=24576 "

/* Some of its rivers have deltas. */
#define DELTAS WORLD "seed=3 size=96 extent=24576 province=24576 scale=6000 base=200 deltas=1 "

enum { TERRAIN_COUNT = 7 };
extern const char *const terrains[TERRAIN_COUNT];

rw_waters *waters_of(rw_context *context, const rw_recipe *recipe);

/* The caller frees the samples. */
rw_water_sample *water_at(rw_context *context, const rw_recipe *recipe, const rw_point *points,
                          size_t count);

const rw_river_point *mouth_of(const rw_river *river);

/* Within its outer shore. */
bool lies_in(const rw_lake *lake, double x, double y);

#endif
