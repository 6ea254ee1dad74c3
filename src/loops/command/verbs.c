// show, apply, auto and tune.
#include "loops/command/command.h"

#include "base/diagnostic_print.h"
#include "base/strings.h"
#include "loops/describe.h"
#include "tools/json.h"

#include <string.h>
#include <unistd.h>

static Place line_of(const Nest *nest) {
    return file_place(nest->file, nest->span.start);
}

static json_t *add_entry(Session *session, Nest *nest, const Order *order) {
    json_t *entry = describe_nest(nest, order);
    json_array_append_new(session->nests, entry);
    return entry;
}

static Place place_in_script(const Request *request, const Nest *nest, unsigned at) {
    if (!request->script)
        return file_place(nest->file, script_in_source(nest).start + at);
    Place place = {request->script_path ? request->script_path : "--script", 1, 1};
    for (unsigned i = 0; i < at; i++)
        place = request->script[i] == '\n' ? (Place){place.file, place.line + 1, 1}
                                           : (Place){place.file, place.line, place.column + 1};
    return place;
}

static void report_trouble(Session *session, Nest *nest, const Change *change) {
    if (change->fault.message) {
        session->failure.place = place_in_script(&session->request, nest, change->fault.at);
        failure_set(&session->failure, FAILURE_USAGE, "%s", change->fault.message);
        return;
    }
    json_t *entry = add_entry(session, nest, NULL), *broken = change->broken;
    const char *reason =
        !broken ? change->complaint
                : arena_format(&nest->arena, "the script breaks %s %s dependence: %s",
                               json_says(broken, "kind", "flow") ? "a" : "an",
                               json_get_text(broken, "kind"), json_get_text(broken, "why"));
    json_object_update_new(entry,
                           json_pack("{so sO?}", "refused", json_text(reason), "broken", broken));
    print_message(session, LEVEL_ERROR,
                  broken ? json_get_place(json_object_get(broken, "to"), &nest->arena)
                         : line_of(nest),
                  "%s%s", reason, broken ? ", and it would now run first" : "");
    session->is_refused = true;
}

// One expression is often in the way of each loop around it.
static bool is_repeat(const Refusal *refusal, const Refusal *last) {
    return last && last->place.line == refusal->place.line &&
           last->place.column == refusal->place.column &&
           strcmp(last->reason, refusal->reason) == 0;
}

// Says why not, if it may not be.
static bool may_rewrite(Session *session, Nest *nest, Level level) {
    const Refusal *refusal = nest->refusal.reason ? &nest->refusal : &nest->untouched;
    if (!refusal->reason)
        return true;
    if (!is_repeat(refusal, session->last_refusal))
        print_refusal(session, level,
                      arena_format(&nest->arena, "the nest at line %u %s", nest_line(nest),
                                   nest->refusal.reason ? "has no model" : "is left alone"),
                      refusal);
    session->last_refusal = refusal;
    add_entry(session, nest, NULL);
    return false;
}

// The nests of a file with scops are those alone, as far as rewriting goes.
static bool is_wanted(const Session *session, const Nest *nest) {
    return session->request.lines.first || !nest->file->scops.count ||
           file_scop_at(nest->file, nest->span.start);
}

static bool has_nests(Session *session) {
    if (session->request.lines.first)
        return unit_choose_nest(&session->unit, session->request.lines.first, &session->failure);
    if (!session->unit.nests.count)
        print_message(session, LEVEL_NOTE, (Place){.file = session->request.path},
                      "there is no loop nest in this file");
    return true;
}

static void show_nest(Session *session, Nest *nest, const char *script) {
    Change change = {0};
    if (nest->refusal.reason)
        may_rewrite(session, nest, LEVEL_WARNING);
    else if (change_judge(&change, nest, script))
        print_nest(session, add_entry(session, change.nest, &change.order));
    else
        report_trouble(session, nest, &change);
    LIST_ADD(&session->changes, change);
}

