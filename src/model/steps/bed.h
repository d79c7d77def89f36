/* The bed of a road: a height for each point of its line, found from the ground along it. */
#ifndef MODEL_STEPS_BED_H
#define MODEL_STEPS_BED_H

#include "model/steps/outline.h"

/* Meters above the sea of a road that crosses it. */
#define CAUSEWAY 1.0

typedef struct Bed {
    double grade, bank_angle;

    /* Known once the ground has been surveyed. */
    Polyline line;
    const float *levels;
    double half_width;
    double relief; /* from its lowest point to its highest */
} Bed;

/* Cuts a line into pieces of about a road's width, and returns the number of their ends. It stores
   those unless `stations` is NULL. */
int32_t bed_stations(const Polyline *line, double width, rw_point *stations);

/* A level that a pad does not let the bed pass. */
typedef struct PadLimit {
    double level;
    size_t step; /* of the pad */
} PadLimit;

/* One point of the line, while its level is being found. */
typedef struct Station {
    double ground;
    double level; /* given where it is pinned */
    bool pinned;  /* on a pad or another road */
    double climb; /* the most from the station before */
    double low, high;
    PadLimit least, most;
} Station;

/* Takes the ground under each point of the bed's line. */
void bed_begin(const Bed *bed, const float *grounds, Station *stations);

/* Holds the stations whose bed touches a pad to its level, and those in its feather to within a
   bank's slope of that. */
void bed_meet_pad(const World *world, const Bed *bed, const Outline *outline, PadLimit pad,
                  Station *stations);

/* Carries those limits along the line at its grade. Returns the station at which they contradict
   each other most, or NULL if they can all be kept. */
const Station *bed_spread_pads(const Bed *bed, Station *stations);

/* Pins the stations that lie on an earlier road to its level there. */
void bed_join(const Bed *bed, const Bed *earlier, Station *stations);

/* Chooses levels that follow the ground within the grade and stay out of the sea. The bed comes
   with the points of its line and its width, and leaves with the rest. */
void bed_level(const World *world, Bed *bed, Station *stations, float *levels);

/* The constants that the ground around a road is computed from. */
typedef struct BedRates {
    float half_width, bank;
    float per_fade;  /* 1 over the distance from the shoulder at which the road is forgotten */
    float near, far; /* squared distances, between which a segment loses its say */
    float loss;      /* meters of height for each square meter past `near` */
} BedRates;

BedRates bed_rates(const Bed *bed);

#endif
