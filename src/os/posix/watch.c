#include "os/watch.h"

#include "os/file.h"

#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Some editors save in several steps, so a change is reported this long after it was seen. */
enum { SETTLE_MILLISECONDS = 40 };

static sigset_t ending_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
    return signals;
}

void watch_block_signals(void) {
    sigset_t signals = ending_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static void *listen_for_events(void *argument) {
    SystemWatch *watch = argument;
    struct pollfd waits[] = {
        {watch->stop, POLLIN, 0}, {watch->signals, POLLIN, 0}, {watch->files, POLLIN, 0}};
    while (!waits[0].revents) {
        if (poll(waits, sizeof waits / sizeof *waits, -1) < 0) continue;
        struct signalfd_siginfo signal;
        /* A second signal ends a program that is stuck, as in a driver. */
        if (waits[1].revents && read(watch->signals, &signal, sizeof signal) > 0 &&
            atomic_exchange(&watch->signal, (int)signal.ssi_signo) == (int)signal.ssi_signo)
            _exit(128 + watch->signal);
        if (waits[2].revents) {
            (void)poll(waits, 1, SETTLE_MILLISECONDS);
            char events[4096];
            while (read(watch->files, events, sizeof events) > 0) watch->stirred = true;
        }
        watch->wake();
    }
    return NULL;
}

bool watch_start(SystemWatch *watch, void (*wake)(void)) {
    watch->wake = wake;
    sigset_t signals = ending_signals();
    watch->files = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watch->signals = signalfd(-1, &signals, SFD_CLOEXEC);
    watch->stop = eventfd(0, EFD_CLOEXEC);
    return watch->stop >= 0 && watch->signals >= 0 &&
           pthread_create(&watch->thread, NULL, listen_for_events, watch) == 0;
}

void watch_stop(SystemWatch *watch) {
    eventfd_write(watch->stop, 1);
    pthread_join(watch->thread, NULL);
    close(watch->stop);
    close(watch->signals);
    if (watch->files >= 0) close(watch->files);
}

/* Editors replace a file rather than write it, so it is the folder that is watched. */
int watch_add(const SystemWatch *watch, const char *path) {
    Path real;
    if (!path_resolve(path, &real)) real = path_of(path);
    return inotify_add_watch(watch->files, path_folder(real.text).text,
                             IN_CLOSE_WRITE | IN_MOVED_TO);
}

void watch_remove(const SystemWatch *watch, int handle) {
    inotify_rm_watch(watch->files, handle);
}
