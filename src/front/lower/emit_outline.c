// Makes a task a function of its own. Its captures travel in a struct, and arrive as parameters
// under the user's names, which keeps `restrict` in force and lets a debugger find them:
//
//     struct __heddle_captures_7 {
//         long __context; unsigned long __bound_3_1; void *__3; int *__4;
//     };
//     static void f__heddle_body_7(long __heddle_context, unsigned long __heddle_bound_3_1,
//                                  double (*restrict grid)[__heddle_bound_3_1], int *total) { ... }

#include "front/lower/emit.h"

// The four places where the captures are listed.
typedef enum {
    AS_MEMBERS,
    AS_VALUES,
    AS_PARAMETERS,
    AS_ARGUMENTS,
} Listing;

typedef struct {
    Emitter *emitter;
    Task *task;
    Listing listing;
    const char *captures; // for arguments
} List;

// Each loop piece runs as one strand if it spawns nothing, so one look-up serves it. A marked
// iteration is a strand of its own.
bool task_hoists_view(const Emitter *emitter, const Task *task, const Symbol *reducer) {
    return task->kind == TASK_LOOP && !task->first_spawn &&
           !emitter->lowering->options.marks_iterations &&
           !type_is_variably_modified(reducer->type) && symbol_list_has(task->reducers, reducer);
}

// The object, followed `level` pointers or arrays down.
static void emit_path(Emitter *emitter, Symbol *symbol, unsigned level) {
    emit(emitter, symbol->kind == SYMBOL_TYPEDEF ? "(*($r *)&(void *){\"\"})" : "$r", symbol);
    for (; level; level--)
        emit(emitter, "[0]");
}

static void list_bound(List list, Symbol *symbol, unsigned level) {
    Emitter *emitter = list.emitter;
    if (list.listing == AS_MEMBERS) {
        emit(emitter, "unsigned long __bound_$u_$u;", symbol->id, level);
    } else if (list.listing == AS_PARAMETERS) {
        emit(emitter, ", unsigned long __heddle_bound_$u_$u", symbol->id, level);
    } else if (list.listing == AS_ARGUMENTS) {
        emit(emitter, ", $s->__bound_$u_$u", list.captures, symbol->id, level);
    } else {
        emit(emitter, ", sizeof(");
        emit_path(emitter, symbol, level);
        emit(emitter, ") / (sizeof(");
        emit_path(emitter, symbol, level + 1);
        emit(emitter, ") ?: 1)");
    }
}

static void list_variable(List list, Symbol *symbol) {
    Emitter *emitter = list.emitter;
    bool is_copied = task_copies(emitter->lowering, list.task, symbol);
    bool is_erased = type_is_variably_modified(symbol->type);
    if (list.listing == AS_MEMBERS) {
        if (is_erased)
            emit(emitter, "void *__$u;", symbol->id);
        else
            emit(emitter, "$T $s__$u;", symbol, is_copied ? "" : "*", symbol->id);
    } else if (list.listing == AS_PARAMETERS) {
        emit(emitter, ",");
        emit_type_with_bounds(emitter, symbol);
        emit(emitter, "$s$s", is_copied ? "" : "*", symbol->name->text);
    } else if (list.listing == AS_ARGUMENTS) {
        emit(emitter, ", $s->__$u", list.captures, symbol->id);
    } else {
        emit(emitter, ", $s$s$r", is_erased ? "(void *)" : "", is_copied ? "" : "&", symbol);
    }
}

// With no call and no other way to a reducer, nothing else can touch the view, and the compiler may
// keep it in a register.
static void list_view(List list, Symbol *reducer) {
    Emitter *emitter = list.emitter;
    unsigned id = reducer->id;
    bool is_unaliased = !list.task->has_calls && !list.task->has_unnamed_reducers;
    if (list.listing == AS_MEMBERS)
        emit(emitter, "$T *__key_$u; unsigned long __alignment_$u;", reducer, id, id);
    else if (list.listing == AS_PARAMETERS)
        emit(emitter, ", $T *$s __heddle_view_$u", reducer, is_unaliased ? "__restrict" : "", id);
    else if (list.listing == AS_VALUES)
        emit(emitter, ", &$r, __alignof__($r)", reducer, reducer);
    else
        emit(emitter,
             ", __heddle_view($s->__key_$u, sizeof($T), $s->__alignment_$u, &__heddle_monoid_$u, "
             "__heddle_epoch)",
             list.captures, id, reducer, list.captures, id,
             emit_monoid(emitter, reducer->type->reducer));
}

