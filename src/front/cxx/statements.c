// Walks the statements of a function that has Cilk, and gives them their regions and syncs.
#include "front/cxx/cxx.h"

static void lower_statement(Cxx *cxx, Span statement, bool may_guard);

// Whether it has a spawn that is not within a region of its own.
static bool owns_spawn(Cxx *cxx, Span span) {
    for (const Token *token = span.first;
         token < span.end && cxx_has_keywords(cxx, (Span){token, span.end});) {
        if (token->kind == TOKEN_SPAWN)
            return true;
        if (token->kind == TOKEN_SCOPE || token->kind == TOKEN_CILK_FOR || token_is(token, "try"))
            token = cxx_statement_end(cxx, token);
        else
            token = token->kind == '{' && token > span.first && !cxx_opens_block(cxx, token)
                        ? cxx_skip(cxx, token)
                        : token + 1;
    }
    return false;
}

static bool is_label(Span statement) {
    return statement.end[-1].kind == ':';
}

// Its destructor might matter.
static bool may_declare_object(const Cxx *cxx, Span statement) {
    const Token *token = statement.first;
    while (token->kind == TOKEN_CONST || token->kind == TOKEN_VOLATILE ||
           token->kind == TOKEN_STRUCT)
        token++;
    if (token->kind == TOKEN_AUTO)
        return true;
    if (token->kind != TOKEN_IDENTIFIER && token->kind != ':')
        return false;
    const Token *next = cxx_skip(cxx, token);
    return token->kind == ':' || token_is(token, "decltype") ||
           (next->kind != '(' && next->kind != '[' && next->kind != '.' &&
            next->kind != TOKEN_ARROW && !is_assignment(next));
}

// A stolen continuation's stack is only lent, so nothing of a size that varies can be put on it.
static void check_stack_use(Cxx *cxx, Span statement) {
    const Token *open = cxx_find(cxx, statement, '['), *name = open - 1;
    if (statement.end[-1].kind != ';')
        return;
    for (const Token *token = statement.first; token < statement.end;
         token = token->kind == '{' ? cxx_skip(cxx, token) : token + 1)
        if (token_is(token, "__builtin_alloca"))
            cxx_error(cxx, token,
                      "in C++, alloca must come before the function's first spawn, in its "
                      "outermost block");
    bool is_declaration =
        open < statement.end && name > statement.first && name->kind == TOKEN_IDENTIFIER &&
        cxx_find(cxx, (Span){statement.first, open}, '=') == open &&
        cxx_find(cxx, (Span){statement.first, open}, '(') == open &&
        (statement.first->kind == TOKEN_ARITHMETIC || statement.first->kind == TOKEN_CONST ||
         is_plain_name(statement.first)) &&
        (name[-1].kind == TOKEN_ARITHMETIC || is_plain_name(name - 1)) && open[1].kind != ']';
    if (!is_declaration)
        return;
    cxx_locate(cxx, name);
    cxx_print(cxx,
              "static_assert(__builtin_constant_p(sizeof %s), \"in C++, an array of variable "
              "length must come before the "
              "function's first spawn, in its outermost block; use std::vector\");",
              name->name->text);
}

// No jump may pass a guard's declaration, so there is none before a block's last label.
static void lower_block_contents(Cxx *cxx, Span contents, bool is_outermost) {
    Region *region = cxx->at.region;
    const Token *last_label = NULL;
    for (Span each = {.first = contents.first}; each.first < contents.end; each.first = each.end)
        if (is_label((Span){each.first, each.end = cxx_statement_end(cxx, each.first)}))
            last_label = each.first;
    bool has_unguarded = cxx->at.follows_object, has_spawn = region && owns_spawn(cxx, contents);
    cxx->at.follows_object = false;
    for (Span each = {.first = contents.first}; each.first < contents.end; each.first = each.end) {
        each.end = cxx_statement_end(cxx, each.first);
        bool may_guard = !last_label || each.first > last_label;
        if (has_spawn && has_unguarded && may_guard && owns_spawn(cxx, each)) {
            cxx_print(cxx, CXX "__guard __heddle_guard_%u{__heddle_region_%u};", ++cxx->ids,
                      region->id);
            has_unguarded = false;
        }
        lower_statement(cxx, each, may_guard);
        if (has_spawn && (region->has_spawned || !is_outermost) && !cxx_has_keywords(cxx, each))
            check_stack_use(cxx, each);
        has_unguarded |= may_declare_object(cxx, each) && !owns_spawn(cxx, each);
    }
}

