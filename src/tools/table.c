// The table of tools. The build defines EACH_TOOL as TOOL(NAME) for each folder beside this file.
#include "tools/tool.h"

#include <string.h>

#define TOOL(name) extern const Tool name##_tool;
EACH_TOOL
#undef TOOL

#define TOOL(name) &name##_tool,
const Tool *const tool_table[] = {EACH_TOOL NULL};
#undef TOOL

const Tool *tool_find(const char *name) {
    for (const Tool *const *tool = tool_table; *tool; tool++)
        if (strcmp((*tool)->name, name) == 0)
            return *tool;
    return NULL;
}
