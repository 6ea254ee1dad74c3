// The engine's life: it serves its faces, and exits when they have gone or have long been idle.
#include "watch/engine.h"

#include "project/root.h"
#include "tools/json.h"
#include "watch/pause.h"
#include "watch/scheduler.h"
#include "watch/vigil.h"

#include <signal.h>
#include <unistd.h>

enum {
    FIRST_FACE_MS = 5000,
    LEAVING_MS = 3000, // for faces to take up a vigil
    JOINING_MS = 1000, // for them to come back from one
    USUAL_IDLE_SECONDS = 30 * 60,
};

typedef struct {
    uv_loop_t loop;
    const char *root;
    Board board;
    Watcher watcher;
    Scheduler scheduler;
    bool is_started;
    bool is_leaving;    // the faces have been given a vigil
    uint64_t stay_till; // on the loop's clock, even with no face
    uv_timer_t lonely, idle;
} Engine;

static void stop(uv_timer_t *timer) {
    Engine *engine = timer->data;
    scheduler_close(&engine->scheduler);
    board_close(&engine->board);
    if (engine->is_started)
        watcher_close(&engine->watcher);
    uv_close((uv_handle_t *)&engine->lonely, NULL);
    uv_close((uv_handle_t *)&engine->idle, NULL);
}

// Each face hangs up when it has the vigil. One that is suspended cannot, and is not waited for.
// The last look comes after the vigil's own, so no save falls between the two.
static void on_idle(uv_timer_t *timer) {
    Engine *engine = timer->data;
    json_t *vigil = vigil_make(&engine->watcher);
    json_object_set_new(vigil, "asked", json_copy(engine->scheduler.asked));
    watcher_look(&engine->watcher);
    if (scheduler_has_work(&engine->scheduler) || uv_is_active((uv_handle_t *)timer)) {
        json_decref(vigil);
        return;
    }
    engine->is_leaving = true;
    board_set(&engine->board, VIGIL_KEY, vigil);
    uv_timer_start(timer, stop, LEAVING_MS, 0);
}

// A request may cross the vigil on its way, and its face then has to find us again.
static void stay_awake(void *context) {
    Engine *engine = context;
    double seconds = engine->watcher.config.idle_seconds ?: USUAL_IDLE_SECONDS;
    if (engine->is_leaving)
        engine->stay_till = uv_now(&engine->loop) + JOINING_MS;
    engine->is_leaving = false;
    board_set(&engine->board, VIGIL_KEY, NULL);
    uv_timer_start(&engine->idle, on_idle, (uint64_t)(seconds * 1000), 0);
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

static void greet(Engine *engine, json_t *hellos) {
    Scheduler *scheduler = &engine->scheduler;
    bool is_local = false;
    JSON_EACH (hello, hellos) {
        is_local |= json_get_flag(hello, "local");
        json_object_update(scheduler->asked, json_object_get(hello, "asked"));
    }
    note_quiet_files(engine, hellos);
    bool moves = scheduler->is_local != is_local && engine->watcher.config.remote.host.text;
    scheduler->is_local = is_local;
    if (!engine->is_started) {
        watcher_start(&engine->watcher, &engine->loop);
        scheduler_pause(scheduler, pause_is_set(engine->root));
    }
    if (!engine->is_started || moves)
        scheduler_begin(scheduler);
    engine->is_started = true;
    link_retry(&scheduler->link, false);
    scheduler_show(scheduler);
}

static void on_faces_change(void *context) {
    Engine *engine = context;
    json_t *hellos = board_hellos(&engine->board);
    uint64_t now = uv_now(&engine->loop);
    uv_timer_stop(&engine->lonely);
    if (json_array_size(hellos))
        greet(engine, hellos);
    else
        uv_timer_start(&engine->lonely, stop, engine->stay_till > now ? engine->stay_till - now : 0,
                       0);
    json_decref(hellos);
}

static void on_request(void *context, const json_t *request) {
    Engine *engine = context;
    Scheduler *scheduler = &engine->scheduler;
    bool pauses = json_says(request, "request", "pause");
    if (pauses || json_says(request, "request", "resume")) {
        pause_set(engine->root, pauses);
        scheduler_pause(scheduler, pauses);
    }
    watcher_look(&engine->watcher);
    if (json_says(request, "request", "run-once")) {
        scheduler_run_once(scheduler, json_get_text(request, "tool"));
        engine->stay_till = uv_now(&engine->loop) + JOINING_MS;
    }
    if (json_says(request, "request", "run"))
        scheduler_run_again(scheduler);
    if (json_says(request, "request", "run") || json_says(request, "request", "connect"))
        link_retry(&scheduler->link, false);
    stay_awake(engine);
    scheduler_show(scheduler);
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
        engine.watcher = (Watcher){engine.root, &engine.scheduler, scheduler_follow_save,
                                   .quiet = json_object()};
        engine.scheduler =
            (Scheduler){&engine.board, &engine.watcher, &engine, .on_work = stay_awake};
        scheduler_open(&engine.scheduler, &engine.loop);
        start_timer(&engine, &engine.lonely);
        start_timer(&engine, &engine.idle);
        uv_timer_start(&engine.lonely, stop, FIRST_FACE_MS, 0);
        uv_run(&engine.loop, UV_RUN_DEFAULT);
    }
    json_decref(engine.watcher.quiet);
    uv_loop_close(&engine.loop);
    return EXIT_SUCCESS;
}
