// Splits a spawn into its operands, which the parent evaluates, and the call that the child makes.
#include "front/cxx/cxx.h"

#include <string.h>

enum {
    HINT_STEP = 256 // see include/heddle/cxx/operands.h
};

typedef struct {
    Span span;
    const char *text;    // in place of the span; or NULL
    int hint;            // as in include/heddle/cxx/operands.h
    const char *wrapper; // a function to put around it; or NULL
    bool is_pack;
    const char *converter; // one to put around that; or NULL
} Operand;

typedef struct {
    Cxx *cxx;
    LIST(Operand) operands;
    Text call;            // over the operands' names
    const Token *callee;  // its name, if it has one
    const char *typed;    // a name whose type tells the parameters; or NULL
    const Token *generic; // the parameters of a generic lambda that is called; or NULL
    bool is_late;         // an operand has calls, whose temporaries must last as long as the child
    bool needs_probe;
    bool asks_host; // for the parameters of the member that is called
    size_t object;  // the operand whose member that is
} Spawn;

// Grouping parentheses are no call.
static bool has_call(Span span) {
    for (const Token *token = span.first; token < span.end; token++) {
        int before = token > span.first ? token[-1].kind : 0;
        if (token->kind == '{' ||
            (token->kind == '(' &&
             (before == TOKEN_IDENTIFIER || before == '>' || before == ')' || before == ']')))
            return true;
    }
    return false;
}

static void add_operand(Spawn *spawn, Operand operand) {
    size_t number = spawn->operands.count;
    text_print(&spawn->call, " static_cast<decltype(__heddle_%zu)>(__heddle_%zu)%s", number, number,
               operand.is_pack ? "..." : "");
    spawn->is_late |= has_call(operand.span);
    spawn->needs_probe |=
        operand.hint == 'V' || operand.hint == 'U' || operand.hint < 0 || operand.hint > HINT_STEP;
    LIST_ADD(&spawn->operands, operand);
}

static void add_text(Spawn *spawn, Span span) {
    for (const Token *token = span.first; token < span.end; token++)
        if (cxx_mark(spawn->cxx, token)->instead && token + 1 == span.end)
            return text_print(&spawn->call, " %s", cxx_mark(spawn->cxx, token)->instead);
    text_print(&spawn->call, " %s", cxx_spell(spawn->cxx, span));
}

// The token after a name such as `::a::b<c>`; or `first` if there is none. `last` gets its last
// word.
static const Token *skip_name(const Cxx *cxx, const Token *first, const Token **last) {
    const Token *token = first;
    for (;;) {
        while (token->kind == ':' || token->kind == '~' || is_among(token, "template typename"))
            token++;
        if (token_is(token, "operator") && token[1].kind && cxx_skip(cxx, token + 1)->kind == '(') {
            *last = token;
            return cxx_skip(cxx, token + 1);
        }
        if (!is_plain_name(token))
            return first;
        *last = token++;
        token = token->kind == '<' && cxx_skip_term(cxx, token) > token + 1
                    ? cxx_skip_term(cxx, token)
                    : token;
        if (!is_scope_operator(token))
            return token;
    }
}

// These would lose their meaning as the arguments of a template: 0 as a pointer, or an overloaded
// name.
static bool is_literal(const Cxx *cxx, Span span) {
    const Token *name = NULL, *first = span.first;
    if (span.end == first + 1 &&
        (first->kind == TOKEN_NUMBER || is_among(first, "__null nullptr true false")))
        return true;
    return skip_name(cxx, first + (first->kind == '&'), &name) == span.end && name &&
           cxx_is_function(cxx, name) && !cxx_is_variable(cxx, name) && !cxx_is_data(cxx, name) &&
           cxx_is_overloaded(cxx, name);
}

static void add_arguments(Spawn *spawn, const Token *open, bool is_of_object);

static void add_argument(Spawn *spawn, Span span, int hint, bool is_last, const char *converter) {
    Cxx *cxx = spawn->cxx;
    bool is_pack = span.end[-1].kind == TOKEN_ELLIPSIS;
    if (span.first->kind == '{')
        return add_arguments(spawn, span.first, false);
    if (is_literal(cxx, span) || span.first->kind == '.' || (is_pack && !is_last))
        return add_text(spawn, span);
    bool is_read = (hint == 'V' || hint == 'C') && cxx_find(cxx, span, TOKEN_STRING) == span.end;
    add_operand(spawn, (Operand){{span.first, span.end - is_pack},
                                 NULL,
                                 hint,
                                 is_read ? "__read" : NULL,
                                 is_pack,
                                 is_pack ? NULL : converter});
}

