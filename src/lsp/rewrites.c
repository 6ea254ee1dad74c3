#include "lsp/rewrites.h"

#include "base/file.h"
#include "base/process.h"
#include "lsp/fields.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static json_t *ask_engine(const json_t *question, Arena *arena) {
    const char *engine = arena_adopt(arena, process_own_sibling("heddle-loops"));
    const char *line = arena_adopt(arena, json_dumps(question, JSON_COMPACT));
    int input = memfd_create("question", MFD_CLOEXEC);
    const char *path = arena_format(arena, "/proc/%d/fd/%d", getpid(), input);
    Arguments command = {0};
    Process process = {0};
    ARGUMENTS_ADD(&command, engine, "serve");
    if (engine && file_write(path, line, strlen(line)) &&
        process_start(&process, &command, (ProcessOptions){path, true, true}))
        process_wait(&process);
    json_t *answer = json_loads(text_string(&process.output), 0, NULL);
    process_free(&process);
    LIST_FREE(&command);
    close(input);
    return answer;
}

static bool uses_cilk(const char *text) {
    return strstr(text, "cilk/") || strstr(text, "cilk_");
}

// An editor asks at every move of the cursor, so the last answer is kept. It holds only until
// a file is saved, since a header may be what makes the loop parallel.
static const char *new_file(Tracker *tracker, const Site *site) {
    const Project *project = site->origin.project;
    const char *text = text_string(&site->spot.lines->text);
    json_t *question =
        json_pack("{ss so so so sI ss}", "ask", "parallelize", "folder", json_text(project->root),
                  "path", json_text(tracker->focus), "text", json_text(text), "line",
                  (json_int_t)site->spot.line + 1, "parallel", uses_cilk(text) ? "cilk" : "omp");
    json_t *files = field(client_board(project->client), "files");
    if (!json_equal(question, field(project->rewrite, "question")) ||
        !json_equal(files, field(project->rewrite, "files")))
        json_object_update_new(project->rewrite,
                               json_pack("{sO sO? so?}", "question", question, "files", files,
                                         "answer", ask_engine(question, &tracker->arena)));
    json_decref(question);
    return field_string(project->rewrite, "answer.file");
}

static bool starts_line(const char *text, size_t at) {
    return !at || text[at - 1] == '\n';
}

const char *rewrite_for_site(Tracker *tracker, const Site *site, Span *span) {
    const char *after = site->spot.lines && json_says(site->figures, "kind", "serial-loop")
                            ? new_file(tracker, site)
                            : NULL;
    if (!after)
        return NULL;
    const char *before = text_string(&site->spot.lines->text);
    size_t from = 0, to = strlen(before), end = strlen(after);
    while (before[from] && before[from] == after[from])
        from++;
    while (!starts_line(before, from))
        from--;
    while (to > from && end > from && before[to - 1] == after[end - 1])
        to--, end--;
    while (before[to] && !starts_line(before, to))
        to++, end++;
    *span = (Span){from, to};
    return arena_copy(&tracker->arena, after + from, end - from);
}
