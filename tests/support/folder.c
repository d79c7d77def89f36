#include "folder.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 8 };

static char folder[PATH_MAX];

int enter_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/ridgewarp-XXXXXX", temporary ? temporary : P_tmpdir);
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int leave_folder(void **state) {
    (void)state;
    return chdir("/") != 0 ||
           nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0;
}

const char *test_folder(void) {
    return folder;
}
