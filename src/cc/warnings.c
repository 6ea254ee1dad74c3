#include "cc/warnings.h"

#include "base/diagnostic_print.h"
#include "base/strings.h"

#include <string.h>

typedef struct {
    bool enabled, error;
} Setting;

static bool is_option(const char *word, const char *prefix, const char *name) {
    return string_starts(word, prefix) && strcmp(word + strlen(prefix), name) == 0;
}

// A plain -Werror is left out: a program that built with another Cilk compiler must still build.
static Setting setting_of(const Invocation *invocation, const char *name) {
    Setting setting = {.enabled = !invocation_find(invocation, "-w")};
    if (!setting.enabled)
        return setting;
    LIST_EACH (item, &invocation->items) {
        const char *word = item->words[0];
        if (is_option(word, "-W", name))
            setting.enabled = true;
        else if (is_option(word, "-Wno-", name))
            setting.enabled = false;
        else if (is_option(word, "-Werror=", name))
            setting.enabled = setting.error = true;
        else if (is_option(word, "-Wno-error=", name))
            setting.error = false;
    }
    return setting;
}

bool warnings_report(const Driver *driver, const Diagnostics *diagnostics) {
    Text text = {0};
    bool shown = true, ok = true;
    LIST_EACH (original, diagnostics) {
        Diagnostic diagnostic = *original;
        if (diagnostic.level == LEVEL_ERROR) {
            shown = true;
        } else if (diagnostic.option || diagnostic.level == LEVEL_WARNING) {
            // A note with no option of its own goes with the message before it.
            Setting setting =
                setting_of(&driver->invocation, diagnostic.option ? diagnostic.option : "cilk");
            shown = setting.enabled;
            if (shown && setting.error)
                diagnostic.level = LEVEL_ERROR;
        }
        if (shown)
            diagnostic_format(&text, &diagnostic, driver->color);
        ok &= diagnostic.level != LEVEL_ERROR;
    }
    fputs(text_string(&text), stderr);
    text_free(&text);
    return ok;
}

void warnings_note_refused_marks(const Driver *driver, const Input *input) {
    Diagnostics diagnostics = {0};
    diagnostics_add(&diagnostics, LEVEL_NOTE, (Place){.file = input->path},
                    "the compiler refused this file with Heddle's marks, so it is built without "
                    "them, and is analysed less closely");
    warnings_report(driver, &diagnostics);
    diagnostics_free(&diagnostics);
}
