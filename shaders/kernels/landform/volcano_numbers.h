/* The proportions of a volcano. Lengths are in half-frames, and heights in units of `height`. */
#ifndef KERNELS_LANDFORM_VOLCANO_NUMBERS_H
#define KERNELS_LANDFORM_VOLCANO_NUMBERS_H

#include "kernels/abi.h"
#include "kernels/landform/stamp_numbers.h"

/* What follows from its keys. */
STRUCT(VolcanoForm) {
    float flank_rate; /* 1 over the flank's width */
    float floor_edge; /* radius of the crater's floor */
    float wall_rate;  /* 1 over the wall's width */
    float floor_level;
    float depth;
    float notch;   /* how far the rim may dip, as a share of its height */
    float gullies; /* their depth, likewise */
    float shelter; /* radius that erosion leaves alone */
    float shelter_rate;
};

/* Bends of the whole cone and meanders of its gullies: each is a noise for x and one for y. */
#define VOLCANO_BEND_NOISES STAMP_OWN_NOISES
#define VOLCANO_BEND_FREQUENCY 2.0f
#define VOLCANO_BEND 0.18f
#define VOLCANO_MEANDER_NOISES (STAMP_OWN_NOISES + 2)
#define VOLCANO_MEANDER_FREQUENCY 11.0f
#define VOLCANO_MEANDER 0.035f
#define VOLCANO_STIFF_RADIUS 0.4f /* within this, both fade out toward the center */

/* Noises of the direction alone: lobes of the outline, and dips of the rim. */
#define VOLCANO_LOBE_NOISES (STAMP_OWN_NOISES + 4)
#define VOLCANO_LOBE_FREQUENCY 1.2f
#define VOLCANO_LOBES 0.16f
#define VOLCANO_NOTCH_NOISE (STAMP_OWN_NOISES + 6)
#define VOLCANO_USUAL_NOTCH 0.4f /* where that noise is 0 */
#define VOLCANO_NOTCH_FREQUENCY 0.9f

#define VOLCANO_RAGGED 0.06f /* share of their radius by which roughness moves the contours, */
#define VOLCANO_ROUGH 0.03f  /* and share of the heights */
#define VOLCANO_GULLY_FREQUENCY 1.3f
#define VOLCANO_WALL_RIBS 0.25f  /* depth of the gullies inside the crater */
#define VOLCANO_WALL_CRAGS 0.22f /* how far fine roughness moves the wall, in its widths */
#define VOLCANO_FLOOR_ROUGH 0.08f
#define VOLCANO_CREST 0.012f /* rounds the rim */

/* The gain of gullies and of roughness at the foot, and how much less it is at the rim. */
#define VOLCANO_FOOT_GULLIES 3.4f
#define VOLCANO_GULLY_TAPER 3.0f
#define VOLCANO_FOOT_ROUGH 4.5f
#define VOLCANO_ROUGH_TAPER 4.0f

/* A cinder cone's record. */
#define VENT_X 0
#define VENT_Y 1
#define VENT_RATE 2 /* 1 over its radius */
#define VENT_HEIGHT 3
#define VENT_WORDS 4

/* Its flank ends at 1 of its radii, and its crater is a parabola. */
#define VENT_FLANK_RATE 1.28f
#define VENT_FLOOR 0.65f
#define VENT_WALL 7.0f
#define VENT_RAGGED 0.2f
#define VENT_CREST 0.2f
#define VENT_SHELTER 0.3f /* radius that erosion leaves alone; it is whole one radius further */

#endif
