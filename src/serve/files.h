// The project's files, for the editor. A file's version is a hash of its bytes, given as its ETag.
#pragma once

#include "serve/http.h"

// The real path of a file that the editor may have, which the caller frees; or NULL. It need not
// exist, but its folder must.
char *files_resolve(const char *root, const char *path);

// The current folder is the root.
Reply files_list(const char *root);
Reply files_read(const char *root, const HttpRequest *request);
// Only if If-Match has the version that is there now.
Reply files_write(const char *root, const HttpRequest *request);
