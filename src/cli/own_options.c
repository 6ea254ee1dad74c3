#include "cli/own_options.h"

#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/root.h"
#include "project/trace_options.h"
#include "project/window.h"
#include "trace/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool take_json(Options *options, const char *value) {
    options->json = true;
    return !value;
}

static bool take_sarif(Options *options, const char *value) {
    options->sarif = true;
    return take_json(options, value);
}

static bool take_help(Options *options, const char *value) {
    options->help = true;
    return !value;
}

static bool take_timeout(Options *options, const char *value) {
    return limits_parse_seconds(value, &options->limits.seconds);
}

static bool take_memory(Options *options, const char *value) {
    return limits_parse_size(value, &options->limits.memory);
}

static bool take_output(Options *options, const char *value) {
    return limits_parse_size(value, &options->limits.output);
}

static bool take_cores(Options *options, const char *value) {
    char *end;
    long cores = strtol(value, &end, 10);
    options->cores = (unsigned)cores;
    return !*end && cores >= 1 && cores <= 1000000;
}

static bool take_all(Options *options, const char *value) {
    options->settings.all = true;
    return !value;
}

static bool take_once(Options *options, const char *value) {
    options->settings.once = true;
    return !value;
}

static bool take_varying(Options *options, const char *value) {
    options->settings.lists_varying = true;
    return !value;
}

static bool take_clock(Options *options, const char *value) {
    options->settings.in_time = strcmp(value, "time") == 0;
    return options->settings.in_time || strcmp(value, "instructions") == 0;
}

static bool is_number_up_to(const char *word, unsigned long most) {
    unsigned long number = strtoul(word, NULL, 10);
    return !word[strspn(word, "0123456789")] && number >= 1 && number <= most;
}

static bool take_what_if(Options *options, const char *value) {
    LIST_ADD(&options->settings.what_if, value);
    const char *colon = strrchr(value, ':');
    return colon && colon != value && is_number_up_to(colon + 1, UINT32_MAX);
}

static bool take_runs(Options *options, const char *value) {
    options->settings.runs = (unsigned)strtoul(value, NULL, 10);
    return is_number_up_to(value, 1000);
}

static bool take_workers(Options *options, const char *value) {
    options->settings.workers.count = 0;
    LIST_ADD(&options->settings.workers, (unsigned)strtoul(value, NULL, 10));
    return is_number_up_to(value, MOST_WORKERS);
}

static int fewest_first(const void *left, const void *right) {
    unsigned one = *(const unsigned *)left, other = *(const unsigned *)right;
    return COMPARE(one, other);
}

static bool take_worker_counts(Options *options, const char *value) {
    char *copy = string_copy(value), *rest = copy;
    bool fine = true;
    for (const char *word; (word = strsep(&rest, ","));) {
        LIST_ADD(&options->settings.workers, (unsigned)strtoul(word, NULL, 10));
        fine &= is_number_up_to(word, MOST_WORKERS);
    }
    free(copy);
    LIST_SORT(&options->settings.workers, fewest_first);
    return fine;
}

// Checked before a long run. A source here means that the value was forgotten.
static bool can_write(const char *path) {
    struct stat status;
    if (!*path || *path == '-' || target_is_source(path) || target_is_header(path) ||
        file_is_recipe(path) || strcmp(basename(path), PROJECT_FILE) == 0)
        return false;
    if (stat(path, &status) == 0)
        return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
    char *folder = string_format("%.*s.", (int)(basename(path) - path), path);
    bool can = access(folder, W_OK) == 0;
    free(folder);
    return can;
}

static bool take_csv(Options *options, const char *value) {
    return can_write(options->settings.csv = value);
}

static bool take_svg(Options *options, const char *value) {
    return can_write(options->settings.svg = value);
}

static bool take_html(Options *options, const char *value) {
    return can_write(options->html = value);
}

static bool take_no_remote(Options *options, const char *value) {
    options->no_remote = true;
    return !value;
}

static bool take_local(Options *options, const char *value) {
    options->local = true;
    return !value;
}

static bool take_host(Options *options, const char *value) {
    options->host = value;
    options->forwarded.count -= 2;
    return true;
}

static bool take_verbose(Options *options, const char *value) {
    options->verbose = true;
    return !value;
}

static bool take_tool(Options *options, const char *value) {
    LIST_EACH (tool, &options->tools)
        if (strcmp(*tool, value) == 0)
            return true;
    LIST_ADD(&options->tools, value);
    return true;
}

static bool take_target(Options *options, const char *value) {
    LIST_ADD(&options->targets, value);
    return true;
}

static bool take_dataset(Options *options, const char *value) {
    LIST_ADD(&options->datasets, value);
    return true;
}

static bool take_only(Options *options, const char *value) {
    LIST_ADD(&options->only, value);
    return *value;
}

