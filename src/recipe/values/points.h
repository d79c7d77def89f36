/* Reads "X,Y X,Y ..." into rw_point items. */
#ifndef RECIPE_VALUES_POINTS_H
#define RECIPE_VALUES_POINTS_H

#include "recipe/values/parsed.h"

/* A simple polygon, whose last item repeats its first. */
rw_status read_polygon(const char *text, Parsed **parsed, size_t *fault, rw_error *error);

/* A smooth curve through the points, as the ends of short straight pieces. */
rw_status read_line(const char *text, Parsed **parsed, size_t *fault, rw_error *error);

/* Stores up to `capacity` of the points as they are listed, and returns how many there are. */
size_t listed_points(const char *text, bool closed, rw_point *points, size_t capacity);

#endif
