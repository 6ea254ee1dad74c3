// The recorder's process: starts the programs, and takes rounds until they have ended.
#include "trace/record/recorder.h"

#include "base/diagnostic_print.h"
#include "base/file.h"
#include "base/process.h"
#include "tools/json.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUND_MS = 100,
    // Reading debug information takes a processor, so a short run is over before it is done.
    PLACING_NANOSECONDS = 1500 * 1000 * 1000,
    GRACE_NANOSECONDS = 500 * 1000 * 1000,
    BATCHES_ON_DISK = 4,
    STATUS_NOT_STARTED = 127,
};

typedef struct {
    int signals; // a descriptor
    sigset_t old_mask;
    unsigned running;
    int status;        // of the first that failed
    uint64_t switches; // as the kernel counts them for getrusage
    uint64_t stop_at;  // once we have been told to end; or 0
} Children;

// The loader splits its list at spaces and colons, which a descriptor's path never has.
static bool prepare_environment(Recorder *recorder, int memory) {
    const char *folder = arena_adopt(&recorder->arena, process_own_library_folder());
    const char *library =
        arena_format(&recorder->arena, "%s/libheddle-trace.so", folder ? folder : "lib/heddle");
    int file = open(library, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        print_error("cannot read %s: %s", library, strerror(errno));
        return false;
    }
    if (strpbrk(library, " :$"))
        library = arena_format(&recorder->arena, "/proc/%d/fd/%d", getpid(), file);
    const char *others = getenv("LD_PRELOAD"), *asan = getenv("ASAN_OPTIONS");
    setenv("LD_PRELOAD", arena_format(&recorder->arena, "%s %s", library, others ? others : ""),
           true);
    setenv("ASAN_OPTIONS",
           arena_format(&recorder->arena, "verify_asan_link_order=0:%s", asan ? asan : ""), true);
    setenv(SHARED_VARIABLE, arena_format(&recorder->arena, "/proc/%d/fd/%d", getpid(), memory),
           true);
    return true;
}

// Only the first has the input.
static void start_child(Children *children, const char *file, char *const *words) {
    pid_t child = fork();
    if (!child) {
        sigprocmask(SIG_SETMASK, &children->old_mask, NULL);
        if (children->running && !freopen("/dev/null", "r", stdin))
            _exit(STATUS_NOT_STARTED);
        execv(file, words);
    }
    if (child <= 0)
        print_error("cannot start '%s': %s", file, strerror(errno));
    if (!child)
        _exit(STATUS_NOT_STARTED);
    children->running += child > 0;
    if (child < 0)
        children->status = W_EXITCODE(STATUS_NOT_STARTED, 0);
}

static void start_children(Children *children, const Plan *plan, char **words) {
    sigset_t mask;
    sigemptyset(&mask);
    for (const int *signal = (const int[]){SIGCHLD, SIGURG, SIGTERM, SIGINT, SIGHUP, SIGXFSZ, 0};
         *signal; signal++)
        sigaddset(&mask, *signal);
    sigprocmask(SIG_BLOCK, &mask, &children->old_mask);
    children->signals = signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK);
    for (unsigned copy = 0; copy < plan->copies; copy++)
        start_child(children, words[0], words + 1);
    LIST_EACH (command, &plan->companions)
        start_child(children, "/bin/sh", (char *const[]){"sh", "-c", (char *)*command, NULL});
}

// Whoever tells us to end tells the programs too.
static void take_signals(Children *children, uint64_t now) {
    for (struct signalfd_siginfo signal; read(children->signals, &signal, sizeof signal) > 0;)
        if (!children->stop_at && (signal.ssi_signo == SIGTERM || signal.ssi_signo == SIGINT ||
                                   signal.ssi_signo == SIGHUP))
            children->stop_at = now + GRACE_NANOSECONDS;
    struct rusage usage;
    for (int status; wait4(-1, &status, WNOHANG, &usage) > 0; children->running--) {
        children->status = children->status ? children->status : status;
        children->switches += (uint64_t)(usage.ru_nvcsw + usage.ru_nivcsw);
    }
}

static void await_need(const Recorder *recorder, const Children *children) {
    LIST(struct pollfd) files = {0};
    LIST_ADD(&files, (struct pollfd){children->signals, POLLIN, 0});
    LIST_EACH (ring, &recorder->rings)
        LIST_ADD(&files, (struct pollfd){ring->file, POLLIN, 0});
    poll(files.items, files.count, ROUND_MS);
    LIST_FREE(&files);
}

// Of a few tries, the one that was least disturbed between its readings.
static Moment read_moment(const Recorder *recorder) {
    Moment best = {0};
    uint64_t least = UINT64_MAX;
    for (int turn = 0; turn < 4; turn++) {
        uint64_t first = clock_ticks(recorder->uses_counter), time = clock_nanoseconds();
        uint64_t spread = clock_ticks(recorder->uses_counter) - first;
        if (spread < least)
            best = (Moment){first + spread / 2, time - recorder->origin};
        least = earlier(least, spread);
    }
    return best;
}

static int compare_times(const void *one, const void *other) {
    const Event *a = one, *b = other;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->op == OP_RUN) - (b->op == OP_RUN);
}

