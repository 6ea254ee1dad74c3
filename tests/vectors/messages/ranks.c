int a[8], b[8], grid[8][8], x, *p;
int f(int);

void ranks(void) {
    a[:] = grid[:][:];                    // error: rank 2, and the one before it has rank 1
    grid[:][:] = grid[:][:] + a[:];       // error: rank 1, and the one before it has rank 2
    x = a[:];                             // error: assigned to a scalar must be one value
    x += f(a[:]);                         // error: __sec_reduce_add makes one value
    a[b[:]:2] = 0;                        // error: start, length or stride must be one value
    p[:] = 0;                             // error: needs an array of known length
    a[:] = _Cilk_spawn f(b[0]);           // error: a spawn cannot stand among sections
}

int places(void) {
    int y = a[:];                         // error: an initial value must be one value
    while (a[:]) {}                       // error: a loop's condition or step
    switch (a[:]) {}                      // error: this must be one value
    return a[0:y];                        // error: what a function returns
}

void reductions(void) {
    x = __sec_reduce_add(x);              // error: needs a section here
    x = __sec_reduce_max_ind(grid[:][:]); // error: needs a section of rank 1
    x = __sec_reduce(a[:], f);            // error: takes 3 arguments
    a[:] = __sec_implicit_index(x);       // error: the number of a dimension
    x = __sec_implicit_index(0);          // error: no section to count
}

int sum = __sec_reduce_add(a[:]);         // error: only in a function's body

void masks(void) {
    if (a[:]) x++;                        // error: rank 0, under a condition of rank 1
    if (a[:]) {} else grid[:][:] = 0;     // error: rank 2, under a condition of rank 1
    if (a[:]) return;                     // error: only expressions, blocks and other ifs
}

void no_start(void) { a[:3] = 0; }        // error: expected the section's start
void no_length(void) { a[1:] = 0; }       // error: expected the section's length
