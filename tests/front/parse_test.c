// The tree, what names mean, the shapes of types, and recovery from errors.

#include "front/outline.h"
#include "front/syntax.h"
#include "support/unit.h"

#include <string.h>

static Unit unit;
static Text source, shown;

static int forget(void **state) {
    (void)state;
    unit_free(&unit);
    text_free(&source);
    text_free(&shown);
    return 0;
}

static void parse(const char *format, const char *text) {
    forget(NULL);
    text_print(&source, format, text);
    unit_parse(&unit, source.bytes, source.length, DIALECT_CILK);
}

// Returns the last statement.
static Node *parse_body(const char *body) {
    parse("typedef int T; int a, b, c; void f(int n) { %s }", body);
    assert_string_equal(unit.errors.count ? unit.errors.items->message : "", "");
    return unit.root->last_child->last_child->last_child;
}

// The node's tokens, with ‹› around each part that has more than one.
static void show_parts(const Node *node) {
    const Node *child = node->child;
    for (const Token *token = node->first; token <= node->last; token++) {
        while (child && child->last < token)
            child = child->next;
        text_add(&shown, token == node->first ? "" : " ");
        if (child && child->first == token && child->last > token) {
            text_add(&shown, "‹");
            show_parts(child);
            text_add(&shown, "›");
            token = child->last;
        } else {
            text_add_bytes(&shown, token->text, token->length);
        }
    }
}

static const char *tree(const char *body) {
    const Node *last = parse_body(body);
    show_parts(last->kind == NODE_EXPRESSION_STATEMENT ? last->child : last);
    return text_string(&shown);
}

static void show_type(const Type *type) {
    static const char *const kinds[] = {"void",     "scalar", "pointer", "array",
                                        "function", "record", "unknown"};
    text_print(&shown, "%s%s%s%s", type->qualifiers & QUALIFIER_CONST ? "const " : "",
               type->reducer ? "reducer " : "", type->is_variable ? "variable " : "",
               kinds[type->kind]);
    if (type->base) {
        text_add(&shown, " ");
        show_type(type->base);
    }
}

// Of the last expression.
static const char *type_of(const char *body) {
    const Type *type = parse_body(body)->child->type;
    assert_non_null(type);
    show_type(type);
    return text_string(&shown);
}

static const Node *node_at(const Node *node, const char *text) {
    if (node->symbol && (node->kind == NODE_NAME || node->kind == NODE_GOTO) && node->op &&
        node->op->text == text)
        return node;
    FOR_CHILDREN (child, node) {
        const Node *found = node_at(child, text);
        if (found)
            return found;
    }
    return NULL;
}

// The name after /*use*/ must mean the one after /*def*/.
static void expect_binding(const char *body) {
    parse_body(body);
    const Node *use = node_at(unit.root, strstr(source.bytes, "/*use*/") + strlen("/*use*/"));
    assert_non_null(use);
    assert_ptr_equal(use->symbol->node->first->text,
                     strstr(source.bytes, "/*def*/") + strlen("/*def*/"));
}

static void operators_group_by_precedence(void **state) {
    (void)state;
    assert_string_equal(tree("a + b * c - a << 1;"), "‹a + ‹b * c› - a› << 1");
    assert_string_equal(tree("a || b && c | a ^ b & c == 1;"),
                        "a || ‹b && ‹c | ‹a ^ ‹b & ‹c == 1›››››");
    assert_string_equal(tree("a = b += c ? a, b : c ?: 1, 2;"),
                        "‹a = ‹b += ‹c ? ‹a , b› : ‹c ? : 1›››› , 2");
    assert_string_equal(tree("-*a++[1].m;"), "- ‹* ‹‹‹a ++› [ 1 ]› . m››");
    assert_string_equal(tree("a = _Cilk_spawn f(b) + 1;"), "a = ‹‹_Cilk_spawn ‹f ( b )›› + 1›");
}

static void typedef_names_decide_the_grammar(void **state) {
    (void)state;
    assert_int_equal(parse_body("T * a;")->kind, NODE_DECLARATION);
    assert_int_equal(parse_body("T (a);")->kind, NODE_DECLARATION);
    assert_int_equal(parse_body("int T; T * a;")->kind, NODE_EXPRESSION_STATEMENT);
    assert_int_equal(parse_body("{ int T; } T * a;")->kind, NODE_DECLARATION);
    assert_int_equal(parse_body("enum { T }; T * a;")->kind, NODE_EXPRESSION_STATEMENT);
    assert_int_equal(parse_body("T: a++;")->kind, NODE_LABELED);
    assert_int_equal(parse_body("(T) - a;")->child->kind, NODE_CAST);
    assert_int_equal(parse_body("(b) - a;")->child->kind, NODE_BINARY);
    assert_string_equal(tree("sizeof (T) - a;"), "‹sizeof ‹( T )›› - a");
    assert_int_equal(parse_body("sizeof (T){1};")->child->child->kind, NODE_COMPOUND_LITERAL);
}