// Some text is written twice.
static void warn_of_guess(Cxx *cxx, const Token *callee, Span argument) {
    Place place = token_place(&cxx->tokens, argument.first);
    LIST_EACH (earlier, cxx->diagnostics)
        if (earlier->place.line == place.line && earlier->place.column == place.column)
            return;
    diagnostics_add(
        cxx->diagnostics, LEVEL_WARNING, place,
        "cannot tell whether this '%s' takes '%s' by value or by reference, so the "
        "child may change a copy or miss one; to share it, spawn a block, as in "
        "'cilk_spawn { f(x); }', and to copy it, spawn a lambda that captures it by value",
        callee->name->text, cxx_spell(cxx, argument))
        ->option = "cilk-argument";
}

static int hint_for(Spawn *spawn, Span argument, size_t index, size_t count, bool is_of_object) {
    if (spawn->generic)
        return cxx_hint_of(spawn->cxx, spawn->generic, index, count) ?: 'U';
    if (is_of_object)
        return -(int)index - 1;
    if (!spawn->callee || argument.first == argument.end)
        return 'U';
    Passing passing = cxx_passing(spawn->cxx, (Call){spawn->callee, count}, index, argument);
    if (passing.is_unsafe && !is_literal(spawn->cxx, argument))
        warn_of_guess(spawn->cxx, spawn->callee, argument);
    spawn->asks_host |= passing.asks_host;
    return passing.hint + (passing.asks_host ? HINT_STEP * ((int)index + 1) : 0);
}

static void add_arguments(Spawn *spawn, const Token *open, bool is_of_object) {
    Cxx *cxx = spawn->cxx;
    Span all = cxx_inside(cxx, open);
    size_t count = 0, index = 0;
    for (const Token *at = all.first; at < all.end;
         at = cxx_find_comma(cxx, (Span){at, all.end}) + 1)
        count++;
    text_print(&spawn->call, " %c", open->kind);
    for (Span each = {.first = all.first}; each.first < all.end;
         each.first = each.end + 1, index++) {
        each.end = cxx_find_comma(cxx, (Span){each.first, all.end});
        int hint = open->kind == '{' ? 'V' : hint_for(spawn, each, index, count, is_of_object);
        const char *converter =
            spawn->typed && open->kind == '(' && hint != 'R'
                ? arena_format(&cxx->arena, CXX "__convert<decltype(%s), %zu>", spawn->typed, index)
                : NULL;
        text_add(&spawn->call, index ? "," : "");
        if (each.first < each.end)
            add_argument(spawn, each, hint, each.end == all.end && open->kind == '(', converter);
    }
    text_print(&spawn->call, " %c", all.end->kind);
}

// Whether it is a primary expression and its suffixes. `member` gets the last, if that is `.` or
// `->`.
static bool is_postfix(const Cxx *cxx, Span span, const Token **member) {
    const Token *name, *token = span.first;
    if (token->kind == '[')
        token = cxx_skip(cxx, cxx_find(cxx, span, '{'));
    else
        token = token->kind == '(' ? cxx_skip(cxx, token) : skip_name(cxx, token, &name);
    *member = NULL;
    while (token > span.first && token < span.end) {
        bool is_member = token->kind == '.' || token->kind == TOKEN_ARROW;
        const Token *next = is_member ? skip_name(cxx, token + 1, &name) : cxx_skip(cxx, token);
        if (next == token + 1)
            return false;
        *member = is_member ? token : NULL;
        token = next;
    }
    return token == span.end && span.first < span.end;
}

// As in `(object.*pointer)`.
static const Token *find_pointer_to_member(const Cxx *cxx, Span callee) {
    if (callee.first->kind != '(' || cxx_skip(cxx, callee.first) != callee.end)
        return NULL;
    for (const Token *token = callee.first + 1; token + 2 < callee.end;
         token = cxx_skip(cxx, token))
        if ((token->kind == '.' || token->kind == TOKEN_ARROW) && token[1].kind == '*')
            return token;
    return NULL;
}

static void add_object(Spawn *spawn, Span object, const Token *access) {
    if (object.end == object.first + 1 && token_is(object.first, "this"))
        add_text(spawn, object);
    else
        add_operand(spawn, (Operand){object, .hint = access->kind == '.' ? 'R' : 'C',
                                     .wrapper = access->kind == '.' ? NULL : "__arrow"});
}

