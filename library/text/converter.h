#pragma once

#include <iconv.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "runtime/values/string_builder.h"
#include "runtime/values/utf8.h"

namespace calf {

// One conversion between character sets, by the C library's iconv(3).
class Converter {
public:
    enum class Outcome : uint8_t { Done, Illegal, Incomplete };

    // iconv's name for an array of char32_t.
    static constexpr std::string_view kCodepoints = "WCHAR_T";

    Converter(std::string_view from, std::string_view to);
    Converter(Converter&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~Converter();

    // Throws an Error if the system lacks it.
    static Converter require(std::string_view from, std::string_view to);

    // False if the system has no such conversion. Nothing else may then be called.
    bool is_open() const { return handle_ != nullptr; }

    // Leaves in `input` what it could not convert.
    Outcome convert(std::string_view& input, StringBuilder& out);
    // Writes what is held back, and returns to the first shift state.
    void finish(StringBuilder& out);

    // These two are for sets with no shift state, and for a converter to or from kCodepoints.
    // The first character of `text`, which must not be empty. A bad one ends with the byte that spoils it.
    DecodedCharacter decode(std::string_view text);
    // False, with nothing written, if the set lacks it.
    bool encode(char32_t codepoint, StringBuilder& out);

private:
    iconv_t handle_;
};

} // namespace calf
