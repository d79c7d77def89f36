/* Thins out reports of progress. Each one that reaches Python takes the GIL, and so waits for
   milliseconds while another thread is busy there. */
#ifndef PYTHON_PACE_H
#define PYTHON_PACE_H

#include "ridgewarp.h"

typedef struct Pace {
    rw_progress report;
    double due; /* seconds on the monotonic clock; set it to 0 before each call of the library */
    bool cancelled;
} Pace;

/* An rw_progress whose `user` is a Pace. */
RW_API bool pace_progress(double fraction, void *user);

#endif
