#include "trace/shelf.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "trace/reader.h"
#include "trace/record/plan.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    TRACES_KEPT = 6
};

static const char *folder_in(const char *private_folder, Arena *arena) {
    return arena_format(arena, "%s/traces", private_folder);
}

void shelf_list(const char *private_folder, Arena *arena, Arguments *paths) {
    const char *folder = folder_in(private_folder, arena);
    Arguments names = {0};
    folder_list(folder, arena, &names);
    for (size_t i = names.count; i-- > 0;)
        if (path_has_extension(names.items[i], TRACE_EXTENSION))
            LIST_ADD(paths, arena_format(arena, "%s/%s", folder, names.items[i]));
    LIST_FREE(&names);
}

// Names sort by age.
const char *shelf_make_room(const char *private_folder, Arena *arena) {
    Arguments paths = {0};
    shelf_list(private_folder, arena, &paths);
    for (size_t i = TRACES_KEPT - 1; i < paths.count; i++)
        if (!trace_is_being_recorded(paths.items[i]))
            unlink(paths.items[i]);
    LIST_FREE(&paths);
    struct timespec now;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime(&now.tv_sec));
    folder_make(folder_in(private_folder, arena), 0777);
    return arena_format(arena, "%s/%s.%03ldZ" TRACE_EXTENSION, folder_in(private_folder, arena),
                        date, now.tv_nsec / 1000000);
}

const char *shelf_picks(const char *private_folder, Arena *arena) {
    Text rules = {0};
    file_read(arena_format(arena, "%s/sensors", private_folder), &rules);
    return arena_adopt_text(arena, &rules);
}

static bool set_rule(char *path, const char *sensor, bool is_on) {
    Text old = {0}, rules = {0};
    file_read(path, &old);
    char *rest = old.bytes;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line && strcmp(line + 1, sensor) != 0)
            text_print(&rules, "%s\n", line);
    text_print(&rules, "%c%.*s\n", is_on ? '+' : '-', (int)strcspn(sensor, "\n"), sensor);
    bool fine = file_replace(path, rules.bytes, rules.length);
    text_free(&rules);
    text_free(&old);
    free(path);
    return fine;
}

bool shelf_pick(const char *private_folder, const char *sensor, bool is_on) {
    return set_rule(string_format("%s/sensors", private_folder), sensor, is_on);
}

bool trace_switch_sensor(const char *trace, const char *sensor, bool is_on) {
    return set_rule(string_format("%s" SWITCHES_SUFFIX, trace), sensor, is_on);
}
