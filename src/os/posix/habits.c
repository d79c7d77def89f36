#include "os/habits.h"

#include <locale.h>

/* The C locale is built into the C library, so asking for it allocates nothing. */
Habits habits_suspend(void) {
    locale_t neutral = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (Habits){uselocale(neutral), neutral, float_mode_enter()};
}

void habits_restore(Habits habits) {
    float_mode_leave(habits.float_mode);
    uselocale(habits.locale);
    if (habits.neutral) freelocale(habits.neutral);
}
