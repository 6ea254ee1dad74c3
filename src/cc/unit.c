#include "cc/unit.h"

#include "base/strings.h"
#include "base/temporary.h"
#include "cc/clang_ir.h"
#include "cc/elision.h"
#include "cc/grainsize.h"
#include "cc/notes.h"
#include "cc/outputs.h"
#include "cc/own_names.h"
#include "cc/preprocess.h"
#include "cc/vectors.h"
#include "cc/warnings.h"
#include "front/expose.h"
#include "front/front.h"
#include "front/openmp/mark.h"
#include "front/passes.h"
#include "front/sensors.h"

#include <string.h>

typedef struct {
    Driver *driver;
    const Input *input;
    const char *output;
    const char *assembly; // where the host's assembly waits for the tool's filter; or NULL
    Text text;            // preprocessed
    Process preprocessor;
    Input readable;         // what the host reads as the user's file; see cc/vectors.h
    bool has_passes;        // the text has a window's marks
    const Elision *elision; // if the text's Cilk is to be defined away as it is compiled
} Unit;

static bool is_elidable(const Input *input) {
    return input->language != LANGUAGE_CILK5 && !input->preprocessed;
}

static bool goes_through_ir(const Unit *unit) {
    return unit->assembly && unit->driver->invocation.tool->checks_races &&
           unit->input->language == LANGUAGE_CXX && host_is_clang(&unit->driver->host);
}

static void add_stage_and_output(const Unit *unit, Arguments *arguments) {
    Stage stage = unit->driver->invocation.stage;
    if (stage == STAGE_SYNTAX)
        LIST_ADD(arguments, "-fsyntax-only");
    else if (unit->assembly)
        ARGUMENTS_ADD(arguments, "-S", "-o", unit->assembly);
    else
        ARGUMENTS_ADD(arguments, stage == STAGE_ASSEMBLY ? "-S" : "-c", "-o", unit->output);
    if (goes_through_ir(unit))
        clang_ir_add_options(arguments);
}

// `elision` is NULL for a file with no Cilk.
static int compile_original(const Unit *unit, const Elision *elision) {
    Driver *driver = unit->driver;
    Arguments arguments = {0};
    driver_add_predefined(driver, unit->input->language, &arguments);
    driver_add_options(driver, ROLE_GENERAL | ROLE_PREPROCESSOR | ROLE_SIDE_OUTPUT, &arguments);
    if (elision)
        elision_add_options(driver, unit->input->language, *elision, &arguments);
    output_add_dependency_options(driver, unit->input, &arguments);
    add_stage_and_output(unit, &arguments);
    input_add(&unit->readable, &arguments);
    return pass_run(driver, &arguments);
}

static bool save_temporary(const Unit *unit, const char *suffix, const Text *contents) {
    Driver *driver = unit->driver;
    if (!invocation_find(&driver->invocation, "-save-temps"))
        return true;
    const char *prefix = output_side_prefix(driver, unit->input);
    return driver_write_file(arena_format(&driver->arena, "%s.%s", prefix, suffix), contents);
}

// -w alone leaves on gcc's notes, and the warnings that newer hosts have made errors.
// A child may outlive the block whose locals it uses, so no two locals share their place.
static void add_options_for_lowered(const Unit *unit, Arguments *arguments) {
    LIST_ADD(arguments, "-w");
    if (host_is_clang(&unit->driver->host)) {
        LIST_ADD(arguments, "-Xclang");
        LIST_ADD(arguments, "-disable-lifetime-markers");
        // clang expands its predefined macros again, even one that the source had undefined.
        ARGUMENTS_ADD(arguments, "-Wno-everything", "-Xclang", "-undef");
        return;
    }
    LIST_ADD(arguments, "-Wno-psabi");
    LIST_ADD(arguments, "-fstack-reuse=none");
    if (!is_elidable(unit->input))
        LIST_ADD(arguments, "-fpermissive");
}

// The text has been preprocessed for the user's standard, and the elision is held to that.
static void allow_generic_lambdas(Arguments *arguments) {
    LIST_EACH (word, arguments)
        if (string_starts(*word, "-std=") && (strstr(*word, "++11") || strstr(*word, "++0x")))
            *word = strstr(*word, "gnu") ? "-std=gnu++14" : "-std=c++14";
}

