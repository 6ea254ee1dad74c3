#include "watch/board.h"

#include "project/channel.h"
#include "project/root.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

struct Face {
    Board *board;
    Channel *channel;
    json_t *hello;  // NULL until it has come
    json_t *unsent; // the changes that it has yet to be sent
};

char *board_address(const char *root, Failure *failure) {
    char *key = string_format("%s " HEDDLE_VERSION, root);
    char *path = root_meeting_point(key, ".board", failure);
    free(key);
    return path;
}

int board_socket(const char *path, bool listens) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        return -1;
    memcpy(address.sun_path, path, strlen(path));
    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    struct sockaddr *place = (struct sockaddr *)&address;
    if (end < 0 || (listens ? bind(end, place, sizeof address) == 0 && listen(end, SOMAXCONN) == 0
                            : connect(end, place, sizeof address) == 0))
        return end;
    close(end);
    return -1;
}

static void send_changes(void *context) {
    Face *face = context;
    if (!face->hello || channel_is_busy(face->channel) || !json_object_size(face->unsent))
        return;
    channel_send(face->channel, face->unsent);
    face->unsent = json_object();
}

static void flush(uv_timer_t *timer) {
    Board *board = timer->data;
    LIST_EACH (face, &board->faces)
        send_changes(*face);
}

void board_set(Board *board, const char *key, json_t *value) {
    json_t *old = json_object_get(board->values, key);
    if (old == value || json_equal(old, value)) {
        json_decref(value);
        return;
    }
    LIST_EACH (face, &board->faces)
        json_object_set((*face)->unsent, key, value ? value : json_null());
    if (value)
        json_object_set_new(board->values, key, value);
    else
        json_object_del(board->values, key);
    uv_timer_start(&board->flush, flush, 0, 0);
}

static void on_message(void *context, json_t *message) {
    Face *face = context;
    Board *board = face->board;
    if (face->hello) {
        board->on_request(board->context, message);
        return;
    }
    face->hello = json_incref(message);
    uv_timer_start(&board->flush, flush, 0, 0);
    board->on_faces_change(board->context);
}

static void free_face(Face *face) {
    channel_close(face->channel);
    json_decref(face->hello);
    json_decref(face->unsent);
    free(face);
}

static void on_hang_up(void *context) {
    Board *board = ((Face *)context)->board;
    for (size_t i = 0; i < board->faces.count; i++)
        if (board->faces.items[i] == context)
            board->faces.items[i] = board->faces.items[--board->faces.count];
    free_face(context);
    board->on_faces_change(board->context);
}

static void on_knock(uv_poll_t *door, int status, int events) {
    (void)status, (void)events;
    Board *board = door->data;
    int end = accept4(board->listener, NULL, NULL, SOCK_CLOEXEC);
    if (end < 0)
        return;
    Face *face = memory_new(sizeof *face);
    *face = (Face){board, .unsent = json_copy(board->values)};
    face->channel = channel_open(door->loop, end,
                                 &(ChannelOptions){face, on_message, send_changes, on_hang_up});
    LIST_ADD(&board->faces, face);
}

json_t *board_hellos(const Board *board) {
    json_t *hellos = json_array();
    LIST_EACH (face, &board->faces)
        if ((*face)->hello)
            json_array_append(hellos, (*face)->hello);
    return hellos;
}

// An engine that is leaving removes the lock's file, and a lock on that is worth nothing.
static bool take_socket(Board *board) {
    struct stat status;
    board->lock = open(board->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (board->lock < 0)
        return false;
    if (flock(board->lock, LOCK_EX | LOCK_NB) == 0 && fstat(board->lock, &status) == 0 &&
        status.st_nlink) {
        unlink(board->socket_path);
        board->listener = board_socket(board->socket_path, true);
        if (board->listener >= 0)
            return true;
    }
    close(board->lock);
    return false;
}

bool board_open(Board *board, uv_loop_t *loop, const char *root) {
    Failure failure = {0};
    board->socket_path = board_address(root, &failure);
    failure_free(&failure);
    if (!board->socket_path)
        return false;
    board->lock_path = string_format("%s.lock", board->socket_path);
    if (!take_socket(board)) {
        free(board->socket_path);
        free(board->lock_path);
        return false;
    }
    board->values = json_object();
    uv_timer_init(loop, &board->flush);
    uv_poll_init(loop, &board->door, board->listener);
    board->door.data = board->flush.data = board;
    uv_poll_start(&board->door, UV_READABLE, on_knock);
    return true;
}

void board_close(Board *board) {
    unlink(board->socket_path);
    unlink(board->lock_path);
    uv_close((uv_handle_t *)&board->door, NULL);
    uv_close((uv_handle_t *)&board->flush, NULL);
    close(board->listener);
    close(board->lock);
    LIST_EACH (face, &board->faces)
        free_face(*face);
    LIST_FREE(&board->faces);
    json_decref(board->values);
    free(board->socket_path);
    free(board->lock_path);
}
