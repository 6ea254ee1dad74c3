// Usage: generate SEED COUNT
// Prints a program of random statements, each once with sections and once as the loops that they
// stand for. The program runs both on the same data, and fails at the first that differ.
#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE = 24, // of each dimension of each array
    LONGEST = 7,
};

// One thing in both spellings.
typedef struct {
    Text sections, loops;
    int rank, lengths[2];
} Pair;

static unsigned long state;

static int below(int limit) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (int)((state >> 33) % (unsigned)limit);
}

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__}[below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static void add(Pair *pair, const char *both) {
    text_add(&pair->sections, both);
    text_add(&pair->loops, both);
}

static void add_triplet(Pair *pair, int dimension) {
    int stride = below(2) ? 1 : (1 + below(3)) * (below(2) ? 1 : -1);
    int reach = abs(stride) * (LONGEST - 1);
    int start = below(SIZE - reach) + (stride < 0 ? reach : 0);
    text_print(&pair->sections, "[%d:%d%s", start, pair->lengths[dimension], ONE_OF("", " + zero"));
    text_print(&pair->sections, stride == 1 ? "]" : ":%d]", stride);
    text_print(&pair->loops, "[%d + i%d * %d]", start, dimension, stride);
}

// `order` holds a permutation, so that no element is written twice.
static void add_subscript(Pair *pair, int dimension) {
    bool gathers = below(5) == 0;
    add(pair, gathers ? "[order" : "");
    add_triplet(pair, dimension);
    add(pair, gathers ? "]" : "");
}

static void add_section(Pair *pair, const char *array) {
    int fixed = pair->rank == 2 ? -1 : below(2), dimension = 0;
    add(pair, array);
    for (int place = 0; place < 2; place++) {
        if (place == fixed)
            add(pair, ONE_OF("[0]", "[zero + 5]"));
        else
            add_subscript(pair, dimension++);
    }
}

static void add_value(Pair *pair, int depth);

static void add_operation(Pair *pair, int depth, const char *opening, const char *op) {
    add(pair, opening);
    add_value(pair, depth - 1);
    add(pair, op);
    add_value(pair, depth - 1);
    add(pair, ")");
}

static void add_value(Pair *pair, int depth) {
    int choice = below(depth ? 9 : 4), dimension = below(pair->rank);
    if (choice < 2) {
        add_section(pair, ONE_OF("x", "y"));
    } else if (choice == 2) {
        add(pair, ONE_OF("3u", "zero", "x[1][2]", "mix(zero, 9)"));
    } else if (choice == 3) {
        text_print(&pair->sections, "(unsigned)__sec_implicit_index(%d)", dimension);
        text_print(&pair->loops, "(unsigned)i%d", dimension);
    } else if (choice == 4) {
        add_operation(pair, depth, "mix(", ", ");
    } else if (choice == 5) {
        add(pair, "(");
        add_value(pair, depth - 1);
        add_operation(pair, depth, " & 1 ? ", " : ");
    } else {
        add_operation(pair, depth, "(0u + ", ONE_OF(" + ", " - ", " * ", " ^ ", " < ", " && "));
    }
}

static void add_varying(Pair *pair) {
    add_section(pair, "x");
    add(pair, " + ");
    add_value(pair, 2);
}

static void add_statement(Pair *pair, int depth, const char *target) {
    if (!depth || below(2)) {
        add_section(pair, target);
        add(pair, ONE_OF(" = ", " += ", " ^= "));
        add_value(pair, 3);
        add(pair, ";");
        return;
    }
    add(pair, "if ((");
    add_varying(pair);
    add(pair, ") & 2) { ");
    add_statement(pair, depth - 1, target);
    add(pair, " } else ");
    add_statement(pair, 0, depth == 1 ? "out[1]" : "out[2]");
}

static void add_reduction(Pair *pair) {
    static const struct {
        const char *name, *first, *step;
    } kinds[] = {
        {"add", "0", "result += each"},
        {"mul", "1", "result *= each"},
        {"xor", "0", "result ^= each"},
        {"and", "-1", "result &= each"},
        {"max", "0", "if (each > result) result = each"},
        {"min", "-1", "if (each < result) result = each"},
        {"any_zero", "0", "if (!each) result = 1"},
    };
    int kind = below(sizeof kinds / sizeof *kinds);
    Text loops = pair->loops;
    pair->loops = (Text){0};
    text_print(&pair->loops, "result = %s; %s{ unsigned each = ", kinds[kind].first,
               text_string(&loops));
    text_free(&loops);
    text_print(&pair->sections, "result = __sec_reduce_%s(", kinds[kind].name);
    add_varying(pair);
    text_add(&pair->sections, ");");
    text_print(&pair->loops, "; %s; }", kinds[kind].step);
}

static void print_case(int number) {
    Pair pair = {.rank = 1 + below(2)};
    for (int i = 0; i < pair.rank; i++) {
        pair.lengths[i] = below(LONGEST + 1);
        text_print(&pair.loops, "for (int i%d = 0; i%d < %d; i%d++) ", i, i, pair.lengths[i], i);
    }
    if (below(3))
        add_statement(&pair, 2, "out[0]");
    else
        add_reduction(&pair);
    printf("    reset(); %s\n    keep(); %s\n    compare(%d);\n", text_string(&pair.sections),
           text_string(&pair.loops), number);
    text_free(&pair.sections);
    text_free(&pair.loops);
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    state = strtoul(arguments[1], NULL, 10);
    printf("#define SIZE %d\n#include \"random.h\"\nint main(void) {\n    fill();\n", SIZE);
    for (int i = 0, cases = (int)strtol(arguments[2], NULL, 10); i < cases; i++)
        print_case(i);
    puts("    return 0;\n}");
    return 0;
}
