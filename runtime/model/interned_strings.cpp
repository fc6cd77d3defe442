#include "runtime/model/interned_strings.h"

namespace calf {
namespace {

size_t weight_of(std::string_view text) {
    constexpr size_t kOverhead = 64;
    return text.size() + kOverhead;
}

} // namespace

const String& InternedStrings::find_or_add(std::string_view text, bool is_kept) {
    if (text.size() <= 1) return *String::make(text); // The engine keeps these anyway.
    const uint32_t hash = String::hash_of(text);
    if (const auto known =
            index_.find(hash, [&](uint32_t at) { return entries_[at].text->view() == text; })) {
        entries_[*known].is_kept |= is_kept;
        return *entries_[*known].text;
    }
    entries_.push_back({String::make(text), is_kept});
    index_.add(hash, entries_.size() - 1);
    added_bytes_ += weight_of(text);
    return *entries_.back().text;
}

void InternedStrings::forget_unused() {
    constexpr size_t kLeastWorthwhile = size_t{64} << 10;
    if (borrower_count_ != 0 || added_bytes_ < surviving_bytes_ + kLeastWorthwhile) return;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.is_kept && !entry.text->is_shared(); });
    index_ = {};
    index_.reserve(entries_.size());
    added_bytes_ = 0;
    surviving_bytes_ = 0;
    for (size_t position = 0; position < entries_.size(); ++position) {
        index_.add(entries_[position].text->hash(), position);
        surviving_bytes_ += weight_of(*entries_[position].text);
    }
}

} // namespace calf
