// What a report is asked for.
#include "lab/report/report.h"
#include "tools/json.h"

#include <string.h>

#define LISTS_OF(query)                                                                            \
    {                                                                                              \
        &(query)->variants, &(query)->datasets, &(query)->hosts, &(query)->workers,                \
            &(query)->intervals                                                                    \
    }

Query query_copy(const Query *query) {
    Query copy = *query;
    Arguments *lists[] = LISTS_OF(&copy);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Arguments shared = *lists[i];
        *lists[i] = (Arguments){0};
        arguments_add_all(lists[i], &shared);
    }
    copy.columns = (Settings){0};
    LIST_EACH (column, &query->columns)
        LIST_ADD(&copy.columns, *column);
    return copy;
}

void query_free(Query *query) {
    Arguments *lists[] = LISTS_OF(query);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        LIST_FREE(lists[i]);
    LIST_FREE(&query->columns);
}

static bool is_among(const Arguments *names, const char *name) {
    return !names->count || arguments_have(names, name);
}

bool query_admits(const Query *query, const json_t *cell) {
    return is_among(&query->variants, json_get_text(cell, "variant")) &&
           is_among(&query->datasets, json_get_text(cell, "dataset")) &&
           is_among(&query->hosts, json_get_text(cell, "host"));
}

bool query_admits_workers(const Query *query, json_int_t workers) {
    char number[24];
    snprintf(number, sizeof number, "%lld", workers);
    return is_among(&query->workers, number);
}
