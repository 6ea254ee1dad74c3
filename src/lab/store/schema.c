// The tables. A change to them is a new migration at the end; a released one is never edited.
#include "base/memory.h"
#include "lab/store/store.h"

#define APPLICATION_ID 1214538082 // "Hdab"
#define AS_TEXT(number) #number
#define TEXT_OF(macro) AS_TEXT(macro)

static const char version_1[] = "PRAGMA application_id = " TEXT_OF(
    APPLICATION_ID) ";\n"
                    "CREATE TABLE sweeps (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, "
                    "started REAL NOT NULL,\n"
                    "  state TEXT NOT NULL, origin TEXT, digest TEXT, commit_id TEXT, request "
                    "TEXT);\n"
                    "CREATE TABLE tasks (id INTEGER PRIMARY KEY, sweep INTEGER NOT NULL REFERENCES "
                    "sweeps,\n"
                    "  host TEXT NOT NULL, dataset TEXT NOT NULL, workers INTEGER NOT NULL, state "
                    "TEXT NOT NULL,\n"
                    "  attempts INTEGER NOT NULL DEFAULT 0, batch TEXT, slot INTEGER, warnings "
                    "TEXT);\n"
                    "CREATE INDEX tasks_by_sweep ON tasks (sweep);\n"
                    "CREATE TABLE troubles (task INTEGER NOT NULL REFERENCES tasks, variant TEXT "
                    "NOT NULL,\n"
                    "  kind TEXT NOT NULL, message TEXT NOT NULL, log TEXT, PRIMARY KEY (task, "
                    "variant));\n"
                    "CREATE TABLE cells (id INTEGER PRIMARY KEY, sweep INTEGER NOT NULL REFERENCES "
                    "sweeps,\n"
                    "  host TEXT NOT NULL, dataset TEXT NOT NULL, workers INTEGER NOT NULL, "
                    "variant TEXT NOT NULL,\n"
                    "  UNIQUE (sweep, host, dataset, workers, variant));\n"
                    "CREATE TABLE setups (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, "
                    "compiler TEXT,\n"
                    "  flags TEXT, build TEXT, command TEXT, environment TEXT, pinning TEXT, "
                    "machine TEXT,\n"
                    "  sources TEXT, project TEXT, commit_id TEXT, heddle TEXT, intent TEXT);\n"
                    "CREATE TABLE texts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);\n"
                    "CREATE TABLE places (setup INTEGER NOT NULL REFERENCES setups, interval TEXT "
                    "NOT NULL,\n"
                    "  file TEXT NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL, "
                    "siblings INTEGER,\n"
                    "  remarks TEXT NOT NULL, digest TEXT REFERENCES texts, PRIMARY KEY (setup, "
                    "interval));\n"
                    "CREATE TABLE runs (id INTEGER PRIMARY KEY, key TEXT UNIQUE,\n"
                    "  cell INTEGER NOT NULL REFERENCES cells, setup INTEGER REFERENCES setups, "
                    "started REAL,\n"
                    "  state TEXT NOT NULL, message TEXT, user REAL, system REAL, memory REAL, "
                    "others REAL);\n"
                    "CREATE INDEX runs_by_cell ON runs (cell);\n"
                    "CREATE TABLE timings (run INTEGER NOT NULL REFERENCES runs, interval TEXT NOT "
                    "NULL,\n"
                    "  seconds REAL, entries INTEGER, PRIMARY KEY (run, interval)) WITHOUT ROWID;\n"
                    "CREATE VIEW results AS SELECT sweep, host, dataset, workers, variant, run, "
                    "state, interval,\n"
                    "  seconds, entries FROM cells JOIN runs ON cell = cells.id JOIN timings ON "
                    "run = runs.id;\n";

static const char *const migrations[] = {version_1};

static json_int_t version_of(Store *store) {
    return STORE_DO(store, "PRAGMA user_version", "");
}

static bool check_owner(Store *store) {
    if (STORE_DO(store, "SELECT count(*) FROM sqlite_master", "") &&
        STORE_DO(store, "PRAGMA application_id", "") != APPLICATION_ID && !store->failure->kind)
        return failure_set(store->failure, FAILURE_FILE, "%s is some other program's database",
                           store->path);
    json_int_t version = version_of(store);
    if (version > (json_int_t)COUNT_OF(migrations))
        failure_set(store->failure, FAILURE_FILE,
                    "%s has version %lld, and needs a newer Heddle; this one reads version %zu",
                    store->path, version, COUNT_OF(migrations));
    return !store->failure->kind;
}

bool store_migrate(Store *store) {
    if (!check_owner(store) || version_of(store) == COUNT_OF(migrations))
        return !store->failure->kind;
    store_begin(store);
    for (size_t i = (size_t)version_of(store); i < COUNT_OF(migrations) && !store->failure->kind;
         i++) {
        char *sql = string_format("%s PRAGMA user_version = %zu", migrations[i], i + 1);
        if (sqlite3_exec(store->handle, sql, NULL, NULL, NULL) != SQLITE_OK)
            store_fail(store);
        free(sql);
    }
    return store_commit(store);
}
