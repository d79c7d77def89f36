#include "cli/command.h"

#include "text/recipe_text.h"

#include <stdlib.h>

static rw_status print_recipe(const Arguments *arguments, rw_error *error) {
    rw_recipe *recipe;
    rw_status status = load_recipe(arguments, NULL, &recipe, error);
    if (status) return status;
    const char *path = option_text(arguments, "output");
    if (option_text(arguments, "with-materials")) status = rw_recipe_add_materials(recipe, error);
    if (status == RW_OK && path) {
        status = rw_recipe_save(recipe, path, error);
    } else if (status == RW_OK) {
        char *text = recipe_text(recipe);
        if (text) (void)fputs(text, stdout);
        status = text ? RW_OK : fail_no_memory(error);
        free(text);
    }
    rw_recipe_destroy(recipe);
    return status;
}

const Command recipe_command = {
    .name = "recipe",
    .summary = "Print the complete recipe, as a file that render reads",
    .takes = TAKES_RECIPE,
    .options = (const Option[]){{"output", "FILE",
                                 "Save it instead. FILE may be the recipe that is being read, and "
                                 "names the files beside it by relative paths"},
                                {"with-materials", NULL,
                                 "Add the built-in covers as material steps, to edit"},
                                {0}},
    .run = print_recipe,
};
