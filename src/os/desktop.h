/* What a program with a window needs of the system, besides the window. */
#ifndef OS_DESKTOP_H
#define OS_DESKTOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Comes before program_begin. Windows gives such a program no console, so it borrows that of the
   program that started it, if there is one. */
void desktop_begin(void);

/* Prints an error as a line of standard error, or shows it in a box if there is no such stream. */
void desktop_complain(const char *message);

/* Whether the desktop itself keeps a new window within the display. */
bool desktop_fits_windows(void);

/* The drives' names, such as "C:"; NULL past the last. Only Windows has any. */
const char *drive_at(size_t index);

/* As make_folder, for this user alone. */
bool make_private_folder(const char *path);

typedef struct FolderHold {
    intptr_t handle;
} FolderHold;

/* One process at a time can hold a folder, until it lets go or ends. False, with errno, if another
   does, or if this is no folder but a link to one. */
bool folder_hold(const char *path, FolderHold *hold);
void folder_let_go(FolderHold hold);

#endif