// Returns whether the callee is an object, whose type may tell its parameters.
static bool add_callee(Spawn *spawn, Span callee, const Token *member) {
    Cxx *cxx = spawn->cxx;
    const Token *pointer = find_pointer_to_member(cxx, callee);
    if (member) {
        spawn->object = spawn->operands.count;
        add_object(spawn, (Span){callee.first, member}, member);
        skip_name(cxx, member + 1, &spawn->callee);
        add_text(spawn, (Span){member, callee.end});
        return false;
    }
    if (pointer) {
        text_add(&spawn->call, " (");
        add_object(spawn, (Span){callee.first + 1, pointer}, pointer);
        add_text(spawn, (Span){pointer, pointer + 2});
        add_operand(spawn, (Operand){{pointer + 2, callee.end - 1}, .hint = 'F'});
        text_add(&spawn->call, " )");
        return true;
    }
    bool is_name = skip_name(cxx, callee.first, &spawn->callee) == callee.end;
    spawn->callee = is_name ? spawn->callee : NULL;
    bool is_object = is_name && callee.end == callee.first + 1 &&
                     (cxx_is_variable(cxx, spawn->callee) ||
                      (cxx_is_data(cxx, spawn->callee) && !cxx_is_function(cxx, spawn->callee)));
    if (is_object || (is_name && cxx_is_lone_function(cxx, spawn->callee)))
        spawn->typed = cxx_spell(cxx, callee);
    if (is_object || (callee.first->kind == '[' && callee.end[-1].kind == '}'))
        spawn->generic = cxx_generic_parameters(cxx, callee.first);
    if (is_name && !is_object) {
        add_text(spawn, callee);
        return false;
    }
    add_operand(spawn, (Operand){callee, .hint = 'F'});
    return true;
}

// Macros put a call in parentheses, or cast its result away.
static Span unwrap(const Cxx *cxx, Span call, bool is_assigned) {
    while (call.first->kind == '(') {
        const Token *next = cxx_skip(cxx, call.first);
        if (next == call.end && cxx_find_comma(cxx, cxx_inside(cxx, call.first)) == next - 1)
            call = cxx_inside(cxx, call.first);
        else if (!is_assigned && call.first[1].kind == TOKEN_VOID && next == call.first + 3)
            call.first = next;
        else
            break;
    }
    return call;
}

// Returns false, having added nothing, if it is no call.
static bool add_call(Spawn *spawn, Span call) {
    call = unwrap(spawn->cxx, call, spawn->operands.count);
    const Token *open =
                    call.end[-1].kind == ')' ? cxx_partner(spawn->cxx, call.end - 1) : call.first,
                *member;
    Span callee = {call.first, open};
    if (open <= call.first || !is_postfix(spawn->cxx, callee, &member))
        return false;
    add_arguments(spawn, open, add_callee(spawn, callee, member));
    return true;
}

static void write_parameters(Spawn *spawn) {
    cxx_print(spawn->cxx, "[&](");
    for (size_t i = 0; i < spawn->operands.count; i++)
        cxx_print(spawn->cxx, "%sauto &&%s__heddle_%zu", i ? ", " : "",
                  spawn->operands.items[i].is_pack ? "..." : "", i);
    cxx_print(spawn->cxx, ")");
}

static void write_operands(Spawn *spawn) {
    Cxx *cxx = spawn->cxx;
    LIST_EACH (operand, &spawn->operands) {
        cxx_print(cxx, ", %s( %s%s( %s", operand->converter ?: "", operand->wrapper ? CXX : "",
                  operand->wrapper ?: "", operand->text ?: "");
        cxx_lower_expression(cxx, operand->span);
        cxx_print(cxx, "))%s", operand->is_pack ? "..." : "");
    }
}

// A host refuses to force code into a function that has fewer instructions.
static const char *lambda_attributes(const Cxx *cxx) {
    return *cxx->target || cxx->has_target_pragma ? cxx->target : ALWAYS_INLINE;
}

// The alloca never runs. It has the host reach the frame's locals through the frame pointer alone.
static void write_start(Cxx *cxx, const Token *keyword, const Token *callee, bool is_late) {
    cxx->at.region->has_spawned = true;
    cxx_locate(cxx, keyword);
    cxx_print(cxx, "{");
    if (cxx->options->target == LOWER_TO_SCHEDULER)
        cxx_print(
            cxx,
            "if (__heddle_never()) { __asm__ __volatile__(\"\" :: \"r\"(__builtin_alloca((unsigned "
            "long)__builtin_frame_address(0)))); __builtin_trap(); }");
    cxx_print(cxx, CXX "%s(__heddle_region_%u, %s,", is_late ? "__spawn_late" : "__spawn",
              cxx->at.region->id, cxx_site(cxx, keyword, "spawn", callee));
    if (is_late)
        cxx_print(cxx, "[&](" CXX "__launcher &__heddle_child) %s { __heddle_child.__run(",
                  lambda_attributes(cxx));
}

