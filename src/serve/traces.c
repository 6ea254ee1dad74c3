#include "serve/traces.h"

#include "base/folder.h"
#include "base/path.h"
#include "project/config/config.h"
#include "project/root.h"
#include "project/trace_options.h"
#include "serve/files.h"
#include "tools/json.h"
#include "trace/rules.h"
#include "trace/shelf.h"
#include "trace/summary.h"
#include "trace/view.h"

#include <errno.h>

// NULL outside a project.
static const char *private_folder(const Traces *traces, Arena *arena) {
    Failure failure = {0};
    char *folder = traces->is_in_project ? root_private_folder(traces->root, &failure) : NULL;
    failure_free(&failure);
    return arena_adopt(arena, folder);
}

// A request names a trace by its file's name, and can reach none but these.
static Arguments list_paths(const Traces *traces, Arena *arena) {
    Arguments paths = {0}, names = {0};
    if (traces->given)
        LIST_ADD(&paths, traces->given);
    const char *folder = private_folder(traces, arena);
    if (folder)
        shelf_list(folder, arena, &paths);
    folder_list(traces->root, arena, &names);
    LIST_EACH (name, &names) {
        bool is_new = path_has_extension(*name, TRACE_EXTENSION) &&
                      !(traces->given && strcmp(*name, basename(traces->given)) == 0);
        if (is_new && arena_adopt(arena, files_resolve(traces->root, *name)))
            LIST_ADD(&paths, arena_format(arena, "%s/%s", traces->root, *name));
    }
    LIST_FREE(&names);
    return paths;
}

Reply traces_list(Traces *traces) {
    Arena arena = {0};
    Arguments paths = list_paths(traces, &arena);
    const char *shelf = private_folder(traces, &arena);
    json_t *list = json_array();
    LIST_EACH (path, &paths) {
        json_t *facts = trace_peek(*path);
        json_array_append_new(
            list, json_pack("{so sf sb sb sb}", "name", json_text(basename(*path)), "started",
                            json_get_number(facts, "started"), "is_live",
                            trace_is_being_recorded(*path), "is_given", *path == traces->given,
                            "is_shelved", shelf && path_is_within(*path, shelf)));
        json_decref(facts);
    }
    LIST_FREE(&paths);
    arena_free(&arena);
    return http_json(list);
}

static Reader *take_reader(Traces *traces, const char *path, bool is_compensated) {
    Reader *readers = traces->readers;
    size_t at = 0;
    while (at < OPEN_TRACES - 1 && !(readers[at].path && strcmp(readers[at].path, path) == 0 &&
                                     readers[at].timeline.is_compensated == is_compensated))
        at++;
    Reader taken = readers[at];
    memmove(readers + 1, readers, at * sizeof *readers);
    *readers = taken;
    if (readers->path && strcmp(readers->path, path) == 0 &&
        readers->timeline.is_compensated == is_compensated) {
        reader_refresh(readers);
    } else {
        reader_close(readers);
        readers->timeline.is_compensated = is_compensated;
        reader_open(readers, path);
    }
    return readers;
}

// Returns NULL, and gives the reply, if there is no such trace that can be read.
static const Reader *find_reader(Traces *traces, const HttpRequest *request, Reply *refusal) {
    Arena arena = {0};
    Arguments paths = list_paths(traces, &arena);
    const Reader *reader = NULL;
    LIST_EACH (path, &paths)
        if (!reader && strcmp(basename(*path), http_parameter(request, "name")) == 0)
            reader = take_reader(traces, *path, *http_parameter(request, "compensated"));
    LIST_FREE(&paths);
    arena_free(&arena);
    if (reader && !reader->refusal)
        return reader;
    *refusal = reader ? http_say(MHD_HTTP_UNPROCESSABLE_CONTENT, "%s.", reader->refusal)
                      : http_say(MHD_HTTP_NOT_FOUND, "There is no such trace.");
    return NULL;
}

static json_t *outline_with_picks(const Traces *traces, const Timeline *timeline) {
    Config config = {0};
    Failure failure = {0};
    const char *folder = private_folder(traces, &config.arena);
    const char *picks = folder ? shelf_picks(folder, &config.arena) : "";
    const ToolConfig *tool =
        folder && config_load(&config, &failure) ? config_find_tool(&config, "trace") : NULL;
    const char *rules = trace_join_rules(&config.arena, tool ? &tool->trace : &(TraceSettings){0},
                                         picks, &(TraceSettings){0}, '-');
    json_t *outline = json_array();
    JSON_EACH (entry, folder ? json_object_get(timeline->facts, "outline") : NULL) {
        SensorName name = {json_get_text(entry, "name"), json_get_text(entry, "file"),
                           (unsigned)json_get_number(entry, "line")};
        json_t *copy = json_copy(entry);
        json_object_set_new(copy, "is_on", json_boolean(sensor_rule(rules, name) == '+'));
        json_array_append_new(outline, copy);
    }
    failure_free(&failure);
    config_free(&config);
    return outline;
}

Reply traces_summarize(Traces *traces, const HttpRequest *request) {
    Reply refusal;
    const Reader *reader = find_reader(traces, request, &refusal);
    if (!reader)
        return refusal;
    json_t *summary = trace_summarize(reader);
    json_object_set_new(summary, "outline", outline_with_picks(traces, &reader->timeline));
    return http_json(summary);
}

static unsigned count_in(const HttpRequest *request, const char *name) {
    return (unsigned)strtoul(http_parameter(request, name), NULL, 10);
}

Reply traces_view(Traces *traces, const HttpRequest *request) {
    Reply reply = {MHD_HTTP_OK, .type = "application/json"};
    const Reader *reader = find_reader(traces, request, &reply);
    Viewport viewport = {strtod(http_parameter(request, "from"), NULL),
                         strtod(http_parameter(request, "to"), NULL),
                         count_in(request, "width"),
                         *http_parameter(request, "processors"),
                         count_in(request, "first"),
                         count_in(request, "lanes")};
    if (reader)
        timeline_view(&reader->timeline, viewport, &reply.body);
    return reply;
}

Reply traces_pick_sensor(Traces *traces, const HttpRequest *request) {
    const char *name = http_parameter(request, "name");
    bool is_on = *http_parameter(request, "on");
    Arena arena = {0};
    const char *folder = private_folder(traces, &arena);
    Reply reply = {.status = MHD_HTTP_NO_CONTENT};
    if (!folder || !*name)
        reply = http_say(MHD_HTTP_BAD_REQUEST, "A sensor needs a project and a name.");
    else if (!shelf_pick(folder, name, is_on))
        reply = http_say(MHD_HTTP_FORBIDDEN, "The choice cannot be kept: %s.", strerror(errno));
    Arguments paths = list_paths(traces, &arena);
    LIST_EACH (path, &paths)
        if (*name && trace_is_being_recorded(*path))
            trace_switch_sensor(*path, name, is_on);
    LIST_FREE(&paths);
    arena_free(&arena);
    return reply;
}

void traces_close(Traces *traces) {
    for (size_t i = 0; i < OPEN_TRACES; i++)
        reader_close(&traces->readers[i]);
}
