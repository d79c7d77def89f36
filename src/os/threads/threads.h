/* Threads and their locks, which every folder may use. The build takes posix.c, windows.c or, for
   WebAssembly, single.c. */
#ifndef OS_THREADS_THREADS_H
#define OS_THREADS_THREADS_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) || defined(__wasm__)
/* Each of Windows' is one pointer, which spares the users <windows.h> and its macros. */
typedef struct {
    void *handle;
    void *(*run)(void *argument);
    void *argument;
} Thread;
typedef struct {
    void *state;
} Mutex;
typedef struct {
    void *state;
} Condition;
typedef struct {
    void *state;
} Once;
#define ONCE_INIT                                                                                  \
    { 0 }
#else
#include <pthread.h>
typedef pthread_t Thread;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
typedef pthread_once_t Once;
#define ONCE_INIT PTHREAD_ONCE_INIT
#endif

/* False when the system has no more. `thread` must stay in place until it is joined. It starts in
   the caller's floating-point mode or in the default one, depending on the system. */
bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument);
void thread_join(Thread thread);

/* Differs between any two threads that are alive. */
uintptr_t thread_identity(void);

/* Lets another thread have this processor, if one is waiting for it. */
void thread_yield(void);

/* For short spans only, since the clock may be set meanwhile. */
uint64_t thread_nanoseconds(void);

/* The first caller runs `action`, and any others wait for that to end. */
void run_once(Once *once, void (*action)(void));

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

/* Both may return for no reason. The second returns false when the time ran out. */
void condition_wait(Condition *condition, Mutex *held);
bool condition_wait_for(Condition *condition, Mutex *held, uint64_t nanoseconds);

#endif
