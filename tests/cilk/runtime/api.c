// The number of workers changes between phases, and idle ones sleep.
#include "../steal.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

// Counts the process's threads, or those of them that are not asleep.
static int threads(int only_running) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *task; (task = readdir(tasks));) {
        char path[300], state = 0;
        snprintf(path, sizeof path, "/proc/self/task/%s/stat", task->d_name);
        FILE *stat = task->d_name[0] == '.' ? NULL : fopen(path, "r");
        if (!stat)
            continue;
        count += fscanf(stat, "%*d (%*[^)]) %c", &state) == 1 && (!only_running || state == 'R');
        fclose(stat);
    }
    closedir(tasks);
    return count;
}

// One sighting is enough: a sleeper wakes for a moment after each of its first naps.
static int settles_at(int only_running, int expected) {
    for (int tries = 0; tries < 5000; tries++) {
        if (threads(only_running) == expected)
            return 1;
        usleep(2000);
    }
    return 0;
}

int main(void) {
    int others = threads(0) - 1; // an emulator's
    printf("%d %d,", __cilkrts_get_nworkers(), __cilkrts_running_on_workers());
    const char *counts[] = {"3", "1", "6"};
    for (int phase = 0; phase < 3; phase++) {
        int status = __cilkrts_set_param("nworkers", counts[phase]), stray = 0, late = 0;
        int workers = __cilkrts_get_nworkers();
        cilk_for (int i = 0; i < 1000; i++) {
            if (__cilkrts_get_worker_number() >= workers)
                stray = 1;
            if (i == 0)
                late = __cilkrts_set_param("nworkers", "2");
        }
        printf(" %d %d %d %d %d %d,", status, workers, stray, late,
               settles_at(0, others + workers), settles_at(1, 1));
    }
    __cilkrts_end_cilk();
    printf(" %d %d %d %d", settles_at(0, others + 1), __cilkrts_set_param("colour", "1"),
           __cilkrts_set_param("nworkers", "-1"), __cilkrts_set_param("nworkers", "many"));
}
