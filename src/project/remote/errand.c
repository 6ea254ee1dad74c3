#include "project/remote/errand.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/strings.h"
#include "project/mirror/tree.h"
#include "project/remote/usher.h"
#include "tools/json.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    HEARTBEAT_MS = 5000, // the far side gives up when these stop, as the network may never tell it
    STATUS_MISSING = 97,
    STATUS_MISMATCHED = 98,
    STATUS_NOT_STARTED = 127,
};

static const char version_mark[] = "it is: ";

static void on_message(void *context, json_t *message) {
    Errand *errand = context;
    errand->is_done |= json_says(message, "event", "done");
    errand->on_event(errand, message);
}

static void explain_installation(const Remote *remote, int status, const char *errors,
                                 Failure *failure) {
    const char *version = strstr(errors, version_mark);
    version = version ? version + strlen(version_mark) : "";
    failure->place = remote->host_place;
    if (status == STATUS_MISSING)
        failure_set(failure, FAILURE_CONFIG, "%s has no %s", remote->host,
                    remote->heddle ? remote->heddle : "heddle in its PATH or in ~/.local/bin");
    else
        failure_set(failure, FAILURE_CONFIG,
                    "this is heddle " HEDDLE_VERSION ", and the one on %s says '%.*s'",
                    remote->host, (int)strcspn(version, "\n"), version);
    failure_hint(failure,
                 "install version " HEDDLE_VERSION " there with 'make install PREFIX=~/.local', or "
                 "give its path as 'heddle' under 'remote'; --local runs here instead");
}

static void explain_job(int status, const char *errors, Failure *failure) {
    failure_set(failure, FAILURE_SYSTEM, "Slurm did not finish the job: %.*s",
                *errors ? (int)strcspn(errors, "\r\n") : INT_MAX,
                *errors ? errors : "it was cancelled");
    text_add(&failure->log, errors);
    if (status == STATUS_NOT_STARTED)
        failure_hint(failure, "if this machine has no Slurm, give --local or 'slurm: false'");
    else
        failure_hint(failure, "check the settings under 'slurm', or give --local to run here");
}

static void on_end(void *context, int status, const char *errors) {
    Errand *errand = context;
    errand->peer = NULL;
    uv_close((uv_handle_t *)&errand->heartbeat, NULL);
    if (errand->is_done)
        return;
    if (errand->is_cancelled)
        failure_set(errand->failure, FAILURE_CANCELLED, "the program was interrupted");
    else if (status == STATUS_MISSING || status == STATUS_MISMATCHED)
        explain_installation(errand->remote, status, errors, errand->failure);
    else if (errand->srun && (errand->remote->is_here || status != SSH_FAILED))
        explain_job(status, errors, errand->failure);
    else if (status == SSH_FAILED || !*errors)
        remote_explain_ssh(errand->remote, errors, errand->failure);
    else
        failure_set(errand->failure, FAILURE_SYSTEM, "heddle failed on %s: %.*s",
                    errand->remote->host, (int)strcspn(errors, "\r\n"), errors);
}

static void on_heartbeat(uv_timer_t *timer) {
    Errand *errand = timer->data;
    peer_nudge(errand->peer);
}

static void add_search(Remote *remote, Text *script) {
    const char *given = remote->heddle;
    if (given && string_starts(given, "~/"))
        text_print(script, "h=\"$HOME\"%s; ", arguments_quote_word(given + 1, &remote->arena));
    else if (given)
        text_print(script, "h=%s; ", arguments_quote_word(given, &remote->arena));
    else
        text_add(script, "h=$(command -v heddle) || h=\"$HOME\"/.local/bin/heddle; ");
    text_print(script, "h=$(command -v \"$h\") || exit %d; case $h in /*) ;; *) h=$PWD/$h;; esac; ",
               STATUS_MISSING);
    text_print(script,
               "v=$(\"$h\" --version 2>&1); [ \"$v\" = \"heddle " HEDDLE_VERSION "\" ] || "
               "{ echo \"%s$v\" >&2; exit %d; }; ",
               version_mark, STATUS_MISMATCHED);
}

// Starts the job's command. With --export=NONE, which is some sites' default, srun would not pass
// the variable on.
static const char keep_withdrawn[] = "/bin/sh -c 'export " TREE_WITHDRAWN_VARIABLE
                                     "=\"$0\"; exec \"$@\"' \"$" TREE_WITHDRAWN_VARIABLE "\"";

