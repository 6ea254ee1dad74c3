#include "lsp/port.h"

static void on_poll(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    Port *port = poll->data;
    port->on_ready(port->context);
}

static void on_idle(uv_idle_t *idle) {
    Port *port = idle->data;
    port->on_ready(port->context);
}

void port_open(Port *port, uv_loop_t *loop) {
    port->can_poll = uv_poll_init(loop, &port->poll, port->descriptor) == 0;
    if (!port->can_poll)
        uv_idle_init(loop, &port->idle);
    port->poll.data = port->idle.data = port;
}

void port_watch(Port *port, bool wanted) {
    if (port->can_poll && wanted != (bool)uv_is_active((uv_handle_t *)&port->poll))
        uv_poll_start(&port->poll, wanted ? port->event : 0, on_poll);
    else if (!port->can_poll && wanted)
        uv_idle_start(&port->idle, on_idle);
    else if (!port->can_poll)
        uv_idle_stop(&port->idle);
}

void port_close(Port *port) {
    uv_close(port->can_poll ? (uv_handle_t *)&port->poll : (uv_handle_t *)&port->idle, NULL);
}
