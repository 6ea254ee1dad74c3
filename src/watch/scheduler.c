#include "watch/scheduler.h"

#include "base/hash.h"
#include "project/root.h"
#include "tools/json.h"

#include <inttypes.h>

enum {
    SETTLE_MS = 25, // without a change, before a run starts
    CONSOLE_MS = 100,
    MANY_INTERRUPTIONS = 5,
};

static const char first_tool[] = "race";

// Another Heddle or another machine may give another answer.
static uint64_t digest_of(const Scheduler *scheduler) {
    return hash_string(hash_string(scheduler->watcher->digest, HEDDLE_VERSION),
                       scheduler->link.remote.host);
}

static const Failure *problem_of(const Scheduler *scheduler) {
    return scheduler->watcher->problem.kind ? &scheduler->watcher->problem : &scheduler->problem;
}

static bool is_held(const Scheduler *scheduler, const Task *task) {
    return scheduler->is_paused && !task->is_asked_for;
}

void scheduler_show(Scheduler *scheduler) {
    const Watcher *watcher = scheduler->watcher;
    json_t *names = json_array();
    LIST_EACH (task, &scheduler->tasks) {
        json_array_append_new(names, json_text((*task)->name));
        task_show_status(*task, digest_of(scheduler), is_held(scheduler, *task));
    }
    board_set(scheduler->board, "files", json_sprintf("%016" PRIx64, watcher->stamps));
    board_set(scheduler->board, "project",
              json_pack("{so so so so sb sO? sb}", "root", json_text(watcher->root), "tools", names,
                        "problem", failure_to_json(problem_of(scheduler)), "remote",
                        link_describe(&scheduler->link), "polling", watcher->is_polling, "restless",
                        scheduler->restless, "paused", scheduler->is_paused));
}

static void on_console_time(uv_timer_t *timer) {
    Scheduler *scheduler = timer->data;
    LIST_EACH (task, &scheduler->tasks)
        task_show_console(*task);
}

static void on_news(Worker *worker) {
    Scheduler *scheduler = worker->context;
    if (worker->task)
        task_show_status(worker->task, digest_of(scheduler), false);
    if (!uv_is_active((uv_handle_t *)&scheduler->console))
        uv_timer_start(&scheduler->console, on_console_time, CONSOLE_MS, 0);
}

// Races first, and then the quickest.
static Task *choose_task(const Scheduler *scheduler, WorkerRole role) {
    Task *best = NULL;
    LIST_EACH (each, &scheduler->tasks) {
        Task *task = *each;
        if (task->state != TASK_WAITING || is_held(scheduler, task) ||
            (task->when == WHEN_SAVE) != (role == FOR_SAVES))
            continue;
        if (strcmp(task->name, first_tool) == 0)
            return task;
        if (!best || task->seconds < best->seconds)
            best = task;
    }
    return best;
}

static void forget_interruptions(Scheduler *scheduler) {
    json_decref(scheduler->restless);
    scheduler->restless = NULL;
    scheduler->interruptions = 0;
}

static void go_on(Scheduler *scheduler) {
    bool may_start = !problem_of(scheduler)->kind && link_is_ready(&scheduler->link) &&
                     !uv_is_active((uv_handle_t *)&scheduler->settle);
    const char *option = scheduler->is_local            ? "--local"
                         : !scheduler->link.remote.host ? "--no-remote"
                                                        : NULL;
    if (!choose_task(scheduler, FOR_SAVES) && !scheduler->workers[FOR_SAVES].task)
        forget_interruptions(scheduler);
    for (WorkerRole role = FOR_SAVES; role < WORKERS; role++) {
        Worker *worker = &scheduler->workers[role];
        Task *task = choose_task(scheduler, role);
        if (task && may_start && !worker->peer)
            worker_start(worker, scheduler->settle.loop, task, digest_of(scheduler), option);
    }
    scheduler_show(scheduler);
}

static void on_settled(uv_timer_t *timer) {
    go_on(timer->data);
}

// A lost connection says nothing of the program, so the tool waits its turn again.
static void accept_result(Scheduler *scheduler, Worker *worker, json_t *result) {
    const json_t *failure = json_object_get(result, "failure");
    bool is_lost = json_says(failure, "kind", "remote");
    link_report(&scheduler->link, is_lost ? failure : NULL);
    if (is_lost)
        worker->task->state = TASK_WAITING;
    else
        task_finish(worker->task, json_incref(result), worker->digest);
    worker->task = NULL;
}

