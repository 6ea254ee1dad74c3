// What the compiler learned of each source, kept in a folder for later, since an incremental build
// does not say it again. A source's files share a stem:
//
//     STEM.outline  the folder, source, compiler and flags; then the listing of front/sensors.h
//     STEM.gcc      what the vectoriser did, in gcc's words; or STEM.clang, as YAML
#pragma once

#include "cc/cc.h"
#include "cc/driver.h"

// Both do nothing unless NOTES_VARIABLE names a folder.
void notes_save_outline(Driver *driver, const Input *input, const Text *outline);
void notes_ask_for_remarks(Driver *driver, const Input *input, Arguments *arguments);
// Likewise for CC_HEADERS_VARIABLE.
void notes_save_headers(Driver *driver, const Input *input, const Text *preprocessed);
