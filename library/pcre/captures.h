#pragma once

#include <cstdint>
#include <vector>

#include "library/pcre/search.h"

// The arrays in which PHP reports a match. `flags` are PHP's PREG_* flags.
namespace calf::regex {

inline constexpr int64_t kOffsetCapture = 256;
inline constexpr int64_t kUnmatchedAsNull = 512;

// One group's text, or its [text, offset] pair.
Value capture_of(const Search& search, uint32_t group, int64_t flags);
// Every group, by number and by name.
ArrayRef captures_of(const Search& search, int64_t flags);

// Gathers matches as PREG_PATTERN_ORDER has them: a list for each group.
class CapturesByGroup {
public:
    CapturesByGroup(const Pattern& pattern, int64_t flags);

    void add(const Search& search);
    ArrayRef finish();

private:
    const Pattern& pattern_;
    int64_t flags_;
    std::vector<ArrayRef> lists_;
    ArrayRef marks_;
};

} // namespace calf::regex
