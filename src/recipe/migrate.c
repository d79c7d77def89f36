#include "recipe/migrate.h"

#include "base/error.h"
#include "base/text.h"
#include "recipe/parameters.h"

#include <string.h>

static bool sets(const Statement *statement, const char *key) {
    return statement->value && same_name(statement->name, key);
}

static rw_status read_version(Statement *statement, int *version, rw_error *error) {
    static const char *const spellings[] = {"1", "1.0", PRESENT_VERSION, PRESENT_VERSION ".0"};
    rw_status status = isolate_value(statement, NULL, error);
    if (status != RW_OK) return status;
    for (int index = 0; index < 4; index++) {
        *version = 1 + index / 2;
        if (strcmp(statement->value, spellings[index]) == 0) return RW_OK;
    }
    return fail(error, RW_INVALID,
                "version is %s; this release of ridgewarp reads versions 1 and 2",
                excerpt(*statement->value ? statement->value : "empty").text);
}

/* Version 1 had no steps, and passed over headings. */
static rw_status from_version_1(Statements *statements, rw_recipe *recipe, uint32_t *line,
                                rw_error *error) {
    size_t kept = 0;
    for (size_t index = 0; index < statements->count; index++) {
        Statement statement = statements->items[index];
        *line = statement.line;
        if (sets(&statement, "type")) {
            return fail(error, RW_INVALID, "steps need version = 2, at the top of the file");
        }
        if (statement.value) statements->items[kept++] = statement;
    }
    statements->count = kept;

    rw_status status = RW_OK;
    const Parameter *parameter;
    for (size_t index = 0; status == RW_OK && (parameter = parameter_at(index)); index++) {
        if (!parameter->version_1) continue;
        status = rw_recipe_set(recipe, parameter->row.key, parameter->version_1, error);
    }
    return status;
}

rw_status migrate(Statements *statements, rw_recipe *recipe, uint32_t *line, rw_error *error) {
    int version = 1;
    size_t kept = 0;
    for (size_t index = 0, version_line = 0; index < statements->count; index++) {
        Statement *statement = &statements->items[index];
        if (!sets(statement, "version")) {
            statements->items[kept++] = *statement;
            continue;
        }
        *line = statement->line;
        if (version_line > 0) {
            return fail(error, RW_INVALID, "%s is repeated; it is also set on line %zu",
                        statement->name, version_line);
        }
        version_line = statement->line;
        rw_status status = read_version(statement, &version, error);
        if (status != RW_OK) return status;
    }
    statements->count = kept;
    return version == 1 ? from_version_1(statements, recipe, line, error) : RW_OK;
}
