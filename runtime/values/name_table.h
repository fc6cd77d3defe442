#pragma once

#include <string_view>
#include <vector>

#include "runtime/values/array.h"
#include "runtime/values/copy_observer.h"

namespace calf {

// Names to entries, in insertion order. Names are compared exactly, so callers fold case where PHP does.
// Adding an entry may move the others.
template <typename Entry>
class NameTable {
public:
    [[gnu::always_inline]] Entry* find(const String& name) {
        return entry_at(positions_ ? positions_.get()->find_name(name) : nullptr);
    }
    Entry* find(std::string_view name) { return find(*String::make(name)); }
    const Entry* find(const String& name) const { return const_cast<NameTable*>(this)->find(name); }
    const Entry* find(std::string_view name) const { return const_cast<NameTable*>(this)->find(name); }

    // Replaces an entry of the same name in its place.
    Entry& set(const String& name, Entry entry) {
        if (Entry* existing = find(name)) return *existing = std::move(entry);
        if (!positions_) positions_ = Array::make_hash();
        const UnobservedCopies unobserved;
        Array::separate(positions_).set(ArrayKey::verbatim(name), entries_.size());
        return entries_.emplace_back(std::move(entry));
    }

    size_t size() const { return entries_.size(); }
    bool is_empty() const { return entries_.empty(); }
    const String& name_at(size_t index) const { return positions_->key_at(index).as_string(); }
    Entry& operator[](size_t index) { return entries_[index]; }
    const Entry& operator[](size_t index) const { return entries_[index]; }
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

private:
    Entry* entry_at(const Value* position) { return position ? &entries_[position->as_int()] : nullptr; }

    ArrayRef positions_; // Never outdated.
    std::vector<Entry> entries_;
};

} // namespace calf
