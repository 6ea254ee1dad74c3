#include "project/remote/slurm.h"

#include "base/strings.h"

#include <string.h>

static void add(Arguments *words, const char *option, Setting value, Arena *arena) {
    if (value.text)
        LIST_ADD(words, arena_format(arena, "%s=%s", option, value.text));
}

const char *slurm_options(const SlurmConfig *slurm, unsigned cores, Arena *arena) {
    Arguments words = {0};
    ARGUMENTS_ADD(&words, "--nodes=1", "--ntasks=1");
    add(&words, "--partition", slurm->partition, arena);
    add(&words, "--account", slurm->account, arena);
    add(&words, "--time", slurm->time, arena);
    if (slurm->cores || cores)
        LIST_ADD(&words, arena_format(arena, "--cpus-per-task=%u", slurm->cores ?: cores));
    arguments_split(&words, slurm->options.text ?: "", arena);
    const char *line = arguments_to_line(&words, arena);
    LIST_FREE(&words);
    return line;
}

// As `-M a`, `-Ma`, `--clusters a` or `--cluster=a`. The last one holds.
const char *slurm_clusters(const SlurmConfig *slurm, Arena *arena) {
    Arguments words = {0};
    const char *clusters = NULL;
    arguments_split(&words, slurm->options.text ?: "", arena);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *next = i + 1 < words.count ? words.items[i + 1] : NULL;
        size_t length = strcspn(word, "=");
        if (string_starts(word, "-M"))
            clusters = word[2] ? word + 2 : next;
        else if (length >= strlen("--cluster") && strncmp(word, "--clusters", length) == 0)
            clusters = word[length] ? word + length + 1 : next;
    }
    LIST_FREE(&words);
    return clusters;
}
