#include "base/file.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "lab/import/ledger.h"
#include "lab/keys.h"
#include "tools/json.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum {
    MOST_MEBIBYTES = 64
};

bool ledger_refuse(Ledger *ledger, unsigned line, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&message, format, arguments);
    va_end(arguments);
    ledger->import->failure->place = (Place){ledger->path, .line = line};
    failure_set(ledger->import->failure, FAILURE_FILE, "%s; nothing was imported", message.bytes);
    text_free(&message);
    return false;
}

static bool read_bytes(Ledger *ledger, Text *bytes) {
    FILE *file = strcmp(ledger->path, "-") == 0 ? stdin : fopen(ledger->path, "rbe");
    char block[1 << 16];
    for (size_t length; file && bytes->length <= (size_t)MOST_MEBIBYTES << 20 &&
                        (length = fread(block, 1, sizeof block, file));)
        text_add_bytes(bytes, block, length);
    int error = !file || ferror(file) ? errno : 0;
    if (file && file != stdin)
        fclose(file);
    if (error)
        return failure_set(ledger->import->failure, FAILURE_FILE, "cannot read '%s': %s",
                           ledger->path, strerror(error));
    return bytes->length <= (size_t)MOST_MEBIBYTES << 20 ||
           ledger_refuse(ledger, 0, "this file has more than %d MiB", MOST_MEBIBYTES);
}

static bool convert(const char *encoding, const Text *bytes, Text *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t left = bytes->length, room = 3 * left + 1;
    char *from = bytes->bytes, *start = memory_new(room), *to = start;
    bool fine = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    if (fine)
        text_add_bytes(text, start, (size_t)(to - start));
    free(start);
    iconv_close(converter);
    return fine;
}

// A log may have been saved from a terminal.
static void drop_colors(Text *text) {
    size_t kept = 0;
    for (const char *at = text_string(text); *at; at++) {
        size_t length = at[0] == '\033' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;") : 0;
        if (length && at[length] == 'm')
            at += length;
        else
            text->bytes[kept++] = *at;
    }
    if (text->length)
        text->bytes[text->length = kept] = 0;
}

// Spreadsheets and PowerShell save UTF-16, and older ones the code page of Windows.
static bool decode(Ledger *ledger, const Text *bytes, Text *text) {
    const char *start = text_string(bytes);
    bool is_wide = strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0;
    if (is_wide && !convert("UTF-16", bytes, text))
        return ledger_refuse(ledger, 0, "this file starts as UTF-16, and does not go on so");
    if (!is_wide && !convert("UTF-8", bytes, text) && !convert("CP1252", bytes, text))
        unicode_add_decoded(text, start, bytes->length);
    if (strlen(text_string(text)) < text->length)
        return ledger_refuse(ledger, 0, "this file is not text; save it as CSV");
    drop_colors(text);
    text_replace(text, UNICODE_BOM, "");
    text_replace(text, "\r\n", "\n");
    text_replace(text, "\r", "\n");
    return true;
}

static bool read_table(Ledger *ledger, const char *text) {
    const char *start = text + strspn(text, " \t\n");
    if (!*start)
        return ledger_refuse(ledger, 0, "this file is empty");
    if (ledger->import->rule->pattern.text)
        return ledger_read_pattern(ledger, text);
    return *start == '{' ? ledger_read_hyperfine(ledger, text) : ledger_read_csv(ledger, text);
}

static bool read_file(Import *import, const char *path, Timings *timings) {
    Ledger ledger = {import, .path = path};
    Text bytes = {0}, text = {0};
    bool fine = read_bytes(&ledger, &bytes) && decode(&ledger, &bytes, &text) &&
                read_table(&ledger, text_string(&text)) && ledger_translate(&ledger, timings);
    text_free(&bytes);
    text_free(&text);
    LIST_FREE(&ledger.headings);
    LIST_FREE(&ledger.values);
    LIST_FREE(&ledger.lines);
    return fine;
}

static const char *digest_of(Import *import, const Timings *timings) {
    uint64_t hash = HASH_START;
    LIST_EACH (timing, timings) {
        for (Field field = FIELD_VARIANT; field < FIELD_COUNT; field++)
            hash = hash_string(hash, timing->texts[field]);
        hash = hash_bytes(hash, &timing->seconds, sizeof timing->seconds);
    }
    return arena_format(&import->arena, "%016" PRIx64, hash);
}

// A run takes the timings of its cell and its number, until an interval comes again.
static void store_timing(Import *import, const Timing *timing, Map *runs) {
    Store *store = import->store;
    const char *const *texts = timing->texts;
    json_int_t cell = store_cell(store, import->sweep, texts[FIELD_HOST], texts[FIELD_DATASET],
                                 timing->workers, texts[FIELD_VARIANT]);
    uint64_t key = hash_string(
        hash_string(hash_number(HASH_START, (uint64_t)cell), texts[FIELD_RUN]), texts[FIELD_STATE]);
    json_int_t run = (json_int_t)map_get(runs, key);
    if (!run || STORE_DO(store, "SELECT 1 FROM timings WHERE run = ? AND interval = ?", "Is", run,
                         texts[FIELD_INTERVAL])) {
        run = STORE_DO(store,
                       "INSERT INTO runs (cell, state, message) VALUES (?1, ?2, iif(?2 = 'ok', "
                       "NULL, 'the imported file says so')) RETURNING id",
                       "Is", cell, texts[FIELD_STATE]);
        import->runs++;
    }
    if (run)
        map_set(runs, key, (uint64_t)run);
    STORE_DO(store, "INSERT INTO timings VALUES (?, ?, ?, NULL)", "Isf", run, texts[FIELD_INTERVAL],
             timing->seconds);
}

static bool store_timings(Import *import, const Arguments *paths, const Timings *timings) {
    Store *store = import->store;
    const char *digest = digest_of(import, timings);
    store_begin(store);
    import->sweep = STORE_DO(store, "SELECT id FROM sweeps WHERE origin IS NOT NULL AND digest = ?",
                             "s", digest);
    import->is_repeated = import->sweep;
    if (import->is_repeated)
        return store_commit(store);
    import->sweep = STORE_DO(
        store, "INSERT INTO sweeps VALUES (NULL, ?, ?, 'finished', ?, ?, NULL, NULL) RETURNING id",
        "sIos", key_new().text, (json_int_t)time(NULL),
        json_text(arguments_to_line(paths, &import->arena)), digest);
    Map runs = {0};
    LIST_EACH (timing, timings)
        store_timing(import, timing, &runs);
    map_free(&runs);
    return store_commit(store);
}

bool import_files(Import *import, const Arguments *paths) {
    Timings timings = {0};
    bool fine = true;
    LIST_EACH (path, paths)
        fine = fine && read_file(import, *path, &timings);
    fine = fine && store_timings(import, paths, &timings);
    LIST_FREE(&timings);
    return fine;
}

void import_free(Import *import) {
    LIST_FREE(&import->notes);
    arena_free(&import->arena);
}
