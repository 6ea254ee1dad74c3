#include "serve/files.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/mirror/tree.h"
#include "tools/json.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

static const char absent[] = "\"absent\""; // the version of a file that is not there

// Such as .git, whose hooks would run.
static bool is_in_private_folder(const char *path) {
    char *names = string_copy(path), *rest = names;
    bool found = false;
    for (const char *name; !found && (name = strsep(&rest, "/"));)
        found = file_is_clutter(name, true);
    free(names);
    return found;
}

static char *real_path_of_new_file(const char *whole) {
    char *parent = path_parent(whole), *folder = realpath(parent, NULL);
    struct stat status;
    char *real = folder && lstat(whole, &status) != 0 ? path_join(folder, basename(whole)) : NULL;
    free(folder);
    free(parent);
    return real;
}

char *files_resolve(const char *root, const char *path) {
    char *whole = path_join(root, path);
    char *real = path_is_within(whole, root) ? realpath(whole, NULL) : NULL;
    if (!real && path_is_within(whole, root))
        real = real_path_of_new_file(whole);
    free(whole);
    if (real && *path && path_is_within(real, root) && !is_in_private_folder(real + strlen(root)))
        return real;
    free(real);
    return NULL;
}

static char *resolve_served(Files files, const char *path) {
    char *real = files_resolve(files.root, path);
    if (!real || files.is_project || file_is_code(real))
        return real;
    free(real);
    return NULL;
}

// With a mistake in heddle.yaml, the files are still needed, to mend it.
Reply files_list(Files files) {
    Tree tree = {0};
    Failure failure = {0};
    tree_scan(&tree, &(TreeScan){.config = &(Config){.root = files.root}}, &failure);
    json_t *paths = json_array();
    LIST_EACH (entry, &tree.entries) {
        char *real = entry->kind == ENTRY_FILE && entry->stamp.size <= TREE_SMALL_BYTES
                         ? resolve_served(files, entry->path)
                         : NULL;
        if (real)
            json_array_append_new(paths, json_text(entry->path));
        free(real);
    }
    failure_free(&failure);
    tree_free(&tree);
    return http_json(paths);
}

static Reply with_version(Reply reply, const Text *contents) {
    reply.header = MHD_HTTP_HEADER_ETAG;
    reply.value = contents
                      ? string_format("\"%016" PRIx64 "\"",
                                      hash_bytes(HASH_START, contents->bytes, contents->length))
                      : string_copy(absent);
    return reply;
}

// As bytes, so that no browser takes a file for a page.
static Reply read_resolved(const char *real) {
    struct stat status;
    if (!real)
        return http_say(MHD_HTTP_FORBIDDEN, "That is not a file of this project.");
    if (stat(real, &status) != 0)
        return with_version(http_say(MHD_HTTP_NOT_FOUND, "There is no such file."), NULL);
    if (!S_ISREG(status.st_mode) || status.st_size > TREE_SMALL_BYTES)
        return http_say(MHD_HTTP_FORBIDDEN, "The editor takes only plain files, of up to %d MiB.",
                        TREE_SMALL_BYTES >> 20);
    Text contents = {0};
    if (file_read(real, &contents))
        return with_version((Reply){MHD_HTTP_OK, "application/octet-stream", .body = contents},
                            &contents);
    text_free(&contents);
    return http_say(MHD_HTTP_FORBIDDEN, "It cannot be read: %s.", strerror(errno));
}

Reply files_read(Files files, const HttpRequest *request) {
    char *real = resolve_served(files, http_parameter(request, "path"));
    Reply reply = read_resolved(real);
    free(real);
    return reply;
}

static Reply replace(const char *real, const char *version, const HttpRequest *request) {
    const Text *contents = request->body;
    if (strcmp(http_header(request, "If-Match"), version) != 0)
        return http_say(MHD_HTTP_PRECONDITION_FAILED, "It has changed on disk.");
    if (contents->length > TREE_SMALL_BYTES)
        return http_say(MHD_HTTP_CONTENT_TOO_LARGE, "The editor takes files of up to %d MiB.",
                        TREE_SMALL_BYTES >> 20);
    if ((strcmp(version, absent) != 0 && access(real, W_OK) != 0) ||
        !file_replace(real, contents->bytes, contents->length))
        return http_say(MHD_HTTP_FORBIDDEN, "It cannot be written: %s.", strerror(errno));
    return with_version((Reply){.status = MHD_HTTP_NO_CONTENT}, contents);
}

Reply files_write(Files files, const HttpRequest *request) {
    char *real = resolve_served(files, http_parameter(request, "path"));
    Reply reply = read_resolved(real);
    if (reply.value) {
        Reply present = reply;
        reply = replace(real, present.value, request);
        text_free(&present.body);
        free(present.value);
    }
    free(real);
    return reply;
}
