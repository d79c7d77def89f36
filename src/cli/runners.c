#include "cli/runners.h"

#include <string.h>
#include <strings.h>

static rw_status add_runner(Runners *runners, rw_context_options options, const char *family,
                            uint32_t number, rw_error *error) {
    Runner *runner = &runners->list[runners->count];
    *runner = (Runner){.options = options};
    (void)snprintf(runner->label, sizeof runner->label, "%s-%u", family, number);
    rw_status status = rw_context_create(&options, &runner->context, error);
    if (status == RW_OK) runners->count++;
    return status;
}

static rw_status add_processors(const rw_context_options *filter, uint32_t many_threads,
                                Runners *runners, rw_error *error) {
    rw_context_options options = *filter;
    options.backend = RW_BACKEND_CPU;
    rw_status status = RW_OK;
    const char *name = NULL;
    for (rw_simd simd = RW_SIMD_AUTO + 1; status == RW_OK && (name = rw_simd_name(simd)); simd++) {
        if (filter->simd == RW_SIMD_AUTO ? !rw_simd_available(simd) : simd != filter->simd)
            continue;
        options.simd = simd;
        options.threads = filter->threads ? filter->threads : 1;
        status = add_runner(runners, options, name, options.threads, error);
        if (status != RW_OK || filter->threads || many_threads == 1) continue;
        /* Between them, the two take both routes: through kept blocks, and through whole tiles. */
        rw_context_set_cache(runners->list[runners->count - 1].context, RW_CACHE_GROUND, 0);
        options.threads = many_threads;
        status = add_runner(runners, options, name, options.threads, error);
    }
    return status;
}

static rw_status add_devices(const rw_context_options *filter, bool required, Runners *runners,
                             rw_error *error) {
    rw_context_options options = *filter;
    options.backend = RW_BACKEND_VULKAN;
    if (filter->device >= 0) {
        return add_runner(runners, options, "vulkan", (uint32_t)filter->device, error);
    }
    rw_device devices[MAX_DEVICES];
    size_t count = 0;
    rw_status status = rw_devices(devices, MAX_DEVICES, &count, error);
    if (status == RW_UNAVAILABLE && !required) {
        note("going on without Vulkan: %s", error->message);
        return RW_OK;
    }
    for (uint32_t index = 0; status == RW_OK && index < count && index < MAX_DEVICES; index++) {
        options.device = (int32_t)index;
        rw_error cause;
        if (add_runner(runners, options, "vulkan", index, &cause) == RW_OK) continue;
        status =
            fail(error, RW_FAILED, "device %u: %s; choose another with --device, or --backend cpu",
                 index, cause.message);
    }
    return status;
}

rw_status runners_open(const rw_context_options *filter, uint32_t many_threads, Runners *runners,
                       rw_error *error) {
    runners->count = 0;
    if (filter->backend == RW_BACKEND_REFERENCE) {
        return add_runner(runners, *filter, "reference", 1, error);
    }
    bool open = filter->backend == RW_BACKEND_AUTO;
    bool cpu = filter->backend == RW_BACKEND_CPU || (open && filter->simd != RW_SIMD_AUTO);
    bool vulkan = filter->backend == RW_BACKEND_VULKAN || (open && filter->device >= 0);
    rw_status status = RW_OK;
    if (cpu || !vulkan) status = add_processors(filter, many_threads, runners, error);
    if (status == RW_OK && (vulkan || !cpu)) status = add_devices(filter, vulkan, runners, error);
    return status;
}

void runners_close(Runners *runners) {
    while (runners->count > 0) rw_context_destroy(runners->list[--runners->count].context);
}

void runners_print(const Runners *runners) {
    for (size_t index = 0; index < runners->count; index++) {
        rw_context_info info = rw_context_describe(runners->list[index].context);
        printf("%-12s%s%s%s\n", runners->list[index].label, info.name, *info.notice ? ": " : "",
               info.notice);
    }
}

json_t *runners_json(const Runners *runners) {
    json_t *list = json_array();
    for (size_t index = 0; index < runners->count; index++) {
        rw_context_info info = rw_context_describe(runners->list[index].context);
        json_t *entry =
            json_pack("{ss ss ss ss}", "label", runners->list[index].label, "backend",
                      rw_backend_name(info.backend), "name", info.name, "notice", info.notice);
        if (json_array_append_new(list, entry) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static bool begins_with_item(const char *list, const char *name) {
    size_t length = strcspn(list, ",");
    return strlen(name) == length && strncasecmp(list, name, length) == 0;
}

static const char *next_item(const char *list) {
    const char *comma = strchr(list, ',');
    return comma ? comma + 1 : NULL;
}

rw_status check_selection(const Arguments *arguments, const char *option,
                          const char *(*name_at)(size_t index), rw_error *error) {
    for (const char *item = option_text(arguments, option); item; item = next_item(item)) {
        char names[768] = "";
        const char *name = NULL;
        for (size_t index = 0; (name = name_at(index)) && !begins_with_item(item, name); index++) {
            size_t used = strlen(names);
            (void)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", name);
        }
        if (name) continue;
        return fail(error, RW_INVALID, "--%s has \"%.*s\"; use any of %s", option,
                    (int)strcspn(item, ","), item, names);
    }
    return RW_OK;
}

bool is_selected(const Arguments *arguments, const char *option, const char *name) {
    const char *item = option_text(arguments, option);
    if (!item) return true;
    while (item && !begins_with_item(item, name)) item = next_item(item);
    return item != NULL;
}
