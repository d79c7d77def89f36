/* Every file has a name here. A draft is marked for deletion from its start, so that it goes also
   when the process is killed, and loses the mark only for the moment of its renaming. */
#include "os/draft.h"

#include "os/file.h"
#include "os/user.h"
#include "os/windows/wide.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define DRAFT_PREFIX ".ridgewarp-"

bool follow_links(Path *path, bool *direct) {
    DWORD attributes = *direct ? 0 : GetFileAttributesW(wide_path(path->text).text);
    Path real;
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        path_resolve(path->text, &real))
        *path = real;
    return true;
}

bool may_replace(const char *path) {
    WidePath wide = wide_path(path);
    if (is_device(&wide)) return true;
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY)
        return fail_with(ERROR_ACCESS_DENIED);
    HANDLE file;
    for (int attempts = 0;
         (file = open_shared(&wide, DELETE, OPEN_EXISTING, 0)) == INVALID_HANDLE_VALUE;)
        if (!waits_for_holder(GetLastError(), &wide, &attempts))
            return errno == ENOENT; /* another shard has removed it */
    return CloseHandle(file);
}

bool may_add_to(const char *folder) {
    FileFacts facts;
    if (!path_facts(folder, &facts)) return false;
    if (facts.kind != FILE_FOLDER) return fail_with(ERROR_DIRECTORY);
    /* The root of a drive takes new folders, but no files, and the caller may mean either. */
    WidePath wide = wide_path(folder);
    HANDLE handle = open_shared(&wide, FILE_ADD_FILE, OPEN_EXISTING, 0);
    if (handle == INVALID_HANDLE_VALUE)
        handle = open_shared(&wide, FILE_ADD_SUBDIRECTORY, OPEN_EXISTING, 0);
    if (handle != INVALID_HANDLE_VALUE) return CloseHandle(handle);
    fail_with(GetLastError());
    return errno != EACCES && errno != EROFS;
}

static bool mark_for_deletion(HANDLE file, bool marked) {
    FILE_DISPOSITION_INFO disposition = {marked};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

static bool is_marked(HANDLE file) {
    FILE_STANDARD_INFO info;
    return GetFileInformationByHandleEx(file, FileStandardInfo, &info, sizeof info) &&
           info.DeletePending;
}

int draft_open(const char *folder, const char *path, Path *name) {
    (void)path;
    Path real;
    if (!path_resolve(folder, &real)) return -1;
    *name = random_path(real.text, DRAFT_PREFIX);
    WidePath wide = wide_path(name->text);
    HANDLE file = open_shared(&wide, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, 0);
    /* A server may take no more bytes for a file that has the mark. */
    if (file != INVALID_HANDLE_VALUE && !path_is_remote(real.text)) mark_for_deletion(file, true);
    return descriptor_of(file);
}

/* The time is set here, as closing would otherwise change it after the receipt has noted it. */
bool draft_settle(int descriptor) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    (void)SetFileTime(handle_of(descriptor), NULL, NULL, &now);
    return FlushFileBuffers(handle_of(descriptor)) || fail_with(GetLastError());
}

/* Gives 0, or the code of the failure. */
static DWORD rename_once(HANDLE file, const WidePath *path) {
    /* With the mark, it would replace the old file and then vanish. */
    if (!mark_for_deletion(file, false) && is_marked(file)) return ERROR_DELETE_PENDING;
    size_t bytes = wcslen(path->text) * sizeof *path->text;
    FILE_RENAME_INFO *request = calloc(1, sizeof *request + bytes);
    if (!request) return ERROR_OUTOFMEMORY;
    request->ReplaceIfExists = TRUE;
    request->FileNameLength = (DWORD)bytes;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), path->text,
           bytes + sizeof *path->text);
    bool renamed =
        SetFileInformationByHandle(file, FileRenameInfo, request, (DWORD)(sizeof *request + bytes));
    DWORD code = renamed ? 0 : GetLastError();
    if (!renamed) mark_for_deletion(file, true);
    free(request);
    return code;
}

bool draft_rename(int descriptor, const char *folder, Path *name, const char *path) {
    (void)folder, (void)name;
    WidePath wide = wide_path(path);
    DWORD code;
    for (int attempts = 0; (code = rename_once(handle_of(descriptor), &wide));)
        if (!waits_for_holder(code, &wide, &attempts)) return false;
    return true;
}

int scratch_open(const char *folder) {
    Path real;
    if (!path_resolve(folder, &real)) return -1;
    WidePath wide = wide_path(random_path(real.text, DRAFT_PREFIX).text);
    return descriptor_of(open_shared(&wide, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
}

/* Microsoft's tmpfile wants to write in the root of the drive. */
FILE *temporary_file(void) {
    return file_stream(scratch_open(temporary_folder().text), "w+b");
}

int direct_open(const char *path) {
    WidePath wide = wide_path(path);
    return descriptor_of(open_shared(&wide, GENERIC_WRITE, OPEN_EXISTING, 0));
}

int standard_output_open(void) {
    HANDLE self = GetCurrentProcess(), copy;
    if (!DuplicateHandle(self, handle_of(fileno(stdout)), self, &copy, 0, FALSE,
                         DUPLICATE_SAME_ACCESS))
        copy = INVALID_HANDLE_VALUE;
    return descriptor_of(copy);
}
