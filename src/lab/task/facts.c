#include "lab/task/facts.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "lab/task/notes.h"
#include "project/mirror/kinds.h"
#include "tools/json.h"

#include <inttypes.h>
#include <string.h>

#define FORMAT(...) arena_format(&entrant->arena, __VA_ARGS__)

// The rest of the environment may hold secrets, and is not kept.
static bool bears_on_speed(const Entrant *entrant, const char *setting) {
    static const char *const prefixes[] = {"OMP_",    "GOMP_", "KMP_",      "CILK_",  "LD_",
                                           "MALLOC_", "MKL_",  "OPENBLAS_", "GLIBC_", "TBB_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (string_starts(setting, prefixes[i]))
            return true;
    const Recipe *recipes[] = {&entrant->variant->recipe, &entrant->track->dataset->recipe};
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        LIST_EACH (own, &recipes[i]->environment)
            if (strncmp(*own, setting, strcspn(setting, "=") + 1) == 0)
                return true;
    return false;
}

static json_t *without_mirror(const Entrant *entrant, const char *string) {
    Text text = {0};
    text_add(&text, string);
    text_replace(&text, plain_build_root(entrant->build), ".");
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

// Heddle's own build of `sources` runs its program by a long path.
static json_t *describe_command(Entrant *entrant, const char *command) {
    Arguments words = {0};
    arguments_split(&words, command, &entrant->arena);
    if (words.count && strstr(*words.items, entrant->track->private_folder)) {
        *words.items = basename(*words.items);
        command = arguments_to_line(&words, &entrant->arena);
    }
    LIST_FREE(&words);
    return json_text(command);
}

json_t *facts_of_run(Entrant *entrant, const JobOptions *job, const char *pinning) {
    json_t *environment = json_object();
    LIST_EACH (setting, &job->environment)
        if (strchr(*setting, '=') && bears_on_speed(entrant, *setting))
            json_object_setn_new(environment, *setting, strcspn(*setting, "="),
                                 without_mirror(entrant, strchr(*setting, '=') + 1));
    return json_pack("{so so ss}", "command",
                     describe_command(entrant, job->arguments.items[job->arguments.count - 2]),
                     "environment", environment, "pinning", pinning);
}

static bool is_source(const Entry *entry) {
    return entry->kind == ENTRY_FILE && (file_is_code(entry->path) || file_is_recipe(entry->path));
}

char *facts_digest(const Tree *tree) {
    uint64_t hash = HASH_START;
    LIST_EACH (entry, &tree->entries)
        if (is_source(entry))
            hash = hash_number(hash_string(hash, entry->path), entry->hash);
    return string_format("%016" PRIx64, hash);
}

static json_t *describe_compilers(Entrant *entrant, json_t *commands) {
    Text all = {0};
    for (void *each = json_object_iter(commands); each;
         each = json_object_iter_next(commands, each)) {
        Arguments command = {0};
        arguments_split(&command, json_object_iter_key(each), &entrant->arena);
        LIST_ADD(&command, "--version");
        Process compiler;
        process_start(&compiler, &command, (ProcessOptions){"/dev/null", true, true});
        const char *said = process_wait(&compiler) ? *command.items : text_string(&compiler.output);
        text_print(&all, "%s%.*s", all.length ? "; " : "", (int)strcspn(said, "\n"), said);
        process_free(&compiler);
        LIST_FREE(&command);
    }
    return json_text(arena_adopt_text(&entrant->arena, &all));
}

static json_t *describe_flags(Entrant *entrant, json_t *lines) {
    Arguments sorted = {0};
    Text all = {0};
    for (void *each = json_object_iter(lines); each; each = json_object_iter_next(lines, each))
        LIST_ADD(&sorted, json_object_iter_key(each));
    arguments_sort(&sorted);
    LIST_EACH (line, &sorted)
        text_print(&all, "%s%s", all.length ? "; " : "", *line);
    LIST_FREE(&sorted);
    return json_text(arena_adopt_text(&entrant->arena, &all));
}

// Two variants that agree on one of these were not meant to differ in that way.
static json_t *describe_intent(Entrant *entrant) {
    const Variant *variant = entrant->variant;
    const Recipe *recipe = &variant->recipe;
    const char *variables = arguments_to_line(&recipe->environment, &entrant->arena);
    const char *build =
        FORMAT("%s|%s|%s", recipe->build.text ?: "", recipe->setup.text ?: "", variables);
    char *kit = json_dumps(entrant->kit, JSON_COMPACT);
    uint64_t sources = hash_string(HASH_START, kit);
    free(kit);
    LIST_EACH (source, &recipe->sources)
        sources = hash_string(sources, source->text);
    return json_pack("{so so so so}", "compiler",
                     json_text(FORMAT("%s|%s", variant->compiler.text ?: "", build)), "flags",
                     json_text(FORMAT("%s|%s|%" PRIx64, variant->flags.text ?: "", build, sources)),
                     "environment", json_text(build), "sources",
                     json_text(FORMAT("%" PRIx64, sources)));
}

// A region has no end that the compiler knows of.
static json_t *place_of(Entrant *entrant, const json_t *timing, json_t *places) {
    const char *given = json_get_text(timing, "file");
    JSON_EACH (place, places)
        if (json_says(place, "interval", json_get_text(timing, "sensor")) &&
            (!*given || strcmp(basename(json_get_text(place, "file")), basename(given)) == 0))
            return json_copy(place);
    const char *file = *given ? notes_locate(entrant, NULL, given) : NULL;
    return file ? json_pack("{so sO sO s[]}", "file", json_text(file), "line",
                            json_object_get(timing, "line"), "end_line",
                            json_object_get(timing, "line"), "remarks")
                : NULL;
}

// A replacement's own file is not in the mirror.
static void add_text(Entrant *entrant, const char *file, json_t *texts) {
    const char *root = tree_find(plain_build_tree(entrant->build), file)
                           ? plain_build_root(entrant->build)
                           : entrant->track->config->root;
    Text bytes = {0}, text = {0};
    if (!json_object_get(texts, file) && file_read(FORMAT("%s/%s", root, file), &bytes) &&
        bytes.length <= TREE_SMALL_BYTES) {
        unicode_add_decoded(&text, text_string(&bytes), bytes.length);
        json_object_set_new(texts, file, json_text(text_string(&text)));
    }
    text_free(&bytes);
    text_free(&text);
}

// It is taken to end at the next such call in its file.
static void find_region_end(json_t *place, const char *text) {
    Text call = {0};
    text_print(&call, "heddle_region_end(\"%s\")", json_get_text(place, "interval"));
    json_int_t line = 1, first = (json_int_t)json_get_number(place, "line");
    const char *end = NULL;
    for (const char *at = text; (at = strchr(at, '\n')) && (!end || at < end); at++)
        if (++line == first + 1 && !(end = strstr(at, call.bytes)))
            break;
    if (end)
        json_object_set_new(place, "end_line", json_integer(line));
    text_free(&call);
}

json_t *facts_of_setup(Entrant *entrant, json_t *timings) {
    const json_t *plan = entrant->track->plan;
    json_t *notes = notes_read(entrant), *places = json_array(), *texts = json_object();
    JSON_EACH (timing, timings) {
        json_t *place = place_of(entrant, timing, json_object_get(notes, "places"));
        if (!place)
            continue;
        json_object_set(place, "interval", json_object_get(timing, "interval"));
        add_text(entrant, json_get_text(place, "file"), texts);
        if (!json_object_get(place, "siblings"))
            find_region_end(place, json_get_text(texts, json_get_text(place, "file")));
        json_array_append_new(places, place);
    }
    const char *revision = json_get_text(entrant->kit, "commit");
    json_t *setup = json_pack(
        "{so so so ss ss so sO so so so ss}", "compiler",
        describe_compilers(entrant, json_object_get(notes, "compilers")), "flags",
        describe_flags(entrant, json_object_get(notes, "flags")), "build",
        json_text(entrant->variant->recipe.build.text), "sources",
        arena_adopt(&entrant->arena, facts_digest(plain_build_tree(entrant->build))), "project",
        json_get_text(plan, "project"), "commit_id",
        json_text(*revision ? revision : json_string_value(json_object_get(plan, "commit"))),
        "machine", entrant->track->machine, "intent", describe_intent(entrant), "places", places,
        "texts", texts, "heddle", HEDDLE_VERSION);
    json_object_update(setup, entrant->run_facts);
    json_decref(notes);
    return setup;
}
