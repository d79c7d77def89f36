/* The inside of a recipe: its keys as they were set, and what has been worked out from them. */
#ifndef RECIPE_RECIPE_H
#define RECIPE_RECIPE_H

#include "base/memo.h"
#include "os/threads/threads.h"
#include "recipe/section.h"

/* Worked out when it is first needed, which may be by any of the threads that share the recipe. */
typedef struct Resolved {
    Mutex lock;
    atomic_bool current, checked;
    Settings settings;
    Step *steps;                  /* room for those of the settings */
    _Atomic(Settings *) surveyed; /* one block, once the ground has been measured */
    _Atomic uint64_t drainage_identity, erosion_identity; /* 0 until they are known */
} Resolved;

struct rw_recipe {
    Section base;
    Section *steps;
    size_t step_count;
    Resolved *resolved;
    Memo *surveys; /* shared with its clones, so that a ground is measured once */
};

/* Where a key is kept. */
typedef struct RecipeKey {
    const Section *section;
    const Parameter *parameter;
} RecipeKey;

rw_status find_key(const rw_recipe *recipe, const char *name, RecipeKey *key, rw_error *error);

static inline Value key_value(RecipeKey key) {
    return section_value(key.section, key.parameter);
}

/* NULL for no step of that name. */
const Section *find_section(const rw_recipe *recipe, const char *name);

/* Sets a key of a section. It takes over the caller's use of the value, also when it fails. */
rw_status recipe_store(rw_recipe *recipe, const Section *section, Entry entry, rw_error *error);

/* NULL for a key that the section cannot have, with the refusal in `error`. */
const Parameter *section_parameter(const Section *section, const char *key, rw_error *error);

/* Refuses the name of a step that is not there. */
rw_status fail_section(rw_error *error, const rw_recipe *recipe, const char *name);

/* One that is too long stays too long. */
typedef struct StepName {
    char text[RW_MAX_STEP_NAME + 2];
} StepName;

/* Parts "NAME.KEY" and returns KEY, or NULL for a key of the base. */
const char *split_key(const char *key, StepName *step);

/* To be called after any change. */
void recipe_changed(rw_recipe *recipe);

/* Makes room for so many steps. */
bool recipe_reserve(rw_recipe *recipe, size_t count);

#endif
