// Names the usual causes of lost time. docs/trace.md gives the thresholds.
#include "trace/summary.h"

#include "tools/json.h"
#include "tools/words.h"

enum {
    LEAST_LOSS = 2 * 1000 * 1000, // nanoseconds; less is the start of any program
    MOST_LOSSES_IN_RUN = 20,      // a smaller loss does not explain a run that mostly sleeps
    LEAST_UNEVEN_WAIT = 20 * 1000,
    LEAST_CONVOY = 4, // waits
    LEAST_MIGRATIONS = 100,
    MIGRATIONS_PER_SECOND = 200,
};

typedef struct {
    const Timeline *timeline;
    const Cast *cast;
    const json_t *summary;
    uint64_t duration, work, descheduled;
    Arena *arena;
    json_t *list;
} Case;

static json_t *add(const Case *c, const char *name, Place place, const char *message,
                   const char *fix) {
    json_t *entry = json_set_place(
        json_pack("{ss so ss}", "name", name, "message", json_text(message), "fix", fix), place);
    json_array_append_new(c->list, entry);
    return entry;
}

static bool is_costly(const Case *c, uint64_t loss, uint64_t work, double share) {
    return loss >= later(LEAST_LOSS, c->duration / MOST_LOSSES_IN_RUN) &&
           (double)loss >= share * (double)(work + loss);
}

// Code with no lines is named by its symbol.
static const char *where(const Case *c, const json_t *wait) {
    bool has_only_symbol = !*json_get_text(wait, "file") && *json_get_text(wait, "function");
    return has_only_symbol ? arena_format(c->arena, "in %s", json_get_text(wait, "function"))
                           : "here";
}

static bool find_convoys(const Case *c) {
    size_t before = json_array_size(c->list);
    JSON_EACH (wait, json_object_get(c->summary, "waits")) {
        uint64_t time = nanoseconds_in(wait, "seconds");
        if (!(json_says(wait, "kind", "lock") || json_says(wait, "kind", "critical")) ||
            !is_costly(c, time, c->work, 0.1))
            continue;
        bool is_convoy = json_get_number(wait, "count") >= LEAST_CONVOY;
        json_t *entry = add(
            c, is_convoy ? "lock-convoy" : "long-hold", json_get_place(wait, c->arena),
            arena_format(c->arena,
                         "%s: threads wait for the lock %s for %s, which "
                         "is %s of the time that they could have worked",
                         is_convoy ? "lock convoy" : "long hold", where(c, wait),
                         word_duration(c->arena, time), word_share(c->arena, time, time + c->work)),
            json_says(wait, "kind", "critical")
                ? "Threads take turns here. If this only adds to a total, remove the directive and "
                  "give "
                  "the loop a reduction. Otherwise move all that you can out of it, calls too. "
                  "Then "
                  "let 'heddle race' confirm the change."
                : "Threads take turns here. If they touch different data, remove the "
                  "lock, and let 'heddle race' confirm that. "
                  "Otherwise do less while holding it, or give each thread or each part "
                  "of the data its own.");
        json_object_set(entry, "holder", json_object_get(wait, "holder"));
    }
    return json_array_size(c->list) > before;
}

static bool find_oversubscription(const Case *c) {
    const Timeline *timeline = c->timeline;
    if (!is_costly(c, c->descheduled, c->work, 0.2))
        return false;
    const char *loss = arena_format(c->arena,
                                    "oversubscription: threads were ready but had no processor for "
                                    "%s of the time that they could have worked",
                                    word_share(c->arena, c->descheduled, c->work + c->descheduled));
    if (timeline->crowded * timeline->most_runnable < c->descheduled / 2)
        add(c, "oversubscription", (Place){0},
            arena_format(c->arena, "%s, though they were no more than the cores", loss),
            "Other programs are using this machine, or the threads are pinned to the same core. "
            "Measure on an idle machine before you judge the speed-up.");
    else
        add(c, "oversubscription", (Place){0},
            arena_format(c->arena, "%s; up to %u%s competed for %s", loss, timeline->most_runnable,
                         c->cast->programs > 1
                             ? arena_format(c->arena, ", of %u programs,", c->cast->programs)
                             : "",
                         word_cores(c->arena, timeline->cores)),
            "Run no more threads in all than there are cores: set OMP_NUM_THREADS or "
            "CILK_NWORKERS, or run the programs one after another.");
    return true;
}

static void find_uneven_waits(const Case *c) {
    JSON_EACH (wait, json_object_get(c->summary, "waits")) {
        uint64_t time = nanoseconds_in(wait, "seconds");
        bool is_sync = json_says(wait, "kind", "sync");
        if (!(is_sync || json_says(wait, "kind", "barrier") ||
              json_says(wait, "kind", "taskwait")) ||
            !is_costly(c, time, c->work, 0.15) ||
            (double)time < LEAST_UNEVEN_WAIT * json_get_number(wait, "count"))
            continue;
        add(c, "imbalance", json_get_place(wait, c->arena),
            arena_format(c->arena,
                         "imbalance: threads that finish early wait %s for %s, which is %s of the "
                         "time that they could have worked",
                         where(c, wait), word_duration(c->arena, time),
                         word_share(c->arena, time, time + c->work)),
            is_sync ? "One strand is much longer than the rest. Split it; 'heddle profile' names "
                      "the code on the longest chain."
                    : "Share the work more evenly: try schedule(dynamic) or smaller pieces, or "
                      "leave out a barrier that is not needed.");
    }
}

