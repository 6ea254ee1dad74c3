// Parses records. Those of several programs, as from a script, add up as if each ran after the
// last.
#include "tools/profile/records.h"

#include "front/fortran/form.h"
#include "tools/profile/library.h"
#include "tools/profile/scopes.h"

#include <ctype.h>
#include <string.h>

enum {
    VERSION = 2,
};

typedef struct {
    Profile *profile;
    Program program; // that is being read
    const char *next, *end;
    unsigned programs_ended;
    const char *failure;
} Reader;

static const char damaged[] = "the profiler's records are damaged or cut short";

static bool take(Reader *reader, const char *text) {
    size_t length = strlen(text);
    if ((size_t)(reader->end - reader->next) < length || memcmp(reader->next, text, length) != 0)
        return false;
    reader->next += length;
    return true;
}

static void require(Reader *reader, bool condition) {
    if (!condition && !reader->failure)
        reader->failure = damaged;
}

// The text ends in a NUL, which is no digit.
static uint64_t take_number(Reader *reader) {
    require(reader, take(reader, " ") && isdigit((unsigned char)*reader->next));
    uint64_t number = 0;
    while (isdigit((unsigned char)*reader->next))
        number = 10 * number + (uint64_t)(*reader->next++ - '0');
    return number;
}

static const char *take_string(Reader *reader) {
    uint64_t length = take_number(reader);
    require(reader, take(reader, ":") && length <= (size_t)(reader->end - reader->next));
    if (reader->failure)
        return "";
    reader->next += length;
    return arena_copy(&reader->profile->arena, reader->next - length, length);
}

static Place take_place(Reader *reader) {
    const char *file = symbols_show_source(reader->program.symbols, take_string(reader));
    Place place = {.file = profile_file_name(reader->profile, file)};
    place.line = (unsigned)take_number(reader);
    return place;
}

static void add_figures(SiteFigures *sum, uint64_t work, uint64_t span, uint64_t count) {
    sum->work += work;
    sum->span += span;
    sum->count += count;
}

static void read_sums(Reader *reader, SiteFigures figures[WAY_COUNT], unsigned ways_with_callees) {
    uint64_t count = take_number(reader), work = take_number(reader), span = take_number(reader);
    uint64_t local_work = take_number(reader), local_span = take_number(reader);
    for (Way way = 0; way < ways_with_callees; way++)
        add_figures(&figures[way], work, span, count);
    add_figures(&figures[WAY_LOCAL], local_work, local_span, count);
}

static void read_site(Reader *reader, SiteKind kind) {
    ProfileSite site = {.kind = kind, .place = take_place(reader)};
    site.function = take_string(reader);
    site.callee = take_string(reader);
    if (fortran_is_source(site.place.file)) {
        site.function = symbols_fortran_name(reader->program.symbols, site.function);
        site.callee = symbols_fortran_name(reader->program.symbols, site.callee);
    }
    uint64_t address = take_number(reader);
    if (address)
        LIST_ADD(&site.code, (AddressRange){address, address + 1});
    // Inner invocations count in neither way, outermost ones in the first, top callers' in both.
    for (unsigned ways = 0; ways <= WAY_LOCAL; ways++)
        for (Over over = 0; over < OVER_COUNT; over++)
            read_sums(reader, site.cilkprof[over], ways);
    site.iterations = take_number(reader);
    site.tasks = take_number(reader);
    double heaviest = (double)take_number(reader), mean = (double)take_number(reader);
    if (kind == SITE_LOOP)
        site.imbalance = mean && heaviest > mean ? heaviest / mean : 1;
    site.timed = take_number(reader);
    site.foreign = take_number(reader) || site.timed;
    reader->profile->timed += site.timed;
    LIST_ADD(&reader->profile->sites, site);
}

static void read_construct(Reader *reader) {
    Profile *profile = reader->profile;
    require(reader, profile->sites.count);
    if (reader->failure)
        return;
    ProfileSite *site = &profile->sites.items[profile->sites.count - 1];
    site->construct = arena_format(&profile->arena, "omp %s", take_string(reader));
    site->threads = (unsigned)take_number(reader);
    site->delay = (int64_t)take_number(reader);
}

static void read_barrier(Reader *reader) {
    Profile *profile = reader->profile;
    require(reader, profile->sites.count);
    if (!reader->failure)
        profile->sites.items[profile->sites.count - 1].barrier_wait = take_number(reader);
}

static void read_resident(Reader *reader) {
    uint64_t bytes = take_number(reader);
    if (bytes > reader->profile->resident)
        reader->profile->resident = bytes;
}

static void read_schedules(Reader *reader) {
    Schedules *schedules = &reader->profile->schedules;
    schedules->threads = (unsigned)take_number(reader);
    schedules->idle += take_number(reader);
    schedules->delay += (int64_t)take_number(reader);
}

static void read_lock(Reader *reader) {
    ProfileLock lock = {.place = take_place(reader), .site = reader->profile->sites.count - 1};
    lock.count = take_number(reader);
    lock.held = take_number(reader);
    LIST_ADD(&reader->profile->locks, lock);
}

static void read_piece(Reader *reader) {
    Code *code = &reader->program.code;
    Piece piece = {.place = take_place(reader), .order = code->pieces.count};
    piece.address = take_number(reader);
    piece.block_key = take_number(reader);
    piece.instructions = take_number(reader);
    piece.runs[OVER_WORK] = take_number(reader);
    piece.runs[OVER_SPAN] = take_number(reader);
    piece.forks = take_number(reader);
    require(reader, piece.runs[OVER_WORK]);
    LIST_ADD(&code->pieces, piece);
}

