#include "os/program.h"

#include "os/error.h"
#include "os/memory_stream.h"
#include "os/terminal.h"
#include "os/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMMAND_LETTERS = 32768 };

/* ---- The program's own start ---- */

/* The console outlives the program, and gets these back. */
static UINT former_code_page;
static DWORD former_mode;

static void restore_console(void) {
    (void)fflush(stdout);
    SetConsoleOutputCP(former_code_page);
    if (former_mode) SetConsoleMode(handle_of(fileno(stderr)), former_mode);
}

static BOOL WINAPI restore_at_event(DWORD event) {
    (void)event;
    SetConsoleOutputCP(former_code_page);
    return FALSE;
}

/* It is to show UTF-8, and to obey the sequence that clears a line. */
static void prepare_console(void) {
    if (!is_terminal(stdout) && !is_terminal(stderr)) return;
    former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = handle_of(fileno(stderr));
    if (GetConsoleMode(errors, &former_mode))
        SetConsoleMode(errors, former_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    (void)setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    (void)atexit(restore_console);
    SetConsoleCtrlHandler(restore_at_event, TRUE);
}

static void *needed(void *memory) {
    if (memory) return memory;
    print_error_text("ridgewarp: out of memory\n");
    exit(EXIT_FAILURE);
}

/* The words of main have been through a code page, which loses most letters. */
char **program_begin(int count, char **words) {
    (void)_setmode(fileno(stdout), _O_BINARY);
    (void)_setmode(fileno(stderr), _O_BINARY);
    prepare_console();
    wchar_t **wide = needed(CommandLineToArgvW(GetCommandLineW(), &count));
    words = needed(calloc((size_t)count + 1, sizeof *words));
    for (int index = 0; index < count; index++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, NULL, 0, NULL, NULL);
        words[index] = needed(malloc((size_t)size));
        WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, words[index], size, NULL, NULL);
    }
    LocalFree(wide);
    return words + 1;
}

/* ---- Other programs ---- */

rw_status program_beside(const char *name, Path *path, rw_error *error) {
    WidePath self;
    if (!GetModuleFileNameW(NULL, self.text, MAX_PATH_BYTES) && !fail_with(GetLastError()))
        return fail_errno(error, RW_FAILED, "find", "this program's folder");
    Path folder = path_folder(path_from_wide(self.text).text);
    *path = path_join(folder.text, path_format("%s.exe", name).text);
    return RW_OK;
}

const char *vulkan_missing_package(void) {
    return LoadLibraryExW(L"vulkan-1.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
               ? NULL
               : "the driver of your graphics card";
}

/* For CommandLineToArgvW, to which backslashes are special only before a quote. */
static void write_argument(FILE *line, const char *word) {
    (void)fputc('"', line);
    for (; *word; word++) {
        char next = word[strspn(word, "\\")];
        if (next == '"' || next == '\0') (void)fputc('\\', line);
        (void)fputc(*word, line);
    }
    (void)fputs("\" ", line);
}

static bool start(char **words, PROCESS_INFORMATION *process) {
    static wchar_t command[MAX_COMMAND_LETTERS];
    MemoryStream memory;
    FILE *stream = memory_stream_open(&memory);
    for (char **word = words; stream && *word; word++) write_argument(stream, *word);
    char *line = memory_stream_close(&memory);
    if (!line) return false;
    bool fits = MultiByteToWideChar(CP_UTF8, 0, line, -1, command, MAX_COMMAND_LETTERS);
    free(line);
    if (!fits) return fail_with(ERROR_FILENAME_EXCED_RANGE);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    return CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, process) ||
           fail_with(GetLastError());
}

static BOOL WINAPI leave_event_to_other(DWORD event) {
    (void)event;
    return TRUE;
}

/* No program can become another here, so this one waits for it, and ends as it does. */
rw_status program_become(char **words, rw_error *error) {
    PROCESS_INFORMATION process = {0};
    if (!start(words, &process)) return fail_errno(error, RW_FAILED, "start", words[0]);
    SetConsoleCtrlHandler(leave_event_to_other, TRUE);
    WaitForSingleObject(process.hProcess, INFINITE);
    DWORD status = EXIT_FAILURE;
    GetExitCodeProcess(process.hProcess, &status);
    exit((int)status);
}
