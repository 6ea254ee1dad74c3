// Reads the sanitizers' logs. A line that opens a report starts a fault, and the lines after it
// fill that in. Frames are raw addresses, in the form that tool.c asks for.
#include "tools/memory/faults.h"

#include "base/file.h"
#include "base/strings.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>

typedef struct {
    Faults *faults;
    Arena *arena;
    Symbols *symbols;

    bool open; // a report is being read
    Fault fault;
    uint64_t address;   // of the access; 0 if there is none
    Calls *trail;       // that frames go to, or NULL
    Calls owner;        // the function in whose frame the address is
    bool in_runtime;    // a block that leaked is a parallel runtime's own
    Place source_place; // as the compiler recorded it, for undefined behaviour
} Reader;

// By the words that follow "...Sanitizer: ". The first that fits counts.
static const struct {
    const char *words;
    FaultKind kind;
    const char *detail;
} headlines[] = {
    {"heap-buffer-overflow", FAULT_HEAP_OVERFLOW, NULL},
    {"stack-buffer-", FAULT_STACK_OVERFLOW, NULL},
    {"global-buffer-overflow", FAULT_GLOBAL_OVERFLOW, NULL},
    {"heap-use-after-free", FAULT_USE_AFTER_FREE, NULL},
    {"stack-use-after-return", FAULT_USE_AFTER_RETURN, NULL},
    {"stack-use-after-scope", FAULT_USE_AFTER_SCOPE, NULL},
    {"attempting double-free", FAULT_DOUBLE_FREE, NULL},
    {"attempting free", FAULT_INVALID_FREE, NULL},
    {"-mismatch", FAULT_INVALID_FREE, "it is not released in the way that it was allocated"},
    {"negative-size-param", FAULT_NEGATIVE_SIZE, NULL},
    {"-param-overlap", FAULT_OVERLAP, NULL},
    {"stack-overflow", FAULT_STACK_EXHAUSTED, NULL},
    {"FPE", FAULT_UNDEFINED, "an arithmetic error, such as dividing an integer by zero"},
    {"", FAULT_INVALID_ACCESS, NULL},
};

// Returns what follows the words, or NULL.
static const char *after(const char *line, const char *words) {
    const char *found = strstr(line, words);
    return found ? found + strlen(words) : NULL;
}

static uint64_t number_after(const char *line, const char *words) {
    const char *rest = after(line, words);
    return rest ? strtoull(rest, NULL, 0) : 0;
}

static const char *quoted_after(Reader *reader, const char *line, const char *words) {
    const char *rest = after(line, words);
    return rest ? arena_copy(reader->arena, rest, strcspn(rest, "'")) : NULL;
}

// FILE:LINE:COLUMN, of which the last two may be missing.
static Place parse_place(Reader *reader, const char *text, size_t length) {
    char *file = arena_copy(reader->arena, text, length), *colon;
    Place place = {0};
    for (int numbers = 0;
         numbers < 2 && (colon = strrchr(file, ':')) && isdigit((unsigned char)colon[1]);
         numbers++) {
        place.column = place.line;
        place.line = (unsigned)strtoul(colon + 1, NULL, 10);
        *colon = 0;
    }
    place.file = symbols_show_source(reader->symbols, file);
    return place;
}

static void finish_report(Reader *reader) {
    Fault *fault = &reader->fault;
    trail_tidy(&fault->at);
    trail_tidy(&fault->allocated);
    trail_tidy(&fault->freed);
    if (!fault->at.count && reader->source_place.file)
        LIST_ADD(&fault->at, (Call){reader->source_place, .function = "?"});
    if (fault->at.count && same_line(fault->at.items[0].place, reader->source_place))
        fault->at.items[0].place.column = reader->source_place.column;
    if (reader->open && !reader->in_runtime)
        faults_add(reader->faults, *fault);
    else
        fault_free(fault);
    LIST_FREE(&reader->owner);
    *reader = (Reader){reader->faults, reader->arena, reader->symbols, .open = false};
}

static void begin_report(Reader *reader, FaultKind kind) {
    finish_report(reader);
    reader->open = true;
    reader->fault.kind = kind;
    reader->trail = &reader->fault.at;
}

