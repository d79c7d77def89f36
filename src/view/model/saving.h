/* Saving a document, with its painted masks beside it. */
#ifndef VIEW_MODEL_SAVING_H
#define VIEW_MODEL_SAVING_H

#include "view/model/document.h"

/* Adds ".ini" to a name as it was typed, unless it is the document's own or will be refused. */
Path document_save_name(const Document *document, const char *typed);

/* Whether saving to the document's own file would lose nothing that is in it. */
bool document_can_save_in_place(const Document *document);

/* A mask becomes RECIPE-STEP.png, with a number added if any other file has that name. */
rw_status document_save(Document *document, const char *path, rw_error *error);

#endif
