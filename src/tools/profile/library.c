#include "tools/profile/library.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/strings.h"
#include "symbols/demangle.h"

#include <string.h>

// What is learnt about a call site.
typedef struct {
    uint64_t function, callee; // as from key_of
    bool is_inner;             // no line of the user's is in its function
    size_t visited_by;
} SiteNote;

typedef struct {
    Program *program;
    Profile *profile;
    ProfileSite *sites;
    SiteNote *notes;
    size_t count, searches;
    Map owners; // for a function's key, its heaviest caller's index, from 2; or 1 for none
} Folder;

// A constructor has two symbols, and the compiler's copies of a function have more.
static uint64_t key_of(Folder *folder, const char *symbol) {
    return hash_string(HASH_START, symbol_demangle(symbol, &folder->profile->arena));
}

static const char *short_name(Folder *folder, const char *symbol) {
    Arena *arena = &folder->profile->arena;
    return symbol_is_mangled(symbol) ? name_shorten(symbol_demangle(symbol, arena), arena) : symbol;
}

static uint64_t work_of(const ProfileSite *site) {
    return site->cilkprof[OVER_WORK][WAY_TOP_CALL_SITE].work;
}

static bool is_hidden(Place place) {
    return symbols_is_system_header(place.file);
}

// Such as std::sort, which has loops of its own. A container's members are more like operators.
static bool is_algorithm(const char *name) {
    return string_starts(name, "std::") && !strchr(name + strlen("std::"), ':') &&
           name[strlen("std::")] != '_' && !strstr(name, "operator");
}

// In C, only what a header has inlined into the user's code is hidden, such as atoi and vprintf.
void library_hide_calls(Calls *calls) {
    bool has_own = calls->count && !is_hidden(calls->items[calls->count - 1].place);
    size_t kept = 0;
    const char *library = NULL;
    LIST_EACH (at, calls) {
        Call call = *at;
        if ((call.is_cxx || has_own) && is_hidden(call.place)) {
            library = call.function;
            continue;
        }
        call.library = library;
        if (library && is_algorithm(library))
            calls->items[kept++] = (Call){call.place, library, .is_cxx = true};
        calls->items[kept++] = call;
        library = NULL;
    }
    calls->count = kept;
}

// Returns whether the code is C++.
static bool find_own_calls(Folder *folder, uint64_t return_address, Calls *calls) {
    symbols_add_calls(folder->program->symbols, return_address, calls);
    library_hide_calls(calls);
    LIST_EACH (call, calls)
        call->place.file = profile_file_name(folder->profile, call->place.file);
    return symbols_is_cxx(folder->program->symbols, return_address);
}

// The front end knows only the last word of a name.
static bool ends_in(const char *name, const char *word) {
    const char *colon = strrchr(name, ':');
    return strcmp(colon ? colon + 1 : name, word) == 0;
}

// `callee` may be NULL. Returns the spawn, if the call is the one that it makes.
static ProfileSite *name_construct(Folder *folder, const Call *call, const char *callee) {
    if (call->part != PART_SPAWN && call->part != PART_LOOP)
        return NULL;
    for (ProfileSite *site = folder->sites; site < folder->sites + folder->count; site++) {
        if (site->kind != (call->part == PART_SPAWN ? SITE_SPAWN : SITE_LOOP) ||
            !profile_same_line(site->place, call->place))
            continue;
        site->function = call->function;
        if (callee && *site->callee &&
            (ends_in(callee, site->callee) || strcmp(callee, site->callee) == 0)) {
            site->callee = callee;
            return site;
        }
    }
    return NULL;
}

// Moves part of each local figure, to the code outside sites if `to` is NULL.
static void move_local(Folder *folder, ProfileSite *from, ProfileSite *to, double share) {
    for (Over over = 0; over < OVER_COUNT; over++) {
        SiteFigures *local = &from->cilkprof[over][WAY_LOCAL];
        uint64_t work = (uint64_t)(share * (double)local->work);
        uint64_t span = (uint64_t)(share * (double)local->span);
        local->work -= work;
        local->span -= span;
        if (to) {
            to->cilkprof[over][WAY_LOCAL].work += work;
            to->cilkprof[over][WAY_LOCAL].span += span;
        } else {
            folder->profile->outside_work += over == OVER_WORK ? work : 0;
            folder->profile->outside_span += over == OVER_SPAN ? span : 0;
        }
    }
    uint64_t timed = (uint64_t)(share * (double)from->timed);
    from->timed -= timed;
    if (to)
        to->timed += timed;
}

