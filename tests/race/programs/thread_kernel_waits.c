// A thread that waits in the kernel for another lets that one run, and then follows it.
// flags: -D_GNU_SOURCE
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

int channel[2], message, late;
sigset_t wanted, none;
pthread_t first;

static void expect(int holds) {
    if (!holds)
        abort();
}

static void handle(int number) {
    message += number == SIGUSR1;
}

static void *signal_process(void *unused) {
    usleep(3000);
    message = 1;
    kill(getpid(), SIGUSR1);
    late = 1; // race late: write
    return unused;
}

static void *signal_thread(void *unused) {
    usleep(3000);
    message = 2;
    pthread_kill(first, SIGUSR1);
    return unused;
}

static void *send_byte(void *unused) {
    usleep(3000);
    message = 3;
    expect(write(channel[1], "", 1) == 1);
    return unused;
}

static void by_sigsuspend(void) {
    expect(sigsuspend(&none) == -1 && errno == EINTR && message == 2);
    late = 2; // race late: write
}

static void by_sigwait(void) {
    int number;
    expect(sigtimedwait(&wanted, NULL, &(struct timespec){0}) == -1 && errno == EAGAIN);
    expect(sigwait(&wanted, &number) == 0 && number == SIGUSR1 && message == 2);
}

static void by_poll(void) {
    struct pollfd file = {channel[0], POLLIN, 0};
    expect(poll(&file, 1, 0) == 0);
    expect(poll(&file, 1, -1) == 1 && message == 3);
}

static void by_select(void) {
    fd_set files;
    FD_ZERO(&files);
    FD_SET(channel[0], &files);
    expect(select(channel[0] + 1, &files, NULL, NULL, &(struct timeval){50, 0}) == 1);
    expect(FD_ISSET(channel[0], &files) && message == 3);
}

static void by_epoll(void) {
    struct epoll_event event = {.events = EPOLLIN};
    int files = epoll_create1(0);
    epoll_ctl(files, EPOLL_CTL_ADD, channel[0], &event);
    expect(epoll_wait(files, &event, 1, -1) == 1 && message == 3);
}

static void by_child(void) {
    if (fork() == 0) {
        dup2(channel[0], STDIN_FILENO);
        execlp("dd", "dd", "count=1", "of=/dev/null", "status=none", (char *)NULL);
        _exit(1);
    }
    int status;
    expect(wait(&status) > 0 && status == 0);
}

static void meet(void *(*other)(void *), void (*await)(void)) {
    pthread_t thread;
    expect(pipe(channel) == 0);
    pthread_create(&thread, NULL, other, NULL);
    await();
    pthread_join(thread, NULL);
}

int main(void) {
    first = pthread_self();
    sigemptyset(&none);
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    signal(SIGUSR1, handle);
    meet(signal_process, by_sigsuspend);
    meet(signal_thread, by_sigwait);
    meet(send_byte, by_poll);
    meet(send_byte, by_select);
    meet(send_byte, by_epoll);
    meet(send_byte, by_child);
}
