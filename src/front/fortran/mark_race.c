// Gives OpenMP constructs the marks of heddle/openmp.h, where front/openmp/mark.c puts them in C.
#include "front/fortran/code.h"
#include "front/fortran/directive.h"
#include "front/fortran/marker.h"

#include "base/arguments.h"

#include <string.h>

enum {
    SHARED_LOOP = OMP_DO | OMP_LOOP | OMP_DISTRIBUTE,
    WORKSHARING = SHARED_LOOP | OMP_SECTIONS | OMP_SINGLE,
    HAS_SITE = WORKSHARING | OMP_PARALLEL | OMP_SIMD | OMP_TASK | OMP_TASKLOOP | OMP_TEAMS,
};

// With __heddle_omp_blocks, which has the runtime deal out a static loop.
static const char blocks_schedule[] = "monotonic: dynamic, 2147483633";

#define FORMAT(...) arena_format(&marker->file->arena, __VA_ARGS__)

static Text *before(const FortranMarker *marker, const Statement *statement) {
    return &fortran_changes(marker, statement)->before;
}

static Text *after(const FortranMarker *marker, const Statement *statement) {
    return &fortran_changes(marker, statement)->after;
}

// The `do` whose body is one iteration. NULL if the host needs the loops as they are written.
static const Statement *iterated_loop(const Statement *directive) {
    unsigned depth = fortran_loop_depth(directive);
    if (!directive->end || !depth || code_after(fortran_clause(directive, "ordered"), "(") ||
        fortran_holds(directive, OMP_SCAN))
        return NULL;
    for (unsigned i = 1; i <= depth; i++)
        if (directive + i >= directive->end || !directive[i].control)
            return NULL;
    return directive + depth;
}

// Nothing can follow a loop that ends at the same label as the one around it.
static bool has_own_end(const Statement *directive) {
    return directive->end && !(directive->loop && directive->loop->end <= directive->end);
}

static bool declares_names(const char *code) {
    const char *named = code_after(code + code_name_length(code), ":");
    code = named ? named : code;
    return strcmp(code, "block") == 0 || code_after(code, "associate(") ||
           code_after(code, "selecttype(");
}

// The variables of the procedure's own that a construct assigns to and shares: whole, or in part.
// A mark cannot name what is declared within the construct, nor what its own `intrinsic` hides.
static Arguments find_assigned(FortranMarker *marker, const Statement *directive, bool whole) {
    static const char hidden[] = "int,loc,sizeof";
    Arguments names = {0};
    for (const Statement *at = directive + 1;
         directive->end && at <= directive->end && !declares_names(at->code); at++) {
        const char *code = code_action(at->code), *sign = code_assignment(code);
        const char *name = FORMAT("%.*s", (int)code_name_length(code), code);
        bool is_new = sign && !at->is_directive && (sign == code + strlen(name)) == whole &&
                      !code_mentions(at->dummies, strchr(at->dummies, 0), name) &&
                      !code_mentions(hidden, strchr(hidden, 0), name) &&
                      strcmp(name, at->procedure) != 0;
        for (const Statement *outer = directive; is_new && outer < at; outer++)
            is_new = !outer->is_directive || outer->end < at || !fortran_privatizes(outer, name);
        if (is_new)
            arguments_add_once(&names, name);
    }
    return names;
}

// gcc copies a shared scalar into a record of its own, which has no name, unless its address is
// taken.
static void keep_in_place(FortranMarker *marker, const Statement *directive, Text *marks) {
    Arguments names = find_assigned(marker, directive, true);
    LIST_EACH (name, &names)
        text_print(marks, "block\nintrinsic loc\nif (loc(%s) == 0) continue\nend block\n", *name);
    LIST_FREE(&names);
}

static void mark_simd(FortranMarker *marker, const Statement *directive, const char *site) {
    const Statement *loop = iterated_loop(directive);
    if (!loop || fortran_holds(directive, OMP_ORDERED) || !has_own_end(directive))
        return;
    const char *length = fortran_clause(directive, "safelen");
    length = length ? FORMAT("%.*s", (int)(code_skip_brackets(length) - length), length) : "0";
    fortran_add_call(before(marker, directive),
                     (MarkCall){"__heddle_omp_simd_in_caller", site, {length}, NULL});
    Arguments names = find_assigned(marker, directive, false);
    LIST_EACH (name, &names)
        fortran_add_call(
            before(marker, directive),
            (MarkCall){"__heddle_omp_simd_share",
                       .values = {FORMAT("loc(%s)", *name), FORMAT("sizeof(%s)", *name)}});
    LIST_FREE(&names);
    fortran_add_call(after(marker, loop), (MarkCall){.function = "__heddle_omp_lane"});
    fortran_add_call(after(marker, directive->end),
                     (MarkCall){.function = "__heddle_omp_simd_end"});
}

static void add_piece(FortranMarker *marker, const Statement *start, const char *site,
                      const char *number) {
    fortran_add_call(after(marker, start), (MarkCall){"__heddle_omp_piece", site, {number}, NULL});
}

