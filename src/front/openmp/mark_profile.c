// Marks constructs for the profiler. A loop's body is left as it is, to be optimised as it would
// be:
//
//     { site; __heddle_omp_enter(&site, __heddle_omp_in_blocks);
//     #pragma omp for schedule(dynamic)
//     for (...) BODY }
#include "front/openmp/counter.h"
#include "front/openmp/mark.h"
#include "front/openmp/walk.h"

#include <string.h>

enum {
    HAS_SITE = OMP_PARALLEL | OMP_FOR | OMP_SECTIONS | OMP_TASK | OMP_TASKLOOP,
};

static void mark_from(Marker *marker, Node *node, const Pragma *pragma);

// Iterations that wait for each other must go to the threads that the program expects, and a scan
// may have no schedule.
static bool can_be_cut(const Directive *directive, const Node *loop) {
    return (directive->words & OMP_FOR) && !directive_clause(directive, "ordered").text &&
           !directive_clause_word(directive, "reduction", "inscan").text &&
           counter_suits_dynamic(loop);
}

static Words static_word(const Directive *directive) {
    Words word = directive_clause_word(directive, "schedule", "static");
    return word.text ? word : directive_clause_word(directive, "schedule", "auto");
}

static const char *sharing_of(const Directive *directive, const Node *node) {
    Words schedule = directive_clause(directive, "schedule"), word = static_word(directive);
    if (!can_be_cut(directive, node))
        return "unshared";
    if (!schedule.text)
        return "in_blocks";
    if (!word.text)
        return "as_given";
    const char *after = word.text + word.length;
    return after[strspn(after, " \t")] == ',' ? "in_rounds" : "in_blocks";
}

static void make_dynamic(Marker *marker, const Directive *directive) {
    const Pragma *pragma = directive->pragma;
    Words word = static_word(directive);
    if (word.text) {
        marker_copy_to(marker, pragma->position + (word.text - pragma->text));
        text_add(marker->output, "dynamic");
        marker->copied += word.length;
    } else if (!directive_clause(directive, "schedule").text) {
        marker_copy_to(marker, pragma->position + (directive->clauses - pragma->text));
        text_add(marker->output, " schedule(dynamic)");
    }
}

static void open_section(Marker *marker, const Directive *sections, const Pragma *pragma) {
    (void)sections;
    Directive section = {pragma, OMP_SECTIONS, {"section", strlen("section")}, ""};
    text_add(marker->output, " {");
    marker_add_site(marker, &section, false);
    text_add(marker->output, " __heddle_omp_section(&__heddle_site);");
}

static void close_section(Marker *marker) {
    text_add(marker->output, " __heddle_omp_section_end(); }");
}

static void mark_construct(Marker *marker, const Directive *directive, Node *node) {
    marker_open_before(marker, directive->pragma, NULL);
    text_add(marker->output, "{");
    marker_add_site(marker, directive, false);
    text_print(marker->output, " __heddle_omp_enter(&__heddle_site, __heddle_omp_%s);",
               sharing_of(directive, node));
    marker_close_before(marker, directive->pragma);
    if (can_be_cut(directive, node))
        make_dynamic(marker, directive);
    if ((directive->words & OMP_SECTIONS) && node->kind == NODE_BLOCK)
        walk_sections(marker, directive, node);
    else
        mark_from(marker, node, directive->pragma->next);
    marker_copy_through(marker, node->last);
    text_add(marker->output, " }");
}

// Marks a statement, whose pragmas before `pragma` have been dealt with. Code for a device has
// strict rules of nesting, and is left alone.
static void mark_from(Marker *marker, Node *node, const Pragma *pragma) {
    for (; pragma; pragma = pragma->next) {
        Directive directive = directive_read(pragma);
        if (directive.words & (OMP_TEAMS | OMP_DISTRIBUTE))
            return;
        if (directive.words & HAS_SITE) {
            mark_construct(marker, &directive, node);
            return;
        }
    }
    walk_children(marker, node);
}

static const Marks marks = {mark_from, open_section, close_section, .keeps_calls = true};

void openmp_mark_for_profile(const char *text, size_t length, Text *marked) {
    walk_text(&marks, text, length, false, marked);
}

void openmp_mark_cxx_for_profile(const char *text, size_t length, Text *marked) {
    walk_text(&marks, text, length, true, marked);
}
