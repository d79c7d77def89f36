/* cmocka fixtures: the test runs in a new, empty folder under $TMPDIR. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

int enter_folder(void **state);
int leave_folder(void **state);

/* The path of the latest. */
const char *test_folder(void);

#endif
