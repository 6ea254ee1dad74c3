// Each program states what it expects beside the line, and exits with 1 if that is not so.
#include <stdio.h>
#include <stdlib.h>

static void check(int holds, int line, long index) {
    if (!holds) {
        fprintf(stderr, "line %d fails, at i = %ld\n", line, index);
        exit(1);
    }
}

#define EXPECT(condition) check(condition, __LINE__, 0)
// The loop written out.
#define EACH(count, condition) \
    do { for (int i = 0; i < (count); i++) check(condition, __LINE__, i); } while (0)
