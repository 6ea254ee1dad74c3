// clang's -fsanitize=thread skips an element or a field of a local variable unless that very
// address escapes, though the whole variable's may have. In C, front/expose.h mends that. C++ has
// no tree to mend, so its code is stopped before the hooks are added, and mended as LLVM's text.
#pragma once

#include "cc/driver.h"

// Added to a pass that would write assembly, these have it write that text.
void clang_ir_add_options(Arguments *arguments);
// It cuts `text` into lines.
void clang_ir_mend(Text *text, Text *mended);
// Replaces the text in the file with the assembly that it makes. Returns false after an error.
bool clang_ir_compile(Driver *driver, const char *path);
