#pragma once

#include <cstdint>
#include <string_view>

#include "library/json/json.h"
#include "runtime/values/string_builder.h"

// JSON's string literals, in both directions.
namespace calf::json {

// Appends `text` in quotes. False, with nothing appended, if it is not UTF-8 and the flags do not allow that.
bool append_quoted(StringBuilder& output, std::string_view text, int64_t flags);

// Reads the literals of one text, which must be followed by a NUL.
class StringReader {
public:
    explicit StringReader(int64_t flags) : flags_(flags) {}

    // Moves `cursor` from an opening quote to past the closing one. `text` is good until the next call.
    Error read(const char*& cursor, std::string_view& text);

private:
    Error read_escape(const char*& cursor);
    Error read_unicode_escape(const char*& cursor);
    Error replace_invalid_byte(const char*& cursor);

    int64_t flags_;
    StringBuilder unescaped_;
};

// The length of the character at `text`, which a NUL follows somewhere; 0 if it is not UTF-8.
size_t utf8_length(const char* text);

} // namespace calf::json
