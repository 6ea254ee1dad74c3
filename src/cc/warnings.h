// Heddle's own messages, under the control of -w, -Wno-NAME and -Werror=NAME.
#pragma once

#include "base/diagnostic.h"
#include "cc/driver.h"

// Prints those that the options leave on. Returns false if any was an error.
bool warnings_report(const Driver *driver, const Diagnostics *diagnostics);

// Says that a file is built without a tool's marks, since the host would not compile them.
void warnings_note_refused_marks(const Driver *driver, const Input *input);
