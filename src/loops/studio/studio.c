// Reads the questions, and keeps the last file's model between them.
#include "loops/studio/studio.h"

#include "loops/describe.h"
#include "loops/tune.h"
#include "tools/json.h"

#include <string.h>
#include <unistd.h>

enum {
    QUESTIONS_PER_MODEL = 2000, // what each leaves in the nest is freed with that
    MOST_PROBES = 100,
    MEASURE_SECONDS = 8,
};

typedef struct {
    Studio *studio;
    const json_t *question;
    Nest *nest;
    Failure failure;
} Inquiry;

static void close_file(Studio *studio) {
    sample_free(&studio->sample);
    unit_close(&studio->unit);
    config_free(&studio->config);
    LIST_FREE(&studio->vouchers.pure);
    LIST_FREE(&studio->vouchers.disjoint);
    arena_free(&studio->arena);
    free(studio->key);
    *studio = (Studio){0};
}

static void read_names(Studio *studio, const json_t *question, const char *field,
                       Arguments *names) {
    char *rest = arena_format(&studio->arena, "%s", json_get_text(question, field));
    for (const char *name; (name = strsep(&rest, ", "));)
        LIST_ADD(names, name);
}

static void explain_errors(Inquiry *inquiry) {
    const Diagnostics *errors = &inquiry->studio->unit.file.errors;
    if (errors->count)
        failure_set(&inquiry->failure, FAILURE_BUILD, "%s:%u: %s", errors->items->place.file ?: "",
                    errors->items->place.line, errors->items->message);
}

static unsigned line_in(const json_t *question, const char *field) {
    json_int_t line = json_integer_value(json_object_get(question, field));
    return line > 0 && line < INT32_MAX ? (unsigned)line : 0;
}

static bool open_file(Inquiry *inquiry) {
    Studio *studio = inquiry->studio;
    const json_t *question = inquiry->question;
    const char *path = json_get_text(question, "path");
    LineRange lines = {line_in(question, "line"), line_in(question, "last_line")};
    lines = lines.first && lines.last >= lines.first ? lines : (LineRange){0};
    char *key =
        string_format("%u-%u %s\n%s\n%s\n%d\n%s", lines.first, lines.last, path,
                      json_get_text(question, "pure"), json_get_text(question, "disjoint"),
                      json_get_flag(question, "reorders_sums"), json_get_text(question, "text"));
    if (studio->key && strcmp(key, studio->key) == 0 && ++studio->questions < QUESTIONS_PER_MODEL &&
        !json_says(question, "ask", "nests")) {
        free(key);
        return true;
    }
    close_file(studio);
    Arguments flags = {0};
    Text text = {0};
    text_add(&text, json_get_text(question, "text"));
    read_names(studio, question, "pure", &studio->vouchers.pure);
    read_names(studio, question, "disjoint", &studio->vouchers.disjoint);
    studio->vouchers.reorders_sums = json_get_flag(question, "reorders_sums");
    if (*json_get_text(question, "folder") && chdir(json_get_text(question, "folder")) != 0)
        failure_set(&inquiry->failure, FAILURE_FILE, "the project's folder has gone");
    else if (config_load(&studio->config, &inquiry->failure))
        flags_of_project(&studio->config, path, &studio->arena, &flags);
    bool is_open = !inquiry->failure.kind && unit_open(&studio->unit, path, &text, &flags,
                                                       &studio->vouchers, lines, &inquiry->failure);
    explain_errors(inquiry);
    studio->key = is_open ? key : NULL;
    if (!is_open)
        free(key);
    text_free(&text);
    LIST_FREE(&flags);
    return is_open;
}

static json_t *list_nests(Inquiry *inquiry) {
    json_t *nests = json_array();
    LIST_EACH (nest, &inquiry->studio->unit.nests) {
        json_t *entry = describe_nest(*nest, NULL);
        Span comment = script_in_source(*nest);
        json_object_set_new(
            entry, "script",
            json_text(arena_copy(&(*nest)->arena, (*nest)->file->text.bytes + comment.start,
                                 comment.end - comment.start)));
        json_array_append_new(nests, entry);
    }
    return json_pack("{so}", "nests", nests);
}

static const char *script_of(const Inquiry *inquiry) {
    return json_get_text(inquiry->question, "script");
}

static json_t *draw(Inquiry *inquiry) {
    State state = state_after(inquiry->nest, script_of(inquiry));
    const json_t *gesture = json_object_get(inquiry->question, "gesture");
    const char *added = json_is_object(gesture) ? gesture_take(&state.order, gesture) : NULL;
    json_t *picture = picture_of(inquiry->studio, &state, inquiry->question);

    json_object_set_new(picture, "added", json_text(added));
    json_object_set_new(picture, "fault",
                        state.fault.message
                            ? json_pack("{so so}", "message", json_text(state.fault.message), "at",
                                        offset_in(script_of(inquiry), state.fault.at))
                            : json_null());
    state_free(&state);
    return picture;
}

