// A variant that is a git revision: the files that differ from the working tree. The repository is
// only read.
#include "base/process.h"
#include "lab/variants/kit.h"
#include "project/mirror/kinds.h"
#include "project/root.h"

#include <string.h>

enum {
    LARGEST_FILE = 64 << 20
};

#define GIT(kit, answer, ...)                                                                      \
    git_ask((kit)->config->root, answer, (const char *const[]){__VA_ARGS__, NULL})

bool git_ask(const char *root, Text *answer, const char *const *words) {
    Arguments command = {0};
    ARGUMENTS_ADD(&command, "git", "--no-optional-locks", "-C", root);
    arguments_add_list(&command, words);
    Process git;
    process_start(&git, &command, (ProcessOptions){"/dev/null", true, true});
    bool fine = process_wait(&git) == 0;
    const Text *said = fine ? &git.output : &git.errors;
    text_add_bytes(answer, text_string(said), said->length);
    process_free(&git);
    LIST_FREE(&command);
    return fine;
}

// Today's settings and inputs serve for every revision.
static bool belongs_to_revision(const Kit *kit, const char *path) {
    return strcmp(path, PROJECT_FILE) != 0 && !patterns_match(&kit->config->inputs, path) &&
           !patterns_match(&kit->config->outputs, path);
}

// `change` is as in ":100644 100644 OLD NEW M".
static bool take_file(Kit *kit, const char *change, const char *path) {
    long mode = strtol(change + 1, NULL, 8);
    if (!mode)
        kit_put(kit, path, NULL);
    if (!S_ISREG(mode))
        return true;
    Text text = {0};
    bool fine = GIT(kit, &text, "cat-file", "--filters",
                    arena_format(&kit->arena, "%s:./%s", kit->commit, path)) &&
                text.length <= LARGEST_FILE;
    if (fine)
        kit_put(kit, path, &text)->is_executable = mode & S_IXUSR;
    text_free(&text);
    return fine || kit_refuse(kit, kit->variant->revision.place,
                              "'%s' cannot be read from git, or is over 64 MiB; list it under "
                              "'inputs' to use today's",
                              path);
}

static bool take_differences(Kit *kit) {
    Text changes = {0}, untracked = {0};
    bool fine = GIT(kit, &changes, "diff", "--raw", "-z", "--no-renames", "--relative", kit->commit,
                    "--") ||
                kit_refuse(kit, kit->variant->revision.place, "git cannot compare it with today");
    GIT(kit, &untracked, "ls-files", "-z", "--others", "--exclude-standard");
    for (size_t at = 0; at < untracked.length; at += strlen(untracked.bytes + at) + 1)
        if (file_is_code(untracked.bytes + at) && tree_find(kit->tree, untracked.bytes + at))
            kit_put(kit, untracked.bytes + at, NULL);
    for (size_t at = 0; fine && at < changes.length;) {
        const char *change = changes.bytes + at, *path = change + strlen(change) + 1;
        fine = !belongs_to_revision(kit, path) || take_file(kit, change, path);
        at = (size_t)(path - changes.bytes) + strlen(path) + 1;
    }
    text_free(&changes);
    text_free(&untracked);
    return fine;
}

bool kit_take_revision(Kit *kit) {
    Setting revision = kit->variant->revision;
    Text answer = {0};
    bool is_known = GIT(kit, &answer, "rev-parse", "--verify", "--quiet", "--end-of-options",
                        arena_format(&kit->arena, "%s^{commit}", revision.text));
    const char *line =
        arena_copy(&kit->arena, text_string(&answer), strcspn(text_string(&answer), "\n"));
    text_free(&answer);
    if (!is_known)
        return kit_refuse(kit, revision.place, "git knows no revision '%s' here%s%s", revision.text,
                          *line ? ": " : "", line);
    kit->commit = line;
    return take_differences(kit);
}
