// flags: -std=c++11
// Cilk Plus's reducer classes, old and new, and OpenCilk's stream and holder.
#include <cilk/cilk.h>
#include <cilk/holder.h>
#include <cilk/ostream_reducer.h>
#include <cilk/reducer_list.h>
#include <cilk/reducer_min_max.h>
#include <cilk/reducer_opadd.h>
#include <cilk/reducer_opand.h>
#include <cilk/reducer_opmul.h>
#include <cilk/reducer_opor.h>
#include <cilk/reducer_opxor.h>
#include <cilk/reducer_ostream.h>
#include <cilk/reducer_string.h>
#include <cilk/reducer_vector.h>

static const int N = 200;

template <class Range> void show(const Range &range) {
    for (int element : range)
        std::cout << element << ' ';
    std::cout << '\n';
}

static void numbers() {
    cilk::reducer<cilk::op_add<long>> sum(5);
    cilk::reducer<cilk::op_mul<unsigned>> product;
    cilk::reducer<cilk::op_and<unsigned>> all;
    cilk::reducer<cilk::op_and<bool>> always;
    cilk::reducer<cilk::op_or<int>> any;
    cilk::reducer<cilk::op_xor<int>> parity;
    cilk::reducer_opadd<int> count;
    cilk::reducer_opxor<int> older(1);
    cilk_for (int i = 0; i < N; i++) {
        *sum += i;
        *sum = *sum + 3 - 1;
        *product *= 2 * i + 1;
        *all &= i | 256;
        *always &= i < N;
        *any = *any | i;
        parity.view() ^= i * i;
        count++;
        count = count + 2;
        *count -= 1;
        older ^= i * 7;
    }
    std::cout << sum.get_value() << ' ' << product.get_value() << ' ' << all.get_value() << ' '
              << always.get_value() << ' ' << any.get_value() << ' ' << parity.get_value() << ' '
              << count.get_value() << ' ' << older.get_value() << '\n';
    if (sum.get_value() != 5 + N * (N + 3) / 2 || count.get_value() != 2 * N || all.get_value() != 256)
        abort();
}

static void extremes() {
    cilk::reducer<cilk::op_max<int>> most;
    cilk::reducer<cilk::op_min<int, std::greater<int>>> reversed;
    cilk::reducer<cilk::op_min_index<int, int>> where;
    cilk::reducer_max<int> older(-100);
    cilk::reducer_max_index<int, int> first;
    cilk_for (int i = 0; i < N; i++) {
        int value = -1 - (i + 3) % 17;
        most->calc_max(value);
        *reversed = cilk::min_of(value, *reversed);
        where->calc_min(i, value);
        older = max_of(max_of(older, value), -50);
        first = cilk::max_of(first, i, value);
    }
    if (most.get_value() != -1 || reversed.get_value() != -1 || older.get_value() != -1 ||
        where.get_value() != std::make_pair(13, -17) || first.get_index() != 14 || !first.is_set())
        abort();
}

static void sequences() {
    std::vector<int> given = {-1}, taken;
    cilk::reducer<cilk::op_list_append<int>> forwards;
    cilk::reducer_list_prepend<int> backwards;
    cilk::reducer<cilk::op_vector<int>> vector;
    cilk::reducer<cilk::op_string> text("<");
    cilk::reducer_string older;
    vector.move_in(given);
    cilk_for (int i = 0; i < N; i++) {
        forwards->push_back(i);
        backwards.push_front(i);
        vector->push_back(i);
        *text += std::to_string(i);
        older.append(1, 'a' + i % 26);
    }
    vector.move_out(taken);
    show(forwards.get_value());
    show(backwards.get_value());
    show(taken);
    std::cout << text.get_value() << older.get_value() << '\n';
}

static void streams() {
    std::ostringstream second, third;
    second << std::hex;
    cilk::reducer<cilk::op_ostream> out(std::cout);
    cilk::reducer_ostream older(second);
    cilk::ostream_reducer<char> open(third);
    cilk_for (int i = 0; i < N; i++) {
        *out << i << std::endl;
        older << i << ' ';
        open << i << std::endl;
    }
    std::cout << second.str() << third.str();
}

// It has state, and does not commute.
struct Digits : cilk::monoid_base<std::pair<long, long>> {
    long modulus = 1000003;
    void identity(value_type *view) const { new (view) value_type(0, 1); }
    void reduce(value_type *left, value_type *right) const {
        *left = {(left->first * right->second + right->first) % modulus, left->second * right->second % modulus};
    }
};

struct CountView {
    typedef int value_type;
    int count = 0;
    void reduce(CountView *right) { count += right->count; }
    int view_get_value() const { return count; }
};

static void add_digit(cilk::reducer<Digits> &number, long digit) {
    std::pair<long, long> one(digit, 10);
    number.monoid().reduce(&*number, &one);
}

static void own_monoids() {
    cilk::reducer<Digits> number;
    cilk::reducer<cilk::monoid_with_view<CountView>> calls;
    for (int i = 0; i < N; i++) {
        cilk_spawn add_digit(number, i % 10);
        calls->count++;
    }
    cilk_sync;
    std::cout << number.get_value().first << ' ' << calls.get_value() << '\n';
}

static void holders() {
    cilk::holder<std::vector<int>> scratch;
    cilk::holder<int, cilk::holder_keep_last> last;
    cilk::reducer_opadd<long> total;
    cilk_for (int i = 0; i < N; i++) {
        scratch().assign(3, i);
        scratch.push_back(1);
        last = i;
        last += 1;
        total += scratch->size() + scratch[0] + (*scratch)[1] + last.view();
    }
    std::cout << total.get_value() << ' ' << last() << '\n';
}

int main() {
    numbers();
    extremes();
    sequences();
    streams();
    own_monoids();
    holders();
}