static void read_headline(Reader *reader, const char *words) {
    size_t row = 0;
    while (!strstr(words, headlines[row].words))
        row++;
    begin_report(reader, headlines[row].kind);
    reader->fault.detail = headlines[row].detail;
    reader->address = strstr(words, " at pc ") ? number_after(words, "on address ") : 0;
}

// Addresses differ from run to run.
static const char *without_addresses(const char *message, Arena *arena) {
    Text text = {0};
    for (const char *address; (address = strstr(message, " 0x"));) {
        text_add_bytes(&text, message, (size_t)(address - message));
        message = address + 3 + strspn(address + 3, "0123456789abcdef");
    }
    text_add(&text, message);
    return arena_adopt_text(arena, &text);
}

static void read_undefined(Reader *reader, const char *line, const char *message) {
    bool follows_null = strstr(message, "null pointer of type");
    begin_report(reader, follows_null                       ? FAULT_NULL
                         : strstr(message, "out of bounds") ? FAULT_OUT_OF_BOUNDS
                                                            : FAULT_UNDEFINED);
    reader->fault.detail = without_addresses(message, reader->arena);
    reader->fault.fatal = string_starts(message, "execution reached");
    size_t length = (size_t)(strstr(line, ": runtime error: ") - line);
    reader->source_place = parse_place(reader, line, length);
}

static void read_leak(Reader *reader, const char *line) {
    begin_report(reader, FAULT_LEAK);
    reader->fault.indirect = line[0] == 'I';
    reader->fault.size = number_after(line, "leak of ");
    reader->fault.blocks = number_after(line, " in ");
}

