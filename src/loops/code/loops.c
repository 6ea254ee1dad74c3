// Writes isl's tree of loops. A temporary is declared in the innermost loop that its values stay
// in.
#include "loops/code/writer.h"
#include "loops/motion.h"

#include <string.h>

static void write_node(Writer *writer, isl_ast_node *node);

static bool has_variable(const Variables *variables, const CVariable *variable) {
    LIST_EACH (each, variables)
        if (*each == variable)
            return true;
    return false;
}

static bool uses(const Statement *statement, const CVariable *variable) {
    LIST_EACH (access, &statement->accesses)
        if (access->array->object->variable == variable &&
            (access->array->variable || access->array->is_declared_within))
            return true;
    return false;
}

static bool is_private_to(Writer *writer, Branch loop, const CVariable *variable) {
    Freedom freedom = loop_freedom(writer->order, writer->judgement, loop);
    bool is = false;
    LIST_EACH (array, &freedom.privates)
        is |= (*array)->variable == variable;
    freedom_free(&freedom);
    return is;
}

typedef struct {
    Writer *writer;
    const CVariable *variable;
    bool is_used;
} Search;

static isl_bool find_use(isl_ast_node *node, void *context) {
    Search *search = context;
    enum isl_ast_node_type type = isl_ast_node_get_type(node);
    search->is_used |=
        type == isl_ast_node_user && uses(tree_piece(node)->statement, search->variable);
    return isl_bool_ok(
        !search->is_used &&
        !(type == isl_ast_node_for &&
          is_private_to(search->writer, tree_loop(search->writer, node), search->variable)));
}

bool is_declared_around(Writer *writer, isl_ast_node *node, const CVariable *variable) {
    Search search = {writer, variable, false};
    isl_ast_node_foreach_descendant_top_down(node, find_use, &search);
    return search.is_used;
}

// The variable that a node sets, if it is the statement that declared it; or NULL.
static const CVariable *declared_by(const Writer *writer, isl_ast_node *node) {
    if (isl_ast_node_get_type(node) != isl_ast_node_user || writer->hides_counters)
        return NULL;
    const Statement *statement = tree_piece(node)->statement;
    return statement->term->kind == TERM_DECLARATION && !statement->lodgings.count
               ? statement->term->variable
               : NULL;
}

static void write_user(Writer *writer, isl_ast_node *node, bool declares) {
    isl_ast_expr *call = isl_ast_node_user_get_expr(node);
    write_statement(writer, tree_piece(node)->statement, call, declares);
    isl_ast_expr_free(call);
}

static isl_ast_node_list *children_of(isl_ast_node *node) {
    return isl_ast_node_get_type(node) == isl_ast_node_block
               ? isl_ast_node_block_get_children(node)
               : isl_ast_node_list_from_ast_node(isl_ast_node_copy(node));
}

// The index of the child that can declare it, as the user did; or -1.
static int declarer_of(const Writer *writer, isl_ast_node_list *children,
                       const CVariable *variable) {
    for (int i = 0; i < isl_ast_node_list_size(children); i++) {
        isl_ast_node *child = isl_ast_node_list_get_at(children, i);
        bool is_statement = isl_ast_node_get_type(child) == isl_ast_node_user,
             declares = declared_by(writer, child) == variable;
        isl_ast_node_free(child);
        if (declares || !is_statement)
            return declares ? i : -1;
    }
    return -1;
}

// Sorts what is owed, with a marked loop's privates, into what the body declares and what it passes
// on.
static Variables settle_debts(Writer *writer, const OpenLoop *level, isl_ast_node *body) {
    Variables owed = {0}, here = {0};
    LIST_EACH (variable, &writer->owed)
        LIST_ADD(&owed, *variable);
    for (size_t i = 0; level && level->is_marked && i < level->freedom.privates.count; i++)
        if (!has_variable(&owed, level->freedom.privates.items[i]->variable))
            LIST_ADD(&owed, level->freedom.privates.items[i]->variable);
    writer->owed = (Variables){0};
    LIST_EACH (variable, &owed) {
        Variables *list = is_declared_around(writer, body, *variable) ? &here : &writer->owed;
        LIST_ADD(list, *variable);
    }
    LIST_FREE(&owed);
    return here;
}

static void write_scope(Writer *writer, isl_ast_node *body, Variables here) {
    isl_ast_node_list *children = children_of(body);
    LIST_EACH (variable, &here)
        if (declarer_of(writer, children, *variable) < 0)
            write_declaration(writer, *variable);
    for (int i = 0; i < isl_ast_node_list_size(children); i++) {
        isl_ast_node *child = isl_ast_node_list_get_at(children, i);
        const CVariable *variable = declared_by(writer, child);
        if (has_variable(&here, variable) && declarer_of(writer, children, variable) == i)
            write_user(writer, child, true);
        else
            write_node(writer, isl_ast_node_copy(child));
        isl_ast_node_free(child);
    }
    isl_ast_node_list_free(children);
    LIST_FREE(&here);
    LIST_FREE(&writer->owed);
}

