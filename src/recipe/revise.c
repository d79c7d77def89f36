/* Writes a recipe as a revision of a file: what has not changed is copied byte for byte.

   The file falls into passages, one for the base and one for each step. A step's passage takes in
   the comments above its heading, so they move with it. */
#include "base/text.h"
#include "recipe/migrate.h"
#include "recipe/parameters.h"
#include "recipe/print.h"
#include "recipe/recipe.h"
#include "recipe/resolve.h"
#include "recipe/settings.h"
#include "recipe/steps/kind.h"
#include "recipe/syntax.h"
#include "recipe/values/formula.h"

#include <stdlib.h>
#include <string.h>

#define TYPESET_QUOTE '\xe2' /* its first byte */

typedef struct Passage {
    const char *start, *end; /* in the original, at the starts of lines */
    Statement *heading;      /* NULL for the base */
    Statement *first, *last; /* its other statements, up to but not including `last` */
    const Section *section;  /* that it has become; NULL for a step that is gone */
} Passage;

typedef struct Revision {
    const rw_recipe *recipe;
    const char *original;
    char *cut; /* a copy with the same offsets, which the statements point into */
    const char *line_end;
    Passage *passages;
    size_t passage_count;
    Writer writer;
    char last_letter;
} Revision;

/* ---- Lines ---- */

static bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool is_blank_line(const char *line) {
    return ends_line(line[leading_blanks(line)]);
}

static bool is_comment_line(const char *line) {
    line += leading_blanks(line);
    return *line == '#' || *line == ';';
}

static const char *in_original(const Revision *revision, const char *in_cut) {
    return revision->original + (in_cut - revision->cut);
}

static const char *statement_start(const Revision *revision, const Statement *statement) {
    const char *start = in_original(revision, statement->name);
    while (start > revision->original && !ends_line(start[-1])) start--;
    return start;
}

/* The start of the line after a statement, which may go on over several. */
static const char *statement_end(const Revision *revision, const Statement *statement) {
    const char *last = statement->value ? statement->value : statement->name;
    return next_line(in_original(revision, last + strlen(last)));
}

/* ---- Passages ---- */

/* Comments that follow a passage directly are its own, if a blank line parts them from the next. */
static const char *passage_boundary(const char *after, const char *heading) {
    const char *line = after;
    while (line < heading && is_comment_line(line)) line = next_line(line);
    if (line < heading) return line;
    return strncmp(after, CONTENT_NOTE, strlen(CONTENT_NOTE)) == 0 ? next_line(after) : after;
}

static bool is_claimed(const Revision *revision, const Section *step) {
    for (size_t index = 0; index < revision->passage_count; index++) {
        if (revision->passages[index].section == step) return true;
    }
    return false;
}

/* A step that was renamed from this name comes before a new one that has taken it. */
static const Section *step_of_heading(const Revision *revision, const char *name) {
    const rw_recipe *recipe = revision->recipe;
    uint64_t hash = strlen(name) <= RW_MAX_STEP_NAME ? name_hash(name, strlen(name)) : 0;
    for (const Section *step = recipe->steps; step < recipe->steps + recipe->step_count; step++) {
        if (step->first_hash == hash && step->hash != hash && !is_claimed(revision, step))
            return step;
    }
    const Section *step = find_section(recipe, name);
    return step && !is_claimed(revision, step) ? step : NULL;
}

/* Other headings only group the keys of the base. */
static bool begins_step(const Revision *revision, Statement *heading, const Statement *end) {
    const Statement *last = heading + 1;
    while (last < end && last->value) last++;
    const Section *step = step_of_heading(revision, heading->name);
    return find_setting(heading + 1, last, "type") || (step && step->line > 0);
}

