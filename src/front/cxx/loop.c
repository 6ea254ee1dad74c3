// cilk_for: finds the counter, the limit and the stride, and makes the body a lambda of the
// counter.
#include "front/cxx/cxx.h"

typedef struct {
    const Token *keyword, *counter, *comparison;
    Span grain, start, limit, stride, body;
    int sign; // of the stride
    bool is_counter_first;
} Loop;

static bool is_only(Span span, const Token *name) {
    return span.end == span.first + 1 && span.first->name == name->name;
}

// ++i, i++, i += s, i = i + s, and the same with minus.
static bool read_step(Loop *loop, Span step) {
    const Token *first = step.first, *op = first->kind == TOKEN_IDENTIFIER ? first + 1 : first;
    loop->counter = first->kind == TOKEN_IDENTIFIER ? first : first + 1;
    if (step.end < first + 2 || loop->counter->kind != TOKEN_IDENTIFIER)
        return false;
    if (op->kind == '=' && step.end > first + 4 && first[2].name == first->name &&
        (first[3].kind == '+' || first[3].kind == '-'))
        op = first + 3;
    else if (op->kind != TOKEN_ADD_ASSIGN && op->kind != TOKEN_SUBTRACT_ASSIGN &&
             op->kind != TOKEN_INCREMENT && op->kind != TOKEN_DECREMENT)
        return false;
    loop->sign = *op->text == '+' ? 1 : -1;
    bool is_unit = op->kind == TOKEN_INCREMENT || op->kind == TOKEN_DECREMENT;
    // With its sign, so that `i = i - a + b` comes out right.
    loop->stride = is_unit ? (Span){0} : (Span){op->length == 1 ? op : op + 1, step.end};
    loop->sign = op->length == 1 ? 1 : loop->sign;
    return is_unit ? step.end == first + 2 : loop->stride.first < step.end;
}

static bool is_comparison(const Token *token) {
    return token->kind == '<' || token->kind == '>' || token->kind == TOKEN_LESS_EQUAL ||
           token->kind == TOKEN_GREATER_EQUAL || token->kind == TOKEN_NOT_EQUAL;
}

static bool read_condition(const Cxx *cxx, Loop *loop, Span test) {
    while (test.first->kind == '(' && cxx_skip(cxx, test.first) == test.end)
        test = cxx_inside(cxx, test.first);
    if (test.end < test.first + 3 || cxx_find(cxx, test, TOKEN_AND) < test.end ||
        cxx_find(cxx, test, TOKEN_OR) < test.end)
        return false;
    loop->is_counter_first =
        test.first->name == loop->counter->name && is_comparison(test.first + 1);
    loop->comparison = loop->is_counter_first ? test.first + 1 : test.end - 2;
    loop->limit = loop->is_counter_first ? (Span){test.first + 2, test.end}
                                         : (Span){test.first, test.end - 2};
    return loop->is_counter_first || (is_comparison(loop->comparison) &&
                                      is_only((Span){test.end - 1, test.end}, loop->counter));
}

static void check_counter(Cxx *cxx, const Loop *loop) {
    for (const Token *token = loop->body.first; token < loop->body.end; token++) {
        if (token->name != loop->counter->name || token[-1].kind == '.' ||
            token[-1].kind == TOKEN_ARROW)
            continue;
        if (is_plain_name(token - 1) || token[-1].kind == TOKEN_ARITHMETIC ||
            token[-1].kind == TOKEN_AUTO)
            return;
        bool starts = token[-1].kind == ';' || token[-1].kind == '{' || token[-1].kind == '}' ||
                      token == loop->body.first;
        if ((starts && is_assignment(token + 1)) || token[1].kind == TOKEN_INCREMENT ||
            token[1].kind == TOKEN_DECREMENT)
            return cxx_error(cxx, token, "the body of a cilk_for cannot change its counter");
    }
}

static void write_value(Cxx *cxx, const char *declaration, Span span, const char *otherwise) {
    cxx_print(cxx, "%s (%s", declaration, span.first ? "" : otherwise);
    cxx_lower_expression(cxx, span);
    cxx_print(cxx, ");");
}

static void check_type(Cxx *cxx, const Loop *loop, const char *counter) {
    cxx_locate(cxx, loop->keyword);
    cxx_print(cxx,
              "static_assert(" CXX "__can_count<" CXX "__bare<decltype(%s)>>::value, \"a cilk_for "
              "counts with an integer, a pointer or a random-access iterator\");",
              counter);
}

static void write_start(Cxx *cxx, const Loop *loop, const char *first, int unit) {
    write_value(cxx, "const long __heddle_grain = (long)", loop->grain, "0");
    cxx_locate(cxx, loop->keyword);
    cxx_print(cxx,
              "unsigned long __heddle_count = " CXX
              "__for<%d>(%s, __heddle_grain, %s, __heddle_limit,",
              unit, cxx_site(cxx, loop->keyword, "loop", NULL), first);
}