void run_show(Session *session) {
    const Request *request = &session->request;
    Nest *chosen = request->script
                       ? unit_choose_nest(&session->unit, request->lines.first, &session->failure)
                       : NULL;
    if (chosen)
        show_nest(session, chosen, request->script);
    else if (!request->script && has_nests(session))
        LIST_EACH (nest, &session->unit.nests)
            show_nest(session, *nest, "");
}

static json_t *add_change(Session *session, const Change *change, const char *script) {
    json_t *entry = add_entry(session, change->nest, session->request.json ? &change->order : NULL);
    json_object_update_new(entry, json_pack("{so si sb}", "script", json_text(script),
                                            "parallel_loops", change->code.parallel_loops,
                                            "has_fallback", change->code.has_fallback));
    LIST_ADD(&session->codes, change->code);
    return entry;
}

static const char *summary_of(const Change *change) {
    int count = change->code.parallel_loops;
    return arena_format(
        &change->nest->arena, "%s%s",
        !count       ? "no loop runs in parallel"
        : count == 1 ? "1 loop runs in parallel"
                     : arena_format(&change->nest->arena, "%d loops run in parallel", count),
        change->code.has_fallback ? ", and the original is kept for inputs that fail a test" : "");
}

void run_apply(Session *session) {
    const Request *request = &session->request;
    Nest *nest = unit_choose_nest(&session->unit, request->lines.first, &session->failure);
    if (!nest || (session->is_refused = !may_rewrite(session, nest, LEVEL_ERROR)))
        return;
    Span comment = script_in_source(nest);
    const char *script = request->script
                             ? request->script
                             : arena_copy(&nest->arena, nest->file->text.bytes + comment.start,
                                          comment.end - comment.start);
    Change change;
    if (change_make(&change, nest, script, request->leaning.parallelism)) {
        add_change(session, &change, script);
        print_message(session, LEVEL_NOTE, line_of(nest), "rewritten: %s", summary_of(&change));
    } else {
        report_trouble(session, nest, &change);
    }
    LIST_ADD(&session->changes, change);
}

static json_t *leave_alone(Session *session, Nest *nest, const char *why) {
    Order order = order_as_written(nest);
    json_t *entry = add_entry(session, nest, session->request.json ? &order : NULL);
    json_object_set_new(entry, "script", json_null());
    print_message(session, LEVEL_NOTE, (Place){nest->file->path, nest_line(nest), 0},
                  "left as it is: %s", why);
    order_free(&order);
    return entry;
}

static void improve(Session *session, Nest *nest) {
    Suggestion suggestion = auto_suggest(nest, session->request.leaning);
    Change change = {0};
    bool is_made = suggestion.script && change_make(&change, nest, suggestion.script,
                                                    session->request.leaning.parallelism);
    if (is_made) {
        print_message(session, LEVEL_NOTE, line_of(nest),
                      "rewritten, to be about %.1f times as fast: %s", suggestion.gain,
                      summary_of(&change));
        print_script(session, suggestion.script);
    }
    json_t *entry = is_made ? add_change(session, &change, suggestion.script)
                            : leave_alone(session, nest,
                                          change.complaint ? change.complaint
                                                           : "no order is expected to be faster");
    json_object_update_new(entry,
                           json_pack("{sf sb}", "expected_gain", is_made ? suggestion.gain : 1,
                                     "ran_out", suggestion.ran_out));
    if (suggestion.ran_out)
        print_message(session, LEVEL_WARNING, line_of(nest),
                      "the search ran out of budget, so some orders went untried");
    LIST_ADD(&session->changes, change);
}

void run_auto(Session *session) {
    if (has_nests(session))
        LIST_EACH (nest, &session->unit.nests)
            if (is_wanted(session, *nest) && may_rewrite(session, *nest, LEVEL_WARNING))
                improve(session, *nest);
}

static void show_progress(const char *message) {
    fprintf(stderr, "\r%s\033[K", message);
}

