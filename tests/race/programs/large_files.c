// With 64-bit offsets, glibc's headers give pread and pwrite other names.
#define _FILE_OFFSET_BITS 64
#include <cilk/cilk.h>
#include <fcntl.h>
#include <unistd.h>

long word;

static long fill(int file) {
    return pread(file, &word, sizeof word, 0); // race word: write
}

int main(void) {
    int file = open("/dev/zero", O_RDWR);
    cilk_spawn fill(file);
    return pwrite(file, &word, sizeof word, 0) < 0; // race word: read
}
