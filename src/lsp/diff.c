// Patience diff: lines that occur once on each side are anchors, and what lies between them is
// compared again. A small gap is then aligned by likeness, which pairs a line with its edited self.
// Indentation does not count.
#include "lsp/diff.h"

#include "base/hash.h"

#include <string.h>

enum {
    DEEPEST = 6,
    MOST_CELLS = 4096,    // of a gap that is aligned by likeness
    LONGEST_LOOK = 120,   // bytes at each end of a line that count for likeness
    FULL_LIKENESS = 100,  // of equal lines
    ENOUGH_LIKENESS = 30, // to be taken for the same line
};

typedef struct {
    const Lines *before, *after;
    Move *moves;
} Diff;

// Lines of each text that are yet to be paired.
typedef struct {
    Span before, after;
} Gap;

typedef struct {
    const char *bytes;
    size_t length;
} Piece;

// A line of either text, to be sorted beside its equals.
typedef struct {
    uint64_t hash;
    size_t line;
    bool is_after;
} Entry;

typedef struct {
    size_t before, after;
    size_t previous; // in the longest chain that ends here
} Anchor;

typedef LIST(Anchor) Anchors;

static size_t size_of(Span span) {
    return span.to - span.from;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static Piece piece_of(const Lines *lines, Span span) {
    return (Piece){lines_at(lines, span.from), size_of(span)};
}

static Piece words_of(const Lines *lines, size_t line) {
    return piece_of(lines, lines_trimmed(lines, line));
}

static bool are_equal(Piece a, Piece b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static size_t common_head(Piece a, Piece b, size_t most) {
    size_t count = 0;
    while (count < most && a.bytes[count] == b.bytes[count])
        count++;
    return count;
}

static size_t common_tail(Piece a, Piece b, size_t most) {
    size_t count = 0;
    while (count < most && a.bytes[a.length - 1 - count] == b.bytes[b.length - 1 - count])
        count++;
    return count;
}

static void pair(Diff *diff, size_t before, size_t after) {
    bool same = are_equal(piece_of(diff->before, lines_span(diff->before, before)),
                          piece_of(diff->after, lines_span(diff->after, after)));
    diff->moves[before] = (Move){same ? LINE_SAME : LINE_EDITED, after};
}

static bool pair_if_equal(Diff *diff, size_t before, size_t after) {
    bool equal = are_equal(words_of(diff->before, before), words_of(diff->after, after));
    if (equal)
        pair(diff, before, after);
    return equal;
}

static bool has_both_sides(Gap gap) {
    return size_of(gap.before) && size_of(gap.after);
}

static Gap pair_ends(Diff *diff, Gap gap) {
    while (has_both_sides(gap) && pair_if_equal(diff, gap.before.from, gap.after.from)) {
        gap.before.from++;
        gap.after.from++;
    }
    while (has_both_sides(gap) && pair_if_equal(diff, gap.before.to - 1, gap.after.to - 1)) {
        gap.before.to--;
        gap.after.to--;
    }
    return gap;
}

// With nothing else to go by, the first line became the first, and so on.
static void pair_in_order(Diff *diff, Gap gap) {
    Move gone = {LINE_GONE, least(gap.after.to, lines_count(diff->after) - 1)};
    for (size_t i = 0; i < size_of(gap.before); i++) {
        if (i < size_of(gap.after))
            pair(diff, gap.before.from + i, gap.after.from + i);
        else
            diff->moves[gap.before.from + i] = gone;
    }
}

static unsigned likeness(Piece a, Piece b) {
    if (!a.length || !b.length)
        return a.length == b.length;
    size_t shorter = least(a.length, b.length), longer = a.length + b.length - shorter;
    size_t head = common_head(a, b, least(shorter, LONGEST_LOOK));
    size_t tail = common_tail(a, b, least(shorter - head, LONGEST_LOOK));
    // A line that is all there, with much added around it, is still that line.
    size_t whole = head + tail == shorter && shorter > 3 ? least(longer, 2 * shorter) : longer;
    unsigned score = FULL_LIKENESS * (head + tail) / least(whole, 2 * LONGEST_LOOK);
    return score >= ENOUGH_LIKENESS ? score : 0;
}

// Each cell is the most likeness that the lines from its row and column on can have.
static unsigned *score_alignments(const Diff *diff, Gap gap) {
    size_t rows = size_of(gap.before), width = size_of(gap.after) + 1;
    unsigned *best = memory_new((rows + 1) * width * sizeof *best);
    for (size_t row = rows; row-- > 0;) {
        Piece words = words_of(diff->before, gap.before.from + row);
        for (size_t column = width - 1; column-- > 0;) {
            unsigned *cell = &best[row * width + column];
            unsigned skipped = cell[1] > cell[width] ? cell[1] : cell[width];
            unsigned paired =
                cell[width + 1] + likeness(words, words_of(diff->after, gap.after.from + column));
            *cell = paired > skipped ? paired : skipped;
        }
    }
    return best;
}

static void pair_by_likeness(Diff *diff, Gap gap) {
    size_t width = size_of(gap.after) + 1;
    unsigned *best = score_alignments(diff, gap);
    Gap rest = gap;
    for (size_t row = 0, column = 0; best[row * width + column];) {
        const unsigned *cell = &best[row * width + column];
        if (*cell == cell[1]) {
            column++;
        } else if (*cell == cell[width]) {
            row++;
        } else {
            size_t before = gap.before.from + row++, after = gap.after.from + column++;
            pair_in_order(diff, (Gap){{rest.before.from, before}, {rest.after.from, after}});
            pair(diff, before, after);
            rest.before.from = before + 1;
            rest.after.from = after + 1;
        }
    }
    pair_in_order(diff, rest);
    free(best);
}

// A collision pairs two unlike lines, which then count as edited.
static uint64_t hash_of(Piece piece) {
    return hash_bytes(HASH_START, piece.bytes, piece.length);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1) : a->is_after - b->is_after;
}

static int compare_anchors(const void *left, const void *right) {
    const Anchor *a = left, *b = right;
    return a->before < b->before ? -1 : a->before > b->before;
}

// In the order of `before`.
static Anchors find_unique_lines(const Diff *diff, Gap gap) {
    size_t count = 0;
    Entry *entries = memory_resize(NULL, size_of(gap.before) + size_of(gap.after), sizeof(Entry));
    for (size_t line = gap.before.from; line < gap.before.to; line++)
        entries[count++] = (Entry){hash_of(words_of(diff->before, line)), line, false};
    for (size_t line = gap.after.from; line < gap.after.to; line++)
        entries[count++] = (Entry){hash_of(words_of(diff->after, line)), line, true};
    qsort(entries, count, sizeof *entries, compare_entries);
    Anchors anchors = {0};
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && entries[next].hash == entries[first].hash)
            next++;
        if (next == first + 2 && !entries[first].is_after && entries[first + 1].is_after)
            LIST_ADD(&anchors, (Anchor){entries[first].line, entries[first + 1].line, SIZE_MAX});
    }
    free(entries);
    LIST_SORT(&anchors, compare_anchors);
    return anchors;
}

