#include "os/signals.h"

#include <signal.h>
#include <time.h>

enum { STOP_SIGNAL_COUNT = 3, GRACE_NANOSECONDS = 500000000 };

static const int stop_signals[STOP_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};
static timer_t repeaters[STOP_SIGNAL_COUNT]; /* each sends its signal again */
static bool handled[STOP_SIGNAL_COUNT];
static _Atomic int caught;

/* The handler serves once, so the repeated signal ends a program that is stuck, as at a pipe. */
static void catch_signal(int number) {
    caught = number;
    const struct itimerspec grace = {.it_value.tv_nsec = GRACE_NANOSECONDS};
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        if (stop_signals[i] == number) timer_settime(repeaters[i], 0, &grace, NULL);
}

void stop_signals_catch(void) {
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        struct sigaction before, once = {.sa_handler = catch_signal, .sa_flags = (int)SA_RESETHAND};
        struct sigevent again = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = stop_signals[i]};
        handled[i] = sigaction(stop_signals[i], NULL, &before) == 0 &&
                     before.sa_handler != SIG_IGN &&
                     timer_create(CLOCK_MONOTONIC, &again, &repeaters[i]) == 0;
        if (handled[i]) sigaction(stop_signals[i], &once, NULL);
    }
}

void stop_signals_release(void) {
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        if (!handled[i]) continue;
        (void)signal(stop_signals[i], SIG_DFL);
        timer_delete(repeaters[i]);
    }
    if (caught) (void)raise(caught);
}

bool stop_signal_came(void) {
    return caught != 0;
}
