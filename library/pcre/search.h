#pragma once

#include <cstdint>
#include <string_view>

#include "library/pcre/pattern.h"

namespace calf::regex {

// Steps through the matches of a pattern in a subject, as Perl's /g does. What it says about the groups
// is good only until PHP code next runs; start() and end() last until the next step.
class Search {
public:
    Search(Pattern& pattern, const String& subject, size_t offset = 0);
    Search(const Search&) = delete;
    ~Search() { pattern_.end_matches(); }

    // False when there are no more matches, or on a failure, which preg_last_error() then reports.
    bool next();
    bool has_failed() const { return has_failed_; }

    const Pattern& pattern() const { return pattern_; }
    size_t start() const { return start_; }
    size_t end() const { return end_; }

    // Up to the last group that took part in the match.
    uint32_t groups_in_use() const { return groups_in_use_; }
    bool has_group(uint32_t group) const { return group < groups_in_use_ && offset_of(group) != PCRE2_UNSET; }
    size_t offset_of(uint32_t group) const { return offsets_[size_t{2} * group]; }
    // Empty for a group that took no part.
    std::string_view text_of(uint32_t group) const {
        if (!has_group(group)) return "";
        const size_t end = offsets_[size_t{2} * group + 1];
        return {subject_.data() + offset_of(group), end - offset_of(group)};
    }
    // A part of the subject, with the commonest sizes inline.
    StringRef share(std::string_view part) const {
        if (part.size() == 1) return String::character(part.front());
        return part.empty() ? String::empty() : subject_.slice(part);
    }
    // The name of the last (*MARK) that the match passed, or null.
    const char* mark() const;

private:
    int first_match();
    int following_match();
    bool starts_in_valid_utf8() const;

    Pattern& pattern_;
    const String& subject_;
    const size_t* offsets_ = nullptr; // The workspace's, as of the last match.
    size_t start_ = 0;
    size_t end_;
    uint32_t groups_in_use_ = 0; // 0 until the first match.
    bool has_failed_ = false;
};

} // namespace calf::regex
