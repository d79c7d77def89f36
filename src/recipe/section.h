/* The keys that have been set in one part of a recipe. */
#ifndef RECIPE_SECTION_H
#define RECIPE_SECTION_H

#include "recipe/value.h"

typedef struct Entry {
    const Parameter *parameter;
    Value value;
    uint32_t line, column; /* of the value, if it came from a file */
    bool from_preset;      /* the `preset` of a step gave it */
} Entry;

typedef struct StepKind StepKind;

/* The base of a recipe, or one of its steps. A zeroed section is an empty base. */
typedef struct Section {
    const StepKind *kind; /* NULL for the base */
    char name[RW_MAX_STEP_NAME + 1];
    uint64_t hash;       /* of the name */
    uint64_t first_hash; /* of the name that it had before any renaming */
    uint32_t line;       /* of the heading, if it came from a file */
    Entry *entries;
    size_t count;
} Section;

/* NULL if the key has not been set. */
const Entry *section_entry(const Section *section, const Parameter *parameter);
const Entry *section_entry_named(const Section *section, const char *key);

/* The value as it was set, or else the default. For a step's own key, the second gives no
   value instead. */
Value section_value(const Section *section, const Parameter *parameter);
Value named_value(const Section *section, const char *key);

static inline bool is_auto(const Section *section, const char *key) {
    return named_value(section, key).count == 0;
}

static inline bool is_muted(const Section *section) {
    return named_value(section, "mute").numbers[0] != 0;
}

/* Adds or replaces an entry. It takes over the caller's use of the value, also when it fails. */
rw_status section_store(Section *section, Entry entry, rw_error *error);

void section_forget(Section *section, const Parameter *parameter);

/* False when memory runs out, which leaves `copy` empty. */
bool section_copy(const Section *section, Section *copy);
void section_free(Section *section);

#endif
