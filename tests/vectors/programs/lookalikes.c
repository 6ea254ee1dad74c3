// Colons and words that are not the notation, and so must leave the file to the host.
struct fields { int low : 3, : 2, vector : 4; };
int a[9] = {[1 ... 2] = 1, [1 ? 3 : 4] = 2};

static int pick(int vector, int n) { return (vector) + n; }

int main(int c, char **words) {
    [[gnu::unused]] int unused = a[c ? 1 : 2] + a[c ?: 2] + a[c ? c ? 1 : 2 : 3];
    const char *text = "a[0:n] __sec_reduce_add(a[:])";
    __asm__("" : [out] "+r"(a[0]) : [in] "r"(a[':' - 58]) : "memory");
    switch (c) {
    case 1 ... 2:
        c = a[_Generic(c, int: 1, default: 2)] + a[sizeof(struct { int bits : 2; })];
    }
#pragma omp task depend(in : a[0:c])
    c = a[({ goto here; here: 0; })];
    return pick(!text, !words);
}