/* Returns where the comments at the end of the file begin. */
static const char *find_passages(Revision *revision, Statements statements) {
    Statement *end = statements.items + statements.count;
    Passage *passage = &revision->passages[revision->passage_count++];
    *passage = (Passage){revision->original, .first = statements.items, .last = statements.items,
                         .section = &revision->recipe->base};
    const char *after = revision->original;
    for (Statement *statement = statements.items; statement < end; statement++) {
        if (!statement->value && begins_step(revision, statement, end)) {
            passage->end = passage_boundary(after, statement_start(revision, statement));
            passage[1] = (Passage){passage->end, .heading = statement, .first = statement + 1,
                                   .section = step_of_heading(revision, statement->name)};
            passage = &revision->passages[revision->passage_count++];
        }
        passage->last = statement + 1;
        after = statement_end(revision, statement);
    }
    while (is_comment_line(after)) after = next_line(after);
    return passage->end = after;
}

/* ---- Writing ---- */

static void copy(Revision *revision, const char *start, const char *end) {
    for (; start < end; start++) write_letter(&revision->writer, revision->last_letter = *start);
}

static void put(Revision *revision, const char *text) {
    copy(revision, text, text + strlen(text));
}

static void finish_line(Revision *revision) {
    if (!ends_line(revision->last_letter)) put(revision, revision->line_end);
}

static void put_line(Revision *revision, const char *first, const char *second) {
    finish_line(revision);
    put(revision, first);
    put(revision, second);
    put(revision, revision->line_end);
}

static bool same_value(const Value *a, const Value *b) {
    if (a->file || b->file) return a->file && b->file && !strcmp(a->file->name, b->file->name);
    /* The name of a preset is read as no items. */
    if (a->parsed || b->parsed) {
        return a->parsed && b->parsed && a->parsed->identity == b->parsed->identity &&
               (a->parsed->count > 0 || !strcmp(a->parsed->text, b->parsed->text));
    }
    return a->count == b->count && a->worded == b->worded &&
           memcmp(a->numbers, b->numbers, a->count * sizeof *a->numbers) == 0;
}

/* Whether the section's file needs a line for this key. */
static bool must_state(const Revision *revision, const Section *section,
                       const Parameter *parameter) {
    const Entry *entry = section_entry(section, parameter);
    /* An input makes the source a file, unless the text says otherwise. */
    if (same_name(parameter->row.key, "source") && named_value(section, "input").file)
        return section_value(section, parameter).numbers[0] != SOURCE_FILE;
    if (!entry || entry->from_preset) return false;
    if (section->kind) return true;
    const Settings *settings = recipe_settings(revision->recipe);
    Value usual = shown_value(&(Section){0}, settings, parameter);
    Value own = shown_value(section, settings, parameter);
    return !section_derives(section, parameter) &&
           (parameter == parameter_find("spacing") || !same_value(&own, &usual));
}

/* Where a setting lies in the original. The value has its quotes, and `rest` any comment. */
typedef struct Span {
    const char *start, *value, *rest, *end;
    bool is_read; /* false for a value that cannot be */
} Span;

static Span isolate(const Revision *revision, Statement *setting, const Parameter *parameter) {
    Span span = {statement_start(revision, setting), .end = statement_end(revision, setting)};
    span.is_read = isolate_value(setting, parameter ? &parameter->row : NULL, NULL) == RW_OK;
    span.value = in_original(revision, setting->value);
    span.rest = span.value + strlen(setting->value);
    bool quoted = *span.value == '"' || *span.value == '\'' || *span.value == TYPESET_QUOTE;
    /* Unquoting has shortened it by two marks, or more. */
    if (quoted && span.is_read && strlen(span.rest) >= 2) span.rest += 2;
    for (; *span.rest && !ends_line(span.rest[leading_blanks(span.rest)]); span.rest++) {
        if (is_comment_line(span.rest) && (!quoted || leading_blanks(span.rest) > 0)) break;
    }
    return span;
}

