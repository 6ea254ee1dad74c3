// The table that each shell's completion script reads. A row is TOPIC|WORD|TAKES|DESCRIPTION, where
// WORD is an option, command or verb that may follow TOPIC. TAKES says what comes after it:
//
//     (empty)   nothing
//     text      something that cannot be completed
//     file      a file
//     program   a program in PATH
//     =a b c    one of these
#pragma once

#include "topic.h"

// Adds each row as a quoted word on a continued line, which bash, zsh and fish all read alike.
void completion_write_rows(Text *rows, const Topics *topics, Arena *arena);
