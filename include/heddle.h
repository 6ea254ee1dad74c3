/* Names a part of a program, so that it has a row in the profile and a bar in the trace.
 *
 *     heddle_region_begin("forces");
 *     compute_forces(bodies);
 *     heddle_region_end("forces");
 *
 * Regions may nest and overlap. A tool's window may be some visits to one. In a build for no tool
 * the calls do nothing. */
#ifndef HEDDLE_H
#define HEDDLE_H

#if defined(__HEDDLE_PROFILE__) || defined(__HEDDLE_TRACE__)

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((__visibility__("default"))) void __heddle_on_named_begin(const char *__name,
                                                                        const char *__file,
                                                                        unsigned __line,
                                                                        const char *__function);
__attribute__((__visibility__("default"))) void __heddle_on_named_end(const char *__name);
#ifdef __cplusplus
}
#endif

#define heddle_region_begin(name)                                                                  \
    __heddle_on_named_begin(name, __FILE__, __LINE__, __extension__ __FUNCTION__)
#define heddle_region_end(name) __heddle_on_named_end(name)

#elif defined(__HEDDLE_WINDOW__)

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((__visibility__("default"))) void __heddle_on_window_begin(const char *__name);
__attribute__((__visibility__("default"))) void __heddle_on_window_end(const char *__name);
#ifdef __cplusplus
}
#endif

#define heddle_region_begin(name) __heddle_on_window_begin(name)
#define heddle_region_end(name) __heddle_on_window_end(name)

#else

static __inline__ __attribute__((__unused__)) void heddle_region_begin(const char *__name) {
    (void)__name;
}
static __inline__ __attribute__((__unused__)) void heddle_region_end(const char *__name) {
    (void)__name;
}

#endif
#endif
