// Tidies a profile's rows, and derives the figures that follow from work and span.
#include "tools/profile/profile.h"

#include <math.h>
#include <string.h>

static int compare_places(Place left, Place right) {
    int order = strcmp(left.file, right.file);
    return order ? order : COMPARE(left.line, right.line);
}

static int compare_sites(const ProfileSite *left, const ProfileSite *right) {
    int order = compare_places(left->place, right->place);
    if (!order)
        order = strcmp(left->callee, right->callee);
    return order ? order : COMPARE(left->kind, right->kind);
}

static int sites_by_place(const void *left, const void *right) {
    int order = compare_sites(left, right);
    return order ? order
                 : strcmp(((const ProfileSite *)left)->function,
                          ((const ProfileSite *)right)->function);
}

static int sites_by_work(const void *left, const void *right) {
    int order = COMPARE(((const ProfileSite *)right)->work, ((const ProfileSite *)left)->work);
    return order ? order : compare_sites(left, right);
}

static int lines_by_place(const void *left, const void *right) {
    return compare_places(((const ProfileLine *)left)->place, ((const ProfileLine *)right)->place);
}

static int lines_by_work(const void *left, const void *right) {
    int order = COMPARE(((const ProfileLine *)right)->work, ((const ProfileLine *)left)->work);
    return order ? order : lines_by_place(left, right);
}

// fib__heddle_spawn_1 and fib.part.0 are both fib.
static const char *source_name(Arena *arena, const char *symbol) {
    const char *generated = strstr(symbol, "__heddle_");
    return arena_copy(arena, symbol,
                      generated ? (size_t)(generated - symbol) : strcspn(symbol, "."));
}

// The spawn of which this is the call, if it is one.
static ProfileSite *spawn_of(Profile *profile, const ProfileSite *call) {
    if (call->kind != SITE_CALL || !strstr(call->function, "__heddle_spawn_"))
        return NULL;
    LIST_EACH (spawn, &profile->sites)
        if (spawn->kind == SITE_SPAWN && compare_places(spawn->place, call->place) == 0 &&
            *spawn->callee && (!*call->callee || strcmp(spawn->callee, call->callee) == 0))
            return spawn;
    return NULL;
}

static void add_local_figures(ProfileSite *sum, const ProfileSite *site) {
    for (Over over = 0; over < OVER_COUNT; over++) {
        sum->cilkprof[over][WAY_LOCAL].work += site->cilkprof[over][WAY_LOCAL].work;
        sum->cilkprof[over][WAY_LOCAL].span += site->cilkprof[over][WAY_LOCAL].span;
    }
    sum->timed += site->timed;
    sum->foreign |= site->foreign;
}

// To the programmer a spawned call is one site. A row with no count is left out later.
static void fold_spawned_calls(Profile *profile) {
    LIST_EACH (call, &profile->sites) {
        ProfileSite *spawn = spawn_of(profile, call);
        if (spawn) {
            add_local_figures(spawn, call);
            call->cilkprof[OVER_WORK][WAY_LOCAL].count = 0;
        }
    }
}

static uint64_t work_of(const ProfileSite *site) {
    return site->cilkprof[OVER_WORK][WAY_TOP_CALL_SITE].work;
}

static void add_site(ProfileSite *sum, const ProfileSite *site) {
    if (work_of(site) > work_of(sum)) {
        sum->within_loop = site->within_loop;
        sum->imbalance = site->imbalance;
    }
    for (Over over = 0; over < OVER_COUNT; over++)
        for (Way way = 0; way < WAY_COUNT; way++) {
            sum->cilkprof[over][way].work += site->cilkprof[over][way].work;
            sum->cilkprof[over][way].span += site->cilkprof[over][way].span;
            sum->cilkprof[over][way].count += site->cilkprof[over][way].count;
        }
    sum->iterations += site->iterations;
    sum->tasks += site->tasks;
    sum->delay += site->delay;
    sum->barrier_wait += site->barrier_wait;
    sum->timed += site->timed;
    sum->foreign |= site->foreign;
    sum->inlined |= site->inlined;
    if (site->last_line > sum->last_line)
        sum->last_line = site->last_line;
    LIST_EACH (range, &site->code)
        LIST_ADD(&sum->code, *range);
}

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

