#include "os/user.h"

#include "os/windows/wide.h"

static Path variable(const wchar_t *name) {
    WidePath value;
    DWORD length = GetEnvironmentVariableW(name, value.text, MAX_PATH_BYTES);
    return path_from_wide(length > 0 && length < MAX_PATH_BYTES ? value.text : L"");
}

Path home_folder(void) {
    return variable(L"USERPROFILE");
}

Path state_folder(void) {
    return variable(L"LOCALAPPDATA");
}

Path temporary_folder(void) {
    WidePath folder;
    DWORD length = GetTempPathW(MAX_PATH_BYTES, folder.text);
    if (length == 0 || length >= MAX_PATH_BYTES) return path_of("");
    return path_folder(path_from_wide(folder.text).text); /* without the backslash at its end */
}
