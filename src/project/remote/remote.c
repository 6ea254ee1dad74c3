#include "project/remote/remote.h"

#include "base/process.h"
#include "base/strings.h"
#include "project/root.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static Place keep_place(Remote *remote, Place place) {
    place.file = arena_format(&remote->arena, "%s", place.file);
    return place;
}

static const char *keep(Remote *remote, const char *text, const char *usual) {
    return text ? arena_format(&remote->arena, "%s", text) : usual;
}

// A host may be set up for a tunnel alone. An ssh before 8.7 neither shows nor accepts these.
static void undo_tunnel_settings(Remote *remote, const char *settings) {
    if (strstr(settings, "\nsessiontype "))
        ARGUMENTS_ADD(&remote->ssh, "-o", "SessionType=default", "-o", "StdinNull=no", "-o",
                      "ForkAfterAuthentication=no");
}

// Asks ssh for its settings, which needs no connection.
static bool examine_ssh(Remote *remote, Text *settings, Failure *failure) {
    Arguments command = {0};
    arguments_add_all(&command, &remote->ssh);
    ARGUMENTS_ADD(&command, "-G", remote->host);
    bool fine = remote_call(remote, "read ssh's settings for", &command, NULL, settings, failure);
    const char *all = text_string(settings);
    remote->is_shared = strstr(all, "\ncontrolpath ") && strstr(all, "\ncontrolmaster auto\n");
    undo_tunnel_settings(remote, all);
    LIST_FREE(&command);
    return fine;
}

static bool add_control_socket(Remote *remote, Failure *failure) {
    const char *key = arena_format(&remote->arena, "%s %s",
                                   arguments_to_line(&remote->ssh, &remote->arena), remote->host);
    const char *socket = arena_adopt(&remote->arena, root_meeting_point(key, ".ssh", failure));
    if (socket)
        ARGUMENTS_ADD(&remote->ssh, "-S", socket, "-o", "ControlPersist=no");
    return socket != NULL;
}

static bool open_here(Remote *remote, const Config *config) {
    remote->host = "this machine";
    remote->folder = keep(remote, config->root, NULL);
    remote->heddle = arena_adopt(&remote->arena, process_own_sibling("heddle"));
    return remote->is_open = remote->is_here = true;
}

bool remote_open(Remote *remote, const Config *config, Failure *failure) {
    const RemoteConfig *given = &config->remote;
    if (!given->host.text)
        return open_here(remote, config);
    remote->host = keep(remote, given->host.text, NULL);
    remote->folder = keep(remote, given->folder.text, NULL);
    remote->heddle = keep(remote, given->heddle.text, NULL);
    remote->host_place = keep_place(remote, given->host.place);
    remote->folder_place = keep_place(remote, given->folder.place);
    arguments_split(&remote->ssh, given->ssh.text ? given->ssh.text : "", &remote->arena);
    if (!remote->ssh.count)
        LIST_ADD(&remote->ssh, "ssh");
    const char *home = getenv("HOME");
    LIST_EACH (word, &remote->ssh)
        if (home && string_starts(*word, "~/"))
            *word = arena_format(&remote->arena, "%s%s", home, *word + 1);
    Text settings = {0};
    remote->is_open = examine_ssh(remote, &settings, failure) &&
                      (remote->is_shared || add_control_socket(remote, failure));
    text_free(&settings);
    return remote->is_open;
}

void remote_close(Remote *remote) {
    LIST_FREE(&remote->ssh);
    arena_free(&remote->arena);
    *remote = (Remote){0};
}

// A terminal or a command from the user's settings would spoil what is sent, and a port that they
// forward may be taken by their own login.
void remote_add_ssh(const Remote *remote, SshRole role, Arguments *command) {
    arguments_add_all(command, &remote->ssh);
    ARGUMENTS_ADD(command, "-T", "-o", "RemoteCommand=none", "-o", "ServerAliveInterval=5", "-o",
                  "ServerAliveCountMax=3", "-o", "ConnectTimeout=15", "-o",
                  role == SSH_USE ? "ControlMaster=no" : "ControlMaster=auto");
    ARGUMENTS_ADD(command, "-o", "PermitLocalCommand=no", "-o", "ClearAllForwardings=yes");
    if (role != SSH_LOG_IN_ASKING)
        ARGUMENTS_ADD(command, "-o", "BatchMode=yes");
}

