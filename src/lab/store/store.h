// The results database. docs/lab-database.md describes its tables.
#pragma once

#include "base/map.h"
#include "project/config/config.h"

#include <sqlite3.h>

// After its first failure, nothing more is done, and queries give no rows.
typedef struct {
    sqlite3 *handle;
    char *path;
    Map statements; // by the address of their text
    Failure *failure;
} Store;

// Where a project keeps it, or a folder with no project. The caller frees the path.
char *store_usual_path(const Config *config, Failure *failure);
// Makes it if need be. Close it whatever this returns.
bool store_open(Store *store, const char *path, Failure *failure);
void store_close(Store *store);

// `sql` is a literal. Its values are given as for json_pack, without the brackets. The first gives
// an array of objects, and the second the first column of the first row as a number, or 0.
#define STORE_ROWS(store, sql, format, ...)                                                        \
    store_rows(store, sql, json_pack("[" format "]", ##__VA_ARGS__))
#define STORE_DO(store, sql, format, ...)                                                          \
    store_do(store, sql, json_pack("[" format "]", ##__VA_ARGS__))

// These take over the values. An array fills the ?s, and an object the :names. A value that is
// itself an array or an object is stored as JSON.
json_t *store_rows(Store *store, const char *sql, json_t *values);
json_int_t store_do(Store *store, const char *sql, json_t *values);
// For a caller that reads many rows: steps until it returns false. The first may return NULL.
sqlite3_stmt *store_start(Store *store, const char *sql, json_t *values);
bool store_step(Store *store, sqlite3_stmt *statement);
json_t *store_value(sqlite3_stmt *statement, int column);
// Parses the JSON text in a row's field, in its place.
void store_expand(json_t *row, const char *field);

// All between them is kept, or none. The second returns whether it was.
void store_begin(Store *store);
bool store_commit(Store *store);
// Sets the failure from SQLite's last. Returns false.
bool store_fail(Store *store);

// Brings an empty or older database to this version. (schema.c)
bool store_migrate(Store *store);
// The cell's id, made if need be. (records.c)
json_int_t store_cell(Store *store, json_int_t sweep, const char *host, const char *dataset,
                      json_int_t workers, const char *variant);
// Keeps a record of task/task.h. One that is there already changes nothing. (records.c)
bool store_take_record(Store *store, json_t *record);
// The same for each whole line. Returns the length of those. (records.c)
size_t store_take_journal(Store *store, const char *lines, size_t length,
                          void (*on_record)(void *context, json_t *record), void *context);
