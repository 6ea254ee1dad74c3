// Writes isl's tree of loops. A temporary is declared in the innermost loop that its values stay
// in.
#include "loops/code/writer.h"
#include "loops/motion.h"

#include <isl/id.h>
#include <string.h>

static void write_node(Writer *writer, isl_ast_node *node);

static bool has_variable(const Variables *variables, const CVariable *variable) {
    LIST_EACH (each, variables)
        if (*each == variable)
            return true;
    return false;
}

static bool uses(const Order *order, Branch branch, const CVariable *variable) {
    EACH_PIECE (piece, order, branch)
        LIST_EACH (access, &piece->statement->accesses)
            if (access->array->object->variable == variable &&
                (access->array->variable || access->array->is_declared_within))
                return true;
    return false;
}

static bool is_private_to(Writer *writer, Branch loop, const CVariable *variable) {
    Freedom freedom = loop_freedom(writer->order, &writer->judgement, loop);
    bool is = false;
    LIST_EACH (array, &freedom.privates)
        is |= (*array)->variable == variable;
    freedom_free(&freedom);
    return is;
}

bool is_declared_in(Writer *writer, Branch branch, const CVariable *variable) {
    EACH_BRANCH (child, writer->order, branch)
        if (uses(writer->order, child, variable) &&
            !(branch_is_loop(writer->order, child) && is_private_to(writer, child, variable)))
            return true;
    return false;
}

static Branch branch_at(isl_ast_node *mark, bool *is_head) {
    isl_id *id = isl_ast_node_mark_get_id(mark);
    Branch branch = *(const Branch *)isl_id_get_user(id);
    *is_head = strcmp(isl_id_get_name(id), "head") == 0;
    isl_id_free(id);
    return branch;
}

static const Statement *statement_at(isl_ast_expr *call) {
    isl_ast_expr *callee = isl_ast_expr_op_get_arg(call, 0);
    isl_id *id = isl_ast_expr_get_id(callee);
    const Piece *piece = isl_id_get_user(id);
    isl_id_free(id);
    isl_ast_expr_free(callee);
    return piece->statement;
}

// The variable that a node sets, if it is the statement that declared it; or NULL.
static const CVariable *declared_by(const Writer *writer, isl_ast_node *node) {
    if (isl_ast_node_get_type(node) != isl_ast_node_user || writer->hides_counters)
        return NULL;
    isl_ast_expr *call = isl_ast_node_user_get_expr(node);
    const Statement *statement = statement_at(call);
    isl_ast_expr_free(call);
    return statement->term->kind == TERM_DECLARATION && !statement->lodgings.count
               ? statement->term->variable
               : NULL;
}

