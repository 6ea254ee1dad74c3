#include "project/mirror/compile.h"

#include "base/diagnostic_print.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/process.h"
#include "cc/cc.h"
#include "cc/option_table.h"
#include "project/mirror/tree.h"
#include "project/target.h"
#include "project/target_fortran.h"

#include <inttypes.h>

typedef struct {
    const char *source, *object, *draft;
    bool defines_module; // for Fortran, so the units after it must wait
    Process compiler;
} Unit;

typedef struct {
    Arena arena;
    const char *driver;
    Arguments flags;     // for each compile
    Arguments link_line; // with each source's object in its place
    LIST(Unit) units;
} Build;

static void add_flags(Build *build, const Arguments *words) {
    for (size_t i = 0; i < words->count; i++) {
        if (*words->items[i] != '-' && *words->items[i] != '@')
            continue;
        Option option =
            option_classify(words->items[i], i + 1 < words->count ? words->items[i + 1] : NULL);
        if (option.role != ROLE_LINKER)
            arguments_add_array(&build->flags, &words->items[i], 1 + option.takes_next);
        i += option.takes_next;
    }
}

// An object's name stands for its flags too, so a change in them needs no other notice.
static const char *add_unit(Build *build, const char *folder, const char *source) {
    uint64_t hash = hash_string(HASH_START, source);
    LIST_EACH (flag, &build->flags)
        hash = hash_string(hash, *flag);
    Unit unit = {
        source,
        arena_format(&build->arena, "%s/%.100s-%016" PRIx64 ".o", folder, basename(source), hash),
        arena_format(&build->arena, "%s/%016" PRIx64 ".part.o", folder, hash),
        false,
        {0}};
    if (stamp_of(unit.object).modified <= stamp_of(source).modified || *source == '/') {
        unit.defines_module = target_defines_module(source, &build->flags);
        LIST_ADD(&build->units, unit);
    }
    return unit.object;
}

// Modules belong with the objects that were made with the same flags.
static void choose_module_folder(Build *build, const char *objects) {
    uint64_t hash = HASH_START;
    LIST_EACH (flag, &build->flags)
        hash = hash_string(hash, *flag);
    const char *folder = arena_format(&build->arena, "%s/modules-%016" PRIx64, objects, hash);
    folder_make(folder, 0777);
    setenv(CC_MODULES_VARIABLE, folder, 1);
}

static void plan(Build *build, const char *folder, const Target *target) {
    const Arguments *words = &target->build;
    add_flags(build, words);
    add_flags(build, &target->needs);
    if (target->has_fortran) {
        build->driver = "heddle-fc";
        choose_module_folder(build, folder);
    }
    LIST_ADD(&build->link_line, build->driver);
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        Option option = *word == '-' ? option_classify(word, "") : (Option){0};
        if (*word != '-' && target_is_source(word))
            LIST_ADD(&build->link_line, add_unit(build, folder, word));
        else if (option.role != ROLE_LANGUAGE)
            arguments_add_array(&build->link_line, &words->items[i], 1 + option.takes_next);
        i += option.takes_next;
    }
    arguments_add_all(&build->link_line, &target->needs);
}

static void start_unit(const Build *build, Unit *unit) {
    Arguments command = {0};
    LIST_ADD(&command, build->driver);
    arguments_add_all(&command, &build->flags);
    ARGUMENTS_ADD(&command, "-c", unit->source, "-o", unit->draft);
    printf("compiling %s\n", unit->source);
    fflush(stdout);
    process_start(&unit->compiler, &command, (ProcessOptions){.capture_errors = true});
    LIST_FREE(&command);
}

// A compiler that is killed leaves only a draft.
static bool finish_unit(Unit *unit) {
    bool compiled = process_wait(&unit->compiler) == 0 && rename(unit->draft, unit->object) == 0;
    fputs(text_string(&unit->compiler.errors), stderr);
    process_free(&unit->compiler);
    return compiled;
}

static bool compile_units(Build *build) {
    size_t started = 0, finished = 0, at_once = limits_own_cores();
    bool fine = true;
    while (finished < started || (fine && started < build->units.count)) {
        bool awaits_module = finished < started && build->units.items[started - 1].defines_module;
        if (fine && started < build->units.count && started - finished < at_once && !awaits_module)
            start_unit(build, &build->units.items[started++]);
        else
            fine &= finish_unit(&build->units.items[finished++]);
    }
    return fine;
}

static bool link_program(Build *build, const char *program) {
    Process linker;
    folder_make(arena_adopt(&build->arena, path_parent(program)), 0777);
    ARGUMENTS_ADD(&build->link_line, "-o", program);
    process_start(&linker, &build->link_line, (ProcessOptions){0});
    bool linked = process_wait(&linker) == 0;
    process_free(&linker);
    return linked;
}

int compile_main(int count, char **arguments) {
    if (count < 2)
        return EXIT_FAILURE;
    Target target = {0};
    Failure failure = {0};
    Build build = {.driver = "heddle-cc"};
    arguments_add_array(&target.build, (const char *const *)arguments + 2, (size_t)count - 2);
    process_on_fatal_signal(NULL);
    bool built = target_examine(&target, &failure);
    if (built && target.compiler)
        setenv(target_host_variable(&target), target.compiler, 1);
    if (built) {
        plan(&build, arguments[0], &target);
        built = compile_units(&build) && link_program(&build, arguments[1]);
    } else {
        print_error("in 'sources' and 'cflags': %s", failure.message);
    }
    LIST_FREE(&build.flags);
    LIST_FREE(&build.link_line);
    LIST_FREE(&build.units);
    arena_free(&build.arena);
    target_free(&target);
    failure_free(&failure);
    return built ? EXIT_SUCCESS : EXIT_FAILURE;
}
