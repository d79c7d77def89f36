/* The user's own folders. Each is "" when there is none. */
#ifndef OS_USER_H
#define OS_USER_H

#include "os/path.h"

Path home_folder(void);

/* Where programs keep what should outlast them, but is no document. */
Path state_folder(void);

Path temporary_folder(void);

#endif
