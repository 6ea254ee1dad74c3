// What only the host can know is still told at the user's line.
enum { FOUR = 4, FIVE };
int a[FOUR], b[FIVE];

void f(void) {
    a[:] = b[:];            // error: must have the same length
    a[0:2.5] = 0;           // error: invalid operands
    a[:] = missing + 1;     // error: missing
}
