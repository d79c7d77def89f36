/* Files that appear whole or not at all.

   Bytes go to a draft in the target's folder, which takes the target's name on commit. A symbolic
   link is followed. Devices, pipes and "-" (standard output) cannot be replaced, so they are
   written directly.

   A program should ignore SIGXFSZ and SIGPIPE, so that those failures come back as errors. */
#ifndef OS_ATOMIC_H
#define OS_ATOMIC_H

#include "os/file.h"
#include "ridgewarp.h"

typedef struct AtomicFile AtomicFile;

/* Whether `path` could be written, without touching anything. Refusals are RW_INVALID. */
rw_status atomic_check(const char *path, rw_error *error);

/* Whether two paths lead to one file, which need not exist yet. The null device is never shared. */
bool same_file(const char *first, const char *second);

/* With `seekable`, bytes for a device or pipe wait in a temporary file until the commit. */
rw_status atomic_open(const char *path, bool seekable, AtomicFile **result, rw_error *error);

/* Errors on the stream need no checking as they happen: settling or committing reports them. */
FILE *atomic_stream(const AtomicFile *file);

/* Brings the bytes to the disk, so that several files can all be known good before any commit. */
rw_status atomic_settle(AtomicFile *file, rw_error *error);

/* For reading a settled file back before it has its name; -1 for a device or pipe. */
int atomic_descriptor(const AtomicFile *file);

/* Both end the file's life, also on failure. Discarding NULL does nothing. */
rw_status atomic_commit(AtomicFile *file, rw_error *error);
void atomic_discard(AtomicFile *file);

/* Opens, writes and commits. */
rw_status atomic_write(const char *path, const void *bytes, size_t size, rw_error *error);

/* A file to write and read that never gets a name, on the disk of the output at `path`. */
FILE *scratch_file_beside(const char *path);

#endif
