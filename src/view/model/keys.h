/* What the controls show of each key, read once for each of a document's revisions. */
#ifndef VIEW_MODEL_KEYS_H
#define VIEW_MODEL_KEYS_H

#include "view/model/document.h"

enum { MAX_KEYS = 255 };

/* A key as it stands in the recipe. */
typedef struct KeyState {
    const rw_parameter *parameter;
    Phrase text;
    double numbers[RW_MAX_COMPONENTS];
    size_t count; /* of the numbers that are set: one for a size of N */
    bool used, changed;
    bool unknown;                    /* its numbers are a guess, or none */
    bool applies[RW_MAX_COMPONENTS]; /* whether each of the numbers has an effect */
} KeyState;

/* The keys of the base, or of one step. */
typedef struct KeyStates {
    uint64_t revision; /* of the document that `keys` were read from */
    Phrase step;       /* "" for the base */
    Phrase awaited;    /* a key whose numbers are a guess until the ground is measured, or "" */
    bool dragging;
    KeyState keys[MAX_KEYS];
    size_t count;
    double smallness; /* a power of ten, below 1 for a world that is meters across */
} KeyStates;

/* Call this once a frame, to take up what has been measured meanwhile. While `dragging`, the keys
   and numbers that have an effect stay the same, so that no row moves under the cursor. */
void key_states_refresh(KeyStates *states, const Document *document, const char *step,
                        bool dragging);

/* Of one of those keys, after any edit in this frame. */
const KeyState *key_state_of(KeyStates *states, const Document *document,
                             const rw_parameter *parameter);

#endif
