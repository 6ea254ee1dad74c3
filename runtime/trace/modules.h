// The program's executable and libraries: whose code an address is, and where the real functions
// are.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Tells the recorder of each, for a new image.
void modules_announce_all(void);
void modules_announce_after_fork(void);
// The site to record for a call from here. It is 0 if the call is not to be recorded at all, as
// when an OpenMP runtime takes a lock of its own.
uintptr_t modules_site_of(const void *address);
// The same for a call that the C++ library may have made for the user. `frame` is the callee's.
uintptr_t modules_user_site_of(const void *address, void *const *frame);
// The function that one of ours stands in front of. It ends the program if there is none.
void *modules_find_real(const char *name);

#define CALLER modules_site_of(__builtin_return_address(0))
#define USER_CALLER modules_user_site_of(__builtin_return_address(0), __builtin_frame_address(0))

#define REAL_AS(type, name)                                                                        \
    ({                                                                                             \
        static void *_Atomic found_;                                                               \
        void *real_ = found_;                                                                      \
        if (!real_)                                                                                \
            found_ = real_ = modules_find_real(#name);                                             \
        (type) real_;                                                                              \
    })
#define REAL(name) REAL_AS(__typeof__(&name), name)
