// Reads the runtime's records (runtime/race/format.h), and turns their addresses into source.
#include "base/strings.h"
#include "tools/race/races.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    uint64_t id;
    Symbols *symbols;
} RecordedProcess;

typedef struct {
    Races *races;
    Arena *arena;
    LIST(RecordedProcess) processes;
    bool races_only;

    // Of the record being read.
    Symbols *symbols;
    char *rest;
    bool malformed;
} Reader;

static char *read_word(Reader *reader) {
    static char nothing[1];
    char *word = strsep(&reader->rest, " ");
    reader->malformed |= !word;
    return word ? word : nothing;
}

static uint64_t read_number(Reader *reader) {
    char *word = read_word(reader), *end;
    uint64_t number = strtoull(word, &end, 16);
    reader->malformed |= end == word || *end;
    return number;
}

// Decodes it in place.
static const char *read_string(Reader *reader) {
    char *string = read_word(reader), *to = string;
    reader->malformed |= string[0] != '\'';
    for (const char *from = string + (string[0] != 0); *from; to++) {
        bool escaped = from[0] == '%' && from[1] && from[2];
        *to = escaped ? (char)strtoul((char[]){from[1], from[2], 0}, NULL, 16) : *from;
        from += escaped ? 3 : 1;
    }
    *to = 0;
    return string;
}

// In the order of the kinds of heddle/events.h.
static const ConstructKind openmp_kinds[] = {
    CONSTRUCT_TEAM, CONSTRUCT_LOOP, CONSTRUCT_SIMD,   CONSTRUCT_SECTIONS, CONSTRUCT_SINGLE,
    CONSTRUCT_TASK, CONSTRUCT_LOOP, CONSTRUCT_LEAGUE, CONSTRUCT_LOOP,     CONSTRUCT_IGNORED,
};

// Returns false for a sync.
static bool read_construct(Reader *reader, Construct *construct) {
    uint64_t kind = read_number(reader), openmp = kind - SITE_OPENMP;
    unsigned line = (unsigned)read_number(reader);
    const char *file = read_string(reader), *callee = read_string(reader);
    const char *suffix = strrchr(file, '.');
    *construct = (Construct){{0}, CONSTRUCT_THREAD, "thread", false};
    if (file[0])
        construct->place = (Place){symbols_show_source(reader->symbols, file), line, 0};
    if (kind == SITE_SPAWN) {
        construct->kind = CONSTRUCT_SPAWN;
        construct->name = suffix && strcmp(suffix, ".cilk") == 0 ? "spawn" : "cilk_spawn";
    } else if (kind == SITE_LOOP) {
        construct->kind = CONSTRUCT_CILK_FOR;
        construct->name = "cilk_for";
    } else if (openmp < COUNT_OF(openmp_kinds)) {
        construct->kind = openmp_kinds[openmp];
        construct->name = arena_format(reader->arena, "omp %s", callee);
    }
    return construct->kind != CONSTRUCT_THREAD;
}

// libstdc++'s ctype<char>::narrow fills a table that all threads share, without a lock. They all
// store the same bytes, and the program can do nothing about it.
static bool uses_library_cache(Reader *reader, Place place) {
    return place.file && strstr(place.file, "/bits/locale_facets.h") &&
           strstr(sources_line(reader->races->judge->sources, place).code, "_M_narrow[");
}

static Calls read_whole_calls(Reader *reader) {
    Calls calls = {0};
    for (uint64_t count = read_number(reader); count && !reader->malformed; count--)
        symbols_add_calls(reader->symbols, read_number(reader), &calls);
    return calls;
}

static Calls read_calls(Reader *reader) {
    Calls calls = read_whole_calls(reader);
    trail_tidy(&calls);
    return calls;
}

static Call read_innermost_call(Reader *reader) {
    Calls calls = read_calls(reader);
    Call call = trail_head(&calls);
    LIST_FREE(&calls);
    return call;
}

// A thread's calls run on into those of the thread that started it.
static void mark_fork(Calls *trail, Call fork) {
    for (size_t i = 1; i < trail->count; i++) {
        if (same_line(trail->items[i].place, fork.place)) {
            trail->items[i].starts_thread = true;
            return;
        }
    }
}

