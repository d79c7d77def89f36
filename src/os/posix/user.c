#include "os/user.h"

#include <stdlib.h>

static Path variable(const char *name) {
    const char *value = getenv(name);
    return path_of(value ? value : "");
}

Path home_folder(void) {
    return variable("HOME");
}

Path state_folder(void) {
    Path state = variable("XDG_STATE_HOME"), home = home_folder();
    if (path_is_absolute(state.text)) return state;
    return path_is_absolute(home.text) ? path_join(home.text, ".local/state") : path_of("");
}

Path temporary_folder(void) {
    Path folder = variable("TMPDIR");
    return *folder.text ? folder : path_of("/tmp");
}
