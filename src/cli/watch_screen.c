#include "cli/watch_screen.h"

#include "base/diagnostic_print.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "tools/json.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    TICK_MS = 500,
    TAB_WIDTH = 8,
    CONTROL_Z = 26,
    CONTROL_C = 3,
};

// The other screen, with no cursor, and lines that are cut at the edge if we misjudge their width.
static const char take_terminal[] = "\033[?1049h\033[?25l\033[?7l",
                  give_terminal[] = "\033[?7h\033[?25h\033[?1049l";

typedef LIST(char *) Rows;

static const char *tool_of_page(const Screen *screen) {
    return json_string_value(
        json_array_get(view_tools(screen->view), screen->page ? screen->page - 1 : 0));
}

static bool is_paused(const Screen *screen) {
    return json_get_flag(client_project(screen->view.client), "paused");
}

// One build error comes from every tool, and is shown once.
static void add_overview(Screen *screen, Text *body) {
    JSON_EACH (name, view_tools(screen->view)) {
        Text findings = {0};
        view_add_findings(screen->view, json_string_value(name), &findings);
        bool is_unbuilt =
            json_says(client_tool(screen->view.client, "status", json_string_value(name)),
                      "outcome", "build-error");
        if (!(is_unbuilt && body->length) && !strstr(text_string(body), text_string(&findings)))
            text_add(body, text_string(&findings));
        text_free(&findings);
    }
    JSON_EACH (name, view_tools(screen->view))
        view_add_details(screen->view, json_string_value(name), 1, body);
}

static void make_body(Screen *screen) {
    Text *body = &screen->body;
    text_free(body);
    if (screen->page > json_array_size(view_tools(screen->view)))
        screen->page = 0;
    view_add_trouble(screen->view, body);
    if (json_says(json_object_get(client_project(screen->view.client), "remote"), "state", "login"))
        text_add(body, "Press r to log in from here.\n");
    if (body->length || !tool_of_page(screen))
        return;
    if (screen->has_console) {
        view_add_console(screen->view, tool_of_page(screen), body);
    } else if (screen->page) {
        view_add_findings(screen->view, tool_of_page(screen), body);
        view_add_details(screen->view, tool_of_page(screen), SIZE_MAX, body);
    } else {
        add_overview(screen, body);
    }
    if (!body->length)
        text_add(body, is_paused(screen)
                           ? "Nothing to show. Press p, and saves run the tools again.\n"
                       : screen->page ? "Nothing to show. Press r to run this tool.\n"
                                      : "Nothing to show. Save a file, and the tools run again.\n");
}

// Adds the text as rows of at most `width` characters. The only escapes in it are our own colours.
static void add_rows(Rows *rows, const char *text, size_t width) {
    Text row = {0};
    const char *style = NULL;
    for (size_t column = 0; *text; text++) {
        bool starts_character = unicode_starts_character(*text);
        if (*text == '\033') {
            style = text;
            text += strcspn(text, "m");
            text_add_bytes(&row, style, (size_t)(text + 1 - style));
            continue;
        }
        if (*text == '\n' || (starts_character && column >= width)) {
            LIST_ADD(rows, string_copy(text_string(&row)));
            text_free(&row);
            text_add_bytes(&row, style ? style : "", style ? strcspn(style, "m") + 1 : 0);
            column = 0;
        }
        size_t spaces = *text == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 0;
        text_print(&row, "%*s%.*s", (int)spaces, "", !strchr("\n\r\t", *text), text);
        column += spaces + (starts_character && !strchr("\n\r\t", *text));
    }
    if (row.length > (style ? strcspn(style, "m") + 1 : 0))
        LIST_ADD(rows, string_copy(row.bytes));
    text_free(&row);
}

static void add_heading(const Screen *screen, Text *text) {
    const json_t *project = client_project(screen->view.client),
                 *remote = json_object_get(project, "remote");
    char *title = json_is_object(remote)
                      ? string_format("%s, on %s (%s)", json_get_text(project, "root"),
                                      json_get_text(remote, "host"), json_get_text(remote, "state"))
                      : string_copy(json_get_text(project, "root"));
    text_add(text, screen->view.color ? "\033[1mheddle watch\033[0m  " : "heddle watch  ");
    text_add_escaped(text, title, strlen(title));
    if (is_paused(screen))
        text_add(text, screen->view.color ? "  \033[1;33mpaused\033[0m" : "  paused");
    text_add(text, "\n\n");
    free(title);
    size_t number = 0;
    JSON_EACH (name, view_tools(screen->view)) {
        number++;
        bool is_chosen =
            number == screen->page || (number == 1 && !screen->page && screen->has_console);
        text_print(text, "%c %zu  ", is_chosen ? '>' : ' ', number);
        view_add_status(screen->view, json_string_value(name), true, text);
    }
    text_add(text, number ? "\n" : "");
}

static void put_row(Text *frame, const char *row) {
    text_print(frame, "%s\033[0m\033[K\n", row);
}

static void put_body(Screen *screen, size_t room, size_t width, Text *frame, size_t *hidden) {
    Rows rows = {0};
    add_rows(&rows, text_string(&screen->body), width);
    size_t most = rows.count > room ? rows.count - room : 0;
    screen->scroll = screen->scroll < most ? screen->scroll : most;
    size_t first = screen->has_console ? most - screen->scroll : screen->scroll;
    for (size_t i = first; i < first + room; i++)
        put_row(frame, i < rows.count ? rows.items[i] : "");
    *hidden = most - first;
    LIST_EACH (row, &rows)
        free(*row);
    LIST_FREE(&rows);
}

