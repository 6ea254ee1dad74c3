// Numbers and names as a profile's reader sees them. The strings live in `arena`.
#pragma once

#include "tools/profile/profile.h"
#include "tools/words.h"

// "1.23 million instructions" or "4.56 ms"
const char *word_amount(Arena *arena, const Profile *profile, uint64_t amount);
// "+2.1%", "-40%", "12.0×" and "new"; empty if there is next to none.
const char *word_change(Arena *arena, uint64_t before, uint64_t after);

// The names that JSON and CSV use.
const char *site_kind_name(SiteKind kind);
const char *site_callee_name(const ProfileSite *site);