static bool start_compiling_lowered(const Unit *unit, const Text *lowered, Process *pass) {
    Driver *driver = unit->driver;
    bool is_cxx = unit->input->language == LANGUAGE_CXX;
    const char *name = arena_format(&driver->arena, "%s.%s", output_stem(driver, unit->input->path),
                                    is_cxx ? "ii" : "i");
    Input input = {driver_write_temporary(driver, name, lowered),
                   is_cxx ? "c++-cpp-output" : "cpp-output", is_cxx ? LANGUAGE_CXX : LANGUAGE_C,
                   true, unit->readable.options};
    if (!input.path || !save_temporary(unit, "lowered.i", lowered))
        return false;
    Arguments arguments = {0};
    if (unit->elision) {
        input.host_language = "c";
        LIST_ADD(&arguments, "-undef"); // all other macros have been expanded
        elision_add_options(driver, LANGUAGE_C, *unit->elision, &arguments);
    }
    driver_add_dialect(unit->input->language, &arguments);
    driver_add_options(driver, ROLE_GENERAL | ROLE_SIDE_OUTPUT, &arguments);
    add_options_for_lowered(unit, &arguments);
    if (is_cxx && front_has_cxx_header(text_string(lowered)))
        allow_generic_lambdas(&arguments);
    notes_ask_for_remarks(driver, unit->input, &arguments);
    add_stage_and_output(unit, &arguments);
    input_add(&input, &arguments);
    pass_start(driver, pass, &arguments, PASS_CAPTURED);
    return true;
}

// The last level decides, and a tool's comes after the user's.
static bool is_optimizing(Driver *driver) {
    Arguments options = {0};
    driver_add_options(driver, ROLE_GENERAL, &options);
    bool optimizing = false;
    LIST_EACH (option, &options)
        if (string_starts(*option, "-O"))
            optimizing = strcmp(*option, "-O0") != 0 && strcmp(*option, "-Og") != 0;
    LIST_FREE(&options);
    return optimizing;
}

// Returns whether the text has changed.
static bool expose(const Unit *unit, Text *text) {
    const Instrument *tool = unit->driver->invocation.tool;
    if (!tool || !tool->checks_races || unit->input->language == LANGUAGE_CXX)
        return false;
    Text exposed = {0};
    bool for_clang = host_is_clang(&unit->driver->host);
    bool changed = expose_accesses(text_string(text), text->length, for_clang, &exposed);
    text_free(text);
    *text = exposed;
    return changed;
}

static Dialect dialect_of(const Unit *unit) {
    return unit->input->language == LANGUAGE_CILK5 ? DIALECT_CILK5 : DIALECT_CILK;
}

// Returns whether the text has changed.
static bool add_sensors(Unit *unit) {
    const Instrument *tool = unit->driver->invocation.tool;
    if (!tool || !tool->is_parallel || unit->input->language == LANGUAGE_CXX ||
        !strstr(text_string(&unit->text), "__heddle_sensor_enter"))
        return false;
    const char *rules = getenv(SENSORS_VARIABLE);
    Text marked = {0}, outline = {0};
    sensors_add(text_string(&unit->text), unit->text.length, dialect_of(unit), rules ? rules : "",
                &marked, &outline);
    notes_save_outline(unit->driver, unit->input, &outline);
    text_free(&outline);
    text_free(&unit->text);
    unit->text = marked;
    return true;
}

// Comes before any other marks, so that loops have the names that the user sees. Returns false
// after an error.
static bool mark_passes(Unit *unit) {
    const char *window = instrument_window(unit->driver->invocation.tool);
    if (!window || unit->input->language == LANGUAGE_CXX)
        return true;
    Text marked = {0};
    Diagnostics diagnostics = {0};
    PassesStatus status = passes_mark(text_string(&unit->text), unit->text.length, dialect_of(unit),
                                      window, &marked, &diagnostics);
    warnings_report(unit->driver, &diagnostics);
    diagnostics_free(&diagnostics);
    unit->has_passes = status == PASSES_MARKED;
    text_free(unit->has_passes ? &unit->text : &marked);
    if (unit->has_passes)
        unit->text = marked;
    return status != PASSES_REFUSED;
}

static LowerStatus lower(const Unit *unit, Text *lowered, Diagnostics *diagnostics) {
    const Invocation *invocation = &unit->driver->invocation;
    LowerOptions options = {
        .dialect = dialect_of(unit),
        .target = invocation_wants_events(invocation) || invocation->serial ? LOWER_TO_EVENTS
                                                                            : LOWER_TO_SCHEDULER,
        .marks_iterations = invocation->tool && invocation->tool->checks_races,
        .optimizing = is_optimizing(unit->driver),
    };
    return (unit->input->language == LANGUAGE_CXX ? front_lower_cxx : front_lower)(
        text_string(&unit->text), unit->text.length, &options, lowered, diagnostics);
}

