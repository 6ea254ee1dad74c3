// Holds isl to a budget of processor time. Counting its operations would not do: one may take a
// microsecond, or with large numbers a thousand.
#include "loops/nest.h"

#include <signal.h>
#include <sys/time.h>

static isl_ctx *volatile spender;

// isl looks at the flag that this sets before each operation.
static void run_out(int signal) {
    (void)signal;
    if (spender)
        isl_ctx_abort(spender); // NOLINT(bugprone-signal-handler)
}

void nest_set_budget(Nest *nest, int seconds) {
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = run_out, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    spender = nest->isl;
    isl_ctx_resume(nest->isl);
    isl_ctx_reset_error(nest->isl);
}

void nest_end_budget(const Nest *nest) {
    if (spender == nest->isl)
        spender = NULL;
}

bool nest_is_over_budget(const Nest *nest) {
    return isl_ctx_aborted(nest->isl);
}

const char *nest_trouble(Nest *nest) {
    if (nest_is_over_budget(nest))
        return "ran out of budget";
    return isl_ctx_last_error(nest->isl) == isl_error_none
               ? NULL
               : arena_format(&nest->arena, "failed in isl (%s)",
                              isl_ctx_last_error_msg(nest->isl));
}
