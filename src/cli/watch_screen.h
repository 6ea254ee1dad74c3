// `heddle watch` on a terminal: each tool's state at the top, and under it a page that scrolls.
#pragma once

#include "cli/watch_view.h"

#include <termios.h>

typedef struct {
    // Set by the caller.
    View view;
    void *context;
    void (*on_quit)(void *context);
    void (*on_run)(void *context, const char *tool); // NULL for all
    void (*on_pause)(void *context, bool is_paused);

    // Private.
    size_t page;      // 0 for all tools, or else one's number
    bool has_console; // in place of the findings
    size_t scroll;    // in rows; on the console, from its end
    Text body;
    bool is_shown;
    int terminal; // for keys, or -1
    struct termios usual;
    uv_timer_t clock;
    uv_poll_t keyboard;
    uv_signal_t resized;
} Screen;

void screen_open(Screen *screen, uv_loop_t *loop);
// For after a change on the board.
void screen_update(Screen *screen);
// These give the terminal back as it was, as for a prompt, and take it again.
void screen_hide(Screen *screen);
void screen_show(Screen *screen);
void screen_close(Screen *screen);