// Each fault is told once, by whoever explains it best: Heddle for Cilk, and for C the host's
// `check` of the elision. What the host says of lowered text is the last resort.
static int compile_lowered(Unit *unit, Process *check) {
    Driver *driver = unit->driver;
    Text lowered = {0};
    Diagnostics diagnostics = {0};
    Process compile = {0};
    LowerStatus lowering = lower(unit, &lowered, &diagnostics);
    if (lowering == LOWER_DONE)
        expose(unit, &lowered);
    bool started = lowering == LOWER_DONE && start_compiling_lowered(unit, &lowered, &compile);

    int status = 0;
    if (lowering == LOWER_DONE || (lowering == LOWER_SYNTAX_ERROR && process_wait(check) != 0))
        status = pass_show(driver, check);
    if (status == 0 && !(warnings_report(driver, &diagnostics) && started))
        status = EXIT_FAILURE;
    if (status == 0)
        status = pass_show(driver, &compile);

    process_free(&compile);
    diagnostics_free(&diagnostics);
    text_free(&lowered);
    return status;
}

static bool wants_marks(const Unit *unit) {
    const Input *input = unit->input;
    return (input->language == LANGUAGE_C ||
            (input->language == LANGUAGE_CXX && !input->preprocessed)) &&
           invocation_marks_openmp(&unit->driver->invocation) &&
           openmp_is_mentioned(text_string(&unit->text));
}

static bool mark_ignored_directives(Unit *unit) {
    const Invocation *invocation = &unit->driver->invocation;
    return invocation->tool && invocation->tool->checks_races &&
           !invocation_marks_openmp(invocation) &&
           strstr(text_string(&unit->text), "pragma omp parallel") &&
           openmp_mark_ignored(&unit->text);
}

static void add_marks(Unit *unit) {
    Text marked = {0};
    bool cuts = unit->driver->invocation.tool->cuts_openmp_loops;
    const char *text = text_string(&unit->text);
    if (unit->input->language == LANGUAGE_CXX)
        (cuts ? openmp_mark_cxx_for_profile : openmp_mark_cxx)(text, unit->text.length, &marked);
    else
        (cuts ? openmp_mark_for_profile : openmp_mark)(text, unit->text.length, &marked);
    text_free(&unit->text);
    unit->text = marked;
}

// If the host refuses the marked text, the original shows whose fault that is. A build that stands
// in for the user's own also has the original checked, for its warnings.
static int compile_marked(Unit *unit) {
    Process pass = {0}, check = {0};
    bool warns = unit->driver->invocation.tool->is_parallel && is_elidable(unit->input);
    if (warns)
        elision_start_check(unit->driver, &unit->readable, (Elision){0}, &check);
    bool built = start_compiling_lowered(unit, &unit->text, &pass) && process_wait(&pass) == 0;
    int status = !built  ? compile_original(unit, unit->elision)
                 : warns ? pass_show(unit->driver, &check)
                         : EXIT_SUCCESS;
    process_free(&pass);
    process_free(&check);
    if (!built && status == 0)
        warnings_note_refused_marks(unit->driver, unit->input);
    return status;
}

static int compile_without_cilk(Unit *unit) {
    Driver *driver = unit->driver;
    if (unit->input->language == LANGUAGE_CXX && wants_marks(unit)) {
        add_marks(unit);
        return compile_marked(unit);
    }
    if (unit->input->language == LANGUAGE_CXX && !unit->input->preprocessed &&
        mark_ignored_directives(unit))
        return compile_marked(unit);
    if (!driver->invocation.tool || unit->input->language != LANGUAGE_C)
        return compile_original(unit, NULL);
    if (unit->input->preprocessed && !preprocess_ensure_abi(driver, unit->input, &unit->text))
        return EXIT_FAILURE;
    bool marked = wants_marks(unit);
    if (marked)
        add_marks(unit);
    marked |= mark_ignored_directives(unit);
    marked |= add_sensors(unit);
    marked |= expose(unit, &unit->text);
    return marked || unit->has_passes ? compile_marked(unit) : compile_original(unit, NULL);
}

static int compile_elision(Unit *unit, const Elision *elision) {
    if (!unit->has_passes)
        return compile_original(unit, elision);
    if (elision->reducers)
        elision_erase_reducers(&unit->text);
    Unit elided = *unit;
    elided.elision = elision;
    return compile_marked(&elided);
}

