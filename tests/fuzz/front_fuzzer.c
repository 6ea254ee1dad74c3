// The front ends, and the filters of assembly. Besides not crashing, each must give an error
// message exactly when it refuses. An input's length chooses the options, so that a seed needs no
// header and a mutation tries others.
#include "fuzz.h"

#include "asm/asm.h"
#include "cc/clang_ir.h"
#include "cc/fortran_lines.h"
#include "cc/grainsize.h"
#include "cc/preprocess.h"
#include "front/elide.h"
#include "front/expose.h"
#include "front/fortran/marker.h"
#include "front/fortran/needs.h"
#include "front/openmp/mark.h"
#include "front/passes.h"
#include "front/sensors.h"
#include "front/syntax.h"
#include "front/vectors/vectors.h"

#define ALL_SENSORS "+*\n+*/*\n"

// What syntax.h promises: children span disjoint parts of their parent, in order.
static void check_spans(const Node *node) {
    const Token *free_from = node->first;
    FOR_CHILDREN (child, node) {
        assert(child->parent == node && child->height < node->height);
        assert(free_from <= child->first && child->last <= node->last);
        free_from = child->last + 1;
        check_spans(child);
    }
}

static void check_parsing(const Text *text, Dialect dialect) {
    Unit unit;
    unit_parse(&unit, text_string(text), text->length, dialect);
    check_spans(unit.root);
    size_t skipped = 0;
    FOR_CHILDREN (node, unit.root)
        skipped += node->kind == NODE_SKIPPED;
    assert(skipped == unit.errors.count);
    unit_free(&unit);
}

static void check_lowering(const Text *text, bool is_cxx, LowerOptions options) {
    Text lowered = {0};
    Diagnostics diagnostics = {0};
    LowerStatus status = (is_cxx ? front_lower_cxx : front_lower)(text_string(text), text->length,
                                                                  &options, &lowered, &diagnostics);
    assert((status != LOWER_DONE) == diagnostics_have_error(&diagnostics));
    diagnostics_free(&diagnostics);
    text_free(&lowered);
}

static void check_vectors(const Text *text, bool is_cxx, bool variant) {
    VectorOptions options = {.is_cxx = is_cxx,
                             .for_clang = variant,
                             .has_openmp = variant,
                             .asks_for_simd = true,
                             .makes_clones = true};
    Text lowered = {0}, elided = {0};
    Diagnostics diagnostics = {0};
    vectors_scan(text_string(text), text->length);
    bool ok = vectors_lower(text_string(text), text->length, &options, &lowered, &diagnostics);
    assert(ok != diagnostics_have_error(&diagnostics));
    elide_keywords(text_string(text), text->length, is_cxx, &elided);
    diagnostics_free(&diagnostics);
    text_free(&elided);
    text_free(&lowered);
}

// A tool's marks only add to the text.
static void check_marking(const Text *text, bool variant) {
    Text marked = {0}, exposed = {0};
    (variant ? openmp_mark : openmp_mark_for_profile)(text_string(text), text->length, &marked);
    expose_accesses(text_string(text), text->length, variant, &exposed);
    assert(exposed.length >= text->length);
    text_free(&exposed);
    text_free(&marked);
}

static void check_sensors(const Text *text, Dialect dialect) {
    Text timed = {0}, listing = {0}, counted = {0};
    Diagnostics diagnostics = {0};
    sensors_add(text->bytes, text->length, dialect, ALL_SENSORS, &timed, &listing);
    PassesStatus status =
        passes_mark(text->bytes, text->length, dialect, "main/loop1", &counted, &diagnostics);
    assert((status == PASSES_REFUSED) == diagnostics_have_error(&diagnostics));
    diagnostics_free(&diagnostics);
    text_free(&counted);
    text_free(&listing);
    text_free(&timed);
}

static LowerOptions options_for(const Text *input) {
    return (LowerOptions){.dialect = input->length & 1 ? DIALECT_CILK5 : DIALECT_CILK,
                          .target = input->length & 2 ? LOWER_TO_EVENTS : LOWER_TO_SCHEDULER,
                          .optimizing = input->length & 4,
                          .marks_iterations = (input->length & 10) == 10};
}

FUZZ_TARGET(c, .sources = "front/keywords.c front/openmp/*.c") {
    LowerOptions options = options_for(input);
    front_scan(input->bytes, input->length);
    check_parsing(input, options.dialect);
    check_lowering(input, false, options);
    check_marking(input, options.optimizing);
    check_sensors(input, options.dialect);
    grainsize_has_names(input);
    preprocess_erase_messages(input);
}

FUZZ_TARGET(cxx, .sources = "front/keywords.c front/cxx/*.c") {
    Text marked = {0};
    check_lowering(input, true, options_for(input));
    (input->length & 4 ? openmp_mark_cxx : openmp_mark_cxx_for_profile)(input->bytes, input->length,
                                                                        &marked);
    text_free(&marked);
}

FUZZ_TARGET(vectors, .sources = "front/vectors/*.c") {
    check_vectors(input, input->length & 1, input->length & 2);
}

static void add_fortran_sensors(FortranMarker *marker) {
    Text listing = {0};
    fortran_add_sensors(marker, ALL_SENSORS, &listing);
    text_free(&listing);
}

static void check_fortran_pass(const Text *text, FortranForm form, void (*pass)(FortranMarker *)) {
    FortranFile file;
    Text assembly = {0}, marked = {0};
    fortran_scan(&file, "program.f90", text->bytes, form);
    FortranMarker marker = fortran_marker_new(&file, &assembly);
    pass(&marker);
    assert(fortran_marker_finish(&marker, &marked) == (marked.length > 0));
    text_free(&marked);
    text_free(&assembly);
    fortran_free(&file);
}

FUZZ_TARGET(fortran, .sources = "front/fortran/*.c") {
    static void (*const passes[])(FortranMarker *) = {
        fortran_mark_for_races, fortran_mark_for_memory, fortran_mark_for_profile,
        add_fortran_sensors};
    size_t choice = input->length / COUNT_OF(passes);
    FortranForm form = {choice & 1, true, choice & 2 ? FORTRAN_FIXED_COLUMNS : 0};
    FortranNeeds needs = {0};
    fortran_needs_read(&needs, input->bytes, form);
    fortran_needs_free(&needs);
    check_fortran_pass(input, form, passes[input->length % COUNT_OF(passes)]);
}

static void check_filter(const Text *text, bool (*filter)(const Text *, Text *, Diagnostics *)) {
    Text filtered = {0};
    Diagnostics diagnostics = {0};
    bool ok = filter(text, &filtered, &diagnostics);
    assert(ok != diagnostics_have_error(&diagnostics));
    diagnostics_free(&diagnostics);
    text_free(&filtered);
}

FUZZ_TARGET(assembly, .sources = "asm/*.c cc/fortran_lines.c") {
    check_filter(input, asm_add_counting);
    check_filter(input, asm_add_streams);
    fortran_correct_lines(input);
}

FUZZ_TARGET(llvm, .sources = "cc/clang_ir.c") {
    Text mended = {0};
    size_t length = strlen(input->bytes);
    clang_ir_mend(input, &mended);
    assert(mended.length >= length);
    text_free(&mended);
}
