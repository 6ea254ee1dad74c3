#include "child.h"

#include "base/file.h"
#include "support/unit.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE = 60, // seconds, for a whole test
};

Child child;
static time_t deadline;

static void send_to_child(const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(child.input, bytes, length);
        assert_true(count > 0);
        bytes += count;
        length -= (size_t)count;
    }
}

static bool receive_from_child(Text *bytes) {
    struct pollfd output = {.fd = child.output, .events = POLLIN};
    if (time(NULL) > deadline || poll(&output, 1, (int)(deadline - time(NULL) + 1) * 1000) <= 0)
        return false;
    char block[4096];
    ssize_t count = read(child.output, block, sizeof block);
    text_add_bytes(bytes, block, count > 0 ? (size_t)count : 0);
    return count > 0;
}

int child_set_up(void **state) {
    peer_reset((Transport){send_to_child, receive_from_child});
    child = (Child){0, -1, -1};
    deadline = time(NULL) + PATIENCE;
    // A sanitizer's report must not pass for the status of an exit without a shutdown.
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    *state = (void *)enter_scratch_folder();
    return 0;
}

int child_tear_down(void **state) {
    (void)state;
    child_close_input();
    close(child.output);
    int status = child.id ? child_wait() : 0;
    leave_scratch_folder();
    return status > 1;
}

static void become_heddle(const char *command, const char *argument) {
    const char *heddle = getenv("HEDDLE");
    if (heddle)
        execl(heddle, heddle, command, argument, NULL);
    _exit(127);
}

void child_start_on(int input, int output) {
    child.id = fork();
    assert_true(child.id >= 0);
    if (child.id)
        return;
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    become_heddle("lsp", "--stdio");
}

void child_start(bool on_socket) {
    int to[2], from[2];
    if (on_socket) {
        assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, to), 0);
        from[0] = fcntl(to[1], F_DUPFD_CLOEXEC, 0);
        from[1] = fcntl(to[0], F_DUPFD_CLOEXEC, 0);
    } else {
        assert_int_equal(pipe2(to, O_CLOEXEC), 0);
        assert_int_equal(pipe2(from, O_CLOEXEC), 0);
    }
    child_start_on(to[0], from[1]);
    close(to[0]);
    close(from[1]);
    child.input = to[1];
    child.output = from[0];
}

void child_close_input(void) {
    shutdown(child.input, SHUT_WR);
    close(child.input);
    child.input = -1;
}

static int wait_for(pid_t id) {
    int status = 0;
    while (waitpid(id, &status, WNOHANG) == 0) {
        if (time(NULL) > deadline)
            kill(id, SIGKILL);
        usleep(5000);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int child_wait(void) {
    int status = wait_for(child.id);
    child.id = 0;
    return status;
}

long child_peak_memory(void) {
    Text status = {0};
    assert_true(file_read(format("/proc/%d/status", child.id), &status));
    const char *line = strstr(text_string(&status), "VmHWM:");
    long peak = line ? strtol(line + strlen("VmHWM:"), NULL, 10) : 0;
    text_free(&status);
    assert_true(peak > 0);
    return peak;
}

void run_heddle(const char *folder, const char *command, const char *argument) {
    pid_t id = fork();
    if (id == 0 && chdir(folder) == 0)
        become_heddle(command, argument);
    if (id == 0)
        _exit(127);
    assert_int_equal(wait_for(id), 0);
}
