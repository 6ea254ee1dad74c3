// Reads and writes of descriptors. A thread that blocked in one would keep its turn from the thread
// that it waits for, so it waits for the descriptor among the scheduler's sleepers instead. What
// precedes a write to a pipe or a socket, or its closing, precedes any later read of one.
#include "race/hooks_descriptors.h"

#include "events/threads/scheduler.h"
#include "race/hooks_libc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PAUSE = 1000000 // nanoseconds
};

int __real_ppoll(struct pollfd *, nfds_t, const struct timespec *, const sigset_t *);

static bool transfers; // a beacon, and whether it has been released

// A program's standard output is often a pipe, but to another process.
static bool is_channel(int file) {
    struct stat status;
    int saved = errno;
    bool is_one = thread_self() && file != STDOUT_FILENO && file != STDERR_FILENO &&
                  fstat(file, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISCHR(status.st_mode);
    errno = saved;
    return is_one;
}

static bool may_block_others(int file) {
    return thread_has_company() && is_channel(file) && !(fcntl(file, F_GETFL) & O_NONBLOCK);
}

static void await(int file, short event, uintptr_t pc) {
    struct pollfd wanted = {file, event, 0};
    while (may_block_others(file) && __real_ppoll(&wanted, 1, &(struct timespec){0}, NULL) == 0) {
        pthread_testcancel();
        thread_wait(WAIT_IDLE, &transfers, PAUSE, pc);
    }
}

static void before_sending(int file) {
    if (thread_has_company() && is_channel(file)) {
        transfers = true;
        on_release(&transfers);
    }
}

void descriptors_follow_senders(void) {
    if (transfers)
        on_acquire(&transfers);
}

static ssize_t received(int file, void *to, ssize_t done, uintptr_t pc) {
    if (done >= 0 && transfers && is_channel(file))
        on_acquire(&transfers);
    check_call(to, done > 0 ? (size_t)done : 0, VERB_WRITE, pc);
    return done;
}

WRAP(ssize_t, read, int file, void *to, size_t size) {
    await(file, POLLIN, RETURN_ADDRESS());
    return received(file, to, __real_read(file, to, size), RETURN_ADDRESS());
}

WRAP(ssize_t, recv, int file, void *to, size_t size, int flags) {
    if (!(flags & MSG_DONTWAIT))
        await(file, POLLIN, RETURN_ADDRESS());
    return received(file, to, __real_recv(file, to, size, flags), RETURN_ADDRESS());
}

WRAP(ssize_t, recvfrom, int file, void *to, size_t size, int flags, struct sockaddr *sender,
     socklen_t *length) {
    if (!(flags & MSG_DONTWAIT))
        await(file, POLLIN, RETURN_ADDRESS());
    return received(file, to, __real_recvfrom(file, to, size, flags, sender, length),
                    RETURN_ADDRESS());
}

WRAP(ssize_t, sendto, int file, const void *from, size_t size, int flags,
     const struct sockaddr *receiver, socklen_t length) {
    READS(from, size);
    before_sending(file);
    if (!(flags & MSG_DONTWAIT))
        await(file, POLLOUT, RETURN_ADDRESS());
    return __real_sendto(file, from, size, flags, receiver, length);
}

WRAP(int, accept4, int file, struct sockaddr *peer, socklen_t *length, int flags) {
    await(file, POLLIN, RETURN_ADDRESS());
    return __real_accept4(file, peer, length, flags);
}

WRAP(int, accept, int file, struct sockaddr *peer, socklen_t *length) {
    return __wrap_accept4(file, peer, length, 0);
}

static bool is_pipe(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISFIFO(status.st_mode);
}

// A pipe that polls as ready has room for PIPE_BUF bytes, and perhaps no more.
WRAP(ssize_t, write, int file, const void *from, size_t size) {
    READS(from, size);
    before_sending(file);
    size_t most = may_block_others(file) && is_pipe(file) ? PIPE_BUF : size, done = 0;
    for (;;) {
        await(file, POLLOUT, RETURN_ADDRESS());
        size_t part = size - done < most ? size - done : most;
        ssize_t written = __real_write(file, (const char *)from + done, part);
        if (written < 0)
            return done ? (ssize_t)done : written;
        done += (size_t)written;
        if (done == size || (size_t)written < part)
            return (ssize_t)done;
    }
}

WRAP(ssize_t, send, int file, const void *from, size_t size, int flags) {
    READS(from, size);
    before_sending(file);
    if (!(flags & MSG_DONTWAIT))
        await(file, POLLOUT, RETURN_ADDRESS());
    return __real_send(file, from, size, flags);
}

WRAP(int, close, int file) {
    before_sending(file);
    return __real_close(file);
}
