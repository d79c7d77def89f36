#include "host.h"

const host_pointers *host_callbacks(void) {
    static const host_pointers pointers = {host_report, host_receive, free};
    return &pointers;
}
