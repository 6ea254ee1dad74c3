// Decides which tool runs when. One runs at a time, so that it has the machine and its files.
#include "watch/engine.h"

#include "base/hash.h"
#include "project/peer.h"
#include "project/result_json.h"
#include "project/root.h"
#include "tools/json.h"
#include "watch/link.h"
#include "watch/task.h"
#include "watch/watcher.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum {
    SETTLE_MS = 25, // without a change, before a run starts
    CONSOLE_MS = 100,
    FIRST_FACE_MS = 5000,
    LAST_USUAL_STATUS = 4,
    MANY_INTERRUPTIONS = 5,
};

static const char first_tool[] = "race";

typedef struct {
    uv_loop_t loop;
    const char *root;
    Board board;
    Watcher watcher;
    Link link;
    LIST(Task *) tasks;
    json_t *asked;   // the tools that a face has asked for, as keys, though they are not enabled
    Failure problem; // besides the watcher's
    bool is_started, is_local, is_stopping;
    unsigned interruptions; // by files that are no part of the program, since all was last done
    json_t *restless;       // such a file, once there have been many; or NULL

    Peer *worker;
    Task *working; // NULL if the worker has been dismissed
    json_t *end;   // its last event
    uv_timer_t settle, console, lonely;
} Engine;

// Another Heddle or another machine may give another answer.
static uint64_t digest_of(const Engine *engine) {
    return hash_string(hash_string(engine->watcher.digest, HEDDLE_VERSION),
                       engine->link.remote.host);
}

static const Failure *problem_of(const Engine *engine) {
    return engine->watcher.problem.kind ? &engine->watcher.problem : &engine->problem;
}

static void show(Engine *engine) {
    json_t *names = json_array();
    LIST_EACH (task, &engine->tasks) {
        json_array_append_new(names, json_text((*task)->name));
        task_show_status(*task, digest_of(engine));
    }
    board_set(&engine->board, "files", json_sprintf("%016" PRIx64, engine->watcher.stamps));
    board_set(&engine->board, "project",
              json_pack("{so so so so sb sO?}", "root", json_text(engine->root), "tools", names,
                        "problem", failure_to_json(problem_of(engine)), "remote",
                        link_describe(&engine->link), "polling", engine->watcher.is_polling,
                        "restless", engine->restless));
}

static void on_console_time(uv_timer_t *timer) {
    Engine *engine = timer->data;
    LIST_EACH (task, &engine->tasks)
        task_show_console(*task);
}

static void on_event(void *context, json_t *event) {
    Engine *engine = context;
    if (!engine->working)
        return;
    if (json_says(event, "event", "done") && !engine->end)
        engine->end = json_incref(event);
    task_follow(engine->working, event, digest_of(engine));
    task_show_status(engine->working, digest_of(engine));
    if (!uv_is_active((uv_handle_t *)&engine->console))
        uv_timer_start(&engine->console, on_console_time, CONSOLE_MS, 0);
}

static json_t *result_of_worker(const Engine *engine, int status, const char *errors) {
    json_t *refusal = json_object_get(engine->end, "refusal");
    json_t *result =
        json_object_get(json_array_get(json_object_get(engine->end, "trials"), 0), "result");
    if (result && status <= LAST_USUAL_STATUS && !json_is_object(refusal))
        return json_incref(result);
    Arena arena = {0};
    Failure failure = {0};
    failure_from_json(&failure, refusal, &arena);
    if (!failure.kind) {
        failure_set(&failure, FAILURE_SYSTEM,
                    "Heddle's own process for this run ended with status %d", status);
        text_add(&failure.log, errors);
    }
    result = result_to_json(&(Trial){0}, &failure);
    failure_free(&failure);
    arena_free(&arena);
    return result;
}

// A lost connection says nothing of the program, so the tool waits its turn again.
static void accept_result(Engine *engine, json_t *result) {
    const json_t *failure = json_object_get(result, "failure");
    bool is_lost = json_says(failure, "kind", "remote");
    link_report(&engine->link, is_lost ? failure : NULL);
    if (is_lost) {
        engine->working->state = TASK_WAITING;
        json_decref(result);
    } else {
        task_finish(engine->working, result, digest_of(engine));
    }
}

static void go_on(Engine *engine);

// A change that has not been seen yet would make the result that of other files.
static void on_worker_end(void *context, int status, const char *errors) {
    Engine *engine = context;
    engine->worker = NULL;
    if (engine->working)
        watcher_look(&engine->watcher);
    if (engine->working)
        accept_result(engine, result_of_worker(engine, status, errors));
    json_decref(engine->end);
    engine->end = NULL;
    engine->working = NULL;
    if (!engine->is_stopping)
        go_on(engine);
}

