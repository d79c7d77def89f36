/* The field of a step's `where` or `value`, which is checked as it is typed. */
#ifndef VIEW_UI_EDIT_FORMULA_ROW_H
#define VIEW_UI_EDIT_FORMULA_ROW_H

#include "view/ui/app.h"

void layout_formula(App *app, ScreenBox *column, const rw_parameter *parameter);

#endif
