// A tool's build always goes through assembly, where the records that marks refer to are added.
#include "cc/fortran.h"

#include "base/file.h"
#include "base/path.h"
#include "cc/fortran_lines.h"
#include "cc/fortran_pass.h"
#include "cc/notes.h"
#include "cc/outputs.h"
#include "cc/warnings.h"
#include "front/fortran/marker.h"
#include "front/sensors.h"

#include <string.h>

typedef struct {
    Driver *driver;
    const Input *input;
    const char *assembly; // where the host writes it
    FortranForm form;
    Text records; // as assembly
} Unit;

static FortranForm form_of(const Driver *driver, const Input *input) {
    FortranForm form = fortran_form_of(input->path);
    form.has_openmp = false;
    form.is_fixed |= input->host_language && strstr(input->host_language, "f77");
    LIST_EACH (item, &driver->invocation.items)
        if (item->option.role == ROLE_GENERAL)
            fortran_form_apply(&form, item->words[0]);
    return form;
}

static bool needs_preprocessor(const Unit *unit) {
    const Input *input = unit->input;
    bool needs = input->host_language
                     ? strstr(input->host_language, "cpp") != NULL
                     : path_has_extension(input->path, FORTRAN_FIXED_CPP " " FORTRAN_FREE_CPP);
    LIST_EACH (item, &unit->driver->invocation.items)
        if (option_is(&item->option, "-cpp") || option_is(&item->option, "-nocpp"))
            needs = option_is(&item->option, "-cpp");
    return needs;
}

// A failure is silent, since compiling the original will explain it.
static bool read_source(const Unit *unit, Text *text) {
    if (!needs_preprocessor(unit))
        return file_read(driver_readable_path(unit->driver, unit->input), text);
    Process pass;
    fortran_pass_start(unit->driver, unit->input, (FortranPass){.words = {"-E", "-cpp"}}, &pass);
    bool fine = process_wait(&pass) == 0;
    text_add(text, text_string(&pass.output));
    process_free(&pass);
    return fine;
}

// Returns false if there are none to add.
static bool add_marks(Unit *unit, Text *marked) {
    Driver *driver = unit->driver;
    const Instrument *tool = driver->invocation.tool;
    Text text = {0}, outline = {0};
    if (!(tool->is_parallel || tool->finds_leaks || invocation_marks_openmp(&driver->invocation)) ||
        !read_source(unit, &text)) {
        text_free(&text);
        return false;
    }
    FortranFile file;
    fortran_scan(&file, unit->input->path, text_string(&text), unit->form);
    FortranMarker marker = fortran_marker_new(&file, &unit->records);
    if (tool->is_parallel) {
        fortran_add_sensors(&marker, getenv(SENSORS_VARIABLE) ?: "", &outline);
        notes_save_outline(driver, unit->input, &outline);
    } else if (tool->finds_leaks) {
        fortran_mark_for_memory(&marker);
    } else {
        (tool->cuts_openmp_loops ? fortran_mark_for_profile : fortran_mark_for_races)(&marker);
    }
    bool has_marks = fortran_marker_finish(&marker, marked);
    fortran_free(&file);
    text_free(&outline);
    text_free(&text);
    return has_marks;
}

static bool compile_marked(const Unit *unit, const Text *marked) {
    Driver *driver = unit->driver;
    const char *name =
        arena_format(&driver->arena, "%s.marked.%s", output_stem(driver, unit->input->path),
                     unit->form.is_fixed ? "f" : "f90");
    const char *path = driver_write_temporary(driver, name, marked);
    if (!path ||
        (invocation_find(&driver->invocation, "-save-temps") && !driver_write_file(name, marked)))
        return false;
    Process pass;
    fortran_pass_start(driver, unit->input, (FortranPass){{"-S"}, unit->assembly, path}, &pass);
    bool fine = process_wait(&pass) == 0;
    process_free(&pass);
    return fine;
}

static int compile_original(const Unit *unit, const char *stage, const char *output) {
    Process pass;
    fortran_pass_start(unit->driver, unit->input, (FortranPass){{stage}, output, NULL}, &pass);
    int status = pass_show(unit->driver, &pass);
    process_free(&pass);
    return status;
}

// Only the original gives true warnings, and the names of the files that it depends on.
static bool needs_check(const Invocation *invocation) {
    LIST_EACH (item, &invocation->items)
        if (item->option.role == ROLE_DEPENDENCY)
            return true;
    return invocation->tool->is_parallel;
}

static int compile_to_assembly(Unit *unit) {
    Text marked = {0};
    bool has_marks = add_marks(unit, &marked);
    bool built = has_marks && compile_marked(unit, &marked);
    text_free(&marked);
    if (built)
        return needs_check(&unit->driver->invocation)
                   ? compile_original(unit, "-fsyntax-only", NULL)
                   : EXIT_SUCCESS;
    int status = compile_original(unit, "-S", unit->assembly);
    if (has_marks && status == 0) {
        text_free(&unit->records);
        warnings_note_refused_marks(unit->driver, unit->input);
    }
    return status;
}

static bool finish_assembly(Unit *unit, Text *finished) {
    const Instrument *tool = unit->driver->invocation.tool;
    Text assembly = {0};
    Diagnostics diagnostics = {0};
    bool fine = driver_read_file(unit->assembly, &assembly);
    if (tool->checks_races)
        fortran_correct_lines(&assembly);
    if (tool->filter_assembly)
        fine = fine && tool->filter_assembly(&assembly, finished, &diagnostics);
    else
        text_add(finished, text_string(&assembly));
    fine &= warnings_report(unit->driver, &diagnostics);
    text_add(finished, text_string(&unit->records));
    // The race runtime wraps input and output, and its references to libgfortran are weak. This one
    // keeps that part of the library in the link.
    if (tool->checks_races && strstr(text_string(&assembly), "_gfortran_st_"))
        text_add(finished, "\t.globl _gfortran_st_iolength\n");
    diagnostics_free(&diagnostics);
    text_free(&assembly);
    return fine;
}

static int assemble(Unit *unit, const char *output) {
    Driver *driver = unit->driver;
    bool is_last = driver->invocation.stage == STAGE_ASSEMBLY;
    const char *path = !is_last                   ? unit->assembly
                       : strcmp(output, "-") == 0 ? "/dev/stdout"
                                                  : output;
    Text assembly = {0};
    bool fine = finish_assembly(unit, &assembly) && driver_write_file(path, &assembly);
    text_free(&assembly);
    if (!fine || is_last)
        return fine ? EXIT_SUCCESS : EXIT_FAILURE;
    Arguments arguments = {0};
    invocation_add_items(&driver->invocation, ROLE_GENERAL, &arguments);
    ARGUMENTS_ADD(&arguments, "-w", "-Wa,--no-warn", "-c", "-o", output, "-x", "assembler", path);
    return pass_run(driver, &arguments);
}

int fortran_compile(Driver *driver, const Input *input, const char *output) {
    Unit unit = {driver, input, .form = form_of(driver, input)};
    if (!output)
        return compile_original(&unit, "-fsyntax-only", NULL);
    if (!driver->invocation.tool)
        return compile_original(&unit, driver->invocation.stage == STAGE_ASSEMBLY ? "-S" : "-c",
                                output);
    unit.assembly = output_intermediate(driver, input, "s");
    int status = unit.assembly ? compile_to_assembly(&unit) : EXIT_FAILURE;
    if (status == 0)
        status = assemble(&unit, output);
    text_free(&unit.records);
    return status;
}
