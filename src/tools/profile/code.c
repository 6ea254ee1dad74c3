// Joins pieces into a graph of blocks. Only blocks are counted, but what enters a block leaves it,
// and that gives the count of nearly every edge.
#include "tools/profile/code.h"

static int pieces_by_address(const void *left_piece, const void *right_piece) {
    const Piece *left = left_piece, *right = right_piece;
    int order = COMPARE(left->address, right->address);
    return order ? order : COMPARE(left->order, right->order);
}

static int edges_by_key(const void *left, const void *right) {
    return COMPARE(((const RawEdge *)left)->block_key, ((const RawEdge *)right)->block_key);
}

static int edges_by_ends(const void *left, const void *right) {
    int order = edges_by_key(left, right);
    return order ? order
                 : COMPARE(((const RawEdge *)left)->address, ((const RawEdge *)right)->address);
}

Piece *code_piece_at(const Code *code, uint64_t address) {
    size_t count = LIST_BISECT(piece, &code->pieces, piece->address <= address);
    return count && code->pieces.items[count - 1].address ? &code->pieces.items[count - 1] : NULL;
}

static void gather_blocks(Code *code) {
    for (size_t i = 0; i < code->pieces.count; i++) {
        Piece *piece = &code->pieces.items[i];
        if (!piece->address)
            continue;
        if (!code->blocks.count || piece->block_key != piece[-1].block_key)
            LIST_ADD(&code->blocks, (Block){.first_piece = i, .function = code->blocks.count});
        piece->block = code->blocks.count - 1;
        code->blocks.items[piece->block].last_piece = i;
    }
}

static size_t function_of(Code *code, size_t block) {
    Block *blocks = code->blocks.items;
    while (blocks[block].function != block)
        block = blocks[block].function = blocks[blocks[block].function].function;
    return block;
}

static void add_edge(Code *code, size_t from, size_t to) {
    Block *blocks = code->blocks.items;
    LIST_ADD(&blocks[from].out, code->edges.count);
    LIST_ADD(&blocks[to].in, code->edges.count);
    LIST_ADD(&code->edges, (Edge){.from = from, .to = to});
    size_t one = function_of(code, from), other = function_of(code, to);
    blocks[one > other ? one : other].function = one > other ? other : one;
}

static void gather_edges(Code *code, size_t from) {
    const RawEdge *first = code->raw_edges.items, *end = first + code->raw_edges.count;
    RawEdge key = {.block_key = code->pieces.items[code->blocks.items[from].first_piece].block_key};
    const RawEdge *edge = bsearch(&key, first, code->raw_edges.count, sizeof key, edges_by_key);
    while (edge && edge > first && edge[-1].block_key == key.block_key)
        edge--;
    for (; edge && edge < end && edge->block_key == key.block_key; edge++) {
        const Piece *target = code_piece_at(code, edge->address);
        if (target && target->address == edge->address)
            add_edge(code, from, target->block);
    }
}

// The runs of a block that its known edges on one side do not account for.
static uint64_t runs_left(const Code *code, size_t block, const Indices *side, Over over) {
    uint64_t left = code_runs(code, block, over);
    LIST_EACH (index, side) {
        uint64_t runs = code->edges.items[*index].runs[over];
        left -= runs < left ? runs : left;
    }
    return left;
}

static uint64_t most_runs(const Code *code, const Edge *edge, Over over) {
    uint64_t out = runs_left(code, edge->from, &code->blocks.items[edge->from].out, over);
    uint64_t in = runs_left(code, edge->to, &code->blocks.items[edge->to].in, over);
    return out < in ? out : in;
}

// Its blocks are then worth another look.
static void settle(Code *code, Edge *edge, Indices *pending) {
    for (Over over = 0; over < OVER_COUNT; over++)
        edge->runs[over] = most_runs(code, edge, over);
    edge->is_known = true;
    LIST_ADD(pending, edge->from);
    LIST_ADD(pending, edge->to);
}

static void settle_last_unknown(Code *code, const Indices *side, Indices *pending) {
    Edge *unknown = NULL;
    LIST_EACH (index, side) {
        if (code->edges.items[*index].is_known)
            continue;
        if (unknown)
            return;
        unknown = &code->edges.items[*index];
    }
    if (unknown)
        settle(code, unknown, pending);
}

// A function's first block is also entered by calls, which are no edges.
static void settle_what_follows(Code *code, Indices *pending) {
    while (pending->count) {
        size_t index = pending->items[--pending->count];
        const Block *block = &code->blocks.items[index];
        settle_last_unknown(code, &block->out, pending);
        if (block->function != index)
            settle_last_unknown(code, &block->in, pending);
    }
}

// What is left open is mostly a loop with a test before it, since both lead to its body and its
// end. Taking the first test to fall through counts the loop as often as the source runs it.
static void count_edges(Code *code) {
    Indices pending = {0};
    for (size_t i = 0; i < code->blocks.count; i++)
        LIST_ADD(&pending, i);
    settle_what_follows(code, &pending);
    LIST_EACH (edge, &code->edges)
        if (!edge->is_known) {
            settle(code, edge, &pending);
            settle_what_follows(code, &pending);
        }
    LIST_FREE(&pending);
}

void code_find_blocks(Code *code) {
    LIST_SORT(&code->pieces, pieces_by_address);
    gather_blocks(code);
    LIST_SORT(&code->raw_edges, edges_by_ends);
    for (size_t i = 0; code->raw_edges.count && i < code->blocks.count; i++)
        gather_edges(code, i);
    for (size_t i = 0; i < code->blocks.count; i++)
        code->blocks.items[i].function = function_of(code, i);
    count_edges(code);
}

void profile_code_free(Code *code) {
    LIST_EACH (block, &code->blocks) {
        LIST_FREE(&block->in);
        LIST_FREE(&block->out);
    }
    LIST_EACH (loop, &code->loops)
        LIST_FREE(&loop->blocks);
    LIST_FREE(&code->pieces);
    LIST_FREE(&code->raw_edges);
    LIST_FREE(&code->blocks);
    LIST_FREE(&code->edges);
    LIST_FREE(&code->loops);
}
