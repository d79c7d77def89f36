#include "os/watch.h"

#include "os/file.h"
#include "os/threads/threads.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Some editors save in several steps, so a change is reported this long after it was seen. */
enum { SETTLE_MILLISECONDS = 40 };

typedef struct FileListener {
    Thread thread;
    int files, signals, stop; /* descriptors */
} FileListener;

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
    const FileListener *listener = watch->listener;
    struct pollfd waits[] = {
        {listener->stop, POLLIN, 0}, {listener->signals, POLLIN, 0}, {listener->files, POLLIN, 0}};
    while (!waits[0].revents) {
        if (poll(waits, sizeof waits / sizeof *waits, -1) < 0) continue;
        struct signalfd_siginfo signal;
        /* A second signal ends a program that is stuck, as in a driver. */
        if (waits[1].revents && read(listener->signals, &signal, sizeof signal) > 0 &&
            atomic_exchange(&watch->signal, (int)signal.ssi_signo) == (int)signal.ssi_signo)
            _exit(128 + watch->signal);
        if (waits[2].revents) {
            (void)poll(waits, 1, SETTLE_MILLISECONDS);
            char events[4096];
            while (read(listener->files, events, sizeof events) > 0) watch->stirred = true;
        }
        watch->wake();
    }
    return NULL;
}

bool watch_start(SystemWatch *watch, void (*wake)(void)) {
    FileListener *listener = watch->listener = malloc(sizeof *listener);
    if (!listener) return false;
    watch->wake = wake;
    sigset_t signals = ending_signals();
    listener->files = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    listener->signals = signalfd(-1, &signals, SFD_CLOEXEC);
    listener->stop = eventfd(0, EFD_CLOEXEC);
    return listener->stop >= 0 && listener->signals >= 0 &&
           thread_start(&listener->thread, listen_for_events, watch);
}

void watch_stop(SystemWatch *watch) {
    FileListener *listener = watch->listener;
    eventfd_write(listener->stop, 1);
    thread_join(listener->thread);
    close(listener->stop);
    close(listener->signals);
    if (listener->files >= 0) close(listener->files);
    free(listener);
}

/* Editors replace a file rather than write it, so it is the folder that is watched. */
int watch_add(const SystemWatch *watch, const char *path) {
    Path real;
    if (!path_resolve(path, &real)) real = path_of(path);
    return inotify_add_watch(watch->listener->files, path_folder(real.text).text,
                             IN_CLOSE_WRITE | IN_MOVED_TO);
}

void watch_remove(const SystemWatch *watch, int handle) {
    inotify_rm_watch(watch->listener->files, handle);
}
