// The files that the editor has open, and the names by which it knows files. The engine's paths
// have no links in them, but an editor ignores what is said of a file under another name.
#pragma once

#include "lsp/editor.h"

typedef struct {
    char *uri;
    char *path;   // without links
    char *folder; // that it was opened in, without links
    json_int_t version;
    Lines lines;
} Buffer;

// A zeroed set is empty.
typedef struct {
    LIST(Buffer) open;
    json_t *aliases; // for a folder's real path, the one through links that the editor has used
} Buffers;

// `item` is a TextDocumentItem. One that is not a file is ignored.
void buffers_open(Buffers *buffers, const json_t *item);
// `params` are those of `didChange`.
void buffers_change(Buffers *buffers, const Editor *editor, const json_t *params);
void buffers_close(Buffers *buffers, const char *uri);
void buffers_free(Buffers *buffers);

// NULL if it is not open. A buffer is valid until the next is opened or closed.
Buffer *buffers_find_path(const Buffers *buffers, const char *path);

// Notes that the editor has used this name for a folder.
void buffers_learn_folder(Buffers *buffers, const char *folder);
// The URI that the editor would use for a path without links. The caller frees it.
char *buffers_uri(const Buffers *buffers, const char *path);

// An absolute path without links, as far as it exists. The caller frees it.
char *path_resolve(const char *path);
