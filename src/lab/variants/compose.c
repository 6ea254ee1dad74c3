// Composes a variant from a file that holds only the rewritten functions. Each source that defines
// one of them loses its own, and gets the file's text at its end. So the new code sees that
// source's types and static variables, and no line of the source moves.
#include "base/file.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/unicode.h"
#include "lab/variants/definitions.h"
#include "lab/variants/kit.h"
#include "project/target.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define ADOPT(string) arena_adopt(&composer->kit->arena, string)

typedef struct {
    const char *path;
    Text text;
    Definitions definitions;
} Source;

typedef struct {
    Kit *kit;
    Place place;
    Source own;
    LIST(Source) sources;       // that define a function of the same name
    LIST(const Source *) hosts; // for each of its functions, the one to change; NULL for a new one
    Spelling guess;
} Composer;

static bool defines(const Source *source, const char *name) {
    LIST_EACH (definition, &source->definitions)
        if (strcmp(definition->name, name) == 0)
            return true;
    return false;
}

static void source_free(Source *source) {
    text_free(&source->text);
    LIST_FREE(&source->definitions);
}

static bool is_built(const Kit *kit, const char *path) {
    const Settings *patterns = &kit->variant->recipe.sources;
    if (!path_has_extension(path, ".c .h .cilk .cilkh .inc") ||
        patterns_match(&kit->config->ignore, path))
        return false;
    LIST_EACH (pattern, patterns) {
        char *normal = path_normalize(pattern->text);
        bool matches =
            strcmp(normal, ".") == 0 || strpbrk(normal, " ,") || path_matches(normal, path);
        free(normal);
        if (matches)
            return true;
    }
    return !patterns->count || !target_is_source(path);
}

static void consider(Composer *composer, const char *path) {
    Source source = {.path = path};
    bool is_wanted = false;
    if (is_built(composer->kit, path) && kit_read(composer->kit, path, &source.text))
        source.definitions = definitions_find(&source.text, &composer->kit->arena);
    LIST_EACH (definition, &source.definitions) {
        is_wanted |= defines(&composer->own, definition->name);
        spelling_consider(&composer->guess, definition->name);
    }
    if (is_wanted)
        LIST_ADD(&composer->sources, source);
    else
        source_free(&source);
}

static void find_sources(Composer *composer) {
    const Kit *kit = composer->kit;
    LIST_EACH (entry, &kit->tree->entries)
        if (entry->kind == ENTRY_FILE)
            consider(composer, entry->path);
    LIST_EACH (file, &kit->files)
        if (!tree_find(kit->tree, file->path))
            consider(composer, file->path);
}

static bool is_host(const Composer *composer, const Source *source) {
    LIST_EACH (host, &composer->hosts)
        if (*host == source)
            return true;
    return false;
}

// For tuned/lib/a.c, that is most for lib/a.c, less for a.c, and less again for old/a.c.
static size_t likeness(const char *replacement, const char *source) {
    size_t length = strlen(source), whole = strlen(replacement);
    if (length < whole && replacement[whole - length - 1] == '/' &&
        strcmp(replacement + whole - length, source) == 0)
        return 1 + length;
    return strcmp(basename(replacement), basename(source)) == 0;
}

// A static function of an unrelated source may have a helper's name, and stays as it is.
static bool choose_host(Composer *composer, size_t index, bool is_helper) {
    const char *name = composer->own.definitions.items[index].name;
    const Source *host = NULL, *rival = NULL;
    size_t best = 0;
    LIST_EACH (source, &composer->sources) {
        size_t own = likeness(composer->own.path, source->path);
        if (!defines(source, name) || own < best ||
            (is_helper && target_is_source(source->path) && !is_host(composer, source)))
            continue;
        rival = own == best ? host : NULL;
        host = source;
        best = own;
    }
    composer->hosts.items[index] = host;
    if (!rival)
        return true;
    failure_hint(composer->kit->failure,
                 "give %s the path of the source that it changes, below another folder; or list "
                 "a source that is not built under 'ignore'",
                 composer->own.path);
    return kit_refuse(composer->kit, composer->place, "both %s and %s define '%s'", rival->path,
                      host->path, name);
}

static bool serves_the_rest(const Source *own, const Definition *definition) {
    Text rest = {0};
    text_add_bytes(&rest, own->text.bytes, own->text.length);
    definition_erase(definition, false, &rest);
    bool serves = definition->is_static && definitions_mention(&rest, definition->name);
    text_free(&rest);
    return serves;
}

static bool choose_hosts(Composer *composer) {
    const Source *own = &composer->own;
    bool has_host = false;
    for (size_t i = 0; i < own->definitions.count; i++) {
        LIST_ADD(&composer->hosts, NULL);
        if (!serves_the_rest(own, &own->definitions.items[i]) && !choose_host(composer, i, false))
            return false;
        has_host |= composer->hosts.items[i] != NULL;
    }
    for (size_t i = 0; i < own->definitions.count; i++)
        if (serves_the_rest(own, &own->definitions.items[i]) && !choose_host(composer, i, has_host))
            return false;
    return true;
}

