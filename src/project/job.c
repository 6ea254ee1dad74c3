// Starts a keeper for a command, passes on its output, and stops it if there is too much.
#include "project/job.h"

#include "project/keeper.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct Job {
    JobOptions options;
    uv_process_t keeper;
    uv_pipe_t streams[2]; // by Stream
    int open_handles;     // of those three; the job ends when the last has closed
    int control;

    uint64_t output_bytes;
    FailureKind stopped_for;
    Ending end;
    char block[65536];
};

static void on_closed(uv_handle_t *handle) {
    Job *job = handle->data;
    if (--job->open_handles)
        return;
    JobOptions options = job->options;
    Ending end = job->stopped_for ? (Ending){.kind = job->stopped_for} : job->end;
    close(job->control);
    free(job);
    options.on_end(options.context, end);
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void close_all(Job *job) {
    if (job->keeper.data)
        close_handle(&job->keeper);
    close_handle(&job->streams[STREAM_OUTPUT]);
    close_handle(&job->streams[STREAM_ERRORS]);
}

static void stop(Job *job, FailureKind reason) {
    if (!job->stopped_for)
        job->stopped_for = reason;
    shutdown(job->control, SHUT_WR);
}

void job_cancel(Job *job) {
    stop(job, FAILURE_CANCELLED);
}

// Output past the limit is still read, so that a program that is asked to stop is not stuck
// writing.
static void take_output(Job *job, Stream stream, size_t length) {
    uint64_t room = job->options.limits.output - job->output_bytes;
    if (length > room) {
        length = room;
        stop(job, FAILURE_OUTPUT);
    }
    job->output_bytes += length;
    if (length)
        job->options.on_output(job->options.context, stream, job->block, length);
}

static void lend_block(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    Job *job = handle->data;
    *buffer = uv_buf_init(job->block, sizeof job->block);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    (void)buffer;
    Job *job = stream->data;
    if (length < 0)
        close_handle(stream);
    else
        take_output(job, (Stream)((uv_pipe_t *)stream - job->streams), (size_t)length);
}

// Takes what is waiting rather than reading to the end: if the keeper was killed, a stray process
// may hold the pipe open for ever.
static void drain(Job *job, Stream stream) {
    uv_os_fd_t descriptor;
    if (uv_fileno((uv_handle_t *)&job->streams[stream], &descriptor) != 0)
        return;
    for (ssize_t length; job->stopped_for != FAILURE_OUTPUT &&
                         (length = read(descriptor, job->block, sizeof job->block)) > 0;)
        take_output(job, stream, (size_t)length);
}

static void on_keeper_exit(uv_process_t *keeper, int64_t status, int signal) {
    (void)status;
    Job *job = keeper->data;
    if (recv(job->control, &job->end, sizeof job->end, MSG_DONTWAIT) != sizeof job->end)
        job->end = (Ending){.kind = FAILURE_SIGNAL, .code = signal ? signal : SIGKILL};
    drain(job, STREAM_OUTPUT);
    drain(job, STREAM_ERRORS);
    close_all(job);
}

static bool is_overridden(const char *setting, const Arguments *overrides, size_t first) {
    for (size_t i = first; i < overrides->count; i++)
        if (strncmp(setting, overrides->items[i], strcspn(setting, "=") + 1) == 0)
            return true;
    return false;
}

static Arguments environment_for(const JobOptions *options) {
    const Arguments *overrides = &options->environment;
    Arguments all = {0};
    for (char **setting = environ; *setting && !options->owns_environment; setting++)
        if (!is_overridden(*setting, overrides, 0))
            LIST_ADD(&all, *setting);
    for (size_t i = 0; i < overrides->count; i++)
        if (!is_overridden(overrides->items[i], overrides, i + 1))
            LIST_ADD(&all, overrides->items[i]);
    LIST_ADD(&all, NULL);
    return all;
}

static uv_stdio_container_t inherit(int descriptor) {
    return (uv_stdio_container_t){descriptor < 0 ? UV_IGNORE : UV_INHERIT_FD,
                                  .data.fd = descriptor};
}

// Gives the keeper's end of a pipe. libuv would make a socket, which cannot be opened as
// /dev/stdout. Returns 0 or a libuv error.
static int open_stream(uv_pipe_t *stream, int *far_end) {
    uv_file ends[2];
    int error = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    if (error)
        return error;
    *far_end = ends[1];
    uv_pipe_open(stream, ends[0]);
    return uv_read_start((uv_stream_t *)stream, lend_block, on_read);
}

// The keeper is in a session of its own, where a signal to our group cannot reach it.
static int spawn_keeper(uv_loop_t *loop, Job *job, int output, int errors, int control) {
    const JobOptions *options = &job->options;
    Arguments words = {0}, environment = environment_for(options);
    ARGUMENTS_ADD(&words, "heddle", KEEPER_COMMAND, options->spool ? options->spool : "",
                  options->file);
    arguments_add_all(&words, &options->arguments);
    LIST_ADD(&words, NULL);
    uv_stdio_container_t descriptors[] = {
        [STDIN_FILENO] = inherit(options->input),
        [STDOUT_FILENO] = inherit(output),
        [STDERR_FILENO] = inherit(errors),
        [KEEPER_CONTROL] = inherit(control),
        [KEEPER_LEASE] = inherit(options->scratch->lease),
        [KEEPER_LOCK] = inherit(options->lock ? *options->lock : options->scratch->lease),
    };
    uv_process_options_t spawn = {
        .file = "/proc/self/exe",
        .args = (char **)words.items,
        .env = (char **)environment.items,
        .cwd = options->folder,
        .flags = UV_PROCESS_DETACHED,
        .stdio = descriptors,
        .stdio_count = COUNT_OF(descriptors),
        .exit_cb = on_keeper_exit,
    };
    job->keeper.data = job;
    job->open_handles++;
    int error = uv_spawn(loop, &job->keeper, &spawn);
    LIST_FREE(&words);
    LIST_FREE(&environment);
    return error;
}

// Returns 0 or a libuv error.
static int launch(uv_loop_t *loop, Job *job) {
    int output = -1, errors = -1;
    uv_os_sock_t control[2] = {-1, -1};
    int error = uv_socketpair(SOCK_STREAM, 0, control, 0, 0);
    job->control = control[0];
    if (!error && write(job->control, &job->options.limits, sizeof(Limits)) < 0)
        error = -errno;
    if (!error)
        error = open_stream(&job->streams[STREAM_OUTPUT], &output);
    if (!error)
        error = open_stream(&job->streams[STREAM_ERRORS], &errors);
    if (!error)
        error = spawn_keeper(loop, job, output, errors, control[1]);
    close(output);
    close(errors);
    close(control[1]);
    return error;
}

void job_put_under(JobOptions *options, const Arguments *words) {
    Arguments all = {0};
    LIST_ADD(&all, "heddle");
    arguments_add_all(&all, words);
    LIST_ADD(&all, options->file);
    arguments_add_all(&all, &options->arguments);
    LIST_FREE(&options->arguments);
    options->arguments = all;
    options->file = "/proc/self/exe";
}

Job *job_start(uv_loop_t *loop, const JobOptions *options) {
    Job *job = memory_new(sizeof *job);
    job->options = *options;
    uv_pipe_init(loop, &job->streams[STREAM_OUTPUT], false);
    uv_pipe_init(loop, &job->streams[STREAM_ERRORS], false);
    job->streams[STREAM_OUTPUT].data = job->streams[STREAM_ERRORS].data = job;
    job->open_handles = 2;

    int error = launch(loop, job);
    if (error) {
        job->end = (Ending){.kind = FAILURE_START, .code = -error};
        close_all(job);
    }
    return job;
}

typedef struct {
    Text *streams[2];
    Ending end;
} Gathering;

static void gather_output(void *context, Stream stream, const char *bytes, size_t length) {
    text_add_bytes(((Gathering *)context)->streams[stream], bytes, length);
}

static void gather_end(void *context, Ending end) {
    ((Gathering *)context)->end = end;
}

Ending job_run(JobOptions options, Text *output, Text *errors) {
    Gathering gathering = {.streams = {output, errors}};
    uv_loop_t loop;
    uv_loop_init(&loop);
    options.context = &gathering;
    options.on_output = gather_output;
    options.on_end = gather_end;
    job_start(&loop, &options);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return gathering.end;
}
