// `heddle doctor`. It tries each tool on a small program, since nothing else shows that one works.
#include "base/diagnostic_print.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/command.h"
#include "project/config/config.h"
#include "project/remote/errand.h"
#include "project/remote/slurm.h"
#include "project/scratch.h"
#include "project/trust.h"
#include "serve/page.h"
#include "tools/json.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

typedef enum {
    HEALTH_GOOD,
    HEALTH_LIMITED, // some uses will not work
    HEALTH_BROKEN,
} Health;

typedef struct {
    Arena arena;
    Scratch scratch;
    json_t *checks; // NULL unless it prints JSON
    Health worst;
} Doctor;

static const char cilk_race[] = "#include <cilk/cilk.h>\nint x;\nvoid f(void) { x++; }\n"
                                "int main(void) { cilk_spawn f(); f(); cilk_sync; return 0; }\n";
static const char openmp_race[] =
    "#include <omp.h>\nint x;\nint main(void) {\n#pragma omp parallel for\n"
    "for (int i = 0; i < 9; i++) x += i;\nreturn 0; }\n";
static const char nest[] =
    "#include <stddef.h>\nvoid f(size_t n, int *a) { for (size_t i = 0; i < n; i++) a[i] = 0; }\n";
static const char overflow[] =
    "#include <stdlib.h>\n"
    "int main(int n, char **v) { char *p = malloc(1); p[n] = 0; free(p); return 0; }\n";

static const struct {
    const char *name, *command, *source;
    Status expected;
    Health otherwise;
    const char *good, *cure;
} probes[] = {
    {"race", "race", cilk_race, STATUS_FOUND, HEALTH_BROKEN, "finds a race in Cilk",
     "the compiler must take -fsanitize=thread; choose another with HEDDLE_CC"},
    {"profile", "profile", cilk_race, STATUS_CLEAN, HEALTH_BROKEN, "counts work and span",
     "install binutils, or choose another compiler with HEDDLE_CC"},
    {"memory", "memory", overflow, STATUS_FOUND, HEALTH_LIMITED, "finds an overflow",
     "install the compiler's sanitizers: libasan and libubsan, or libclang-rt-dev"},
    {"openmp", "race", openmp_race, STATUS_FOUND, HEALTH_LIMITED, "finds a race in OpenMP",
     "install libomp-dev for clang, or use HEDDLE_CC=gcc"},
};

static const struct {
    const char *name, *use;
} helpers[] = {
    {"make", "projects with a Makefile"},
    {"cmake", "projects with CMake"},
    {"ssh", "remote runs"},
    {"rsync", "remote runs"},
};

static void report(Doctor *doctor, const char *name, Health health, const char *detail,
                   const char *cure) {
    static const char *const words[] = {"ok", "limited", "broken"}, *const colors[] = {"32", "33",
                                                                                       "31"};
    doctor->worst = health > doctor->worst ? health : doctor->worst;
    if (doctor->checks) {
        json_array_append_new(doctor->checks, json_pack("{ss ss so so}", "name", name, "state",
                                                        words[health], "detail", json_text(detail),
                                                        "cure", json_text(health ? cure : NULL)));
        return;
    }
    Text line = {0};
    if (stream_wants_color(stdout))
        text_print(&line, "\033[1;%sm%-8s\033[0m %-9s ", colors[health], words[health], name);
    else
        text_print(&line, "%-8s %-9s ", words[health], name);
    text_add_escaped(&line, detail, strlen(detail));
    if (health && cure)
        text_print(&line, "\n%19s%s", "", cure);
    puts(line.bytes);
    fflush(stdout);
    text_free(&line);
}

// Runs this executable. `said` gets the first line that says what went wrong, or else the first.
static int run_heddle(Doctor *doctor, const char *const *words, const char **said) {
    Arguments command = {0};
    LIST_ADD(&command, arena_adopt(&doctor->arena, process_own_executable()));
    arguments_add_list(&command, words);
    Process process;
    process_start(&process, &command, (ProcessOptions){"/dev/null", true, true});
    int status = process_wait(&process);
    const char *line = text_string(process.errors.length ? &process.errors : &process.output);
    const char *error = strstr(line, "error: ");
    line = error ? error + strlen("error: ") : line;
    *said = arena_copy(&doctor->arena, line, strcspn(line, "\n"));
    process_free(&process);
    LIST_FREE(&command);
    return status;
}

static bool check_compiler(Doctor *doctor) {
    const char *said;
    bool works = run_heddle(doctor, (const char *[]){"cc", "--version", NULL}, &said) == 0;
    report(doctor, "compiler", works ? HEALTH_GOOD : HEALTH_BROKEN, said,
           "install gcc or clang, or name one in HEDDLE_CC");
    return works;
}

// In a folder of its own, no project's settings or mistakes apply.
static void check_tools(Doctor *doctor) {
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const char *said;
        file_write("probe.c", probes[i].source, strlen(probes[i].source));
        bool works = run_heddle(doctor, (const char *[]){probes[i].command, "probe.c", NULL},
                                &said) == (int)probes[i].expected;
        report(doctor, probes[i].name, works ? HEALTH_GOOD : probes[i].otherwise,
               works ? probes[i].good : said, probes[i].cure);
    }
    const char *said;
    file_write("probe.c", nest, strlen(nest));
    bool works = run_heddle(doctor, (const char *[]){"loops", "show", "probe.c", NULL}, &said) == 0;
    report(
        doctor, "loops", works ? HEALTH_GOOD : HEALTH_LIMITED, works ? "models a loop nest" : said,
        "only 'heddle loops' needs libclang and isl; on Debian, the package heddle-loops has it");
}

