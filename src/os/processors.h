/* The core library holds this and threads/ too, so they build on every system. */
#ifndef OS_PROCESSORS_H
#define OS_PROCESSORS_H

#include <stdint.h>

/* The processors that this process may run on, from 1 to RW_MAX_THREADS. */
uint32_t processor_count(void);

#endif
