#include "base/float_mode.h"

#include <fenv.h>

/* <fenv.h> has no word for flush-to-zero, so the control register is set as a whole. fesetround
   is still needed on x86, where strtod and printf follow the x87 unit's mode. */
#if defined(__x86_64__)
#include <xmmintrin.h>

enum { DEFAULT_CONTROL = 0x1f80, STATUS_BITS = 0x3f };

static uint64_t read_control(void) {
    return _mm_getcsr();
}

static void write_control(uint64_t control) {
    _mm_setcsr((unsigned)control);
}
#elif defined(__aarch64__)
enum { DEFAULT_CONTROL = 0, STATUS_BITS = 0 };

static uint64_t read_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}
#elif defined(__wasm__)
/* WebAssembly has no mode but the default one. */
enum { DEFAULT_CONTROL = 0, STATUS_BITS = 0 };

static uint64_t read_control(void) {
    return DEFAULT_CONTROL;
}

static void write_control(uint64_t control) {
    (void)control;
}
#else
#error "ridgewarp runs on x86-64, aarch64 and WebAssembly"
#endif

FloatMode float_mode_enter(void) {
    FloatMode saved = {.control = read_control(), .rounding = fegetround()};
    /* Nearly every caller is in this mode already, and changing it stalls the processor. */
    if (saved.rounding != FE_TONEAREST) (void)fesetround(FE_TONEAREST);
    if ((read_control() & ~(uint64_t)STATUS_BITS) != DEFAULT_CONTROL)
        write_control(DEFAULT_CONTROL);
    return saved;
}

void float_mode_leave(FloatMode saved) {
    if (saved.rounding != FE_TONEAREST) (void)fesetround(saved.rounding);
    if (read_control() != saved.control) write_control(saved.control);
}
