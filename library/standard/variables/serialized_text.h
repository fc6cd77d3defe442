#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// Reads the tokens of serialize()'s format. After a failure, `offset` is where PHP says the error is.
struct SerializedText {
    std::string_view text;
    size_t& offset;

    std::string_view rest() const { return text.substr(offset); }
    char peek(size_t ahead = 0) const { return offset + ahead < text.size() ? text[offset + ahead] : '\0'; }
    bool skip(std::string_view expected);

    // Null, a bool, a number or a string.
    std::optional<Value> read_scalar();
    // A tag, a colon, digits and `end`, as in `a:3:{`.
    std::optional<uint64_t> read_header(std::string_view end);
    // A header and the text that it measures, up to the closing quote, which `after` must follow.
    std::optional<std::string_view> read_quoted(char after, bool may_be_empty);
    // An optional sign and any digits, clamped with a warning.
    int64_t read_integer();
};

} // namespace calf