static bool is_parallel_runtime(const char *module) {
    static const char *const names[] = {"libgomp", "libomp", "libiomp", "ld-linux"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (string_starts(basename(module), names[i]))
            return true;
    return false;
}

// #NUMBER PC OFFSET MODULE. The PC lies within the call, and not after it.
static void read_frame(Reader *reader, const char *fields) {
    char *rest;
    uint64_t pc = strtoull(fields + strcspn(fields, " "), &rest, 16);
    uint64_t offset = strtoull(rest, &rest, 16);
    const char *module = rest + (*rest == ' ');
    if (!reader->trail)
        return;
    if (reader->fault.kind == FAULT_LEAK && !reader->trail->count && is_parallel_runtime(module))
        reader->in_runtime = true;
    symbols_add_module(reader->symbols, module, pc - offset);
    Calls calls = {0};
    symbols_add_calls(reader->symbols, pc + 1, &calls);
    LIST_EACH (call, &calls)
        if (!strstr(call->place.file, "libsanitizer/") && !strstr(call->place.file, "compiler-rt/"))
            LIST_ADD(reader->trail, *call);
    LIST_FREE(&calls);
}

static int64_t distance_to(const Object *object) {
    int64_t past = object->offset - (int64_t)object->size;
    return object->offset < 0 ? -object->offset : past > 0 ? past : 0;
}

// "ADDRESS is located 4 bytes after 40-byte region [START,END)", or "... global variable 'NAME'
// defined in 'PLACE' (START) of size 40". The address may lie between two variables: the nearer
// counts.
static void read_neighbour(Reader *reader, const char *line, const char *rest) {
    Object object = {.name = quoted_after(reader, rest, "global variable '"), .known = true};
    uint64_t start;
    if (object.name) {
        const char *place = quoted_after(reader, rest, "defined in '");
        object.declared = place ? parse_place(reader, place, strlen(place)) : (Place){0};
        object.declared.column = 0;
        object.size = number_after(rest, ") of size ");
        start = number_after(rest, "' (");
    } else {
        start = number_after(rest, "region [");
        object.size = number_after(rest, ",") - start;
    }
    object.offset =
        (int64_t)((reader->address ? reader->address : strtoull(line, NULL, 0)) - start);
    if (!reader->fault.object.known || distance_to(&object) < distance_to(&reader->fault.object))
        reader->fault.object = object;
}

// "[32, 72) 'NAME' (line 5) <== Memory access at offset 72 overflows this variable"
static void read_local(Reader *reader, const char *line) {
    uint64_t start = number_after(line, "[");
    Object object = {
        .name = quoted_after(reader, line, ") '"),
        .declared = {trail_head(&reader->owner).place.file, (unsigned)number_after(line, "(line "),
                     0},
        .size = number_after(line, ", ") - start,
        .offset = (int64_t)(number_after(line, "at offset ") - start),
        .known = true,
    };
    if (!object.declared.line)
        object.declared = (Place){0};
    if (!reader->fault.object.known)
        reader->fault.object = object;
}

static void read_detail(Reader *reader, const char *line) {
    Fault *fault = &reader->fault;
    const char *rest;
    if (strstr(line, "READ of size") || strstr(line, "a READ memory")) {
        fault->verb = "read";
        fault->size = number_after(line, "of size ");
    } else if (strstr(line, "WRITE of size") || strstr(line, "a WRITE memory")) {
        fault->verb = "write";
        fault->size = number_after(line, "of size ");
    } else if (strstr(line, "address points to the zero page")) {
        fault->kind = FAULT_NULL;
    } else if (strstr(line, "is located in stack of")) {
        reader->trail = &reader->owner;
    } else if ((rest = after(line, " is located "))) {
        read_neighbour(reader, line, rest);
    } else if (strstr(line, "<== Memory access")) {
        read_local(reader, line);
    } else if (strstr(line, "freed by thread")) {
        reader->trail = &fault->freed;
    } else if (strstr(line, "allocated by thread")) {
        reader->trail = fault->allocated.count ? NULL : &fault->allocated;
    } else if (strstr(line, "created by")) {
        reader->trail = NULL;
    } else if (strstr(line, "==ABORTING")) {
        fault->fatal = true;
    }
}

static const char *defect_in(const char *line, Arena *arena) {
    if (strstr(line, "LeakSanitizer has encountered a fatal error"))
        return "the search for leaks failed: it needs ptrace, which a debugger or a sandbox can "
               "deny";
    if (strstr(line, "CHECK failed") || strstr(line, "FATAL: ") || strstr(line, "nested bug") ||
        strstr(line, "Sanitizer failed to") || strstr(line, "is out of memory"))
        return arena_format(arena, "the sanitizer gave up: %s", without_addresses(line, arena));
    return NULL;
}

static void read_line(Reader *reader, const char *line) {
    const char *rest, *defect = defect_in(line, reader->arena);
    if (line[0] == '#')
        read_frame(reader, line);
    else if ((rest = after(line, ": runtime error: ")))
        read_undefined(reader, line, rest);
    else if (defect)
        reader->faults->defect = reader->faults->defect ? reader->faults->defect : defect;
    else if (strstr(line, "==ERROR: ") && !strstr(line, "LeakSanitizer") &&
             (rest = after(line, "Sanitizer: ")))
        read_headline(reader, rest);
    else if (strstr(line, "irect leak of "))
        read_leak(reader, line);
    else if (reader->open)
        read_detail(reader, line);
}

static void read_log(Faults *faults, const char *path, Arena *arena) {
    Reader reader = {faults, arena, symbols_new(arena), .open = false};
    Text contents = {0};
    if (file_read(path, &contents))
        for (char *rest = contents.bytes, *line; (line = strsep(&rest, "\n")) && rest;)
            read_line(&reader, line);
    finish_report(&reader);
    text_free(&contents);
    symbols_free(reader.symbols);
}

void faults_read(Faults *faults, const char *prefix, Arena *arena) {
    Text pattern = {0};
    for (; *prefix; prefix++)
        text_print(&pattern, "%s%c", strchr("*?[\\", *prefix) ? "\\" : "", *prefix);
    text_add(&pattern, ".*");
    glob_t logs;
    if (glob(text_string(&pattern), 0, NULL, &logs) == 0)
        for (size_t i = 0; i < logs.gl_pathc; i++)
            read_log(faults, logs.gl_pathv[i], arena);
    globfree(&logs);
    text_free(&pattern);
}
