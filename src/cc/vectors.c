#include "cc/vectors.h"

#include "cc/grainsize.h"
#include "cc/outputs.h"
#include "cc/preprocess.h"
#include "cc/warnings.h"
#include "front/elide.h"
#include "front/vectors/vectors.h"

#include <string.h>

// Preprocessed text has lost its comments, its layout, and the macros that excuse odd expressions.
static const char *const gcc_options[] = {
    "-fopenmp-simd",
    "-Wno-implicit-fallthrough",
    "-Wno-misleading-indentation",
    "-Wno-tautological-compare",
    NULL,
};

// clang also expands its predefined macros again, and complains of a loop that stays scalar.
static const char *const clang_options[] = {
    "-fopenmp-simd",
    "-Xclang",
    "-undef",
    "-Wno-unknown-warning-option",
    "-Wno-pass-failed",
    "-Wno-gnu-line-marker",
    "-Wno-misleading-indentation",
    "-Wno-tautological-compare",
    "-Wno-parentheses-equality",
    "-Wno-constant-logical-operand",
    "-Wno-self-assign",
    "-Wno-unused-value",
    NULL,
};

static bool has_openmp(const Invocation *invocation) {
    bool simd = false;
    LIST_EACH (item, &invocation->items) {
        const char *word = item->words[0];
        if (strcmp(word, "-fopenmp-simd") == 0 || strcmp(word, "-fno-openmp-simd") == 0)
            simd = strcmp(word, "-fopenmp-simd") == 0;
    }
    return simd || invocation_has_openmp(invocation);
}

// A checker wants each access as it was written. Clones would give one function several names in a
// profile.
static VectorOptions options_for(Driver *driver, const Input *input) {
    const Instrument *tool = driver->invocation.tool;
    return (VectorOptions){
        .dialect = input->language == LANGUAGE_CILK5 ? DIALECT_CILK5 : DIALECT_CILK,
        .is_cxx = input->language == LANGUAGE_CXX,
        .for_clang = host_is_clang(&driver->host),
        .has_openmp = has_openmp(&driver->invocation),
        .asks_for_simd = !tool || !(tool->checks_races || tool->serial),
        .makes_clones = !tool || tool->is_parallel,
    };
}

static bool lower(Driver *driver, const Input *input, const Text *text, Text *lowered) {
    Diagnostics diagnostics = {0};
    VectorOptions options = options_for(driver, input);
    vectors_lower(text_string(text), text->length, &options, lowered, &diagnostics);
    bool ok = warnings_report(driver, &diagnostics);
    diagnostics_free(&diagnostics);
    return ok;
}

static bool write_stand_in(Driver *driver, const Input *input, const Text *text, Input *stand_in) {
    bool is_cxx = input->language == LANGUAGE_CXX;
    const char *name = arena_format(&driver->arena, "%s.elided.%s",
                                    output_stem(driver, input->path), is_cxx ? "ii" : "i");
    Text elided = {0};
    elide_keywords(text_string(text), text->length, is_cxx, &elided);
    *stand_in = (Input){.path = driver_write_temporary(driver, name, &elided),
                        .host_language = is_cxx ? "c++-cpp-output" : "cpp-output",
                        .language = is_cxx ? LANGUAGE_CXX : LANGUAGE_C,
                        .preprocessed = true,
                        .options = host_is_clang(&driver->host) ? clang_options : gcc_options};
    text_free(&elided);
    return stand_in->path != NULL;
}

// Cilk in C++ may have its source preprocessed again, which later would undo the translation.
static bool complete_text(Driver *driver, const Input *input, Text *text) {
    bool needs_header = input->language == LANGUAGE_CXX && !driver->invocation.serial &&
                        front_scan(text_string(text), text->length).keywords;
    return (!needs_header || preprocess_ensure_cxx_header(driver, input, text)) &&
           grainsize_expand_simd(driver, input, text);
}

bool vectors_translate(Driver *driver, const Input *input, Text *text, Input *readable) {
    *readable = *input;
    if (!vectors_scan(text_string(text), text->length))
        return true;
    Text lowered = {0};
    if (!complete_text(driver, input, text) || !lower(driver, input, text, &lowered)) {
        text_free(&lowered);
        return false;
    }
    if (!lowered.length)
        return true;
    text_free(text);
    *text = lowered;
    return write_stand_in(driver, input, text, readable);
}
