/* Windows says only that something in a folder has changed, and says so while it is still being
   written. So the thread compares stamps, and waits for the writer to close the file. */
#include "os/watch.h"

#include "os/file.h"
#include "os/threads/threads.h"
#include "os/windows/wide.h"

#include <signal.h>
#include <stdlib.h>

enum {
    SETTLE_MILLISECONDS = 40,   /* some editors save in several steps */
    MOST_SETTLINGS = 50,        /* and some never close the file */
    POLLING_MILLISECONDS = 500, /* with more files than one wait can take */
    CLOSING_MILLISECONDS = 4000 /* of the 5000 that Windows grants when a console closes */
};

typedef struct WatchedFile {
    HANDLE change; /* of its folder; NULL in a free slot */
    bool orphaned; /* its folder is gone */
    Path path;
    uint64_t stamp;
} WatchedFile;

/* The files change only while the thread is paused. */
typedef struct FileListener {
    SystemWatch *watch;
    Thread thread;
    bool running;
    HANDLE pause;
    WatchedFile *files;
    int count;
} FileListener;

/* ---- The console ---- */

static _Atomic(SystemWatch *) signalled;

/* A prompt does not wait for a program with a window, so a Ctrl-C there is meant for another. One
   that does wait, as `ridgewarp view`, hands over its streams. */
static bool is_waited_for(void) {
    STARTUPINFOW startup;
    GetStartupInfoW(&startup);
    return startup.dwFlags & STARTF_USESTDHANDLES;
}

/* It runs on a thread of its own. Windows ends the program when it declines, and after the
   console's closing as soon as it returns. */
static BOOL WINAPI hear_console(DWORD event) {
    bool typed = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (typed && !is_waited_for()) return TRUE;
    SystemWatch *watch = signalled;
    /* A second one ends a program that is stuck, as in a driver. */
    if (!watch || atomic_exchange(&watch->signal, typed ? SIGINT : SIGTERM)) return FALSE;
    watch->wake();
    if (!typed) Sleep(CLOSING_MILLISECONDS);
    return TRUE;
}

void watch_block_signals(void) {
    SetConsoleCtrlHandler(hear_console, TRUE);
}

/* ---- The thread ---- */

static bool is_being_written(const char *path) {
    HANDLE file = CreateFileW(wide_path(path).text, GENERIC_READ,
                              FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

/* False if the thread is to pause. */
static bool settle(const FileListener *listener) {
    return WaitForSingleObject(listener->pause, SETTLE_MILLISECONDS) == WAIT_TIMEOUT;
}

static void report_changes(FileListener *listener) {
    bool changed = false;
    for (int index = 0; index < listener->count; index++) {
        WatchedFile *file = &listener->files[index];
        if (!file->change || path_stamp(file->path.text) == file->stamp) continue;
        for (int turn = 0; turn < MOST_SETTLINGS && is_being_written(file->path.text); turn++)
            if (!settle(listener)) break;
        file->stamp = path_stamp(file->path.text);
        changed = true;
    }
    if (!changed) return;
    listener->watch->stirred = true;
    listener->watch->wake();
}

static void await_change(const FileListener *listener) {
    HANDLE waits[MAXIMUM_WAIT_OBJECTS] = {listener->pause};
    DWORD count = 1, patience = INFINITE;
    for (int index = 0; index < listener->count; index++) {
        const WatchedFile *file = &listener->files[index];
        if (!file->change || file->orphaned) continue;
        if (count < MAXIMUM_WAIT_OBJECTS)
            waits[count++] = file->change;
        else
            patience = POLLING_MILLISECONDS;
    }
    (void)WaitForMultipleObjects(count, waits, FALSE, patience);
}

static void *listen_for_changes(void *argument) {
    FileListener *listener = argument;
    while (settle(listener)) {
        for (int index = 0; index < listener->count; index++) {
            WatchedFile *file = &listener->files[index];
            if (file->change && WaitForSingleObject(file->change, 0) == WAIT_OBJECT_0)
                file->orphaned = !FindNextChangeNotification(file->change);
        }
        report_changes(listener);
        await_change(listener);
    }
    return NULL;
}

static void pause_listening(FileListener *listener) {
    if (!listener->running) return;
    SetEvent(listener->pause);
    thread_join(listener->thread);
    ResetEvent(listener->pause);
}

static bool resume_listening(FileListener *listener) {
    listener->running = thread_start(&listener->thread, listen_for_changes, listener);
    return listener->running;
}

/* ---- The watch ---- */

bool watch_start(SystemWatch *watch, void (*wake)(void)) {
    FileListener *listener = calloc(1, sizeof *listener);
    if (!listener) return false;
    *listener = (FileListener){watch, .pause = CreateEventW(NULL, TRUE, FALSE, NULL)};
    watch->listener = listener;
    watch->wake = wake;
    signalled = watch;
    return listener->pause;
}

void watch_stop(SystemWatch *watch) {
    FileListener *listener = watch->listener;
    signalled = NULL;
    pause_listening(listener);
    for (int index = 0; index < listener->count; index++)
        if (listener->files[index].change)
            FindCloseChangeNotification(listener->files[index].change);
    CloseHandle(listener->pause);
    free(listener->files);
    free(listener);
}

/* Negative when memory runs out. */
static int free_slot(FileListener *listener) {
    for (int index = 0; index < listener->count; index++)
        if (!listener->files[index].change) return index;
    WatchedFile *files = realloc(listener->files, ((size_t)listener->count + 1) * sizeof *files);
    if (!files) return -1;
    listener->files = files;
    return listener->count++;
}

/* Editors replace a file rather than write it, so it is the folder that is watched. */
int watch_add(const SystemWatch *watch, const char *path) {
    FileListener *listener = watch->listener;
    Path real;
    if (!path_resolve(path, &real)) real = path_of(path);
    HANDLE change = FindFirstChangeNotificationW(
        wide_path(path_folder(real.text).text).text, FALSE,
        FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_SIZE);
    if (change == INVALID_HANDLE_VALUE) return -1;
    pause_listening(listener);
    int slot = free_slot(listener);
    if (slot < 0)
        FindCloseChangeNotification(change);
    else
        listener->files[slot] = (WatchedFile){change, .path = real, .stamp = path_stamp(real.text)};
    return resume_listening(listener) ? slot : -1;
}

void watch_remove(const SystemWatch *watch, int handle) {
    FileListener *listener = watch->listener;
    if (handle < 0) return;
    pause_listening(listener);
    FindCloseChangeNotification(listener->files[handle].change);
    listener->files[handle].change = NULL;
    (void)resume_listening(listener);
}
