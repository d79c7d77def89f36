/* The keys of a recipe that name files. Whatever visits them all does so through this. */
#ifndef TEXT_FILE_KEYS_H
#define TEXT_FILE_KEYS_H

#include "ridgewarp.h"

enum { MOST_FILE_KEYS = 15 }; /* of one section */

typedef struct FileKeys {
    size_t section, position; /* section 0 is the base, and the steps follow it */
    char key[256];

    /* Listing a type's rows is slow, so a run of steps of one type does it once. */
    char type[32];
    const rw_parameter *rows[MOST_FILE_KEYS + 1];
} FileKeys;

/* for (FileKeys keys = {0}; next_file_key(recipe, &keys);) visits each, set or not. */
bool next_file_key(const rw_recipe *recipe, FileKeys *keys);

/* A key without the name of its step: "mask" for both `mask` and `NAME.mask`. */
const char *key_in_step(const char *key);

#endif
