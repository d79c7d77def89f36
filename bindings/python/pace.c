#include "pace.h"

#include <time.h>

#define SECONDS_BETWEEN_REPORTS 0.1

bool pace_progress(double fraction, void *user) {
    Pace *pace = user;
    struct timespec reading;
    clock_gettime(CLOCK_MONOTONIC, &reading);
    double now = (double)reading.tv_sec + (double)reading.tv_nsec * 1e-9;
    if (pace->due == 0 || (!pace->cancelled && now >= pace->due)) {
        pace->cancelled = pace->due > 0 && !pace->report(fraction, NULL);
        pace->due = now + SECONDS_BETWEEN_REPORTS;
    }
    return !pace->cancelled;
}
