// How a child holds the operands of its call. Part of lowering.h.
//
// An argument that is passed by value must be copied before the continuation can change it, and one
// that is passed by reference must not be. The front end gives a hint for each, from the
// declarations of the callee's name:
//
//     V  by value      C  by const reference      R  by another reference
//     U  unknown       F  it is the callee        -N  as parameter N, from 1, of that callee
//
// Where members of several classes have the name, 256 * N + H stands for parameter N of the
// object's own member, or for the hint H if that member has no single signature.
namespace __heddle {

// Marks a lambda that the user wrote as a statement.
struct __task {};

template <class... _Types> struct __list {};
template <int... _Numbers> struct __numbers {};

template <int _Count, int... _Rest>
struct __count_to : __count_to<_Count - 1, _Count - 1, _Rest...> {};
template <int... _Rest> struct __count_to<0, _Rest...> { typedef __numbers<_Rest...> type; };

template <class _Type>
using __bare = typename std::remove_cv<typename std::remove_reference<_Type>::type>::type;
template <bool _If, class _Then, class _Else>
using __choose = typename std::conditional<_If, _Then, _Else>::type;

// A scalar is read here, so that it may be a bit-field, or a constant with no definition.
template <class _Type, class = typename std::enable_if<std::is_scalar<_Type>::value>::type>
__HEDDLE_MEMBER _Type __read(_Type __value) {
    return __value;
}
template <class _Type, class = typename std::enable_if<
                           !std::is_scalar<typename std::decay<_Type>::type>::value>::type>
__HEDDLE_MEMBER _Type &&__read(_Type &&__value) {
    return static_cast<_Type &&>(__value);
}

// The pointer that `->` comes to.
template <class _Type> __HEDDLE_MEMBER _Type *__arrow(_Type *__pointer) {
    return __pointer;
}
template <class _Type, class = void> struct __pointee {};
template <class _Type> struct __pointee<_Type *> { typedef _Type *type; };
template <class _Type>
struct __pointee<_Type, decltype(void(std::declval<_Type &>().operator->()))>
    : __pointee<__bare<decltype(std::declval<_Type &>().operator->())>> {};
template <class _Type, class = decltype(std::declval<_Type &>().operator->())>
__HEDDLE_MEMBER typename __pointee<typename std::remove_reference<_Type>::type>::type
__arrow(_Type &&__smart) {
    return __arrow(__smart.operator->());
}

template <class _Result, class... _Types> __list<_Types...> __parameters_of(_Result (*)(_Types...));
template <class _Result, class _Class, class... _Types>
__list<_Types...> __parameters_of(_Result (_Class::*)(_Types...));
template <class _Result, class _Class, class... _Types>
__list<_Types...> __parameters_of(_Result (_Class::*)(_Types...) const);
template <class _Result, class _Class, class... _Types>
__list<_Types...> __parameters_of(_Result (_Class::*)(_Types...) &);
template <class _Result, class _Class, class... _Types>
__list<_Types...> __parameters_of(_Result (_Class::*)(_Types...) const &);
template <class _Type> auto __signature(int) -> decltype(__parameters_of(&_Type::operator()));
template <class _Type> auto __signature(long) -> decltype(__parameters_of(std::declval<_Type &>()));
template <class _Type> __list<> __signature(...);

template <int _Number, class _List>
struct __hint_of_parameter : std::integral_constant<int, 'U'> {};
template <int _Number, class _First, class... _Rest>
struct __hint_of_parameter<_Number, __list<_First, _Rest...>>
    : __choose<
          (_Number > 1), __hint_of_parameter<_Number - 1, __list<_Rest...>>,
          std::integral_constant<
              int, !std::is_reference<_First>::value                                    ? 'V'
                   : std::is_const<typename std::remove_reference<_First>::type>::value ? 'C'
                                                                                        : 'R'>> {};

template <class _Hints, class _Operands> struct __callee { typedef int type; };
template <int _Hint, int... _Hints, class _First, class... _Rest>
struct __callee<__numbers<_Hint, _Hints...>, __list<_First, _Rest...>> {
    typedef __choose<_Hint == 'F', __bare<_First>,
                     typename __callee<__numbers<_Hints...>, __list<_Rest...>>::type>
        type;
};

// The last hint stands for all the operands that are left, as in a pack.
constexpr int __hint_at(int, int __only) {
    return __only;
}
template <class... _Rest>
constexpr int __hint_at(int __index, int __first, int __second, _Rest... __rest) {
    return __index ? __hint_at(__index - 1, __second, __rest...) : __first;
}

template <int _Hint, class _Callee, bool = (_Hint < 0)>
struct __settled : std::integral_constant<int, _Hint> {};
template <int _Hint, class _Callee>
struct __settled<_Hint, _Callee, true>
    : __hint_of_parameter<-_Hint, decltype(__signature<_Callee>(0))> {};

// Whether the call would take an rvalue in one place. If not, a copy will not do there.
template <class _Probe, int _Index, class _Indices, class _Operands, class = void>
struct __takes_rvalue : std::false_type {};
template <class _Probe, int _Index, int... _Indices, class... _Operands>
struct __takes_rvalue<
    _Probe, _Index, __numbers<_Indices...>, __list<_Operands...>,
    decltype(void(std::declval<_Probe &>()(
        std::declval<__choose<_Indices == _Index, __bare<_Operands>, _Operands>>()...)))>
    : std::true_type {};

// These are lazy, since a type may be incomplete.
template <class _First, class _Second>
struct __both : __choose<_First::value, _Second, std::false_type> {};
template <class _Type>
struct __is_object : std::integral_constant<bool, !std::is_array<_Type>::value &&
                                                      !std::is_function<_Type>::value>{};
template <class _Type, class = void> struct __is_complete : std::false_type {};
template <class _Type>
struct __is_complete<_Type, decltype(void(sizeof(_Type)))> : std::true_type {};
template <class _Type>
struct __fits_registers
    : std::integral_constant<bool,
                             sizeof(_Type) <= 16 && std::is_trivially_copyable<_Type>::value> {};

template <int _Hint, class _Type, class _TakesRvalue>
struct __copies_lvalue
    : __choose<
          std::is_scalar<_Type>::value && _Hint != 'R' && _Hint != 'U', std::true_type,
          __both<
              std::integral_constant<bool, _Hint == 'V' || _Hint == 'U'>,
              __both<__is_object<_Type>,
                     __both<__is_complete<_Type>,
                            __both<__choose<_Hint == 'U', __fits_registers<_Type>, std::true_type>,
                                   __both<std::is_copy_constructible<_Type>, _TakesRvalue>>>>>> {};

struct __unknown;
template <int _Index, class _List> struct __type_at { typedef __unknown type; };
template <int _Index, class _First, class... _Rest>
struct __type_at<_Index, __list<_First, _Rest...>>
    : __choose<_Index == 0, std::enable_if<true, _First>, __type_at<_Index - 1, __list<_Rest...>>> {
};

// A reference that can name the operand itself needs no new object.
template <class _Parameter, class _Operand>
struct __makes_object
    : std::integral_constant<
          bool, std::is_convertible<_Operand, _Parameter>::value &&
                    !(std::is_reference<_Parameter>::value &&
                      std::is_convertible<_Operand, const volatile __bare<_Parameter> &>::value)> {
};

// The conversion of another scalar reads nothing else, and might keep the address of a temporary.
template <class _Parameter, class _Operand, class _Type = typename std::decay<_Operand>::type>
struct __needs_conversion
    : __both<
          std::integral_constant<bool,
                                 !std::is_same<__bare<_Parameter>, _Type>::value &&
                                     (std::is_class<_Type>::value
                                          ? std::is_lvalue_reference<_Operand>::value
                                          : std::is_pointer<_Type>::value &&
                                                std::is_convertible<_Type, const char *>::value &&
                                                std::is_class<__bare<_Parameter>>::value)>,
          __both<__is_complete<_Type>, __both<__is_complete<__bare<_Parameter>>,
                                              __both<std::is_move_constructible<__bare<_Parameter>>,
                                                     __makes_object<_Parameter, _Operand>>>>> {};

// Where the callee's type is known, the parent converts an argument. A string_view then views the
// parent's string and not a copy, and a string is made from a buffer before that is used again.
template <
    class _Callee, int _Index, class _Operand,
    class _Parameter = typename __type_at<_Index, decltype(__signature<__bare<_Callee>>(0))>::type>
__HEDDLE_MEMBER
    __choose<__needs_conversion<_Parameter, _Operand>::value, __bare<_Parameter>, _Operand &&>
    __convert(_Operand &&__operand) {
    return static_cast<_Operand &&>(__operand);
}

// In the parent's frame, a temporary would end with the spawn's statement.
template <int _Hint, class _Type, bool _IsInParent>
struct __moves_rvalue
    : __both<std::integral_constant<bool, _IsInParent || _Hint == 'V' || _Hint == 'U'>,
             __both<__is_object<_Type>, std::is_move_constructible<_Type>>> {};

template <int _Hint, class _Operand, bool _IsInParent, class _TakesRvalue> struct __holding {
    typedef __bare<_Operand> __type;
    static const bool __is_lvalue = std::is_lvalue_reference<_Operand>::value;
    static const bool __is_copy =
        __choose<__is_lvalue, __copies_lvalue<_Hint, __type, _TakesRvalue>,
                 __moves_rvalue<_Hint, __type, _IsInParent>>::value;
    typedef __choose<__is_copy, __type, _Operand &&> __stored;
    typedef __choose<__is_copy && _Hint == 'V', __type &&, _Operand &&> __passed;
    static const bool __is_light = __choose<__is_copy, __fits_registers<__type>,
                                            std::integral_constant<bool, __is_lvalue>>::value;
};

// A list of __holding, one for each operand.
template <class _Hints, bool _IsInParent, class _Probe, class _Operands, class _Indices>
struct __plan;
template <int... _Hints, bool _IsInParent, class _Probe, class... _Operands, int... _Indices>
struct __plan<__numbers<_Hints...>, _IsInParent, _Probe, __list<_Operands...>,
              __numbers<_Indices...>> {
    typedef typename __callee<__numbers<_Hints...>, __list<_Operands...>>::type __function;
    typedef __list<_Operands...> __all;
    typedef __numbers<_Indices...> __indices;
    template <int _Index> using __hint = __settled<__hint_at(_Index, _Hints...), __function>;
    typedef __list<__holding<__hint<_Indices>::value, _Operands, _IsInParent,
                             __takes_rvalue<_Probe, _Indices, __indices, __all>>...>
        type;
};

// `_Member` is a lambda from a pointer to the object, which is an operand, to a list of parameters.
template <int _Object, class _Member, class _Hints> struct __question {};
template <int _Object, class _Member, class _Hints>
__HEDDLE_MEMBER __question<_Object, _Member, _Hints> __ask(_Member, _Hints) {
    return {};
}

template <class _Member, class _Object>
auto __parameters_in(int) -> decltype(std::declval<_Member &>()(
    std::declval<typename std::remove_pointer<__bare<_Object>>::type *>()));
template <class _Member, class _Object> __list<> __parameters_in(long);

// A parameter of another type may be a view of the operand, for which a copy would not do.
template <int _Hint, class _Parameters, class _Operand> struct __answer {
    static const int __found = __hint_of_parameter<_Hint / 256, _Parameters>::value;
    static const bool __is_exact =
        std::is_same<typename __type_at<_Hint / 256 - 1, _Parameters>::type,
                     __bare<_Operand>>::value;
    static const int value = _Hint < 256 || __found == 'U'   ? _Hint % 256
                             : __found == 'V' && !__is_exact ? 'U'
                                                             : __found;
};

template <int _Object, class _Member, int... _Hints, bool _IsInParent, class _Probe,
          class... _Operands, int... _Indices>
struct __plan<__question<_Object, _Member, __numbers<_Hints...>>, _IsInParent, _Probe,
              __list<_Operands...>, __numbers<_Indices...>> {
    typedef __list<_Operands...> __all;
    typedef decltype(__parameters_in<_Member, typename __type_at<_Object, __all>::type>(
        0)) __parameters;
    template <int _Index, class _Operand>
    using __hint = __answer<__hint_at(_Index, _Hints...), __parameters, _Operand>;
    typedef typename __plan<__numbers<__hint<_Indices, _Operands>::value...>, _IsInParent, _Probe,
                            __all, __numbers<_Indices...>>::type type;
};

template <class _Hints, bool _IsInParent, class _Probe, class... _Operands>
using __plan_for = typename __plan<_Hints, _IsInParent, _Probe, __list<_Operands...>,
                                   typename __count_to<sizeof...(_Operands)>::type>::type;

// Where `T x = cilk_spawn f()` puts its result. A type that cannot be made empty and then assigned
// is built here by the child, and `x` is a reference to it.
template <class _Type,
          bool = std::is_default_constructible<_Type>::value
              &&std::is_move_constructible<_Type>::value &&std::is_move_assignable<_Type>::value>
struct __result {
    typedef _Type __variable;
    __HEDDLE_MEMBER _Type __start() {
        return _Type();
    }
    __HEDDLE_MEMBER _Type &__receiver(_Type &__given) {
        return __given;
    }
};

template <class _Type> struct __result<_Type, false> {
    typedef _Type &__variable;
    union {
        _Type __value;
    };
    bool __is_built = false;

    __HEDDLE_MEMBER __result() {}
    __HEDDLE_MEMBER ~__result() {
        if (__is_built)
            __value.~_Type();
    }
    __HEDDLE_MEMBER _Type &__start() {
        return __value;
    }
    __HEDDLE_MEMBER __result &__receiver(_Type &) {
        return *this;
    }
    template <class _Given> __HEDDLE_MEMBER void operator=(_Given &&__given) {
        ::new (static_cast<void *>(__builtin_addressof(__value)))
            _Type(static_cast<_Given &&>(__given));
        __is_built = true;
    }
};

} // namespace __heddle
