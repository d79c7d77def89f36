#include "os/atomic.h"

#include "os/draft.h"
#include "os/error.h"
#include "os/place.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* What a path leads to, once its last component is no symbolic link. */
typedef struct Destination {
    Path path;
    Path folder; /* the start of `path`, up to its name */
    bool exists, standard_output;
    bool direct; /* cannot be replaced by renaming */
    FileFacts facts;
} Destination;

struct AtomicFile {
    Destination target;
    Path name;      /* as the user knows it */
    Path temporary; /* "" while the bytes have no name */
    FILE *stream;
    FILE *device; /* when `stream` is a spool for it */
    bool settled;
};

/* Sets errno on failure. */
static bool find_target(const char *path, Destination *target) {
    memset(target, 0, sizeof *target);
    target->path = path_of(path);
    if (!strcmp(path, "-")) {
        target->exists = target->standard_output = target->direct = true;
        return file_facts(fileno(stdout), &target->facts);
    }
    target->exists = path_facts(path, &target->facts);
    if (!target->exists && (errno != ENOENT || !*path)) return false;
    target->direct = target->exists && target->facts.kind != FILE_PLAIN;
    if (!follow_links(&target->path, &target->direct)) return false;
    int length = (int)(path_name(target->path.text) - target->path.text);
    target->folder = length ? path_format("%.*s", length, target->path.text) : path_of("./");
    return true;
}

static rw_status find_writable_target(const char *path, Destination *target, rw_error *error) {
    if (!*path) return fail(error, RW_INVALID, "an output's file name is empty");
    if (spelling_check(path, error)) return RW_INVALID;
    if (!find_target(path, target)) return fail_errno(error, RW_INVALID, "write", path);
    if (target->standard_output) return RW_OK;
    if (target->exists && target->facts.kind == FILE_FOLDER)
        return fail(error, RW_INVALID, "cannot write %s: it is a folder", path);
    if ((target->exists || target->direct) && !may_replace(path))
        return fail_errno(error, RW_INVALID, "write", path);
    if (target->direct || may_add_to(target->folder.text)) return RW_OK;
    if (errno == ENOENT)
        return fail(error, RW_INVALID, "cannot write %s: the folder %s does not exist", path,
                    target->folder.text);
    return fail(error, RW_INVALID, "cannot write %s: the folder %s is not writable (%s)", path,
                target->folder.text, strerror(errno));
}

rw_status atomic_check(const char *path, rw_error *error) {
    Destination target;
    return find_writable_target(path, &target, error);
}

static bool same_node(const FileFacts *first, const FileFacts *second) {
    return first->volume == second->volume && first->node == second->node;
}

static bool same_spelling(const char *first, const char *second) {
    return strcmp(path_folded(first).text, path_folded(second).text) == 0;
}

bool same_file(const char *first, const char *second) {
    Destination one, other;
    if (!find_target(first, &one) || !find_target(second, &other))
        return same_spelling(first, second);
    if (one.exists != other.exists) return false;
    if (one.exists) {
        FileFacts null;
        if (path_facts(null_device(), &null) && same_node(&one.facts, &null)) return false;
        return same_node(&one.facts, &other.facts);
    }
    if (!same_spelling(path_name(one.path.text), path_name(other.path.text))) return false;
    if (!path_facts(one.folder.text, &one.facts) || !path_facts(other.folder.text, &other.facts))
        return same_spelling(one.folder.text, other.folder.text);
    return same_node(&one.facts, &other.facts);
}

static int open_descriptor(AtomicFile *file) {
    const Destination *target = &file->target;
    if (target->standard_output) return standard_output_open();
    if (target->direct) return direct_open(target->path.text);
    return draft_open(target->folder.text, target->path.text, &file->temporary);
}

rw_status atomic_open(const char *path, bool seekable, AtomicFile **result, rw_error *error) {
    AtomicFile *file = calloc(1, sizeof *file);
    if (!file) return fail_no_memory(error);
    rw_status status = find_writable_target(path, &file->target, error);
    if (status != RW_OK) {
        free(file);
        return status;
    }
    file->name = path_of(file->target.standard_output ? "standard output" : path);
    file->stream = file_stream(open_descriptor(file), "wb");
    if (file->stream && file->target.direct && seekable) {
        file->device = file->stream;
        file->stream = temporary_file();
    }
    if (!file->stream) {
        fail_errno(error, RW_FAILED, "write", file->name.text);
        atomic_discard(file);
        return RW_FAILED;
    }
    *result = file;
    return RW_OK;
}

FILE *atomic_stream(const AtomicFile *file) {
    return file->stream;
}

int atomic_descriptor(const AtomicFile *file) {
    return file->target.direct ? -1 : fileno(file->stream);
}

rw_status atomic_settle(AtomicFile *file, rw_error *error) {
    if (file->settled) return RW_OK;
    if (fflush(file->stream) || ferror(file->stream) ||
        (!file->target.direct && !draft_settle(fileno(file->stream))))
        return fail_errno(error, RW_FAILED, "write", file->name.text);
    file->settled = true;
    return RW_OK;
}

static bool empty_spool(AtomicFile *file) {
    char block[1 << 16];
    rewind(file->stream);
    for (size_t size; (size = fread(block, 1, sizeof block, file->stream)) > 0;)
        if (fwrite(block, 1, size, file->device) != size) return false;
    return !ferror(file->stream) && !fflush(file->device);
}

static bool take_name(AtomicFile *file) {
    if (!draft_rename(fileno(file->stream), file->target.folder.text, &file->temporary,
                      file->target.path.text))
        return false;
    *file->temporary.text = '\0';
    return true;
}

rw_status atomic_commit(AtomicFile *file, rw_error *error) {
    rw_status status = atomic_settle(file, error);
    if (status == RW_OK &&
        !(file->device ? empty_spool(file) : file->target.direct || take_name(file)))
        status = fail_errno(error, RW_FAILED, "write", file->name.text);
    atomic_discard(file);
    return status;
}

void atomic_discard(AtomicFile *file) {
    if (!file) return;
    if (file->stream) fclose(file->stream);
    if (file->device) fclose(file->device);
    if (*file->temporary.text) (void)unlink_file(file->temporary.text);
    free(file);
}

rw_status atomic_write(const char *path, const void *bytes, size_t size, rw_error *error) {
    AtomicFile *file = NULL;
    rw_status status = atomic_open(path, false, &file, error);
    if (!file) return status;
    fwrite(bytes, 1, size, file->stream);
    return atomic_commit(file, error);
}

FILE *scratch_file_beside(const char *path) {
    Destination target;
    if (!find_target(path, &target) || target.direct) return temporary_file();
    return file_stream(scratch_open(target.folder.text), "w+b");
}
