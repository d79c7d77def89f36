/* A command as a table of what it takes, and the command line that was read against it. */
#ifndef OPTIONS_COMMAND_H
#define OPTIONS_COMMAND_H

#include "ridgewarp.h"

typedef struct Option {
    const char *name;  /* without its dashes; NULL ends a list */
    const char *value; /* what help calls the value, as "FILE"; NULL for a switch */
    const char *help;
} Option;

/* Groups of options that several commands take. */
enum {
    TAKES_KEYS = 1,    /* a recipe file, --preset and every recipe key */
    TAKES_TARGET = 2,  /* --target */
    TAKES_CONTEXT = 4, /* --backend, --device, --threads, --simd, --allow-inexact */
    TAKES_WINDOW = 8,  /* --window */
    TAKES_JSON = 16,   /* --json */
    TAKES_WORDS = 32,  /* nothing is parsed; the command passes `words` on */
    TAKES_RECIPE = TAKES_KEYS | TAKES_TARGET
};

typedef struct Flag {
    const char *name;  /* as its table spells it; a STEP.KEY as it was typed */
    const char *value; /* "" for a switch */
} Flag;

typedef struct Arguments {
    const char *operand;     /* the command's own, if it has one */
    const char *recipe_file; /* or NULL */
    Flag *flags;             /* from left to right */
    size_t flag_count;
    char **words; /* all that follows the command's name, ending with NULL */
} Arguments;

typedef struct Command {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *details; /* lines for the command's own help, or NULL */
    const char *operand; /* a word that it requires, as "X,Y"; or NULL */
    unsigned takes;
    const Option *options; /* its own, or NULL */
    /* RW_OK exits 0, RW_INVALID exits 2, and the rest exit 1 after printing the message. */
    rw_status (*run)(const Arguments *arguments, rw_error *error);
} Command;

/* A command's own options, then its groups', without the recipe keys; NULL past the last. */
const Option *option_at(const Command *command, size_t index);

/* Whether a flag is the recipe's: a key, or any name with a dot, which rw_recipe_set judges. */
bool is_recipe_flag(const char *name);

/* The last value given for an option, or NULL. A switch that is present gives "". */
const char *option_text(const Arguments *arguments, const char *name);

#endif
