/* The holders of a name share a word of memory that is named after it, and that says whose it is.
   Windows frees it with the last of them. It reaches the processes of one login session. */
#include "os/lock.h"

#include "os/place.h"
#include "os/windows/wide.h"

#include <inttypes.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

bool name_lock_take(const char *path, uint64_t job, NameLock *lock) {
    Path name = path_folded(path_canonical(path).text);
    name = path_format("Local\\ridgewarp-%016" PRIx64, XXH3_64bits(name.text, strlen(name.text)));
    HANDLE memory =
        CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, sizeof job, name.text);
    lock->handle = memory ? (intptr_t)memory : -1;
    LONG64 *holder = memory ? MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, sizeof job) : NULL;
    if (!holder) return true;
    LONG64 own = (LONG64)(job | 1), before = InterlockedCompareExchange64(holder, own, 0);
    UnmapViewOfFile(holder);
    if (before == 0 || before == own) return true;
    CloseHandle(memory);
    return false;
}

void name_lock_release(NameLock lock) {
    if (lock.handle != -1) CloseHandle((HANDLE)lock.handle); // NOLINT(performance-no-int-to-ptr)
}
