/* What the programs do about signals. */
#ifndef OS_SIGNALS_H
#define OS_SIGNALS_H

#include <stdbool.h>

/* Between these two calls, SIGINT, SIGTERM and SIGHUP give the program half a second to clean up.
   Then it dies of that signal, so that a shell or scheduler sees why; releasing does so at once.
   On Windows they are Ctrl-C, Ctrl-Break and the closing of the console. */
void stop_signals_catch(void);
void stop_signals_release(void);
bool stop_signal_came(void);

#endif