// `contents` are statements. The region has braces of its own, since clang takes the end of a
// function with a result to be unreachable, before it runs that block's destructors.
static void lower_region(Cxx *cxx, Span contents, bool is_transparent) {
    if (!owns_spawn(cxx, contents) && is_transparent)
        return lower_block_contents(cxx, contents, false);
    Region region = {cxx->at.region, ++cxx->ids, contents, .is_transparent = is_transparent};
    const Token *last = contents.end->kind == '}' ? contents.end : contents.end - 1;
    const char *site = cxx_site(cxx, last, "implicit_sync", NULL);
    cxx_print(cxx, "{ " CXX "__region __heddle_region_%u(__builtin_frame_address(0), %s, %s); %s {",
              region.id, region.outer ? "true" : "false", site, cxx->has_exceptions ? "try" : "");
    cxx->at.region = &region;
    lower_block_contents(cxx, contents, true);
    cxx->at.region = region.outer;
    cxx_locate(cxx, last);
    cxx_print(cxx, "__heddle_region_%u.__join(%s); }", region.id, site);
    if (cxx->has_exceptions)
        cxx_print(cxx, "catch (...) { __heddle_region_%u.__keep(); }", region.id);
    cxx_print(cxx, "}");
}

static void lower_braces(Cxx *cxx, const Token *brace, bool is_region, bool is_transparent) {
    cxx_write(cxx, brace);
    if (is_region)
        lower_region(cxx, cxx_inside(cxx, brace), is_transparent);
    else
        lower_block_contents(cxx, cxx_inside(cxx, brace), false);
    cxx_write(cxx, cxx_partner(cxx, brace));
}

static void lower_sync(Cxx *cxx, Span statement) {
    if (statement.first[1].kind != ';')
        return cxx_error(cxx, statement.first, "cilk_sync is a statement of its own");
    cxx_locate(cxx, statement.first);
    cxx_print(cxx, "{");
    const char *site = cxx->at.region ? cxx_site(cxx, statement.first, "sync", NULL) : NULL;
    for (const Region *region = cxx->at.region; region;
         region = region->is_transparent ? region->outer : NULL)
        cxx_print(cxx, "__heddle_region_%u.__sync(%s);", region->id, site);
    cxx_print(cxx, "}");
}

// For the regions from `region` outwards, up to `stays`.
static void add_joiners(Cxx *cxx, const Region *region, const Region *stays) {
    if (region == stays)
        return;
    add_joiners(cxx, region->outer, stays);
    cxx_print(cxx, CXX "__joiner __heddle_joiner_%u{__heddle_region_%u};", region->id, region->id);
}

static bool has_label(Span span, const Token *name) {
    for (const Token *token = span.first; token < span.end; token++)
        if (token->name == name->name && is_lone_colon(token + 1))
            return true;
    return false;
}

// The innermost region that a jump does not leave; or NULL.
static const Region *destination_of(const Cxx *cxx, const Token *word) {
    if (word->kind == TOKEN_BREAK || word->kind == TOKEN_CONTINUE)
        return word->kind == TOKEN_BREAK ? cxx->at.of_break : cxx->at.of_continue;
    const Region *region = word->kind == TOKEN_GOTO ? cxx->at.region : NULL;
    while (region && word[1].name && !has_label(region->contents, word + 1))
        region = region->outer;
    return region;
}

static void lower_jump(Cxx *cxx, Span statement) {
    const Token *word = statement.first;
    bool stays = word->kind == TOKEN_BREAK ? cxx->at.may_break
                 : word->kind == TOKEN_CONTINUE
                     ? cxx->at.may_continue
                     : word->kind == TOKEN_GOTO && has_label(cxx->at.task, word + 1);
    if (cxx->at.confined && !stays)
        cxx_error(cxx, word, "'%s' cannot leave %s", word->name->text, cxx->at.confined);
    const Region *destination = destination_of(cxx, word);
    bool joins = destination != cxx->at.region;
    if (joins) {
        cxx_print(cxx, "{");
        add_joiners(cxx, cxx->at.region, destination);
    }
    cxx_lower_expression(cxx, statement);
    if (joins)
        cxx_print(cxx, "}");
}

// A stolen continuation does not have the exception that is being handled, until it has joined.
static void lower_rethrow(Cxx *cxx, Span statement) {
    cxx_print(cxx, "{");
    for (const Region *region = cxx->at.region; region != cxx->at.of_handler;
         region = region->outer)
        cxx_print(cxx, "__heddle_region_%u.__join(__heddle_region_%u.__end);", region->id,
                  region->id);
    cxx_copy(cxx, statement);
    cxx_print(cxx, "}");
}

