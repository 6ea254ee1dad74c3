// The type that `T cilk_reducer(identity, reduce)` becomes. Part of lowering.h.
//
// The front end puts __view() around a reducer's name wherever it is sure of an expression.
// Elsewhere, and in code that does not know it has a reducer, these operators give the view.
namespace __heddle {

template <class _Type, void (*_Identity)(void *), void (*_Reduce)(void *, void *)> class __hyper {
    typedef typename std::remove_cv<_Type>::type _View;
    _View __leftmost;

    template <class... _Given>
    __hyper(std::true_type, __list<>, _Given &&...__given)
        : __leftmost(static_cast<_Given &&>(__given)...) {}
    template <class... _Given>
    __hyper(std::false_type, __list<>, _Given &&...__given)
        : __leftmost{static_cast<_Given &&>(__given)...} {}

  public:
    // `&reducer` is the view's address, or the reducer's own if that is wanted.
    struct __address {
        __hyper *__of;
        operator __hyper *() const {
            return __of;
        }
        operator _Type *() const {
            return __builtin_addressof(__of->__view());
        }
        template <class _Void, class = typename std::enable_if<std::is_void<_Void>::value>::type>
        operator _Void *() const {
            return __builtin_addressof(__of->__view());
        }
        _Type &operator*() const {
            return __of->__view();
        }
        _Type *operator->() const {
            return *this;
        }
    };

    __hyper() : __leftmost() {
        __heddle_reducers_begin(this, sizeof *this);
    }
    __hyper(const __hyper &__other) : __hyper(__other.__view()) {}
    __hyper(__hyper &__other) : __hyper(__other.__view()) {}
    __hyper(__hyper &&__other) : __hyper(std::move(__other.__view())) {}
    template <class _First, class... _Rest>
    __hyper(_First &&__first, _Rest &&...__rest)
        : __hyper(
              std::integral_constant<bool, std::is_constructible<_View, _First, _Rest...>::value>(),
              __list<>(), static_cast<_First &&>(__first), static_cast<_Rest &&>(__rest)...) {
        __heddle_reducers_begin(this, sizeof *this);
    }
    ~__hyper() {
        __heddle_reducers_end(this, sizeof *this);
    }

    __HEDDLE_MEMBER _Type &__view() const {
        static const __heddle_monoid __monoid = {_Identity, _Reduce};
        return *static_cast<_Type *>(
            __heddle_view(this, sizeof __leftmost, alignof(_View), &__monoid, __heddle_epoch));
    }
    __HEDDLE_MEMBER operator _Type &() const {
        return __view();
    }
    __HEDDLE_MEMBER __address operator&() const {
        return {const_cast<__hyper *>(this)};
    }
    __HEDDLE_MEMBER _Type &operator=(const __hyper &__other) {
        return __view() = __other.__view();
    }

#define __HEDDLE_BINARY(__symbol)                                                                  \
    template <class _Given, class _Own = _Type>                                                    \
    __HEDDLE_MEMBER auto operator __symbol(_Given &&__given)                                       \
        ->decltype(std::declval<_Own &>() __symbol static_cast<_Given &&>(__given)) {              \
        return __view() __symbol static_cast<_Given &&>(__given);                                  \
    }
#define __HEDDLE_STEP(__symbol)                                                                    \
    template <class _Own = _Type>                                                                  \
    __HEDDLE_MEMBER auto operator __symbol()->decltype(__symbol std::declval<_Own &>()) {          \
        return __symbol __view();                                                                  \
    }                                                                                              \
    template <class _Own = _Type>                                                                  \
    __HEDDLE_MEMBER auto operator __symbol(int)->decltype(std::declval<_Own &>() __symbol) {       \
        return __view() __symbol;                                                                  \
    }
    // clang-format off
    __HEDDLE_BINARY(=) __HEDDLE_BINARY(+=) __HEDDLE_BINARY(-=) __HEDDLE_BINARY(*=)
    __HEDDLE_BINARY(/=) __HEDDLE_BINARY(%=) __HEDDLE_BINARY(&=) __HEDDLE_BINARY(|=)
    __HEDDLE_BINARY(^=) __HEDDLE_BINARY(<<=) __HEDDLE_BINARY(>>=) __HEDDLE_BINARY(<<)
    __HEDDLE_STEP(++) __HEDDLE_STEP(--)
    // clang-format on
#undef __HEDDLE_BINARY
#undef __HEDDLE_STEP
};

template <class _Type> struct __viewed {
    template <class _Given> static __HEDDLE_MEMBER _Given &&__of(_Given &&__given) {
        return static_cast<_Given &&>(__given);
    }
};
template <class _Type, void (*_Identity)(void *), void (*_Reduce)(void *, void *)>
struct __viewed<__hyper<_Type, _Identity, _Reduce>> {
    static __HEDDLE_MEMBER _Type &__of(const __hyper<_Type, _Identity, _Reduce> &__reducer) {
        return __reducer.__view();
    }
};

// Anything but a reducer is its own view.
template <class _Given>
__HEDDLE_MEMBER auto __view(_Given &&__given)
    -> decltype(__viewed<__bare<_Given>>::__of(static_cast<_Given &&>(__given))) {
    return __viewed<__bare<_Given>>::__of(static_cast<_Given &&>(__given));
}

// The same before `->`, where it may also be a pointer to a reducer.
template <class _Given,
          class = typename std::enable_if<!std::is_pointer<__bare<_Given>>::value>::type>
__HEDDLE_MEMBER auto __view_through(_Given &&__given)
    -> decltype(__view(static_cast<_Given &&>(__given))) {
    return __view(static_cast<_Given &&>(__given));
}
template <class _Type>
__HEDDLE_MEMBER auto __view_through(_Type *__pointer) ->
    typename std::remove_reference<decltype(__view(*__pointer))>::type * {
    return __builtin_addressof(__view(*__pointer));
}

} // namespace __heddle
