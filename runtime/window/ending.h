// Ends a process whose window has closed, but not before the other ranks' have.
#pragma once

void ending_start(void);
// Appends one of format.h's letters.
void ending_note(char letter);
// The records are complete. Both return only if other ranks have yet to get that far.
void ending_begin(void);
void ending_try_again(void);