static Subject read_heap_subject(Reader *reader) {
    Subject subject = {{.name = "a block of the heap", .in_array = true}, .naming = NAMING_BLOCK};
    read_number(reader); // the offset and the size
    read_number(reader);
    Calls calls = read_calls(reader);
    if (calls.count) {
        Place place = subject.variable.declared = calls.items[trail_find_allocation(&calls)].place;
        subject.is_librarys = calls.items[0].is_cxx && calls.items[0].library;
        subject.variable.name =
            arena_format(reader->arena, "the block allocated at %s:%u", place.file, place.line);
    }
    LIST_FREE(&calls);
    return subject;
}

static Subject read_stack_subject(Reader *reader, uint64_t address) {
    Subject subject = {{.name = "memory on the stack"}, .naming = NAMING_UNKNOWN};
    StackFrame grown = {0}; // the innermost frame that began above the address
    for (uint64_t count = read_number(reader); count && !reader->malformed; count--) {
        StackFrame frame;
        frame.pc = read_number(reader);
        frame.frame_pointer = read_number(reader);
        frame.stack_pointer = read_number(reader);
        if (subject.naming == NAMING_C)
            continue;
        if (symbols_find_local(reader->symbols, frame, address, &subject.variable))
            subject.naming = NAMING_C;
        else if (frame.frame_pointer > address)
            grown = frame;
    }
    if (subject.naming == NAMING_C ||
        !symbols_guess_dynamic_local(reader->symbols, grown, &subject.variable))
        return subject;
    if (subject.variable.name && address < grown.stack_pointer)
        subject.naming = NAMING_C;
    else
        subject.variable.name = arena_format(reader->arena, "memory in the stack frame of %s",
                                             subject.variable.function);
    return subject;
}

static Subject read_owner(Reader *reader, uint64_t address) {
    const char *owner = read_word(reader);
    Subject subject = {{.name = "memory of unknown origin", .in_array = true},
                       .naming = NAMING_UNKNOWN};
    if (strcmp(owner, OWNER_HEAP) == 0)
        subject = read_heap_subject(reader);
    else if (strcmp(owner, OWNER_STACK) == 0)
        subject = read_stack_subject(reader, address);
    else if (symbols_find_static(reader->symbols, address, &subject.variable))
        subject.naming = NAMING_C;
    if (string_starts(subject.variable.name, HIDDEN_STATE)) {
        subject.naming = NAMING_LIBC;
        subject.variable =
            (Variable){.name = arena_format(reader->arena, "the hidden state of %s",
                                            subject.variable.name + strlen(HIDDEN_STATE))};
    }
    subject.address = address;
    subject.is_on_stack = strcmp(owner, OWNER_STACK) == 0;
    return subject;
}

// A lock is named whole, and not by the first of a library's reserved fields.
static const char *without_innards(Reader *reader, const char *name) {
    const char *innards = name ? strstr(name, "._") : NULL;
    return innards ? arena_copy(reader->arena, name, (size_t)(innards - name)) : name;
}

static Subject read_object(Reader *reader) {
    uint64_t address = read_number(reader);
    Subject lock = address ? read_owner(reader, address) : (Subject){0};
    if (lock.naming == NAMING_C) {
        lock.variable.name = without_innards(reader, lock.variable.name);
        lock.variable.element = without_innards(reader, lock.variable.element);
    }
    return lock;
}

static Access read_access(Reader *reader, bool *is_excused, bool *is_harmless) {
    uint64_t verb = read_number(reader), flags = read_number(reader);
    reader->malformed |= verb > VERB_FREE;
    *is_excused |= (flags & ACCESS_EXCUSED) != 0;
    Access access = {(Verb)verb, flags & ACCESS_LOCKED, flags & ACCESS_ATOMIC,
                     .trail = read_whole_calls(reader)};
    *is_harmless &= uses_library_cache(reader, trail_head(&access.trail).place);
    trail_tidy(&access.trail);
    access.iteration = read_number(reader);
    access.fork = read_innermost_call(reader);
    mark_fork(&access.trail, access.fork);
    access.lock = read_object(reader);
    return access;
}

static Call call_at(Reader *reader, uint64_t return_address) {
    Calls calls = {0};
    symbols_add_calls(reader->symbols, return_address, &calls);
    Call at = trail_head(&calls);
    LIST_FREE(&calls);
    return at;
}

// Whether an update's value is used, as in `if (--count == 0)`, so that its lock hands data over.
// Where the line is not understood, no race is claimed.
static bool hands_over(Reader *reader, Call at) {
    const char *code = sources_line(reader->races->judge->sources, at.place).code;
    Clues clues = {.writes = true, .column = at.column};
    Expression written = expression_find(code, clues, reader->arena);
    return !written.is_statement || written.change != CHANGE_UPDATE;
}

