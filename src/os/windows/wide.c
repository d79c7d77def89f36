#include "os/windows/wide.h"

#include <bcrypt.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <wchar.h>

enum { WIDE_LETTERS = MAX_PATH_BYTES + 1, HOLDER_ATTEMPTS = 20, HOLDER_MILLISECONDS = 50 };

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE L"\\\\?\\UNC\\"

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

WidePath wide_path(const char *path) {
    WidePath given, full, result = {L""};
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, WIDE_LETTERS))
        return result;
    DWORD room = WIDE_LETTERS - (DWORD)wcslen(VERBATIM_SHARE);
    DWORD length = GetFullPathNameW(given.text, room, full.text, NULL);
    if (length == 0 || length >= room) return result;
    /* What is inside a drive is no device, also when it is spelled \\.\C:\name. */
    if (is_device(&full) && full.text[4] && starts_with(full.text + 5, L":\\")) full.text[2] = L'?';
    if (is_device(&full) || starts_with(full.text, VERBATIM)) return full;
    bool shared = starts_with(full.text, L"\\\\");
    wcscat(wcscpy(result.text, shared ? VERBATIM_SHARE : VERBATIM), full.text + (shared ? 2 : 0));
    return result;
}

bool is_device(const WidePath *path) {
    return starts_with(path->text, L"\\\\.\\");
}

Path path_from_wide(const wchar_t *path) {
    bool shared = starts_with(path, VERBATIM_SHARE);
    if (shared)
        path += wcslen(VERBATIM_SHARE);
    else if (starts_with(path, VERBATIM) && path[5] == L':')
        path += wcslen(VERBATIM);
    Path bytes;
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, bytes.text, sizeof bytes.text, NULL, NULL))
        return path_of("");
    return path_with_slashes(path_format("%s%s", shared ? "//" : "", bytes.text).text);
}

HANDLE open_shared(const WidePath *path, DWORD access, DWORD creation, DWORD flags) {
    return CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

int descriptor_of(HANDLE file) {
    if (file == INVALID_HANDLE_VALUE) {
        fail_with(GetLastError());
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) CloseHandle(file);
    return descriptor;
}

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
    case ERROR_LOGON_FAILURE: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return ETXTBSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: return EIO;
    }
}

bool fail_with(DWORD code) {
    errno = errno_of(code);
    return false;
}

bool waits_for_holder(DWORD code, const WidePath *path, int *attempts) {
    /* This is also the answer for a file that is open with every right left to others. */
    if (code == ERROR_ACCESS_DENIED &&
        !(GetFileAttributesW(path->text) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY))) {
        HANDLE file = open_shared(path, DELETE, OPEN_EXISTING, 0);
        code = file == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SHARING_VIOLATION;
        if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    }
    if (errno_of(code) != ETXTBSY || ++*attempts > HOLDER_ATTEMPTS) return fail_with(code);
    Sleep(HOLDER_MILLISECONDS);
    return true;
}

Path random_path(const char *folder, const char *prefix) {
    uint64_t random = 0;
    (void)BCryptGenRandom(NULL, (UCHAR *)&random, sizeof random, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return path_join(folder, path_format("%s%016" PRIx64, prefix, random).text);
}