static void write_hints(Spawn *spawn) {
    Cxx *cxx = spawn->cxx;
    if (spawn->asks_host)
        cxx_print(cxx,
                  CXX "__ask<%zu>([](auto *__heddle_object) -> decltype(" CXX
                      "__parameters_of(::std::declval<decltype(&" CXX
                      "__bare<decltype(*__heddle_object)>::%s)>())) { return {}; },",
                  spawn->object, spawn->callee->name->text);
    cxx_print(cxx, CXX "__numbers<");
    LIST_EACH (operand, &spawn->operands)
        cxx_print(cxx, "%s%d", operand > spawn->operands.items ? "," : "", operand->hint);
    cxx_print(cxx, "%s>()%s,", spawn->operands.count ? "" : "0", spawn->asks_host ? ")" : "");
}

static void write_call(Spawn *spawn, const Token *keyword) {
    Cxx *cxx = spawn->cxx;
    write_start(cxx, keyword, spawn->callee, spawn->is_late);
    write_hints(spawn);
    if (spawn->needs_probe) {
        write_parameters(spawn);
        cxx_print(cxx, "-> decltype(void(%s)) {},", spawn->call.bytes);
    } else {
        cxx_print(cxx, "0,");
    }
    write_parameters(spawn);
    cxx_print(cxx, "%s {", lambda_attributes(cxx));
    cxx_locate(cxx, keyword + 1);
    cxx_print(cxx, "%s; }", spawn->call.bytes);
    write_operands(spawn);
    cxx_locate(cxx, keyword);
    cxx_print(cxx, spawn->is_late ? "); }); }" : "); }");
}

// `target` ends in its assignment operator, or is empty. `receiver` stands for it in a declaration.
static bool lower_call(Cxx *cxx, const Token *keyword, Span target, const char *receiver,
                       Span call) {
    Spawn spawn = {.cxx = cxx};
    if (target.first < target.end) {
        add_operand(&spawn, (Operand){{target.first, receiver ? target.first : target.end - 1},
                                      receiver,
                                      .hint = 'R'});
        add_text(&spawn, (Span){target.end - 1, target.end});
    }
    bool is_call = call.first < call.end && add_call(&spawn, call);
    if (is_call)
        write_call(&spawn, keyword);
    LIST_FREE(&spawn.operands);
    text_free(&spawn.call);
    return is_call;
}

static const Token *find_assignment(const Cxx *cxx, Span span) {
    while (span.first < span.end && !is_assignment(span.first))
        span.first = cxx_skip(cxx, span.first);
    return span.first < span.end ? span.first : NULL;
}

static void lower_leading_spawn(Cxx *cxx, Span statement) {
    const Token *keyword = statement.first, *first = keyword + 1;
    Span rest = {first, statement.end - 1};
    bool is_expression = first->kind != '{' &&
                         (first->kind < TOKEN_IF || first->kind > TOKEN_RETURN) &&
                         first->kind < TOKEN_SPAWN && rest.end->kind == ';';
    const Token *assignment = is_expression ? find_assignment(cxx, rest) : NULL,
                *call = assignment ? assignment + 1 : first;
    if (is_expression &&
        lower_call(cxx, keyword, (Span){first, call}, NULL, (Span){call, rest.end}))
        return;
    write_start(cxx, keyword, NULL, false);
    cxx_print(cxx, CXX "__numbers<'V'>(), 0, [&](" STATEMENT ") %s", cxx->target);
    cxx_lower_task(cxx, (Span){first, statement.end}, "a spawned statement", false);
    cxx_print(cxx, ", " CXX "__task()); }");
}

// `head` ends in the name.
static bool is_declaration(Span head) {
    const Token *name = head.end - 1, *before = name - 1;
    if (name <= head.first || name->kind != TOKEN_IDENTIFIER || head.first->kind == '*' ||
        head.first->kind == '(')
        return false;
    return before->name || before->kind == '*' || before->kind == '&' ||
           before->kind == TOKEN_AND || before->kind == '>' || before->kind == TOKEN_SHIFT ||
           before->kind == ')' || before->kind == ',';
}

