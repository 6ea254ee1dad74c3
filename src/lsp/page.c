#include "lsp/page.h"

#include <string.h>

static void add_words(Page *page, const char *words) {
    for (const char *at = words; *at; at++) {
        if (page->markdown && strchr("\\`*_[]<>&|~#$", *at))
            text_add_char(&page->text, '\\');
        text_add_char(&page->text, (unsigned char)*at < ' ' ? ' ' : *at);
    }
}

static void start_block(Page *page, bool is_item) {
    if (page->text.length)
        text_add(&page->text, is_item && page->in_list ? "\n" : "\n\n");
    page->in_list = is_item;
}

__attribute__((format(printf, 3, 0))) static void add_block(Page *page, bool is_item,
                                                            const char *format, va_list arguments) {
    Text words = {0};
    text_vprint(&words, format, arguments);
    start_block(page, is_item);
    text_add(&page->text, is_item ? "- " : "");
    add_words(page, text_string(&words));
    text_free(&words);
}

void page_heading(Page *page, const char *words) {
    if (page->text.length)
        text_add(&page->text, "\n\n---");
    start_block(page, false);
    const char *bold = page->markdown ? "**" : "";
    text_add(&page->text, bold);
    add_words(page, words);
    text_add(&page->text, bold);
}

void page_paragraph(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_block(page, false, format, arguments);
    va_end(arguments);
}

void page_item(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_block(page, true, format, arguments);
    va_end(arguments);
}

void page_block(Page *page, const char *lines) {
    // No run of backticks in the lines may be as long as the fence.
    Text fence = {0};
    text_add(&fence, "```");
    while (strstr(lines, text_string(&fence)))
        text_add_char(&fence, '`');
    start_block(page, false);
    if (page->markdown)
        text_print(&page->text, "%s\n%s\n%s", text_string(&fence), lines, text_string(&fence));
    else
        text_add(&page->text, lines);
    text_free(&fence);
}
