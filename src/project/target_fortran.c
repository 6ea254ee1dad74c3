#include "project/target_fortran.h"

#include "cc/option_table.h"
#include "front/fortran/needs.h"

#include <string.h>

typedef struct {
    const char *path;
    size_t place; // among the words
    FortranNeeds needs;
    bool is_visited;
} Source;

typedef LIST(Source) Sources;

static FortranNeeds needs_of(const char *source, const Arguments *flags) {
    FortranForm form = fortran_form_of(source);
    LIST_EACH (flag, flags)
        fortran_form_apply(&form, *flag);
    FortranNeeds needs = {0};
    fortran_needs_of_file(&needs, source, form);
    return needs;
}

static bool uses(const Source *user, const Source *other) {
    LIST_EACH (module, &other->needs.modules)
        LIST_EACH (used, &user->needs.uses)
            if (strcmp(*module, *used) == 0)
                return true;
    return false;
}

// A cycle is left for the compiler to report.
static void add_in_order(const Sources *sources, Source *source, Arguments *ordered) {
    if (source->is_visited)
        return;
    source->is_visited = true;
    LIST_EACH (other, sources)
        if (!other->is_visited && uses(source, other))
            add_in_order(sources, other, ordered);
    LIST_ADD(ordered, source->path);
}

FortranSurvey target_order_fortran(Arguments *words) {
    Sources sources = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (*word == '-')
            i += option_classify(word, "").takes_next;
        else if (*word != '@' && fortran_is_source(word))
            LIST_ADD(&sources, (Source){word, i, needs_of(word, words), false});
    }
    Arguments ordered = {0};
    LIST_EACH (source, &sources)
        add_in_order(&sources, source, &ordered);
    FortranSurvey survey = {.any = sources.count > 0};
    for (size_t i = 0; i < ordered.count; i++) {
        Source *source = &sources.items[i];
        words->items[source->place] = ordered.items[i];
        survey.openmp |= source->needs.has_openmp;
        survey.mpi |= source->needs.has_mpi;
        fortran_needs_free(&source->needs);
    }
    LIST_FREE(&ordered);
    LIST_FREE(&sources);
    return survey;
}

bool target_defines_module(const char *source, const Arguments *flags) {
    if (!fortran_is_source(source))
        return false;
    FortranNeeds needs = needs_of(source, flags);
    bool defines = needs.modules.count > 0;
    fortran_needs_free(&needs);
    return defines;
}