static void read_update(Reader *reader) {
    uint64_t key = read_number(reader);
    Call read = call_at(reader, read_number(reader)), write = call_at(reader, read_number(reader));
    if (!same_line(read.place, write.place) || hands_over(reader, write))
        text_print(&reader->races->handovers, " %" PRIx64, key);
}

static void read_race(Reader *reader) {
    Race pair = {0};
    bool is_excused = false, is_harmless = true;
    uint64_t address = read_number(reader);
    read_construct(reader, &pair.construct);
    pair.earlier = read_access(reader, &is_excused, &is_harmless);
    pair.later = read_access(reader, &is_excused, &is_harmless);
    pair.progress = read_innermost_call(reader).place;
    pair.subject = read_owner(reader, address);
    uint64_t unless = read_number(reader);
    if (!pair.construct.place.file)
        pair.construct.place =
            (pair.earlier.fork.place.file ? pair.earlier : pair.later).fork.place;
    if (reader->malformed || is_harmless || (unless && hands_over(reader, call_at(reader, unless))))
        race_free(&pair);
    else
        races_add_pair(reader->races, pair, is_excused);
}

static Party read_party(Reader *reader, Verb verb) {
    Party party = {.access = {verb, .trail = read_calls(reader)}};
    party.subject = read_owner(reader, read_number(reader));
    return party;
}

static Party read_use(Reader *reader) {
    uint64_t verb = read_number(reader), flags = read_number(reader);
    Party party = read_party(reader, verb == VERB_READ ? VERB_READ : VERB_WRITE);
    party.access.atomic = flags & ACCESS_ATOMIC;
    return party;
}

static void read_sharing(Reader *reader) {
    Sharing sharing = {0};
    read_construct(reader, &sharing.construct);
    sharing.transfers = read_number(reader);
    sharing.length = read_number(reader);
    uint64_t flags = read_number(reader);
    sharing.walks = flags & SHARING_WALKS;
    sharing.repeats = flags & SHARING_REPEATS;
    sharing.writer = read_use(reader);
    sharing.other = read_use(reader);
    if (reader->malformed)
        sharing_free(&sharing);
    else
        races_add_sharing(reader->races, sharing);
}

static void add_variation(Reader *reader, Variation variation) {
    if (reader->malformed || !access_place(&variation.party.access).file)
        LIST_FREE(&variation.party.access.trail);
    else
        races_add_variation(reader->races, variation);
}

static void read_variation(Reader *reader, Cause cause) {
    Variation variation = {cause, .key = read_number(reader)};
    variation.flags = read_number(reader);
    variation.party = read_party(reader, VERB_WRITE);
    if (cause != CAUSE_REDUCER) {
        variation.rival = read_innermost_call(reader);
        variation.guard = read_innermost_call(reader).place;
    }
    add_variation(reader, variation);
}

static void read_inexact(Reader *reader) {
    const char *name = arena_format(reader->arena, "%s", read_string(reader));
    Variation variation = {name[0] ? CAUSE_REDUCTION : CAUSE_ATOMIC,
                           .party.subject.variable.name = name};
    variation.party.access = (Access){VERB_WRITE, .trail = read_calls(reader)};
    add_variation(reader, variation);
}

static Wait read_wait(Reader *reader) {
    uint64_t kind = read_number(reader);
    reader->malformed |= kind > WAITS_FOR_ONCE;
    Wait wait = {(WaitsFor)kind, .wanted = read_object(reader)};
    wait.trail = read_calls(reader);
    wait.held = read_object(reader);
    wait.taken = read_calls(reader);
    Call fork = read_innermost_call(reader);
    mark_fork(&wait.trail, fork);
    mark_fork(&wait.taken, fork);
    return wait;
}

// One with very many threads does not fit in a record, and its first waits have to do.
static void read_deadlock(Reader *reader) {
    Deadlock deadlock = {.happened = read_number(reader)};
    for (uint64_t count = read_number(reader); count && !reader->malformed; count--)
        LIST_ADD(&deadlock.waits, read_wait(reader));
    if (reader->malformed && deadlock.waits.count > 1) {
        Wait *last = &deadlock.waits.items[--deadlock.waits.count];
        LIST_FREE(&last->trail);
        LIST_FREE(&last->taken);
        reader->malformed = false;
    }
    if (deadlock.happened)
        reader->races->defect = "the program had deadlocked, and was ended";
    if (reader->malformed || !deadlock.waits.count)
        deadlock_free(&deadlock);
    else
        races_add_deadlock(reader->races, deadlock);
}

