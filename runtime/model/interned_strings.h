#pragma once

#include <string_view>
#include <vector>

#include "runtime/support/hash_index.h"
#include "runtime/values/string.h"

namespace calf {

// An engine's one copy of each name and literal, so that they usually compare by address.
class InternedStrings {
public:
    // While one lives, no string is forgotten.
    class Borrower {
    public:
        explicit Borrower(InternedStrings& strings) : strings_(strings) { ++strings_.borrower_count_; }
        Borrower(const Borrower&) = delete;
        ~Borrower() { --strings_.borrower_count_; }

    private:
        InternedStrings& strings_;
    };

    // The string lasts as long as the engine.
    const String& keep(std::string_view text) { return find_or_add(text, true); }
    // The string lasts while something holds a count on it, or a Borrower lives.
    const String& borrow(std::string_view text) { return find_or_add(text, false); }
    // Does nothing until enough have been added to pay for it.
    void forget_unused();

private:
    struct Entry {
        StringRef text;
        bool is_kept;
    };

    const String& find_or_add(std::string_view text, bool is_kept);

    std::vector<Entry> entries_;
    HashIndex index_;
    size_t surviving_bytes_ = 0;
    size_t added_bytes_ = 0;
    int borrower_count_ = 0;
};

} // namespace calf
