// Files as an editor names them. The caller frees what these return.
#pragma once

// The absolute path, without a slash at its end; NULL unless the URI names a file on this machine.
char *uri_to_path(const char *uri);
char *uri_from_path(const char *path);
