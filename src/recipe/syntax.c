#include "recipe/syntax.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_comment(const char *text) {
    return *text == '#' || *text == ';';
}

static bool is_rest_empty(const char *text) {
    text += leading_blanks(text);
    return !*text || is_comment(text);
}

/* Straight and typeset quotation marks, opening and closing. */
static const char *const QUOTES[][2] = {
    {"\"", "\""}, {"'", "'"}, {"\xe2\x80\x9c", "\xe2\x80\x9d"}, {"\xe2\x80\x98", "\xe2\x80\x99"}};

/* Removes the quotes in place. A doubled closing mark stands for itself, and a backslash is just a
   letter, as Windows paths need. */
static rw_status unquote(char *value, const char *const marks[2], rw_error *error) {
    size_t length = strlen(marks[1]);
    const char *from = value + length;
    for (char *to = value; *from;) {
        if (strncmp(from, marks[1], length) == 0) {
            from += length;
            if (strncmp(from, marks[1], length) != 0) {
                *to = '\0';
                if (is_rest_empty(from)) return RW_OK;
                return fail(error, RW_INVALID,
                            "%s follows the closing quote; begin a comment with #",
                            excerpt(from + leading_blanks(from)).text);
            }
            memmove(to, from, length);
            to += length;
            from += length;
        } else {
            *to++ = *from++;
        }
    }
    return fail(error, RW_INVALID, "the closing quote is missing");
}

static bool begins_with_point(const char *text) {
    double number;
    text += leading_blanks(text);
    text = read_number(text + (*text == '(' || *text == '['), &number);
    return text && text[leading_blanks(text)] == ',';
}

static void cut_comment(char *value, rw_parameter_type type) {
    for (char *letter = value; *letter; letter++) {
        size_t blanks = leading_blanks(letter);
        letter += blanks;
        if (!*letter) break;
        if (!is_comment(letter)) continue;
        double number;
        bool joins = type == RW_PARAMETER_FILE || read_number(letter + 1, &number) ||
                     (type == RW_PARAMETER_TEXT && *letter == ';' && begins_with_point(letter + 1));
        if (blanks > 0 || letter == value || !joins) {
            *letter = '\0';
            break;
        }
    }
    trim_end(value);
}

rw_status isolate_value(Statement *statement, const rw_parameter *row, rw_error *error) {
    char *value = statement->value + leading_blanks(statement->value);
    statement->column += (uint32_t)letter_count(statement->value, value);
    statement->value = value;
    for (size_t index = 0; index < sizeof QUOTES / sizeof *QUOTES; index++) {
        const char *opening = QUOTES[index][0];
        if (strncmp(value, opening, strlen(opening)) != 0) continue;
        statement->column++;
        return unquote(value, QUOTES[index], error);
    }
    cut_comment(value, row ? row->type : RW_PARAMETER_CHOICE);
    return RW_OK;
}

static bool is_letter(char letter) {
    return fold_letter(letter) >= 'a' && fold_letter(letter) <= 'z';
}

/* A line with no = goes on with the value before it, if one of the two could not stand alone.
   `tail` is the last line of that value. */
static bool join_line(char *tail, char *start) {
    char sign = start[strcspn(start, "=:#;")];
    bool heading = *start == '[' && !begins_with_point(start + 1);
    if (sign == '=' || sign == ':' || heading) return false;
    cut_comment(tail, RW_PARAMETER_TEXT);
    char *end = tail + strlen(tail);
    if (is_letter(*start) && end > tail && !strchr("+-*/,(\\", end[-1])) return false;
    end -= end > tail && end[-1] == '\\';
    memset(end, ' ', (size_t)(start - end));
    return true;
}

/* Leaves the statement without a name if the line has none. */
static rw_status cut_line(char *line, Statement *statement, rw_error *error) {
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    char *start = line + leading_blanks(line);
    if (is_rest_empty(start)) return RW_OK;
    char *heading_end = *start == '[' ? strchr(start, ']') : NULL;
    bool heading = heading_end && is_rest_empty(heading_end + 1);
    char *sign = heading ? start : start + strcspn(start, "=:");
    if (!heading && (!*sign || sign == start)) {
        return fail(error, RW_INVALID,
                    "cannot read %s; write KEY = VALUE, or begin a comment with #",
                    excerpt(start).text);
    }
    char *rest = sign + 1 + leading_blanks(sign + 1);
    statement->column = 1 + (uint32_t)letter_count(line, rest);
    statement->name = heading ? rest : start;
    statement->value = heading ? NULL : rest;
    *(heading ? heading_end : sign) = '\0';
    trim_end(statement->name);
    return RW_OK;
}

Statement *find_setting(Statement *first, const Statement *end, const char *key) {
    for (; first < end; first++) {
        if (first->value && same_name(first->name, key)) return first;
    }
    return NULL;
}

const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    text += *text == '\r';
    return text + (*text == '\n');
}

rw_status cut_statements(char *text, Statements *statements, uint32_t *line, rw_error *error) {
    size_t most = 1;
    for (const char *letter = text; *letter; letter++) most += *letter == '\n' || *letter == '\r';
    *statements = (Statements){malloc(most * sizeof(Statement)), 0};
    if (!statements->items) return fail_no_memory(error);
    bool in_step = false;
    char *tail = NULL;
    for (*line = 1; *text; ++*line) {
        char *start = text, *first = text + leading_blanks(text);
        text += next_line(text) - text;
        start[strcspn(start, "\r\n")] = '\0';
        if (tail && !is_rest_empty(first) && join_line(tail, first)) {
            tail = first;
            continue;
        }
        Statement statement = {.line = *line};
        rw_status status = cut_line(start, &statement, error);
        if (status != RW_OK) return status;
        if (!statement.name) continue;
        statements->items[statements->count++] = statement;
        in_step |= !statement.value;
        tail = in_step ? statement.value : NULL;
    }
    return RW_OK;
}

void follow_wrapping(const char *text, const char *cut, size_t length, uint32_t *line,
                     uint32_t *column) {
    uint32_t number = 1, own = 1, passed = 1;
    for (size_t at = 0; at < length && (number < *line || passed < *column); at++) {
        bool is_last_byte = ((unsigned char)cut[at + 1] & 0xc0) != 0x80;
        passed += number >= *line && is_last_byte;
        own += is_last_byte;
        if (text[at] == '\n' || (text[at] == '\r' && (at + 1 == length || text[at + 1] != '\n'))) {
            number++;
            own = 1;
        }
    }
    *line = number;
    *column = own;
}
