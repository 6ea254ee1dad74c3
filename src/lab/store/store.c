// It keeps SQLite's rollback journal, since WAL is unsafe on the NFS where cluster users live.
#include "lab/store/store.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/path.h"
#include "project/root.h"
#include "tools/json.h"

#include <string.h>

enum {
    PATIENCE_MS = 120000 // for another writer
};

char *store_usual_path(const Config *config, Failure *failure) {
    if (config->lab.database.text)
        return path_join(config->root, config->lab.database.text);
    char *here = realpath(".", NULL);
    char *folder = root_private_folder(config->root ?: here ?: ".", failure);
    char *path = folder ? path_join(folder, "lab/results.db") : NULL;
    free(folder);
    free(here);
    return path;
}

bool store_fail(Store *store) {
    if (store->failure->kind)
        return false;
    int code = sqlite3_errcode(store->handle), cause = sqlite3_system_errno(store->handle);
    bool is_io = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if (code == SQLITE_FULL || code == SQLITE_IOERR)
        failure_hint(store->failure, "all that was recorded is safe; make room on the disk, and "
                                     "give the same command to go on");
    return failure_set(store->failure, FAILURE_SYSTEM, "cannot use %s: %s", store->path,
                       is_io && cause ? strerror(cause) : sqlite3_errmsg(store->handle));
}

bool store_open(Store *store, const char *path, Failure *failure) {
    // SQLite gives a meaning to names such as `:memory:` and `file:x`.
    *store = (Store){.path = *path == '/' ? string_copy(path) : string_format("./%s", path),
                     .failure = failure};
    char *folder = path_parent(path);
    folder_make(folder, 0777);
    free(folder);
    if (sqlite3_open_v2(store->path, &store->handle,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return store_fail(store);
    sqlite3_busy_timeout(store->handle, PATIENCE_MS);
    STORE_DO(store, "PRAGMA cache_size = -65536", ""); // KiB; a cell's runs lie among the others'
    return store_migrate(store);
}

void store_close(Store *store) {
    for (sqlite3_stmt *each; store->handle && (each = sqlite3_next_stmt(store->handle, NULL));)
        sqlite3_finalize(each);
    sqlite3_close(store->handle);
    map_free(&store->statements);
    free(store->path);
    *store = (Store){0};
}

static void bind(sqlite3_stmt *statement, int index, const json_t *value) {
    if (json_is_integer(value) || json_is_boolean(value))
        sqlite3_bind_int64(statement, index, json_integer_value(value) + json_is_true(value));
    else if (json_is_real(value))
        sqlite3_bind_double(statement, index, json_real_value(value));
    else if (json_is_string(value))
        sqlite3_bind_text(statement, index, json_string_value(value), -1, SQLITE_TRANSIENT);
    else if (json_is_array(value) || json_is_object(value))
        sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS), -1,
                          free);
    else
        sqlite3_bind_null(statement, index);
}

static sqlite3_stmt *prepare(Store *store, const char *sql) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    sqlite3_stmt *statement =
        (sqlite3_stmt *)(uintptr_t)map_get(&store->statements, (uintptr_t)sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v2(store->handle, sql, -1, &statement, NULL) == SQLITE_OK)
        map_set(&store->statements, (uintptr_t)sql, (uintptr_t)statement);
    else
        store_fail(store);
    return statement;
}

sqlite3_stmt *store_start(Store *store, const char *sql, json_t *values) {
    if (!values && !store->failure->kind)
        failure_set(store->failure, FAILURE_USAGE, "a name is missing, or is not UTF-8");
    sqlite3_stmt *statement = store->failure->kind ? NULL : prepare(store, sql);
    for (int i = 1; statement && i <= sqlite3_bind_parameter_count(statement); i++)
        bind(statement, i,
             json_is_array(values)
                 ? json_array_get(values, (size_t)i - 1)
                 : json_object_get(values, sqlite3_bind_parameter_name(statement, i) + 1));
    json_decref(values);
    return statement;
}

bool store_step(Store *store, sqlite3_stmt *statement) {
    int code = statement ? sqlite3_step(statement) : SQLITE_DONE;
    if (code == SQLITE_ROW)
        return true;
    if (code != SQLITE_DONE)
        store_fail(store);
    sqlite3_reset(statement);
    return false;
}

json_t *store_value(sqlite3_stmt *statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(statement, column)) ?: json_null();
    default:
        return json_text((const char *)sqlite3_column_text(statement, column));
    }
}

json_t *store_rows(Store *store, const char *sql, json_t *values) {
    json_t *rows = json_array();
    for (sqlite3_stmt *query = store_start(store, sql, values); store_step(store, query);) {
        json_t *row = json_object();
        for (int i = 0; i < sqlite3_column_count(query); i++)
            json_object_set_new(row, sqlite3_column_name(query, i), store_value(query, i));
        json_array_append_new(rows, row);
    }
    return rows;
}

json_int_t store_do(Store *store, const char *sql, json_t *values) {
    sqlite3_stmt *query = store_start(store, sql, values);
    if (!store_step(store, query))
        return 0;
    json_int_t first = sqlite3_column_int64(query, 0);
    while (store_step(store, query))
        continue;
    return store->failure->kind ? 0 : first;
}

void store_expand(json_t *row, const char *field) {
    json_object_set_new(row, field, json_loads(json_get_text(row, field), 0, NULL) ?: json_null());
}

void store_begin(Store *store) {
    STORE_DO(store, "BEGIN IMMEDIATE", "");
}

bool store_commit(Store *store) {
    STORE_DO(store, "COMMIT", "");
    if (store->failure->kind)
        sqlite3_exec(store->handle, "ROLLBACK", NULL, NULL, NULL);
    return !store->failure->kind;
}
