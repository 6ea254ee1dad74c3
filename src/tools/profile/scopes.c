// Places each piece and site of a function in its inlined calls, from the debugging information,
// and in its loops, from the graph of blocks.
#include "tools/profile/scopes.h"

#include "symbols/demangle.h"
#include "tools/profile/layout.h"
#include "tools/profile/library.h"
#include "tools/profile/nesting.h"

#include <fnmatch.h>
#include <string.h>

enum {
    // Looking up an address is slow. In a program of more pieces than this, it is done only for
    // functions with the given fraction of the work or the span.
    FEW_PIECES = 5000,
    FUNCTION_FRACTION = 1000,
    LOOP_FRACTION = 200, // that a serial loop needs for a row
};

typedef struct {
    size_t site;
    double share; // of its invocations
} PlacedSite;

// What is learnt about a piece.
typedef struct {
    LIST(PlacedSite) sites;
    Scope *scope; // the innermost inlined call, or the function
    Call call;    // its line, and the function that the line is in
} PieceNote;

typedef struct {
    Program *program;
    Code *code;
    PieceNote *notes;    // for each piece
    Scope **loop_scopes; // for each loop; the compiler's copies of one loop share theirs
    Place *loop_places;  // for each loop; no file if it has no test
    Sources sources;
    Arena arena;
    LIST(Scope *) scopes; // of the current function
    LIST(ProfileSite) rows;
} Placer;

static ProfileSite *site_at(const Placer *placer, size_t index) {
    return &placer->program->profile->sites.items[index];
}

static void place_construct(Placer *placer, size_t index) {
    const ProfileSite *site = site_at(placer, index);
    double runs = 0;
    LIST_EACH (piece, &placer->code->pieces)
        if (piece->forks && profile_same_line(piece->place, site->place))
            runs += (double)piece->runs[OVER_WORK];
    LIST_EACH (piece, &placer->code->pieces)
        if (piece->forks && profile_same_line(piece->place, site->place))
            LIST_ADD(&placer->notes[piece - placer->code->pieces.items].sites,
                     (PlacedSite){index, (double)piece->runs[OVER_WORK] / runs});
}

static void place_sites(Placer *placer) {
    for (size_t i = placer->program->first_site; i < placer->program->sites_end; i++) {
        const ProfileSite *site = site_at(placer, i);
        if (site->is_folded)
            continue;
        const Piece *piece =
            site->code.count ? code_piece_at(placer->code, site->code.items[0].low) : NULL;
        if (piece)
            LIST_ADD(&placer->notes[piece - placer->code->pieces.items].sites, (PlacedSite){i, 1});
        else if (site_is_parallel(site))
            place_construct(placer, i);
    }
}

static Scope *find_scope(Placer *placer, Scope *owner, ProfileSite row) {
    for (size_t i = placer->scopes.count; i-- > 0;) {
        Scope *scope = placer->scopes.items[i];
        if (scope->owner == owner && profile_same_line(scope->row.place, row.place) &&
            strcmp(scope->row.callee, row.callee) == 0)
            return scope;
    }
    Scope *scope = ARENA_NEW(&placer->arena, Scope);
    *scope = (Scope){.row = row, .owner = owner, .depth = owner->depth + row.inlined};
    LIST_ADD(&placer->scopes, scope);
    return scope;
}

static bool has_construct(const Placer *placer, SiteKind kind, Place place, const char *callee) {
    for (size_t i = placer->program->first_site; i < placer->program->sites_end; i++) {
        const ProfileSite *site = site_at(placer, i);
        if (site->kind == kind && profile_same_line(site->place, place) &&
            (!callee || strcmp(site->callee, callee) == 0))
            return true;
    }
    return false;
}

// The body of a construct is no call to the programmer, and a spawned call has its row already.
static bool is_own_call(const Placer *placer, const Call *callee, const Call *caller) {
    return callee->part == PART_FUNCTION &&
           !(caller->part == PART_SPAWN &&
             has_construct(placer, SITE_SPAWN, caller->place, callee->function));
}

static Calls calls_at(Placer *placer, const Piece *piece) {
    Calls calls = {0};
    symbols_add_calls(placer->program->symbols, piece->address + 1, &calls);
    library_hide_calls(&calls);
    LIST_EACH (call, &calls)
        call->place.file = profile_file_name(placer->program->profile, call->place.file);
    return calls;
}