// It may become several, so it gets braces if it has none.
static const Token *lower_substatement(Cxx *cxx, const Token *first) {
    Span statement = {first, cxx_statement_end(cxx, first)};
    bool needs_braces = first->kind != '{' && cxx_has_keywords(cxx, statement) &&
                        first->kind != TOKEN_IF && first->kind != TOKEN_FOR;
    if (needs_braces)
        cxx_print(cxx, "{");
    lower_statement(cxx, statement, false);
    if (needs_braces)
        cxx_print(cxx, "}");
    return statement.end;
}

static const Token *lower_head(Cxx *cxx, const Token *word) {
    const Token *open = word + 1 + token_is(word + 1, "constexpr"),
                *end = open->kind == '(' ? cxx_skip(cxx, open) : open;
    cxx_lower_expression(cxx, (Span){word, end});
    Span head = {open + 1, end - 1};
    cxx->at.follows_object |=
        open < end && may_declare_object(cxx, head) &&
        (cxx_find(cxx, head, '=') < head.end || cxx_find(cxx, head, ':') < head.end);
    return end;
}

static void lower_if(Cxx *cxx, const Token *token) {
    while (token->kind == TOKEN_IF) {
        token = lower_substatement(cxx, lower_head(cxx, token));
        if (token->kind != TOKEN_ELSE)
            return;
        cxx_write(cxx, token++);
    }
    lower_substatement(cxx, token);
}

static void lower_repeated(Cxx *cxx, Span statement) {
    Setting outer = cxx->at;
    cxx->at.may_break = true;
    cxx->at.of_break = cxx->at.region;
    if (statement.first->kind != TOKEN_SWITCH) {
        cxx->at.may_continue = true;
        cxx->at.of_continue = cxx->at.region;
    }
    if (statement.first->kind == TOKEN_DO)
        cxx_write(cxx, statement.first);
    const Token *end = lower_substatement(cxx, statement.first->kind == TOKEN_DO
                                                   ? statement.first + 1
                                                   : lower_head(cxx, statement.first));
    cxx->at = outer;
    cxx_lower_expression(cxx, (Span){end, statement.end});
}

// A try block and a handler each wait for their own children.
static void lower_try(Cxx *cxx, Span statement) {
    const Region *outer = cxx->at.of_handler;
    for (const Token *token = statement.first; token < statement.end;
         token = cxx_skip(cxx, token)) {
        if (token_is(token, "catch"))
            cxx->at.of_handler = cxx->at.region;
        if (token->kind == '{')
            lower_braces(cxx, token, true, true);
        else
            cxx_copy(cxx, (Span){token, cxx_skip(cxx, token)});
    }
    cxx->at.of_handler = outer;
}

static void lower_scope(Cxx *cxx, Span statement) {
    if (statement.first[1].kind == '{')
        return lower_braces(cxx, statement.first + 1, true, false);
    lower_region(cxx, (Span){statement.first + 1, statement.end}, false);
}

// Such as [[likely]], before a statement that may be written as another.
static bool has_idle_attribute(Cxx *cxx, Span statement) {
    if (statement.first->kind != '[' || statement.first[1].kind != '[')
        return false;
    Span rest = {cxx_skip(cxx, statement.first), statement.end};
    return rest.first->kind == '{' ||
           (rest.first->kind >= TOKEN_IF && rest.first->kind <= TOKEN_RETURN) ||
           (rest.first->kind >= TOKEN_SPAWN && rest.first->kind <= TOKEN_CILK_FOR) ||
           owns_spawn(cxx, rest);
}

