/* What atomic.c needs of the system. A failure sets errno, and a descriptor is then -1. */
#ifndef OS_DRAFT_H
#define OS_DRAFT_H

#include "os/path.h"

/* Follows the links in the last component. Sets `direct` if they lead to an open file. */
bool follow_links(Path *path, bool *direct);

/* Whether a file that exists may be written, and whether a folder takes new ones. */
bool may_replace(const char *path);
bool may_add_to(const char *folder);

/* A new file in `folder`, which is to become `path`. Where the file system allows, it goes when the
   process ends, for whatever reason. If `name` gets a text, that is to be removed on failure.
   `folder` ends where a name can follow. */
int draft_open(const char *folder, const char *path, Path *name);
bool draft_settle(int descriptor);
bool draft_rename(int descriptor, const char *folder, Path *name, const char *path);

/* Files that go when they are closed: in a folder, or wherever the system keeps such files. */
int scratch_open(const char *folder);
FILE *temporary_file(void);

/* A device or a pipe, to write. */
int direct_open(const char *path);
int standard_output_open(void);

#endif
