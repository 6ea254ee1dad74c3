// A profile has no call graph, since its memory must not grow. But a site names its function and
// its callee, and among the few sites that matter those names give a graph that is close enough.
#include "tools/profile/nesting.h"

#include <string.h>

enum {
    NOTABLE_FRACTION = 200, // of the work or the span
    MOST_NOTABLE = 256,
    DEEPEST_NEST = 32, // loops on one line name each other
};

const ProfileSite *nesting_loop_around(const Study *study, const ProfileSite *site) {
    if (!site->within_loop.file)
        return NULL;
    LIST_EACH (loop, &study->profile.sites)
        if (loop != site && loop->kind == SITE_SERIAL_LOOP &&
            profile_same_line(loop->place, site->within_loop))
            return loop;
    return NULL;
}

bool nesting_in_loop(const Study *study, const ProfileSite *loop, const ProfileSite *site) {
    for (int depth = 0; site && depth < DEEPEST_NEST; depth++)
        if ((site = nesting_loop_around(study, site)) == loop)
            return true;
    return false;
}

bool nesting_covers(Study *study, const ProfileSite *loop, Place place) {
    return strcmp(loop->place.file, place.file) == 0 && place.line >= loop->place.line &&
           place.line <= layout_statement_end(&study->sources, loop->place);
}

static bool holds_directly(Study *study, const ProfileSite *outer, const ProfileSite *inner) {
    if (outer->kind == SITE_SERIAL_LOOP && outer != inner &&
        profile_same_line(outer->place, inner->within_loop))
        return true;
    if (!site_is_loop(outer) && strcmp(outer->callee, inner->function) == 0)
        return true;
    bool has_body = site_is_loop(outer) || (site_is_parallel(outer) && !*outer->callee);
    return has_body && outer != inner && strcmp(outer->function, inner->function) == 0 &&
           nesting_covers(study, outer, inner->place) &&
           (outer->place.line < inner->place.line || !site_is_loop(inner));
}

static double weight(const Profile *profile, const ProfileSite *site) {
    double of_work = (double)site->work / (double)(profile->work + 1);
    double of_span = (double)site->on_span / (double)(profile->span + 1);
    return of_work > of_span ? of_work : of_span;
}

static int heaviest_first(const void *left, const void *right, void *profile) {
    const ProfileSite *one = *(const ProfileSite *const *)left;
    const ProfileSite *other = *(const ProfileSite *const *)right;
    double difference = weight(profile, other) - weight(profile, one);
    return difference > 0 ? 1 : difference < 0 ? -1 : COMPARE(one, other);
}

static void choose_notable(Study *study) {
    LIST_EACH (site, &study->profile.sites)
        if (site->kind != SITE_REGION && weight(&study->profile, site) * NOTABLE_FRACTION >= 1)
            LIST_ADD(&study->notable, site);
    if (study->notable.count)
        qsort_r(study->notable.items, study->notable.count, sizeof(const ProfileSite *),
                heaviest_first, &study->profile);
    if (study->notable.count > MOST_NOTABLE)
        study->notable.count = MOST_NOTABLE;
}

void nesting_find(Study *study) {
    choose_notable(study);
    size_t count = study->notable.count;
    const ProfileSite *const *sites = study->notable.items;
    bool *holds = study->holds = arena_take(&study->profile.arena, count * count + 1);
    for (size_t outer = 0; outer < count; outer++)
        for (size_t inner = 0; inner < count; inner++)
            holds[outer * count + inner] = holds_directly(study, sites[outer], sites[inner]);
    for (size_t between = 0; between < count; between++)
        for (size_t outer = 0; outer < count; outer++)
            for (size_t inner = 0; holds[outer * count + between] && inner < count; inner++)
                holds[outer * count + inner] |= holds[between * count + inner];
}

static size_t index_of(const Study *study, const ProfileSite *site) {
    size_t index = 0;
    while (index < study->notable.count && study->notable.items[index] != site)
        index++;
    return index;
}

bool nesting_holds(const Study *study, const ProfileSite *outer, const ProfileSite *inner) {
    size_t count = study->notable.count;
    size_t row = index_of(study, outer), column = index_of(study, inner);
    return row < count && column < count && study->holds[row * count + column];
}
