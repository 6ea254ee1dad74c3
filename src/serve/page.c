#include "serve/page.h"

#include "base/file.h"
#include "base/process.h"

#define SLOT_START "<script id=\"board\" type=\"application/json\">"

bool page_read(Text *page, Failure *failure) {
    char *library = process_own_library_folder();
    char *path = string_format("%s/web/workbench.html", library ? library : "lib/heddle");
    bool found = file_read(path, page);
    if (!found) {
        failure_set(failure, FAILURE_SYSTEM,
                    "this Heddle was built without the workbench: there is no %s", path);
        failure_hint(failure, "install Node.js 18 or later with npm, and run make again");
    }
    free(path);
    free(library);
    return found;
}

// Only `<` can end a script element early, and in JSON it occurs only within strings.
void page_embed_board(Text *page, const json_t *board) {
    char *json = json_dumps(board, JSON_COMPACT | JSON_REAL_PRECISION(15));
    Text data = {0};
    text_add(&data, json);
    text_replace(&data, "<", "\\u003c");
    char *filled = string_format(SLOT_START "%s<", text_string(&data));
    text_replace(page, SLOT_START "<", filled);
    free(filled);
    text_free(&data);
    free(json);
}
