#include "loops/random/sketch.h"

int random_below(uint64_t *seed, int limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)limit);
}

static Linear random_subscript(uint64_t *seed, int depth, int usual) {
    Linear sum = {.constant = random_below(seed, 2) ? 0 : random_below(seed, 3) - 1};
    sum.counters[random_below(seed, 4) && usual < depth ? usual : random_below(seed, depth)] = 1;
    if (!random_below(seed, 6))
        sum.counters[random_below(seed, depth)] += random_below(seed, 2) ? 1 : -1;
    return sum;
}

static Cell random_cell(uint64_t *seed, int depth) {
    Cell cell = {.kind = (CellKind)random_below(seed, 2)};
    for (int i = 0; i < 2; i++)
        cell.subscripts[i] = random_subscript(seed, depth, i);
    return cell;
}

static Node *add_statement(Sketch *sketch, uint64_t *seed, int depth) {
    Node *node = &sketch->nodes[sketch->count++];
    *node = (Node){depth, .write = random_cell(seed, depth)};
    for (int i = 0; i < MOST_READS; i++)
        node->reads[i] = random_cell(seed, depth);
    return node;
}

static void add_loop(Sketch *sketch, uint64_t *seed, int depth) {
    Node *loop = &sketch->nodes[sketch->count++];
    *loop = (Node){depth, true, .low = {.constant = random_below(seed, 2)},
                   .step = (int[]){1, 1, 1, 1, 2, -1, -1, -2}[random_below(seed, 8)]};
    loop->high.sizes[random_below(seed, 2)] = 1;
    if (depth && !random_below(seed, 4))
        *(random_below(seed, 2) ? &loop->low : &loop->high) = (Linear){.counters = {1}};
    bool has_temporary = !random_below(seed, 4) && sketch->count + 3 < MOST_NODES;
    if (has_temporary)
        add_statement(sketch, seed, depth + 1)->write.kind = CELL_TEMPORARY;
    for (int children = 1 + !random_below(seed, 3); children-- && sketch->count < MOST_NODES;) {
        if (depth + 1 < DEEPEST && sketch->count + 5 < MOST_NODES &&
            random_below(seed, 4) < 3 - 2 * depth) {
            add_loop(sketch, seed, depth + 1);
            continue;
        }
        Node *statement = add_statement(sketch, seed, depth + 1);
        if (!random_below(seed, 8))
            statement->write.kind = statement->reads[0].kind = CELL_SUM;
        if (!random_below(seed, 6))
            statement->low =
                (Linear){.counters = {depth ? -1 : 1, !!depth}, .constant = -random_below(seed, 3)};
    }
    if (has_temporary && sketch->count < MOST_NODES)
        add_statement(sketch, seed, depth + 1)->reads[1].kind = CELL_TEMPORARY;
}

Sketch sketch_new(uint64_t *seed) {
    Sketch sketch = {0};
    add_loop(&sketch, seed, 0);
    if (sketch.count < 5 && !random_below(seed, 3))
        add_loop(&sketch, seed, 0);
    return sketch;
}

static void write_linear(Linear sum, int offset, Text *text) {
    text_print(text, "%d", sum.constant + offset);
    for (int i = 0; i < DEEPEST + 2; i++) {
        int factor = i < DEEPEST ? sum.counters[i] : sum.sizes[i - DEEPEST];
        if (factor)
            text_print(text, " + %d * %c", factor, "ijknm"[i]);
    }
}

static void write_cell(const Cell *cell, Text *text) {
    text_add_char(text, "abts"[cell->kind]);
    for (int i = 0; i < 2 && cell->kind <= CELL_B; i++) {
        text_add(text, "[");
        write_linear(cell->subscripts[i], MIDDLE, text);
        text_add(text, "]");
    }
}

static void write_node(const Node *node, Text *text) {
    char counter = (char)('i' + node->depth);
    text_print(text, node->is_loop ? "for (%c = " : "if (0 <= ", counter);
    write_linear(node->step < 0 ? node->high : node->low, 0, text);
    if (node->is_loop) {
        text_print(text, "; %c %s ", counter, node->step < 0 ? ">=" : "<=");
        write_linear(node->step < 0 ? node->low : node->high, 0, text);
        text_print(text, "; %c += %d) {\n", counter, node->step);
        return;
    }
    text_add(text, ") ");
    write_cell(&node->write, text);
    text_add(text, node->write.kind == CELL_SUM ? " = " : " = 3 * ");
    write_cell(&node->reads[0], text);
    text_add(text, " + (");
    write_cell(&node->reads[1], text);
    text_print(text, " ^ %c);\n", "ijk"[node->depth - 1]);
}

void sketch_write(const Sketch *sketch, const char *name, Text *text) {
    text_print(
        text,
        "unsigned %s(int n, int m) {\nint i = 50, j = 60, k = 70;\nunsigned t;\n#pragma scop\n",
        name);
    for (int at = 0, depth = 0; at <= sketch->count; at++) {
        for (; depth > (at < sketch->count ? sketch->nodes[at].depth : 0); depth--)
            text_add(text, "}\n");
        if (at < sketch->count)
            write_node(&sketch->nodes[at], text);
        depth += at < sketch->count && sketch->nodes[at].is_loop;
    }
    text_add(text, "#pragma endscop\nreturn i + 100 * j + 10000 * k;\n}\n");
}

const char *random_step(uint64_t *seed, const Order *order) {
    Arena *arena = &order->nest->arena;
    const Piece *piece = &order->pieces.items[random_below(seed, (int)order->pieces.count)];
    int depth = piece->depth ? piece->depth : 1, length = 1 + random_below(seed, depth + 1),
        one = 1 + random_below(seed, depth), other = 1 + random_below(seed, depth);
    int small = (int[]){-2, -1, -1, 1, 1, 2}[random_below(seed, 6)],
        size = 2 + random_below(seed, 2);
    const char *beta = beta_text(piece->beta, length, arena),
               *whole = beta_text(piece->beta, piece->depth + 1, arena);
    const char *steps[] = {
        arena_format(arena, "shift(%s, %d, [], %d);", beta, one, small),
        arena_format(arena, "shift(%s, %d, [%d], 0);", beta, one, small / abs(small)),
        arena_format(arena, "skew(%s, %d, %d, %d);", beta, one, other, small),
        arena_format(arena, "reshape(%s, %d, %d, %d);", beta, one, other, small),
        arena_format(arena, "reverse(%s, %d);", beta, one),
        arena_format(arena, "grain(%s, %d, %d);", beta, one, size),
        arena_format(arena, "densify(%s, %d);", beta, one),
        arena_format(arena, "interchange(%s, %d, %d);", beta, one, other),
        arena_format(arena, "split(%s, %d);", beta, one),
        arena_format(arena, "fuse(%s);", beta),
        arena_format(arena, "reorder(%s, [1,0]);", beta_text(piece->beta, length - 1, arena)),
        arena_format(arena, "stripmine(%s, %d, %d);", beta, one, size),
        arena_format(arena, "linearize(%s, %d);", beta, one),
        arena_format(arena, "tile(%s, %d, %d, %d);", beta, one, other, size),
        arena_format(arena, "iss(%s, {1|||%d});", beta, -size),
        arena_format(arena, "collapse(%s);", beta),
        arena_format(arena, "peel(%s, {%d});", beta, -size),
        arena_format(arena, "unroll(%s, 2);", beta),
        arena_format(arena, "unroll_noepilog(%s, 2);", beta),
        arena_format(arena, "embed(%s);", whole),
        arena_format(arena, "unembed(%s);", whole),
    };
    return steps[random_below(seed, COUNT_OF(steps))];
}
