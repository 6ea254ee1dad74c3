#include "tools/profile/wording.h"

const char *word_amount(Arena *arena, const Profile *profile, uint64_t amount) {
    return profile->in_time ? word_duration(arena, amount)
                            : arena_format(arena, "%s instructions", word_count(arena, amount));
}

const char *site_kind_name(SiteKind kind) {
    static const char *const names[] = {
        [SITE_CALL] = "call",     [SITE_SPAWN] = "spawn",
        [SITE_LOOP] = "loop",     [SITE_SERIAL_LOOP] = "serial-loop",
        [SITE_REGION] = "region", [SITE_TEAM] = "parallel",
    };
    return names[kind];
}

const char *site_callee_name(const ProfileSite *site) {
    static const char *const unnamed[] = {
        [SITE_CALL] = "(pointer)",   [SITE_SPAWN] = "(statement)", [SITE_LOOP] = "cilk_for",
        [SITE_SERIAL_LOOP] = "loop", [SITE_REGION] = "(unnamed)",  [SITE_TEAM] = "omp parallel",
    };
    return *site->callee ? site->callee : site->construct ? site->construct : unnamed[site->kind];
}

const char *word_change(Arena *arena, uint64_t before, uint64_t after) {
    if (!before)
        return after ? "new" : "";
    double change = 100 * ((double)after / (double)before - 1),
           size = change < 0 ? -change : change;
    if (change >= 900)
        return arena_format(arena, "%s×", word_ratio(arena, (double)after / (double)before));
    return size < 0.05 ? "" : arena_format(arena, size < 9.95 ? "%+.1f%%" : "%+.0f%%", change);
}