static void start_worker(Engine *engine, Task *task) {
    PeerOptions options = {.is_heddle = true,
                           .is_background = true,
                           .context = engine,
                           .on_message = on_event,
                           .on_end = on_worker_end};
    ARGUMENTS_ADD(&options.command, "heddle", "check", "--tool", task->name, "--events",
                  "--background", "--verbose");
    if (!engine->link.remote.host)
        LIST_ADD(&options.command, "--local");
    task_begin(task);
    engine->working = task;
    engine->worker = peer_start(&engine->loop, &options);
    LIST_FREE(&options.command);
}

// Races first, and then the quickest.
static Task *choose_task(const Engine *engine) {
    Task *best = NULL;
    LIST_EACH (each, &engine->tasks) {
        Task *task = *each;
        if (task->state == TASK_WAITING && strcmp(task->name, first_tool) == 0)
            return task;
        if (task->state == TASK_WAITING && (!best || task->seconds < best->seconds))
            best = task;
    }
    return best;
}

static void forget_interruptions(Engine *engine) {
    json_decref(engine->restless);
    engine->restless = NULL;
    engine->interruptions = 0;
}

static void go_on(Engine *engine) {
    Task *task = choose_task(engine);
    if (!task && !engine->working)
        forget_interruptions(engine);
    if (task && !engine->worker && !problem_of(engine)->kind && link_is_ready(&engine->link) &&
        !uv_is_active((uv_handle_t *)&engine->settle))
        start_worker(engine, task);
    show(engine);
}

static void on_settled(uv_timer_t *timer) {
    go_on(timer->data);
}

static void dismiss_worker(Engine *engine) {
    if (engine->working)
        engine->working->state = TASK_WAITING;
    engine->working = NULL;
    if (engine->worker)
        peer_dismiss(engine->worker);
}

static Task *take_task(Engine *engine, const char *name) {
    LIST_EACH (each, &engine->tasks) {
        Task *task = *each;
        if (task && strcmp(task->name, name) == 0) {
            *each = NULL;
            return task;
        }
    }
    char *folder = root_private_folder(engine->root, &engine->problem);
    Task *task = task_new(&engine->board, name, folder);
    free(folder);
    return task;
}

static void free_tasks(Engine *engine) {
    LIST_EACH (task, &engine->tasks)
        if (*task)
            task_free(*task);
    LIST_FREE(&engine->tasks);
}

static void follow_config(Engine *engine) {
    const Config *config = &engine->watcher.config;
    failure_free(&engine->problem);
    if (engine->watcher.problem.kind)
        return;
    __typeof__(engine->tasks) wanted = {0};
    for (int pass = 0; pass < 2; pass++)
        LIST_EACH (tool, &config->tools)
            if ((tool->enabled || json_object_get(engine->asked, tool->name)) &&
                config_can_run(tool) && (strcmp(tool->name, first_tool) != 0) == pass)
                LIST_ADD(&wanted, take_task(engine, tool->name));
    free_tasks(engine);
    engine->tasks = wanted;
    if (!wanted.count && config_can_run(config_find_tool(config, first_tool)))
        failure_set(&engine->problem, FAILURE_CONFIG,
                    "every tool is switched off in " PROJECT_FILE);
    else if (!wanted.count)
        config_refuse_for_no_program(config, &engine->problem);
    engine->problem.place.file = engine->problem.kind == FAILURE_CONFIG ? PROJECT_FILE : NULL;
    link_aim(&engine->link, engine->is_local ? NULL : config);
}

static void start_again(void *context) {
    Engine *engine = context;
    dismiss_worker(engine);
    follow_config(engine);
    LIST_EACH (task, &engine->tasks) {
        const ToolConfig *tool = config_find_tool(&engine->watcher.config, (*task)->name);
        if (tool && tool->enabled)
            (*task)->state = TASK_WAITING;
    }
    link_retry(&engine->link, false);
    uv_update_time(&engine->loop);
    uv_timer_start(&engine->settle, on_settled, SETTLE_MS, 0);
    show(engine);
}

// The user's own run may write its log here so often that no tool ever finishes.
static void on_files_change(void *context) {
    Engine *engine = context;
    const char *file = engine->watcher.changed_data;
    if (!file)
        forget_interruptions(engine);
    else if (engine->working && ++engine->interruptions == MANY_INTERRUPTIONS)
        engine->restless = json_text(file);
    start_again(engine);
}

// What failed as the connection went may have failed for that reason.
static void on_link_change(void *context) {
    Engine *engine = context;
    if (!link_is_ready(&engine->link)) {
        dismiss_worker(engine);
        LIST_EACH (task, &engine->tasks)
            if (json_says(json_object_get((*task)->result, "failure"), "kind", "system"))
                (*task)->state = TASK_WAITING;
    }
    go_on(engine);
}

