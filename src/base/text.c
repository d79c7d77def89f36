#include "base/text.h"

#include <string.h>

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

char fold_letter(char letter) {
    if (letter >= 'A' && letter <= 'Z') return (char)(letter - 'A' + 'a');
    if (letter == '_') return '-';
    return letter;
}

bool same_name(const char *first, const char *second) {
    for (; fold_letter(*first) == fold_letter(*second); first++, second++) {
        if (!*first) return true;
    }
    return false;
}

bool is_among(const char *name, const char *const *names) {
    while (*names && !same_name(name, *names)) names++;
    return *names;
}

size_t leading_blanks(const char *text) {
    size_t count = strspn(text, " \t");
    while (strncmp(text + count, NO_BREAK_SPACE, 2) == 0) {
        count += 2 + strspn(text + count + 2, " \t");
    }
    return count;
}

void trim_end(char *text) {
    char *end = text;
    for (text += leading_blanks(text); *text; text += leading_blanks(text)) end = ++text;
    *end = '\0';
}

/* Bytes in the UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    unsigned least = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    unsigned most = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < least || text[1] > most) return 0;
    for (size_t index = 2; index < length; index++) {
        if ((text[index] & 0xc0) != 0x80) return 0;
    }
    return length;
}

Excerpt excerpt(const char *text) {
    Excerpt result;
    Writer writer = writer_into(result.text, sizeof result.text);
    while (*text && writer.length < sizeof result.text - 8) {
        size_t length = character_length((const unsigned char *)text);
        if (length == 0) {
            write_letter(&writer, '?');
            text++;
        }
        for (; length > 0; length--) write_letter(&writer, *text++);
    }
    if (*text) write_text(&writer, "...");
    return result;
}

Writer writer_into(char *text, size_t capacity) {
    if (capacity > 0) text[0] = '\0';
    return (Writer){.text = text, .capacity = capacity};
}

void write_letter(Writer *writer, char letter) {
    if (writer->length + 1 < writer->capacity) {
        writer->text[writer->length] = letter;
        writer->text[writer->length + 1] = '\0';
    }
    writer->length++;
}

void write_text(Writer *writer, const char *text) {
    while (*text) write_letter(writer, *text++);
}

size_t letter_count(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; start++) count += ((unsigned char)*start & 0xc0) != 0x80;
    return count;
}
