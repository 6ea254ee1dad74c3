// Text for a hover, in Markdown or plain. Whatever is given is shown as it is, and never as markup.
#pragma once

#include "base/text.h"

#include <stdbool.h>

typedef struct {
    bool markdown;
    Text text;
    bool in_list;
} Page;

// Starts a section, under a rule unless it is the first.
void page_heading(Page *page, const char *words);
void page_paragraph(Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
void page_item(Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Lines whose columns must line up.
void page_block(Page *page, const char *lines);