static void spare_settled_tasks(Engine *engine) {
    LIST_EACH (task, &engine->tasks)
        if (task_is_settled(*task, digest_of(engine)))
            (*task)->state = TASK_IDLE;
    show(engine);
}

static void stop(Engine *engine) {
    engine->is_stopping = true;
    dismiss_worker(engine);
    free_tasks(engine);
    board_close(&engine->board);
    link_close(&engine->link);
    if (engine->is_started)
        watcher_close(&engine->watcher);
    uv_close((uv_handle_t *)&engine->settle, NULL);
    uv_close((uv_handle_t *)&engine->console, NULL);
    uv_close((uv_handle_t *)&engine->lonely, NULL);
}

static void on_lonely(uv_timer_t *timer) {
    stop(timer->data);
}

// The files that a face prints to stay quiet for as long as they exist, or one face's log would be
// a change to the next.
static void note_quiet_files(Engine *engine, json_t *hellos) {
    Failure failure = {0};
    char *folder = root_private_folder(engine->root, &failure),
         *path = string_format("%s/quiet.json", folder ? folder : "");
    json_t *quiet = engine->watcher.quiet, *kept = folder ? json_load_file(path, 0, NULL) : NULL,
           *value;
    const char *file;
    json_object_foreach (kept, file, value)
        if (access(file, F_OK) == 0)
            json_object_set(quiet, file, value);
    JSON_EACH (hello, hellos)
        json_object_update(quiet, json_object_get(hello, "quiet"));
    if (folder && json_object_size(quiet) && !json_equal(kept, quiet))
        json_dump_file(quiet, path, 0);
    json_decref(kept);
    free(path);
    free(folder);
    failure_free(&failure);
}

static void on_faces_change(void *context) {
    Engine *engine = context;
    json_t *hellos = board_hellos(&engine->board);
    bool is_local = false, is_wanted = json_array_size(hellos);
    JSON_EACH (hello, hellos)
        is_local |= json_get_flag(hello, "local");
    if (is_wanted)
        note_quiet_files(engine, hellos);
    json_decref(hellos);
    uv_timer_stop(&engine->lonely);
    if (!is_wanted) {
        uv_timer_start(&engine->lonely, on_lonely, 0, 0);
        return;
    }
    bool moves = engine->is_local != is_local && engine->watcher.config.remote.host.text;
    engine->is_local = is_local;
    if (!engine->is_started)
        watcher_start(&engine->watcher, &engine->loop);
    if (!engine->is_started || moves) {
        start_again(engine);
        spare_settled_tasks(engine);
    }
    engine->is_started = true;
    link_retry(&engine->link, false);
    show(engine);
}

static void run_once(Engine *engine, const char *name) {
    if (engine->watcher.problem.kind || !config_find_tool(&engine->watcher.config, name))
        return;
    json_object_set_new(engine->asked, name, json_true());
    follow_config(engine);
    LIST_EACH (task, &engine->tasks)
        if (strcmp((*task)->name, name) == 0 && (*task)->state == TASK_IDLE)
            (*task)->state = TASK_WAITING;
    go_on(engine);
}

static void on_request(void *context, const json_t *request) {
    Engine *engine = context;
    watcher_look(&engine->watcher);
    if (json_says(request, "request", "run-once"))
        run_once(engine, json_get_text(request, "tool"));
    if (json_says(request, "request", "run"))
        start_again(engine);
    if (json_says(request, "request", "run") || json_says(request, "request", "connect"))
        link_retry(&engine->link, false);
    show(engine);
}

static void start_timer(Engine *engine, uv_timer_t *timer) {
    uv_timer_init(&engine->loop, timer);
    timer->data = engine;
}

int engine_main(int count, char **arguments) {
    Engine engine = {.root = count == 1 ? arguments[0] : NULL};
    engine.board = (Board){&engine, on_request, .on_faces_change = on_faces_change};
    if (!engine.root || uv_loop_init(&engine.loop) != 0)
        return EXIT_FAILURE;
    signal(SIGPIPE, SIG_IGN);
    if (board_open(&engine.board, &engine.loop, engine.root)) {
        engine.watcher = (Watcher){engine.root, &engine, on_files_change, .quiet = json_object()};
        engine.link = (Link){&engine, .on_change = on_link_change};
        engine.asked = json_object();
        link_open(&engine.link, &engine.loop);
        start_timer(&engine, &engine.settle);
        start_timer(&engine, &engine.console);
        start_timer(&engine, &engine.lonely);
        uv_timer_start(&engine.lonely, on_lonely, FIRST_FACE_MS, 0);
        uv_run(&engine.loop, UV_RUN_DEFAULT);
    }
    json_decref(engine.asked);
    json_decref(engine.restless);
    json_decref(engine.watcher.quiet);
    failure_free(&engine.problem);
    uv_loop_close(&engine.loop);
    return EXIT_SUCCESS;
}
