/* A seccomp filter belongs to one thread, so the rest of the process is left as it was. See
   seccomp(2) and seccomp_unotify(2). */
#include "os/confine.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct ConfinedWork {
    void (*work)(void *);
    void *user;
    locale_t locale; /* the caller's, which a new thread does not inherit */
    sem_t ready;     /* posted once `listener` and `failure` are set */
    int listener;    /* of the calls to be judged, or -1 */
    int failure;     /* errno, or 0 */
    int finished;    /* an eventfd */
} ConfinedWork;

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF_EQUAL(number, action)                                                                   \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)

/* Gives the listener if `judged`, else 0; or -1. */
static int install_filter(bool judged) {
    const uint32_t deny = SECCOMP_RET_ERRNO | EACCES;
    struct sock_filter rules[] = {
        LOAD(nr),
        IF_EQUAL(SYS_socket, judged ? SECCOMP_RET_USER_NOTIF : deny),
        IF_EQUAL(SYS_openat, judged ? SECCOMP_RET_USER_NOTIF : SECCOMP_RET_ALLOW),
        IF_EQUAL(SYS_execve, deny),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 0, 3),
        LOAD(args[0]),
        IF_EQUAL(STDIN_FILENO, deny),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
    /* The second flag does nothing here, but a kernel that knows it can let a judged call go on. */
    unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, judged ? flags : 0, &program);
}

static void *run_work(void *user) {
    ConfinedWork *task = user;
    sigset_t
        all; /* a handler must neither run confined nor break off a call that is being judged */
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, NULL);
    (void)uselocale(task->locale);
    task->listener = install_filter(true);
    /* A process can have one listener, and some containers have taken it. */
    if (task->listener < 0 && install_filter(false) < 0) task->failure = errno;
    (void)sem_post(&task->ready);
    if (!task->failure) task->work(task->user);
    (void)eventfd_write(task->finished, 1);
    return NULL;
}

/* The arguments are those of openat. The path lies in this process's own memory. */
static int refusal_to_open(const struct seccomp_data *call) {
    const char *path = (const char *)(uintptr_t)call->args[1]; // NOLINT(performance-no-int-to-ptr)
    struct stat facts;
    if (call->args[2] & (O_ACCMODE | O_CREAT | O_TRUNC)) return EROFS;
    if (fstatat((int)call->args[0], path, &facts, 0) != 0) return errno;
    /* The files of /proc pass for empty, and some never answer. */
    return (S_ISREG(facts.st_mode) && facts.st_size > 0) || S_ISDIR(facts.st_mode) ? 0 : EACCES;
}

/* Answers one call, and tells whether it asked for the network. */
static bool judge_call(int listener) {
    struct seccomp_notif call = {0};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return false;
    bool is_socket = call.data.nr == SYS_socket;
    int refusal = is_socket ? EACCES : refusal_to_open(&call.data);
    struct seccomp_notif_resp answer = {
        .id = call.id,
        .error = -refusal,
        .flags = refusal ? 0 : (uint32_t)SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    (void)ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    return is_socket && (call.data.args[0] == AF_INET || call.data.args[0] == AF_INET6);
}

static Confinement supervise(ConfinedWork *task) {
    while (sem_wait(&task->ready) != 0) continue;
    bool networked = false;
    struct pollfd events[] = {{task->listener, POLLIN, 0}, {task->finished, POLLIN, 0}};
    while (!(events[1].revents & POLLIN)) {
        if (poll(events, 2, -1) > 0 && events[0].revents & POLLIN)
            networked |= judge_call(task->listener);
    }
    if (task->listener >= 0) (void)close(task->listener);
    return networked ? CONFINED_FROM_NETWORK : CONFINED_QUIETLY;
}

bool system_can_confine(void) {
    return true;
}

void *library_load(const char *name) {
    return dlopen(name, RTLD_LAZY);
}

void *library_find(void *library, const char *name) {
    return dlsym(library, name);
}

Confinement run_confined(void (*work)(void *), void *user) {
    ConfinedWork task = {.work = work,
                         .user = user,
                         .locale = uselocale((locale_t)0),
                         .finished = eventfd(0, EFD_CLOEXEC)};
    if (task.finished < 0) return CONFINEMENT_UNAVAILABLE;
    (void)sem_init(&task.ready, 0, 0);
    pthread_t thread;
    Confinement outcome = CONFINEMENT_UNAVAILABLE;
    int failure = pthread_create(&thread, NULL, run_work, &task);
    if (!failure) {
        outcome = supervise(&task);
        (void)pthread_join(thread, NULL);
        failure = task.failure;
    }
    (void)sem_destroy(&task.ready);
    (void)close(task.finished);
    errno = failure;
    return failure ? CONFINEMENT_UNAVAILABLE : outcome;
}
