/* Locks on names in a folder, which any number of processes may share if they do the same job. They
   leave no file, and end with the process. They do not reach other machines. */
#ifndef OS_LOCK_H
#define OS_LOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct NameLock {
    intptr_t handle; /* -1 where the system has no such locks */
} NameLock;

/* False while another job holds the name. The file need not exist, but its folder does. */
bool name_lock_take(const char *path, uint64_t job, NameLock *lock);
void name_lock_release(NameLock lock);

#endif