/* The comments between the lines of a value that is replaced get lines of their own. */
static void rescue_inner_comments(Revision *revision, Span span) {
    for (const char *at = span.value; at < span.rest; at++) {
        bool blanked = revision->cut[at - revision->original] == ' ';
        if (!blanked || (*at != '#' && *at != ';') || next_line(at) > span.rest) continue;
        copy(revision, at, next_line(at));
        at = next_line(at) - 1;
    }
}

static void drop_setting(Revision *revision, Span span) {
    rescue_inner_comments(revision, span);
    if (is_comment_line(span.rest)) copy(revision, span.rest + leading_blanks(span.rest), span.end);
}

/* `version` and `type` are words that no row describes. */
static void revise_word(Revision *revision, Span span, const Statement *setting, const char *word) {
    copy(revision, span.start, same_name(setting->value, word) ? span.rest : span.value);
    if (!same_name(setting->value, word)) put(revision, word);
    copy(revision, span.rest, span.end);
}

/* Returns where the original goes on. */
static const char *revise_setting(Revision *revision, const Section *section, Statement *setting) {
    const Parameter *parameter = section_parameter(section, setting->name, NULL);
    Span span = isolate(revision, setting, parameter);
    if (same_name(setting->name, section->kind ? "type" : "version")) {
        revise_word(revision, span, setting,
                    section->kind ? section->kind->row.name : PRESENT_VERSION);
        return span.end;
    }
    bool noted = strncmp(span.end, CONTENT_NOTE, strlen(CONTENT_NOTE)) == 0;
    const char *after = noted ? next_line(span.end) : span.end;
    const Entry *entry = parameter ? section_entry(section, parameter) : NULL;
    if (!entry || entry->from_preset || (!section->kind && section_derives(section, parameter))) {
        drop_setting(revision, span);
        return after;
    }
    Value stated = {0};
    bool same = span.is_read &&
                value_from_text(parameter, setting->value, &stated, NULL) == RW_OK &&
                same_value(&stated, &entry->value);
    value_release(&stated);
    if (!same) rescue_inner_comments(revision, span);
    copy(revision, span.start, same ? span.rest : span.value);
    if (!same) write_stated_value(&revision->writer, parameter, &entry->value);
    copy(revision, span.rest, span.end);
    if (!noted && same) return after;
    finish_line(revision);
    write_content_note(&revision->writer, section, parameter, &entry->value, revision->line_end);
    return after;
}

static void add_settings(Revision *revision, const Passage *passage) {
    const Section *section = passage->section;
    if (section->kind && !find_setting(passage->first, passage->last, "type"))
        put_line(revision, "type = ", section->kind->row.name);
    const Parameter *parameter;
    for (size_t cursor = 0; (parameter = section->kind ? kind_next_parameter(section->kind, &cursor)
                                                       : parameter_at(cursor++));) {
        if (find_setting(passage->first, passage->last, parameter->row.key) ||
            !must_state(revision, section, parameter))
            continue;
        finish_line(revision);
        write_setting(&revision->writer, section, parameter, section_value(section, parameter),
                      revision->line_end);
    }
}

/* Both return where the original goes on. */
static const char *begin_step(Revision *revision, const Passage *passage) {
    const char *name = in_original(revision, passage->heading->name);
    const char *end = statement_end(revision, passage->heading);
    copy(revision, passage->start, name);
    put(revision, passage->section->name);
    copy(revision, name + strlen(passage->heading->name), end);
    return end;
}

static const char *begin_base(Revision *revision, const Passage *passage) {
    const char *start =
        passage->first < passage->last ? statement_start(revision, passage->first) : passage->end;
    copy(revision, passage->start, start);
    if (!find_setting(passage->first, passage->last, "version"))
        put_line(revision, "version = ", PRESENT_VERSION);
    return start;
}

