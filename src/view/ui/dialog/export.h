/* The parts of the dialog that are about exporting. */
#ifndef VIEW_UI_DIALOG_EXPORT_H
#define VIEW_UI_DIALOG_EXPORT_H

#include "view/ui/app.h"

/* Takes its rows from the top of the box. */
void layout_export_choices(App *app, ScreenBox *box);

/* How to import what was just exported. */
void layout_export_report(App *app, ScreenBox box);

#endif
