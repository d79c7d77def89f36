#include "cli/progress.h"

#include "os/clock.h"
#include "os/signals.h"
#include "os/terminal.h"

#include <math.h>
#include <stdio.h>

Progress progress_begin(bool quiet) {
    stop_signals_catch();
    return (Progress){.start = clock_seconds(), .visible = !quiet && is_terminal(stderr)};
}

static void draw(double fraction, double elapsed) {
    static const char bar[] = "##############################";
    const int width = (int)sizeof bar - 1;
    char left[48] = "";
    if (fraction > 0) {
        long seconds = lround(fmin(ceil(elapsed * (1 - fraction) / fraction), 1e9));
        (void)snprintf(left, sizeof left, "%ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60,
                       seconds % 60);
    }
    print_error_text("\r[%-*.*s] %3d%%  %s\033[K", width, (int)(fraction * width), bar,
                     (int)(fraction * 100), left);
}

bool progress_report(double fraction, void *user) {
    Progress *progress = user;
    double time = clock_seconds();
    if (progress->visible && time - progress->start > 1 && time - progress->latest > 0.2) {
        draw(fraction, time - progress->start);
        progress->latest = time;
        progress->shown = true;
    }
    return !stop_signal_came();
}

void progress_end(Progress *progress) {
    if (progress->shown) print_error_text("\r\033[K");
    stop_signals_release();
}
