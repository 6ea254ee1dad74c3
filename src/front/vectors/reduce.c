// The __sec_reduce family. Each becomes a statement expression, so it can stand wherever a call
// can, and is evaluated just when the call would be.
#include "front/vectors/nest.h"

typedef struct {
    Pass *pass;
    const Builtin *builtin;
    Node *call, *operand;
    Nest nest;
    unsigned result; // its id
} Reduction;

static void write_loops(const Reduction *reduction, const char *op) {
    Arena *arena = &reduction->pass->unit->arena;
    nest_write_loops(&reduction->nest, arena_format(arena, " reduction(%s: " GENERATED_NAME ")", op,
                                                    reduction->result));
}

// A sum of bools is a count. In C++ no expression can pick its type, so vectors.c declares
// overloads.
static void write_type(Pass *pass, const Builtin *builtin, Node *operand) {
    if (builtin->kind != BUILTIN_FOLD || *builtin->op != '+') {
        generate_type(pass, operand);
    } else if (pass->options.is_cxx) {
        generate(pass, "__typeof__(::__heddle_summed($t))", operand);
    } else {
        generate(pass, "__typeof__(__extension__ _Generic((");
        generate_type(pass, operand);
        generate(pass, ")0, _Bool: 0, default: (");
        generate_type(pass, operand);
        generate(pass, ")0))");
    }
}

static void write_fold(Reduction *reduction) {
    Pass *pass = reduction->pass;
    const Builtin *builtin = reduction->builtin;
    if (builtin->test) {
        generate(pass, "int $v = $s;", reduction->result, builtin->identity);
    } else if (*builtin->op == '+') {
        write_type(pass, builtin, reduction->operand);
        generate(pass, "$v = 0;", reduction->result);
    } else {
        generate_declaration(pass, reduction->operand, reduction->result, builtin->identity);
    }
    write_loops(reduction, builtin->op);
    generate(pass, "$v $s= ($n) $s;", reduction->result, builtin->op, reduction->operand,
             builtin->test ? builtin->test : "");
}

// Sets a variable to the least or greatest value of its type, which only the host knows. So each
// line must compile for any type, though it is meant for some.
static void write_limit(Pass *pass, unsigned id, bool is_least) {
    generate(pass, "if (__builtin_classify_type($v) == 8) $v = $s__builtin_inff();", id, id,
             is_least ? "-" : "");
    generate(pass, "else if ((__typeof__($v))-1 > 0) $v = $s;", id, id, is_least ? "0" : "-1");
    generate(pass, "else { $v = 1ULL << (8 * sizeof $v - 2) % 64;", id, id);
    generate(pass, "if (sizeof $v > 8) $v = $v * (1ULL << 32) * (1ULL << 32);", id, id, id);
    generate(pass, is_least ? "$v = -$v - $v; }" : "$v = $v - 1 + $v; }", id, id, id);
}

static void write_extreme(Reduction *reduction) {
    Pass *pass = reduction->pass;
    const char *op = reduction->builtin->op;
    unsigned result = reduction->result, element = ++pass->last_id;
    generate_declaration(pass, reduction->operand, result, "0");
    write_limit(pass, result, *op == '>');
    // clang starts its lanes at a finite value, which would beat an infinite element. It vectorises
    // what it can of this loop unasked.
    reduction->nest.is_ordered |= pass->options.for_clang;
    write_loops(reduction, *op == '>' ? "max" : "min");
    generate(pass, "{ __typeof__($v) $v = ($n);", result, element, reduction->operand);
    generate(pass, "$v = $v $s $v ? $v : $v; }", result, element, op, result, element, result);
}

