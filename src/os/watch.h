/* A thread that waits for files to be written, and for the signals that end a program. On Windows
   those are Ctrl-C and Ctrl-Break, as SIGINT, and the closing of the console, as SIGTERM. */
#ifndef OS_WATCH_H
#define OS_WATCH_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct SystemWatch {
    atomic_bool stirred; /* something was written beside a watched file; the owner clears it */
    atomic_int signal;   /* the number of a signal that asks to end, or 0 */
    void (*wake)(void);
    struct FileListener *listener; /* the system's part */
} SystemWatch;

/* Call this before any thread starts, so that all of them leave the signals to the watch. */
void watch_block_signals(void);

/* The watch must be zeroed, and stay at its address. Its thread calls `wake` after each event.
   False means that the system has no room for it. */
bool watch_start(SystemWatch *watch, void (*wake)(void));
void watch_stop(SystemWatch *watch);

/* The handle is negative when the system cannot watch the file. */
int watch_add(const SystemWatch *watch, const char *path);
void watch_remove(const SystemWatch *watch, int handle);

#endif
