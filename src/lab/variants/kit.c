#include "lab/variants/kit.h"

#include "base/file.h"
#include "base/folder.h"
#include "tools/json.h"

#include <errno.h>
#include <string.h>

static KitFile *find(const Kit *kit, const char *path) {
    LIST_EACH (file, &kit->files)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

bool kit_read(const Kit *kit, const char *path, Text *text) {
    const KitFile *file = find(kit, path);
    if (file) {
        text_add_bytes(text, text_string(&file->text), file->text.length);
        return !file->is_removed;
    }
    char *origin = tree_origin(kit->tree, path);
    bool is_read = file_read(origin, text);
    free(origin);
    return is_read;
}

KitFile *kit_put(Kit *kit, const char *path, Text *text) {
    KitFile *file = find(kit, path);
    if (!file) {
        LIST_ADD(&kit->files, (KitFile){.path = arena_format(&kit->arena, "%s", path)});
        file = &kit->files.items[kit->files.count - 1];
    }
    text_free(&file->text);
    file->is_removed = !text;
    if (text) {
        file->text = *text;
        *text = (Text){0};
    }
    return file;
}

bool kit_refuse(Kit *kit, Place place, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&message, format, arguments);
    va_end(arguments);
    kit->failure->place = place;
    failure_set(kit->failure, FAILURE_CONFIG, "in the variant '%s': %s", kit->variant->name,
                message.bytes);
    text_free(&message);
    return false;
}

static bool is_listed(const Recipe *recipe, const char *path) {
    LIST_EACH (source, &recipe->sources)
        if (strcmp(source->text, path) == 0)
            return true;
    return false;
}

// A wildcard in `sources`, or in a makefile, must not take a replacement for a source.
static void hide_replacements(Kit *kit) {
    LIST_EACH (variant, &kit->config->lab.variants)
        LIST_EACH (path, &variant->replacements)
            if (!is_listed(&kit->variant->recipe, path->text))
                kit_put(kit, path->text, NULL);
}

bool kit_assemble(Kit *kit) {
    if (kit->variant->revision.text && !kit_take_revision(kit))
        return false;
    hide_replacements(kit);
    LIST_EACH (path, &kit->variant->replacements)
        if (!kit_replace(kit, *path))
            return false;
    LIST_EACH (rewrite, &kit->variant->rewrites)
        if (!kit_rewrite(kit, rewrite))
            return false;
    return true;
}

json_t *kit_to_json(const Kit *kit) {
    json_t *files = json_array(), *functions = json_array();
    LIST_EACH (file, &kit->files)
        json_array_append_new(
            files,
            json_pack("{so so sb}", "path", json_bytes(file->path, strlen(file->path)), "bytes",
                      file->is_removed ? json_null()
                                       : json_bytes(text_string(&file->text), file->text.length),
                      "executable", file->is_executable));
    LIST_EACH (name, &kit->functions)
        json_array_append_new(functions, json_text(*name));
    return json_pack("{so so so}", "files", files, "functions", functions, "commit",
                     json_text(kit->commit));
}

bool kit_unpack(const json_t *kit, const char *folder, Overlays *overlays, Arena *arena,
                Failure *failure) {
    bool fine = folder_make(folder, 0700);
    JSON_EACH (file, json_object_get(kit, "files")) {
        Text path = {0}, bytes = {0};
        json_get_bytes(file, "path", &path);
        json_get_bytes(file, "bytes", &bytes);
        const char *origin = arena_format(arena, "%s/%zu", folder, file_index);
        if (fine && !json_is_null(json_object_get(file, "bytes")))
            fine = file_write(origin, text_string(&bytes), bytes.length) &&
                   chmod(origin, json_get_flag(file, "executable") ? 0755 : 0644) == 0;
        LIST_ADD(overlays, (Overlay){arena_adopt_text(arena, &path), origin});
        text_free(&bytes);
    }
    return fine ||
           failure_set(failure, FAILURE_SYSTEM, "cannot write in %s: %s", folder, strerror(errno));
}

void kit_free(Kit *kit) {
    LIST_EACH (file, &kit->files)
        text_free(&file->text);
    LIST_FREE(&kit->files);
    LIST_FREE(&kit->functions);
    arena_free(&kit->arena);
}
