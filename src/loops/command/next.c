// The command that a report leads to: from `show` to a rewrite, and from a rewrite to `race`.
#include "loops/command/command.h"

#include "base/diagnostic_print.h"
#include "tools/json.h"
#include "tools/next_step.h"

#include <string.h>

static bool shows_parallel_loop(const Session *session) {
    JSON_EACH (nest, session->nests)
        JSON_EACH (loop, json_object_get(nest, "loops"))
            if (json_get_flag(loop, "parallel"))
                return true;
    return false;
}

static bool wrote_parallel_loop(const Session *session) {
    LIST_EACH (code, &session->codes)
        if (code->parallel_loops)
            return session->request.output;
    return false;
}

static const char *lead_to_rewrite(const Request *request, Arguments *words) {
    ARGUMENTS_ADD(words, "loops", request->script ? "apply" : "auto");
    arguments_add_all(words, &request->given);
    return "see it rewritten";
}

// A project builds the new file only if that has taken the old one's place.
static const char *lead_to_race(const Session *session, Arguments *words) {
    const Request *request = &session->request;
    const char *purpose = "check the whole program for races";
    LIST_ADD(words, "race");
    if (request->build.count == 1 && project_builds(&session->config, request->path))
        return strcmp(request->output, request->path) == 0 ? purpose : NULL;
    LIST_EACH (word, &request->build)
        LIST_ADD(words, *word == request->path ? request->output : *word);
    if (request->arguments.count)
        LIST_ADD(words, "--");
    arguments_add_all(words, &request->arguments);
    return purpose;
}

void print_next_step(Session *session, bool shows) {
    Arguments words = {0};
    const char *purpose = shows && shows_parallel_loop(session)
                              ? lead_to_rewrite(&session->request, &words)
                          : !shows && wrote_parallel_loop(session) ? lead_to_race(session, &words)
                                                                   : NULL;
    if (purpose) {
        text_add(&session->report, shows ? "" : "\n");
        next_step_format(&session->report, purpose, &words, stream_wants_color(stdout));
    }
    LIST_FREE(&words);
}
