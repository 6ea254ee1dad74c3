#include "cc/guess.h"

#include "base/file.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MOST_FILES = 64
};

// The files to read, each once, in the order found.
typedef struct {
    Driver *driver;
    Arguments paths;
} Search;

// Returns whether there is such a file.
static bool add_file(Search *search, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    arguments_add_once(&search->paths, path);
    return true;
}

static void add_header(Search *search, const char *includer, const char *name) {
    Arena *arena = &search->driver->arena;
    int folder_length = name[0] == '/' ? 0 : (int)(basename(includer) - includer);
    if (add_file(search, arena_format(arena, "%.*s%s", folder_length, includer, name)))
        return;
    LIST_EACH (item, &search->driver->invocation.items)
        if ((option_is(&item->option, "-I") || option_is(&item->option, "-iquote")) &&
            add_file(search, arena_format(arena, "%s/%s", item->option.value, name)))
            return;
}

static void add_headers(Search *search, const char *includer, const char *at) {
    while (search->paths.count < MOST_FILES && (at = strstr(at, "include"))) {
        at += strlen("include");
        at += strspn(at, " \t");
        if (*at == '"' || *at == '<')
            add_header(search, includer,
                       arena_copy(&search->driver->arena, at + 1, strcspn(at + 1, "\">\n")));
    }
}

bool guess_mentions_cilk(Driver *driver, const Input *input) {
    Search search = {.driver = driver};
    add_file(&search, driver_readable_path(driver, input));
    LIST_EACH (item, &driver->invocation.items)
        if (option_is(&item->option, "-include"))
            add_header(&search, "", item->option.value);
    bool mentions = false;
    for (size_t i = 0; !mentions && i < search.paths.count; i++) {
        Text text = {0};
        file_read(search.paths.items[i], &text);
        mentions = strcasestr(text_string(&text), "cilk") != NULL;
        if (!mentions)
            add_headers(&search, search.paths.items[i], text_string(&text));
        text_free(&text);
    }
    LIST_FREE(&search.paths);
    return mentions;
}
