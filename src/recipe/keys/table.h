/* How rows of the parameter table are written. The table is what validation, recipe files, flags,
   help, the viewer and the reference page all read. Keys, defaults, and the order of rows and of
   choices are part of the file format: they may be added to, but not changed. */
#ifndef RECIPE_KEYS_TABLE_H
#define RECIPE_KEYS_TABLE_H

#include "model/settings.h"
#include "recipe/values/parsed.h"

typedef struct Parameter {
    rw_parameter row;
    size_t field;     /* offset in Settings: of doubles, 32-bit integers or a bool, by the type */
    bool allows_auto; /* also where the default is a number */
    bool founding;    /* a key of version 1, which identities cover even at its default */

    bool optional; /* "none" is its word for "auto" */
    bool measured; /* its value may follow from a survey of the ground */
    bool of_step;  /* a step's own key, whose field is an offset in Step */
    bool is_form;  /* one of the forms of a step's geometry */

    /* The rest may be NULL, which means "always" for the first two. */
    bool (*used)(const Settings *settings);
    bool (*shapes)(const Settings *settings); /* whether it decides heights, not just the look */
    const char *(*advise)(const double *numbers); /* what to use, if not these numbers in range */
    const char *word;      /* besides "auto", a second way to have the numbers worked out */
    const char *version_1; /* the value that gives version 1's samples, if the default does not */
    bool (*step_uses)(const Step *step); /* as `used`, for a step's own key */
    TextReader read;                     /* of a text value */
} Parameter;

/* The field of a row that is placed by hand, or that only the readers of files look at. */
#define NO_FIELD SIZE_MAX

/* The rows under one heading. */
typedef struct KeyGroup {
    const Parameter *rows;
    size_t count;
} KeyGroup;

#define KEY_GROUP(rows)                                                                            \
    { rows, sizeof(rows) / sizeof *(rows) }

static inline bool never(const Settings *settings) {
    (void)settings;
    return false;
}

static inline const char *advise_interval(const double *numbers) {
    return numbers[0] > 0 && numbers[0] < 1e-3 ? "0, or at least 0.001" : NULL;
}

static inline const char *advise_range(const double *numbers) {
    return numbers[0] < numbers[1] ? NULL : "a MIN below the MAX";
}

// clang-format off
#define LINEAR(name, least, most, from, to) {name, least, most, from, to, false}
#define RATIOS(name, least, most, from, to) {name, least, most, from, to, true}
#define WHOLE(least, most) LINEAR(NULL, least, most, least, most)
#define COORDINATE(name) LINEAR(name, -1e9, 1e9, -20000, 20000)
#define ALTITUDE(name) LINEAR(name, -1e8, 1e8, -2000, 5000)
#define BYTE(name) LINEAR(name, 0, 255, 0, 255)

#define NUMBERS(kind, unit_name, ...) \
    .row.type = (kind), .row.unit = (unit_name), .row.components = {__VA_ARGS__}, \
    .row.component_count = sizeof((rw_component[]){__VA_ARGS__}) / sizeof(rw_component)
#define NAMES(kind, ...) \
    .row.type = (kind), .row.unit = "", .row.choices = (const char *const[]){__VA_ARGS__, NULL}
#define INTEGER(...) NUMBERS(RW_PARAMETER_INTEGER, __VA_ARGS__)
#define REAL(...) NUMBERS(RW_PARAMETER_REAL, __VA_ARGS__)
#define BOOLEAN NAMES(RW_PARAMETER_BOOLEAN, "false", "true")
#define CHOICE(...) NAMES(RW_PARAMETER_CHOICE, __VA_ARGS__)
#define FILE_OR(...) NAMES(RW_PARAMETER_FILE, __VA_ARGS__)

#define KEY(name, standard, words) \
    .row.key = (name), .row.stage = STAGE, .row.default_value = (standard), .row.help = (words)
#define FOUNDING_KEY(name, standard, words) KEY(name, standard, words), .founding = true
#define IN(member) .field = offsetof(Settings, member)
#define BY_HAND .field = NO_FIELD
// clang-format on

#endif
