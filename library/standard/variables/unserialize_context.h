#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "runtime/model/function.h"
#include "runtime/model/runtime.h"

namespace calf {

struct UnserializeOptions;

// What one unserialize() shares with those that are nested in it.
//
// A back-reference, `R:n;`, turns the n-th value into a reference after it has been stored. Pointers into
// arrays and objects would dangle when user code runs in between, so the text is first searched for the
// numbers that it may refer to, and those values are made references from the start.
struct UnserializeContext {
    static constexpr size_t kOfferSlot = 1;

    // A call of __wakeup(), or of __unserialize() with `members`, which waits until all is read.
    struct Awakening {
        ObjectRef object;
        const Function* method;
        ArrayRef members;
    };

    ~UnserializeContext();

    void find_referred_numbers(std::string_view text);
    void store(size_t index, Value value) {
        Value& stored = values[index];
        stored.deref() = std::move(value);
        if (!referred_numbers.empty() && referred_numbers.contains(index + 1)) stored.make_reference();
    }
    // Null if there is nothing to refer to.
    Value* find(uint64_t number);
    // Before the value of that key is read. `indexes` has those of the container's earlier keys.
    void note_key(Array& indexes, const Value& key, bool gets_number);

    std::vector<Value> values; // By number, less one. Undef where there is nothing to refer to.
    std::unordered_set<uint64_t> referred_numbers;
    std::unordered_map<size_t, size_t> successors; // From the index of a value to that of its replacement.
    std::vector<Awakening> awakenings;
    size_t awakened = 0;
    const UnserializeOptions* options = nullptr;
    int64_t max_depth = runtime().settings.get_int("unserialize_max_depth");
    int64_t depth = 0;

private:
    size_t last_successor(size_t index);
};

} // namespace calf
