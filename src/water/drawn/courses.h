/* Rivers and lakes that the designer has drawn. They fix the receivers of the cells under them,
   from their sources to an outlet, and are otherwise solved as any stream is. */
#ifndef WATER_DRAWN_COURSES_H
#define WATER_DRAWN_COURSES_H

#include "water/solver.h"

/* Gives the catchment its courses, if the recipe has any; the caller frees them in either case. */
bool lay_courses(const Settings *settings, const Solver *solver, Catchment *land);

/* Routes all other cells, which drain to the courses as they do to the sea. */
bool route_to_courses(const Solver *solver, Catchment *land);

#endif
