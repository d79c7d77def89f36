/* Stands in for the reference back end, which would be an eighth of the download. The package asks
   for the CPU's alone. */
#include "api/reference.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

rw_status reference_render(const Job *job, const Tiles *tiles, rw_error *error) {
    abort();
}

Solver reference_solver(void) {
    abort();
}

size_t reference_darts(const Scatter *scatter, DartCells cells, Dart *darts) {
    abort();
}

rw_status reference_query(const Job *job, size_t tile, const Settings *settings, Question question,
                          const rw_point *points, size_t count, rw_sample *samples,
                          rw_error *error) {
    abort();
}
