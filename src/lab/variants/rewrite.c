// A variant that is a script for `heddle loops`.
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/process.h"
#include "base/strings.h"
#include "lab/variants/kit.h"
#include "project/scratch.h"
#include "tools/json.h"

#include <errno.h>
#include <string.h>

#define FORMAT(...) arena_format(&kit->arena, __VA_ARGS__)

static const char *whole_path(Kit *kit, const char *path) {
    return arena_adopt(&kit->arena, path_join(kit->config->root, path));
}

static void add_script(Kit *kit, const Rewrite *rewrite, Arguments *command) {
    const char *script = rewrite->script.text;
    bool is_auto = script && strcmp(script, "auto") == 0;
    LIST_ADD(command, is_auto ? "auto" : "apply");
    if (script && !is_auto && strchr(script, '('))
        ARGUMENTS_ADD(command, "--script", script);
    else if (script && !is_auto)
        ARGUMENTS_ADD(command, "--script-file", whole_path(kit, script));
    if (rewrite->nest.text)
        ARGUMENTS_ADD(command, "--nest", rewrite->nest.text);
    if (rewrite->parallel.text)
        ARGUMENTS_ADD(command, "--parallel", rewrite->parallel.text);
    arguments_split(command, rewrite->options.text ?: "", &kit->arena);
}

// Only these shape what the source means, and their folders are from the root.
static void add_flags(Kit *kit, Arguments *command) {
    Arguments flags = {0};
    arguments_split(&flags, kit->variant->recipe.cflags.text ?: "", &kit->arena);
    arguments_split(&flags, kit->variant->flags.text ?: "", &kit->arena);
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (string_starts(flag, "-std="))
            LIST_ADD(command, flag);
        if (*flag != '-' || !flag[1] || !strchr("DUI", flag[1]))
            continue;
        const char *value = flag[2] || i + 1 == flags.count ? flag + 2 : flags.items[++i];
        LIST_ADD(command, FORMAT("%.2s%s", flag, flag[1] == 'I' ? whole_path(kit, value) : value));
    }
    LIST_FREE(&flags);
}

static bool take_answer(Kit *kit, const Rewrite *rewrite, const Process *loops, const char *made) {
    json_t *answer = json_loads(text_string(&loops->output), 0, NULL);
    Text text = {0};
    bool fine = loops->status == 0 && file_read(made, &text);
    if (fine)
        kit_put(kit, rewrite->file.text, &text);
    JSON_EACH (nest, json_object_get(answer, "nests"))
        if (*json_get_text(nest, "script"))
            LIST_ADD(&kit->functions, FORMAT("%s", json_get_text(nest, "function")));
    json_decref(answer);
    return fine;
}

// For people, the refusal is asked for again, without --json.
static bool run_loops(Kit *kit, const Rewrite *rewrite, const char *source, const char *made) {
    Arguments command = {0};
    ARGUMENTS_ADD(&command, arena_adopt(&kit->arena, process_own_sibling("heddle")) ?: "heddle",
                  "loops");
    add_script(kit, rewrite, &command);
    add_flags(kit, &command);
    ARGUMENTS_ADD(&command, source, "-iquote",
                  arena_adopt(&kit->arena, path_parent(whole_path(kit, rewrite->file.text))), "-o",
                  made, "--keep-numbering", "--json");
    Process loops;
    process_start(&loops, &command, (ProcessOptions){"/dev/null", true, true});
    process_wait(&loops);
    bool fine = take_answer(kit, rewrite, &loops, made);
    process_free(&loops);
    if (!fine) {
        command.count--;
        process_start(&loops, &command, (ProcessOptions){"/dev/null", true, true});
        process_wait(&loops);
        text_print(&kit->failure->log, "%s%s", text_string(&loops.output),
                   text_string(&loops.errors));
        text_replace(&kit->failure->log, source, rewrite->file.text);
        process_free(&loops);
        kit_refuse(kit, rewrite->file.place, "'heddle loops' could not rewrite %s",
                   rewrite->file.text);
    }
    LIST_FREE(&command);
    return fine;
}

bool kit_rewrite(Kit *kit, const Rewrite *rewrite) {
    Scratch scratch = {0};
    Text text = {0};
    bool fine = kit_read(kit, rewrite->file.text, &text) ||
                kit_refuse(kit, rewrite->file.place, "there is no file '%s'", rewrite->file.text);
    if (fine && (fine = scratch_create(&scratch, FORMAT("%s/" PRIVATE_FOLDER, kit->config->root),
                                       kit->failure))) {
        const char *source = FORMAT("%s/%s", scratch.path, basename(rewrite->file.text));
        fine = file_write(source, text_string(&text), text.length)
                   ? run_loops(kit, rewrite, source, FORMAT("%s.new.c", source))
                   : failure_set(kit->failure, FAILURE_SYSTEM, "cannot write %s: %s", source,
                                 strerror(errno));
    }
    scratch_remove(&scratch);
    text_free(&text);
    return fine;
}
