/* The window's life. It sleeps until something happens, and shows a frame only if that differs. */
#ifndef VIEW_LOOP_H
#define VIEW_LOOP_H

#include "view/options.h"
#include "view/trace.h"

/* Opens the window and runs it until it is closed. The app must have its own document. */
rw_status run_window(App *app, const ViewOptions *options, TraceFile *trace, rw_error *error);

#endif