// Helpers that are not static go with the first host alone, and static ones wherever they are used.
static Text part_for(const Composer *composer, const Source *host, bool is_first) {
    const Source *own = &composer->own;
    Text part = {0};
    text_add_bytes(&part, own->text.bytes, own->text.length);
    for (size_t i = own->definitions.count; i-- > 0;) {
        const Definition *definition = &own->definitions.items[i];
        const Source *home = composer->hosts.items[i];
        if (home == host || (!home && is_first && !definition->is_static))
            continue;
        Text without = {0};
        text_add_bytes(&without, part.bytes, part.length);
        definition_erase(definition, false, &without);
        bool is_used = definitions_mention(&without, definition->name);
        if (home || !definition->is_static || !is_used)
            definition_erase(definition, is_used, &part);
        text_free(&without);
    }
    return part;
}

static bool is_hidden(const Kit *kit, const char *path) {
    LIST_EACH (file, &kit->files)
        if (strcmp(file->path, path) == 0)
            return file->is_removed;
    return false;
}

// A header beside the replacement is found from its new place, and none is included twice.
static void add_line(Composer *composer, const Source *host, const char *line, int length,
                     Text *whole) {
    char name[256];
    int after = 0;
    if (sscanf(line, "%*[# \t]include \"%255[^\"\n]\"%n", name, &after) != 1 || !after ||
        after > length)
        return text_add_bytes(whole, line, (size_t)length);
    const char *root = composer->kit->config->root;
    const char *beside =
        ADOPT(path_join(ADOPT(path_parent(ADOPT(path_join(root, composer->own.path)))), name));
    const char *path =
        access(beside, F_OK) != 0 || is_hidden(composer->kit, ADOPT(path_relative(root, beside)))
            ? name
            : ADOPT(path_relative(ADOPT(path_parent(ADOPT(path_join(root, host->path)))), beside));
    const char *directive = arena_format(&composer->kit->arena, "#include \"%s\"", path);
    text_print(whole, "%s%.*s", strstr(host->text.bytes, directive) ? "" : directive,
               length - after, line + after);
}

static void add_part(Composer *composer, const Source *host, const Text *part, Text *whole) {
    text_add(whole, "\n#line 1 ");
    text_add_file_literal(whole, composer->own.path);
    text_add_char(whole, '\n');
    const char *line = part->bytes + unicode_bom_length(part->bytes);
    for (size_t length; *line; line += length) {
        length = strcspn(line, "\n");
        length += line[length] == '\n';
        add_line(composer, host, line, (int)length, whole);
    }
    text_add_char(whole, '\n');
}

static bool loses(const Composer *composer, const Source *host, const char *name) {
    for (size_t i = 0; i < composer->hosts.count; i++)
        if (composer->hosts.items[i] == host &&
            strcmp(composer->own.definitions.items[i].name, name) == 0)
            return true;
    return false;
}

// In a header, that is within its guard.
static size_t end_of_code(const Source *source) {
    size_t end = source->text.length;
    if (target_is_source(source->path) || !source->definitions.count ||
        !strstr(source->text.bytes, "#ifndef"))
        return end;
    for (const char *at =
             source->text.bytes + source->definitions.items[source->definitions.count - 1].end;
         (at = strstr(at, "\n#endif")); at++)
        end = (size_t)(at - source->text.bytes);
    return end;
}

// A function that nothing else there uses keeps no declaration, so its parameters may change.
static void change_host(Composer *composer, Source *host, bool is_first) {
    Text rest = {0}, whole = {0}, part = part_for(composer, host, is_first);
    size_t end = end_of_code(host);
    text_add_bytes(&rest, host->text.bytes, host->text.length);
    LIST_EACH (definition, &host->definitions)
        if (loses(composer, host, definition->name))
            definition_erase(definition, false, &rest);
    LIST_EACH (definition, &host->definitions) {
        if (!loses(composer, host, definition->name))
            continue;
        definition_erase(definition, definitions_mention(&rest, definition->name), &host->text);
        LIST_ADD(&composer->kit->functions, definition->name);
    }
    text_add_bytes(&whole, host->text.bytes, end);
    add_part(composer, host, &part, &whole);
    text_add(&whole, host->text.bytes + end);
    kit_put(composer->kit, host->path, &whole);
    text_free(&rest);
    text_free(&part);
}

static bool compose(Composer *composer) {
    Kit *kit = composer->kit;
    Source *own = &composer->own;
    if (!file_read(ADOPT(path_join(kit->config->root, own->path)), &own->text))
        return kit_refuse(kit, composer->place, "cannot read '%s': %s", own->path, strerror(errno));
    own->definitions = definitions_find(&own->text, &kit->arena);
    if (!own->definitions.count)
        return kit_refuse(kit, composer->place, "%s defines no function", own->path);
    composer->guess.word = own->definitions.items[own->definitions.count - 1].name;
    find_sources(composer);
    if (!choose_hosts(composer))
        return false;
    bool is_first = true;
    LIST_EACH (source, &composer->sources) {
        if (!is_host(composer, source))
            continue;
        change_host(composer, source, is_first);
        is_first = false;
    }
    if (is_first && composer->guess.best)
        failure_hint(kit->failure, "did you mean '%s'?", composer->guess.best);
    return !is_first || kit_refuse(kit, composer->place,
                                   "%s replaces nothing: no source defines a function '%s'",
                                   own->path, composer->guess.word);
}

bool kit_replace(Kit *kit, Setting replacement) {
    Composer composer = {kit, replacement.place, .own.path = replacement.text};
    bool fine = compose(&composer);
    source_free(&composer.own);
    LIST_EACH (source, &composer.sources)
        source_free(source);
    LIST_FREE(&composer.sources);
    LIST_FREE(&composer.hosts);
    return fine;
}
