#include "loops/unit.h"

#include "base/file.h"
#include "base/path.h"
#include "loops/describe.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    SCRIPT_BUDGET = 5, // seconds
};

static bool read_source(CFile *file, Failure *failure) {
    struct stat status;
    bool exists = stat(file->path, &status) == 0;
    if (exists && (!S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE))
        return failure_set(failure, FAILURE_FILE, "'%s' is not a regular file of up to %d MiB",
                           file->path, LARGEST_SOURCE >> 20);
    return file_read(file->path, &file->text) ||
           failure_set(failure, FAILURE_FILE, "cannot read '%s': %s", file->path, strerror(errno));
}

// A scop's pragmas count as its own lines.
static bool has_line(const Nest *nest, unsigned line) {
    const Span *scop = nest->is_scop ? file_scop_at(nest->file, nest->span.start) : NULL;
    Span span = scop ? *scop : nest->span;
    return line >= file_place(nest->file, span.start).line &&
           line <= file_place(nest->file, span.end).line;
}

static void add_nests(Unit *unit, Nests found, unsigned line) {
    LIST_EACH (nest, &found) {
        if (line && !has_line(*nest, line)) {
            nest_free(*nest);
            continue;
        }
        Nests within = {0};
        LIST_ADD(&unit->nests, *nest);
        if (!nest_model(*nest))
            nest_find_within(*nest, &within);
        add_nests(unit, within, line);
    }
    LIST_FREE(&found);
}

static unsigned start_of_line(const CFile *file, unsigned line) {
    return line <= file->line_starts.count ? file->line_starts.items[line - 1]
                                           : (unsigned)file->text.length;
}

static void mark_as_scop(CFile *file, LineRange lines) {
    file->scops.count = 0;
    LIST_ADD(&file->scops,
             (Span){start_of_line(file, lines.first), start_of_line(file, lines.last + 1)});
}

bool unit_open(Unit *unit, const char *path, Text *text, const Arguments *flags,
               const Vouchers *vouchers, LineRange lines, Failure *failure) {
    CFile *file = &unit->file;
    *unit = (Unit){.file = {.text = text ? *text : (Text){0}}};
    file->path = arena_format(&file->arena, "%s", path);
    if (text)
        *text = (Text){0};
    if (path_has_extension(
            path, ".cc .cpp .cxx .c++ .C .hpp .hh .f .F .f90 .F90 .f95 .F95 .f03 .f08 .for"))
        return failure_set(failure, FAILURE_USAGE,
                           "'heddle loops' reads C, and '%s' is in another language", path);
    if (!text && !read_source(file, failure))
        return false;
    text_add(&file->text, "");
    if (strlen(text_string(&file->text)) != file->text.length)
        return failure_set(failure, FAILURE_FILE, "'%s' has a zero byte in it; save it as UTF-8",
                           path);
    if (!syntax_parse(file, flags)) {
        failure_hint(failure, "give it the -I and -D flags that it is compiled with");
        return failure_set(failure, FAILURE_BUILD, "'%s' could not be read as C", path);
    }
    if (lines.last)
        mark_as_scop(file, lines);
    add_nests(unit, nests_find(file, vouchers), lines.first);
    return true;
}

void unit_close(Unit *unit) {
    LIST_EACH (nest, &unit->nests)
        nest_free(*nest);
    LIST_FREE(&unit->nests);
    syntax_free(&unit->file);
}

Nest *unit_choose_nest(const Unit *unit, unsigned line, Failure *failure) {
    Nest *scop = NULL, *last = NULL;
    size_t scops = 0, count = 0;
    Text lines = {0};
    LIST_EACH (nest, &unit->nests) {
        // One that is refused gives way to those within it, unless the line is its own.
        bool is_within = last && (*nest)->span.start < last->span.end;
        if (line ? !has_line(*nest, line) || (is_within && nest_line(last) >= line) : is_within)
            continue;
        last = *nest;
        scop = last->is_scop ? last : scop;
        scops += last->is_scop;
        text_print(&lines, "%s%u", count++ ? ", " : "", nest_line(last));
    }
    Nest *chosen = line || count == 1 ? last : scops == 1 ? scop : NULL;
    failure->place = chosen ? failure->place : (Place){unit->file.path, line, 0};
    if (!chosen && count)
        failure_set(failure, FAILURE_USAGE,
                    "there are nests at lines %s; choose one with --nest LINE",
                    text_string(&lines));
    else if (!chosen)
        failure_set(failure, FAILURE_USAGE,
                    line ? "there is no loop nest at this line"
                         : "there is no loop nest in this file");
    text_free(&lines);
    return chosen;
}

bool change_judge(Change *change, const Nest *nest, const char *script) {
    *change = (Change){.nest = nest_again(nest)};
    if (!nest_model(change->nest)) {
        change->complaint = change->nest->refusal.reason;
        return false;
    }
    nest_set_budget(change->nest, SCRIPT_BUDGET);
    change->order = order_as_written(change->nest);
    if (script_run(&change->order, script, &change->fault))
        change->judgement = order_judge(&change->order, 0);
    if (nest_trouble(change->nest)) {
        change->fault.message = NULL;
        change->complaint =
            arena_format(&change->nest->arena, "judging the script %s", nest_trouble(change->nest));
    } else if (change->judgement.broken.dependence) {
        change->broken = describe_break(&change->order, &change->judgement.broken);
    }
    return !change->fault.message && !change->broken && !change->complaint;
}

bool change_make(Change *change, const Nest *nest, const char *script, Parallelism parallelism) {
    return change_judge(change, nest, script) &&
           !(change->complaint =
                 code_write(&change->order, &change->judgement, parallelism, &change->code));
}

void change_free(Change *change) {
    json_decref(change->broken);
    code_free(&change->code);
    judgement_free(&change->judgement);
    order_free(&change->order);
    if (change->nest)
        nest_free(change->nest);
    *change = (Change){0};
}