static int compile_cilk(Unit *unit, CilkUse use) {
    Driver *driver = unit->driver;
    const Input *input = unit->input;
    bool serial = driver->invocation.serial && is_elidable(input);
    if (input->language == LANGUAGE_CXX && !serial &&
        !preprocess_ensure_cxx_header(driver, input, &unit->text))
        return EXIT_FAILURE;
    if (use.grainsize && !grainsize_expand(driver, input, &unit->text))
        return EXIT_FAILURE;
    Elision elision = {use.reducers, use.grainsize,
                       use.grainsize && grainsize_has_names(&unit->text)};
    if (serial)
        return compile_elision(unit, &elision);

    if (input->preprocessed
            ? input->language != LANGUAGE_CXX && !preprocess_ensure_abi(driver, input, &unit->text)
            : !save_temporary(unit, "i", &unit->text))
        return EXIT_FAILURE;
    if (wants_marks(unit))
        add_marks(unit);
    add_sensors(unit);
    Process check = {0};
    if (is_elidable(input)) {
        elision_start_check(driver, &unit->readable, elision, &check);
        // The check says these again.
        text_free(&unit->preprocessor.errors);
        preprocess_erase_messages(&unit->text);
    }
    int status = pass_show(driver, &unit->preprocessor);
    if (status == 0)
        status = compile_lowered(unit, &check);
    process_free(&check);
    return status;
}

static int assemble(const Unit *unit, const Text *assembly) {
    Driver *driver = unit->driver;
    if (driver->invocation.stage == STAGE_ASSEMBLY) {
        const char *path = strcmp(unit->output, "-") == 0 ? "/dev/stdout" : unit->output;
        return driver_write_file(path, assembly) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (!driver_write_file(unit->assembly, assembly))
        return EXIT_FAILURE;
    Arguments arguments = {0};
    driver_add_options(driver, ROLE_GENERAL, &arguments);
    // clang 14 warns of the file table that it wrote itself, if the source was preprocessed.
    ARGUMENTS_ADD(&arguments, "-w", "-Wa,--no-warn");
    ARGUMENTS_ADD(&arguments, "-c", "-o", unit->output, "-x", "assembler", unit->assembly);
    return pass_run(driver, &arguments);
}

static int filter_and_assemble(const Unit *unit) {
    Text assembly = {0}, filtered = {0};
    Diagnostics diagnostics = {0};
    bool ok = (!goes_through_ir(unit) || clang_ir_compile(unit->driver, unit->assembly)) &&
              driver_read_file(unit->assembly, &assembly) &&
              unit->driver->invocation.tool->filter_assembly(&assembly, &filtered, &diagnostics);
    ok &= warnings_report(unit->driver, &diagnostics);
    if (ok && unit->driver->invocation.tool->checks_races)
        ok = own_names_keep(unit->driver, &filtered);
    int status = ok ? assemble(unit, &filtered) : EXIT_FAILURE;
    diagnostics_free(&diagnostics);
    text_free(&filtered);
    text_free(&assembly);
    return status;
}

static int compile(Unit *unit) {
    const Instrument *tool = unit->driver->invocation.tool;
    if (tool && tool->filter_assembly && unit->output) {
        unit->assembly = output_intermediate(unit->driver, unit->input, "s");
        if (!unit->assembly)
            return EXIT_FAILURE;
    }
    if (!preprocess(unit->driver, unit->input, &unit->text, &unit->preprocessor) ||
        !vectors_translate(unit->driver, unit->input, &unit->text, &unit->readable) ||
        !mark_passes(unit))
        return EXIT_FAILURE;
    CilkUse use = front_scan(text_string(&unit->text), unit->text.length);
    bool has_cilk = use.keywords || unit->input->language == LANGUAGE_CILK5;
    int status = has_cilk ? compile_cilk(unit, use) : compile_without_cilk(unit);
    return status == 0 && unit->assembly ? filter_and_assemble(unit) : status;
}

int unit_compile(Driver *driver, const Input *input, const char *output) {
    Unit unit = {.driver = driver, .input = input, .output = output};
    // The host may finish the output before another pass finds an error.
    bool guarded = output && driver->invocation.stage != STAGE_LINK && strcmp(output, "-") != 0;
    if (guarded)
        temporary_adopt(output);
    int status = compile(&unit);
    if (guarded && status == 0)
        temporary_keep(output);
    process_free(&unit.preprocessor);
    text_free(&unit.text);
    return status;
}
