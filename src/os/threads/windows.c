#include "os/threads/threads.h"

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(Mutex) == sizeof(SRWLOCK) && sizeof(Once) == sizeof(INIT_ONCE) &&
                   sizeof(Condition) == sizeof(CONDITION_VARIABLE),
               "threads.h gives each of these one pointer");

#define NANOSECONDS UINT64_C(1000000000)

enum {
    NANOSECONDS_A_MILLISECOND = 1000000,
    STACK_BYTES = 8 << 20 /* reserved as on Linux; the default is up to the host program */
};

static unsigned __stdcall enter(void *started) {
    const Thread *thread = started;
    (void)thread->run(thread->argument);
    return 0;
}

bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument) {
    *thread = (Thread){.run = run, .argument = argument};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle;
}

void thread_join(Thread thread) {
    (void)WaitForSingleObject(thread.handle, INFINITE);
    (void)CloseHandle(thread.handle);
}

uintptr_t thread_identity(void) {
    return GetCurrentThreadId();
}

void thread_yield(void) {
    (void)SwitchToThread();
}

uint64_t thread_nanoseconds(void) {
    LARGE_INTEGER count, frequency;
    (void)QueryPerformanceCounter(&count);
    (void)QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)count.QuadPart, rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * NANOSECONDS + ticks % rate * NANOSECONDS / rate;
}

void run_once(Once *once, void (*action)(void)) {
    BOOL first = FALSE;
    (void)InitOnceBeginInitialize((INIT_ONCE *)once, 0, &first, NULL);
    if (!first) return;
    action();
    (void)InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}

void mutex_init(Mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

/* Neither a lock nor a condition holds anything of the system's. */
void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void condition_init(Condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_destroy(Condition *condition) {
    (void)condition;
}

void condition_wake_one(Condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_wake_all(Condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_wait(Condition *condition, Mutex *held) {
    (void)SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)held, INFINITE, 0);
}

bool condition_wait_for(Condition *condition, Mutex *held, uint64_t nanoseconds) {
    DWORD milliseconds =
        (DWORD)((nanoseconds + NANOSECONDS_A_MILLISECOND - 1) / NANOSECONDS_A_MILLISECOND);
    return SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)held, milliseconds,
                                     0);
}