static void lower_statement(Cxx *cxx, Span statement, bool may_guard) {
    const Token *first = statement.first;
    if (first >= statement.end)
        return;
    if (!cxx->at.region && !cxx->at.confined && !cxx_has_keywords(cxx, statement))
        return cxx_copy(cxx, statement);
    if (cxx->depth >= CXX_MOST_DEPTH)
        return;
    cxx->depth++;
    if (first->kind == '{')
        lower_braces(cxx, first, false, false);
    else if (first->kind == TOKEN_IF)
        lower_if(cxx, first);
    else if (first->kind == TOKEN_WHILE || first->kind == TOKEN_FOR || first->kind == TOKEN_DO ||
             first->kind == TOKEN_SWITCH)
        lower_repeated(cxx, statement);
    else if (first->kind >= TOKEN_GOTO && first->kind <= TOKEN_RETURN)
        lower_jump(cxx, statement);
    else if (token_is(first, "try"))
        lower_try(cxx, statement);
    else if (token_is(first, "throw") && first[1].kind == ';')
        lower_rethrow(cxx, statement);
    else if (first->kind == TOKEN_SYNC)
        lower_sync(cxx, statement);
    else if (first->kind == TOKEN_SCOPE)
        lower_scope(cxx, statement);
    else if (first->kind == TOKEN_CILK_FOR || first->kind == TOKEN_GRAINSIZE)
        cxx_lower_loop(cxx, statement);
    else if (has_idle_attribute(cxx, statement))
        lower_statement(cxx, (Span){cxx_skip(cxx, first), statement.end}, may_guard);
    else if (cxx->at.region && cxx_find(cxx, statement, TOKEN_SPAWN) < statement.end)
        cxx_lower_spawn(cxx, statement, may_guard);
    else
        cxx_lower_expression(cxx, statement);
    cxx->depth--;
}

static void lower_outermost(Cxx *cxx, Span contents) {
    if (owns_spawn(cxx, contents))
        lower_region(cxx, contents, false);
    else
        lower_block_contents(cxx, contents, true);
}

void cxx_lower_body(Cxx *cxx, const Token *brace, const char *prologue) {
    Setting outer = cxx->at;
    cxx->at = (Setting){.function = outer.function};
    cxx_write(cxx, brace);
    cxx_print(cxx, "%s", prologue);
    lower_outermost(cxx, cxx_inside(cxx, brace));
    cxx_write(cxx, cxx_partner(cxx, brace));
    cxx->at = outer;
}

void cxx_lower_task(Cxx *cxx, Span statement, const char *what, bool may_continue) {
    Setting outer = cxx->at;
    cxx->at = (Setting){statement, outer.function, .confined = what, .may_continue = may_continue};
    cxx_print(cxx, may_continue ? "do {" : "{");
    lower_outermost(cxx,
                    statement.first->kind == '{' ? cxx_inside(cxx, statement.first) : statement);
    cxx_locate(cxx, statement.end - 1);
    cxx_print(cxx, may_continue ? "} while (0);" : "}");
    cxx->at = outer;
}

// A local class has the bodies of its members within it, and a list may have lambdas.
static bool opens_body(const Cxx *cxx, const Token *brace) {
    const Token *word = brace - 1;
    while (word->kind == TOKEN_IDENTIFIER || word->kind == ':' || word->kind == ',' ||
           (is_closing_angle(word) && cxx_open_angle(cxx, word))) {
        if (token_is(word, "class"))
            return false;
        word = is_closing_angle(word) ? cxx_open_angle(cxx, word) - 1 : word - 1;
    }
    Span inside = cxx_inside(cxx, brace);
    int first = inside.first->kind;
    return word->kind != TOKEN_STRUCT && word->kind != TOKEN_UNION &&
           (cxx_find(cxx, inside, ';') < inside.end || (first >= TOKEN_IF && first <= TOKEN_FOR) ||
            first >= TOKEN_SPAWN || first == TOKEN_GRAINSIZE || token_is(inside.first, "try") ||
            (first == '{' && (brace[-1].kind == ')' || brace[-1].kind == ']')));
}

void cxx_lower_expression(Cxx *cxx, Span span) {
    for (const Token *token = span.first; token < span.end;) {
        const Token *end = token->kind == '{' ? cxx_skip(cxx, token) : token + 1;
        bool is_block = token->kind == '{' && token[-1].kind == '(' &&
                        cxx_opens_block(cxx, token) &&
                        (cxx->at.region || cxx_has_keywords(cxx, (Span){token, end}));
        if (is_block) {
            lower_braces(cxx, token, false, false);
        } else if (!cxx_has_keywords(cxx, (Span){token, end})) {
            cxx_copy(cxx, (Span){token, end});
        } else if (token->kind != '{') {
            cxx_error(cxx, token, "%s",
                      token->kind == TOKEN_SPAWN
                          ? "a spawn must be a statement, or all of the right side of an "
                            "assignment or an initialisation"
                          : "this must begin a statement, within a function");
        } else if (opens_body(cxx, token)) {
            cxx_lower_body(cxx, token, "");
        } else {
            cxx_write(cxx, token);
            end = token + 1;
        }
        token = end;
    }
}
