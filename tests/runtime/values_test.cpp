#include <algorithm>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "runtime/support/hash_index.h"
#include "runtime/support/small_vector.h"
#include "runtime/values/array_cursor.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

using Values = RuntimeTest;

// What PHP's array is, with no thought for speed.
class ModelArray {
public:
    using Key = std::variant<int64_t, std::string>;
    using Entry = std::pair<Key, int64_t>;

    void set(const Key& key, int64_t value) {
        if (const auto* index = std::get_if<int64_t>(&key)) next_index_ = std::max(next_index_, *index + 1);
        if (const auto found = find(key); found != entries.end()) {
            found->second = value;
        } else {
            entries.emplace_back(key, value);
        }
    }

    void append(int64_t value) { set(next_index_, value); }
    void continue_after(int64_t index) { next_index_ = index + 1; }

    void erase(const Key& key) {
        if (const auto found = find(key); found != entries.end()) entries.erase(found);
    }

    void pop() {
        if (entries.back().first == Key(next_index_ - 1)) --next_index_;
        entries.pop_back();
    }

    void shift() {
        entries.erase(entries.begin());
        next_index_ = 0;
        for (Entry& entry : entries) {
            if (std::holds_alternative<int64_t>(entry.first)) entry.first = next_index_++;
        }
    }

    std::vector<Entry> entries;

private:
    std::vector<Entry>::iterator find(const Key& key) {
        return std::find_if(entries.begin(), entries.end(),
                            [&](const Entry& entry) { return entry.first == key; });
    }

    int64_t next_index_ = 0;
};

std::vector<ModelArray::Entry> entries_of(const Array& array) {
    std::vector<ModelArray::Entry> entries;
    for (const auto [key, value] : array) {
        EXPECT_EQ(array.find(key), &value);
        using Key = ModelArray::Key;
        entries.emplace_back(key.is_int() ? Key(key.as_int()) : Key(std::string(key.as_string().view())),
                             value.as_int());
    }
    EXPECT_EQ(entries.size(), array.size());
    return entries;
}

void change_both(Array& array, ModelArray& model, std::mt19937& random, bool uses_names) {
    const auto value = static_cast<int64_t>(random() % 1000);
    const auto index = static_cast<int64_t>(random() % 40);
    const StringRef name = String::make("key" + std::to_string(index));
    const bool is_named = uses_names && random() % 3 == 0;
    const ArrayKey key = is_named ? ArrayKey(*name) : ArrayKey(index);
    const ModelArray::Key model_key = is_named ? ModelArray::Key(std::string(name->view())) : index;

    const auto choice = random() % 10;
    if (choice < 4 || array.is_empty()) {
        array.append(value);
        model.append(value);
    } else if (choice < 6) {
        const bool extends_list = !is_named && array.is_packed() && index >= array.end_position();
        array.set(key, value);
        model.set(model_key, value);
        // A list may go on from such a key. The script next_key_after_unset shows when it does.
        if (extends_list && array.next_index() == index + 1) model.continue_after(index);
    } else if (choice < 8) {
        array.erase(key);
        model.erase(model_key);
    } else if (choice == 8) {
        EXPECT_EQ(array.pop().as_int(), model.entries.back().second);
        model.pop();
    } else {
        EXPECT_EQ(array.shift().as_int(), model.entries.front().second);
        model.shift();
    }
}

TEST_F(Values, AnArrayBehavesAsAnOrderedMapAndItsCopiesNeverChange) {
    for (uint32_t seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        ArrayRef array = Array::empty();
        ModelArray model;
        for (int round = 0; round < 150; ++round) {
            const ArrayRef copy = random() % 4 == 0 ? array : nullptr;
            const std::vector<ModelArray::Entry> before = model.entries;
            change_both(Array::separate(array), model, random, seed % 2 == 0);
            ASSERT_EQ(entries_of(*array), model.entries) << "seed " << seed << ", round " << round;
            if (copy) {
                ASSERT_EQ(entries_of(*copy), before) << "seed " << seed << ", round " << round;
            }
        }
    }
}

TEST_F(Values, OnlyCanonicalIntegersBecomeIntKeys) {
    EXPECT_EQ(parse_index("12"), 12);
    EXPECT_EQ(parse_index("-3"), -3);
    EXPECT_EQ(parse_index("0"), 0);
    for (const char* text : {"", "-", "012", "-0", "1.0", " 1", "1 ", "+1", "9223372036854775808"}) {
        EXPECT_EQ(parse_index(text), std::nullopt) << text;
    }
}

