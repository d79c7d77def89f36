#include "cli/help.h"

#include "base/text.h"
#include "options/help.h"
#include "text/phrase.h"

#include <string.h>

static void describe_value(const rw_parameter *parameter, Writer *writer) {
    if (strcmp(parameter->key, "size") == 0) {
        write_text(writer, "N|WxH");
    } else if (parameter->type == RW_PARAMETER_BOOLEAN) {
        write_text(writer, "[true|false]");
    } else if (parameter->type == RW_PARAMETER_CHOICE) {
        write_text(writer, "NAME");
    } else if (parameter->type == RW_PARAMETER_TEXT) {
        write_text(writer, "TEXT");
    } else if (parameter->type == RW_PARAMETER_FILE) {
        write_text(writer, parameter->choices[1] ? "NAME|FILE" : "FILE");
    } else {
        for (size_t i = 0; i < parameter->component_count; i++) {
            const char *name = parameter->components[i].name;
            write_text(writer, phrase("%s%s", i ? "," : "", name ? name : "N").text);
        }
    }
}

static void describe_meaning(const rw_parameter *parameter, Writer *writer) {
    write_text(writer, parameter->help);
    write_text(writer, " [");
    if (parameter->type != RW_PARAMETER_BOOLEAN && parameter->choices && parameter->choices[1])
        for (const char *const *choice = parameter->choices; *choice; choice++)
            write_text(writer, phrase("%s%s", *choice, choice[1] ? ", " : "; ").text);
    bool numeric = parameter->type == RW_PARAMETER_INTEGER || parameter->type == RW_PARAMETER_REAL;
    if (numeric && parameter->component_count == 1) {
        Phrase span = phrase("%.10g to %.10g%s", parameter->components[0].minimum,
                             parameter->components[0].maximum, *parameter->unit ? " " : "; ");
        write_text(writer, span.text);
    }
    if (*parameter->unit) write_text(writer, phrase("%s; ", parameter->unit).text);
    write_text(writer, phrase("default %s]", parameter->default_value).text);
}

static void print_key(const char *prefix, const rw_parameter *parameter) {
    char value[64], meaning[1024];
    Writer writer = writer_into(value, sizeof value);
    describe_value(parameter, &writer);
    writer = writer_into(meaning, sizeof meaning);
    describe_meaning(parameter, &writer);
    print_option(&(Option){phrase("%s%s", prefix, parameter->key).text, value, meaning});
}

/* As a key of the base land, or of an earlier type. */
static bool is_described(const rw_parameter *parameter, size_t type) {
    bool described = rw_parameter_find(parameter->key) == parameter;
    while (type-- > 0) {
        const rw_parameter *other;
        for (size_t i = 0; (other = rw_step_parameter_at(rw_step_type_at(type)->name, i)); i++)
            described |=
                !strcmp(other->key, parameter->key) && !strcmp(other->help, parameter->help);
    }
    return described;
}

static void print_step_keys(size_t index) {
    const rw_step_type *type = rw_step_type_at(index);
    printf("\nRecipe keys: Steps of type %s\n", type->name);
    char text[4096];
    (void)snprintf(text, sizeof text, "--STEP.type %s", type->name);
    print_entry(text, type->help);
    size_t length = 0;
    const rw_parameter *parameter;
    for (size_t i = 0; (parameter = rw_step_parameter_at(type->name, i)); i++) {
        if (!is_described(parameter, index))
            print_key("STEP.", parameter);
        else if (length < sizeof text)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s %s",
                                       length ? "," : "As above:", parameter->key);
    }
    if (length > 0) print_entry("--STEP.KEY", text);
}

static void print_recipe_keys(void) {
    const rw_parameter *parameter;
    for (size_t i = 0; (parameter = rw_parameter_at(i)); i++) {
        if (i == 0 || strcmp(parameter->stage, rw_parameter_at(i - 1)->stage) != 0)
            printf("\nRecipe keys: %s\n", parameter->stage);
        print_key("", parameter);
    }
    for (size_t i = 0; rw_step_type_at(i); i++) print_step_keys(i);
}

static void print_layers_and_formats(void) {
    puts("\nLayers:");
    for (rw_layer layer = 0; layer < RW_LAYER_COUNT; layer++)
        print_entry(rw_layer_describe(layer)->name, rw_layer_describe(layer)->help);
    print_entry("STEP", "The field or weight of the recipe's step of that name.");
    puts("\nFormats:");
    for (size_t i = 0; rw_format_at(i); i++)
        print_entry(rw_format_at(i)->name, rw_format_at(i)->help);
}

void print_command_help(const Command *command) {
    printf("Usage: ridgewarp %s", command->name);
    if (command->operand) printf(" %s", command->operand);
    if (command->takes & TAKES_RECIPE) printf(" [RECIPE] [--KEY VALUE]...");
    printf(" [OPTION]...\n\n%s\n", command->summary);
    if (command->details)
        printf("\n%s%s", command->details,
               command->details[strlen(command->details) - 1] == '\n' ? "" : "\n");
    if (command->takes & TAKES_RECIPE)
        puts("\nRECIPE is a recipe file, or a PNG, TIFF or EXR that ridgewarp wrote. Later settings"
             " win: defaults,\npreset, target, recipe file, then flags from left to right. Each "
             "[STEP] section of a recipe is a\nstep, whose keys are the flags --STEP.KEY.");
    print_options(command);
    if (command == &render_command) print_layers_and_formats();
    if (command->takes & TAKES_RECIPE) print_recipe_keys();
}

void print_program_help(const Command *const *commands) {
    puts("Usage: ridgewarp COMMAND [OPTION]...\n\n"
         "Generates terrain and textures that are the same, bit for bit, on any device and in any "
         "tile.\n\nCommands:");
    for (size_t i = 0; commands[i]; i++) print_entry(commands[i]->name, commands[i]->summary);
    puts("\nOptions:");
    print_entry("-h, --help", "Print this help; after a command, print its options");
    print_entry("--version", "Print the version");
    puts(
        "\nExamples:\n"
        "  ridgewarp render\n"
        "  ridgewarp render --preset island --seed 7 --size 2048 -o island.tif -o terrain=map.png\n"
        "  ridgewarp render --target unity --size 4097 --tiles 4x4 -o world\n"
        "  ridgewarp render --seeds 1-100 --sheet seeds.png\n\n"
        "Exit status: 0 on success, 2 for bad usage or input, 1 for a failure while running.");
}
