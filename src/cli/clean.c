// `heddle clean`.
#include "cli/command.h"
#include "project/limits.h"
#include "project/root.h"
#include "project/space.h"

static void clean(const char *folder) {
    uint64_t before = space_used(folder);
    unsigned in_use = space_clean(folder);
    uint64_t after = space_used(folder);
    char *freed = limits_format_size(before > after ? before - after : 0);
    printf("Freed %s.\n", freed);
    if (in_use)
        printf("Left %u mirror%s in use; 'heddle pause' stops an editor's runs.\n", in_use,
               in_use == 1 ? " that is" : "s that are");
    free(freed);
}

// heddle.yaml is not read, so a mistake in it keeps nobody from freeing a full disk.
static int run(int count, char **arguments) {
    int status;
    if (!command_read_flags(&clean_command, count, arguments, (Flag[]){{0}}, &status))
        return status;
    Failure failure = {0};
    char *root = root_require(&failure);
    char *folder = root ? root_private_folder(root, &failure) : NULL;
    if (folder)
        clean(folder);
    free(folder);
    free(root);
    return command_finish(command_report_failure(&failure));
}

const Command clean_command = {
    .name = "clean",
    .usage = "",
    .summary = "free the disk space that Heddle takes for this project",
    .description =
        "Removes the project's mirrors and traces, so the next run builds from nothing.\n"
        "It keeps the lab's results, each tool's last result, and what a run is using.\n",
    .run = run,
};
