#include "os/processors.h"

#include "ridgewarp.h"

#if defined(_WIN32)
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

uint32_t processor_count(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    long count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : RW_MAX_THREADS;
#elif defined(_WIN32)
    /* The mask is empty when the process spans several groups of 64 processors. */
    DWORD_PTR allowed = 0, present;
    (void)GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    long count = allowed ? __builtin_popcountll(allowed)
                         : (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#elif defined(__wasm__)
    long count = 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count < 1 ? 1 : count > RW_MAX_THREADS ? RW_MAX_THREADS : (uint32_t)count;
}
