/* The question that the window is asking: which file, or whether to quit. */
#ifndef VIEW_MODEL_DIALOG_H
#define VIEW_MODEL_DIALOG_H

#include "os/file.h"
#include "view/model/document.h"
#include "view/model/export_choice.h"

typedef enum DialogKind {
    DIALOG_NONE,
    DIALOG_OPEN,
    DIALOG_CHOOSE, /* the file of a key */
    DIALOG_SAVE,
    DIALOG_EXPORT,
    DIALOG_REPORT, /* on an export that has ended */
    DIALOG_QUIT
} DialogKind;

/* The files that a dialog lists, besides folders. */
typedef struct FileFilter {
    Phrase name;
    Phrase endings; /* each between spaces */
} FileFilter;

typedef struct FolderRow {
    const char *name;
    bool is_folder;
} FolderRow;

typedef struct Dialog {
    DialogKind kind;
    const char *key;
    bool opening, focusing;
    bool then_quit; /* after saving */
    Path replacing; /* the file that the user has been warned of */
    rw_error message;
    Path path;           /* as typed */
    ExportChoice export; /* stays from one dialog to the next */

    bool shows_all;    /* whatever the filter */
    Path folder;       /* that `listing` is of */
    Path whole_folder; /* its absolute name, or "" if there is no such folder */
    Phrase endings;    /* that `rows` were chosen by */
    FolderListing listing;
    FolderRow *rows; /* folders first */
    size_t row_count;
} Dialog;

/* It replaces a dialog that is open, and suggests a name that suits the document. `key` is for
   DIALOG_CHOOSE. */
void dialog_open(Dialog *dialog, DialogKind kind, const char *key, const Document *document);
void dialog_close(Dialog *dialog);

Path dialog_typed_path(const Dialog *dialog);
bool dialog_writes(const Dialog *dialog);
bool dialog_wants_folder(const Dialog *dialog);
FileFilter dialog_filter(const Dialog *dialog);

/* For when what the message was about has changed. */
void dialog_forget_message(Dialog *dialog);

/* Brings the rows up to date with the folder of the typed path, and the filter. */
void dialog_list_folder(Dialog *dialog);

/* Each sets the typed path: to `name` in a folder, or to an entry of the listing. */
void dialog_enter_folder(Dialog *dialog, const char *folder, const char *name);
void dialog_pick_entry(Dialog *dialog, const char *name);

/* Each gives the typed path a name that nothing has: for the chosen export, or in a format. */
void dialog_name_export(Dialog *dialog, const Document *document);
void dialog_name_file(Dialog *dialog, const char *stem, const rw_format *format);

/* A file's name, up to its first dot. */
Phrase file_stem(const char *path);

#endif
