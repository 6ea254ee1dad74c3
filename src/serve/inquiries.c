#include "serve/inquiries.h"

#include "base/hash.h"
#include "lab/store/store.h"
#include "tools/json.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_INQUIRIES = 16 // at a time
};

typedef struct Inquiry {
    Inquiries *all;
    Promise *promise; // NULL once it is kept
    uv_process_t process;
    uv_pipe_t pipe;
    int open_handles; // of those two
    bool has_crashed;
    Text output;
    char block[64 << 10];
} Inquiry;

// Returns false if there is no such file.
static bool hash_file_state(uint64_t *hash, const char *path) {
    struct stat state;
    if (!path || stat(path, &state) != 0)
        return false;
    uint64_t facts[] = {state.st_ino, (uint64_t)state.st_size, (uint64_t)state.st_mtim.tv_sec,
                        (uint64_t)state.st_mtim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        *hash = hash_number(*hash, facts[i]);
    return true;
}

// The version is null while there is no database.
static json_t *glance(void) {
    Config config = {0};
    Failure failure = {0};
    char *database =
        config_load(&config, &failure) && config.path ? store_usual_path(&config, &failure) : NULL;
    uint64_t hash = HASH_START;
    bool exists = hash_file_state(&hash, database) && hash_file_state(&hash, config.path);
    json_t *reports = json_array();
    LIST_EACH (template, &config.lab.templates)
        json_array_append_new(reports, json_text(template->name));
    json_t *answer =
        json_pack("{so so so}", "version", exists ? json_sprintf("%016" PRIx64, hash) : json_null(),
                  "reports", reports, "failure", failure_to_json(&failure));
    free(database);
    failure_free(&failure);
    config_free(&config);
    return answer;
}

Reply inquiries_glance(void) {
    return http_json(glance());
}

static bool has_database(void) {
    json_t *answer = glance();
    bool has = *json_get_text(answer, "version");
    json_decref(answer);
    return has;
}

typedef struct {
    Arena arena;
    Arguments options, words;
    const char *refused; // a parameter's name; or NULL
} Question;

// `database` is not among these, since it would reach files outside the project.
static bool is_option(const char *name) {
    static const char *const options[] = {"variant", "dataset",   "workers", "host",
                                          "sweep",   "reference", "template"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strcmp(options[i], name) == 0)
            return true;
    return false;
}

static enum MHD_Result take_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      size_t name_length, const char *value, size_t length) {
    (void)kind;
    Question *question = context;
    bool is_whole = value && strlen(value) == length && strlen(name) == name_length;
    if (is_whole && is_option(name))
        LIST_ADD(&question->options, arena_format(&question->arena, "--%s=%s", name, value));
    else if (is_whole && strcmp(name, "word") == 0)
        LIST_ADD(&question->words, value);
    else if (strcmp(name, "token") != 0)
        question->refused = name;
    return MHD_YES;
}

static void answer(Inquiry *inquiry) {
    static const char no_answer[] = "{\"schema\":1,\"failure\":{\"kind\":\"system\","
                                    "\"message\":\"'heddle lab' ended without an answer\"}}";
    Inquiries *all = inquiry->all;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i] == inquiry)
            all->items[i] = all->items[--all->count];
    http_keep(inquiry->promise, inquiry->output.length && !inquiry->has_crashed
                                    ? text_release(&inquiry->output)
                                    : string_copy(no_answer));
    inquiry->promise = NULL;
}

static void on_closed(uv_handle_t *handle) {
    Inquiry *inquiry = handle->data;
    if (--inquiry->open_handles)
        return;
    if (inquiry->promise)
        answer(inquiry);
    text_free(&inquiry->output);
    free(inquiry);
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void lend_block(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    Inquiry *inquiry = handle->data;
    *buffer = uv_buf_init(inquiry->block, sizeof inquiry->block);
}

static void on_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    Inquiry *inquiry = stream->data;
    if (length < 0)
        close_handle(stream);
    else
        text_add_bytes(&inquiry->output, buffer->base, (size_t)length);
}

// The status says nothing that the output does not.
static void on_exit_of_process(uv_process_t *process, int64_t status, int signal) {
    (void)status;
    ((Inquiry *)process->data)->has_crashed = signal != 0;
    close_handle(process);
}

static void start(Inquiry *inquiry, uv_loop_t *loop, const char *verb, const Question *question) {
    Arguments command = {0};
    ARGUMENTS_ADD(&command, "heddle", "lab", verb, "--json");
    arguments_add_all(&command, &question->options);
    LIST_ADD(&command, "--");
    arguments_add_all(&command, &question->words);
    LIST_ADD(&command, NULL);
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&inquiry->pipe},
        {.flags = UV_IGNORE},
    };
    uv_process_options_t options = {.file = "/proc/self/exe",
                                    .args = (char **)command.items,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams),
                                    .exit_cb = on_exit_of_process};
    uv_pipe_init(loop, &inquiry->pipe, false);
    inquiry->process.data = inquiry->pipe.data = inquiry;
    inquiry->open_handles = 2;
    if (uv_spawn(loop, &inquiry->process, &options) == 0) {
        uv_read_start((uv_stream_t *)&inquiry->pipe, lend_block, on_output);
    } else {
        close_handle(&inquiry->process);
        close_handle(&inquiry->pipe);
    }
    LIST_FREE(&command);
}

static Reply screen(const Inquiries *inquiries, const Question *question) {
    if (question->refused)
        return http_say(MHD_HTTP_BAD_REQUEST, "The parameter '%s' is unknown, or is not text.",
                        question->refused);
    // Any verb would make one.
    if (!has_database())
        return http_say(MHD_HTTP_NOT_FOUND, "There are no results; 'heddle lab run' makes some.");
    if (inquiries->count >= MOST_INQUIRIES)
        return http_say(MHD_HTTP_SERVICE_UNAVAILABLE, "Too many questions wait for the results.");
    return (Reply){0};
}

Reply inquiries_ask(Inquiries *inquiries, Http *http, const char *verb,
                    const HttpRequest *request) {
    Question question = {0};
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, take_parameter,
                                &question);
    Reply reply = screen(inquiries, &question);
    if (!reply.status) {
        Inquiry *inquiry = memory_new(sizeof *inquiry);
        inquiry->all = inquiries;
        reply = http_promise(http, request, &inquiry->promise);
        LIST_ADD(inquiries, inquiry);
        start(inquiry, http->poll.loop, verb, &question);
    }
    LIST_FREE(&question.options);
    LIST_FREE(&question.words);
    arena_free(&question.arena);
    return reply;
}

void inquiries_close(Inquiries *inquiries) {
    while (inquiries->count) {
        Inquiry *inquiry = inquiries->items[0];
        if (!uv_is_closing((uv_handle_t *)&inquiry->process))
            uv_process_kill(&inquiry->process, SIGTERM);
        inquiry->has_crashed = true;
        answer(inquiry);
        close_handle(&inquiry->process);
        close_handle(&inquiry->pipe);
    }
    LIST_FREE(inquiries);
}