static void write_passage(Revision *revision, const Passage *passage) {
    finish_line(revision);
    const char *rest = (passage->heading ? begin_step : begin_base)(revision, passage);
    for (Statement *statement = passage->first; statement < passage->last; statement++) {
        const char *start = statement_start(revision, statement);
        copy(revision, rest, start);
        /* A heading that is no step stays as a comment. */
        if (!statement->value) put(revision, "# ");
        rest = statement->value ? revise_setting(revision, passage->section, statement)
                                : statement_end(revision, statement);
        if (!statement->value) copy(revision, start, rest);
    }
    add_settings(revision, passage);
    copy(revision, rest, passage->end);
}

/* Comments that a blank line parts from the heading are not about that step alone. */
static void keep_banner(Revision *revision, const Passage *passage) {
    const char *heading = statement_start(revision, passage->heading), *end = passage->start;
    bool commented = false;
    for (const char *line = passage->start; line < heading; line = next_line(line)) {
        if (commented && is_blank_line(line)) end = line;
        commented = is_comment_line(line);
    }
    finish_line(revision);
    copy(revision, passage->start, end);
}

static void write_new_step(Revision *revision, const Section *step) {
    put_line(revision, "", "");
    put(revision, "[");
    put(revision, step->name);
    put(revision, "]");
    add_settings(revision, &(Passage){.section = step});
}

/* A passage, and what is left of those after it whose steps are gone. */
static void write_run(Revision *revision, const Passage *passage) {
    write_passage(revision, passage);
    while (++passage < revision->passages + revision->passage_count && !passage->section)
        keep_banner(revision, passage);
}

static void write_revision(Revision *revision, Statements statements) {
    const rw_recipe *recipe = revision->recipe;
    const char *tail = find_passages(revision, statements);
    const Passage *end = revision->passages + revision->passage_count;
    write_run(revision, revision->passages);
    for (const Section *step = recipe->steps; step < recipe->steps + recipe->step_count; step++) {
        const Passage *passage = revision->passages;
        while (passage < end && passage->section != step) passage++;
        if (passage < end) {
            write_run(revision, passage);
        } else {
            write_new_step(revision, step);
        }
    }
    if (*tail) finish_line(revision);
    put(revision, tail);
}

/* Returns 0 for an original that cannot be cut into statements. */
static size_t revise(const rw_recipe *recipe, const char *original, char *text, size_t capacity) {
    Revision revision = {recipe, .writer = writer_into(text, capacity), .last_letter = '\n'};
    if (strncmp(original, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        write_text(&revision.writer, BYTE_ORDER_MARK);
        original += strlen(BYTE_ORDER_MARK);
    }
    revision.original = original;
    revision.line_end = strstr(original, "\r\n") ? "\r\n" : "\n";
    revision.cut = malloc(strlen(original) + 1);
    Statements statements = {0};
    uint32_t line;
    if (revision.cut && cut_statements(memcpy(revision.cut, original, strlen(original) + 1),
                                       &statements, &line, NULL) == RW_OK)
        revision.passages = calloc(statements.count + 1, sizeof *revision.passages);
    if (revision.passages) write_revision(&revision, statements);
    size_t length = revision.passages ? revision.writer.length : 0;
    free(revision.passages);
    free(statements.items);
    free(revision.cut);
    return length;
}

static bool can_be_read(const char *text, size_t length) {
    rw_recipe *recipe = NULL;
    bool read = rw_recipe_create(&recipe, NULL) == RW_OK &&
                rw_recipe_parse(recipe, text, length, "", NULL) == RW_OK;
    rw_recipe_destroy(recipe);
    return read;
}

/* A layout that cannot be kept must not cost the recipe, so the complete file takes its place. */
size_t rw_recipe_revise(const rw_recipe *recipe, const char *original, char *text,
                        size_t capacity) {
    size_t length = revise(recipe, original, NULL, 0);
    char *revised = length > 0 ? malloc(length + 1) : NULL;
    bool kept = revised && revise(recipe, original, revised, length + 1) == length &&
                can_be_read(revised, length);
    Writer writer = writer_into(text, capacity);
    if (kept) write_text(&writer, revised);
    free(revised);
    return kept ? length : rw_recipe_print(recipe, text, capacity);
}
