#include "library/standard/variables/unserialize_context.h"

#include "library/standard/strings/text.h"
#include "library/standard/variables/serialized_text.h"
#include "runtime/operations/conversions.h"

namespace calf {

// An object that never woke up must not be destructed.
UnserializeContext::~UnserializeContext() {
    for (size_t index = awakened; index < awakenings.size(); ++index) {
        awakenings[index].object->mark_destructed();
    }
}

void UnserializeContext::find_referred_numbers(std::string_view text) {
    for (size_t start = 0; (start = find_text(text, "R:", start)) != kNotFound; ++start) {
        if (const std::optional<uint64_t> number = SerializedText{text, start}.read_header(";"))
            referred_numbers.insert(*number);
    }
}

// Shortens the chain that it follows, which a text could otherwise have walked again and again.
size_t UnserializeContext::last_successor(size_t index) {
    size_t last = index;
    while (successors.contains(last)) {
        last = successors[last];
    }
    while (index != last) {
        index = std::exchange(successors[index], last);
    }
    return last;
}

Value* UnserializeContext::find(uint64_t number) {
    const size_t index = successors.empty() ? number - 1 : last_successor(number - 1);
    return index < values.size() && !values[index].is_undef() ? &values[index] : nullptr;
}

// A number stands for a place, so the value of a repeated key takes over the number of the earlier one.
void UnserializeContext::note_key(Array& indexes, const Value& key, bool gets_number) {
    constexpr size_t kNoIndex = SIZE_MAX;
    const size_t index = gets_number ? values.size() : kNoIndex;
    Value& earlier = indexes.find_or_add(*to_array_key(key));
    if (earlier.is_int() && static_cast<size_t>(earlier.as_int()) != kNoIndex) {
        const auto replaced = static_cast<size_t>(earlier.as_int());
        successors[replaced] = index;
        if (referred_numbers.contains(replaced + 1)) referred_numbers.insert(index + 1);
    }
    earlier = index;
}

} // namespace calf
