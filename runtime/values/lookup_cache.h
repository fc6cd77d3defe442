#pragma once

#include <array>
#include <cstdint>

#include "runtime/values/string.h"

namespace calf {

// The latest answers of a lookup by name, kept under the name's exact spelling. A hit needs no case folding,
// and for a literal no hashing either.
template <typename Answer>
class LookupCache {
public:
    // `look_up()` gives the answer if it is not here. It may call forget().
    template <typename LookUp>
    Answer find(const String& name, LookUp look_up) {
        Entry& entry = entries_[name.hash() % entries_.size()];
        if (entry.generation == generation_ && entry.name->equals(name)) return entry.answer;
        const Answer answer = look_up();
        entry = {name, answer, generation_};
        return answer;
    }

    void forget() { ++generation_; }

private:
    struct Entry {
        StringRef name;
        Answer answer{};
        uint64_t generation = 0;
    };

    std::array<Entry, 256> entries_;
    uint64_t generation_ = 1;
};

} // namespace calf
