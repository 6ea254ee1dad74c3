// Lets in only the user's own page. The token keeps out the machine's other users, and the checks
// of Host and Origin keep out other sites in the user's browser.
#pragma once

#include "serve/http.h"

enum {
    TOKEN_LETTERS = 32
};

typedef struct {
    char token[TOKEN_LETTERS + 1];
    // Gives the token once. It is for a browser's command line, which every user can read.
    char ticket[TOKEN_LETTERS + 1];
} Guard;

bool guard_open(Guard *guard, Failure *failure);
// Returns a reply with no status if the request may go on.
Reply guard_screen(Guard *guard, const HttpRequest *request);
