// The copy differs from the original in one way: it renames the calls by which a thread learns who
// it is. gcc makes the same calls to share out a loop, and the runtime must tell the two apart.
#include "front/openmp/marker.h"

#include "front/openmp/walk.h"

#include <string.h>

void marker_copy_to(Marker *marker, const char *position) {
    for (; marker->token->kind != TOKEN_END && marker->token->text < position; marker->token++) {
        const Token *token = marker->token;
        if (token->kind == TOKEN_IDENTIFIER && !marker->marks->keeps_calls &&
            (token_is(token, "omp_get_thread_num") || token_is(token, "omp_get_team_num"))) {
            text_add_bytes(marker->output, marker->copied, (size_t)(token->text - marker->copied));
            text_add(marker->output, "__heddle_");
            marker->copied = token->text;
        }
    }
    text_add_bytes(marker->output, marker->copied, (size_t)(position - marker->copied));
    marker->copied = position;
}

void marker_copy_through(Marker *marker, const Token *token) {
    marker_copy_to(marker, token->text + token->length);
}

static void start_line(Marker *marker, const SourceFile *file, uint32_t line) {
    text_add_line_marker(marker->output, file, line, false);
}

void marker_open_before(Marker *marker, const Pragma *pragma, const Token *as) {
    marker_copy_to(marker, pragma->position);
    start_line(marker, as ? as->file : pragma->file, as ? as->line : pragma->line);
}

void marker_close_before(Marker *marker, const Pragma *pragma) {
    start_line(marker, pragma->file, pragma->line);
}

void marker_open_after(Marker *marker, const Pragma *pragma) {
    marker_copy_to(marker, pragma->position + strlen(pragma->text));
    start_line(marker, pragma->file, pragma->line);
}

// The pragma's own line end has yet to be copied, and so it counts once more.
void marker_close_after(Marker *marker, const Pragma *pragma) {
    start_line(marker, pragma->file, pragma->line);
}

static const char *site_kind(unsigned words) {
    static const struct {
        unsigned words;
        const char *kind;
    } kinds[] = {
        {OMP_TASKLOOP, "taskloop"}, {OMP_FOR | OMP_LOOP, "loop"}, {OMP_DISTRIBUTE, "distribute"},
        {OMP_SIMD, "simd"},         {OMP_SECTIONS, "sections"},   {OMP_SINGLE, "single"},
        {OMP_PARALLEL, "parallel"}, {OMP_TEAMS, "teams"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (words & kinds[i].words)
            return kinds[i].kind;
    return "task";
}

static void print_site(const Marker *marker, const Directive *directive, Text *text) {
    text_print(text, " = { %s, \"%s\", \"%.*s\", %u, __heddle_site_omp_%s };",
               directive->pragma->file->quoted, marker->function, directive->name.length,
               directive->name.text, directive->pragma->line, site_kind(directive->words));
}

// It is declared where it is used, so no data-sharing clause applies to it. A static of a template
// cannot be put in a section, so in C++ a copy is listed: tools know a site by what it holds.
void marker_add_site(Marker *marker, const Directive *directive, bool listed) {
    Text *ending = marker->marks->cxx_ending;
    text_print(marker->output, " static struct __heddle_site __heddle_site %s",
               listed && !ending ? MARKER_LISTED : "");
    print_site(marker, directive, marker->output);
    if (listed && ending) {
        text_print(ending, "\nstatic struct __heddle_site __heddle_listed_%zu " MARKER_LISTED,
                   ending->length);
        print_site(marker, directive, ending);
    }
}

void marker_add_before(Marker *marker, const Token *first, const Pragma *pragma, const char *code) {
    Pragma grain_size = {.file = first->file, .line = first->line, .position = first->text};
    if (!pragma && first->kind == TOKEN_GRAINSIZE)
        pragma = &grain_size;
    if (pragma)
        marker_open_before(marker, pragma, NULL);
    else
        marker_copy_to(marker, first->text);
    text_add(marker->output, code);
    if (pragma)
        marker_close_before(marker, pragma);
}
