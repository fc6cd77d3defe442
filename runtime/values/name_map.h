#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "runtime/support/hash_index.h"
#include "runtime/values/string.h"

namespace calf {

// Names to entries, where the text of the names outlives the map. Unlike NameTable, it needs no String to
// look one up. Names are compared exactly, and adding an entry may move the others.
template <typename Entry>
class NameMap {
public:
    const Entry* find(std::string_view name) const {
        return entries_.empty() ? nullptr : find(name, String::hash_of(name));
    }
    bool contains(std::string_view name) const { return find(name) != nullptr; }

    // Does nothing, and returns false, if the name is taken.
    bool add(std::string_view name, Entry entry) {
        const uint32_t hash = String::hash_of(name);
        if (find(name, hash) != nullptr) return false;
        if (entries_.empty()) entries_.reserve(kFirstCapacity);
        index_.add(hash, entries_.size());
        entries_.emplace_back(name, std::move(entry));
        return true;
    }

    void reserve(size_t count) {
        index_.reserve(count);
        entries_.reserve(count);
    }

    // Pairs of name and entry, oldest first.
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

private:
    static constexpr size_t kFirstCapacity = 8;

    const Entry* find(std::string_view name, uint32_t hash) const {
        const auto position = index_.find(hash, [&](uint32_t at) { return entries_[at].first == name; });
        return position ? &entries_[*position].second : nullptr;
    }

    HashIndex index_;
    std::vector<std::pair<std::string_view, Entry>> entries_;
};

} // namespace calf