// `type` is the specifiers, and `head` the declarator.
static void lower_declarator(Cxx *cxx, Span type, Span head, Span call, bool may_guard) {
    const Token *name = head.end - 1, *keyword = call.first - 1;
    unsigned id = ++cxx->ids;
    Span alignment = {type.first, type.first};
    if (type.first->kind == TOKEN_ALIGNAS || token_is(type.first, "alignas"))
        alignment.end = type.first = cxx_skip(cxx, type.first + 1);
    if (cxx_find(cxx, head, '&') < head.end || cxx_find(cxx, head, TOKEN_AND) < head.end ||
        cxx_find(cxx, type, TOKEN_STATIC) < type.end)
        return cxx_error(cxx, name, "a spawn cannot initialise a reference or a static");
    if (cxx_find(cxx, type, TOKEN_AUTO) < type.end) {
        cxx_print(cxx, "auto __heddle_unrun_%u = [&] { return", id);
        cxx_lower_expression(cxx, call);
        cxx_print(cxx, "; }; typedef decltype(__heddle_unrun_%u()) __heddle_type_%u;", id, id);
    } else {
        cxx_print(cxx, "typedef");
        cxx_copy(cxx, type);
        cxx_copy(cxx, (Span){head.first, name});
        cxx_print(cxx, "__heddle_type_%u;", id);
    }
    cxx_print(cxx,
              CXX "__result<" CXX "__bare<__heddle_type_%u>> __heddle_result_%u; %s typename "
                  "decltype(__heddle_result_%u)::__variable",
              id, id, cxx_spell(cxx, alignment), id);
    cxx_write(cxx, name);
    cxx_print(cxx, "= __heddle_result_%u.__start();", id);
    if (may_guard && type.end[-1].kind != TOKEN_ARITHMETIC && head.first == name)
        cxx_print(cxx, CXX "__guard __heddle_guard_%u{__heddle_region_%u};", id,
                  cxx->at.region->id);
    const char *receiver =
        arena_format(&cxx->arena, "__heddle_result_%u.__receiver(%s)", id, name->name->text);
    if (!lower_call(cxx, keyword, (Span){name, keyword}, receiver, call))
        cxx_error(cxx, keyword, "only a call can be spawned here");
}

static const Token *end_of_type(const Cxx *cxx, Span statement) {
    const Token *token = statement.first;
    for (; token < statement.end && token->kind != '=' && token->kind != ',' &&
           token->kind != '*' && token->kind != '&' && token->kind != TOKEN_AND;) {
        const Token *close = token->kind == '<' ? cxx_close_angle(cxx, token) : NULL;
        token = close ? close + 1 : cxx_skip(cxx, token);
    }
    return token->kind == '=' || token->kind == ',' ? token - 1 : token;
}

// Each declarator becomes a declaration of its own.
static void lower_declaration(Cxx *cxx, Span statement, bool may_guard) {
    Span type = {statement.first, end_of_type(cxx, statement)};
    for (Span each = {.first = type.end}; each.first < statement.end; each.first = each.end + 1) {
        each.end = cxx_find_comma(cxx, (Span){each.first, statement.end - 1});
        const Token *keyword = cxx_find(cxx, each, TOKEN_SPAWN);
        if (keyword < each.end && keyword[-1].kind == '=' && keyword[-2].kind == TOKEN_IDENTIFIER) {
            lower_declarator(cxx, type, (Span){each.first, keyword - 1},
                             (Span){keyword + 1, each.end}, may_guard);
            continue;
        }
        cxx_copy(cxx, type);
        cxx_lower_expression(cxx, each);
        cxx_print(cxx, ";");
    }
}

void cxx_lower_spawn(Cxx *cxx, Span statement, bool may_guard) {
    const Token *keyword = cxx_find(cxx, statement, TOKEN_SPAWN);
    if (keyword == statement.first)
        return lower_leading_spawn(cxx, statement);
    if (!is_assignment(keyword - 1) || statement.end[-1].kind != ';')
        return cxx_lower_expression(cxx, statement);
    if (keyword[-2].kind == ']' &&
        cxx_find(cxx, (Span){statement.first, keyword}, TOKEN_AUTO) < keyword)
        return cxx_error(cxx, keyword,
                         "a spawn cannot initialise a structured binding; give the result a name, "
                         "and take it apart after the sync");
    if (keyword[-1].kind == '=' && is_declaration((Span){statement.first, keyword - 1}))
        return lower_declaration(cxx, statement, may_guard);
    if (find_assignment(cxx, statement) != keyword - 1 ||
        !lower_call(cxx, keyword, (Span){statement.first, keyword}, NULL,
                    (Span){keyword + 1, statement.end - 1}))
        cxx_error(cxx, keyword,
                  "only a call can be spawned here, with nothing more on the right side");
}
