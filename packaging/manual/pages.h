// The man pages.
#pragma once

#include "topic.h"

#include <jansson.h>

// "heddle-lab-run"
const char *command_page_name(const Topic *topic, Arena *arena);
void command_page_write(Text *page, const Topic *topic, const Topics *all, Arena *arena);
// heddle.yaml(5), from the schema that editors check the file with.
void settings_page_write(Text *page, json_t *schema, Arena *arena);