// A change that has not been seen yet would make the result that of other files.
static void on_worker_end(Worker *worker, json_t *result) {
    Scheduler *scheduler = worker->context;
    if (worker->task)
        watcher_look(scheduler->watcher);
    if (worker->task)
        accept_result(scheduler, worker, result);
    json_decref(result);
    if (scheduler->is_closed)
        return;
    go_on(scheduler);
    scheduler->on_work(scheduler->context);
}

static void dismiss_workers(Scheduler *scheduler) {
    for (Worker *worker = scheduler->workers; worker < scheduler->workers + WORKERS; worker++)
        worker_dismiss(worker);
}

static Task *take_task(Scheduler *scheduler, const char *name) {
    LIST_EACH (each, &scheduler->tasks) {
        Task *task = *each;
        if (task && strcmp(task->name, name) == 0) {
            *each = NULL;
            return task;
        }
    }
    char *folder = root_private_folder(scheduler->watcher->root, &scheduler->problem);
    Task *task = task_new(scheduler->board, name, folder);
    free(folder);
    return task;
}

static void free_tasks(Scheduler *scheduler) {
    LIST_EACH (task, &scheduler->tasks) {
        if (!*task)
            continue;
        for (Worker *worker = scheduler->workers; worker < scheduler->workers + WORKERS; worker++)
            if (worker->task == *task)
                worker_dismiss(worker);
        task_free(*task);
    }
    LIST_FREE(&scheduler->tasks);
}

static void choose_tools(Scheduler *scheduler, const Config *config) {
    __typeof__(scheduler->tasks) wanted = {0};
    for (int pass = 0; pass < 2; pass++) {
        LIST_EACH (tool, &config->tools) {
            if ((!tool->enabled && !json_object_get(scheduler->asked, tool->name)) ||
                !config_can_run(tool) || (strcmp(tool->name, first_tool) != 0) != pass)
                continue;
            Task *task = take_task(scheduler, tool->name);
            task->when = tool->schedule.when;
            task->follows_saves = tool->enabled && task->when != WHEN_MANUAL;
            LIST_ADD(&wanted, task);
        }
    }
    free_tasks(scheduler);
    scheduler->tasks = wanted;
}

static void follow_config(Scheduler *scheduler) {
    const Config *config = &scheduler->watcher->config;
    Failure *problem = &scheduler->problem;
    failure_free(problem);
    if (scheduler->watcher->problem.kind)
        return;
    choose_tools(scheduler, config);
    if (!scheduler->tasks.count && config_can_run(config_find_tool(config, first_tool)))
        failure_set(problem, FAILURE_CONFIG, "every tool is switched off in " PROJECT_FILE);
    else if (!scheduler->tasks.count)
        config_refuse_for_no_program(config, problem);
    problem->place.file = problem->kind == FAILURE_CONFIG ? PROJECT_FILE : NULL;
    link_aim(&scheduler->link, scheduler->is_local ? NULL : config);
}

// A snapshot is not taken until it has built, since its copy may hold half of a save.
static bool outlasts_save(Scheduler *scheduler, Worker *worker) {
    if (worker->task && worker->task->when != WHEN_SAVE && worker->has_run)
        return true;
    return !scheduler->link.remote.host && scheduler->settings == scheduler->watcher->settings &&
           worker_take_files(worker, digest_of(scheduler));
}

static void start_again(Scheduler *scheduler, bool is_asked_for) {
    follow_config(scheduler);
    for (Worker *worker = scheduler->workers; worker < scheduler->workers + WORKERS; worker++)
        if (!outlasts_save(scheduler, worker))
            worker_dismiss(worker);
    scheduler->settings = scheduler->watcher->settings;
    LIST_EACH (each, &scheduler->tasks) {
        Task *task = *each;
        if (task->state > TASK_WAITING)
            continue;
        task->is_asked_for |= is_asked_for && task->follows_saves;
        task->state = task->follows_saves || task->is_asked_for ? TASK_WAITING : TASK_IDLE;
    }
    link_retry(&scheduler->link, false);
    uv_update_time(scheduler->settle.loop);
    uv_timer_start(&scheduler->settle, on_settled, SETTLE_MS, 0);
    scheduler_show(scheduler);
    scheduler->on_work(scheduler->context);
}

