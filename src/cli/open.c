// `heddle open`.
#include "base/diagnostic_print.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/command.h"
#include "cli/session.h"
#include "serve/website.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    LAST_PORT = 65535
};

typedef struct {
    Session session;
    Website site;
    bool no_browser, must_log_in;
} Opening;

static void on_project(void *context, const json_t *project) {
    Opening *opening = context;
    opening->must_log_in |= session_is_asked_to_log_in(&opening->session, project);
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

// Without a display, xdg-open would start a text browser, with nowhere to draw.
static bool start_browser(uv_loop_t *loop, char *address) {
    char *chosen = getenv("BROWSER");
    char *words[] = {chosen && *chosen ? chosen : "xdg-open", address, NULL};
    if (words[0] != chosen && !getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return false;
    uv_process_t *browser = memory_new(sizeof *browser);
    int error = uv_spawn(
        loop, browser,
        &(uv_process_options_t){.file = words[0], .args = words, .flags = UV_PROCESS_DETACHED});
    uv_close((uv_handle_t *)browser, free_handle);
    return !error;
}

// The server's address as ssh reached it is the third word. Its name may mean nothing on a laptop.
static void explain_tunnel(const char *connection, unsigned port) {
    char address[64], ssh_port[8];
    const struct passwd *user = getpwuid(getuid());
    bool is_known = sscanf(connection, "%*s %*s %63[0-9a-fA-F.:] %7[0-9]", address, ssh_port) == 2;
    bool is_usual_port = !is_known || strcmp(ssh_port, "22") == 0;
    fprintf(stderr,
            "You are here through ssh. In a second terminal on your own machine, run\n"
            "\n"
            "    ssh -N -L %u:127.0.0.1:%u %s%s%s%s@%s\n"
            "\n"
            "or name this host as you usually do. If the port is taken there, change the first\n"
            "%u, and the one in the address to match.\n",
            port, port, is_usual_port ? "" : "-p ", is_usual_port ? "" : ssh_port,
            is_usual_port ? "" : " ", user ? user->pw_name : "USER", is_known ? address : "HOST",
            port);
}

static void announce(Opening *opening) {
    Website *site = &opening->site;
    unsigned port = site->http.port;
    printf("http://127.0.0.1:%u/?token=%s\n", port, site->guard.token);
    fflush(stdout);
    char *address = string_format("http://127.0.0.1:%u/?ticket=%s", port, site->guard.ticket);
    if (opening->no_browser || !start_browser(&opening->session.loop, address)) {
        *site->guard.ticket = 0;
        const char *connection = getenv("SSH_CONNECTION");
        if (connection)
            explain_tunnel(connection, port);
        fputs("Open the address above in a browser. ", stderr);
    }
    fputs("Ctrl-C ends the workbench.\n", stderr);
    free(address);
}

static void serve(Opening *opening) {
    Session *session = &opening->session;
    if (!opening->site.local)
        session_log_in(session);
    website_connect(&opening->site, &session->loop);
    announce(opening);
    while (session_turn(session)) {
        if (opening->must_log_in && session_log_in(session))
            client_notice_login(opening->site.client);
        opening->must_log_in = false;
    }
    website_close(&opening->site);
}

// Takes --port and a trace out of the words, and returns how many are left; or -1.
static int take_values(int count, char **words, unsigned *port, const char **trace) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (path_has_extension(words[i], TRACE_EXTENSION) && !*trace) {
            *trace = words[i];
            continue;
        }
        bool is_joined = string_starts(words[i], "--port=");
        if (!is_joined && strcmp(words[i], "--port") != 0) {
            words[kept++] = words[i];
            continue;
        }
        const char *value = is_joined ? words[i] + strlen("--port=") : ++i < count ? words[i] : "";
        char *end;
        unsigned long number = strtoul(value, &end, 10);
        if (end == value || *end || number > LAST_PORT) {
            print_error("--port takes a number up to %d, not '%s'", LAST_PORT, value);
            return -1;
        }
        *port = (unsigned)number;
    }
    return kept;
}

static int run(int count, char **arguments) {
    Opening opening = {.site = {.context = &opening, .on_project = on_project}};
    int status = STATUS_USAGE;
    Flag flags[] = {{"--no-browser", &opening.no_browser}, {"--local", &opening.site.local}, {0}};
    const char *trace = NULL;
    count = take_values(count, arguments, &opening.site.port, &trace);
    if (count < 0 || !command_read_flags(&open_command, count, arguments, flags, &status))
        return status;
    Failure failure = {0};
    signal(SIGPIPE, SIG_IGN);
    char *given = trace ? realpath(trace, NULL) : NULL;
    opening.session.needs_no_project = trace != NULL;
    if (trace && !given) {
        failure_set(&failure, FAILURE_FILE, "cannot read '%s': %s", trace, strerror(errno));
    } else if (session_open(&opening.session, &failure)) {
        opening.site.traces =
            (Traces){.given = given, .is_in_project = opening.session.has_project};
        opening.site.root = opening.session.root;
        if (website_open(&opening.site, &opening.session.loop, &failure))
            serve(&opening);
        session_close(&opening.session);
    }
    free(given);
    return command_report_failure(&failure);
}

const Command open_command = {
    .name = "open",
    .usage = "[--no-browser] [--port N] [--local] [FILE" TRACE_EXTENSION "]",
    .summary = "edit the project in a browser, with its results beside the code",
    .description = "Serves the workbench to you alone, and prints its address as the first line.\n"
                   "Given a trace, it shows that, and needs no project.\n"
                   "\n"
                   "  --no-browser  only print the address\n"
                   "  --port N      listen there (default: any free port)\n"
                   "  --local       run here, even if heddle.yaml names a remote host or Slurm\n",
    .run = run,
};