static void write_position(Reduction *reduction) {
    Pass *pass = reduction->pass;
    unsigned result = reduction->result, best = ++pass->last_id, element = ++pass->last_id;
    generate_declaration(pass, reduction->operand, best, "0");
    generate(pass, "long $v = -1;", result);
    reduction->nest.is_ordered = true;
    nest_write_loops(&reduction->nest, "");
    generate(pass, "{ __typeof__($v) $v = ($n);", best, element, reduction->operand);
    generate(pass, "if ($v < 0 || $v $s $v) { $v = $v; $v = $v; } }", result, element,
             reduction->builtin->op, best, best, element, result,
             reduction->nest.dimensions[0].counter);
}

static void write_general_for_type(Pass *pass, Node *call) {
    generate(pass, "($t)($t, $t)", call->last_child, node_child(call, 1), node_child(call, 2));
}

static void write_general(Reduction *reduction) {
    Pass *pass = reduction->pass;
    Node *call = reduction->call;
    generate(pass, "__typeof__(");
    write_general_for_type(pass, call);
    generate(pass, ") $v = ($n);", reduction->result, call_arguments(call));
    nest_prepare(&reduction->nest, call->last_child);
    reduction->nest.is_ordered = true;
    nest_write_loops(&reduction->nest, "");
    generate(pass, "$v = ($n)($v, $n);", reduction->result, call->last_child, reduction->result,
             reduction->operand);
}

static unsigned indirections(const Type *type) {
    unsigned count = 0;
    for (; type_target(type); type = type->base)
        count++;
    return count;
}

// Programs give either the variable or its address, and the function takes the address.
static bool is_address(Node *target, Node *function) {
    const Type *callee = type_callee(function->type);
    if (node_is_operator(node_inner(target), NODE_UNARY, '&') || type_is(target->type, TYPE_ARRAY))
        return true;
    return type_target(target->type) &&
           (!callee || !callee->parameters ||
            indirections(target->type) >= indirections(callee->parameters->type));
}

static void write_mutating(Reduction *reduction) {
    Pass *pass = reduction->pass;
    Node *target = call_arguments(reduction->call), *function = reduction->call->last_child;
    if (pass->options.is_cxx) // where the function may take a reference
        generate(pass, "auto &&$v = ($n);", reduction->result, target);
    else
        generate(pass, "__auto_type $v = $s($n);", reduction->result,
                 is_address(target, function) ? "" : "&", target);
    nest_prepare(&reduction->nest, function);
    reduction->nest.is_ordered = true;
    nest_write_loops(&reduction->nest, "");
    generate(pass, "($n)($v, $n); (void)", function, reduction->result, reduction->operand);
}

void reduce_write(Pass *pass, const Builtin *builtin, Node *call) {
    static void (*const writers[])(Reduction *) = {
        [BUILTIN_FOLD] = write_fold,       [BUILTIN_TEST] = write_fold,
        [BUILTIN_EXTREME] = write_extreme, [BUILTIN_POSITION] = write_position,
        [BUILTIN_GENERAL] = write_general, [BUILTIN_MUTATING] = write_mutating,
    };
    Node *operand = builtin_operand(builtin, call);
    Reduction reduction = {pass, builtin, call, operand, {0}, ++pass->last_id};
    generate(pass, "(__extension__({");
    reduction.nest = nest_begin(pass, call, facts_of(operand).rank);
    nest_prepare(&reduction.nest, operand);
    writers[builtin->kind](&reduction);
    generate(pass, "$v; }))", reduction.result);
}

void reduce_write_for_type(Pass *pass, const Builtin *builtin, Node *call) {
    if (builtin->kind == BUILTIN_GENERAL) {
        write_general_for_type(pass, call);
    } else if (builtin->kind == BUILTIN_FOLD || builtin->kind == BUILTIN_EXTREME) {
        generate(pass, "((");
        write_type(pass, builtin, call->last_child);
        generate(pass, ")0)");
    } else {
        generate(pass, builtin->kind == BUILTIN_TEST       ? "0"
                       : builtin->kind == BUILTIN_POSITION ? "0L"
                                                           : "((void)0)");
    }
}
