/* The rules are those of Microsoft's "Naming Files, Paths, and Namespaces". */
#include "os/spelling.h"

#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SEPARATORS "/\\"

enum { MOST_NAME_LETTERS = 255 };

bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

size_t path_root_length(const char *path) {
    if ((*path | ' ') >= 'a' && (*path | ' ') <= 'z' && path[1] == ':')
        return is_separator(path[2]) ? 3 : 2;
    if (!path_is_remote(path)) return is_separator(*path);
    bool verbatim = path[2] == '?' && is_separator(path[3]) && _strnicmp(path + 4, "UNC", 3) == 0 &&
                    is_separator(path[7]);
    size_t length = verbatim ? strlen("//?/UNC/") : 2;
    for (int part = 0; part < 2; part++) { /* the server and the share */
        length += strcspn(path + length, SEPARATORS);
        length += path[length] != '\0';
    }
    return length;
}

bool path_is_remote(const char *path) {
    return is_separator(path[0]) && is_separator(path[1]);
}

/* File systems compare names in upper case, by a table that no language changes. */
void fold_case(char *path, size_t size) {
    enum { MOST_LETTERS = 8192 };
    wchar_t wide[MOST_LETTERS];
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOST_LETTERS);
    if (length && LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, length, wide, length))
        (void)WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL);
    path[size - 1] = '\0';
}

/* An extension makes no difference: aux.png is a device too. */
static bool is_reserved(const char *name) {
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    size_t length = strcspn(name, "." SEPARATORS);
    while (length && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        if (length == strlen(devices[i]) && _strnicmp(name, devices[i], length) == 0) return true;
    if (_strnicmp(name, "COM", 3) != 0 && _strnicmp(name, "LPT", 3) != 0) return false;
    bool raised_digit = length == 5 && name[3] == '\xc2' && strchr("\xb9\xb2\xb3", name[4]);
    return raised_digit || (length == 4 && name[3] >= '1' && name[3] <= '9');
}

static const char *name_flaw(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || strchr("<>:\"|?*", name[i]))
            return "on Windows a name cannot hold < > : \" | ? * or a control character";
    /* Windows would call it a file that is not there, and refuse it only after the work. */
    if (MultiByteToWideChar(CP_UTF8, 0, name, (int)length, NULL, 0) > MOST_NAME_LETTERS)
        return "on Windows a name cannot have more than 255 letters";
    if (length == 0 || (length <= 2 && strspn(name, ".") == length)) return NULL;
    if (name[length - 1] == '.' || name[length - 1] == ' ')
        return "on Windows a name cannot end with a dot or a space";
    return is_reserved(name) ? "Windows keeps the names CON, PRN, AUX, NUL, COM1 to COM9 and LPT1 "
                               "to LPT9 for devices; choose another"
                             : NULL;
}

const char *spelling_flaw(const char *path) {
    if (is_null_device(path)) return NULL;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0))
        return "its name is not UTF-8";
    const char *flaw = NULL;
    for (path += path_root_length(path); *path && !flaw; path += *path != '\0') {
        size_t length = strcspn(path, SEPARATORS);
        flaw = name_flaw(path, length);
        path += length;
    }
    return flaw;
}

const char *null_device(void) {
    return "NUL";
}

bool is_null_device(const char *path) {
    return _stricmp(path, null_device()) == 0;
}

bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

bool names_open_file(const char *path) {
    (void)path;
    return false;
}

/* PowerShell takes the three curly double quotes for the straight one. */
static bool is_curly_quote(const char *text) {
    return strncmp(text, "\xe2\x80", 2) == 0 && text[2] && strchr("\x9c\x9d\x9e", text[2]);
}

/* Double quotes, so that the word also stays one word in cmd.exe. See PowerShell's
   about_Quoting_Rules. */
void write_shell_word(FILE *line, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "+-./_";
    const char *quote = word[strspn(word, PLAIN)] ? "\"" : "";
    (void)fputs(quote, line);
    for (; *word; word++) {
        if (*word == '$' || *word == '`' || is_curly_quote(word)) (void)fputc('`', line);
        if (*word == '"') (void)fputc('"', line);
        (void)fputc(*word, line);
    }
    (void)fputs(quote, line);
}
