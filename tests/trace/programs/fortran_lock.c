// Calls the names that gfortran does.
void omp_init_lock_(int *lock), omp_set_lock_(int *lock), omp_unset_lock_(int *lock);

int main(void) {
    int lock;
    omp_init_lock_(&lock);
#pragma omp parallel num_threads(2)
    {
        omp_set_lock_(&lock); // trace: lock
        omp_unset_lock_(&lock);
    }
    return 0;
}