static void note_piece(Placer *placer, size_t index, Scope *function, Call *entry) {
    PieceNote *note = &placer->notes[index];
    Calls calls = calls_at(placer, &placer->code->pieces.items[index]);
    note->scope = function;
    if (calls.count && !entry->function) {
        *entry = calls.items[calls.count - 1];
        function->row.callee = entry->part == PART_FUNCTION ? entry->function : "";
    }
    for (size_t i = calls.count; i-- > 1;) {
        const Call *callee = &calls.items[i - 1], *caller = &calls.items[i];
        if (is_own_call(placer, callee, caller))
            note->scope = find_scope(placer, note->scope,
                                     (ProfileSite){.kind = SITE_CALL,
                                                   .inlined = true,
                                                   .place = caller->place,
                                                   .function = caller->function,
                                                   .callee = callee->function});
    }
    if (calls.count)
        note->call = calls.items[0];
    LIST_FREE(&calls);
}

static bool is_in_loop(const Code *code, size_t block, size_t loop) {
    size_t inner = code->blocks.items[block].loop;
    while (inner > loop)
        inner = code->loops.items[inner].parent;
    return inner == loop;
}

// Whether the block's last branch leaves the loop or starts its next iteration.
static bool steers(const Code *code, size_t block, size_t loop) {
    LIST_EACH (index, &code->blocks.items[block].out) {
        const Edge *edge = &code->edges.items[*index];
        if (!is_in_loop(code, edge->to, loop) ||
            (edge->is_back && code->blocks.items[edge->to].loop == loop))
            return true;
    }
    return false;
}

// A loop's line is that of its test: the first of the branches that steer it, outside any call.
static const PieceNote *find_test(const Placer *placer, size_t loop) {
    const Code *code = placer->code;
    const PieceNote *test = NULL;
    LIST_EACH (block, &code->loops.items[loop].blocks) {
        size_t piece = code->blocks.items[*block].last_piece;
        const PieceNote *note = &placer->notes[piece];
        if (!note->call.function || !code->pieces.items[piece].place.line ||
            !steers(code, *block, loop))
            continue;
        if (!test || note->scope->depth < test->scope->depth ||
            (note->scope->depth == test->scope->depth &&
             note->call.place.line < test->call.place.line))
            test = note;
    }
    return test;
}

// The innermost serial loop at or around `loop`, other than those within `outside`.
static Scope *loop_around(const Placer *placer, size_t loop, const Scope *outside) {
    for (; loop; loop = placer->code->loops.items[loop].parent) {
        Scope *scope = placer->loop_scopes[loop];
        if (scope && (!outside || scope->depth < outside->depth))
            return scope;
    }
    return NULL;
}

static void raise_count(Scope *scope, const uint64_t counts[OVER_COUNT]) {
    for (Over over = 0; over < OVER_COUNT; over++)
        if (counts[over] > scope->row.cilkprof[over][WAY_LOCAL].count)
            scope->row.cilkprof[over][WAY_LOCAL].count = counts[over];
}

// Whether a loop's own code, outside its inner loops, makes a call whose name fits the pattern.
static bool loop_calls(const Placer *placer, size_t loop, const char *pattern) {
    const Code *code = placer->code;
    LIST_EACH (block, &code->loops.items[loop].blocks) {
        const Block *each = &code->blocks.items[*block];
        LIST_EACH (placed, &placer->notes[each->last_piece].sites)
            if (each->loop == loop &&
                fnmatch(pattern, site_at(placer, placed->site)->callee, FNM_EXTMATCH) == 0)
                return true;
    }
    return false;
}

// The loop that asks OpenMP for chunks or sections, or the one in that which goes through a chunk.
// Their lines do not tell: gcc gives them those of the body.
static bool shares_work(const Placer *placer, size_t loop) {
    static const char chunks[] = "@(GOMP_loop_*next|__kmpc_dispatch_next*)";
    size_t parent = placer->code->loops.items[loop].parent;
    return loop_calls(placer, loop, chunks) || loop_calls(placer, loop, "GOMP_sections_next") ||
           (parent && loop_calls(placer, parent, chunks));
}

static bool is_openmp_loop(Placer *placer, Place header) {
    for (size_t i = placer->program->first_site; i < placer->program->sites_end; i++) {
        const ProfileSite *site = site_at(placer, i);
        if (site->construct && (site->kind == SITE_LOOP || strstr(site->construct, "taskloop")) &&
            profile_same_line(layout_past_directives(&placer->sources, site->place), header))
            return true;
    }
    return false;
}

// A compiler may give the test a line of the body. But a loop that a macro makes has no header, and
// the one above it is that of a loop around it.
static Place place_of_loop(Placer *placer, size_t loop, Place test) {
    Place header = layout_loop_header(&placer->sources, test);
    for (size_t outer = loop; (outer = placer->code->loops.items[outer].parent);)
        if (profile_same_line(placer->loop_places[outer], header))
            return test;
    return header;
}

