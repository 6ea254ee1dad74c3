#include "project/remote/slurm.h"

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