static const char *script_for(Remote *remote, const Config *config, const char *srun,
                              const Arguments *words) {
    Arena *arena = &remote->arena;
    const char *here = arena_adopt(arena, getcwd(NULL, 0));
    const char *inner = arena_adopt(arena, path_relative(config->root, here ? here : config->root));
    const char *folder =
        arguments_quote_word(arena_format(arena, "%s/%s", remote->folder, inner), arena);
    Text script = {0};
    add_search(remote, &script);
    if (remote->withdrawn)
        text_print(&script, "export " TREE_WITHDRAWN_VARIABLE "=%s; ",
                   arguments_quote_word(remote->withdrawn, arena));
    // A label would spoil each line of JSON.
    text_add(&script, srun ? "unset SLURM_LABELIO; " : "");
    const char *launcher =
        srun ? arena_format(arena, "\"$h\" " USHER_COMMAND " srun --quiet --unbuffered %s %s", srun,
                            keep_withdrawn)
             : "";
    text_print(&script, "mkdir -p -- %s && CDPATH= cd -- %s && echo && exec %s \"$h\" %s", folder,
               folder, launcher, arguments_to_line(words, arena));
    return arena_adopt_text(arena, &script);
}

void errand_start(Errand *errand, uv_loop_t *loop, const Config *config, const Arguments *words) {
    PeerOptions options = {.context = errand, .on_message = on_message, .on_end = on_end};
    remote_add_script(errand->remote, SSH_USE,
                      script_for(errand->remote, config, errand->srun, words), &options.command);
    uv_timer_init(loop, &errand->heartbeat);
    errand->heartbeat.data = errand;
    uv_timer_start(&errand->heartbeat, on_heartbeat, 0, HEARTBEAT_MS);
    errand->peer = peer_start(loop, &options);
    LIST_FREE(&options.command);
}

bool errand_is_out(const Errand *errand) {
    return errand->peer != NULL;
}

void errand_cancel(Errand *errand) {
    errand->is_cancelled = true;
    if (errand->peer)
        peer_dismiss(errand->peer);
}

bool errand_fetch(Errand *errand, const char *there, const char *here) {
    Remote *remote = errand->remote;
    const char *path = arguments_quote_word(
        arena_format(&remote->arena, "%s/%s", remote->folder, there), &remote->arena);
    Arguments command = {0};
    Text contents = {0};
    remote_add_script(remote, SSH_USE,
                      arena_format(&remote->arena, "cat -- %s && rm -- %s", path, path), &command);
    bool fine =
        remote_call(remote, "fetch a file from", &command, NULL, &contents, errand->failure) &&
        (file_write(here, contents.bytes, contents.length) ||
         failure_set(errand->failure, FAILURE_FILE, "cannot write '%s': %s", here,
                     strerror(errno)));
    text_free(&contents);
    LIST_FREE(&command);
    return fine;
}

char *errand_find_heddle(Remote *remote, Failure *failure) {
    Text script = {0};
    Arguments command = {0};
    add_search(remote, &script);
    text_add(&script, "printf '\\n%s' \"$h\"");
    remote_add_script(remote, SSH_USE, script.bytes, &command);
    Process ssh;
    process_start(&ssh, &command, (ProcessOptions){"/dev/null", true, true});
    int status = process_wait(&ssh);
    const char *line = status ? NULL : strrchr(text_string(&ssh.output), '\n');
    char *path = line ? string_copy(line + 1) : NULL;
    if (status == STATUS_MISSING || status == STATUS_MISMATCHED)
        explain_installation(remote, status, text_string(&ssh.errors), failure);
    else if (!path)
        remote_explain_ssh(remote, text_string(&ssh.errors), failure);
    process_free(&ssh);
    LIST_FREE(&command);
    text_free(&script);
    return path;
}

bool errand_check_installation(Remote *remote, Failure *failure) {
    Text script = {0};
    Arguments command = {0};
    add_search(remote, &script);
    text_add(&script, "command -v rsync");
    remote_add_script(remote, SSH_LOG_IN_ASKING, script.bytes, &command);
    Process ssh;
    process_start(&ssh, &command, (ProcessOptions){"/dev/null", true, true});
    int status = process_wait(&ssh);
    if (status == STATUS_MISSING || status == STATUS_MISMATCHED)
        explain_installation(remote, status, text_string(&ssh.errors), failure);
    else if (status == SSH_FAILED)
        remote_explain_ssh(remote, text_string(&ssh.errors), failure);
    else if (status)
        failure_set(failure, FAILURE_SYSTEM, "%s has no rsync; install it there", remote->host);
    process_free(&ssh);
    LIST_FREE(&command);
    text_free(&script);
    return status == 0;
}
