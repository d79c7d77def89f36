#include "os/program.h"

#include "os/error.h"
#include "os/file.h"

#include <dlfcn.h>
#include <signal.h>
#include <unistd.h>

char **program_begin(int count, char **words) {
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGPIPE, SIG_IGN);
    return words + (count > 0);
}

rw_status program_beside(const char *name, Path *path, rw_error *error) {
    Path self;
    if (!path_resolve("/proc/self/exe", &self))
        return fail_errno(error, RW_FAILED, "find", "this program's folder");
    *path = path_join(path_folder(self.text).text, name);
    return RW_OK;
}

const char *vulkan_missing_package(void) {
    return dlopen("libvulkan.so.1", RTLD_LAZY) ? NULL : "libvulkan1 and mesa-vulkan-drivers";
}

rw_status program_become(char **words, rw_error *error) {
    execv(words[0], words);
    return fail_errno(error, RW_FAILED, "start", words[0]);
}