// A row with no count is left out later.
static void drop(ProfileSite *site) {
    site->cilkprof[OVER_WORK][WAY_LOCAL].count = 0;
    site->is_folded = true;
}

static void place_c_site(Folder *folder, ProfileSite *site) {
    Calls calls = {0};
    if (site->place.file && is_hidden(site->place))
        find_own_calls(folder, site->code.items[0].low, &calls);
    if (calls.count && !is_hidden(calls.items[0].place)) {
        site->place = calls.items[0].place;
        site->callee = calls.items[0].library ?: site->callee;
    }
    LIST_FREE(&calls);
}

static void place_site(Folder *folder, size_t index) {
    ProfileSite *site = &folder->sites[index];
    Calls calls = {0};
    if (site->kind != SITE_CALL || !site->code.count)
        return;
    if (!symbols_is_cxx(folder->program->symbols, site->code.items[0].low))
        return place_c_site(folder, site);
    find_own_calls(folder, site->code.items[0].low, &calls);
    folder->notes[index] = (SiteNote){key_of(folder, site->function), key_of(folder, site->callee),
                                      .is_inner = !calls.count};
    site->callee = short_name(folder, site->callee);
    if (calls.count && calls.items[0].library && name_is_library(site->callee))
        site->callee = calls.items[0].library;
    site->function = calls.count ? calls.items[0].function : short_name(folder, site->function);
    if (calls.count)
        site->place = calls.items[0].place;
    LIST_FREE(&calls);
}

// A spawn's own call is the spawn, and so is a call of a construct's body or of the lowering.
static void fold_into_construct(Folder *folder, size_t index) {
    ProfileSite *site = &folder->sites[index];
    Calls calls = {0};
    if (!folder->notes[index].function || folder->notes[index].is_inner)
        return;
    find_own_calls(folder, site->code.items[0].low, &calls);
    const Call *call = &calls.items[0];
    ProfileSite *construct = name_construct(folder, call, site->callee);
    bool is_body = call->part != PART_FUNCTION && call->part != PART_BODY &&
                   call->part != PART_OPENMP &&
                   (strcmp(site->callee, call->function) == 0 || name_is_lowering(site->callee));
    for (size_t i = 0; is_body && !construct && i < folder->count; i++)
        if ((folder->sites[i].kind == SITE_LOOP || folder->sites[i].kind == SITE_SPAWN) &&
            profile_same_line(folder->sites[i].place, call->place))
            construct = &folder->sites[i];
    if (construct) {
        folder->notes[construct - folder->sites].callee = folder->notes[index].callee;
        folder->notes[index] = (SiteNote){0};
        move_local(folder, site, construct, 1);
        drop(site);
    }
    LIST_FREE(&calls);
}

static void add_owners(Folder *folder, uint64_t function, Indices *owners) {
    for (size_t i = 0; i < folder->count; i++) {
        SiteNote *note = &folder->notes[i];
        if (note->callee != function || note->visited_by == folder->searches)
            continue;
        note->visited_by = folder->searches;
        if (note->is_inner)
            add_owners(folder, note->function, owners);
        else
            LIST_ADD(owners, i);
    }
}

// The user's calls that can lead to a function of the library.
static Indices find_owners(Folder *folder, uint64_t function) {
    Indices owners = {0};
    folder->searches++;
    add_owners(folder, function, &owners);
    return owners;
}

static const ProfileSite *find_heaviest_owner(Folder *folder, uint64_t function) {
    uint64_t known = map_get(&folder->owners, function);
    if (!known) {
        Indices owners = find_owners(folder, function);
        known = 1;
        LIST_EACH (owner, &owners)
            if (known == 1 || work_of(&folder->sites[*owner]) > work_of(&folder->sites[known - 2]))
                known = *owner + 2;
        LIST_FREE(&owners);
        map_set(&folder->owners, function, known);
    }
    return known > 1 ? &folder->sites[known - 2] : NULL;
}

