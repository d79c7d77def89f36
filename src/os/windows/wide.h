/* Between our text, which is UTF-8, and the calls of Windows, which take UTF-16. The calls that
   take bytes would need a manifest in the program, which a library cannot count on. */
#ifndef OS_WINDOWS_WIDE_H
#define OS_WINDOWS_WIDE_H

#include "os/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct WidePath {
    wchar_t text[MAX_PATH_BYTES + 1];
} WidePath;

/* Absolute, and in the form \\?\C:\..., which may have more than 260 letters. A device gets the
   form \\.\NUL. For a path that is too long or no UTF-8 it is "", which names no file. */
WidePath wide_path(const char *path);
bool is_device(const WidePath *path);

/* With slashes, and without \\?\. */
Path path_from_wide(const wchar_t *path);

/* Opens a file or a folder, and leaves others free to read, write and remove it. */
HANDLE open_shared(const WidePath *path, DWORD access, DWORD creation, DWORD flags);
HANDLE handle_of(int descriptor);

/* Takes over the handle; -1, with errno, if it is none. */
int descriptor_of(HANDLE file);

/* Sets errno for a code of GetLastError, and gives false. A file that is in use is ETXTBSY. */
bool fail_with(DWORD code);

/* Virus scanners and indexers hold new files for a moment. After a call that has failed with `code`
   this waits a little, and tells whether to try again; if not, it sets errno. */
bool waits_for_holder(DWORD code, const WidePath *path, int *attempts);

/* A name in `folder` that starts with `prefix`, and that no other process on any machine picks. */
Path random_path(const char *folder, const char *prefix);

#endif