TEST_F(Values, ASmallListTakesOneExactBlock) {
    const size_t before = heap().used();
    const ArrayRef pair = Array::list_of({1, 2});
    EXPECT_EQ(heap().used() - before, sizeof(Array) + 2 * sizeof(Value));
}

TEST_F(Values, ShiftingAListMovesNoElement) {
    const ArrayRef list = Array::list_of({1, 2, 3});
    const Value* second = list->find(1);
    list->shift();
    EXPECT_EQ(list->find(0), second);
}

TEST_F(Values, AnArrayKnowsWhetherItMayHoldAnIdentity) {
    const ArrayRef plain = Array::list_of({1, "text", Array::list_of({2.5})});
    EXPECT_FALSE(plain->may_hold_identity());
    plain->append(Array::list_of({Reference::make(1)}));
    EXPECT_TRUE(plain->may_hold_identity());
}

TEST_F(Values, ACursorFollowsItsElementWhenHolesClose) {
    const ArrayRef array = Array::list_of({10, 11, 12, 13});
    ArrayCursor cursor;
    cursor.seek(*array, 2);
    array->erase(0);
    array->set("name", 14);
    EXPECT_EQ(array->value_at(cursor.position_in(*array)).as_int(), 12);
}

TEST_F(Values, AppendingCopiesOnlyASharedString) {
    StringRef text = String::make("abc");
    const StringRef other = text;
    for (int round = 0; round < 1000; ++round) {
        String::append(text, "x");
    }
    EXPECT_EQ(other->view(), "abc");
    EXPECT_EQ(text->view(), "abc" + std::string(1000, 'x'));
    EXPECT_EQ(runtime().string_copies, 1U);
}

TEST_F(Values, AStringCanBeAppendedToItself) {
    StringRef text = String::make("0123456789");
    String::append(text, *text);
    EXPECT_EQ(text->view(), "01234567890123456789");
}

TEST_F(Values, FreeingAVeryDeepArrayDoesNotRecurseAsDeep) {
    const size_t before = heap().used();
    Value nested;
    for (int depth = 0; depth < 500'000; ++depth) {
        nested = Array::list_of({nested});
    }
    nested = nullptr;
    EXPECT_EQ(heap().used(), before);
}

TEST_F(Values, TheMemoryLimitIsCheckedBeforeAllocating) {
    const std::string printed = run("echo 'before'; str_repeat('x', 1 << 30);");
    EXPECT_TRUE(printed.starts_with("before\nFatal error: Allowed memory size of 134217728 bytes"))
        << printed;
    EXPECT_LT(heap().peak(), size_t{1} << 20);
}

TEST(SmallVector, BehavesLikeAVectorOnEitherSideOfItsInlineRoom) {
    std::mt19937 random(1);
    SmallVector<uint32_t, 4> small;
    std::vector<uint32_t> expected;
    for (uint32_t step = 0; step < 2000; ++step) {
        const size_t position = random() % 12;
        if (random() % 4 == 0) {
            small.resize(position, step);
            expected.resize(position, step);
        } else if (position < expected.size()) {
            small.erase(&small[position]);
            expected.erase(expected.begin() + static_cast<ptrdiff_t>(position));
        } else {
            small.push_back(step);
            expected.push_back(step);
        }
        const SmallVector<uint32_t, 4> copy = small;
        ASSERT_EQ(std::vector(copy.begin(), copy.end()), expected) << "step " << step;
    }
}

TEST(HashIndex, FindsEachItemAmongCollisionsAndGrowth) {
    constexpr uint32_t kCount = 500;
    const auto poor_hash = [](uint32_t item) { return ~(item % 7); };
    HashIndex index;
    for (uint32_t item = 0; item < kCount; ++item) {
        const auto is_it = [item](uint32_t position) { return position == item; };
        ASSERT_EQ(index.find(poor_hash(item), is_it), std::nullopt);
        index.add(poor_hash(item), item);
    }
    for (uint32_t item = 0; item < kCount; ++item) {
        ASSERT_EQ(index.find(poor_hash(item), [item](uint32_t position) { return position == item; }), item);
    }
}

} // namespace
} // namespace calf
