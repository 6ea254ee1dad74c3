// The workbench is one page, with its script and styles inside. Served, it asks for the board; as a
// report, it carries one.
#pragma once

#include "project/failure.h"

// Fails if this Heddle was built without it.
bool page_read(Text *page, Failure *failure);
void page_embed_board(Text *page, const json_t *board);
