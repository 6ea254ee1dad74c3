// See src/front/fortran/mark_memory.c.
#include <stdlib.h>

void __heddle_end_program(long status);

void __heddle_end_program(long status) {
    exit((int)status);
}