typedef struct {
    uint64_t most, all, count, last_start, first_end;
} Siblings;

// Threads that ran one routine at one time.
static void find_uneven_threads(const Case *c) {
    Siblings *groups = memory_new(c->timeline->labels.count * sizeof *groups);
    LIST_EACH (member, &c->cast->members) {
        Siblings *group = &groups[member->thread->routine];
        uint64_t work = member_spent(member, STATE_WORK);
        *group = (Siblings){later(group->most, work), group->all + work, group->count + 1,
                            later(group->last_start, member->thread->start),
                            group->count ? earlier(group->first_end, member->end) : member->end};
    }
    for (size_t i = 1; i < c->timeline->labels.count; i++) {
        const Siblings *group = &groups[i];
        if (group->count > 1 && group->last_start < group->first_end + c->duration / 10 &&
            group->most > c->duration / 2 &&
            is_costly(c, group->most * group->count - group->all, group->all, 0.25))
            add(c, "imbalance", c->timeline->labels.items[i].place,
                arena_format(c->arena,
                             "imbalance: of the %u threads that run this, one works for %s, and "
                             "the mean is %s",
                             (unsigned)group->count, word_duration(c->arena, group->most),
                             word_duration(c->arena, group->all / group->count)),
                "Share the work more evenly, or let each thread take small pieces from one queue.");
    }
    free(groups);
}

static uint64_t denied(const Member *member) {
    return member_spent(member, STATE_DESCHEDULED) + member->thread->lock_wait;
}

static double granted_share(const Member *member) {
    uint64_t work = member_spent(member, STATE_WORK);
    return (double)work / (double)later(1, work + denied(member));
}

static void find_starved_thread(const Case *c) {
    const Member *worst = NULL;
    double best = 0;
    LIST_EACH (member, &c->cast->members) {
        if (member_spent(member, STATE_WORK) + denied(member) <
            later(c->duration / 4, 10 * (uint64_t)LEAST_LOSS))
            continue;
        best = granted_share(member) > best ? granted_share(member) : best;
        worst = !worst || granted_share(member) < granted_share(worst) ? member : worst;
    }
    if (!worst || granted_share(worst) > 0.1 || best < 5 * granted_share(worst) || best < 0.1)
        return;
    bool is_by_lock = worst->thread->lock_wait > denied(worst) / 2;
    add(c, "starvation", c->timeline->labels.items[worst->thread->routine].place,
        arena_format(c->arena,
                     "starved thread: '%s' had %s of the time that it wanted, while another had "
                     "%.0f%%; it lacked %s",
                     worst->name,
                     word_share(c->arena, member_spent(worst, STATE_WORK),
                                member_spent(worst, STATE_WORK) + denied(worst)),
                     100 * best, is_by_lock ? "a lock" : "a processor"),
        is_by_lock ? "A mutex is not fair, and a thread that takes it again at once keeps it. Do "
                     "some work between holds, or hand it over in turn."
                   : "Look at its priority, and at what else is pinned to its processor.");
}

static void find_migration(const Case *c) {
    uint64_t migrations = (uint64_t)json_get_number(c->summary, "migrations");
    if (migrations >= LEAST_MIGRATIONS &&
        (double)migrations >= MIGRATIONS_PER_SECOND * seconds_of(c->work))
        add(c, "migration", (Place){0},
            arena_format(
                c->arena,
                "constant migration: threads changed processor %s, once in every %s of work",
                word_times(c->arena, migrations), word_duration(c->arena, c->work / migrations)),
            "Each move leaves a thread's cache behind. Pin the threads, as with "
            "OMP_PROC_BIND=true, or have them sleep less often.");
}

// Threads that queue for a lock or a processor also arrive unevenly, which is then no news.
json_t *diagnose(const Timeline *timeline, const Cast *cast, const json_t *summary) {
    Arena arena = {0};
    const json_t *split = json_object_get(summary, "split");
    Case c = {timeline,
              cast,
              summary,
              cast->end - cast->start,
              nanoseconds_in(split, "work"),
              nanoseconds_in(split, "descheduled"),
              &arena,
              json_array()};
    bool has_convoy = find_convoys(&c);
    if (!find_oversubscription(&c) && !has_convoy) {
        find_uneven_waits(&c);
        find_uneven_threads(&c);
    }
    find_starved_thread(&c);
    find_migration(&c);
    arena_free(&arena);
    return c.list;
}