// Links the longest chain that is in order on both sides, and returns its last anchor.
static size_t chain_anchors(Anchors *anchors) {
    size_t *ends = memory_new(anchors->count * sizeof *ends), longest = 0;
    for (size_t i = 0; i < anchors->count; i++) {
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (anchors->items[ends[middle]].after < anchors->items[i].after)
                low = middle + 1;
            else
                high = middle;
        }
        anchors->items[i].previous = low ? ends[low - 1] : SIZE_MAX;
        ends[low] = i;
        longest += low == longest;
    }
    size_t last = ends[longest - 1];
    free(ends);
    return last;
}

static void pair_gap(Diff *diff, Gap gap, unsigned depth);

static void pair_around(Diff *diff, Gap gap, Anchors *anchors, unsigned depth) {
    for (size_t i = chain_anchors(anchors); i != SIZE_MAX; i = anchors->items[i].previous) {
        Anchor anchor = anchors->items[i];
        pair(diff, anchor.before, anchor.after);
        pair_gap(diff, (Gap){{anchor.before + 1, gap.before.to}, {anchor.after + 1, gap.after.to}},
                 depth);
        gap.before.to = anchor.before;
        gap.after.to = anchor.after;
    }
    pair_gap(diff, gap, depth);
}

static void pair_gap(Diff *diff, Gap gap, unsigned depth) {
    gap = pair_ends(diff, gap);
    Anchors anchors = {0};
    if (has_both_sides(gap) && depth < DEEPEST)
        anchors = find_unique_lines(diff, gap);
    size_t cells = size_of(gap.before) * size_of(gap.after);
    if (anchors.count)
        pair_around(diff, gap, &anchors, depth + 1);
    else if (cells > 1 && cells <= MOST_CELLS)
        pair_by_likeness(diff, gap);
    else
        pair_in_order(diff, gap);
    LIST_FREE(&anchors);
}

Move *diff_lines(const Lines *before, const Lines *after) {
    Diff diff = {before, after, memory_new(lines_count(before) * sizeof(Move))};
    pair_gap(&diff, (Gap){{0, lines_count(before)}, {0, lines_count(after)}}, 0);
    return diff.moves;
}

static Span span_at(size_t from, size_t length) {
    return (Span){from, from + length};
}

// A span stays with the unchanged start or end of its line. Otherwise it is looked for in what has
// changed, and failing that it becomes the whole line.
Span diff_follow(const Lines *before, const Lines *after, size_t line, Move move, Span span) {
    Span old = lines_span(before, line), new = lines_span(after, move.line);
    if (move.fate == LINE_GONE)
        return span_at(new.from, 0);
    Piece a = piece_of(before, old), b = piece_of(after, new), wanted = piece_of(before, span);
    size_t shorter = least(a.length, b.length), lead = span.from - old.from;
    size_t head = common_head(a, b, shorter);
    if (lead + wanted.length <= head)
        return span_at(new.from + lead, wanted.length);
    if (old.to - span.from <= common_tail(a, b, shorter))
        return span_at(new.to - (old.to - span.from), wanted.length);
    size_t skipped = least(head, lead);
    const char *found = memmem(b.bytes + skipped, b.length - skipped, wanted.bytes, wanted.length);
    if (found && wanted.length)
        return span_at(new.from + (size_t)(found - b.bytes), wanted.length);
    return lines_trimmed(after, move.line);
}
