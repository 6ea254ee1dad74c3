// Predicts times. The program's span is the greatest of many sums, so it is a convex function of a
// site's length. Three points on it are known: as it is, halved and gone.
#include "tools/profile/what_if.h"

#include "base/strings.h"
#include "tools/profile/layout.h"
#include "tools/profile/nesting.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEALS_IN_LOOP = 6, // on one path through it
};

static uint64_t reduced(uint64_t amount, double by) {
    return by < (double)amount ? amount - (uint64_t)by : 0;
}

// Whether the line is written in the site's body, or in that of a loop which runs within the site.
static bool leads_to(Study *study, const ProfileSite *site, Place place) {
    if (site_is_loop(site) && nesting_covers(study, site, place))
        return true;
    LIST_EACH (loop, &study->notable)
        if (site_is_loop(*loop) && nesting_holds(study, site, *loop) &&
            nesting_covers(study, *loop, place))
            return true;
    return false;
}

static bool is_in_critical(Study *study, const ProfileSite *site, Place lock) {
    if (*layout_code(&study->sources, lock) != '#' || strcmp(site->place.file, lock.file) != 0)
        return false;
    Place body = layout_past_directives(&study->sources, lock);
    return site->place.line > lock.line &&
           site->place.line <= layout_statement_end(&study->sources, body);
}

// Lines tell of some of the site's work under a lock, and so does work that fits nowhere else.
static uint64_t locked_within(Study *study, const ProfileSite *site) {
    const Profile *profile = &study->profile;
    double within = 0, all = 0;
    LIST_EACH (lock, &profile->locks) {
        all += (double)lock->held;
        if (leads_to(study, site, lock->place))
            within += (double)lock->held;
        else if (is_in_critical(study, site, lock->place))
            within += fmin((double)site->work, (double)lock->held);
    }
    double by_lines = all > 0 ? (double)profile->locked * within / all : 0;
    double overlap = (double)reduced(site->work + profile->locked, (double)profile->work);
    return (uint64_t)fmin(fmax(by_lines, overlap), (double)site->work);
}

void what_if_set_bounds(Study *study) {
    const Profile *profile = &study->profile;
    LIST_EACH (site, &profile->sites) {
        Insight *insight = study_insight(study, site);
        insight->span_if_halved = reduced(profile->span, (double)site->on_span / 2);
        insight->span_if_gone = reduced(profile->span, (double)site->on_span);
        insight->exact = !site->on_span || profile->span >= profile->work;
    }
    LIST_EACH (site, &study->notable)
        study_insight(study, *site)->locked = locked_within(study, *site);
}

// The slope at either end is known to be at least this, and is just this if one path takes over.
static uint64_t span_if(const Study *study, const ProfileSite *site, double kept) {
    const Insight *insight = study_insight(study, site);
    double now = (double)study->profile.span, halved = (double)insight->span_if_halved;
    if (kept >= 0.5)
        return (uint64_t)fmax(halved, now - (double)site->on_span * (1 - kept));
    return (uint64_t)fmax((double)insight->span_if_gone, now - 2 * (now - halved) * (1 - kept));
}

static double steals_on_span(const ProfileSite *site) {
    if (!site_is_parallel(site) || !site->count)
        return 0;
    double tasks = site->kind == SITE_LOOP ? (double)site->iterations / (double)site->count : 2;
    return (double)site->count_on_span * fmin(log2(fmax(tasks, 1)), MOST_STEALS_IN_LOOP);
}

// The burden is known only in all, so each site is given a part by the steals that it invites.
static double burden_within(const Study *study, const ProfileSite *outer) {
    double within = 0, all = 0;
    LIST_EACH (site, &study->profile.sites) {
        double steals = steals_on_span(site);
        all += steals;
        if (steals > 0 && (site == outer || nesting_holds(study, outer, site)))
            within += steals;
    }
    return all > 0 ? (double)outlook_now(study).burden * within / all : 0;
}

