#include "os/desktop.h"

#include "os/terminal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

void desktop_begin(void) {
}

void desktop_complain(const char *message) {
    print_error_text("ridgewarp: %s\n", message);
}

bool desktop_fits_windows(void) {
    return true;
}

const char *drive_at(size_t index) {
    (void)index;
    return NULL;
}

bool make_private_folder(const char *path) {
    return mkdir(path, 0700) == 0;
}

bool folder_hold(const char *path, FolderHold *hold) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return false;
    hold->handle = folder;
    if (flock(folder, LOCK_EX | LOCK_NB) == 0) return true;
    close(folder);
    return false;
}

void folder_let_go(FolderHold hold) {
    close((int)hold.handle);
}
