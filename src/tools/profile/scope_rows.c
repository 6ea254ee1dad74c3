// Works out the figures of an inlined call or a serial loop from what lies in it.
#include "base/strings.h"
#include "tools/profile/scopes.h"

#include <string.h>

static uint64_t rounded(double amount) {
    return (uint64_t)(amount + 0.5);
}

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static uint64_t most(uint64_t one, uint64_t other) {
    return one > other ? one : other;
}

// Whether `symbol` is the function `name`, or a part or a copy that the compiler made of it.
static bool is_symbol_of(const char *symbol, const char *name) {
    size_t length = strlen(name);
    return strncmp(symbol, name, length) == 0 && (!symbol[length] || symbol[length] == '.');
}

static bool has_line(const Code *code, const Indices *pieces, Place place) {
    LIST_EACH (index, pieces)
        if (profile_same_line(code->pieces.items[*index].place, place))
            return true;
    return false;
}

// Constructs within the body have their lines in it too, but come later.
static ProfileSite *find_construct(Program *program, const Call *entry, const Indices *pieces) {
    ProfileSite *sites = program->profile->sites.items, *found = NULL;
    for (ProfileSite *site = sites + program->first_site; site < sites + program->sites_end; site++)
        if ((site->kind == SITE_LOOP || site->kind == SITE_SPAWN) && !site->construct &&
            strcmp(site->function, entry->function) == 0 &&
            (!found || site->place.line < found->place.line) &&
            has_line(&program->code, pieces, site->place))
            found = site;
    return found;
}

// Through a pointer, from foreign code, or by a mangled name.
static bool may_call_anything(const ProfileSite *site, bool in_time) {
    return site->kind == SITE_CALL &&
           (!*site->callee || site->timed || (site->foreign && in_time) ||
            string_starts(site->callee, "_Z"));
}

// A worksharing loop or a section is compiled in place. Other constructs have functions of their
// own.
static bool is_in_place(const ProfileSite *site) {
    return strcmp(site->construct, "omp section") == 0 ||
           (site->kind == SITE_LOOP && !strstr(site->construct, "parallel"));
}

// Such a function starts at its directive, or at the statement after that.
static ProfileSite *find_outlined(Program *program, const Call *entry) {
    ProfileSite *sites = program->profile->sites.items, *found = NULL;
    for (ProfileSite *site = sites + program->first_site; site < sites + program->sites_end; site++)
        if (site->construct && !is_in_place(site) && site->place.file == entry->place.file &&
            site->place.line <= entry->place.line &&
            (!found || site->place.line > found->place.line))
            found = site;
    return found;
}

static void add_calls_to(Program *program, const Call *entry, Callers *callers) {
    ProfileSite *first = program->profile->sites.items + program->first_site;
    ProfileSite *end = program->profile->sites.items + program->sites_end;
    for (ProfileSite *site = first; site < end; site++)
        if (site->kind != SITE_REGION && is_symbol_of(site->callee, entry->function))
            LIST_ADD(callers, site);
    bool is_main = strcmp(entry->function, "main") == 0;
    if (callers->count && !is_main)
        return;
    for (ProfileSite *site = first; site < end && !is_main; site++)
        if (may_call_anything(site, program->profile->in_time))
            LIST_ADD(callers, site);
    if (is_main || !callers->count)
        LIST_ADD(callers, NULL);
}

Callers scope_find_callers(Program *program, const Call *entry, const Indices *pieces) {
    Callers callers = {0};
    ProfileSite *construct = entry->part == PART_FUNCTION ? NULL
                             : entry->part == PART_OPENMP ? find_outlined(program, entry)
                                                          : find_construct(program, entry, pieces);
    if (construct)
        LIST_ADD(&callers, construct);
    if (entry->part == PART_FUNCTION)
        add_calls_to(program, entry, &callers);
    ProfileSite *sites = program->profile->sites.items;
    for (ProfileSite *site = sites + program->first_site; site < sites + program->sites_end; site++)
        if (site->construct && is_in_place(site) && has_line(&program->code, pieces, site->place))
            LIST_ADD(&callers, site);
    return callers;
}

// NULL for a figure that the code outside sites does not have.
static uint64_t *local_figure(Profile *profile, ProfileSite *site, Over over, bool is_span) {
    if (site) {
        SiteFigures *local = &site->cilkprof[over][WAY_LOCAL];
        return is_span ? &local->span : &local->work;
    }
    if (over == OVER_WORK)
        return is_span ? NULL : &profile->outside_work;
    return is_span ? &profile->outside_span : NULL;
}

static uint64_t sum_local(Profile *profile, const Callers *callers, Over over, bool is_span) {
    uint64_t sum = 0;
    LIST_EACH (caller, callers) {
        const uint64_t *figure = local_figure(profile, *caller, over, is_span);
        sum += figure ? *figure : 0;
    }
    return sum;
}

