/* How soil, woods and rock vary. Each factor is of the `look_` name that its own ends in. */
#ifndef KERNELS_COVER_PIGMENT_NUMBERS_H
#define KERNELS_COVER_PIGMENT_NUMBERS_H

/* Soil follows the ramp by height. Its borders wander more on higher ground, and climb on silt. */
#define SOIL_WANDER_PATCHES 0.25f
#define SOIL_WANDER_TOP 0.3f /* the share of the relief above which they wander no more */
#define SOIL_CLIMB_SILT 12.0f
#define SOIL_MOST_CLIMB 0.03f
#define SOIL_BEACH 0.04f /* the share of the relief that a ramp gives to its beach */

/* It dries to straw on spurs. */
#define SOIL_PARCHED 0.15f
#define SOIL_MOIST_HOLLOW 0.5f
#define SOIL_MOIST_PATCHES 0.45f
#define SOIL_MOST_STRAW 0.5f
#define SOIL_BRIGHT_SPECKS 0.05f

#define WOOD_PALE 0.45f
#define WOOD_PALE_SPECKS 0.5f
#define WOOD_DARK_PATCHES 0.6f
#define WOOD_DARK_NORTH 0.4f
#define WOOD_BRIGHT_GRAIN 0.18f

/* Rock lies in faint beds, and is paler on its edges. */
#define ROCK_BEDS 22.0f /* in the whole relief */
#define ROCK_BEDS_PATCHES 0.7f
#define ROCK_STRIPE 0.55f
#define ROCK_PALE 0.36f
#define ROCK_PALE_LEDGE 0.12f
#define ROCK_PALE_PATCHES 0.4f
#define ROCK_PALE_SPECKS 0.25f

#define FLAT_SPOTS_PATCHES 0.6f /* beside the specks, in a material of one color */

#endif