// A vector loop and the loop for its remainder are entered together, so counts do not add up.
static void note_loop(Placer *placer, size_t index) {
    const CodeLoop *loop = &placer->code->loops.items[index];
    const PieceNote *test = find_test(placer, index);
    if (!test || shares_work(placer, index) ||
        *layout_code(&placer->sources, test->call.place) == '#')
        return;
    Place place = name_is_library(test->call.function)
                      ? test->call.place
                      : place_of_loop(placer, index, test->call.place);
    if (is_openmp_loop(placer, place))
        return;
    placer->loop_places[index] = place;
    if (has_construct(placer, SITE_LOOP, place, NULL))
        return;
    Scope *scope = find_scope(placer, test->scope,
                              (ProfileSite){.kind = SITE_SERIAL_LOOP,
                                            .place = place,
                                            .last_line = test->call.place.line,
                                            .function = test->call.function,
                                            .callee = ""});
    const Scope *outer = loop_around(placer, loop->parent, NULL);
    placer->loop_scopes[index] = scope;
    if (outer == scope)
        return;
    scope->row.within_loop = outer ? outer->row.place : (Place){0};
    scope->row.iterations += loop->iterations;
    raise_count(scope, loop->entries);
}

// An inlined call ran as often as its busiest piece, taking each of its own loops as one piece.
// Its first piece will not do: the compiler may have moved that out of a loop.
static void count_inlined(Placer *placer, Scope *call, const Piece *piece) {
    const Code *code = placer->code;
    const uint64_t *counts = piece->runs;
    size_t loop = code->blocks.items[piece->block].loop;
    for (; loop && placer->loop_scopes[loop] && placer->loop_scopes[loop]->depth >= call->depth;
         loop = code->loops.items[loop].parent)
        counts = code->loops.items[loop].entries;
    raise_count(call, counts);
    const Scope *around = loop_around(placer, loop, call);
    if (around)
        call->row.within_loop = around->row.place;
}

static void add_range(Scope *scope, const Code *code, const Piece *piece) {
    bool is_last = piece + 1 == code->pieces.items + code->pieces.count;
    uint64_t high = is_last ? UINT64_MAX : piece[1].address;
    if (scope->latest_piece && scope->latest_piece + 1 == piece)
        scope->row.code.items[scope->row.code.count - 1].high = high;
    else
        LIST_ADD(&scope->row.code, (AddressRange){piece->address, high});
}

static void add_piece(Placer *placer, Scope *scope, size_t index) {
    const Piece *piece = &placer->code->pieces.items[index];
    const PieceNote *note = &placer->notes[index];
    if (scope->latest_piece == piece)
        return;
    add_range(scope, placer->code, piece);
    scope->latest_piece = piece;
    bool is_local = note->scope->depth <= scope->depth;
    for (Over over = 0; over < OVER_COUNT; over++) {
        scope->own[over] += piece->cost * (double)piece->runs[over];
        scope->local[over] += is_local ? piece->cost * (double)piece->runs[over] : 0;
    }
    LIST_EACH (placed, &note->sites)
        scope_add_site(scope, site_at(placer, placed->site), placed->share);
}

static void extend_loop(Scope *loop, const PieceNote *note) {
    Place place = note->call.place;
    const Scope *scope = note->scope;
    for (; scope->owner && scope->depth > loop->depth; scope = scope->owner)
        place = scope->row.place;
    if (scope == loop->owner && place.file == loop->row.place.file &&
        place.line > loop->row.last_line)
        loop->row.last_line = place.line;
}

static void add_to_scopes(Placer *placer, size_t index) {
    const Code *code = placer->code;
    const Piece *piece = &code->pieces.items[index];
    const PieceNote *note = &placer->notes[index];
    for (Scope *call = note->scope; call->owner; call = call->owner) {
        add_piece(placer, call, index);
        count_inlined(placer, call, piece);
    }
    size_t innermost = code->blocks.items[piece->block].loop;
    for (size_t loop = innermost; loop; loop = code->loops.items[loop].parent)
        if (placer->loop_scopes[loop]) {
            add_piece(placer, placer->loop_scopes[loop], index);
            extend_loop(placer->loop_scopes[loop], note);
        }
    const Scope *around = loop_around(placer, innermost, NULL);
    LIST_EACH (placed, &note->sites) {
        ProfileSite *site = site_at(placer, placed->site);
        if (around)
            site->within_loop = around->row.place;
        if (*site->function == '.' && note->call.function) // clang's name for the body of a task
            site->function = note->call.function;
    }
}