static void statements_nest(void **state) {
    (void)state;
    assert_string_equal(tree("if (a) if (b) ; else ;"), "if ( a ) ‹if ( b ) ; else ;›");
    assert_string_equal(tree("if (a) ; else if (b) ; else ;"), "if ( a ) ; else if ( b ) ; else ;");
    assert_string_equal(tree("x: y: return;"), "‹x :› ‹y :› ‹return ;›");
    const Node *loop = parse_body("\n#pragma cilk grainsize n / 2\n_Cilk_for (; a < n; a++);");
    assert_int_equal(loop->kind, NODE_CILK_FOR);
    assert_int_equal(loop->child->kind, NODE_BINARY);
}

static void names_mean_their_nearest_declaration(void **state) {
    (void)state;
    expect_binding("int /*def*/a; { int a; } /*use*/a;");
    expect_binding("int /*def*/a = sizeof /*use*/a;");
    expect_binding("int /*def*/a; __auto_type b = 1; { __auto_type a = /*use*/a; }");
    expect_binding("int /*def*/i; for (int i;;); /*use*/i;");
    expect_binding("int /*def*/m; struct m { int m; }; void g(int m); m: /*use*/m;");
    expect_binding("void g(int /*def*/n, int v[/*use*/n]);");
    expect_binding("struct { enum { /*def*/K } e; } s; /*use*/K;");
    expect_binding("int g(x) long /*def*/x; { return /*use*/x; }");
}

static void labels_have_scopes_of_their_own(void **state) {
    (void)state;
    expect_binding("goto /*use*/l; { /*def*/l:; }");
    expect_binding("{ { __label__ l; l:; } goto /*use*/l; } /*def*/l:;");
    expect_binding("l:; { __label__ l; goto /*use*/l; /*def*/l:; }");
    expect_binding("goto /*use*/l; void g(void) { l:; } /*def*/l:; void h(void) { l:; }");
    expect_binding("l:; void g(void) { goto /*use*/l; /*def*/l:; }");
}

static void declarators_read_inside_out(void **state) {
    (void)state;
    assert_string_equal(type_of("int *const (*x[2])(void); x;"),
                        "array pointer function const pointer scalar");
    assert_string_equal(type_of("typedef T R[n]; R *x; x;"), "pointer variable array scalar");
    assert_string_equal(type_of("enum { K }; int x[K + sizeof n]; x;"), "array scalar");
    assert_string_equal(type_of("int v[n], x[sizeof v]; x;"), "variable array scalar");
    assert_string_equal(type_of("int _Hyperobject(f, f) *x; x;"), "pointer reducer scalar");
    assert_string_equal(type_of("const int v[2]; __auto_type x = v; x;"), "pointer const scalar");
}

static void expressions_have_shapes(void **state) {
    (void)state;
    assert_string_equal(type_of("const struct { union { int *m; }; } *p; p->m;"),
                        "const pointer scalar");
    assert_string_equal(type_of("int v[2][3]; 1 + v;"), "pointer array scalar");
    assert_string_equal(type_of("int *v[2]; 1[v];"), "pointer scalar");
    assert_string_equal(type_of("struct s *(*g)(void); *(**g)();"), "record");
    assert_string_equal(type_of("({ T v[2]; a ? 0 : v; });"), "pointer scalar");
}

static void a_bad_declaration_is_skipped_alone(void **state) {
    (void)state;
    parse("%s", "typedef int T;\nvoid f(void) { int T; { T = ; } }\nT x;\nint y[;\nint z");
    const NodeKind kinds[] = {NODE_DECLARATION, NODE_SKIPPED, NODE_DECLARATION, NODE_SKIPPED,
                              NODE_SKIPPED};
    for (unsigned i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(node_child(unit.root, i)->kind, kinds[i]);
    assert_non_null(node_child(unit.root, 2)->last_child->symbol->type->alias);
    assert_int_equal(unit.errors.count, 3);
    assert_string_equal(unit.errors.items[0].message, "expected an expression before ';'");
    assert_int_equal(unit.errors.items[0].place.line, 2);
    assert_int_equal(unit.errors.items[0].place.column, 29);
    assert_string_equal(unit.errors.items[2].message, "expected ';' at the end of the input");
}

static void a_call_is_outlined_unless_it_must_stay(void **state) {
    (void)state;
    parse_body("alloca(n); allocate(n); setjmp(0);");
    Outline outline = outline_of(&unit);
    LIST_EACH (construct, &outline)
        text_print(&shown, " %s", construct->name);
    LIST_FREE(&outline);
    assert_string_equal(text_string(&shown), " f f/call:allocate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_group_by_precedence),
        cmocka_unit_test(typedef_names_decide_the_grammar),
        cmocka_unit_test(statements_nest),
        cmocka_unit_test(names_mean_their_nearest_declaration),
        cmocka_unit_test(labels_have_scopes_of_their_own),
        cmocka_unit_test(declarators_read_inside_out),
        cmocka_unit_test(expressions_have_shapes),
        cmocka_unit_test(a_bad_declaration_is_skipped_alone),
        cmocka_unit_test(a_call_is_outlined_unless_it_must_stay),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
