#include "cc/fortran_lines.h"

#include "base/list.h"

#include <stdbool.h>
#include <string.h>

static const char keyword[] = "\n\t.loc ";

// A `.loc FILE LINE ...` and the code under it.
typedef struct {
    const char *start, *rest, *end; // of FILE, of what follows LINE, and of the code
    unsigned long file, line;
    bool is_heading;
} Row;

typedef LIST(Row) Rows;

static bool has(const char *start, const char *end, const char *word) {
    return memmem(start, (size_t)(end - start), word, strlen(word)) != NULL;
}

// A function's first row is its heading, unless it is the code of an OpenMP construct.
static bool begins_procedure(const char *start, const char *end) {
    const char *type = NULL;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), "\t.type\t", 7)); at++)
        type = at;
    return type && has(type, end, "function") && !has(type, end, "._omp_");
}

static Rows read_rows(const char *text) {
    Rows rows = {0};
    for (const char *at = strstr(text, keyword); at;) {
        Row row = {.start = at + strlen(keyword), .is_heading = begins_procedure(text, at)};
        char *rest;
        row.file = strtoul(row.start, &rest, 10);
        row.line = strtoul(rest, &rest, 10);
        text = row.rest = rest;
        at = strstr(rest, keyword);
        row.end = at ? at : strchr(rest, 0);
        LIST_ADD(&rows, row);
    }
    return rows;
}

static void spread_headings(Rows *rows) {
    Rows headings = {0};
    LIST_EACH (row, rows)
        if (row->is_heading)
            LIST_ADD(&headings, *row);
    LIST_EACH (row, rows)
        LIST_EACH (heading, &headings)
            row->is_heading |= row->line == heading->line && row->file == heading->file;
    LIST_FREE(&headings);
}

void fortran_correct_lines(Text *assembly) {
    const char *copied = text_string(assembly);
    Rows rows = read_rows(copied);
    spread_headings(&rows);
    Text corrected = {0};
    LIST_EACH (row, &rows) {
        if (!row->is_heading || !has(row->rest, row->end, "__tsan_read"))
            continue;
        const Row *next = row;
        while (next->is_heading && next + 1 < rows.items + rows.count)
            next++;
        text_add_bytes(&corrected, copied, (size_t)(row->start - copied));
        text_print(&corrected, "%lu %lu", next->file, next->line);
        copied = row->rest;
    }
    text_add(&corrected, copied);
    text_free(assembly);
    *assembly = corrected;
    LIST_FREE(&rows);
}
