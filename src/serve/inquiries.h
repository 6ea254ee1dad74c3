// Passes the page's questions about results to the verbs of `heddle lab` that only read. Each has
// a process of its own, since it may have to wait for a sweep that is writing.
#pragma once

#include "serve/http.h"

// Those that are not yet answered. A zeroed list is empty.
typedef LIST(struct Inquiry *) Inquiries;

// The saved reports' names, and a version that changes whenever an answer may. It starts no
// process, so the page can ask often. The current folder is the root.
Reply inquiries_glance(void);
Reply inquiries_ask(Inquiries *inquiries, Http *http, const char *verb, const HttpRequest *request);
void inquiries_close(Inquiries *inquiries);
