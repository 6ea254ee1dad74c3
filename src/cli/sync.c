// `heddle sync`.
#include "base/strings.h"
#include "cli/command.h"
#include "cli/session.h"
#include "project/remote/transfer.h"
#include "watch/link.h"
#include "watch/watcher.h"

#include <string.h>

typedef struct {
    Session session;
    Watcher watcher;
    Link link;
    bool has_changes;
} Sync;

static void print_transfer(const Remote *remote, Transfer transfer, bool pulled) {
    if (transfer.copied || transfer.removed)
        printf("%s %zu file%s %s %s:%s", pulled ? "Fetched" : "Sent", transfer.copied,
               plural(transfer.copied), pulled ? "from" : "to", remote->host, remote->folder);
    else
        printf("Nothing to %s %s:%s", pulled ? "fetch from" : "send to", remote->host,
               remote->folder);
    if (transfer.removed)
        printf(", and removed %zu there", transfer.removed);
    puts(".");
    if (transfer.kept_in)
        printf("The files that were replaced are kept %s, in %s.\n", pulled ? "here" : "there",
               transfer.kept_in);
    fflush(stdout);
}

// It has a remote of its own, so that a long watch does not grow.
static Status transfer(const Config *config, bool pulls) {
    Remote remote = {0};
    Transfer done = {0};
    Failure failure = {0};
    if (remote_open(&remote, config, &failure) &&
        (pulls ? remote_pull : remote_push)(&remote, config, &done, &failure))
        print_transfer(&remote, done, pulls);
    Status status = command_report_failure(&failure);
    remote_close(&remote);
    return status;
}

static bool check_config(const Config *config, Failure *failure) {
    if (failure->kind || config->remote.host.text)
        return !failure->kind;
    failure->place = (Place){.file = config->path};
    failure_hint(failure, "add 'remote: { host: bigbox, dir: work/sim }'");
    return failure_set(failure, FAILURE_CONFIG, "this file names no remote host");
}

static Status sync_once(Session *session, bool pulls) {
    Config config = {0};
    Failure failure = {0};
    config_load(&config, &failure);
    Status status;
    if (!check_config(&config, &failure) || !remote_open(&session->remote, &config, &failure))
        status = command_report_failure(&failure);
    else if (!login_wait(&session->login, &session->loop))
        status = command_report_failure(&session->login.failure);
    else
        status = transfer(&config, pulls);
    config_free(&config);
    return status;
}

static void on_files_change(void *context) {
    Sync *sync = context;
    Watcher *watcher = &sync->watcher;
    sync->has_changes = check_config(&watcher->config, &watcher->problem);
    if (sync->has_changes) {
        link_aim(&sync->link, &watcher->config);
        link_retry(&sync->link, true);
    }
    command_print_failure(&watcher->problem);
}

static void on_link_change(void *context) {
    Sync *sync = context;
    sync->has_changes = true;
    if (!sync->link.login.is_open)
        command_print_failure(&sync->link.login.failure);
}

static void sync_at_every_save(Sync *sync) {
    Session *session = &sync->session;
    sync->watcher =
        (Watcher){session->root, sync, on_files_change, .quiet = watcher_own_output_files()};
    sync->link = (Link){sync, .on_change = on_link_change};
    link_open(&sync->link, &session->loop);
    watcher_start(&sync->watcher, &session->loop);
    link_aim(&sync->link, &sync->watcher.config);
    while (session_turn(session)) {
        if (!sync->has_changes || sync->watcher.problem.kind || !link_is_ready(&sync->link))
            continue;
        sync->has_changes = transfer(&sync->watcher.config, false) == STATUS_RUN_FAILED;
        link_report(&sync->link, sync->has_changes ? json_null() : NULL);
    }
    link_close(&sync->link);
    watcher_close(&sync->watcher);
    json_decref(sync->watcher.quiet);
}

static int run(int count, char **arguments) {
    bool pushes = false, pulls = false, watches = false;
    int status;
    Flag flags[] = {{"--push", &pushes}, {"--pull", &pulls}, {"--watch", &watches},
                    {"push", &pushes},   {"pull", &pulls},   {0}};
    if (!command_read_flags(&sync_command, count, arguments, flags, &status))
        return status;
    Sync sync = {.has_changes = true};
    Failure failure = {0};
    if (pulls && (pushes || watches))
        failure_set(&failure, FAILURE_USAGE, "--pull goes alone");
    if (failure.kind || !session_open(&sync.session, &failure))
        return command_report_failure(&failure);
    status = sync_once(&sync.session, pulls);
    if (watches && status != STATUS_USAGE && !sync.session.login.needs_prompt) {
        sync_at_every_save(&sync);
        status = STATUS_CLEAN;
    }
    session_close(&sync.session);
    return command_finish(status);
}

const Command sync_command = {
    .name = "sync",
    .usage = "[--push | --pull | --watch]",
    .summary = "send the project to its remote host, or fetch results",
    .description =
        "Copies files with your ssh and rsync. It analyses nothing, and needs no Heddle there.\n"
        "A file that it would overwrite, and did not put there, is kept under .heddle/replaced.\n"
        "\n"
        "  --push   send what has changed, and remove what it sent and you deleted (default)\n"
        "  --pull   fetch the project's 'outputs', or all files if it lists none\n"
        "  --watch  push at every save, until you end it\n",
    .run = run,
};