// The user's shell there may be fish; or csh, which looks for its history at a `!` within quotes.
void remote_add_script(Remote *remote, SshRole role, const char *script, Arguments *command) {
    if (remote->is_here)
        return ARGUMENTS_ADD(command, "/bin/sh", "-c", script);
    remote_add_ssh(remote, role, command);
    Text line = {0};
    text_print(&line, "sh -c %s", arguments_quote_word(script, &remote->arena));
    text_replace(&line, "!", "'\\!'");
    ARGUMENTS_ADD(command, remote->host, arena_adopt_text(&remote->arena, &line));
}

static const char *last_line(const char *text, int *length) {
    const char *end = text + strlen(text);
    while (end > text && strchr("\r\n", end[-1]))
        end--;
    const char *start = end;
    while (start > text && start[-1] != '\n')
        start--;
    *length = (int)(end - start);
    return start;
}

bool remote_needs_prompt(const char *errors) {
    return strstr(errors, "Permission denied (") ||
           strstr(errors, "Host key verification failed") ||
           strstr(errors, "Too many authentication failures");
}

bool remote_explain_ssh(const Remote *remote, const char *errors, Failure *failure) {
    int length;
    const char *line = last_line(errors, &length);
    failure->place = remote->host_place;
    if (remote_needs_prompt(errors))
        failure_hint(failure,
                     "check that 'ssh %s' works. An editor cannot show its prompts: keep "
                     "'heddle watch' open in a terminal, and it shares that login",
                     remote->host);
    else
        failure_hint(failure, "check that 'ssh %s' works, or run here with --local", remote->host);
    return failure_set(failure, FAILURE_REMOTE, "no connection to %s%s%.*s", remote->host,
                       length ? ": " : "", length, line);
}

static bool explain_call(Remote *remote, const char *what, const char *program,
                         const Process *process, Failure *failure) {
    const char *errors = text_string(&process->errors);
    bool is_cut_off = strstr(errors, "connection unexpectedly closed") &&
                      !strstr(errors, "not found") && !strstr(errors, "failed");
    if (process->status == SSH_FAILED || is_cut_off)
        return remote_explain_ssh(remote, errors, failure);
    failure->place = remote->folder_place;
    if (strstr(errors, "rsync") && strstr(errors, "not found"))
        failure_hint(failure, "install rsync on %s", remote->host);
    else if (strstr(errors, "shell clean"))
        failure_hint(failure,
                     "a login script there prints something; have it do so only for a terminal");
    if (process->signal)
        return failure_set(failure, FAILURE_CANCELLED, "%s was interrupted", program);
    return failure_set(failure, FAILURE_SYSTEM, "cannot %s %s: %.*s", what, remote->host,
                       (int)strcspn(errors, "\r\n"), errors);
}

bool remote_call(Remote *remote, const char *what, const Arguments *command, const Text *input,
                 Text *output, Failure *failure) {
    int file = memfd_create("input", MFD_CLOEXEC);
    ProcessOptions options = {arena_format(&remote->arena, "/proc/self/fd/%d", file), true, true};
    Process process = {0};
    bool fine =
        (!input || write(file, text_string(input), input->length) == (ssize_t)input->length) &&
        process_start(&process, command, options);
    if (!fine) {
        failure_set(failure, FAILURE_SYSTEM, "cannot run %s: %s", *command->items, strerror(errno));
        failure_hint(failure, "a remote run needs ssh and rsync on this machine");
    } else if (process_wait(&process) != 0) {
        fine = explain_call(remote, what, *command->items, &process, failure);
    }
    if (output)
        text_add_bytes(output, text_string(&process.output), process.output.length);
    process_free(&process);
    close(file);
    return fine;
}