// Nothing is timed within a function, so its time is spread over its instructions.
static void spread_time(Placer *placer, const Indices *pieces, const Callers *callers) {
    double instructions = 0, time = (double)scope_callers_work(placer->program, callers);
    LIST_EACH (index, pieces) {
        const Piece *piece = &placer->code->pieces.items[*index];
        instructions += (double)piece->instructions * (double)piece->runs[OVER_WORK];
    }
    LIST_EACH (index, pieces) {
        Piece *piece = &placer->code->pieces.items[*index];
        piece->cost = instructions ? (double)piece->instructions * time / instructions : 0;
    }
}

static bool loop_matters(const Program *program, const ProfileSite *row) {
    return row->cilkprof[OVER_WORK][WAY_TOP_CALL_SITE].work > program->work / LOOP_FRACTION ||
           row->cilkprof[OVER_SPAN][WAY_TOP_CALL_SITE].span > program->span / LOOP_FRACTION;
}

static void finish_scopes(Placer *placer, const Callers *callers) {
    LIST_EACH (each, &placer->scopes) {
        ProfileSite *row = &(*each)->row;
        scope_finish(placer->program, *each, callers);
        if (row->inlined || (loop_matters(placer->program, row) && !name_is_library(row->function)))
            LIST_ADD(&placer->rows, *row);
        else
            LIST_FREE(&row->code);
    }
    placer->scopes.count = 0;
}

static void place_function(Placer *placer, const Indices *pieces) {
    const Code *code = placer->code;
    Scope function = {.row.callee = ""};
    Call entry = {0};
    LIST_EACH (index, pieces)
        note_piece(placer, *index, &function, &entry);
    if (!entry.function)
        return;
    size_t lowest_block = code->pieces.items[pieces->items[0]].block;
    for (size_t i = 1; i < code->loops.count; i++)
        if (code->blocks.items[code->loops.items[i].blocks.items[0]].function == lowest_block)
            note_loop(placer, i);
    Callers callers = scope_find_callers(placer->program, &entry, pieces);
    if (placer->program->profile->in_time)
        spread_time(placer, pieces, &callers);
    LIST_EACH (index, pieces)
        add_to_scopes(placer, *index);
    finish_scopes(placer, &callers);
    LIST_FREE(&callers);
}

static bool function_matters(const Placer *placer, const Indices *pieces) {
    Scope whole = {0};
    LIST_EACH (index, pieces) {
        const Piece *piece = &placer->code->pieces.items[*index];
        for (Over over = 0; over < OVER_COUNT; over++)
            whole.own[over] += piece->cost * (double)piece->runs[over];
        LIST_EACH (placed, &placer->notes[*index].sites)
            scope_add_site(&whole, site_at(placer, placed->site), placed->share);
    }
    const Program *program = placer->program;
    uint64_t work = (uint64_t)whole.own[OVER_WORK] + whole.sites[OVER_WORK][0].work;
    uint64_t span = (uint64_t)whole.own[OVER_SPAN] + whole.sites[OVER_SPAN][0].span;
    return work > program->work / FUNCTION_FRACTION || span > program->span / FUNCTION_FRACTION;
}

static void place_functions(Placer *placer) {
    const Code *code = placer->code;
    Indices *functions = memory_new(code->blocks.count * sizeof *functions);
    LIST_EACH (block, &code->blocks)
        for (size_t i = block->first_piece; i <= block->last_piece; i++)
            LIST_ADD(&functions[block->function], i);
    for (Indices *pieces = functions; pieces < functions + code->blocks.count; pieces++) {
        if (pieces->count && (code->pieces.count <= FEW_PIECES || function_matters(placer, pieces)))
            place_function(placer, pieces);
        LIST_FREE(pieces);
    }
    free(functions);
}

void scopes_add_rows(Program *program) {
    Code *code = &program->code;
    code_find_blocks(code);
    if (!code->blocks.count)
        return;
    code_find_loops(code);
    Placer placer = {
        .program = program,
        .code = code,
        .notes = memory_new(code->pieces.count * sizeof(PieceNote)),
        .loop_scopes = memory_new(code->loops.count * sizeof(Scope *)),
        .loop_places = memory_new(code->loops.count * sizeof(Place)),
        .sources.arena = &placer.arena,
    };
    place_sites(&placer);
    place_functions(&placer);
    LIST_EACH (row, &placer.rows)
        LIST_ADD(&program->profile->sites, *row);
    for (size_t i = 0; i < code->pieces.count; i++)
        LIST_FREE(&placer.notes[i].sites);
    free(placer.notes);
    free(placer.loop_scopes);
    free(placer.loop_places);
    sources_free(&placer.sources);
    LIST_FREE(&placer.scopes);
    LIST_FREE(&placer.rows);
    arena_free(&placer.arena);
}
