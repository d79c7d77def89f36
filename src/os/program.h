/* A program's own start, and finding and starting others. */
#ifndef OS_PROGRAM_H
#define OS_PROGRAM_H

#include "os/path.h"
#include "ridgewarp.h"

/* The first call of main. It gives the words after the program's name, up to a NULL, and in UTF-8
   on Windows. From here on, a full quota or a closed pipe is an error that is reported, and
   standard output passes bytes unchanged. */
char **program_begin(int count, char **words);

/* The path of the program `name` in the folder of the running program. */
rw_status program_beside(const char *name, Path *path, rw_error *error);

/* What to install to have Vulkan, or NULL if its loader is there. */
const char *vulkan_missing_package(void);

/* Becomes the program that `words[0]` names; `words` ends with NULL. It returns only on failure. */
rw_status program_become(char **words, rw_error *error);

#endif
