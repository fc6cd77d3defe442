#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "runtime/values/digits.h"
#include "runtime/values/value.h"

namespace calf {

// Reads the tokens of serialize()'s format. After a failure, `offset` is where PHP says the error is.
struct SerializedText {
    static constexpr size_t kTagSize = 2; // As in "s:".

    std::string_view text;
    size_t offset;

    std::string_view rest() const { return {text.data() + offset, text.size() - offset}; }
    char peek(size_t ahead = 0) const { return offset + ahead < text.size() ? text[offset + ahead] : '\0'; }
    // Inlined, this compares with a constant and calls nothing.
    [[gnu::always_inline]] bool has_mark(size_t ahead, std::string_view mark) const {
        return offset + ahead + mark.size() <= text.size() &&
               std::memcmp(text.data() + offset + ahead, mark.data(), mark.size()) == 0;
    }
    [[gnu::always_inline]] bool skip(std::string_view mark) {
        if (!has_mark(0, mark)) return false;
        offset += mark.size();
        return true;
    }

    // These read a token that is well formed and has a number of ordinary size. Otherwise they move nothing.

    [[gnu::always_inline]] bool read_usual_header(std::string_view end, int64_t& number) {
        if (peek(1) != ':') return false;
        const Digits digits = leading_digits(rest().substr(kTagSize));
        if (digits.count == 0 || !has_mark(kTagSize + digits.count, end)) return false;
        offset += kTagSize + digits.count + end.size();
        number = digits.number;
        return true;
    }
    [[gnu::always_inline]] bool read_usual_quoted(std::string_view end, std::string_view& string) {
        const size_t start = offset;
        int64_t size = 0;
        if (read_usual_header(":\"", size) && has_mark(size, end)) {
            string = {text.data() + offset, static_cast<size_t>(size)};
            offset += size + end.size();
            return true;
        }
        offset = start;
        return false;
    }
    bool read_usual_string(std::string_view& string) {
        return peek() == 's' && read_usual_quoted("\";", string);
    }
    [[gnu::always_inline]] bool read_usual_int(int64_t& number) {
        return peek() == 'i' && read_usual_header(";", number);
    }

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
