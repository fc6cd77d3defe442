#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "library/text/converter.h"
#include "runtime/values/string_builder.h"

namespace calf::charsets {

// False, after PHP's warning, if the name is too long.
bool check_name(std::string_view name);
// The charset that an optional argument names. Nothing, after PHP's warning, if the name is too long.
std::optional<std::string> charset_argument(std::optional<std::string_view> name);

// A converter that honours "//IGNORE" and "//TRANSLIT" after the target's name.
class Conversion {
public:
    Conversion(std::string_view from, std::string_view to);

    bool is_open() const { return converter_.is_open(); }
    // As Converter's.
    Converter::Outcome convert(std::string_view& input, StringBuilder& out);
    void finish(StringBuilder& out) { converter_.finish(out); }

private:
    Converter converter_;
    bool ignores_illegal_;
    bool transliterates_;
};

void warn_of_wrong_charset(std::string_view from, std::string_view to);
// Passes on whether all went well, with PHP's notice if it did not.
bool check_outcome(Converter::Outcome outcome);

// Null, after PHP's warning or notice, on failure.
StringRef convert_text(std::string_view text, std::string_view from, std::string_view to);

} // namespace calf::charsets
