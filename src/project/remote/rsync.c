// Runs rsync over the shared login, and pulls with it.
#include "project/remote/transfer.h"

#include "project/scratch.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

// rsync splits this at spaces, and knows no backslashes. Within quotes, a quote is doubled.
static const char *shell_option(Remote *remote) {
    Arguments ssh = {0};
    Text line = {0};
    remote_add_ssh(remote, SSH_USE, &ssh);
    text_add(&line, "--rsh=");
    LIST_EACH (word, &ssh) {
        Text quoted = {0};
        text_add(&quoted, *word);
        text_replace(&quoted, "'", "''");
        text_print(&line, "'%s' ", text_string(&quoted));
        text_free(&quoted);
    }
    LIST_FREE(&ssh);
    return arena_adopt_text(&remote->arena, &line);
}

static const char *this_moment(Arena *arena) {
    char name[32];
    time_t now = time(NULL);
    strftime(name, sizeof name, "%Y%m%d-%H%M%S", localtime(&now));
    return arena_format(arena, "%s-%d", name, getpid());
}

// A line such as `<f.st......` is a file that was copied, and `<f+++++++++` a new one.
static void count_copies(const char *changes, const char *backups, Transfer *transfer) {
    for (const char *line = changes; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (!strchr("<>", *line) || line[1] != 'f')
            continue;
        transfer->copied++;
        if (backups && line[2] != '+')
            transfer->kept_in = backups;
    }
}

bool remote_rsync(Remote *remote, const char *from, const char *to, const Text *list,
                  const Arguments *options, const char *backups, Transfer *transfer,
                  Failure *failure) {
    const char *moment = backups ? this_moment(&remote->arena) : NULL;
    Arguments command = {0};
    ARGUMENTS_ADD(&command, "rsync", shell_option(remote), "--protect-args", "--times",
                  "--executability", "--links", "--out-format=%i");
    arguments_add_all(&command, options);
    if (list)
        ARGUMENTS_ADD(&command, "--from0", "--files-from=-", "--ignore-missing-args");
    if (backups)
        ARGUMENTS_ADD(&command, "--checksum", "--backup",
                      arena_format(&remote->arena, "--backup-dir=%s/%s", backups, moment));
    ARGUMENTS_ADD(&command, "--", from, to);
    Text changes = {0};
    bool fine = remote_call(remote, "copy files with", &command, list, &changes, failure);
    count_copies(text_string(&changes),
                 backups ? arena_format(&remote->arena, PRIVATE_FOLDER "/replaced/%s", moment)
                         : NULL,
                 transfer);
    text_free(&changes);
    LIST_FREE(&command);
    return fine;
}

// rsync's patterns are near enough to ours. One with a wildcard and no slash holds in every folder.
static void choose_outputs(Remote *remote, const Config *config, Arguments *options) {
    LIST_ADD(options, "--include=*/");
    LIST_EACH (pattern, &config->outputs) {
        const char *anchor = strchr(*pattern, '/') || !strpbrk(*pattern, "*?") ? "/" : "";
        ARGUMENTS_ADD(options, arena_format(&remote->arena, "--include=%s%s", anchor, *pattern),
                      arena_format(&remote->arena, "--include=%s%s/**", anchor, *pattern));
    }
    LIST_ADD(options, "--exclude=*");
}

bool remote_pull(Remote *remote, const Config *config, Transfer *transfer, Failure *failure) {
    Arguments options = {0};
    ARGUMENTS_ADD(&options, "--recursive", "--update", "--safe-links", "--keep-dirlinks",
                  "--prune-empty-dirs", "--exclude=.heddle", "--exclude=.git", "--exclude=.hg",
                  "--exclude=.svn", "--exclude=/heddle.yaml");
    if (config->outputs.count)
        choose_outputs(remote, config, &options);
    else
        ARGUMENTS_ADD(&options, "--exclude=*.o", "--exclude=CMakeFiles",
                      "--exclude=CMakeCache.txt");
    bool fine =
        remote_rsync(remote, arena_format(&remote->arena, "%s:%s/", remote->host, remote->folder),
                     arena_format(&remote->arena, "%s/", config->root), NULL, &options,
                     PRIVATE_FOLDER "/replaced", transfer, failure);
    LIST_FREE(&options);
    return fine;
}
