// A league of teams, and then a serial phase.
#include <unistd.h>

int main(void) {
#pragma omp teams num_teams(2)
    usleep(1000);
    return usleep(300000);
}
