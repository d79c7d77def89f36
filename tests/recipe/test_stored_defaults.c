/* A stored recipe leaves out the keys of its steps that have their defaults, so those are part of
   its version. The file that lists them is never edited: a new default needs a new version. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>

static const rw_parameter *find_parameter(const char *type, const char *key) {
    if (strcmp(type, "base") == 0) return rw_parameter_find(key);
    const rw_parameter *row;
    for (size_t index = 0; (row = rw_step_parameter_at(type, index)); index++) {
        if (strcmp(row->key, key) == 0) break;
    }
    return row;
}

static void each_key_of_version_2_keeps_its_default(void **state) {
    (void)state;
    FILE *file = fopen(DEFAULTS_PATH, "r");
    if (!file) fail_test("cannot open %s", DEFAULTS_PATH);
    size_t count = 0;
    for (char type[64], key[64], value[64];
         fscanf(file, "%63s %63s %63[^\n]", type, key, value) == 3; count++) {
        const rw_parameter *row = find_parameter(type, key);
        if (!row) fail_test("%s has lost the key %s", type, key);
        if (strcmp(row->default_value, value) != 0)
            fail_test("%s of %s was %s, and is now %s", key, type, value, row->default_value);
    }
    assert_true(feof(file) && count > 0);
    assert_int_equal(fclose(file), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_key_of_version_2_keeps_its_default)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
