#include "lsp/uri.h"

#include "base/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **at, const char *prefix) {
    bool found = strncasecmp(*at, prefix, strlen(prefix)) == 0;
    if (found)
        *at += strlen(prefix);
    return found;
}

static bool is_escape(const char *at) {
    return at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
}

char *uri_to_path(const char *uri) {
    if (!uri || !(skip(&uri, "file://localhost") || skip(&uri, "file://") || skip(&uri, "file:")))
        return NULL;
    if (uri[0] != '/' || strstr(uri, "%00"))
        return NULL;
    Text path = {0};
    for (; *uri; uri += is_escape(uri) ? 3 : 1) {
        char byte = *uri;
        if (is_escape(uri))
            byte = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
        text_add_char(&path, byte);
    }
    while (path.length > 1 && path.bytes[path.length - 1] == '/')
        path.bytes[--path.length] = '\0';
    return text_release(&path);
}

char *uri_from_path(const char *path) {
    Text uri = {0};
    text_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at < 0x80 && (isalnum(*at) || strchr("/-._~", *at)))
            text_add_char(&uri, (char)*at);
        else
            text_print(&uri, "%%%02X", *at);
    }
    return text_release(&uri);
}
