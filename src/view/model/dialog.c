#include "view/model/dialog.h"

#include "os/desktop.h"
#include "ridgewarp_files.h"
#include "text/file_keys.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEIGHTMAP_ENDINGS                                                                          \
    " .png .tif .tiff .exr .jpg .jpeg .tga .bmp .raw .r8 .r16 .r32 .f32 .hgt .asc .vrt .bil .dem " \
    ".flt .img "

static void release_rows(Dialog *dialog) {
    folder_listing_release(&dialog->listing);
    free(dialog->rows);
    dialog->rows = NULL;
    dialog->row_count = 0;
}

void dialog_close(Dialog *dialog) {
    release_rows(dialog);
    dialog->kind = DIALOG_NONE;
}

void dialog_forget_message(Dialog *dialog) {
    *dialog->message.message = *dialog->replacing.text = '\0';
    dialog->focusing = true;
}

/* Explorer's "Copy as path" adds quotes, which no name on that system can hold. */
Path dialog_typed_path(const Dialog *dialog) {
    const char *text = dialog->path.text;
    int length = (int)strlen(text);
    bool quoted = length > 2 && *text == '"' && text[length - 1] == '"' && spelling_flaw("\"");
    return path_typed(quoted ? path_format("%.*s", length - 2, text + 1).text : text);
}

/* "" while a share's name is being typed: each letter would be a call on the network. */
static Path typed_folder(const Dialog *dialog) {
    Path path = dialog_typed_path(dialog);
    bool unfinished =
        path_is_remote(path.text) && path.text[path_root_length(path.text) - 1] != '/';
    return unfinished ? path_of("") : path_folder(path.text);
}

/* With a number added if that exists. */
static void name_anew(Dialog *dialog, const char *stem, const char *ending) {
    Path folder = typed_folder(dialog);
    dialog->path = path_join(folder.text, phrase("%s%s", stem, ending).text);
    for (int number = 2; path_exists(dialog->path.text); number++)
        dialog->path = path_join(folder.text, phrase("%s-%d%s", stem, number, ending).text);
    dialog_forget_message(dialog);
}

void dialog_name_file(Dialog *dialog, const char *stem, const rw_format *format) {
    bool is_extension = strcmp(format->name, format->extension) == 0;
    name_anew(dialog, stem,
              is_extension ? phrase(".%s", format->name).text
                           : phrase(".%s.%s", format->name, format->extension).text);
}

Phrase file_stem(const char *path) {
    const char *name = path_name(path);
    return phrase("%.*s", (int)strcspn(name, "."), name);
}

static Phrase document_stem(const Document *document) {
    if (*path_name(document->path.text)) return file_stem(document->path.text);
    return phrase("%s", document->preset ? document->preset : "terrain");
}

void dialog_name_export(Dialog *dialog, const Document *document) {
    ExportChoice choice = dialog->export;
    if (choice.target == NO_TARGET)
        name_anew(dialog, rw_layer_describe(choice.layer)->name, ".png");
    else
        name_anew(
            dialog,
            phrase("%s-%s", document_stem(document).text, rw_target_name((size_t)choice.target))
                .text,
            "");
}

void dialog_open(Dialog *dialog, DialogKind kind, const char *key, const Document *document) {
    release_rows(dialog);
    ExportChoice export = dialog->export.tiles ? dialog->export : export_choice_default();
    /* Another layer is never what a name such as heightmap.png gets unasked. */
    export.layer = RW_LAYER_HEIGHT;
    *dialog = (Dialog){.kind = kind,
                       .key = key,
                       .opening = true,
                       .focusing = true,
                       .path = path_join(path_folder(document->path.text).text, ""),
                       .export = export};
    if (kind == DIALOG_EXPORT) dialog_name_export(dialog, document);
    if (kind != DIALOG_SAVE) return;
    if (*document->path.text && !rw_is_image_file(document->path.text))
        dialog->path = document->path;
    else
        name_anew(dialog, document_stem(document).text, ".ini");
}

