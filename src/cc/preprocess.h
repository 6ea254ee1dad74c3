// The host's preprocessor, run so that the front end can read what it prints.
#pragma once

#include "cc/driver.h"

// What comes before the input in any such pass.
void preprocess_add_options(Driver *driver, const Input *input, Arguments *arguments);

// Gets the text of `input` and writes its dependency file. `pass` holds what the host printed,
// unshown; the caller frees it. Returns false after an error, which has been shown.
bool preprocess(Driver *driver, const Input *input, Text *text, Process *pass);
// A quiet look, with no side effect. It is only wrong about a file that cannot be preprocessed.
bool preprocess_finds_cilk(Driver *driver, const Input *input);

// Text that the user preprocessed may lack heddle/abi.h: this puts it in.
bool preprocess_ensure_abi(Driver *driver, const Input *input, Text *text);
// Blanks each `#pragma message`, which -w does not silence.
void preprocess_erase_messages(Text *text);
// C++ may use the reserved keywords without <cilk/cilk.h>: this preprocesses it again, with that.
bool preprocess_ensure_cxx_header(Driver *driver, const Input *input, Text *text);
