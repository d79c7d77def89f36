/* Chooses the driver and layers that the next Vulkan instance gets, and reads the validation
   layer's log. */
#ifndef TESTS_VULKAN_STACK_H
#define TESTS_VULKAN_STACK_H

#include "card.h"
#include "support/support.h"

#define LAVAPIPE "*lvp*"
#define RADEON "*radeon*"

enum { WITH_VALIDATION = 1, WITH_CARD = 2 };

/* `driver` is one of the patterns above, or NULL for SwiftShader. This also zeroes the card. */
void use_stack(const char *driver, int layers);

/* From now on the card computes nothing, and the context trusts it with every kernel. */
void make_idle(rw_context *context);

/* Whether the validation layer follows accesses from one submission to the next. It does when
   $RIDGEWARP_VALIDATION_LAYER names the folder of a manifest of version 1.4 or later. */
bool checks_submissions(void);

/* Whether a line of the log of the latest instance holds the text. */
bool validation_said(const char *text);

/* Call once the instance is destroyed. Also fails unless the synchronization checks were on. */
void assert_validation_silent(void);

#endif