static void read_streams(Reader *reader) {
    const Code *code = &reader->program.code;
    ProfileSweep sweep = {.streams = (unsigned)take_number(reader)};
    require(reader, code->pieces.count && sweep.streams);
    if (reader->failure)
        return;
    const Piece *piece = &code->pieces.items[code->pieces.count - 1];
    sweep.place = piece->place;
    sweep.bytes = take_number(reader) * piece->runs[OVER_WORK];
    LIST_ADD(&reader->profile->sweeps, sweep);
}

static void read_edge(Reader *reader) {
    RawEdge edge = {.block_key = take_number(reader)};
    edge.address = take_number(reader);
    LIST_ADD(&reader->program.code.raw_edges, edge);
}

static void begin_program(Reader *reader) {
    Profile *profile = reader->profile;
    reader->program = (Program){.profile = profile,
                                .symbols = symbols_new(&profile->arena),
                                .first_site = profile->sites.count};
}

static void end_program(Reader *reader) {
    symbols_free(reader->program.symbols);
    profile_code_free(&reader->program.code);
}

static void add_rows_from_code(Program *program) {
    Profile *profile = program->profile;
    program->sites_end = profile->sites.count;
    LIST_EACH (piece, &program->code.pieces)
        piece->cost =
            (double)piece->instructions / (profile->in_time ? INSTRUCTIONS_PER_NANOSECOND : 1);
    library_fold(program);
    scopes_add_rows(program);
    library_join_algorithms(program);
    LIST_EACH (piece, &program->code.pieces)
        if (piece->place.line && piece->instructions) // clang gives line 0 to code that it merged
            LIST_ADD(&profile->lines,
                     (ProfileLine){piece->place,
                                   (uint64_t)(piece->cost * (double)piece->runs[OVER_WORK]),
                                   (uint64_t)(piece->cost * (double)piece->runs[OVER_SPAN])});
}

// Its name comes last, but the places before it need the folders that it was compiled in.
static void open_executable(const Reader *reader) {
    static const char word[] = "\nprogram ";
    Reader ahead = *reader;
    ahead.next = memmem(reader->next, (size_t)(reader->end - reader->next), word, strlen(word));
    if (!ahead.next)
        return;
    ahead.next += strlen(word) - 1;
    symbols_add_module(reader->program.symbols, take_string(&ahead), 0);
}

static void read_program(Reader *reader) {
    Profile *profile = reader->profile;
    Program *program = &reader->program;
    take_string(reader);
    profile->in_time = take_number(reader);
    profile->work += program->work = take_number(reader);
    profile->span += program->span = take_number(reader);
    profile->burdened_span += take_number(reader);
    profile->outside_work += take_number(reader);
    profile->outside_span += take_number(reader);
    profile->locked += take_number(reader);
    profile->lock_delay += take_number(reader);
    if (!reader->failure)
        add_rows_from_code(program);
    end_program(reader);
    begin_program(reader);
    open_executable(reader);
    reader->programs_ended++;
}

static void read_record(Reader *reader) {
    if (take(reader, "heddle-profile")) {
        if (take_number(reader) != VERSION && !reader->failure)
            reader->failure = "the program was built for profiling by another version of Heddle";
    } else if (take(reader, "threads")) {
        reader->profile->has_threads = true;
        reader->failure = "the program starts threads of its own, and the profiler follows only "
                          "Cilk, and OpenMP that is linked with -fopenmp";
    } else if (take(reader, "unfollowed")) {
        reader->failure = reader->profile->unfollowed = arena_format(
            &reader->profile->arena, "the profiler cannot follow %s", take_string(reader));
    } else if (take(reader, "openmp")) {
        read_construct(reader);
    } else if (take(reader, "barrier")) {
        read_barrier(reader);
    } else if (take(reader, "streams")) {
        read_streams(reader);
    } else if (take(reader, "resident")) {
        read_resident(reader);
    } else if (take(reader, "schedules")) {
        read_schedules(reader);
    } else if (take(reader, "parallel")) {
        read_site(reader, SITE_TEAM);
    } else if (take(reader, "stopped")) {
        reader->profile->stopped_at = take_place(reader);
    } else if (take(reader, "piece")) {
        read_piece(reader);
    } else if (take(reader, "edge")) {
        read_edge(reader);
    } else if (take(reader, "lock")) {
        read_lock(reader);
    } else if (take(reader, "region")) {
        read_site(reader, SITE_REGION);
    } else if (take(reader, "call")) {
        read_site(reader, SITE_CALL);
    } else if (take(reader, "spawn")) {
        read_site(reader, SITE_SPAWN);
    } else if (take(reader, "loop")) {
        read_site(reader, SITE_LOOP);
    } else {
        require(reader, take(reader, "program"));
        read_program(reader);
    }
    require(reader, take(reader, "\n"));
}

const char *profile_read_records(Profile *profile, const Text *records) {
    if (!records->length)
        return "the program was not instrumented, so nothing in it was counted";
    Reader reader = {
        .profile = profile, .next = records->bytes, .end = records->bytes + records->length};
    begin_program(&reader);
    open_executable(&reader);
    while (reader.next < reader.end && !reader.failure)
        read_record(&reader);
    end_program(&reader);
    if (reader.failure)
        return reader.failure;
    if (!reader.programs_ended)
        return "the program ended without writing its profile, as happens after exec";
    profile_merge_rows(profile);
    return NULL;
}
