#include "cc/own_names.h"

#include <string.h>

bool own_names_keep(Driver *driver, Text *assembly) {
    static const char directive[] = "\t.globl\t";
    Text options = {0}, aliases = {0};
    bool found = driver_read_file(
        arena_format(&driver->arena, "%s/race-link.options", driver->library_folder), &options);
    for (const char *at = text_string(assembly); found && (at = strstr(at, directive));) {
        at += strlen(directive);
        char *name = string_format("%.*s", (int)strcspn(at, " \t\n"), at),
             *option = string_format("--wrap=%s\n", name);
        if (strstr(text_string(&options), option))
            text_print(&aliases,
                       "\t.ifdef %s\n\t.globl __wrap_%s\n\t.set __wrap_%s, %s\n\t.endif\n", name,
                       name, name, name);
        free(name);
        free(option);
    }
    text_add(assembly, text_string(&aliases));
    text_free(&aliases);
    text_free(&options);
    return found;
}
