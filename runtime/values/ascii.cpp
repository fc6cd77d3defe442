#include "runtime/values/ascii.h"

#include <algorithm>

namespace calf {

std::string lowercase(std::string_view text) {
    std::string result(text);
    std::transform(text.begin(), text.end(), result.begin(), [](char byte) { return to_lower(byte); });
    return result;
}

StringRef lowercase_string(const String& text) {
    const std::string_view bytes = text;
    if (std::none_of(bytes.begin(), bytes.end(), [](char byte) { return is_upper(byte); })) return text;
    StringRef result = String::uninitialized(bytes.size());
    std::transform(bytes.begin(), bytes.end(), result->mutable_data(),
                   [](char byte) { return to_lower(byte); });
    return result;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char first, char second) { return to_lower(first) == to_lower(second); });
}

} // namespace calf
