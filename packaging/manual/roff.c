#include "roff.h"

#include <ctype.h>
#include <string.h>

// Each of these would be typeset as something that cannot be pasted into a shell.
static void add_escaped(Text *page, const char *text, size_t length) {
    static const char *const escapes[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['"'] = "\\(dq",
        ['`'] = "\\(ga", ['~'] = "\\(ti", ['^'] = "\\(ha",
    };
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c < 128 && escapes[c])
            text_add(page, escapes[c]);
        else
            text_add_char(page, text[i]);
    }
}

void roff_begin_page(Text *page, const char *name, int section, const char *summary) {
    text_add(page, ".TH ");
    for (const char *c = name; *c; c++)
        text_add_char(page, (char)toupper((unsigned char)*c));
    text_print(page, " %d \"\" \"Heddle " HEDDLE_VERSION "\" \"Heddle Manual\"\n", section);
    text_add(page, ".nh\n.ad l\n.SH NAME\n");
    add_escaped(page, name, strlen(name));
    text_add(page, " \\- ");
    roff_add_line(page, summary);
}

void roff_add_line(Text *page, const char *text) {
    if (*text == '.')
        text_add(page, "\\&");
    add_escaped(page, text, strlen(text));
    text_add_char(page, '\n');
}

void roff_add_syntax(Text *page, const char *syntax) {
    static const char punctuation[] = " []|,";
    while (*syntax) {
        size_t word = strcspn(syntax, punctuation), gap = strspn(syntax + word, punctuation);
        if (word) {
            text_add(page, isupper((unsigned char)*syntax) ? "\\fI" : "\\fB");
            add_escaped(page, syntax, word);
            text_add(page, "\\fR");
        }
        add_escaped(page, syntax + word, gap);
        syntax += word + gap;
    }
    text_add_char(page, '\n');
}

void roff_add_heading(Text *page, const char *heading) {
    text_add(page, ".SH ");
    for (; *heading && *heading != ':'; heading++)
        add_escaped(page, &(char){(char)toupper((unsigned char)*heading)}, 1);
    text_add_char(page, '\n');
}

void roff_add_manual(Text *page) {
    text_add(page, ".PP\nThe full manual and the examples are in\n.IR share/doc/heddle ,\n"
                   "under the prefix that Heddle is installed in.\n");
}
