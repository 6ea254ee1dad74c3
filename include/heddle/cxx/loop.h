// cilk_for, over integers, pointers and random-access iterators. Part of lowering.h.
namespace __heddle {
inline namespace __HEDDLE_LOWERED_FOR {

// How a loop counts. See __heddle_count_iterations.
struct __course {
    long __stride;
    int __direction;
    bool __is_inclusive;
    const char *__file;
    unsigned __line;
};

template <class _Counter>
struct __is_number : std::integral_constant<bool, std::is_integral<_Counter>::value ||
                                                      std::is_enum<_Counter>::value> {};

template <class _Counter, class = void> struct __can_count : __is_number<_Counter> {};
template <class _Counter>
struct __can_count<_Counter, decltype(void(std::declval<_Counter &>() += 1L))>
    : std::integral_constant<bool, !std::is_floating_point<_Counter>::value> {};

// What cannot be copied, such as an atomic, gives its number.
template <class _Type,
          class = typename std::enable_if<std::is_copy_constructible<_Type>::value>::type>
__HEDDLE_MEMBER _Type __limit_of(_Type __limit) {
    return __limit;
}
template <class _Type,
          class = typename std::enable_if<std::is_class<_Type>::value &&
                                          !std::is_copy_constructible<_Type>::value>::type>
__HEDDLE_MEMBER auto __limit_of(const _Type &__limit) -> decltype(+__limit) {
    return +__limit;
}

template <class _Counter, class _Limit>
__HEDDLE_MEMBER unsigned long __distance(const _Counter &__first, const _Limit &__limit,
                                         __course __how, std::true_type) {
    typedef decltype(+__first + +__limit) _Common;
    if (!std::is_floating_point<_Common>::value)
        return (unsigned long)(_Common)__limit - (unsigned long)(_Common)__first;
    long __whole = (long)__limit;
    bool __rounds_up = (__how.__direction > 0) != __how.__is_inclusive;
    return (unsigned long)(__whole + (__rounds_up ? __whole < __limit : -(__whole > __limit)) -
                           (long)__first);
}

template <class _Counter, class _Limit>
__HEDDLE_MEMBER unsigned long __distance(const _Counter &__first, const _Limit &__limit, __course,
                                         std::false_type) {
    return (unsigned long)(__limit - __first);
}

template <class _Counter>
__HEDDLE_MEMBER _Counter __advance(const _Counter &__first, unsigned long __steps, long __stride,
                                   std::true_type) {
    return (_Counter)((unsigned long)__first + __steps * (unsigned long)__stride);
}

template <class _Counter>
__HEDDLE_MEMBER _Counter __advance(_Counter __first, unsigned long __steps, long __stride,
                                   std::false_type) {
    __first += (long)__steps * __stride;
    return __first;
}

// `_Unit` is the stride if that is known to be 1 or -1, and otherwise 0.
template <int _Unit, class _Counter, class _Body> struct __loop {
    const _Counter &__first;
    long __stride;
    const _Body &__body;
    unsigned long __failed; // where the first piece that has thrown begins
    __heddle_thrown *__thrown;
    bool __is_locked;

    // The pieces that are later than one which has thrown need not run.
    __attribute__((__noinline__, __cold__)) void __fail(unsigned long __low,
                                                        __heddle_thrown *__own) {
        while (__atomic_test_and_set(&__is_locked, __ATOMIC_ACQUIRE))
            continue;
        if (__low < __atomic_load_n(&__failed, __ATOMIC_RELAXED)) {
            std::swap(__thrown, __own);
            __atomic_store_n(&__failed, __low, __ATOMIC_RELAXED);
        }
        __atomic_clear(&__is_locked, __ATOMIC_RELEASE);
        delete static_cast<__exception *>(__own);
    }

    static __HEDDLE_MEMBER void __iterate(const _Body &__own, _Counter __counter) {
#if defined(__HEDDLE_EVENTS__) && defined(__cilksan__)
        __heddle_on_iteration(__builtin_dwarf_cfa());
#endif
        __own(__counter, __task());
    }

    // In this form, the host sees an ordinary counted loop.
    __HEDDLE_MEMBER void __run(const _Body &__own, unsigned long __low, unsigned long __high,
                               std::true_type) const {
        const _Counter __end = __advance(__first, __high, _Unit, std::true_type());
        for (_Counter __counter = __advance(__first, __low, _Unit, std::true_type());
             __counter != __end; __counter += _Unit)
            __iterate(__own, __counter);
    }

    __HEDDLE_MEMBER void __run(const _Body &__own, unsigned long __low, unsigned long __high,
                               std::false_type) const {
        const _Counter __start = __first;
        const long __step = _Unit ? _Unit : __stride;
        for (unsigned long __index = __low; __index < __high; __index++)
            __iterate(__own, __advance(__start, __index, __step, __is_number<_Counter>()));
    }

    static void __heddle_loop_piece(void *__given, unsigned long __low, unsigned long __high) {
        __loop &__all = *static_cast<__loop *>(__given);
        if (__low > __atomic_load_n(&__all.__failed, __ATOMIC_RELAXED))
            return;
        const _Body __own = __all.__body;
        __HEDDLE_TRY {
            __all.__run(__own, __low, __high, std::integral_constant < bool,
                        _Unit &&std::is_integral<_Counter>::value &&
                            sizeof(_Counter) >= sizeof(int) > ());
        }
        __HEDDLE_CATCH_ALL {
            __all.__fail(__low, __capture());
        }
    }
};

// `holds` says whether the condition does at first. Returns the number of iterations.
template <int _Unit, class _Counter, class _Limit, class _Body>
__HEDDLE_MEMBER unsigned long __for(const __heddle_site *__site, long __grain,
                                    const _Counter &__first, const _Limit &__limit, bool __holds,
                                    __course __how, const _Body &__body) {
    if (!__holds)
        return 0;
    unsigned long __count = __heddle_count_iterations(
        __distance(__first, __limit, __how, __is_number<_Counter>()), __how.__stride,
        __how.__direction, __how.__is_inclusive,
        __is_number<_Counter>::value ? sizeof __first : sizeof(long), __how.__file, __how.__line);
    __loop<_Unit, _Counter, _Body> __all = {__first, __how.__stride, __body, -1UL, nullptr, false};
#ifdef __HEDDLE_EVENTS__
    __heddle_on_loop(__all.__heddle_loop_piece, &__all, __count, __grain > 0 ? __grain : 0, __site);
#else
    (void)__site;
    __heddle_loop(__all.__heddle_loop_piece, &__all, __count, __grain > 0 ? __grain : 0);
#endif
    if (__all.__thrown)
        __raise(__all.__thrown);
    return __count;
}

// A counter that was declared before its loop ends with its serial value.
template <class _Counter>
__HEDDLE_MEMBER void __finish(_Counter &__counter, unsigned long __count, long __stride) {
    __counter = __advance(__counter, __count, __stride, __is_number<_Counter>());
}

// The ends of a range, found as a range-based `for` finds them.
template <class _Type, unsigned long _Count>
__HEDDLE_MEMBER _Type *__begin_of(_Type (&__array)[_Count], int) {
    return __array;
}
template <class _Type, unsigned long _Count>
__HEDDLE_MEMBER _Type *__end_of(_Type (&__array)[_Count], int) {
    return __array + _Count;
}
template <class _Range>
__HEDDLE_MEMBER auto __begin_of(_Range &__range, int) -> decltype(__range.begin()) {
    return __range.begin();
}
template <class _Range>
__HEDDLE_MEMBER auto __end_of(_Range &__range, int) -> decltype(__range.end()) {
    return __range.end();
}
template <class _Range>
__HEDDLE_MEMBER auto __begin_of(_Range &__range, long) -> decltype(begin(__range)) {
    return begin(__range);
}
template <class _Range>
__HEDDLE_MEMBER auto __end_of(_Range &__range, long) -> decltype(end(__range)) {
    return end(__range);
}

} // namespace __HEDDLE_LOWERED_FOR
} // namespace __heddle
