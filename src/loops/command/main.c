// Runs one command, and writes its answer. A file is written whole, or not at all.
#include "loops/command/command.h"

#include "base/diagnostic_print.h"
#include "base/file.h"
#include "loops/studio/studio.h"
#include "project/keeper.h"
#include "tools/json.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

static const struct Verb {
    const char *name;
    void (*run)(Session *session);
} verbs[] = {{"show", run_show}, {"apply", run_apply}, {"auto", run_auto}, {"tune", run_tune}};

static void give_up(int signal) {
    static const char message[] =
        "heddle: error: the analysis passed its --timeout, and nothing was written\n";
    (void)signal;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(STATUS_RUN_FAILED);
}

static void set_timeout(double seconds) {
    signal(SIGALRM, give_up);
    setitimer(
        ITIMER_REAL,
        &(struct itimerval){.it_value = {(time_t)seconds,
                                         (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)}},
        NULL);
}

static bool is_unchanged(const CFile *file) {
    Text now = {0};
    bool is =
        file_read(file->path, &now) && strcmp(text_string(&now), text_string(&file->text)) == 0;
    text_free(&now);
    return is;
}

static Text splice_codes(const Session *session) {
    bool wraps = session->request.keeps_numbering;
    Codes wrapped = {0};
    LIST_EACH (code, &session->codes) {
        Code copy = *code;
        copy.text = (Text){0};
        text_print(&copy.text, wraps ? "do {\n%s} while (0);\n" : "%s", text_string(&code->text));
        LIST_ADD(&wrapped, copy);
    }
    Text whole = codes_splice(&session->unit.file, &wrapped, session->request.leaning.parallelism);
    LIST_EACH (code, &wrapped)
        text_free(&code->text);
    LIST_FREE(&wrapped);
    return whole;
}

static void write_code(Session *session, json_t *document) {
    const Request *request = &session->request;
    Text code = splice_codes(session);
    if (!request->output && request->json)
        json_object_set_new(document, "code", json_text(text_string(&code)));
    else if (!request->output)
        fwrite(text_string(&code), 1, code.length, stdout);
    else if (!is_unchanged(&session->unit.file))
        failure_set(&session->failure, FAILURE_FILE,
                    "'%s' changed meanwhile, so nothing was written", request->path);
    else if (!file_save(request->output, text_string(&code), code.length))
        failure_set(&session->failure, FAILURE_FILE, "cannot write '%s': %s", request->output,
                    strerror(errno));
    text_free(&code);
}

static void add_failure(Session *session) {
    const Failure *failure = &session->failure;
    LIST_EACH (error, &session->unit.file.errors)
        print_message(session, LEVEL_ERROR, error->place, "%s", error->message);
    text_add_escaped_lines(&session->report, text_string(&failure->log),
                           failure->kind ? failure->log.length : 0);
    if (failure->kind)
        print_message(session, LEVEL_ERROR, failure->place, "%s", failure->message);
    if (failure->kind && failure->hint)
        print_message(session, LEVEL_NOTE, (Place){0}, "%s", failure->hint);
}

static Status answer(Session *session, bool shows) {
    const Request *request = &session->request;
    json_t *document = json_pack("{si so}", "schema", 1, "nests", session->nests);
    if (!shows && !session->failure.kind && !session->is_refused)
        write_code(session, document);
    if (!session->failure.kind && !session->is_refused)
        print_next_step(session, shows);
    add_failure(session);
    json_object_set_new(document, "failure", failure_to_json(&session->failure));
    Status status = session->failure.kind ? failure_status(&session->failure)
                    : session->is_refused ? STATUS_FOUND
                                          : STATUS_CLEAN;
    if (request->json) {
        json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    if (!request->json || status)
        fputs(text_string(&session->report),
              !status && (shows || request->output) ? stdout : stderr);
    json_decref(document);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_error("cannot write to standard output: %s", strerror(errno));
    return STATUS_USAGE;
}

static Status run(const struct Verb *verb, int count, char **arguments) {
    Session session = {.request = {.verb = verb->name}, .nests = json_array()};
    Request *request = &session.request;
    Arguments flags = {0};
    arguments_add_array(&request->given, (const char *const *)arguments, (size_t)count);
    request_parse(request, count, arguments, &session.failure);
    flags_for_reading(&request->build, &flags);
    if (request->build.count == 1 && !session.failure.kind &&
        config_load(&session.config, &session.failure))
        flags_of_project(&session.config, request->path, &request->arena, &flags);
    set_timeout(verb->run == run_tune ? 0 : request->limits.seconds);
    if (!session.failure.kind && unit_open(&session.unit, request->path, NULL, &flags,
                                           &request->vouchers, request->lines, &session.failure))
        verb->run(&session);
    set_timeout(0);
    Status status = answer(&session, verb->run == run_show);
    LIST_EACH (change, &session.changes)
        change_free(change);
    LIST_FREE(&session.changes);
    LIST_FREE(&session.codes);
    LIST_FREE(&flags);
    LIST_FREE(&request->given);
    tuning_free(&session.tuning);
    unit_close(&session.unit);
    config_free(&session.config);
    text_free(&session.report);
    failure_free(&session.failure);
    request_free(request);
    return status;
}

int main(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    if (strcmp(name, KEEPER_COMMAND) == 0)
        return keeper_main(count - 2, arguments + 2);
    if (strcmp(name, "serve") == 0 && count == 2)
        return studio_serve();
    for (const struct Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (strcmp(name, verb->name) == 0)
            return run(verb, count - 2, arguments + 2);
    print_error("'heddle loops' is followed by show, apply, auto or tune, and then a file");
    return STATUS_USAGE;
}
