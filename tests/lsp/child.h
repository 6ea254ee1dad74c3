// The real `heddle lsp`, as the peer's other end.
#pragma once

#include "peer.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int input, output; // our ends of its standard streams; -1 once closed
} Child;

extern Child child;

// cmocka's set-up and tear-down: a scratch folder, and the end of the server.
int child_set_up(void **state);
int child_tear_down(void **state);
#define CHILD_TEST(name) cmocka_unit_test_setup_teardown(name, child_set_up, child_tear_down)

// On two pipes, or on one socket.
void child_start(bool on_socket);
// On descriptors that the caller keeps.
void child_start_on(int input, int output);
void child_close_input(void);
// Returns its exit status.
int child_wait(void);
// The most memory that it has had resident, in KiB.
long child_peak_memory(void);

// Runs `heddle COMMAND` in a folder, where it must succeed.
void run_heddle(const char *folder, const char *command, const char *argument);
