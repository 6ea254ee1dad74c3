#include "serve/guard.h"

#include "base/strings.h"

#include <string.h>
#include <sys/random.h>

static bool make_secret(char *secret) {
    unsigned char bytes[TOKEN_LETTERS];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < TOKEN_LETTERS; i++)
        secret[i] = "0123456789abcdef"[bytes[i] % 16];
    return true;
}

bool guard_open(Guard *guard, Failure *failure) {
    return (make_secret(guard->token) && make_secret(guard->ticket)) ||
           failure_set(failure, FAILURE_SYSTEM, "the kernel gives no random bytes for a token");
}

// It takes as long whichever letter differs.
static bool is_secret(const char *given, const char *secret) {
    if (strlen(given) != TOKEN_LETTERS || !*secret)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < TOKEN_LETTERS; i++)
        difference |= (unsigned char)(given[i] ^ secret[i]);
    return !difference;
}

// Any port will do, since ssh may forward ours from another.
static bool is_loopback(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) != 0)
            continue;
        const char *port = host + strlen(names[i]);
        return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
    }
    return false;
}

static const char *after(const char *text, const char *start) {
    return string_starts(text, start) ? text + strlen(start) : "";
}

Reply guard_screen(Guard *guard, const HttpRequest *request) {
    const char *host = http_header(request, "Host"), *origin = http_header(request, "Origin");
    if (!is_loopback(host) || (*origin && strcmp(after(origin, "http://"), host) != 0))
        return http_say(MHD_HTTP_FORBIDDEN, "Heddle answers only its own page, at 127.0.0.1.");
    if (is_secret(http_parameter(request, "token"), guard->token) ||
        is_secret(after(http_header(request, "Authorization"), "Bearer "), guard->token))
        return (Reply){0};
    if (!is_secret(http_parameter(request, "ticket"), guard->ticket))
        return http_say(MHD_HTTP_FORBIDDEN,
                        "Open the whole address that 'heddle open' printed, with its "
                        "token. The token is new each time that it starts.");
    *guard->ticket = 0;
    return (Reply){MHD_HTTP_SEE_OTHER, .header = "Location",
                   .value = string_format("/?token=%s", guard->token)};
}