// Where the compiler has unrolled a recursion, the real calls leave out its outermost levels.
static void cover_local_figures(ProfileSite *site) {
    for (Over over = 0; over < OVER_COUNT; over++) {
        SiteFigures *top = &site->cilkprof[over][WAY_TOP_CALL_SITE];
        const SiteFigures *local = &site->cilkprof[over][WAY_LOCAL];
        if (top->work >= local->work)
            continue;
        double serial = top->work ? (double)top->span / (double)top->work : 1;
        top->span = over == OVER_WORK         ? (uint64_t)(serial * (double)local->work)
                    : top->span < local->span ? local->span
                                              : top->span;
        top->work = local->work;
    }
}

// One copy of an inlined call or a serial loop may have run within another.
static void keep_within_program(const Profile *profile, ProfileSite *site) {
    for (Way way = 0; way < WAY_LOCAL; way++) {
        SiteFigures *all = &site->cilkprof[OVER_WORK][way];
        SiteFigures *on_span = &site->cilkprof[OVER_SPAN][way];
        all->work = least(all->work, profile->work);
        all->span = least(all->span, all->work);
        on_span->span = least(on_span->span, profile->span);
        // What is as long as its work is serial, and stays so.
        on_span->work = least(on_span->work, all->span == all->work ? on_span->span : all->work);
    }
}

static void set_main_figures(const Profile *profile, ProfileSite *site) {
    if (site->inlined)
        cover_local_figures(site);
    if (site->inlined || site->kind == SITE_SERIAL_LOOP)
        keep_within_program(profile, site);
    const SiteFigures *all = site->cilkprof[OVER_WORK], *on_span = site->cilkprof[OVER_SPAN];
    site->count = all[WAY_LOCAL].count;
    site->count_on_span = least(on_span[WAY_LOCAL].count, site->count);
    site->work = least(all[WAY_TOP_CALL_SITE].work, profile->work);
    site->span = least(all[WAY_TOP_CALL_SITE].span, site->work);
    site->on_span = least(least(on_span[WAY_TOP_CALL_SITE].span, site->span), profile->span);
    site->local_work = all[WAY_LOCAL].work;
    site->local_span = on_span[WAY_LOCAL].span;
}

static void merge_sites(Profile *profile) {
    ProfileSite *sites = profile->sites.items;
    LIST_EACH (site, &profile->sites)
        if (site->kind == SITE_CALL)
            site->callee = source_name(&profile->arena, site->callee);
    fold_spawned_calls(profile);
    LIST_EACH (site, &profile->sites)
        site->function = source_name(&profile->arena, site->function);

    qsort(sites, profile->sites.count, sizeof *sites, sites_by_place);
    size_t kept = 0;
    LIST_EACH (site, &profile->sites) {
        bool ran = site->cilkprof[OVER_WORK][WAY_LOCAL].count;
        if (ran && (!kept || compare_sites(&sites[kept - 1], site) != 0)) {
            sites[kept++] = *site;
            continue;
        }
        if (ran)
            add_site(&sites[kept - 1], site);
        LIST_FREE(&site->code);
    }
    profile->sites.count = kept;
    LIST_EACH (site, &profile->sites)
        set_main_figures(profile, site);
    qsort(sites, kept, sizeof *sites, sites_by_work);
}

