#include "trace/cast.h"

#include <string.h>

enum {
    HELPER_NANOSECONDS = 5 * 1000 * 1000 // of work, under which a lone thread did nothing of note
};

typedef struct {
    const Thread *first; // its main thread, if that was seen
    unsigned threads, named, copy;
    bool is_of_note;
} Program;

typedef struct {
    LIST(Program) list;
    Map indices;
} Programs;

static Program *program_of(Programs *programs, const Thread *thread) {
    uint64_t index = map_get(&programs->indices, (uint32_t)thread->process);
    if (!index) {
        LIST_ADD(&programs->list, (Program){.first = thread});
        map_set(&programs->indices, (uint32_t)thread->process, index = programs->list.count);
    }
    return &programs->list.items[index - 1];
}

static bool has_run(const Thread *thread) {
    return thread && thread->has_begun && !thread->is_recorder;
}

static void survey(const Timeline *timeline, Programs *programs) {
    bool any_is_of_note = false;
    LIST_EACH (each, &timeline->threads) {
        const Thread *thread = *each;
        if (!has_run(thread))
            continue;
        Program *program = program_of(programs, thread);
        if (thread->id == thread->process)
            program->first = thread;
        bool is_busy =
            thread->spent[STATE_WORK] > HELPER_NANOSECONDS || thread->state == STATE_WORK;
        program->is_of_note |=
            ++program->threads > 1 || thread->has_events || (is_busy && !thread->has_children);
        any_is_of_note |= program->is_of_note;
    }
    LIST_EACH (program, &programs->list)
        program->is_of_note |= !any_is_of_note;
}

static const char *name_thread(Cast *cast, const Timeline *timeline, const Thread *thread,
                               Program *program) {
    const char *routine = timeline->labels.items[thread->routine].name;
    bool is_nameless = !routine || strstr(routine, "+0x");
    if (thread->id == thread->process)
        return "main";
    program->named++;
    if (thread->name && !thread->is_pool)
        return thread->name;
    return arena_format(&cast->arena, "%s %u",
                        thread->is_pool ? "worker"
                        : is_nameless   ? "thread"
                                        : routine,
                        program->named);
}

static int compare_members(const void *one, const void *other) {
    const Thread *a = ((const Member *)one)->thread, *b = ((const Member *)other)->thread;
    if (a->process != b->process)
        return a->process < b->process ? -1 : 1;
    return COMPARE(a->id, b->id);
}

static void name_members(Cast *cast, const Timeline *timeline, Programs *programs) {
    LIST_EACH (member, &cast->members) {
        Program *program = program_of(programs, member->thread);
        const char *name = program->first->name ? program->first->name : "program";
        member->name = name_thread(cast, timeline, member->thread, program);
        member->program = cast->programs > 1
                              ? arena_format(&cast->arena, "%s (%d)", name, member->thread->process)
                              : name;
        map_set(&cast->indices, member->thread->number,
                (uint64_t)(member - cast->members.items) + 1);
    }
}

Cast cast_of(const Timeline *timeline) {
    Cast cast = {.start = timeline_now(timeline)};
    Programs programs = {0};
    survey(timeline, &programs);
    LIST_EACH (each, &timeline->threads) {
        const Thread *thread = *each;
        if (!has_run(thread) || !program_of(&programs, thread)->is_of_note)
            continue;
        uint64_t end = thread->has_ended ? thread->end : timeline_now(timeline);
        LIST_ADD(&cast.members, (Member){thread, .end = end});
        cast.programs += program_of(&programs, thread)->first == thread;
        cast.start = earlier(cast.start, thread->start);
        cast.end = later(cast.end, end);
        cast.compensated_end = later(cast.compensated_end, thread->clock);
    }
    cast.end = later(cast.end, cast.start);
    cast.compensated_end = later(cast.compensated_end, cast.start);
    LIST_SORT(&cast.members, compare_members);
    name_members(&cast, timeline, &programs);
    LIST_FREE(&programs.list);
    map_free(&programs.indices);
    return cast;
}

const Member *cast_find(const Cast *cast, uint64_t thread) {
    uint64_t index = map_get(&cast->indices, thread);
    return index ? &cast->members.items[index - 1] : NULL;
}

const char *cast_name(const Cast *cast, const Timeline *timeline, uint64_t thread) {
    const Member *member = cast_find(cast, thread);
    const Thread *other = timeline_thread(timeline, thread);
    if (member)
        return member->name;
    return other && other->is_recorder ? "Heddle's recorder"
           : other && other->name      ? other->name
                                       : "another thread";
}

void cast_free(Cast *cast) {
    LIST_FREE(&cast->members);
    map_free(&cast->indices);
    arena_free(&cast->arena);
}

uint64_t member_spent(const Member *member, State state) {
    const Thread *thread = member->thread;
    return thread->spent[state] +
           (thread->state == state ? member->end - earlier(member->end, thread->state_since) : 0);
}

const char *label_title(const Label *label, Arena *arena) {
    if ((kind_is_sensor(label->kind) || label->kind == KIND_THREAD) && label->name)
        return label->name;
    const char *kind = label->kind == KIND_HOLD ? "holds lock" : kind_name(label->kind);
    kind = kind_is_wait(label->kind) ? arena_format(arena, "waits at %s", kind) : kind;
    return label->name ? arena_format(arena, "%s in %s", kind, label->name) : kind;
}
