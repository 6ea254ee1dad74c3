// What the parent evaluates, and what the child shares with it.
#include <cilk/cilk.h>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <unistd.h>
#include <vector>

static int alive;
struct Counted {
    std::string text;
    explicit Counted(std::string given) : text(std::move(given)) { __atomic_add_fetch(&alive, 1, __ATOMIC_RELAXED); }
    Counted(const Counted &other) : Counted(other.text) {}
    ~Counted() {
        text.assign(text.size(), '?');
        __atomic_sub_fetch(&alive, 1, __ATOMIC_RELAXED);
    }
};

static void pause_briefly() { usleep(200); }
static void by_value(std::string &out, std::string text, int i) { pause_briefly(); out = text + std::to_string(i); }
static void by_pointer(std::string *out, const char *text) { pause_briefly(); *out = text; }
static void by_reference(std::string &out, const Counted &counted) { pause_briefly(); out = counted.text; }
static void by_move(long &out, std::unique_ptr<long> owned) { pause_briefly(); out = *owned; }
static bool is_same(const std::vector<int> &one, const std::vector<int> *other) { return &one == other; }
static long overloaded(long x) { return x + 1; }
static long overloaded(const char *x, int more = 5) { return x ? 100 : more; }
static long apply(long (*f)(long), long x) { return f(x); }
static long sum(std::pair<int, int> both) { pause_briefly(); return both.first + both.second; }
template <class T> T twice(T x) { pause_briefly(); return x + x; }
template <class T> void bump(T &&x) { x += 1; }
template <class A, class B> long pick(A a, B b) { return a * 10 + b; }
template <class... T> long count(T... all) { return (long)sizeof...(all); }
template <class... T> long forward_all(T &&...all) {
    long n = cilk_spawn count(std::forward<T>(all)...);
    cilk_sync;
    return n;
}

struct View {
    int *data;
    View(std::vector<int> &all) : data(all.data()) {}
};
static void fill(View view) { view.data[0] = 9; }

struct Bits {
    static const int constant = 7;
    unsigned field : 3;
};

static long slow(long x) {
    long y = cilk_spawn twice(x);
    pause_briefly();
    cilk_sync;
    return y;
}

struct Text {
    const char *start;
    Text(const std::string &whole) : start(whole.data()) {}
};
static const char *start_of(Text text) { return text.start; }
static void put(long &out, long x) { pause_briefly(); out = 10 * out + x; }
typedef long &Total;
static void raise_total(Total total) { total++; }
template <class A, class B> constexpr bool differ = !std::is_same<A, B>::value;

// Its variables have the names of the library's templates.
struct Walker {
    long distance = 0, digits[12] = {};
    std::function<void(long &, long)> invoke = put;
    void operator()(int i) { put(digits[i], i); }
    void walk() {
        long begin, end(3);
        for (begin = 0; begin < 2; begin++, end++, distance += 2) {
            cilk_spawn put(digits[begin], distance);
            cilk_spawn put(digits[2 + begin], end);
            cilk_spawn invoke(digits[4 + begin], end);
            cilk_spawn (put(digits[6 + begin], end));
            cilk_spawn (void)put(digits[8 + begin], differ<int, long> ? end : 0);
            cilk_spawn operator()(10 + begin);
        }
    }
};

static void names_and_conversions(std::string text) {
    Walker walker;
    walker.walk();
    for (long digit : walker.digits)
        printf("%ld ", digit);
    std::string copies[3];
    char buffer[] = "0";
    long total = 0, forwarded = 0;
    auto keep = [](std::string &out, auto own) { pause_briefly(); out = own; };
    auto raise = [](auto &&x) { x++; };
    cilk_spawn by_value(copies[0], buffer, 0);
    buffer[0]++;
    cilk_spawn keep(copies[1], copies[2]);
    copies[2] = "later";
    cilk_spawn raise(forwarded);
    cilk_spawn raise_total(total);
    alignas(64) const char *start = cilk_spawn start_of(text);
    cilk_sync;
    printf("%s '%s' %ld %ld %d\n", copies[0].c_str(), copies[1].c_str(), forwarded, total, start == text.data());
}

int main() {
    std::vector<std::string> texts(24);
    std::vector<long> numbers(24);
    std::string text = "a long text, which is on the heap ";
    for (int i = 0; i < 6; i++) {
        text += 'x';
        cilk_spawn by_value(texts[i], text, i);
        cilk_spawn by_pointer(&texts[6 + i], Counted(text).text.c_str());
        cilk_spawn by_reference(texts[12 + i], Counted(text + "!"));
        cilk_spawn texts[18 + i] = twice(text);
        std::unique_ptr<long> owned(new long(i));
        cilk_spawn by_move(numbers[i], std::move(owned));
        numbers[6 + i] = cilk_spawn sum({i, 1});
        numbers[12 + i] += cilk_spawn twice(slow(i));
        auto square = [](int x) { pause_briefly(); return x * x; };
        numbers[18 + i] = cilk_spawn square(i);
    }
    cilk_sync;
    for (size_t i = 0; i < texts.size(); i++)
        printf("%s %ld\n", texts[i].c_str(), numbers[i]);

    std::vector<int> values(3);
    Bits bits = {5};
    int bumped = 1, shared = 1;
    std::function<void(int &, int)> add = [](int &to, int more) { to += more; };
    const bool same = cilk_spawn is_same(values, &values);
    long a = cilk_spawn overloaded(1L), b = overloaded("x"), c = cilk_spawn overloaded(nullptr);
    auto d = cilk_spawn apply(overloaded, 4);
    long e = cilk_spawn pick<int, long>(bits.field, Bits::constant);
    long f = cilk_spawn forward_all(1, text, 'c');
    cilk_spawn bump(bumped);
    cilk_spawn add(shared, 3);
    cilk_spawn fill(values);
    cilk_sync;
    printf("%d %ld %ld %ld %ld %ld %ld %d %d %d, %d alive\n", same, a, b, c, d, e, f, bumped, shared, values[0], alive);
    names_and_conversions(text);
}
