#include "project/turn.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

// A mark's offset is its kind, then its tick, then its ticket.
enum {
    TICKET_BITS = 40, // of milliseconds since the machine started: 34 years
    TICK_BITS = 20,
    KIND_SHIFT = TICKET_BITS + TICK_BITS,
    TICK_MS = 4000,
    WAITING_TICKS = 3,  // for which a mark counts
    RUNNING_TICKS = 30, // longer, since a tool that reads its records renews nothing meanwhile
    LOOK_MS = 25,       // for each place in the line
    LONGEST_LOOK_MS = 1000,
};

typedef enum {
    MARK_WAITING = 1,
    MARK_RUNNING,
} MarkKind;

static const uint64_t ticket_mask = (UINT64_C(1) << TICKET_BITS) - 1,
                      tick_mask = (UINT64_C(1) << TICK_BITS) - 1;

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static bool lock_byte(const Turn *turn, short type, int64_t offset) {
    return fcntl(turn->folder, F_OFD_SETLK,
                 &(struct flock){.l_type = type, .l_start = offset, .l_len = 1}) == 0;
}

// Returns its offset, or 0.
static int64_t add_mark(const Turn *turn, MarkKind kind, uint64_t ticket) {
    int64_t offset = (int64_t)((uint64_t)kind << KIND_SHIFT |
                               (now_ms() / TICK_MS & tick_mask) << TICKET_BITS | ticket);
    return lock_byte(turn, F_RDLCK, offset) ? offset : 0;
}

// The new mark is there before the old one goes.
static void keep_mark(Turn *turn, int64_t offset) {
    if (!offset)
        return;
    if (turn->mark && turn->mark != offset)
        lock_byte(turn, F_UNLCK, turn->mark);
    turn->mark = offset;
}

typedef LIST(int64_t) Marks;

// The kernel names any one lock in a range. A renewal moves a mark upwards, so a search that
// finishes the lower part first may see it twice, but cannot miss it.
static void find_marks(const Turn *turn, int64_t from, int64_t to, Marks *marks) {
    while (from < to) {
        struct flock found = {.l_type = F_WRLCK, .l_start = from, .l_len = to - from};
        if (fcntl(turn->folder, F_OFD_GETLK, &found) != 0 || found.l_type == F_UNLCK ||
            found.l_len != 1)
            return;
        find_marks(turn, from, found.l_start, marks);
        LIST_ADD(marks, found.l_start);
        from = found.l_start + 1;
    }
}

// The live marks of others, with tickets below `limit`.
static unsigned count_marks(const Turn *turn, MarkKind kind, uint64_t limit) {
    Marks marks = {0};
    find_marks(turn, (int64_t)kind << KIND_SHIFT, ((int64_t)kind + 1) << KIND_SHIFT, &marks);
    uint64_t tick = now_ms() / TICK_MS;
    unsigned count = 0;
    LIST_EACH (mark, &marks) {
        uint64_t age = (tick - ((uint64_t)*mark >> TICKET_BITS)) & tick_mask;
        count += ((uint64_t)*mark & ticket_mask) < limit &&
                 age <= (kind == MARK_RUNNING ? RUNNING_TICKS : WAITING_TICKS);
    }
    LIST_FREE(&marks);
    return count;
}

static unsigned count_running(const Turn *turn) {
    return count_marks(turn, MARK_RUNNING, UINT64_MAX);
}

static uint64_t random_number(void) {
    uint64_t number;
    return getentropy(&number, sizeof number) == 0 ? number : uv_hrtime();
}

// Of two that step up together, at least one sees the other, since each marks before it counts.
static bool step_up(Turn *turn) {
    uint64_t name = random_number() & ticket_mask;
    int64_t mark = add_mark(turn, MARK_RUNNING, name);
    if (mark && count_running(turn) < turn->caps->runs) {
        turn->ticket = name;
        keep_mark(turn, mark);
        return true;
    }
    lock_byte(turn, F_UNLCK, mark);
    return false;
}

static void renew(uv_timer_t *timer) {
    Turn *turn = timer->data;
    keep_mark(turn, add_mark(turn, MARK_RUNNING, turn->ticket));
}

static void look(uv_timer_t *timer) {
    Turn *turn = timer->data;
    keep_mark(turn, add_mark(turn, MARK_WAITING, turn->ticket));
    unsigned ahead = count_marks(turn, MARK_WAITING, turn->ticket);
    turn->is_taken = ahead + count_running(turn) < turn->caps->runs && step_up(turn);
    if (turn->is_taken) {
        uv_timer_start(timer, renew, TICK_MS, TICK_MS);
        uv_unref((uv_handle_t *)timer);
        return;
    }
    if (ahead != turn->ahead)
        turn->on_wait(turn->context, ahead);
    turn->ahead = ahead;
    uint64_t pause = (uint64_t)LOOK_MS * (ahead + 1);
    uv_timer_start(timer, look,
                   (pause < LONGEST_LOOK_MS ? pause : LONGEST_LOOK_MS) + random_number() % LOOK_MS,
                   0);
}

bool turn_request(Turn *turn, uv_loop_t *loop, Failure *failure) {
    turn->is_taken = !turn->caps->runs;
    if (turn->is_taken)
        return true;
    turn->ticket = now_ms() & ticket_mask;
    turn->ahead = -1;
    turn->folder = open(turn->caps->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    turn->mark = turn->folder < 0 ? 0 : add_mark(turn, MARK_WAITING, turn->ticket);
    if (!turn->mark) {
        failure_set(failure, FAILURE_SYSTEM, "cannot wait for a turn at %s: %s", turn->caps->folder,
                    strerror(errno));
        if (turn->folder >= 0)
            close(turn->folder);
        return failure_hint(failure, "the site's folder must be readable by all, and take locks");
    }
    turn->is_open = true;
    uv_timer_init(loop, &turn->timer);
    turn->timer.data = turn;
    look(&turn->timer);
    return true;
}

void turn_leave(Turn *turn) {
    if (turn->is_open) {
        close(turn->folder);
        uv_close((uv_handle_t *)&turn->timer, NULL);
    }
    turn->is_open = turn->is_taken = false;
}