bool dialog_wants_folder(const Dialog *dialog) {
    return dialog->kind == DIALOG_EXPORT && dialog->export.target != NO_TARGET;
}

FileFilter dialog_filter(const Dialog *dialog) {
    if (dialog->kind == DIALOG_OPEN)
        return (FileFilter){{"Recipes and heightmaps"}, {" .ini" HEIGHTMAP_ENDINGS}};
    if (dialog->kind == DIALOG_SAVE) return (FileFilter){{"Recipes"}, {" .ini "}};
    if (dialog->kind == DIALOG_CHOOSE) {
        if (strcmp(key_in_step(dialog->key), "ramp") == 0)
            return (FileFilter){{"Ramps"}, {" .cpt .txt .clr .png "}};
        return (FileFilter){{"Images"}, {HEIGHTMAP_ENDINGS}};
    }
    const rw_format *format = rw_format_of_path(dialog_typed_path(dialog).text);
    if (dialog_wants_folder(dialog) || !format) return (FileFilter){{"Folders"}, {" "}};
    return (FileFilter){phrase(".%s files", format->extension), phrase(" .%s ", format->extension)};
}

static bool is_listed(const char *name, const char *endings) {
    const char *ending = strrchr(name, '.');
    return !*endings || (ending && strcasestr(endings, phrase(" %s ", ending).text));
}

/* Where no folder lies above, the other drives take the place of "..". */
static void add_drives(Dialog *dialog) {
    const char *folder = dialog->whole_folder.text;
    if (*path_name(folder)) return;
    for (size_t index = 0; drive_at(index); index++)
        if (strncasecmp(folder, drive_at(index), strlen(drive_at(index))) != 0)
            dialog->rows[dialog->row_count++] = (FolderRow){drive_at(index), true};
}

static void fill_rows(Dialog *dialog) {
    size_t entries = (size_t)dialog->listing.count, drives = 0, file_count = 0;
    while (drive_at(drives)) drives++;
    dialog->rows = allocate((entries + drives + 1) * sizeof *dialog->rows);
    add_drives(dialog);
    FolderRow *files = allocate((entries + 1) * sizeof *files);
    for (int index = 0; index < dialog->listing.count; index++) {
        const char *name = folder_entry(&dialog->listing, index);
        if (path_is_folder(path_join(dialog->folder.text, name).text))
            dialog->rows[dialog->row_count++] = (FolderRow){name, true};
        else if (is_listed(name, dialog->endings.text))
            files[file_count++] = (FolderRow){name, false};
    }
    memcpy(dialog->rows + dialog->row_count, files, file_count * sizeof *files);
    dialog->row_count += file_count;
    free(files);
}

void dialog_list_folder(Dialog *dialog) {
    Path folder = typed_folder(dialog);
    Phrase endings = dialog->shows_all ? (Phrase){""} : dialog_filter(dialog).endings;
    if (strcmp(folder.text, dialog->folder.text) == 0 &&
        strcmp(endings.text, dialog->endings.text) == 0)
        return;
    release_rows(dialog);
    dialog->folder = folder;
    dialog->endings = endings;
    if (!path_resolve(folder.text, &dialog->whole_folder)) *dialog->whole_folder.text = '\0';
    dialog->listing = folder_list(folder.text);
    fill_rows(dialog);
}

bool dialog_writes(const Dialog *dialog) {
    return dialog->kind == DIALOG_SAVE || dialog->kind == DIALOG_EXPORT;
}

void dialog_enter_folder(Dialog *dialog, const char *folder, const char *name) {
    Path real;
    if (path_resolve(folder, &real)) dialog->path = path_join(real.text, name);
}

void dialog_pick_entry(Dialog *dialog, const char *name) {
    bool is_drive = path_is_absolute(name);
    Path path = is_drive ? path_format("%s/", name) : path_join(dialog->folder.text, name);
    Path typed = dialog_typed_path(dialog);
    if (path_is_folder(path.text))
        dialog_enter_folder(dialog, path.text, dialog_writes(dialog) ? path_name(typed.text) : "");
    else
        dialog->path = path;
    dialog_forget_message(dialog);
}