uint64_t scope_callers_work(const Program *program, const Callers *callers) {
    return sum_local(program->profile, callers, OVER_WORK, false);
}

// Each caller gives in proportion to what it has. Returns how much there was to take.
static uint64_t take_local(Profile *profile, const Callers *callers, Over over, bool is_span,
                           uint64_t wanted) {
    uint64_t left = sum_local(profile, callers, over, is_span), taken = 0;
    bool must_add_up = is_span == (over == OVER_SPAN);
    LIST_EACH (caller, callers) {
        uint64_t *figure = local_figure(profile, *caller, over, is_span);
        if (!figure || !*figure)
            continue;
        uint64_t part = rounded((double)(wanted - taken) * (double)*figure / (double)left);
        part = least(least(part, *figure), wanted - taken);
        left -= *figure;
        *figure -= part;
        taken += part;
    }
    return must_add_up ? taken : wanted;
}

void scope_add_site(Scope *scope, const ProfileSite *site, double share) {
    const SiteFigures *figures = site->cilkprof[OVER_WORK];
    for (Over over = 0; over < OVER_COUNT; over++)
        for (Way way = 0; way < WAY_LOCAL; way++) {
            const SiteFigures *part = &site->cilkprof[over][way];
            scope->sites[over][way].work += rounded(share * (double)part->work);
            scope->sites[over][way].count += part->count;
            if (site->kind != SITE_SPAWN || over == OVER_SPAN)
                scope->sites[over][way].span += rounded(share * (double)part->span);
        }
    scope->invocations += figures[WAY_LOCAL].count;
    const SiteFigures *top = &figures[WAY_TOP_CALL_SITE];
    if (site->kind == SITE_SPAWN && top->count &&
        (double)top->span / (double)top->count > scope->spawned_span)
        scope->spawned_span = (double)top->span / (double)top->count;
    scope->is_recursive |= top->count < figures[WAY_LOCAL].count ||
                           (*site->callee && is_symbol_of(site->callee, site->function));
}

// Where a scope leads back to itself, the calls made by its function's outermost instance hold all
// the rest.
static SiteFigures with_callees(const Scope *scope, Over over) {
    const SiteFigures *all = scope->sites[OVER_WORK];
    double share = scope->is_recursive ? (double)most(all[WAY_TOP_CALLER].count, 1) /
                                             (double)most(scope->invocations, 1)
                                       : 1;
    SiteFigures sites =
        scope->sites[over][scope->is_recursive ? WAY_TOP_CALLER : WAY_TOP_CALL_SITE];
    uint64_t own = rounded(share * scope->own[over]);
    uint64_t count = scope->row.cilkprof[over][WAY_LOCAL].count;
    count = most(rounded(share * (double)count), count > 0);
    if (over == OVER_WORK)
        sites.span = most(sites.span, rounded(scope->spawned_span * (double)count));
    return (SiteFigures){own + sites.work, own + sites.span, count};
}

// The compiler has unrolled a recursion. The real calls in it carry its work.
static bool is_within_itself(const Scope *scope) {
    for (const Scope *outer = scope->owner; outer; outer = outer->owner)
        if (strcmp(outer->row.callee, scope->row.callee) == 0)
            return true;
    return false;
}

static void set_local(Program *program, Scope *scope, const Callers *callers, Over over) {
    SiteFigures *local = &scope->row.cilkprof[over][WAY_LOCAL];
    local->work = local->span = rounded(scope->local[over]);
    if (scope->row.inlined) {
        local->work = take_local(program->profile, callers, over, false, local->work);
        local->span = take_local(program->profile, callers, over, true, local->span);
    }
    if (!local->count && (over == OVER_WORK || scope->own[over] || scope->sites[over][0].span))
        local->count = 1;
}

void scope_finish(Program *program, Scope *scope, const Callers *callers) {
    SiteFigures(*figures)[WAY_COUNT] = scope->row.cilkprof;
    for (Over over = 0; over < OVER_COUNT; over++)
        set_local(program, scope, callers, over);
    if (scope->row.inlined && is_within_itself(scope))
        return;
    SiteFigures all = with_callees(scope, OVER_WORK), on_span = with_callees(scope, OVER_SPAN);
    all.work = least(all.work, program->work);
    on_span.work = least(on_span.work, all.work);
    on_span.span = least(least(on_span.span, program->span), on_span.work);
    all.span = least(most(all.span, on_span.span), all.work);
    for (Way way = 0; way < WAY_LOCAL; way++) {
        figures[OVER_WORK][way] = all;
        figures[OVER_SPAN][way] = on_span;
    }
}
