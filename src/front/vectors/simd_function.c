// A vector attribute becomes `#pragma omp declare simd`, before its declaration.
#include "front/vectors/clause.h"
#include "front/vectors/pass.h"
#include "front/vectors/scan.h"

bool simd_is_vector_function(const Symbol *symbol) {
    const SymbolFacts *facts = symbol->note;
    return facts && facts->is_vector_function;
}

static const Token *last_of(const Token *vector) {
    return vector[1].kind == '(' ? token_closing(vector + 1) : vector;
}

static void translate_clause(Pass *pass, const Clause *clause, Text *text) {
    if (clause_is(clause, "uniform aligned"))
        clause_print(clause, text);
    else if (clause_is(clause, "linear"))
        clause_print_linear(clause, text);
    else if (clause_is(clause, "vectorlength"))
        clause_print_first(clause, "simdlen(", text);
    else if (clause_is(clause, "mask nomask"))
        text_add(text, clause_is(clause, "mask") ? " inbranch" : " notinbranch");
    else if (!clause_is(clause, "processor vectorlengthfor"))
        pass_report(pass, LEVEL_ERROR, clause->name, "'%s' is no clause of a vector function",
                    clause->name->name->text);
}

static void translate(Pass *pass, const Token *vector, Text *text) {
    const Token *at = vector + 2, *end = last_of(vector);
    text_add(text, "omp declare simd");
    for (Clause clause; clause_read(&at, end, &clause);)
        translate_clause(pass, &clause, text);
    if (at < end)
        pass_report(pass, LEVEL_ERROR, at, "expected a clause of a vector function");
}

// The pragma is for one function. Cilk's lowering would put helpers between it and that function.
static bool can_take_pragma(const Node *declaration) {
    const Node *declarator = function_declarator(declaration);
    for (const Token *token = declaration->first; token <= declaration->last; token++)
        if (token_is_cilk(token))
            return false;
    return declaration->parent->kind == NODE_UNIT &&
           !(declarator->next && declarator->next->kind == NODE_DECLARATOR);
}

static void declare_variant(Pass *pass, Node *declarator, const Token *vector) {
    const Node *declaration = declarator->parent;
    if (declarator->symbol->kind != SYMBOL_FUNCTION) {
        pass_report(pass, LEVEL_ERROR, vector, "only a function can have the vector attribute");
        return;
    }
    symbol_facts_for(pass, declarator->symbol)->is_vector_function = true;
    Text pragma = {0};
    translate(pass, vector, &pragma);
    if (pass->options.makes_clones && can_take_pragma(declaration)) {
        writer_begin_replacing(&pass->writer, declaration->first);
        write_pragma(&pass->writer, text_string(&pragma));
    }
    text_free(&pragma);
}

static void declare_variants(Pass *pass, Node *declarator, const Node *holder) {
    FOR_CHILDREN (attribute, holder) {
        const Token *keyword = attribute->first, *vector = keyword;
        while (attribute->kind == NODE_UNEVALUATED &&
               (vector = attribute_next_vector(keyword, vector)))
            declare_variant(pass, declarator, vector);
    }
}

void simd_declare(Pass *pass, Node *declaration) {
    FOR_CHILDREN (declarator, declaration) {
        if (declarator->kind != NODE_DECLARATOR)
            continue;
        Symbol *symbol = declarator->symbol;
        if (symbol->hidden && simd_is_vector_function(symbol->hidden))
            symbol_facts_for(pass, symbol)->is_vector_function = true;
        declare_variants(pass, declarator, function_specifiers(declaration));
        declare_variants(pass, declarator, declarator);
    }
}

// An attribute's list may have empty places, but only some hosts know __declspec at all.
bool simd_rewrite_attribute(Pass *pass, const Node *attribute) {
    const Token *keyword = attribute->first, *rest = keyword, *vector = keyword;
    bool is_declspec = token_is(keyword, "__declspec");
    while ((vector = attribute_next_vector(keyword, vector))) {
        const Token *first = is_declspec ? keyword : vector;
        const Token *last = is_declspec ? attribute->last : last_of(vector);
        write_tokens(&pass->writer, rest, first - 1);
        writer_begin_replacing(&pass->writer, first);
        writer_end_replacing(&pass->writer, last);
        rest = last + 1;
        pass->has_changed = true;
    }
    if (rest != keyword)
        write_tokens(&pass->writer, rest, attribute->last);
    return rest != keyword;
}
