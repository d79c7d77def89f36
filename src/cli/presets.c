#include "cli/command.h"

static rw_status list_presets(const Arguments *arguments, rw_error *error) {
    const rw_preset *preset;
    if (!option_text(arguments, "json")) {
        for (size_t i = 0; (preset = rw_preset_at(i)); i++)
            printf("%-16s%s\n", preset->name, preset->summary);
        return RW_OK;
    }
    json_t *list = json_array();
    for (size_t i = 0; (preset = rw_preset_at(i)); i++) {
        json_t *entry = json_pack("{ss ss ss}", "name", preset->name, "summary", preset->summary,
                                  "recipe", preset->text);
        if (json_array_append_new(list, entry) == 0) continue;
        json_decref(list);
        return fail_no_memory(error);
    }
    return print_json(list, error);
}

const Command presets_command = {
    .name = "presets",
    .summary = "List the built-in recipes",
    .details = "`ridgewarp recipe --preset NAME` prints one in full.",
    .takes = TAKES_JSON,
    .run = list_presets,
};