static void write_user(Writer *writer, isl_ast_node *node, bool declares) {
    isl_ast_expr *call = isl_ast_node_user_get_expr(node);
    write_statement(writer, statement_at(call), call, declares);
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

// Uses up the node.
static void write_scope(Writer *writer, Branch branch, isl_ast_node *node) {
    Variables before = writer->owed, here = {0}, owed = {0};
    const OpenLoop *level = branch.depth ? &writer->levels[branch.depth - 1] : NULL;
    isl_ast_node_list *children = children_of(node);
    LIST_EACH (variable, &before)
        LIST_ADD(&owed, *variable);
    for (size_t i = 0; level && level->is_marked && i < level->freedom.privates.count; i++)
        if (!has_variable(&owed, level->freedom.privates.items[i]->variable))
            LIST_ADD(&owed, level->freedom.privates.items[i]->variable);
    writer->owed = (Variables){0};
    LIST_EACH (variable, &owed) {
        if (!is_declared_in(writer, branch, *variable))
            LIST_ADD(&writer->owed, *variable);
        else if (declarer_of(writer, children, *variable) < 0)
            write_declaration(writer, *variable);
        else
            LIST_ADD(&here, *variable);
    }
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
    isl_ast_node_free(node);
    LIST_FREE(&here);
    LIST_FREE(&owed);
    LIST_FREE(&writer->owed);
    writer->owed = before;
}

static bool may_declare(const Writer *writer) {
    LIST_EACH (array, &writer->nest->arrays)
        if ((*array)->is_temporary || (*array)->is_declared_within)
            return true;
    return false;
}

static bool needs_braces(const Writer *writer, isl_ast_node *node) {
    enum isl_ast_node_type type = isl_ast_node_get_type(node);
    if (type == isl_ast_node_user) {
        isl_ast_expr *call = isl_ast_node_user_get_expr(node);
        bool is_plain = statement_at(call)->term->kind != TERM_IF;
        isl_ast_expr_free(call);
        return !is_plain;
    }
    if (type != isl_ast_node_mark || may_declare(writer))
        return type != isl_ast_node_for || isl_ast_node_for_is_degenerate(node);
    isl_ast_node *inner = isl_ast_node_mark_get_node(node);
    bool needs = needs_braces(writer, inner);
    isl_ast_node_free(inner);
    return needs;
}

static void write_indented(Writer *writer, isl_ast_node *body) {
    writer->indent++;
    write_node(writer, body);
    writer->indent--;
}

static void write_for(Writer *writer, isl_ast_node *node) {
    isl_ast_expr *iterator = isl_ast_node_for_get_iterator(node);
    isl_id *id = isl_ast_expr_get_id(iterator);
    OpenLoop *level = isl_id_get_user(id);
    isl_id_free(id);
    isl_ast_expr_free(iterator);
    isl_ast_node *body = isl_ast_node_for_get_body(node);
    const char *start =
        phrase_of(writer, isl_ast_node_for_get_init(node), level->counts_down ? -1 : 1, 0).text;
    bool was_in_parallel = writer->is_in_parallel, has_braces = true;
    if (isl_ast_node_for_is_degenerate(node)) {
        write_line(writer, "{");
        write_line(writer, "%sconst long %s = %s;", writer->unit, level->name, start);
    } else {
        const char *keyword = write_marks(writer, level),
                   *step = phrase_of(writer, isl_ast_node_for_get_inc(node), 1, 0).text;
        char sign = level->counts_down ? '-' : '+';
        has_braces = needs_braces(writer, body);
        write_line(writer, "%s (long %s = %s; %s; %s%s)%s", keyword, level->name, start,
                   loop_condition(writer, level, isl_ast_node_for_get_cond(node)), level->name,
                   strcmp(step, "1") == 0 ? FORMAT(writer, "%c%c", sign, sign)
                                          : FORMAT(writer, " %c= %s", sign, step),
                   has_braces ? " {" : "");
    }
    write_indented(writer, body);
    if (has_braces)
        write_line(writer, "}");
    writer->is_in_parallel = was_in_parallel;
    level->is_marked = false;
}

static void write_if(Writer *writer, isl_ast_node *node, const char *prefix) {
    isl_ast_node *yes = isl_ast_node_if_get_then_node(node);
    isl_ast_node *no = isl_ast_node_if_has_else_node(node) == isl_bool_true
                           ? isl_ast_node_if_get_else_node(node)
                           : NULL;
    bool has_braces = no || *prefix || needs_braces(writer, yes);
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

// A loop of one iteration leaves no `for`, and what it declares then needs a block.
static bool needs_own_block(Writer *writer, Branch loop, isl_ast_node *inner) {
    bool declares = false;
    LIST_EACH (variable, &writer->owed)
        declares |= is_declared_in(writer, loop, *variable);
    return declares && isl_ast_node_get_type(inner) != isl_ast_node_for;
}

static void write_mark(Writer *writer, isl_ast_node *node) {
    bool is_head;
    Branch loop = branch_at(node, &is_head);
    OpenLoop *level = &writer->levels[loop.depth - 1];
    isl_ast_node *inner = isl_ast_node_mark_get_node(node);
    if (is_head) {
        *level = (OpenLoop){loop, name_for_loop(writer, loop), counts_down(writer->order, loop),
                            .freedom = loop_freedom(writer->order, &writer->judgement, loop)};
        level->is_bare = needs_own_block(writer, loop, inner);
        write_node(writer, inner);
        freedom_free(&level->freedom);
        return;
    }
    if (level->is_bare)
        write_line(writer, "{");
    writer->indent += level->is_bare;
    write_scope(writer, loop, inner);
    writer->indent -= level->is_bare;
    if (level->is_bare)
        write_line(writer, "}");
}

// Uses up the node.
static void write_node(Writer *writer, isl_ast_node *node) {
    enum isl_ast_node_type type = isl_ast_node_get_type(node);
    if (type == isl_ast_node_for)
        write_for(writer, node);
    else if (type == isl_ast_node_if)
        write_if(writer, node, "");
    else if (type == isl_ast_node_mark)
        write_mark(writer, node);
    else if (type == isl_ast_node_user)
        write_user(writer, node, false);
    isl_ast_node_list *children = type == isl_ast_node_block ? children_of(node) : NULL;
    for (int i = 0; children && i < isl_ast_node_list_size(children); i++)
        write_node(writer, isl_ast_node_list_get_at(children, i));
    isl_ast_node_list_free(children);
    isl_ast_node_free(node);
}

void write_loops(Writer *writer, isl_ast_node *tree) {
    LIST_EACH (local, &writer->locals)
        LIST_ADD(&writer->owed, local->variable);
    write_scope(writer, order_root(writer->order), isl_ast_node_copy(tree));
    LIST_FREE(&writer->owed);
}
