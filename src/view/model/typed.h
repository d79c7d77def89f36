/* What is typed into the field of one number. */
#ifndef VIEW_MODEL_TYPED_H
#define VIEW_MODEL_TYPED_H

#include "view/model/base.h"

bool is_distance(const rw_parameter *parameter, size_t component);

/* In meters, or `otherwise` for text that is no distance. */
double typed_distance(const char *typed, double otherwise);

/* The key's whole value: its `count` numbers, with one as it was typed, in any unit that suits it.
   Other text, such as "auto" or "1024x512", is the whole value already. */
Phrase typed_value(const rw_parameter *parameter, const double *numbers, size_t count,
                   size_t component, const char *typed);

#endif
