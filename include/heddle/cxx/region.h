// The spawns that one sync waits for, and their exceptions. Part of lowering.h.
//
// A region is a local whose address does not escape, so the compiler works out its flags, and a
// spawn and a sync cost what they do in C.
#ifdef __cpp_exceptions
#define __HEDDLE_TRY try
#define __HEDDLE_CATCH_ALL catch (...)
#define __HEDDLE_RETHROW throw
#else
#define __HEDDLE_TRY if (true)
#define __HEDDLE_CATCH_ALL else
#define __HEDDLE_RETHROW __builtin_trap()
#endif

#ifdef __HEDDLE_EVENTS__
struct __heddle_thrown {
    __heddle_thrown *__next;
};
#define __HEDDLE_LOWERED_FOR __for_events
#else
struct __heddle_site;
#define __HEDDLE_LOWERED_FOR __for_scheduler
#endif

namespace __heddle {
inline namespace __HEDDLE_LOWERED_FOR {

struct __exception : __heddle_thrown {
    std::exception_ptr __pointer;
};

// The exception that is being handled. A thread's cancellation cannot be kept, and goes on.
__attribute__((__noinline__, __cold__)) inline __heddle_thrown *__capture() {
    std::exception_ptr __pointer = std::current_exception();
    if (!__pointer)
        __HEDDLE_RETHROW;
    __exception *__kept = new __exception();
    __kept->__pointer = __pointer;
    return __kept;
}

// Throws the first, and drops the others.
__attribute__((__noinline__, __cold__, __noreturn__)) inline void __raise(__heddle_thrown *__list) {
    std::exception_ptr __first = static_cast<__exception *>(__list)->__pointer;
    for (__heddle_thrown *__next; __list; __list = __next) {
        __next = __list->__next;
        delete static_cast<__exception *>(__list);
    }
    std::rethrow_exception(__first);
}

// One of the two has an exception.
__attribute__((__noinline__, __cold__, __returns_nonnull__)) inline __heddle_thrown *
__append(__heddle_thrown *__list, __heddle_thrown *__later) {
    __heddle_thrown **__end = &__list;
    while (*__end)
        __end = &(*__end)->__next;
    *__end = __later;
    return __list;
}

// Adds the exception that is being handled to `__list`, or lets it go on if it need not wait.
__attribute__((__noinline__, __cold__, __returns_nonnull__)) inline __heddle_thrown *
__defer(__heddle_thrown *__list, bool __has_children) {
    if (!__list && !__has_children)
        __HEDDLE_RETHROW;
    if (!__has_children)
        return __append(__list, __capture());
    // Nothing may unwind past the children, not even a failure to keep this.
    return [=]() noexcept { return __append(__list, __capture()); }();
}

__attribute__((__noinline__, __cold__)) inline bool __is_unwinding() {
#ifdef __cpp_lib_uncaught_exceptions
    return std::uncaught_exceptions() > 0;
#else
    return std::uncaught_exception();
#endif
}

struct __region {
    void *__frame;               // for the tools, the handle of heddle/events.h instead
    const __heddle_site *__end;  // of its implicit sync
    bool __is_nested, __is_open; // within another of the same frame; it may have children
    __heddle_thrown *__thrown;

    __HEDDLE_MEMBER __region(void *__given, bool __nested, const __heddle_site *__site)
        : __frame(__given), __end(__site), __is_nested(__nested), __is_open(false),
          __thrown(nullptr) {}

    // It ends outside the handler that __keep is called from, so no exception is in flight.
    __HEDDLE_MEMBER ~__region() noexcept(false) {
        __sync(__end);
    }

#ifdef __HEDDLE_EVENTS__
    __HEDDLE_MEMBER bool __must_wait() const {
        return __is_open;
    }

    __HEDDLE_MEMBER bool __asks_the_frame() const {
        return false;
    }

    __HEDDLE_MEMBER void __join(const __heddle_site *__site) {
        if (__is_open)
            __heddle_on_sync(__frame, __site);
        __is_open = false;
    }
#else
    __HEDDLE_MEMBER void __open() {
        if (__is_nested && !__is_open)
            __heddle_scope(__frame);
        __is_open = true;
    }

    __HEDDLE_MEMBER bool __must_wait() const {
        return __is_open && __heddle_is_stolen(__builtin_frame_address(0));
    }

    // Whether __must_wait is right even if the region is taken to be open when it is not.
    __HEDDLE_MEMBER bool __asks_the_frame() const {
        return !__is_nested;
    }

    __HEDDLE_MEMBER void __join(const __heddle_site *) {
        if (__builtin_expect(__must_wait(), 0)) {
            __heddle_join();
            if (__heddle_thrown *__earlier = __heddle_take_thrown())
                __thrown = __append(__earlier, __thrown);
        }
        __is_open = false;
    }
#endif

    __HEDDLE_MEMBER void __sync(const __heddle_site *__site) {
        __join(__site);
        if (__heddle_thrown *__list = __thrown) {
            __thrown = nullptr;
            __raise(__list);
        }
    }

    // In a handler for all. The continuation's exception is later than any child's. The region is
    // empty during the call, or its state would take registers that every call must save.
    __HEDDLE_MEMBER void __keep() {
        const bool __has_children = __must_wait();
        __heddle_thrown *const __earlier = __thrown;
        __is_open = false;
        __thrown = nullptr;
        __thrown = __defer(__earlier, __has_children);
        __is_open = __asks_the_frame() || __has_children;
    }
};

// Waits for the children once a return has its value, and before the locals go.
struct __joiner {
    __region &__of;
    __HEDDLE_MEMBER ~__joiner() {
        __of.__join(__of.__end);
    }
};

// Waits for them before an exception destroys the locals that were declared before this.
struct __guard {
    __region &__of;
    __HEDDLE_MEMBER ~__guard() {
        if (__of.__must_wait() && __is_unwinding())
            __of.__join(__of.__end);
    }
};

} // namespace __HEDDLE_LOWERED_FOR
} // namespace __heddle