void scheduler_begin(Scheduler *scheduler) {
    dismiss_workers(scheduler);
    start_again(scheduler, false);
    LIST_EACH (task, &scheduler->tasks)
        if (!(*task)->is_asked_for && task_is_settled(*task, digest_of(scheduler)))
            (*task)->state = TASK_IDLE;
    scheduler_show(scheduler);
}

// The user's own run may write its log here so often that no tool ever finishes.
void scheduler_follow_save(void *context) {
    Scheduler *scheduler = context;
    const char *file = scheduler->watcher->changed_data;
    if (!file)
        forget_interruptions(scheduler);
    else if (scheduler->workers[FOR_SAVES].task && ++scheduler->interruptions == MANY_INTERRUPTIONS)
        scheduler->restless = json_text(file);
    start_again(scheduler, false);
}

void scheduler_run_again(Scheduler *scheduler) {
    start_again(scheduler, true);
}

void scheduler_run_once(Scheduler *scheduler, const char *name) {
    const Watcher *watcher = scheduler->watcher;
    const ToolConfig *tool =
        watcher->problem.kind ? NULL : config_find_tool(&watcher->config, name);
    if (!tool)
        return;
    if (!tool->enabled)
        json_object_set_new(scheduler->asked, name, json_true());
    follow_config(scheduler);
    for (Worker *worker = scheduler->workers; worker < scheduler->workers + WORKERS; worker++)
        if (worker->task && strcmp(worker->task->name, name) == 0 &&
            worker->digest != digest_of(scheduler))
            worker_dismiss(worker);
    LIST_EACH (task, &scheduler->tasks) {
        if (strcmp((*task)->name, name) != 0)
            continue;
        (*task)->is_asked_for = true;
        if ((*task)->state == TASK_IDLE)
            (*task)->state = TASK_WAITING;
    }
    go_on(scheduler);
}

void scheduler_pause(Scheduler *scheduler, bool is_paused) {
    scheduler->is_paused = is_paused;
    if (is_paused)
        dismiss_workers(scheduler);
    LIST_EACH (each, &scheduler->tasks) {
        Task *task = *each;
        task->is_asked_for &= !is_paused;
        if (is_paused && !task->follows_saves)
            task->state = TASK_IDLE;
    }
    go_on(scheduler);
}

bool scheduler_has_work(const Scheduler *scheduler) {
    for (WorkerRole role = FOR_SAVES; role < WORKERS; role++)
        if (scheduler->workers[role].peer ||
            (choose_task(scheduler, role) && !problem_of(scheduler)->kind))
            return true;
    return false;
}

// What failed as the connection went may have failed for that reason.
static void on_link_change(void *context) {
    Scheduler *scheduler = context;
    if (!link_is_ready(&scheduler->link)) {
        dismiss_workers(scheduler);
        LIST_EACH (task, &scheduler->tasks)
            if ((*task)->follows_saves &&
                json_says(json_object_get((*task)->result, "failure"), "kind", "system"))
                (*task)->state = TASK_WAITING;
    }
    go_on(scheduler);
}

void scheduler_open(Scheduler *scheduler, uv_loop_t *loop) {
    for (Worker *worker = scheduler->workers; worker < scheduler->workers + WORKERS; worker++)
        *worker = (Worker){scheduler, on_news, .on_end = on_worker_end};
    scheduler->asked = json_object();
    scheduler->link = (Link){scheduler, .on_change = on_link_change};
    link_open(&scheduler->link, loop);
    uv_timer_init(loop, &scheduler->settle);
    uv_timer_init(loop, &scheduler->console);
    scheduler->settle.data = scheduler->console.data = scheduler;
}

void scheduler_close(Scheduler *scheduler) {
    scheduler->is_closed = true;
    free_tasks(scheduler);
    link_close(&scheduler->link);
    uv_close((uv_handle_t *)&scheduler->settle, NULL);
    uv_close((uv_handle_t *)&scheduler->console, NULL);
    json_decref(scheduler->asked);
    json_decref(scheduler->restless);
    failure_free(&scheduler->problem);
}