// Which of several calls led here was not recorded, so each takes a share by its work.
static void share_among_owners(Folder *folder, size_t index) {
    Indices owners = find_owners(folder, folder->notes[index].function);
    uint64_t left = 0;
    LIST_EACH (owner, &owners)
        left += work_of(&folder->sites[*owner]) + 1;
    LIST_EACH (owner, &owners) {
        uint64_t work = work_of(&folder->sites[*owner]) + 1;
        move_local(folder, &folder->sites[index], &folder->sites[*owner],
                   (double)work / (double)left);
        left -= work;
    }
    move_local(folder, &folder->sites[index], NULL, 1);
    drop(&folder->sites[index]);
    LIST_FREE(&owners);
}

static bool is_users_function(const ProfileSite *site) {
    return *site->callee && !site->foreign && !name_is_library(site->callee);
}

// What the library calls back keeps its row.
static void fold_inner_site(Folder *folder, size_t index) {
    ProfileSite *site = &folder->sites[index];
    const ProfileSite *owner = find_heaviest_owner(folder, folder->notes[index].function);
    if (owner) {
        site->place = owner->place;
        site->function = owner->function;
    }
    if (!owner || !is_users_function(site))
        share_among_owners(folder, index);
}

static void place_piece(Folder *folder, Piece *piece) {
    Calls calls = {0};
    if (!piece->address || !is_hidden(piece->place))
        return;
    if (!find_own_calls(folder, piece->address + 1, &calls) && !calls.count)
        return;
    const char *symbol =
        calls.count ? NULL : symbols_function_symbol(folder->program->symbols, piece->address + 1);
    const ProfileSite *owner = symbol ? find_heaviest_owner(folder, key_of(folder, symbol)) : NULL;
    piece->place = calls.count ? calls.items[0].place
                   : owner     ? owner->place
                               : (Place){piece->place.file, 0, 0};
    LIST_FREE(&calls);
}

// A spawned call that was inlined has no site to name it.
static void name_constructs_at(Folder *folder, const Piece *piece) {
    Calls calls = {0};
    bool is_cxx = find_own_calls(folder, piece->address + 1, &calls);
    for (size_t i = 0; is_cxx && i < calls.count; i++)
        name_construct(folder, &calls.items[i], i ? calls.items[i - 1].function : NULL);
    LIST_FREE(&calls);
}

void library_fold(Program *program) {
    Folder folder = {
        .program = program,
        .profile = program->profile,
        .sites = program->profile->sites.items + program->first_site,
        .count = program->sites_end - program->first_site,
    };
    folder.notes = memory_new((folder.count + 1) * sizeof *folder.notes);
    for (size_t i = 0; i < folder.count; i++)
        place_site(&folder, i);
    for (size_t i = 0; i < folder.count; i++)
        fold_into_construct(&folder, i);
    for (size_t i = 0; i < folder.count; i++)
        if (folder.notes[i].is_inner)
            fold_inner_site(&folder, i);
    LIST_EACH (lock, &program->profile->locks)
        if (lock->site - program->first_site < folder.count)
            lock->place = program->profile->sites.items[lock->site].place;
    LIST_EACH (piece, &program->code.pieces) {
        const char *symbol = piece->address && symbols_is_cxx(program->symbols, piece->address + 1)
                                 ? symbols_function_symbol(program->symbols, piece->address + 1)
                                 : NULL;
        if (symbol && strstr(symbol, "__heddle_"))
            name_constructs_at(&folder, piece);
        place_piece(&folder, piece);
    }
    map_free(&folder.owners);
    free(folder.notes);
}

void library_join_algorithms(Program *program) {
    Folder folder = {.profile = program->profile};
    ProfileSite *sites = program->profile->sites.items;
    for (ProfileSite *site = sites + program->first_site; site < sites + program->sites_end;
         site++) {
        if (!is_algorithm(site->function) || is_users_function(site))
            continue;
        for (size_t i = program->first_site; i < program->profile->sites.count; i++) {
            if (!(sites[i].inlined || sites[i].kind == SITE_SPAWN) ||
                !profile_same_line(sites[i].place, site->place) ||
                strcmp(sites[i].callee, site->function) != 0)
                continue;
            move_local(&folder, site, &sites[i], 1);
            drop(site);
            break;
        }
    }
}
