// Text in the language of man pages.
#pragma once

#include "base/text.h"

void roff_begin_page(Text *page, const char *name, int section, const char *summary);
// Adds a line of plain text.
void roff_add_line(Text *page, const char *text);
// The same, with what is typed as it stands in bold, and the PLACEHOLDERS in italics.
void roff_add_syntax(Text *page, const char *syntax);
void roff_add_heading(Text *page, const char *heading);
// Ends a page with the way to the full manual.
void roff_add_manual(Text *page);
