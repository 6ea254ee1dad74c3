#include "lab/task/machine.h"

#include "base/file.h"
#include "base/list.h"
#include "base/memory.h"
#include "project/limits.h"
#include "tools/json.h"

#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define PROCESSORS "/sys/devices/system/cpu"

// What follows `mark` in a file, up to one of `ends`; or JSON's null.
static json_t *value_in(const char *path, const char *mark, const char *ends) {
    Text text = {0};
    char *at = file_read(path, &text) && text.length ? strstr(text.bytes, mark) : NULL;
    if (at) {
        at += strlen(mark);
        at += strspn(at, " \t:");
        at[strcspn(at, ends)] = 0;
    }
    json_t *value = json_text(at);
    text_free(&text);
    return value;
}

json_t *machine_describe(void) {
    struct utsname system = {0};
    uname(&system);
    json_t *processor = value_in("/proc/cpuinfo", "model name", "\n");
    if (json_is_null(processor))
        processor = value_in("/proc/cpuinfo", "CPU part", "\n");
    return json_pack("{so so si sI so so so so}", "name", json_text(system.nodename), "processor",
                     processor, "cores", (int)limits_own_cores(), "memory",
                     (json_int_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), "kernel",
                     json_text(system.release), "governor",
                     value_in(PROCESSORS "/cpu0/cpufreq/scaling_governor", "", "\n"), "boost",
                     value_in(PROCESSORS "/cpufreq/boost", "", "\n"), "huge_pages",
                     value_in("/sys/kernel/mm/transparent_hugepage/enabled", "[", "]"));
}

static double busy_ticks(char *fields) {
    static const char is_busy[] = {1, 1, 1, 0, 0, 1, 1, 1}; // all but idle and waiting for a disk
    double ticks = 0;
    for (size_t i = 0; i < sizeof is_busy; i++)
        ticks += is_busy[i] * strtod(fields, &fields);
    return ticks;
}

double machine_busy_seconds(void) {
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    Text text = {0};
    double ticks = 0;
    file_read("/proc/stat", &text);
    for (char *at = text.bytes; at && (at = strstr(at, "\ncpu"));) {
        long number = strtol(at + strlen("\ncpu"), &at, 10);
        ticks += CPU_ISSET(number, &allowed) ? busy_ticks(at) : 0;
    }
    text_free(&text);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

typedef struct {
    int number;
    long package, core;
    long order[3];
} Processor;

static long topology(int processor, const char *name) {
    Text text = {0};
    char *path = string_format(PROCESSORS "/cpu%d/topology/%s", processor, name);
    long number = file_read(path, &text) ? strtol(text_string(&text), NULL, 10) : processor;
    free(path);
    text_free(&text);
    return number;
}

static int compare_processors(const void *one, const void *other) {
    const Processor *a = one, *b = other;
    for (size_t i = 0; i < COUNT_OF(a->order); i++)
        if (a->order[i] != b->order[i])
            return a->order[i] < b->order[i] ? -1 : 1;
    return a->number - b->number;
}

// No core gets a second thread until each has one. `close` fills a package before the next.
static cpu_set_t choose(const cpu_set_t *allowed, bool spreads, unsigned workers) {
    LIST(Processor) all = {0};
    for (int number = 0; number < CPU_SETSIZE; number++) {
        if (!CPU_ISSET(number, allowed))
            continue;
        Processor next = {
            number, topology(number, "physical_package_id"), topology(number, "core_id"), {0}};
        LIST_EACH (earlier, &all) {
            next.order[0] += earlier->package == next.package && earlier->core == next.core;
            next.order[spreads ? 1 : 2] += earlier->package == next.package;
        }
        next.order[spreads ? 2 : 1] = next.package;
        LIST_ADD(&all, next);
    }
    LIST_SORT(&all, compare_processors);
    cpu_set_t chosen;
    CPU_ZERO(&chosen);
    for (size_t i = 0; i < all.count && i < workers; i++)
        CPU_SET(all.items[i].number, &chosen);
    LIST_FREE(&all);
    return chosen;
}

static void add_ranges(const cpu_set_t *set, Text *text) {
    const char *separator = ": ";
    for (int first = 0, last; first < CPU_SETSIZE; first = last + 1) {
        last = first;
        if (!CPU_ISSET(first, set))
            continue;
        while (CPU_ISSET(last + 1, set))
            last++;
        text_print(text, last > first ? "%s%d-%d" : "%s%d", separator, first, last);
        separator = ",";
    }
}

Pinning pinning_begin(const char *policy, unsigned workers) {
    Pinning pinning = {0};
    Text description = {0};
    sched_getaffinity(0, sizeof pinning.before, &pinning.before);
    cpu_set_t chosen = pinning.before;
    if (workers && strcmp(policy, "none") != 0) {
        chosen = choose(&pinning.before, strcmp(policy, "spread") == 0, workers);
        pinning.is_set = sched_setaffinity(0, sizeof chosen, &chosen) == 0;
        policy = pinning.is_set ? policy : "refused";
    }
    text_add(&description, policy);
    add_ranges(pinning.is_set ? &chosen : &pinning.before, &description);
    pinning.description = text_release(&description);
    return pinning;
}

void pinning_end(const Pinning *pinning) {
    if (pinning->is_set)
        sched_setaffinity(0, sizeof pinning->before, &pinning->before);
}
