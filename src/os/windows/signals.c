#include "os/signals.h"

#include <stdatomic.h>
#include <stdlib.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { GRACE_MILLISECONDS = 500 };

static atomic_bool caught;

/* It runs on a thread of its own. When it has declined, Windows ends the program. */
static BOOL WINAPI catch_event(DWORD event) {
    (void)event;
    caught = true;
    Sleep(GRACE_MILLISECONDS);
    return FALSE;
}

void stop_signals_catch(void) {
    SetConsoleCtrlHandler(catch_event, TRUE);
}

void stop_signals_release(void) {
    if (caught) exit((int)STATUS_CONTROL_C_EXIT);
    SetConsoleCtrlHandler(catch_event, FALSE);
}

bool stop_signal_came(void) {
    return caught;
}