static void lower_counted(Cxx *cxx, const Loop *loop) {
    const char *counter = loop->counter->name->text,
               *op = cxx_spell(cxx, (Span){loop->comparison, loop->comparison + 1});
    int direction = *op == '!' ? 0 : (*op == '<') == loop->is_counter_first ? 1 : -1;
    check_counter(cxx, loop);
    cxx_lower_expression(cxx, loop->start);
    write_value(cxx, "const auto __heddle_limit = " CXX "__limit_of", loop->limit, "");
    check_type(cxx, loop, counter);
    write_value(cxx,
                loop->sign > 0 ? "const long __heddle_stride = (long)"
                               : "const long __heddle_stride = -(long)",
                loop->stride, "1");
    write_start(cxx, loop, counter, loop->stride.first ? 0 : loop->sign);
    cxx_print(cxx,
              "%s %s %s, {__heddle_stride, %d, %s, %s, %u}, [&](" CXX
              "__bare<decltype(%s)> %s, " ITERATION ") %s {",
              loop->is_counter_first ? counter : "__heddle_limit", op,
              loop->is_counter_first ? "__heddle_limit" : counter, direction,
              direction && op[1] ? "true" : "false", loop->keyword->file->quoted,
              loop->keyword->line, counter, counter, cxx->target);
    cxx_lower_task(cxx, loop->body, "a cilk_for", true);
    cxx_print(cxx, "});");
    if (loop->start.first->kind == ';' || loop->start.first->name == loop->counter->name)
        cxx_print(cxx, CXX "__finish(%s, __heddle_count, __heddle_stride);", counter);
}

static void lower_ranged(Cxx *cxx, const Loop *loop, Span declaration, Span range) {
    cxx_lower_expression(cxx, loop->start);
    cxx_print(cxx, "auto &&__heddle_range =");
    cxx_lower_expression(cxx, range);
    cxx_print(cxx, "; auto __heddle_first = " CXX
                   "__begin_of(__heddle_range, 0); auto __heddle_limit = " CXX
                   "__end_of(__heddle_range, 0);");
    check_type(cxx, loop, "__heddle_first");
    write_start(cxx, loop, "__heddle_first", 1);
    cxx_print(cxx,
              "__heddle_first != __heddle_limit, {1, 1, false, %s, %u}, "
              "[&](decltype(__heddle_first) __heddle_at, " ITERATION ") %s {",
              loop->keyword->file->quoted, loop->keyword->line, cxx->target);
    cxx_copy(cxx, declaration);
    cxx_print(cxx, "= *__heddle_at;");
    cxx_lower_task(cxx, loop->body, "a cilk_for", true);
    cxx_print(cxx, "});");
}

static void lower_head(Cxx *cxx, Loop *loop, Span head) {
    const Token *first = cxx_find(cxx, head, ';'),
                *second =
                    first < head.end ? cxx_find(cxx, (Span){first + 1, head.end}, ';') : first;
    loop->start = (Span){head.first, first < head.end ? first + 1 : head.first};
    const Token *colon = loop->start.end;
    while (colon < head.end && !is_lone_colon(colon))
        colon = cxx_skip(cxx, colon);
    if (second == head.end && colon < head.end)
        lower_ranged(cxx, loop, (Span){loop->start.end, colon}, (Span){colon + 1, head.end});
    else if (second == head.end || !read_step(loop, (Span){second + 1, head.end}))
        cxx_error(cxx, second + (second < head.end),
                  "the step of a cilk_for is ++, --, += or -= on its counter alone");
    else if (!read_condition(cxx, loop, (Span){first + 1, second}))
        cxx_error(
            cxx, first + 1,
            "the condition of a cilk_for compares its counter with a limit, by <, <=, >, >= or !=");
    else
        lower_counted(cxx, loop);
}

void cxx_lower_loop(Cxx *cxx, Span statement) {
    Loop loop = {.keyword = statement.first};
    if (loop.keyword->kind == TOKEN_GRAINSIZE) {
        loop.grain = (Span){loop.keyword + 1, cxx_find(cxx, statement, TOKEN_GRAINSIZE_END)};
        loop.keyword = loop.grain.end + (loop.grain.end < statement.end);
    }
    if (loop.keyword->kind != TOKEN_CILK_FOR || loop.keyword[1].kind != '(' ||
        cxx_skip(cxx, loop.keyword + 1) >= statement.end)
        return cxx_error(cxx, statement.first,
                         "a cilk_for must follow here, with its head and its body");
    loop.body = (Span){cxx_skip(cxx, loop.keyword + 1), statement.end};
    cxx_print(cxx, "{");
    lower_head(cxx, &loop, cxx_inside(cxx, loop.keyword + 1));
    cxx_print(cxx, "}");
}
