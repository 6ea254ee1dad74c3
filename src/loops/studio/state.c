// Takes a script's steps on the nest that is kept, where that is safe.
#include "loops/studio/studio.h"

#include <string.h>

enum {
    STATE_BUDGET = 5 // seconds
};

static State take(Nest *nest, const char *script, size_t most_steps) {
    State state = {.own = strstr(script, "fold") || strstr(script, "expand") ? nest_again(nest)
                                                                             : NULL};
    if (state.own)
        nest_model(nest = state.own);
    nest_set_budget(nest, STATE_BUDGET);
    state.order = order_as_written(nest);
    script_take(&state.order, script, most_steps, &state.steps, &state.fault);
    return state;
}

State state_after(Nest *nest, const char *script) {
    State state = take(nest, script, SIZE_MAX);
    if (!state.fault.message)
        return state;
    ScriptFault fault = {arena_format(&nest->arena, "%s", state.fault.message), state.fault.at};
    size_t most_steps = state.steps.count;
    state_free(&state);
    state = take(nest, script, most_steps);
    state.fault = fault;
    return state;
}

void state_free(State *state) {
    order_free(&state->order);
    LIST_FREE(&state->steps);
    if (state->own)
        nest_free(state->own);
}
