#include "os/disk.h"

#include "os/windows/wide.h"

#include <errno.h>
#include <io.h>
#include <shlwapi.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* A FILETIME counts these since 1601. */
enum { NANOSECONDS_PER_TICK = 100 };
#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool final_name(HANDLE file, WidePath *name) {
    DWORD length = GetFinalPathNameByHandleW(file, name->text, MAX_PATH_BYTES, VOLUME_NAME_DOS);
    return length > 0 && length < MAX_PATH_BYTES;
}

static bool handle_facts(HANDLE file, FileFacts *facts) {
    *facts = (FileFacts){.kind = FILE_DEVICE, .node = (uintptr_t)file};
    if (GetFileType(file) != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION info;
    if (!GetFileInformationByHandle(file, &info)) return fail_with(GetLastError());
    uint64_t ticks =
        joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
    *facts = (FileFacts){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                                  : FILE_PLAIN,
                         .size = joined(info.nFileSizeHigh, info.nFileSizeLow),
                         .modified = (int64_t)((ticks - TICKS_BEFORE_1970) * NANOSECONDS_PER_TICK),
                         .volume = info.dwVolumeSerialNumber,
                         .node = joined(info.nFileIndexHigh, info.nFileIndexLow)};
    /* Some network and cloud drives number no files. */
    WidePath name;
    if ((facts->node == 0 || facts->node == UINT64_MAX) && final_name(file, &name))
        facts->node = XXH3_64bits(name.text, wcslen(name.text) * sizeof *name.text);
    return true;
}

bool path_facts(const char *path, FileFacts *facts) {
    WidePath wide = wide_path(path);
    /* To open a pipe would use it up. */
    if (is_device(&wide)) {
        Path name = path_folded(path_from_wide(wide.text).text);
        *facts =
            (FileFacts){.kind = FILE_DEVICE, .node = XXH3_64bits(name.text, strlen(name.text))};
        return true;
    }
    HANDLE file = open_shared(&wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return fail_with(GetLastError());
    bool known = handle_facts(file, facts);
    CloseHandle(file);
    return known;
}

bool file_facts(int descriptor, FileFacts *facts) {
    return handle_facts(handle_of(descriptor), facts);
}

bool path_resolve(const char *path, Path *resolved) {
    WidePath wide = wide_path(path), real;
    bool named = false; /* a RAM disk may know no final names */
    if (!is_device(&wide)) {
        HANDLE file = open_shared(&wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
        if (file == INVALID_HANDLE_VALUE) return fail_with(GetLastError());
        named = final_name(file, &real);
        CloseHandle(file);
    }
    *resolved = path_from_wide(named ? real.text : wide.text);
    return *resolved->text || fail_with(ERROR_FILENAME_EXCED_RANGE);
}

int file_open(const char *path, FileUse use) {
    static const DWORD access[] = {[FILE_TO_READ] = GENERIC_READ,
                                   [FILE_TO_INSPECT] = GENERIC_READ,
                                   [FILE_TO_OVERWRITE] = GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                                   [FILE_TO_APPEND] = FILE_APPEND_DATA | FILE_READ_ATTRIBUTES};
    WidePath wide = wide_path(path);
    bool writes = use == FILE_TO_OVERWRITE || use == FILE_TO_APPEND;
    DWORD attributes = is_device(&wide) ? 0 : GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
        errno = EISDIR;
    else if (use == FILE_TO_INSPECT && is_device(&wide))
        errno = ENODEV;
    else
        return descriptor_of(
            open_shared(&wide, access[use], writes ? OPEN_ALWAYS : OPEN_EXISTING, 0));
    return -1;
}

bool file_close(int descriptor) {
    return _close(descriptor) == 0;
}

int64_t file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    HANDLE file = handle_of(descriptor);
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    LARGE_INTEGER before;
    DWORD count = 0;
    bool read =
        SetFilePointerEx(file, (LARGE_INTEGER){0}, &before, FILE_CURRENT) &&
        (ReadFile(file, bytes, size < INT32_MAX ? (DWORD)size : INT32_MAX, &count, &place) ||
         GetLastError() == ERROR_HANDLE_EOF) &&
        SetFilePointerEx(file, before, NULL, FILE_BEGIN);
    return read || fail_with(GetLastError()) ? (int64_t)count : -1;
}

bool file_write(int descriptor, const void *bytes, size_t size) {
    return size <= INT32_MAX && _write(descriptor, bytes, (unsigned)size) == (int)size;
}

/* The cache manager does this by itself. */
void write_behind(FILE *stream) {
    (void)stream;
}

bool unlink_file(const char *path) {
    WidePath wide = wide_path(path);
    for (int attempts = 0; !DeleteFileW(wide.text);)
        if (!waits_for_holder(GetLastError(), &wide, &attempts)) return false;
    return true;
}

bool make_folder(const char *path) {
    return CreateDirectoryW(wide_path(path).text, NULL) || fail_with(GetLastError());
}

bool remove_folder(const char *path) {
    return RemoveDirectoryW(wide_path(path).text) || fail_with(GetLastError());
}

bool make_unique_folder(const char *parent, const char *prefix, Path *folder) {
    *folder = random_path(parent, prefix);
    return make_folder(folder->text);
}

/* ---- Listing a folder ---- */

typedef struct ListedName {
    wchar_t wide[MAX_PATH];
    char text[3 * MAX_PATH];
} ListedName;

/* The order of Explorer, after "..". */
static int compare_names(const void *first, const void *second) {
    const wchar_t *one = ((const ListedName *)first)->wide;
    const wchar_t *other = ((const ListedName *)second)->wide;
    int parent = (*other == L'.') - (*one == L'.');
    return parent ? parent : StrCmpLogicalW(one, other);
}

static bool is_listed(const WIN32_FIND_DATAW *entry) {
    return wcscmp(entry->cFileName, L"..") == 0 ||
           (*entry->cFileName != L'.' && !(entry->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN));
}

static bool add_name(FolderListing *listing, const WIN32_FIND_DATAW *entry) {
    size_t count = (size_t)listing->count;
    bool full = (count & (count - 1)) == 0;
    ListedName *names =
        full ? realloc(listing->entries, (2 * count + 1) * sizeof *names) : listing->entries;
    if (!names) return false;
    listing->entries = names;
    ListedName *name = &names[listing->count++];
    memcpy(name->wide, entry->cFileName, sizeof name->wide);
    return WideCharToMultiByte(CP_UTF8, 0, name->wide, -1, name->text, sizeof name->text, NULL,
                               NULL);
}

FolderListing folder_list(const char *folder) {
    FolderListing listing = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search = *folder ? FindFirstFileW(wide_path(path_join(folder, "*").text).text, &entry)
                            : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) return listing;
    bool complete;
    do complete = !is_listed(&entry) || add_name(&listing, &entry);
    while (complete && FindNextFileW(search, &entry));
    FindClose(search);
    if (!complete) folder_listing_release(&listing);
    if (listing.entries)
        qsort(listing.entries, (size_t)listing.count, sizeof(ListedName), compare_names);
    return listing;
}

const char *folder_entry(const FolderListing *listing, int index) {
    return ((const ListedName *)listing->entries)[index].text;
}

void folder_listing_release(FolderListing *listing) {
    free(listing->entries);
    *listing = (FolderListing){0};
}
