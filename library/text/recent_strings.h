#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/model/runtime.h"

namespace calf {

// Keys and tokens keep coming back, so the short ones of late are shared. That saves allocating, hashing and
// freeing each.
class RecentStrings {
public:
    static RecentStrings& current() { return runtime().state<RecentStrings>(); }

    StringRef make(std::string_view text) {
        if (text.size() < 2 || text.size() > kLongest) return String::make(text);
        const Ends ends = ends_of(text);
        const uint64_t mix = (ends.head * kSpread + ends.tail + text.size()) * kSpread;
        StringRef& recent = strings_[mix >> (64 - kIndexBits)];
        const bool is_known = recent && recent->size() == text.size() && ends_of(*recent) == ends &&
                              (text.size() <= sizeof ends || recent->view() == text);
        if (!is_known) recent = String::make(text);
        return recent;
    }

private:
    static constexpr size_t kLongest = 48;
    static constexpr unsigned kIndexBits = 9;
    static constexpr uint64_t kSpread = 0x9e3779b97f4a7c15;

    // Together they hold every byte of a text that is no longer than they are.
    struct Ends {
        uint64_t head;
        uint64_t tail;

        bool operator==(const Ends&) const = default;
    };

    template <typename Word>
    static Ends ends_as(std::string_view text) {
        Word head = 0;
        Word tail = 0;
        std::memcpy(&head, text.data(), sizeof head);
        std::memcpy(&tail, text.data() + text.size() - sizeof tail, sizeof tail);
        return {head, tail};
    }

    static Ends ends_of(std::string_view text) {
        if (text.size() >= sizeof(uint64_t)) return ends_as<uint64_t>(text);
        return text.size() >= sizeof(uint32_t) ? ends_as<uint32_t>(text) : ends_as<uint16_t>(text);
    }

    std::array<StringRef, size_t{1} << kIndexBits> strings_;
};

inline StringRef recent_string(std::string_view text) {
    return RecentStrings::current().make(text);
}

} // namespace calf
