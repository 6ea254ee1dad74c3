// Gives OpenMP constructs the profiler's marks, where front/openmp/mark_profile.c puts them in C.
#include "front/fortran/code.h"
#include "front/fortran/directive.h"
#include "front/fortran/marker.h"

enum {
    HAS_SITE = OMP_PARALLEL | OMP_DO | OMP_SECTIONS | OMP_TASK | OMP_TASKLOOP,
};

// The values of `enum __heddle_omp_sharing`.
static const char unshared[] = "0", as_given[] = "1", in_blocks[] = "2", in_rounds[] = "3";

// Makes a static loop dynamic, and returns how it was to be shared.
static const char *cut_loop(FortranMarker *marker, const Statement *directive) {
    if (!(directive->words & OMP_DO) || fortran_clause(directive, "ordered") ||
        fortran_holds(directive, OMP_SCAN))
        return unshared;
    Arena *arena = &marker->file->arena;
    const char *schedule = fortran_schedule(directive);
    const char *chunk = code_after(schedule, "static") ?: code_after(schedule, "auto");
    if (!chunk)
        return as_given;
    fortran_changes(marker, directive)->replacement = fortran_with_schedule(
        directive, arena_format(arena, "dynamic%.*s", (int)(code_find(chunk, "") - chunk), chunk),
        arena);
    return *chunk == ',' ? in_rounds : in_blocks;
}

// `start` is the directive above the section's code.
static void open_section(FortranMarker *marker, const Statement *start) {
    Statement section = *start;
    section.name = "section";
    section.words = OMP_SECTION;
    fortran_add_call(
        &fortran_changes(marker, start)->after,
        (MarkCall){"__heddle_omp_section", .record = fortran_add_site(marker, &section, false)});
}

static void mark_sections(FortranMarker *marker, const Statement *directive) {
    bool is_open = directive[1].words != OMP_SECTION;
    if (is_open)
        open_section(marker, directive);
    for (const Statement *at = directive + 1; at <= directive->end; at++) {
        if (at->end && (at->words & OMP_SECTIONS))
            at = at->end;
        else if (is_open && (at == directive->end || at->words == OMP_SECTION))
            fortran_add_call(&fortran_changes(marker, at)->before,
                             (MarkCall){.function = "__heddle_omp_section_end"});
        if (at->words == OMP_SECTION) {
            open_section(marker, at);
            is_open = true;
        }
    }
}

// Code for a device has strict rules of nesting, and is left alone, as is that of a `workshare`.
void fortran_mark_for_profile(FortranMarker *marker) {
    LIST_EACH (directive, &marker->file->statements) {
        unsigned words = directive->words;
        if ((words & HAS_SITE) && !(words & (OMP_END | OMP_TEAMS | OMP_DISTRIBUTE))) {
            fortran_add_call(&fortran_changes(marker, directive)->before,
                             (MarkCall){"__heddle_omp_enter",
                                        fortran_add_site(marker, directive, false),
                                        {cut_loop(marker, directive)},
                                        NULL});
            if ((words & OMP_SECTIONS) && directive->end)
                mark_sections(marker, directive);
        }
        if ((words & (OMP_TEAMS | OMP_DISTRIBUTE | OMP_WORKSHARE)) && directive->end)
            directive = directive->end;
    }
}