static void list_captures(List list) {
    for (SymbolList *capture = list.task->captures; capture; capture = capture->next) {
        unsigned level = 0;
        for (Type *type = capture->symbol->type; type; type = type_target(type), level++)
            if (type->is_variable)
                list_bound(list, capture->symbol, level);
        if (capture->symbol->kind != SYMBOL_TYPEDEF)
            list_variable(list, capture->symbol);
    }
    for (SymbolList *reducer = list.task->reducers; reducer; reducer = reducer->next)
        if (task_hoists_view(list.emitter, list.task, reducer->symbol))
            list_view(list, reducer->symbol);
}

// The first member is a loop's stride, or the frame of an inlet's procedure.
static const char *context_type(const Task *task) {
    return task->kind == TASK_LOOP ? "long" : "void *";
}

void emit_captures_value(Emitter *emitter, Task *task) {
    bool needs_frame = task->kind == TASK_INLET && targets_scheduler(emitter);
    emit(emitter, task->kind == TASK_LOOP ? "{ __heddle_stride" : needs_frame ? "{ $F" : "{ 0");
    list_captures((List){emitter, task, AS_VALUES, NULL});
    emit(emitter, "}");
}

void emit_outlined_call(Emitter *emitter, Task *task, const char *captures) {
    emit(emitter, "$f__heddle_body_$u($s->__context", task->id, captures);
    list_captures((List){emitter, task, AS_ARGUMENTS, captures});
}

static void emit_own_parameters(Emitter *emitter, const Task *task) {
    if (task->kind == TASK_LOOP)
        emit(emitter, ", unsigned long __heddle_low, unsigned long __heddle_high");
    if (task->kind != TASK_INLET)
        return;
    for (Symbol *parameter = task->node->symbol->type->parameters; parameter;
         parameter = parameter->next)
        emit(emitter, ", $T $s", parameter, parameter->name ? parameter->name->text : "");
}

static void emit_captured_typedefs(Emitter *emitter, const Task *task) {
    for (SymbolList *capture = task->captures; capture; capture = capture->next) {
        if (capture->symbol->kind != SYMBOL_TYPEDEF)
            continue;
        emit(emitter, "typedef");
        emit_type_with_bounds(emitter, capture->symbol);
        emit(emitter, "$s;", capture->symbol->name->text);
    }
}

void emit_outlined(Emitter *emitter, Task *task) {
    Aside aside;
    const Token *keyword = task->kind == TASK_LOOP ? task->node->op : task->node->first;
    aside_begin(emitter, &aside, keyword);
    emit(emitter, "struct __heddle_captures_$u { $s __context;", task->id, context_type(task));
    list_captures((List){emitter, task, AS_MEMBERS, NULL});
    emit(emitter, "}; static");
    emit_inherited_attributes(emitter);
    if (task->first_spawn && targets_scheduler(emitter))
        emit(emitter, "__attribute__((__noinline__))");
    if (task->kind == TASK_INLET)
        emit_type(emitter, task->node->symbol->type->base);
    else
        emit(emitter, "void");
    emit(emitter, "$f__heddle_body_$u($s __heddle_context", task->id, context_type(task));
    list_captures((List){emitter, task, AS_PARAMETERS, NULL});
    emit_own_parameters(emitter, task);
    emit(emitter, ") {");
    emitter->at.task = task;
    emit_captured_typedefs(emitter, task);
    emit_task_state(emitter);
    if (task->kind == TASK_LOOP)
        emit_iterations(emitter, task);
    else
        emit_region(emitter, task->region);
    emit(emitter, "}");
    aside_end(emitter, &aside);
}