static void report_contest(Session *session, const Contest *contest) {
    const Candidate *original = contest->candidates.items, *best = original + contest->best;
    json_t *candidates = json_array();
    int tried = -1;
    LIST_EACH (each, &contest->candidates) {
        tried += each->runs || each->fault;
        json_array_append_new(
            candidates, json_pack("{so so si so}", "script", json_text(each->script), "seconds",
                                  each->runs ? json_real(each->seconds) : json_null(), "runs",
                                  each->runs, "fault", json_text(each->fault)));
        if (each->fault)
            print_message(session, LEVEL_WARNING,
                          (Place){contest->nest->file->path, nest_line(contest->nest), 0},
                          "candidate %td is out: %s", each - original, each->fault);
    }
    const char *count = arena_format(&contest->nest->arena, "%d of %zu candidates tried", tried,
                                     contest->candidates.count - 1);
    if (contest->best) {
        print_message(session, LEVEL_NOTE, line_of(contest->nest),
                      "rewritten: %.3g s, against %.3g s as written (%.1f times as fast; %s)",
                      best->seconds, original->seconds, original->seconds / best->seconds, count);
        print_script(session, best->script);
    }
    json_t *entry =
        contest->best
            ? add_change(session, &best->change, best->script)
            : leave_alone(session, contest->nest,
                          original->seconds > 0
                              ? arena_format(&contest->nest->arena, "nothing beat its %.3g s (%s)",
                                             original->seconds, count)
                              : "this run never reaches it");
    json_object_update_new(entry,
                           json_pack("{sf sf so}", "seconds", best->seconds, "original_seconds",
                                     original->seconds, "candidates", candidates));
}

static void enter_nests(Session *session) {
    const Request *request = &session->request;
    Tuning *tuning = &session->tuning;
    Nest *scripted = request->script
                         ? unit_choose_nest(&session->unit, request->lines.first, &session->failure)
                         : NULL;
    Change change = {0};
    if (scripted && !scripted->refusal.reason && !change_judge(&change, scripted, request->script))
        report_trouble(session, scripted, &change);
    LIST_ADD(&session->changes, change);
    LIST_EACH (nest, &session->unit.nests) {
        if (session->failure.kind || session->is_refused || !is_wanted(session, *nest) ||
            !may_rewrite(session, *nest, LEVEL_WARNING))
            continue;
        Contest *contest = tuning_add_nest(tuning, *nest);
        contest_add(tuning, contest, *nest == scripted ? request->script : NULL);
        contest_fill(tuning, contest);
        if (contest->candidates.count > 1)
            continue;
        LIST_FREE(&contest->candidates);
        tuning->contests.count--;
        leave_alone(session, *nest, "there is no other order to try");
    }
}

void run_tune(Session *session) {
    const Request *request = &session->request;
    Tuning *tuning = &session->tuning;
    bool is_project = request->build.count == 1 && !request->arguments.count &&
                      project_builds(&session->config, request->path);
    *tuning = (Tuning){&session->unit.file,
                       request->build,
                       request->arguments,
                       is_project ? &session->config : NULL,
                       isatty(STDIN_FILENO) ? -1 : STDIN_FILENO,
                       request->rules,
                       request->leaning,
                       request->limits,
                       request->budget,
                       .on_progress = stream_wants_color(stderr) ? show_progress : NULL};
    if (has_nests(session))
        enter_nests(session);
    bool ran =
        !session->failure.kind && !session->is_refused && tuning_run(tuning, &session->failure);
    if (tuning->on_progress)
        show_progress("");
    if (!ran)
        return;
    LIST_EACH (contest, &tuning->contests)
        report_contest(session, contest);
    if (tuning->unsteady_lines && !request->rules.checker)
        print_message(
            session, LEVEL_NOTE, (Place){0},
            "%zu line%s of the original's output changed from run to run, and went unchecked",
            tuning->unsteady_lines, plural(tuning->unsteady_lines));
    if (tuning->contests.count && !tuning->steady_lines && !request->rules.checker)
        print_message(
            session, LEVEL_WARNING, (Place){0},
            "the program prints no result, so none was checked; name its files with --check-file");
}
