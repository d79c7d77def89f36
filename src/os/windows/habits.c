/* msvcrt.dll has no locale for one thread. But numbers are printed and read by MinGW's code, which
   is linked into the library and asks localeconv for the point. The linker sends it here. */
#include "os/habits.h"

#include <locale.h>

struct lconv *__wrap_localeconv(void);

struct lconv *__wrap_localeconv(void) {
    static struct lconv neutral = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &neutral;
}

Habits habits_suspend(void) {
    return (Habits){.float_mode = float_mode_enter()};
}

void habits_restore(Habits habits) {
    float_mode_leave(habits.float_mode);
}