static bool needs_braces(isl_ast_node *node) {
    if (isl_ast_node_get_type(node) == isl_ast_node_user)
        return tree_piece(node)->statement->term->kind == TERM_IF ||
               tree_piece(node)->statement->has_loop;
    if (isl_ast_node_get_type(node) != isl_ast_node_for)
        return true;
    return isl_ast_node_for_is_degenerate(node);
}

static void write_indented(Writer *writer, isl_ast_node *body) {
    writer->indent++;
    write_node(writer, body);
    writer->indent--;
}

static bool counts_down(const Order *order, Branch loop) {
    bool falls = false;
    EACH_PIECE (piece, order, loop) {
        Slope slope = slope_of(piece->axes[loop.depth - 1].value);
        for (int i = 0; i < MOST_LOOPS; i++) {
            if (slope.by[i] > 0)
                return false;
            falls |= slope.by[i] < 0;
        }
    }
    return falls;
}

static const char *head_of(Writer *writer, const OpenLoop *level, isl_ast_node *node) {
    const char *start =
        phrase_of(writer, isl_ast_node_for_get_init(node), level->counts_down ? -1 : 1, 0).text;
    if (isl_ast_node_for_is_degenerate(node))
        return FORMAT(writer, "const long %s = %s;", level->name, start);
    const char *step = phrase_of(writer, isl_ast_node_for_get_inc(node), 1, 0).text;
    char sign = level->counts_down ? '-' : '+';
    return FORMAT(writer, "(long %s = %s; %s; %s%s)", level->name, start,
                  loop_condition(writer, level, isl_ast_node_for_get_cond(node)), level->name,
                  strcmp(step, "1") == 0 ? FORMAT(writer, "%c%c", sign, sign)
                                         : FORMAT(writer, " %c= %s", sign, step));
}

static void write_for(Writer *writer, isl_ast_node *node) {
    Branch loop = tree_loop(writer, node);
    OpenLoop *level = &writer->levels[loop.depth - 1];
    *level = (OpenLoop){loop, name_for_loop(writer, loop), counts_down(writer->order, loop),
                        .freedom = loop_freedom(writer->order, writer->judgement, loop)};
    isl_ast_node *body = isl_ast_node_for_get_body(node);
    bool was_in_parallel = writer->is_in_parallel, is_once = isl_ast_node_for_is_degenerate(node);
    const char *keyword = is_once ? NULL : write_marks(writer, level);
    Variables owed = writer->owed, here = settle_debts(writer, level, body);
    bool has_braces = is_once || here.count || needs_braces(body);
    write_line(writer, "%s",
               is_once ? "{"
                       : FORMAT(writer, "%s %s%s", keyword, head_of(writer, level, node),
                                has_braces ? " {" : ""));
    writer->indent++;
    if (is_once)
        write_line(writer, "%s", head_of(writer, level, node));
    write_scope(writer, body, here);
    writer->indent--;
    if (has_braces)
        write_line(writer, "}");
    writer->owed = owed;
    writer->is_in_parallel = was_in_parallel;
    level->name = NULL;
    freedom_free(&level->freedom);
    isl_ast_node_free(body);
}

static void write_if(Writer *writer, isl_ast_node *node, const char *prefix) {
    isl_ast_node *yes = isl_ast_node_if_get_then_node(node);
    isl_ast_node *no = isl_ast_node_if_has_else_node(node) == isl_bool_true
                           ? isl_ast_node_if_get_else_node(node)
                           : NULL;
    bool has_braces = no || *prefix || needs_braces(yes);
    write_line(writer, "%sif (%s)%s", prefix,
               phrase_of(writer, isl_ast_node_if_get_cond(node), 1, 0).text,
               has_braces ? " {" : "");
    write_indented(writer, yes);
    if (no && isl_ast_node_get_type(no) == isl_ast_node_if) {
        write_if(writer, no, "} else ");
        isl_ast_node_free(no);
        return;
    }
    if (no) {
        write_line(writer, "} else {");
        write_indented(writer, no);
    }
    if (has_braces)
        write_line(writer, "}");
}

// Uses up the node.
static void write_node(Writer *writer, isl_ast_node *node) {
    enum isl_ast_node_type type = isl_ast_node_get_type(node);
    if (type == isl_ast_node_for)
        write_for(writer, node);
    else if (type == isl_ast_node_if)
        write_if(writer, node, "");
    else if (type == isl_ast_node_user)
        write_user(writer, node, false);
    isl_ast_node_list *children = type == isl_ast_node_block ? children_of(node) : NULL;
    for (int i = 0; children && i < isl_ast_node_list_size(children); i++)
        write_node(writer, isl_ast_node_list_get_at(children, i));
    isl_ast_node_list_free(children);
    isl_ast_node_free(node);
}

void write_loops(Writer *writer, isl_ast_node *tree) {
    Variables locals = {0};
    LIST_EACH (local, &writer->locals)
        LIST_ADD(&locals, local->variable);
    writer->owed = locals;
    write_scope(writer, tree, settle_debts(writer, NULL, tree));
    LIST_FREE(&locals);
}
