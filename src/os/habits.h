/* A host program may print decimal commas or round differently. Every public call of the files
   library that reads or writes numbers, and every thread that it starts, brackets its work with
   these. */
#ifndef OS_HABITS_H
#define OS_HABITS_H

#include "base/float_mode.h"

typedef struct Habits {
    void *locale, *neutral; /* locale_t, where a thread can have its own */
    FloatMode float_mode;
} Habits;

/* Gives this thread the C locale and the usual float mode, and returns what it had. */
Habits habits_suspend(void);
void habits_restore(Habits habits);

#endif
