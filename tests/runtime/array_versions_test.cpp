// Holds arrays whose copies are deferred to twins that are copied at once, with allocations that fail.

#include <fmt/format.h>

#include <array>
#include <functional>
#include <random>
#include <string>
#include <utility>

#include "runtime/errors/errors.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

std::string text_of(const Value& value) {
    if (value.is_int()) return std::to_string(value.as_int());
    if (value.is_string()) return std::string(value.as_string().view());
    const Array& array = value.as_array();
    std::string text = "[";
    for (const auto [key, element] : array) {
        EXPECT_EQ(array.find(key), &element);
        text += fmt::format("{}=>{},", text_of(key.to_value()), text_of(element));
    }
    return text + fmt::format("] {} next {}", array.size(), array.next_index());
}

using Change = std::function<void(Array&)>;

Change random_change(std::mt19937& random, bool has_names) {
    const int64_t number = random() % 24;
    const Value key = has_names && random() % 2 == 0 ? Value(fmt::format("k{}", number)) : Value(number);
    const auto key_of = [](const Value& held) {
        return held.is_int() ? ArrayKey(held.as_int()) : ArrayKey(held.as_string());
    };
    const Value element = random() % 2 == 0 ? Value(fmt::format("v{}", random() % 100)) : Value(number);
    switch (random() % 10) {
    case 0:
        return [=](Array& array) { array.set(key_of(key), element); };
    case 1:
        return [=](Array& array) { array.erase(key_of(key)); };
    case 2:
        return [](Array& array) { array.is_empty() ? Value() : array.pop(); };
    case 3:
        return [](Array& array) { array.is_dense() && !array.is_empty() ? array.shift() : Value(); };
    case 4:
        return [=](Array& array) {
            if (array.is_dense()) array.open_head(1).front() = element;
        };
    case 5:
        return [](Array& array) {
            if (!array.is_empty()) array.erase_at(array.first_position());
        };
    case 6:
        return [=](Array& array) {
            if (!array.is_empty()) array.to_change(array.value_at(array.end_position() - 1)) = element;
        };
    default:
        return [=](Array& array) { array.append(element); };
    }
}

class ArrayVersions : public RuntimeTest {
protected:
    struct Variable {
        Value deferred = Array::empty();
        Value eager = Array::empty();
    };

    ArrayVersions() { core().deferral = Deferral::always(); }

    // Returns false if it ran out of memory.
    static bool change_with_room(size_t room, Value& array, const Change& change) {
        heap().set_limit(room == Heap::kUnlimited ? room : heap().used() + room);
        try {
            change(array.array_for_edit());
        } catch (const Unwind&) {
            ++failures;
        }
        heap().set_limit(Heap::kUnlimited);
        return std::exchange(core().unwinding, Unwinding::None) == Unwinding::None;
    }

    static void run_random_steps(uint32_t seed) {
        std::mt19937 random(seed);
        std::array<Variable, 6> variables;
        for (int step = 0; step < 400; ++step) {
            Variable& target = variables[random() % variables.size()];
            const uint32_t choice = random() % 16;
            if (choice < 5) {
                target = variables[random() % variables.size()];
            } else if (choice == 5) {
                ASSERT_EQ(text_of(target.deferred), text_of(target.eager));
            } else if (choice == 6) {
                const int64_t index = random() % 24;
                const Value* found = target.deferred.peek_array().look_up(index);
                const Value* expected = target.eager.as_array().find(index);
                ASSERT_EQ(found ? text_of(*found) : "", expected ? text_of(*expected) : "");
            } else {
                const Change change = random_change(random, seed % 3 == 0);
                const size_t room = random() % 4 == 0 ? random() % 256 : Heap::kUnlimited;
                if (change_with_room(room, target.deferred, change)) change(target.eager.array_for_write());
            }
        }
        for (const Variable& variable : variables) {
            ASSERT_EQ(text_of(variable.deferred), text_of(variable.eager));
        }
    }

    static inline int failures = 0;
};

TEST_F(ArrayVersions, EachReadsAsItsEagerTwinAndNoneLeaks) {
    run("error_reporting(0);");
    run_random_steps(0);
    const size_t used = heap().used();
    for (uint32_t seed = 1; seed < 400 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        run_random_steps(seed);
    }
    EXPECT_GT(failures, 0);
    EXPECT_LE(heap().used(), used + 256) << "only the last error's text may remain";
}

TEST_F(ArrayVersions, TheStorageGoesBackWhenTheNewestDiesFirst) {
    const Value old = Array::list_of({1, 2, 3});
    Value next = old;
    next.array_for_edit().set(0, 9);
    const Value* storage = next.as_array().packed_values();
    EXPECT_TRUE(old.peek_array().is_outdated());
    next = nullptr;
    EXPECT_EQ(old.peek_array().packed_values(), storage);
    EXPECT_EQ(text_of(old), "[0=>1,1=>2,2=>3,] 3 next 3");
    EXPECT_EQ(core().array_copies, 0U);
}

} // namespace
} // namespace calf
