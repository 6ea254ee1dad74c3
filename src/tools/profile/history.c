// Keeps each program's last profile in the user's cache, and finds its sites again in the next.
// Lines move as a file is edited, so a site is known by its names and its text, and sites that are
// alike in those by their order.
#include "tools/profile/history.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "tools/json.h"
#include "tools/profile/nesting.h"
#include "tools/profile/wording.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    VERSION = 1,
    SLOTS = 1024, // files that programs share out by a hash, so that the cache has a limit
};

// Fields of a stored site that must be equal, from the surest match to the least sure. `form` is
// the same for a call and a spawn, and for a serial and a parallel loop.
static const char *const likenesses[][7] = {
    {"file", "function", "form", "callee", "text", "context"},
    {"file", "function", "form", "callee", "text"},
    {"form", "callee", "text"},
    {"file", "function", "form", "callee", "context"},
    {"file", "function", "form", "callee"},
};

// White space is left out, so that a line that is indented anew is the same line.
static uint64_t add_to_hash(uint64_t hash, const char *text) {
    for (; text && *text; text++)
        if (*text != ' ' && *text != '\t')
            hash = hash_bytes(hash, text, 1);
    return hash_string(hash, "");
}

static uint64_t hash_of(const char *first, const char *second) {
    return add_to_hash(add_to_hash(HASH_START, first), second);
}

static const char *digest(Arena *arena, const char *first, const char *second) {
    return arena_format(arena, "%016" PRIx64, hash_of(first, second));
}

static json_t *store_site(Study *study, const ProfileSite *site) {
    Arena *arena = &study->profile.arena;
    Sources *sources = &study->sources;
    const char *form = site_is_loop(site) ? "loop" : site->kind == SITE_REGION ? "region" : "call";
    return json_set_place(
        json_pack("{ss so so ss ss sI sI sI}", "form", form, "function", json_text(site->function),
                  "callee", json_text(site_is_loop(site) ? "" : site->callee), "text",
                  digest(arena, layout_code(sources, site->place), NULL), "context",
                  digest(arena, layout_neighbor(sources, site->place, -1),
                         layout_neighbor(sources, site->place, 1)),
                  "work", (json_int_t)site->work, "on_span", (json_int_t)site->on_span, "count",
                  (json_int_t)site->count),
        site->place);
}

static json_t *store_profile(Study *study, const char *folder) {
    const Profile *profile = &study->profile;
    json_t *sites = json_array();
    LIST_EACH (site, &profile->sites)
        json_array_append_new(sites, store_site(study, site));
    return json_pack("{si so so so sb sI sI so}", "version", VERSION, "folder", json_text(folder),
                     "sources", json_text(study->settings->sources), "arguments",
                     json_text(study->settings->arguments), "in_time", profile->in_time, "work",
                     (json_int_t)profile->work, "span", (json_int_t)profile->span, "sites", sites);
}

static uint64_t number_in(const json_t *object, const char *name) {
    json_int_t number = json_integer_value(json_object_get(object, name));
    return number > 0 ? (uint64_t)number : 0;
}

static bool are_comparable(const json_t *earlier, const json_t *now) {
    static const char *const fields[] = {"version", "folder", "sources", "arguments", "in_time"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!json_equal(json_object_get(earlier, fields[i]), json_object_get(now, fields[i])))
            return false;
    return number_in(earlier, "work") && number_in(earlier, "span");
}

// A site that has no partner yet.
typedef struct {
    json_t *stored;
    size_t index;
    uint64_t key, line;
    bool paired;
} Single;

typedef LIST(Single) Singles;

static Singles singles_of(const json_t *profile) {
    Singles singles = {0};
    const json_t *sites = json_object_get(profile, "sites");
    for (size_t i = 0; i < json_array_size(sites); i++) {
        json_t *site = json_array_get(sites, i);
        LIST_ADD(&singles, (Single){.stored = site, .index = i, .line = number_in(site, "line")});
    }
    return singles;
}

static int by_key_and_line(const void *left, const void *right) {
    const Single *one = left, *other = right;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return COMPARE(one->line, other->line);
}

static void sort_unpaired(Singles *singles, const char *const *fields) {
    size_t kept = 0;
    LIST_EACH (single, singles) {
        single->key = 1;
        for (const char *const *field = fields; *field; field++)
            single->key = add_to_hash(single->key,
                                      json_string_value(json_object_get(single->stored, *field)));
        if (!single->paired)
            singles->items[kept++] = *single;
    }
    singles->count = kept;
    if (kept)
        qsort(singles->items, kept, sizeof(Single), by_key_and_line);
}

static void pair_equal_keys(Study *study, Singles *earlier, Singles *now) {
    for (size_t i = 0, j = 0; i < earlier->count && j < now->count;) {
        Single *old = &earlier->items[i], *new = &now->items[j];
        i += old->key <= new->key;
        j += old->key >= new->key;
        if (old->key != new->key)
            continue;
        old->paired = new->paired = true;
        study->insights[new->index].earlier =
            (Earlier){true, (unsigned)old->line, number_in(old->stored, "work"),
                      number_in(old->stored, "on_span"), number_in(old->stored, "count")};
    }
}

static void compare(Study *study, const json_t *earlier, const json_t *now) {
    study->earlier.known = true;
    study->earlier.work = number_in(earlier, "work");
    study->earlier.span = number_in(earlier, "span");
    Singles old = singles_of(earlier), new = singles_of(now);
    for (size_t i = 0; i < COUNT_OF(likenesses); i++) {
        sort_unpaired(&old, likenesses[i]);
        sort_unpaired(&new, likenesses[i]);
        pair_equal_keys(study, &old, &new);
    }
    LIST_FREE(&old);
    LIST_FREE(&new);
}

static void keep(const json_t *profile, const char *path) {
    char *text = json_dumps(profile, JSON_COMPACT);
    if (text)
        file_replace(path, text, strlen(text));
    free(text);
}

// NULL if the user has no cache.
static const char *cache_folder(Arena *arena) {
    const char *cache = arena_adopt(arena, folder_for_cache());
    const char *folder = cache ? arena_format(arena, "%s/profiles", cache) : NULL;
    return folder && folder_make(folder, 0700) ? folder : NULL;
}

void history_compare_and_keep(Study *study) {
    Arena *arena = &study->profile.arena;
    const char *cache = cache_folder(arena);
    char here[PATH_MAX];
    if (!cache || !getcwd(here, sizeof here))
        return;
    const char *path = arena_format(arena, "%s/%" PRIu64 ".json", cache,
                                    (hash_of(here, study->settings->sources) >> 32) % SLOTS);
    json_t *earlier = json_load_file(path, 0, NULL), *now = store_profile(study, here);
    if (are_comparable(earlier, now))
        compare(study, earlier, now);
    keep(now, path);
    json_decref(earlier);
    json_decref(now);
}