static void read_site(Reader *reader, bool reached) {
    Construct construct;
    bool forks = read_construct(reader, &construct);
    construct.reached = reached;
    if (!forks || reader->malformed)
        return;
    if (construct.kind != CONSTRUCT_IGNORED)
        races_add_construct(reader->races, construct);
    else if (suppressions_admit(reader->races->judge->suppressions, construct.place.file))
        reader->races->ignored = construct.place;
}

static void read_module(Reader *reader) {
    uint64_t bias = read_number(reader);
    symbols_add_module(reader->symbols, read_string(reader), bias);
}

static void read_fields(Reader *reader, const char *type) {
    Races *races = reader->races;
    if (strcmp(type, RECORD_MODULE) == 0)
        read_module(reader);
    else if (strcmp(type, RECORD_RACE) == 0)
        read_race(reader);
    else if (reader->races_only)
        return;
    else if (strcmp(type, RECORD_SITE) == 0 || strcmp(type, RECORD_REACHED) == 0)
        read_site(reader, strcmp(type, RECORD_REACHED) == 0);
    else if (strcmp(type, RECORD_UPDATE) == 0)
        read_update(reader);
    else if (strcmp(type, RECORD_SHARING) == 0)
        read_sharing(reader);
    else if (strcmp(type, RECORD_VARYING) == 0)
        races->seeks_varying = true;
    else if (strcmp(type, RECORD_CONTEST) == 0)
        read_variation(reader, CAUSE_LAST_WRITER);
    else if (strcmp(type, RECORD_REDUCER) == 0)
        read_variation(reader, CAUSE_REDUCER);
    else if (strcmp(type, RECORD_INEXACT) == 0)
        read_inexact(reader);
    else if (strcmp(type, RECORD_COARSE) == 0)
        races->is_coarse = true;
    else if (strcmp(type, RECORD_DOUBT) == 0)
        races->has_doubts = true;
    else if (strcmp(type, RECORD_DEADLOCK) == 0)
        read_deadlock(reader);
    else if (strcmp(type, RECORD_THREAD) == 0)
        races->has_threads = true;
    else if (strcmp(type, RECORD_STOP) == 0)
        races->stopped_at = read_innermost_call(reader).place;
    else if (strcmp(type, RECORD_UNFOLLOWED) == 0)
        races->defect = arena_format(
            reader->arena, "the program uses %s, a part of OpenMP that cannot be checked for races",
            read_string(reader));
    else if (strcmp(type, RECORD_THREADS) == 0 && !races->defect)
        races->defect =
            "a library runs the program's code on threads of its own, which cannot be checked";
    else if (strcmp(type, RECORD_NO_MEMORY) == 0)
        races->defect = "the race checker ran out of memory or address space; try a smaller input";
}

static void read_record(Reader *reader, char *line) {
    reader->rest = line;
    reader->symbols = NULL;
    reader->malformed = false;
    uint64_t id = read_number(reader);
    const char *type = read_word(reader);
    if (strcmp(type, RECORD_START) == 0) {
        reader->races->started = true;
        if (read_number(reader) == RECORDS_VERSION)
            LIST_ADD(&reader->processes, (RecordedProcess){id, symbols_new(reader->arena)});
        else
            reader->races->defect = "the program was built by another version of Heddle";
        return;
    }
    LIST_EACH (process, &reader->processes)
        if (process->id == id)
            reader->symbols = process->symbols;
    if (reader->symbols)
        read_fields(reader, type);
    if (reader->malformed)
        reader->races->defect = "the race checker's records are damaged";
}

static void read_records(Reader *reader, const Text *records) {
    Text copy = {0};
    text_add_bytes(&copy, text_string(records), records->length);
    for (char *line = copy.bytes, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        read_record(reader, line);
    }
    text_free(&copy);
}

void races_read(Races *races, const Text *records, const Text *scattered) {
    // The constructor that each compiler gives an instrumented file, and what that calls.
    static const char *const marks[] = {"tsan.module_ctor", "_sub_I_00099_", "__tsan_init", NULL};
    Reader reader = {.races = races, .arena = &races->judge->result->arena};
    read_records(&reader, records);
    reader.races_only = true;
    read_records(&reader, scattered);
    LIST_EACH (process, &reader.processes) {
        symbols_add_unmarked(process->symbols, marks, &races->uninstrumented);
        symbols_free(process->symbols);
    }
    LIST_FREE(&reader.processes);
    races_judge_variations(races);
    races_sort(races);
}