static void write_switches(Recorder *recorder) {
    Run run = {0};
    size_t kept = 0;
    LIST_SORT(&recorder->switches, compare_times);
    LIST_EACH (event, &recorder->switches) {
        if (event->time <= recorder->now.time)
            run_add(&run, KERNEL_TRACK, *event);
        else
            recorder->switches.items[kept++] = *event;
    }
    recorder->switches.count = kept;
    writer_add_run(&recorder->writer, &run);
    LIST_FREE(&run.bytes);
}

static void follow_switches(Recorder *recorder, const char *path) {
    Text rules = {0};
    text_add(&rules, recorder->plan.rules);
    file_read(path, &rules);
    bool has_changed = strcmp(text_string(&rules), text_string(&recorder->rules)) != 0;
    text_free(&recorder->rules);
    recorder->rules = rules;
    if (has_changed)
        names_switch_sensors(recorder);
}

static uint64_t count_dropped(const Recorder *recorder) {
    return recorder->shared->dropped + recorder->lost_switches;
}

static void write_batch(Recorder *recorder) {
    chunks_drain(recorder);
    if (recorder->is_last_round || recorder->now.time > PLACING_NANOSECONDS)
        names_place_labels(recorder);
    writer_add_facts(&recorder->writer, recorder->facts);
    write_switches(recorder);
    LIST_EACH (track, &recorder->tracks) {
        writer_add_run(&recorder->writer, &track->run);
        if (track->ended_in)
            LIST_FREE(&track->run.bytes);
    }
    writer_end_round(&recorder->writer, recorder->now.time, count_dropped(recorder));
}

// A file is cut only between batches, so a backlog is taken in parts that are small beside its
// bound.
static Moment end_of_batch(const Recorder *recorder, Moment present) {
    Moment before = recorder->before;
    uint64_t ticks = chunks_end_of_batch(recorder, recorder->plan.disk / BATCHES_ON_DISK);
    if (ticks >= present.ticks)
        return present;
    double share = (double)(ticks - before.ticks) / (double)(present.ticks - before.ticks);
    return (Moment){ticks, before.time + (uint64_t)(share * (double)(present.time - before.time))};
}

static void take_round(Recorder *recorder, bool is_last) {
    recorder->round++;
    Moment present = read_moment(recorder);
    kernel_drain(recorder);
    do {
        recorder->before = recorder->now;
        recorder->now = end_of_batch(recorder, present);
        recorder->is_behind = recorder->now.ticks != present.ticks;
        recorder->is_last_round = is_last && !recorder->is_behind;
        write_batch(recorder);
    } while (recorder->is_behind);
}

static void tell_start(Recorder *recorder, const char *kernel_refusal) {
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    json_array_append_new(recorder->facts,
                          json_pack("{so sI si so sf sb}", "title", json_text(recorder->plan.title),
                                    "started", (json_int_t)time(NULL), "cores", cores,
                                    "no_kernel_view", json_text(kernel_refusal), "last",
                                    recorder->plan.last, "may_drop", recorder->plan.may_drop));
    writer_add_facts(&recorder->writer, recorder->facts);
}

static int record(Recorder *recorder, char **words) {
    Children children = {0};
    const char *switches =
        arena_format(&recorder->arena, "%s" SWITCHES_SUFFIX, recorder->plan.path);
    unlink(switches);
    recorder->origin = clock_nanoseconds();
    recorder->now = read_moment(recorder);
    tell_start(recorder, kernel_open(recorder));
    start_children(&children, &recorder->plan, words);
    while (!recorder->is_last_round) {
        await_need(recorder, &children);
        take_signals(&children, recorder->now.time);
        follow_switches(recorder, switches);
        take_round(recorder, !children.running ||
                                 (children.stop_at && recorder->now.time > children.stop_at));
    }
    unlink(switches);
    writer_close(&recorder->writer,
                 json_pack("{sb sI sb}", "ended", true, "rusage_switches",
                           (json_int_t)children.switches, "was_loaded",
                           recorder->shared->images > 0),
                 count_dropped(recorder));
    return children.running ? W_EXITCODE(0, SIGTERM) : children.status;
}

static int end_as(int status) {
    if (WIFSIGNALED(status)) {
        sigset_t none;
        sigemptyset(&none);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(WTERMSIG(status), SIG_DFL);
        sigprocmask(SIG_SETMASK, &none, NULL);
        raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

int record_main(int count, char **words) {
    Recorder recorder = {.facts = json_array(), .outline = json_array()};
    int status = W_EXITCODE(STATUS_NOT_STARTED, 0), memory;
    if (count < 3 || !plan_from_word(&recorder.plan, words[0], &recorder.arena))
        print_error("this command is for 'heddle trace' to call");
    else if ((memory = chunks_open(&recorder)) < 0)
        print_error("cannot make the trace's buffers: %s", strerror(errno));
    else if (!writer_open(&recorder.writer, &recorder.plan))
        print_error("cannot write '%s': %s", recorder.plan.path, strerror(errno));
    else if (prepare_environment(&recorder, memory))
        status = record(&recorder, words + 1);
    kernel_close(&recorder);
    chunks_close(&recorder);
    names_free(&recorder);
    LIST_FREE(&recorder.switches);
    LIST_FREE(&recorder.plan.companions);
    text_free(&recorder.rules);
    json_decref(recorder.facts);
    json_decref(recorder.outline);
    arena_free(&recorder.arena);
    return end_as(status);
}
