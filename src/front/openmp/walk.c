#include "front/openmp/walk.h"

#include "front/cxx/sketch.h"

void walk_children(Marker *marker, Node *node) {
    FOR_CHILDREN (child, node)
        walk_node(marker, child);
}

// The first section needs no directive, and each may have several statements.
void walk_sections(Marker *marker, const Directive *directive, Node *block) {
    const Marks *marks = marker->marks;
    FOR_CHILDREN (child, block) {
        const Pragma *section = directive_find(child->first, OMP_SECTION).pragma;
        if (section && child->previous) {
            marker_open_before(marker, section, NULL);
            marks->close_section(marker);
            marker_close_before(marker, section);
        }
        if (section) {
            marker_open_after(marker, section);
            marks->open_section(marker, directive, section);
            marker_close_after(marker, section);
        } else if (!child->previous) {
            marker_copy_through(marker, block->first);
            marks->open_section(marker, directive, directive->pragma);
        }
        marks->mark_from(marker, child, section ? section->next : child->first->pragmas);
    }
    marker_copy_to(marker, block->last->text);
    if (block->child)
        marks->close_section(marker);
}

void walk_node(Marker *marker, Node *node) {
    bool owns_pragmas = node->kind != NODE_EMPTY && node->first != node->parent->first;
    marker->marks->mark_from(marker, node, owns_pragmas ? node->first->pragmas : NULL);
}

void walk_text(const Marks *marks, const char *text, size_t length, bool is_cxx, Text *marked) {
    Unit unit;
    if (is_cxx)
        cxx_sketch(&unit, text, length);
    else
        unit_parse(&unit, text, length, DIALECT_CILK);
    Text ending = {0};
    Marks own = *marks;
    own.cxx_ending = is_cxx ? &ending : NULL;
    Marker marker = {marked, text, unit.tokens.list.items + 1, NULL, &own};
    FOR_CHILDREN (node, unit.root) {
        if (node->kind != NODE_FUNCTION || !node->symbol)
            continue;
        marker.function = node->symbol->name->text;
        walk_node(&marker, node->last_child);
    }
    marker_copy_to(&marker, text + length);
    if (ending.length)
        text_print(marked, "%s\n", ending.bytes);
    text_free(&ending);
    unit_free(&unit);
}