static bool take_except(Options *options, const char *value) {
    LIST_ADD(&options->except, value);
    return *value;
}

static bool take_no_baseline(Options *options, const char *value) {
    options->ignores_baseline = true;
    return !value;
}

static bool take_marks(Options *options, const char *value) {
    options->keeps_marks = true;
    return take_no_baseline(options, value);
}

static bool take_window(Options *options, const char *value) {
    options->has_window = true;
    return window_take_extent(&options->settings.window, value);
}

static bool take_passes(Options *options, const char *value) {
    return window_take_passes(&options->settings.window, value);
}

static bool take_launcher(Options *options, const char *value) {
    options->launcher = value;
    return *value;
}

static bool take_rubric(Options *options, const char *value) {
    options->rubric = value;
    return *value;
}

static bool take_events(Options *options, const char *value) {
    options->events = true;
    return !value;
}

static bool take_background(Options *options, const char *value) {
    options->background = true;
    return !value;
}

static bool take_trace_file(Options *options, const char *value) {
    return can_write(options->settings.trace.file = value) &&
           path_has_extension(value, TRACE_EXTENSION);
}

static bool take_export(Options *options, const char *value) {
    return can_write(options->settings.trace.export = value) &&
           !path_has_extension(value, TRACE_EXTENSION);
}

static bool add_pattern(Arguments *patterns, const char *value) {
    LIST_ADD(patterns, value);
    return *value && !strchr(value, '\n');
}

static bool take_sensor(Options *options, const char *value) {
    return add_pattern(&options->settings.trace.sensors, value);
}

static bool take_off(Options *options, const char *value) {
    return add_pattern(&options->settings.trace.off, value);
}

static bool take_switch(Options *options, const char *value) {
    const char *equals = strrchr(value, '=');
    return add_pattern(&options->switches, value) && equals > value &&
           (strcmp(equals, "=on") == 0 || strcmp(equals, "=off") == 0);
}

static bool take_outline(Options *options, const char *value) {
    options->settings.trace.lists_outline = true;
    return !value;
}

static bool take_compensate(Options *options, const char *value) {
    options->settings.trace.compensates = true;
    return !value;
}

static bool take_with(Options *options, const char *value) {
    LIST_ADD(&options->settings.trace.companions, value);
    return *value;
}

static bool take_copies(Options *options, const char *value) {
    options->settings.trace.copies = (unsigned)strtoul(value, NULL, 10);
    return is_number_up_to(value, 256);
}

static bool take_policy(Options *options, const char *value) {
    return trace_take_policy(&options->settings.trace, value);
}

static bool take_buffer(Options *options, const char *value) {
    return trace_take_buffer(&options->settings.trace, value);
}

static bool take_disk(Options *options, const char *value) {
    return trace_take_disk(&options->settings.trace, value);
}

static bool take_last(Options *options, const char *value) {
    return trace_take_last(&options->settings.trace, value);
}

#define ANALYSERS "check race memory profile scale trace report"

