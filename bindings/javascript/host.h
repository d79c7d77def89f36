/* What the library calls back. JavaScript cannot make a function pointer, so it takes these. */
#ifndef JAVASCRIPT_HOST_H
#define JAVASCRIPT_HOST_H

#include "ridgewarp_game.h"

#include <stdlib.h>

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))
#else
#define IMPORTED(name) /* for the linter */
#endif

/* These are in src/library.ts. */
IMPORTED("report") bool host_report(double fraction, void *user);
IMPORTED("receive") bool host_receive(const rw_instance *instances, size_t count, void *user);

typedef struct host_pointers {
    rw_progress report;
    rw_instance_receiver receive;
    void (*release)(void *samples);
} host_pointers;

const host_pointers *host_callbacks(void);

#endif
