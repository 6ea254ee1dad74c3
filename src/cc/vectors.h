// A source with Cilk Plus's vector notation, which no host can read. Its loops are written out
// first, and the elision of that text stands in for the source wherever the host would read it.
#pragma once

#include "cc/driver.h"

// Changes `text`, which is `input` preprocessed, if it has the notation. Sets `*readable` to what
// the host can read: the stand-in, or else the input itself. Returns false after an error, which
// has been shown.
bool vectors_translate(Driver *driver, const Input *input, Text *text, Input *readable);
