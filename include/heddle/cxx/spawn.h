// Spawns. Part of lowering.h.
//
// `call` is a lambda that makes the user's call from its operands, and `probe` one whose type says
// whether it could. With operands that fit in registers, a spawn is as in C. Otherwise it is late:
// a helper evaluates or moves them on the child's side of the stack, where temporaries last as long
// as the child, and only then lets the continuation be stolen.
namespace __heddle {
inline namespace __HEDDLE_LOWERED_FOR {

struct __launcher {
    const void *__context; // the continuation; or, for the tools, the site
    void *__handle;
    bool __has_started;

    template <class... _Held, class _Call>
    __HEDDLE_MEMBER void __start(__list<_Held...>, _Call __call,
                                 typename _Held::__stored... __operands) {
        __has_started = true;
#ifdef __HEDDLE_EVENTS__
        __handle = __heddle_on_spawn(__handle, static_cast<const __heddle_site *>(__context));
#else
        __heddle_push(__context);
#endif
        __call(static_cast<typename _Held::__passed>(__operands)...);
    }

    template <class _Hints, class _Probe, class _Call, class... _Operands>
    __HEDDLE_MEMBER void __run(_Hints, _Probe, _Call __call, _Operands &&...__operands) {
        __start(__plan_for<_Hints, false, _Probe, _Operands...>(), __call,
                static_cast<_Operands &&>(__operands)...);
    }
};

// An exception from before the start is the parent's own.
template <class _Evaluate>
__HEDDLE_MEMBER __heddle_thrown *__evaluate(_Evaluate &__operands, __launcher &__child) {
    __HEDDLE_TRY {
        __operands(__child);
    }
    __HEDDLE_CATCH_ALL {
        if (!__child.__has_started)
            __HEDDLE_RETHROW;
        return __capture();
    }
    return nullptr;
}

#ifdef __HEDDLE_EVENTS__

struct __outcome {
    void *__handle;
    __heddle_thrown *__thrown;
};

// The tools know a helper by its name.
template <class _Evaluate>
__attribute__((__noinline__)) __outcome
__heddle_spawn_helper(void *__handle, const __heddle_site *__site, _Evaluate &__operands) {
    __launcher __child = {__site, __handle, false};
    __heddle_thrown *__thrown = __evaluate(__operands, __child);
    __heddle_on_spawn_end(__handle = __child.__handle);
    return {__handle, __thrown};
}

template <class _Evaluate>
__HEDDLE_MEMBER void __spawn_late(__region &__parent, const __heddle_site *__site,
                                  _Evaluate __operands) {
    __outcome __child =
        __heddle_spawn_helper(__parent.__is_open ? __parent.__frame : nullptr, __site, __operands);
    __parent.__frame = __child.__handle;
    __parent.__is_open = true;
    if (__child.__thrown) {
        __parent.__thrown = __child.__thrown;
        __parent.__sync(__parent.__end);
    }
}

#else

// If the continuation was not stolen, it gets the exception at once, as in the serial elision.
__attribute__((__noinline__, __cold__, __noreturn__)) inline void
__leave_with(__heddle_thrown *__thrown) {
    if (!__heddle_pop_quickly() && __heddle_child_return(0) & __heddle_child_detached) {
        __heddle_child_threw(__thrown);
        __heddle_child_leave(0);
    }
    __raise(__thrown);
}

template <class _Evaluate>
void __heddle_spawn_helper(const void *__continuation, void *__operands) {
    __launcher __child = {__continuation, nullptr, false};
    if (__heddle_thrown *__thrown = __evaluate(*static_cast<_Evaluate *>(__operands), __child))
        __leave_with(__thrown);
    __heddle_pop();
}

template <class _Call, class... _Held>
__attribute__((__noinline__)) void __heddle_spawn_quickly(void *, _Call __call,
                                                          typename _Held::__stored... __operands) {
    __heddle_thrown *__thrown = nullptr;
    __heddle_publish();
    __HEDDLE_TRY {
        __call(static_cast<typename _Held::__passed>(__operands)...);
    }
    __HEDDLE_CATCH_ALL {
        __thrown = __capture();
    }
    if (__thrown)
        __leave_with(__thrown);
    __heddle_pop();
}

template <class _Evaluate>
__HEDDLE_MEMBER void __spawn_late(__region &__parent, const __heddle_site *, _Evaluate __operands) {
    __parent.__open();
    __heddle_spawn_late(__heddle_spawn_helper<_Evaluate>, &__operands);
}

template <class... _Held, class _Call, class... _Operands>
__HEDDLE_MEMBER void __spawn_as(std::true_type, __list<_Held...>, __region &__parent,
                                const __heddle_site *, _Call __call, _Operands &&...__operands) {
    void (*__helper)(void *, _Call, typename _Held::__stored...) =
        __heddle_spawn_quickly<_Call, _Held...>;
    __parent.__open();
    reinterpret_cast<decltype(__helper)>(__heddle_spawn)(reinterpret_cast<void *>(__helper), __call,
                                                         static_cast<_Operands &&>(__operands)...);
}

#endif

template <class _Plan, class _Call, class... _Operands>
__HEDDLE_MEMBER void __spawn_as(std::false_type, _Plan, __region &__parent,
                                const __heddle_site *__site, _Call __call,
                                _Operands &&...__operands) {
    __spawn_late(
        __parent, __site, [&](__launcher & __child) __attribute__((__always_inline__)) {
            __child.__start(_Plan(), __call, static_cast<_Operands &&>(__operands)...);
        });
}

template <class _Call, class _Plan> struct __is_quick : std::false_type {};
#ifndef __HEDDLE_EVENTS__
template <class _Call, class... _Held>
struct __is_quick<_Call, __list<_Held...>>
    : std::is_same<__numbers<sizeof(_Call) <= 16, _Held::__is_light...>,
                   __numbers<1, (sizeof(_Held *) > 0)...>> {};
#endif

// For operands that the parent has evaluated.
template <class _Hints, class _Probe, class _Call, class... _Operands>
__HEDDLE_MEMBER void __spawn(__region &__parent, const __heddle_site *__site, _Hints, _Probe,
                             _Call __call, _Operands &&...__operands) {
    typedef __plan_for<_Hints, true, _Probe, _Operands...> _Plan;
    __spawn_as(std::integral_constant<bool, __is_quick<_Call, _Plan>::value>(), _Plan(), __parent,
               __site, __call, static_cast<_Operands &&>(__operands)...);
}

} // namespace __HEDDLE_LOWERED_FOR
} // namespace __heddle