const OwnOption own_options[] = {
    {"--output", "FILE", "a file that can be written, and is not a source",
     "the file to write; also -o", take_html, "report grade"},
    {"--config", "FILE", "the instructor's heddle.yaml",
     "the settings to use, in place of the submission's", take_rubric, "grade"},
    {"--output", "FILE", "a file that can be written, whose name ends in " TRACE_EXTENSION,
     "keep the trace in this file; also -o", take_trace_file, "trace"},
    {"--workers", "N", "a whole number from 1 to 4096",
     "run on so many workers (default: the program's own choice)", take_workers, "trace"},
    {"--export", "FILE", "a file that can be written, and is not a source or a trace",
     "write it as JSON for Perfetto", take_export, "trace"},
    {"--outline", NULL, "no value", "list the functions, loops and calls that can have a sensor",
     take_outline, "trace"},
    {"--sensor", "NAME", "a name from --outline, a pattern, or FILE:LINE",
     "time this, or all that match; may be repeated", take_sensor, "trace"},
    {"--off", "NAME", "a name from --outline, a pattern, or FILE:LINE",
     "the same, but it starts switched off", take_off, "trace"},
    {"--switch", "NAME=on", "NAME=on or NAME=off",
     "switch a sensor on or off, in a trace that is being recorded", take_switch, "trace"},
    {"--compensate", NULL, "no value", "report and export times without the cost of recording",
     take_compensate, "trace"},
    {"--policy", "KIND", TRACE_POLICY_VALUES,
     "'complete' (default) may pause the program; 'drop' never does", take_policy, "trace"},
    {"--buffer", "SIZE", TRACE_BUFFER_VALUES,
     "memory for events that are not yet written (default 64M)", take_buffer, "trace"},
    {"--max-disk", "SIZE", TRACE_DISK_VALUES, "the most that the trace may take (default 2G)",
     take_disk, "trace"},
    {"--last", "SECONDS", TRACE_LAST_VALUES, "keep only so much of the end, and set no time limit",
     take_last, "trace"},
    {"--with", "COMMAND", "a command for the shell",
     "run and trace this alongside; may be repeated", take_with, "trace"},
    {"--copies", "N", "a whole number from 1 to 256", "run so many of the program at once",
     take_copies, "trace"},
    {"--json", NULL, "no value",
     "print JSON alone on standard output, and all else on standard error", take_json, NULL},
    {"--sarif", NULL, "no value", "as --json, but print the findings as SARIF 2.1.0", take_sarif,
     NULL},
    {"--cores", "N", "a whole number from 1 to 1000000",
     "predict the speed-up on so many cores (default: this machine's)", take_cores,
     "check profile report"},
    {"--cores", "N", "a whole number from 1 to 1000000",
     "time each number of workers up to this (default: this machine's cores)", take_cores, "scale"},
    {"--workers", "N,...", "whole numbers from 1 to 4096, with commas between",
     "time only one worker and these numbers of them", take_worker_counts, "scale"},
    {"--clock", "KIND", "'instructions' or 'time'",
     "profile by counting 'instructions' (default), or by 'time'", take_clock,
     "profile check scale report"},
    {"--varying", NULL, "no value", "list results that lock order or rounding can make vary",
     take_varying, "race check report"},
    {"--what-if", "FILE:LINE", "a place such as sort.c:42",
     "show this site, with its exact slack and gains; may be repeated", take_what_if, "profile"},
    {"--all", NULL, "no value", "leave no row out", take_all, "profile scale trace"},
    {"--once", NULL, "no value", "make no further run for what-if, and give bounds instead",
     take_once, "profile check report"},
    {"--export", "FILE", "a file that can be written, and is not a source",
     "write Cilkprof's 24 figures for each site, as CSV", take_csv, "profile"},
    {"--svg", "FILE", "a file that can be written, and is not a source", "draw the speed-up",
     take_svg, "scale"},
    {"--runs", "N", "a whole number from 1 to 1000",
     "time each number of workers so often (default 3, or 7 if quick)", take_runs, "scale"},
    {"--host", "NAME", "a name under 'hosts' in heddle.yaml", "measure on this host of the lab's",
     take_host, "scale"},
    {"--window", "PART", WINDOW_EXTENTS,
     "analyse only the first seconds, or passes of a loop or region; or 'all'", take_window,
     "check race memory profile report"},
    {"--passes", "N-M", WINDOW_PASSES, "which passes of that: the first N, or N to M (default 1)",
     take_passes, "check race memory profile report"},
    {"--target", "NAME", "a name under 'targets' in heddle.yaml",
     "only this target; may be repeated", take_target, ANALYSERS},
    {"--dataset", "NAME", "a name under a target's 'datasets'",
     "only this dataset; may be repeated", take_dataset, ANALYSERS},
    {"--only", "PATH", "a file, a folder or a pattern",
     "report only on these files; may be repeated", take_only, "check race memory profile report"},
    {"--except", "PATH", "a file, a folder or a pattern",
     "report on all files but these; may be repeated", take_except,
     "check race memory profile report"},
    {"--no-baseline", NULL, "no value", "report old findings too", take_no_baseline,
     "check race memory report"},
    {"--launcher", "COMMAND", "a command such as 'mpirun -n 2'",
     "start the program with this, as in 'mpirun -n 2'", take_launcher, ANALYSERS},
    {"--marks", NULL, "no value", NULL, take_marks, NULL},
    {"--timeout", "SECONDS", "a number of seconds above zero",
     "stop a run after this long (default 60)", take_timeout, NULL},
    {"--max-memory", "SIZE", "a size such as 500M or 4G",
     "stop a run that holds more memory (default: half of all)", take_memory, NULL},
    {"--max-output", "SIZE", "a size such as 500K or 1G",
     "stop a run that prints more (default 64M)", take_output, NULL},
    {"--tool", "NAME", "the name of a tool",
     "run this tool, which may be the project's own; may be repeated", take_tool, "check report"},
    {"--local", NULL, "no value", "run here, even if heddle.yaml names a remote host or Slurm",
     take_local, NULL},
    {"--verbose", NULL, "no value", "show all that a project's build prints", take_verbose, NULL},
    {"--no-remote", NULL, "no value", NULL, take_no_remote, NULL},
    {"--events", NULL, "no value", NULL, take_events, NULL},
    {"--background", NULL, "no value", NULL, take_background, NULL},
    {"--help", NULL, "no value", "print this help", take_help, NULL},
};

const size_t own_option_count = COUNT_OF(own_options);
