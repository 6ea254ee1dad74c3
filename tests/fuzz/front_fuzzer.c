// Gives any bytes to the front end, in either dialect and for either target. Besides not crashing,
// it must build a sound tree, and give an error message exactly when it refuses.

#undef NDEBUG

#include "front/elide.h"
#include "front/expose.h"
#include "front/openmp/mark.h"
#include "front/syntax.h"
#include "front/vectors/vectors.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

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

static void check_lowering(const Text *text, LowerOptions options) {
    Text lowered = {0};
    Diagnostics diagnostics = {0};
    LowerStatus status =
        front_lower(text_string(text), text->length, &options, &lowered, &diagnostics);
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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    // An exact fit, so that ASan sees a read just past the NUL.
    Text text = {.bytes = memory_new(length + 1), .length = length, .capacity = length + 1};
    for (size_t i = 0; i < length; i++)
        text.bytes[i] = (char)bytes[i];
    front_scan(text.bytes, length);
    // The length chooses, so that a seed needs no header and a mutation tries other options.
    LowerOptions options = {.dialect = length & 1 ? DIALECT_CILK5 : DIALECT_CILK,
                            .target = length & 2 ? LOWER_TO_EVENTS : LOWER_TO_SCHEDULER,
                            .optimizing = length & 4};
    check_parsing(&text, options.dialect);
    check_lowering(&text, options);
    check_marking(&text, options.optimizing);
    check_vectors(&text, length & 8, options.optimizing);
    text_free(&text);
    return 0;
}
