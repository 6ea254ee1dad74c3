/* What Cilk is lowered to for an analysis tool: the program runs on one thread in its serial order,
 * and calls runtime/events at each construct. Part of heddle/abi.h.
 *
 * A region is the spawns that one sync waits for. Each function body and each cilk_scope keeps a
 * handle to its own, NULL while nothing is outstanding:
 *
 *     static noinline void *helper(void *region, int *receiver, int n) {
 *         region = __heddle_on_spawn(region, &site);
 *         *receiver = fib(n);
 *         __heddle_on_spawn_end(region);
 *         return region;
 *     }
 *     region = helper(region, &x, n - 1);
 *     if (region) { __heddle_on_sync(region, &site); region = 0; }
 */
#ifndef __HEDDLE_EVENTS_H
#define __HEDDLE_EVENTS_H

enum __heddle_site_kind {
    __heddle_site_spawn,
    __heddle_site_loop,
    __heddle_site_sync,
    __heddle_site_implicit_sync, /* the end of a function or cilk_scope, or a jump out of one */
    /* A combined construct has one site, of its innermost kind. The callee is the directive. */
    __heddle_site_omp_parallel,
    __heddle_site_omp_loop,
    __heddle_site_omp_simd,
    __heddle_site_omp_sections,
    __heddle_site_omp_single,
    __heddle_site_omp_task,
    __heddle_site_omp_taskloop,
    __heddle_site_omp_teams,
    __heddle_site_omp_distribute,
    __heddle_site_omp_ignored /* a parallel directive in a file that is built without -fopenmp */
};

/* Every site of a program, reached or not, is in the section `heddle_sites`. */
struct __heddle_site {
    const char *__file;
    const char *__function;
    const char *__callee; /* as written; NULL for a spawned statement, a loop or a sync */
    unsigned __line;
    unsigned __kind;
};

#ifndef __HEDDLE_SERIAL__

/* The child starts: its receiver and arguments have been evaluated. Returns the region, which is a
 * new one if `region` is NULL. */
__HEDDLE_EXPORT void *__heddle_on_spawn(void *__region, const struct __heddle_site *);
/* The child has stored its result. What follows is the continuation. */
__HEDDLE_EXPORT void __heddle_on_spawn_end(void *__region);
/* All of the region's children join, and the region ends. */
__HEDDLE_EXPORT void __heddle_on_sync(void *__region, const struct __heddle_site *);
/* Runs a whole cilk_for. `grain` is the user's grain size, or 0. */
__HEDDLE_EXPORT void __heddle_on_loop(__heddle_loop_body *, void *__captures, unsigned long __count,
                                      unsigned long __grain, const struct __heddle_site *);

/* Cilk-5: the rest of this child, up to __heddle_on_spawn_end, is an inlet. It excludes the
 * region's other inlets and the procedure's own code (with what that calls), but not its other
 * children. `x += spawn f()` is one; a plain `x = spawn f()` is not. */
__HEDDLE_EXPORT void __heddle_on_inlet(void *__region);

/* For the race checker, whose loops are one task each: an iteration begins. Its variables lie below
 * `frame_top`. */
__HEDDLE_EXPORT void __heddle_on_iteration(void *__frame_top);
/* For the race checker: an access that the host does not instrument. */
__HEDDLE_EXPORT void __heddle_on_read(const volatile void *__address, unsigned long __size);
__HEDDLE_EXPORT void __heddle_on_write(const volatile void *__address, unsigned long __size);

#else /* The serial elision of a .cilk file, whose inlets no macro can elide. */

__HEDDLE_INLINE void *__heddle_on_spawn(void *__region, const struct __heddle_site *__site) {
    (void)__site;
    return __region;
}
__HEDDLE_INLINE void __heddle_on_spawn_end(void *__region) {
    (void)__region;
}
__HEDDLE_INLINE void __heddle_on_sync(void *__region, const struct __heddle_site *__site) {
    (void)__region, (void)__site;
}
__HEDDLE_INLINE void __heddle_on_loop(__heddle_loop_body *__body, void *__captures,
                                      unsigned long __count, unsigned long __grain,
                                      const struct __heddle_site *__site) {
    (void)__grain, (void)__site;
    __body(__captures, 0, __count);
}
__HEDDLE_INLINE void __heddle_on_inlet(void *__region) {
    (void)__region;
}

#endif
#endif