static void draw(Screen *screen) {
    struct winsize size = {0};
    if (!screen->is_shown)
        return;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_row || !size.ws_col)
        size = (struct winsize){.ws_row = 24, .ws_col = 80};
    Text frame = {0}, heading = {0};
    text_add(&frame, "\033[H");
    add_heading(screen, &heading);
    size_t room = size.ws_row - 1U, hidden;
    for (char *rest = heading.bytes, *row; room && (row = strsep(&rest, "\n")) && rest; room--)
        put_row(&frame, row);
    put_body(screen, room, size.ws_col, &frame, &hidden);
    text_print(&frame, "\033[7m q quit  r run %s  p %s  0 all  1-9 a tool  c %s  j k scroll",
               screen->page ? "it" : "again", is_paused(screen) ? "resume" : "pause",
               screen->has_console ? "findings" : "console");
    if (hidden)
        text_print(&frame, " (%zu more)", hidden);
    text_add(&frame, " \033[0m\033[K");
    fwrite(frame.bytes, 1, frame.length, stdout);
    fflush(stdout);
    text_free(&frame);
    text_free(&heading);
}

void screen_update(Screen *screen) {
    make_body(screen);
    draw(screen);
}

static void scroll_down(Screen *screen, long rows) {
    rows = screen->has_console ? -rows : rows;
    screen->scroll = rows < 0 && screen->scroll < (size_t)-rows ? 0 : screen->scroll + (size_t)rows;
}

static void turn_to(Screen *screen, size_t page, bool has_console) {
    screen->page = page;
    screen->has_console = has_console;
    screen->scroll = 0;
    make_body(screen);
}

// An arrow or a paging key becomes the letter that does the same.
static char take_key(const char **at) {
    static const struct {
        const char *sequence;
        char key;
    } keys[] = {{"\033[A", 'k'}, {"\033[B", 'j'},  {"\033OA", 'k'},
                {"\033OB", 'j'}, {"\033[5~", 'b'}, {"\033[6~", ' '}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (string_starts(*at, keys[i].sequence)) {
            *at += strlen(keys[i].sequence);
            return keys[i].key;
        }
    }
    char key = **at;
    *at += key == '\033' ? strlen(*at) : 1;
    return key;
}

static void obey(Screen *screen, char key) {
    if (key >= '0' && key <= '9')
        turn_to(screen, (size_t)(key - '0'), screen->has_console && key != '0');
    else if (key == '\t')
        turn_to(screen, screen->page + 1, screen->has_console);
    else if (key == 'c')
        turn_to(screen, screen->page, !screen->has_console);
    else if (key == 'j' || key == 'k' || key == ' ' || key == 'b')
        scroll_down(screen, key == 'j' ? 1 : key == 'k' ? -1 : key == ' ' ? 10 : -10);
    else if (key == 'r')
        screen->on_run(screen->context, screen->page ? tool_of_page(screen) : NULL);
    else if (key == 'p')
        screen->on_pause(screen->context, !is_paused(screen));
    if (key == CONTROL_Z) {
        screen_hide(screen);
        kill(0, SIGTSTP);
        screen_show(screen);
    }
}

static void on_keys(uv_poll_t *keyboard, int status, int events) {
    (void)events;
    Screen *screen = keyboard->data;
    char keys[64] = {0};
    ssize_t length = read(screen->terminal, keys, sizeof keys - 1);
    if (status < 0 || length == 0 || strchr(keys, 'q') || strchr(keys, CONTROL_C)) {
        screen->on_quit(screen->context);
        return;
    }
    for (const char *at = keys; *at;)
        obey(screen, take_key(&at));
    draw(screen);
}

static void on_tick(uv_timer_t *clock) {
    draw(clock->data);
}

static void on_resize(uv_signal_t *signal, int number) {
    (void)number;
    draw(signal->data);
}

// Ctrl-C comes as a key, since as a signal it would also end the login that an editor may share.
void screen_show(Screen *screen) {
    if (screen->terminal >= 0 && tcgetattr(screen->terminal, &screen->usual) == 0) {
        struct termios raw = screen->usual;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        tcsetattr(screen->terminal, TCSANOW, &raw);
        uv_poll_start(&screen->keyboard, UV_READABLE, on_keys);
    }
    fputs(take_terminal, stdout);
    screen->is_shown = true;
    screen_update(screen);
}

void screen_hide(Screen *screen) {
    if (!screen->is_shown)
        return;
    screen->is_shown = false;
    fputs(give_terminal, stdout);
    fflush(stdout);
    if (screen->terminal >= 0) {
        uv_poll_stop(&screen->keyboard);
        tcsetattr(screen->terminal, TCSANOW, &screen->usual);
    }
}

// The terminal is opened anew, since libuv makes what it polls non-blocking.
void screen_open(Screen *screen, uv_loop_t *loop) {
    screen->terminal = isatty(STDIN_FILENO) ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : -1;
    if (screen->terminal >= 0)
        uv_poll_init(loop, &screen->keyboard, screen->terminal);
    uv_timer_init(loop, &screen->clock);
    uv_signal_init(loop, &screen->resized);
    screen->keyboard.data = screen->clock.data = screen->resized.data = screen;
    uv_timer_start(&screen->clock, on_tick, TICK_MS, TICK_MS);
    uv_signal_start(&screen->resized, on_resize, SIGWINCH);
    screen_show(screen);
}

void screen_close(Screen *screen) {
    screen_hide(screen);
    if (screen->terminal >= 0) {
        uv_close((uv_handle_t *)&screen->keyboard, NULL);
        close(screen->terminal);
    }
    uv_close((uv_handle_t *)&screen->clock, NULL);
    uv_close((uv_handle_t *)&screen->resized, NULL);
    text_free(&screen->body);
}
