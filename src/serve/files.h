// The project's files, for the editor. A file's version is a hash of its bytes, given as its ETag.
#pragma once

#include "serve/http.h"

// The real path of a file that the editor may have, which the caller frees; or NULL. It need not
// exist, but its folder must.
char *files_resolve(const char *root, const char *path);

typedef struct {
    const char *root; // the current folder
    bool is_project;  // any other may be a home folder, so only its sources are served
} Files;

Reply files_list(Files files);
Reply files_read(Files files, const HttpRequest *request);
// Only if If-Match has the version that is there now.
Reply files_write(Files files, const HttpRequest *request);