static void merge_lines(Profile *profile) {
    ProfileLine *lines = profile->lines.items;
    qsort(lines, profile->lines.count, sizeof *lines, lines_by_place);
    size_t kept = 0;
    LIST_EACH (line, &profile->lines) {
        if (kept && lines_by_place(&lines[kept - 1], line) == 0) {
            lines[kept - 1].work += line->work;
            lines[kept - 1].on_span += line->on_span;
        } else {
            lines[kept++] = *line;
        }
    }
    profile->lines.count = kept;
    LIST_EACH (line, &profile->lines)
        if (line->on_span > profile->span) // by a little of its neighbours' work
            line->on_span = profile->span;
    qsort(lines, kept, sizeof *lines, lines_by_work);
}

static int locks_by_time(const void *left_lock, const void *right_lock) {
    const ProfileLock *left = left_lock, *right = right_lock;
    int order = COMPARE(right->held, left->held);
    return order ? order : compare_places(left->place, right->place);
}

static void merge_locks(Profile *profile) {
    ProfileLock *locks = profile->locks.items;
    size_t kept = 0;
    LIST_EACH (lock, &profile->locks) {
        ProfileLock *same = locks;
        while (same < locks + kept && !profile_same_line(same->place, lock->place))
            same++;
        if (same == locks + kept) {
            locks[kept++] = *lock;
        } else {
            same->count += lock->count;
            same->held += lock->held;
        }
    }
    profile->locks.count = kept;
    qsort(locks, kept, sizeof *locks, locks_by_time);
}

const char *profile_file_name(Profile *profile, const char *spelling) {
    LIST_EACH (file, &profile->files)
        if (strcmp(file->spelling, spelling) == 0)
            return file->name;
    ProfileFile added = {.spelling = arena_string(&profile->arena, spelling)};
    added.name = added.spelling;
    char *real_path = realpath(spelling, NULL);
    if (real_path)
        added.real_path = arena_string(&profile->arena, real_path);
    free(real_path);
    LIST_EACH (file, &profile->files)
        if (file->real_path && added.real_path && strcmp(file->real_path, added.real_path) == 0)
            added.name = file->name;
    LIST_ADD(&profile->files, added);
    return added.name;
}

void profile_merge_rows(Profile *profile) {
    if (profile->sites.count)
        merge_sites(profile);
    if (profile->lines.count)
        merge_lines(profile);
    if (profile->locks.count)
        merge_locks(profile);
}

void profile_free(Profile *profile) {
    LIST_EACH (site, &profile->sites)
        LIST_FREE(&site->code);
    LIST_FREE(&profile->sites);
    LIST_FREE(&profile->locks);
    LIST_FREE(&profile->sweeps);
    LIST_FREE(&profile->files);
    LIST_FREE(&profile->lines);
    arena_free(&profile->arena);
}

double profile_parallelism(uint64_t work, uint64_t span) {
    return span ? (double)work / (double)span : 1;
}

Schedules profile_schedules(const Profile *profile, unsigned cores) {
    return profile->schedules.threads == cores ? profile->schedules : (Schedules){0};
}

// No schedule beats max(W/P, S), and a greedy one takes at most (W - S)/P + S. Steals are paid for
// only as far as there are other cores to make them. Waiting for a lock lengthens the span.
Speedup profile_speedup(const Profile *profile, unsigned cores) {
    if (!profile->work)
        return (Speedup){1, 1, 1};
    uint64_t chain = profile->span + profile->lock_delay;
    chain = least(chain > profile->locked ? chain : profile->locked, profile->work);
    double work = (double)profile->work, span = (double)chain;
    Schedules schedules = profile_schedules(profile, cores);
    double shortest = fmin(fmax(work / cores + (double)schedules.idle, span), work);
    double longest = (work - span) / cores + span + (double)schedules.delay;
    longest = fmin(fmax(longest, shortest), work);
    double burden = ((double)profile->burdened_span - (double)profile->span) * (cores - 1) / cores;
    return (Speedup){
        .least = work / longest,
        .most = work / shortest,
        .burdened = work / (longest + burden),
    };
}
