#include "os/desktop.h"

#include "os/disk.h"
#include "os/terminal.h"
#include "os/windows/wide.h"

enum { DRIVE_LETTERS = 26, MOST_MESSAGE_LETTERS = 4096 };

static bool errors_are_seen;

/* False if what is written to the stream is lost. One that was redirected stays as it is. */
static bool connect_stream(FILE *stream, bool has_console) {
    if (fileno(stream) >= 0 && GetFileType(handle_of(fileno(stream))) != FILE_TYPE_UNKNOWN)
        return true;
    /* Asking for the console's mode takes the right to read. */
    return freopen(has_console ? "CONOUT$" : "NUL", "w+", stream) && has_console;
}

void desktop_begin(void) {
    /* Or else a look at an empty card reader would bring up a box. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    /* GLFW unloads this at its end, while a thread of Wine 8's still runs in it. */
    (void)LoadLibraryExW(L"xinput1_4.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS);
    (void)connect_stream(stdout, has_console);
    errors_are_seen = connect_stream(stderr, has_console);
}

void desktop_complain(const char *message) {
    static wchar_t wide[MOST_MESSAGE_LETTERS];
    if (errors_are_seen)
        print_error_text("ridgewarp: %s\n", message);
    else if (MultiByteToWideChar(CP_UTF8, 0, message, -1, wide, MOST_MESSAGE_LETTERS))
        MessageBoxW(NULL, wide, L"ridgewarp", MB_ICONERROR | MB_TASKMODAL | MB_SETFOREGROUND);
}

bool desktop_fits_windows(void) {
    return false;
}

const char *drive_at(size_t index) {
    static char names[DRIVE_LETTERS][sizeof "C:"];
    DWORD present = GetLogicalDrives();
    for (int letter = 0; letter < DRIVE_LETTERS; letter++) {
        if (!(present >> letter & 1) || index-- > 0) continue;
        names[letter][0] = (char)('A' + letter);
        names[letter][1] = ':';
        return names[letter];
    }
    return NULL;
}

/* It inherits its rights, and those of a user's profile are private. */
bool make_private_folder(const char *path) {
    return make_folder(path);
}

/* To keep the folder itself from others would also keep our own files out of it. So it is a file
   in it that is held, which no listing shows. */
bool folder_hold(const char *path, FolderHold *hold) {
    DWORD attributes = GetFileAttributesW(wide_path(path).text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return fail_with(GetLastError());
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) return fail_with(ERROR_DIRECTORY);
    HANDLE file = CreateFileW(wide_path(path_join(path, ".held").text).text, GENERIC_WRITE, 0, NULL,
                              OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    hold->handle = (intptr_t)file;
    return file != INVALID_HANDLE_VALUE || fail_with(GetLastError());
}

void folder_let_go(FolderHold hold) {
    CloseHandle((HANDLE)hold.handle); // NOLINT(performance-no-int-to-ptr)
}