static json_t *probe(Inquiry *inquiry) {
    State state = state_after(inquiry->nest, script_of(inquiry));
    json_t *verdicts = json_array();
    JSON_EACH (gesture, json_object_get(inquiry->question, "gestures")) {
        Order order = order_copy(&state.order);
        json_array_append_new(verdicts, json_array_size(verdicts) < MOST_PROBES &&
                                                gesture_take(&order, gesture)
                                            ? verdict_of(&order)
                                            : json_null());
        order_free(&order);
    }
    state_free(&state);
    return json_pack("{so}", "verdicts", verdicts);
}

static Leaning leaning_asked(const Inquiry *inquiry) {
    Leaning leaning = {.cores = inquiry->studio->config.cores};
    parallelism_from_name(json_get_text(inquiry->question, "parallel"), &leaning.parallelism);
    return leaning;
}

static json_t *suggest(Inquiry *inquiry) {
    Suggestion suggestion = auto_suggest(inquiry->nest, leaning_asked(inquiry));
    return json_pack("{so sf}", "script", json_text(suggestion.script), "gain", suggestion.gain);
}

static json_t *measure(Inquiry *inquiry) {
    Studio *studio = inquiry->studio;
    Tuning tuning = {&studio->unit.file, .config = &studio->config, .input = -1,
                     .leaning = leaning_asked(inquiry), .budget = MEASURE_SECONDS};
    Contest *contest = tuning_add_nest(&tuning, inquiry->nest);
    contest_add(&tuning, contest, script_of(inquiry));
    const Candidate *rivals = contest->candidates.items;
    if (!project_builds(&studio->config, studio->unit.file.path))
        failure_set(&inquiry->failure, FAILURE_CONFIG,
                    "to measure, heddle.yaml must say how to build and run the program");
    else if (contest->candidates.count < 2)
        failure_set(&inquiry->failure, FAILURE_USAGE, "this version has no code");
    json_t *answer =
        inquiry->failure.kind || !tuning_run(&tuning, &inquiry->failure)
            ? NULL
            : json_pack("{sf so? si so sb}", "original", rivals[0].seconds, "seconds",
                        json_real(rivals[1].seconds), "runs", rivals[1].runs, "fault",
                        json_text(rivals[1].fault), "is_checked", tuning.steady_lines > 0);
    tuning_free(&tuning);
    return answer;
}

// For an editor's action: `auto`'s order if it has a parallel loop, or else the written one if that
// has.
static json_t *parallelize(Inquiry *inquiry) {
    Leaning leaning = leaning_asked(inquiry);
    json_t *answer = NULL;
    const char *scripts[] = {
        inquiry->nest->untouched.reason ? NULL : auto_suggest(inquiry->nest, leaning).script,
        inquiry->nest->untouched.reason ? NULL : ""};
    for (size_t i = 0; i < COUNT_OF(scripts) && !answer; i++) {
        Change change = {0};
        if (scripts[i] && change_make(&change, inquiry->nest, scripts[i], leaning.parallelism) &&
            change.code.parallel_loops) {
            Text whole = codes_splice(inquiry->nest->file, &(Codes){&change.code, 1, 1},
                                      leaning.parallelism);
            answer = json_pack("{so so}", "script", json_text(scripts[i]), "file",
                               json_text(text_string(&whole)));
            text_free(&whole);
        }
        change_free(&change);
    }
    return answer ? answer : json_object();
}

static const struct {
    const char *name;
    json_t *(*answer)(Inquiry *inquiry);
} questions[] = {{"nests", list_nests}, {"draw", draw},       {"probe", probe},
                 {"suggest", suggest},  {"measure", measure}, {"parallelize", parallelize}};

static bool find_nest(Inquiry *inquiry) {
    Nest *nest = inquiry->nest = unit_choose_nest(
        &inquiry->studio->unit, line_in(inquiry->question, "line"), &inquiry->failure);
    return nest && (!nest->refusal.reason ||
                    failure_set(&inquiry->failure, FAILURE_USAGE, "%s", nest->refusal.reason));
}

static json_t *answer_to(Studio *studio, const json_t *question) {
    Inquiry inquiry = {studio, .question = question};
    json_t *answer = NULL;
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (json_says(question, "ask", questions[i].name) && open_file(&inquiry) &&
            (questions[i].answer == list_nests || find_nest(&inquiry)))
            answer = questions[i].answer(&inquiry);
    if (!answer)
        answer = json_pack(
            "{so so}", "error",
            json_text(inquiry.failure.kind ? inquiry.failure.message : "there is no such question"),
            "log", json_text(text_string(&inquiry.failure.log)));
    failure_free(&inquiry.failure);
    return answer;
}

int studio_serve(void) {
    Studio studio = {0};
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        json_t *question = json_loads(line, 0, NULL), *answer = answer_to(&studio, question);
        char *text = json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(6));
        puts(text);
        fflush(stdout);
        free(text);
        json_decref(answer);
        json_decref(question);
    }
    free(line);
    close_file(&studio);
    return STATUS_CLEAN;
}