Outlook outlook_now(const Study *study) {
    const Profile *profile = &study->profile;
    return (Outlook){profile->work, profile->span,
                     reduced(profile->burdened_span, (double)profile->span), profile->locked,
                     profile_schedules(profile, study->cores)};
}

// How much of a construct's work is the site's, or within it.
static double share_of_construct(const Study *study, const ProfileSite *site,
                                 const ProfileSite *construct) {
    if (site == construct || nesting_holds(study, site, construct))
        return 1;
    return nesting_holds(study, construct, site)
               ? fmin((double)site->work / (double)(construct->work + 1), 1)
               : 0;
}

// A schedule is as uneven as the work that it shares out.
static Schedules schedules_if(const Study *study, const ProfileSite *site, double kept) {
    Schedules schedules = outlook_now(study).schedules;
    LIST_EACH (construct, &study->notable)
        if (schedules.threads && (*construct)->delay)
            schedules.delay -= (int64_t)((double)(*construct)->delay * (1 - kept) *
                                         share_of_construct(study, site, *construct));
    return schedules;
}

Outlook outlook_if_faster(const Study *study, const ProfileSite *site, double kept) {
    Outlook outlook = outlook_now(study);
    outlook.work = reduced(outlook.work, (double)site->work * (1 - kept));
    outlook.locked =
        reduced(outlook.locked, (double)study_insight(study, site)->locked * (1 - kept));
    outlook.span = span_if(study, site, kept);
    outlook.schedules = schedules_if(study, site, kept);
    return outlook;
}

Outlook outlook_if_parallel(const Study *study, const ProfileSite *site, double kept) {
    Outlook outlook = outlook_now(study);
    outlook.span = span_if(study, site, kept);
    outlook.schedules = schedules_if(study, site, kept);
    outlook.burden = reduced(outlook.burden, burden_within(study, site) * (1 - kept));
    return outlook;
}

// The greedy bound, with the burden. That can be more than the time on one core, as it really is
// for tasks that are smaller than a steal.
double outlook_time(const Study *study, Outlook outlook) {
    Profile changed = study->profile;
    changed.work = outlook.work ? outlook.work : 1;
    changed.span = outlook.span < changed.work ? outlook.span : changed.work;
    changed.span += !changed.span;
    changed.burdened_span = changed.span + outlook.burden;
    changed.lock_delay = reduced(changed.lock_delay, (double)(changed.locked - outlook.locked));
    changed.locked = outlook.locked;
    changed.schedules = outlook.schedules;
    changed.schedules.idle = 0; // which bears only on the least time
    return (double)changed.work / profile_speedup(&changed, study->cores).burdened;
}

double outlook_gain(const Study *study, Outlook outlook) {
    return outlook_time(study, outlook_now(study)) / outlook_time(study, outlook);
}

uint64_t what_if_slack(const Study *study, const ProfileSite *site) {
    uint64_t slack = reduced(study->profile.span, (double)study_insight(study, site)->span_if_gone);
    return slack < site->on_span ? slack : site->on_span;
}

// A file may be named by the end of its path.
bool what_if_names(const char *request, Place place) {
    const char *colon = strrchr(request, ':');
    if (!colon || strtoul(colon + 1, NULL, 10) != place.line)
        return false;
    if (string_starts(request, "./"))
        request += 2;
    size_t asked = (size_t)(colon - request), length = strlen(place.file);
    size_t common = asked < length ? asked : length;
    const char *longer = asked < length ? place.file + length - common : colon - common;
    return memcmp(colon - common, place.file + length - common, common) == 0 &&
           (asked == length || longer[-1] == '/');
}

bool what_if_is_asked(const Study *study, const ProfileSite *site) {
    LIST_EACH (request, &study->settings->what_if)
        if (what_if_names(*request, site->place))
            return true;
    return false;
}