static void check_workbench(Doctor *doctor) {
    Text page = {0};
    Failure failure = {0};
    bool is_there = page_read(&page, &failure);
    report(doctor, "workbench", is_there ? HEALTH_GOOD : HEALTH_LIMITED,
           is_there ? "is there for 'open' and 'report'" : failure.message, failure.hint);
    failure_free(&failure);
    text_free(&page);
}

static void check_machine(Doctor *doctor) {
    unsigned cores = limits_own_cores();
    report(doctor, "cores", cores > 1 ? HEALTH_GOOD : HEALTH_LIMITED,
           arena_format(&doctor->arena, "%u to use", cores),
           "races and profiles need only one, but no speed-up can be measured");
    int inotify = inotify_init1(IN_CLOEXEC);
    bool watches = inotify_add_watch(inotify, ".", IN_CREATE) >= 0;
    close(inotify);
    report(doctor, "watching", watches ? HEALTH_GOOD : HEALTH_LIMITED,
           watches ? "the kernel reports saves"
                   : "the kernel has no watches left, so saves are seen a second late",
           "raise fs.inotify.max_user_watches and max_user_instances with sysctl");
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        const char *path = arena_adopt(&doctor->arena, process_find_program(helpers[i].name));
        report(doctor, helpers[i].name, path ? HEALTH_GOOD : HEALTH_LIMITED,
               path ? path : "not installed",
               arena_format(&doctor->arena, "only %s need it", helpers[i].use));
    }
}

static void report_failure(Doctor *doctor, const char *name, const Failure *failure) {
    const char *place =
        failure->place.line
            ? arena_format(&doctor->arena, "%s:%u: ", failure->place.file, failure->place.line)
            : "";
    report(doctor, name, HEALTH_BROKEN,
           arena_format(&doctor->arena, "%s%s", place, failure->message), failure->hint);
}

static void check_host(Doctor *doctor, Config config, const LabHost *host) {
    Remote remote = {0};
    Failure failure = {0};
    Arguments command = {0};
    bool uses_slurm = host->slurm.is_used;
    config.remote = host->remote;
    bool fine = remote_open(&remote, &config, &failure) &&
                (remote.is_here || errand_check_installation(&remote, &failure));
    if (fine && uses_slurm) {
        remote_add_script(&remote, SSH_LOG_IN,
                          arena_format(&doctor->arena, "sbatch --test-only %s --wrap=true",
                                       slurm_options(&host->slurm, 0, &doctor->arena)),
                          &command);
        fine = remote_call(&remote, "submit a job on", &command, NULL, NULL, &failure);
    }
    if (!fine)
        report_failure(doctor, "remote", &failure);
    else
        report(doctor, "remote", HEALTH_GOOD,
               arena_format(&doctor->arena,
                            uses_slurm ? "Slurm would take the jobs of %s"
                                       : "%s has this version of Heddle, and rsync",
                            host->name),
               NULL);
    LIST_FREE(&command);
    failure_free(&failure);
    remote_close(&remote);
}

static void check_project(Doctor *doctor) {
    Config config = {0};
    Failure failure = {0};
    if (!config_load(&config, &failure)) {
        report_failure(doctor, "project", &failure);
    } else if (config.path) {
        bool is_trusted = trust_covers(config.root);
        report(doctor, "project", is_trusted ? HEALTH_GOOD : HEALTH_LIMITED,
               arena_format(&doctor->arena, "%s is valid, and %s", config.path,
                            is_trusted ? "trusted" : "not trusted"),
               "an editor will run it after 'heddle trust'");
        LIST_EACH (host, &config.lab.hosts)
            if (host->remote.host.text || host->slurm.is_used)
                check_host(doctor, config, host);
    }
    failure_free(&failure);
    config_free(&config);
}

static void examine(Doctor *doctor) {
    const char *here = arena_adopt(&doctor->arena, getcwd(NULL, 0)), *temporary = getenv("TMPDIR");
    Failure failure = {0};
    if (check_compiler(doctor)) {
        if (!scratch_create(&doctor->scratch, temporary && *temporary ? temporary : "/tmp",
                            &failure))
            report_failure(doctor, "folders", &failure);
        else if (file_write(arena_format(&doctor->arena, "%s/heddle.yaml", doctor->scratch.path),
                            "", 0) &&
                 chdir(doctor->scratch.path) == 0)
            check_tools(doctor);
    }
    bool is_back = here && chdir(here) == 0;
    scratch_remove(&doctor->scratch);
    check_workbench(doctor);
    check_machine(doctor);
    if (is_back)
        check_project(doctor);
    failure_free(&failure);
}

static int run(int count, char **arguments) {
    bool json = false;
    int status;
    if (!command_read_flags(&doctor_command, count, arguments, (Flag[]){{"--json", &json}, {0}},
                            &status))
        return status;
    Doctor doctor = {.checks = json ? json_array() : NULL};
    examine(&doctor);
    if (json)
        command_print_json(json_pack("{si so}", "schema", 1, "checks", doctor.checks));
    arena_free(&doctor.arena);
    return command_finish(doctor.worst == HEALTH_BROKEN ? STATUS_USAGE : STATUS_CLEAN);
}

const Command doctor_command = {
    .name = "doctor",
    .usage = "[--json]",
    .summary = "check that this machine can run each tool",
    .description =
        "Tries the compiler and each tool on a small program. In a project, it also checks\n"
        "heddle.yaml and the remote host. The status is 2 if something is broken.\n",
    .run = run,
};