static bool is_static_loop(const Statement *directive) {
    return (directive->words & (OMP_DO | OMP_LOOP)) &&
           code_after(fortran_schedule(directive), "static");
}

static void mark_shared_loop(FortranMarker *marker, const Statement *directive, const char *site) {
    const Statement *loop = iterated_loop(directive);
    if (!loop)
        return;
    if ((directive->words & (OMP_DO | OMP_DISTRIBUTE)) == OMP_DO &&
        code_after(fortran_schedule(directive), "static)") && !fortran_clause(directive, "order"))
        fortran_changes(marker, directive)->replacement =
            fortran_with_schedule(directive, blocks_schedule, &marker->file->arena);
    Counter counter;
    bool is_counted = loop == directive + 1 && code_read_counter(loop->control, &counter);
    add_piece(marker, loop, site,
              is_counted ? FORMAT("(%.*s - (%ld_8)) / (%ld_8)", counter.name_length, loop->control,
                                  counter.first, counter.step)
                         : "-1");
}

static void mark_sections(FortranMarker *marker, const Statement *directive, const char *site) {
    if (directive[1].words != OMP_SECTION)
        add_piece(marker, directive, site, "-1");
    for (const Statement *at = directive + 1; at < directive->end; at++) {
        if (at->words == OMP_SECTION)
            add_piece(marker, at, site, "-1");
        else if (at->end && (at->words & OMP_SECTIONS))
            at = at->end;
    }
}

// Whether the construct's pieces are parallel with those of the next, even on one thread. A static
// loop is promised the same threads as the one before.
static bool overlaps_next(const FortranMarker *marker, const Statement *directive) {
    const Statement *next = statement_after(marker->file, directive->end);
    return fortran_has_nowait(directive) && next &&
           (next->words & (OMP_DO | OMP_SECTIONS | OMP_SINGLE)) &&
           !(next->words & (OMP_PARALLEL | OMP_END)) && !is_static_loop(next);
}

static void mark_construct(FortranMarker *marker, const Statement *directive) {
    unsigned words = directive->words;
    const char *site = fortran_add_site(marker, directive, true);
    // Nothing may stand between `target` and its `teams`.
    const Statement *above = statement_before(marker->file, directive);
    Text *opening = before(
        marker, (words & OMP_TEAMS) && above && above->words == OMP_TARGET ? above : directive);
    fortran_add_call(opening, (MarkCall){"__heddle_omp_reach", .record = site});
    if (!directive->end)
        return;
    if (words & (OMP_PARALLEL | OMP_TEAMS))
        keep_in_place(marker, directive, opening);
    if (words & SHARED_LOOP)
        mark_shared_loop(marker, directive, site);
    else if ((words & (OMP_SIMD | OMP_TASKLOOP)) == OMP_SIMD)
        mark_simd(marker, directive, site);
    else if (words & OMP_SECTIONS)
        mark_sections(marker, directive, site);
    else if (words & OMP_SINGLE)
        add_piece(marker, directive, site, "-1");
    if ((words & WORKSHARING) && !(words & (OMP_PARALLEL | OMP_TEAMS)) && has_own_end(directive) &&
        !overlaps_next(marker, directive))
        fortran_add_call(after(marker, directive->end),
                         (MarkCall){.function = "__heddle_omp_pieces_end"});
}

// gcc shows only the read of an atomic update of a real. The mark is an update of the same bytes
// that changes nothing. A subscript with brackets of its own might call a function, and gets none.
static void mark_atomic(FortranMarker *marker, const Statement *directive) {
    const Statement *update = statement_after(marker->file, directive);
    if (fortran_clause(directive, "capture")) {
        fortran_add_call(before(marker, directive), (MarkCall){.function = "__heddle_omp_capture"});
        return;
    }
    const char *sign = update ? code_assignment(update->code) : NULL;
    if (!sign || fortran_clause(directive, "read") || fortran_clause(directive, "write"))
        return;
    const char *target = FORMAT("%.*s", (int)(sign - update->code), update->code);
    if (strchr(target, '(') != strrchr(target, '('))
        return;
    Changes *changes = fortran_changes(marker, directive);
    changes->is_for_next = true;
    for (unsigned bytes = 4; bytes <= 8; bytes *= 2)
        fortran_add_call(&changes->before, (MarkCall){FORMAT("__tsan_atomic%u_fetch_or", 8 * bytes),
                                                      NULL,
                                                      {FORMAT("loc(%s)", target), "0", "0"},
                                                      FORMAT("sizeof(%s) == %u", target, bytes)});
}

void fortran_mark_for_races(FortranMarker *marker) {
    LIST_EACH (statement, &marker->file->statements) {
        if (statement->words & OMP_END)
            continue;
        if (statement->words & HAS_SITE)
            mark_construct(marker, statement);
        else if (statement->words & OMP_ATOMIC)
            mark_atomic(marker, statement);
        // It may hold little but assignments.
        if ((statement->words & OMP_WORKSHARE) && statement->end)
            statement = statement->end;
    }
}
