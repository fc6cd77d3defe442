#include "runtime/values/ascii.h"

#include <algorithm>
#include <cstring>

namespace calf {
namespace {

using EightBytes = unsigned char __attribute__((vector_size(8)));

void write_lowercase_eight(const char* text, char* out) {
    EightBytes bytes;
    std::memcpy(&bytes, text, sizeof bytes);
    bytes += EightBytes((bytes >= 'A') & (bytes <= 'Z')) & ('a' - 'A');
    std::memcpy(out, &bytes, sizeof bytes);
}

void write_lowercase(std::string_view text, char* out) {
    if (text.size() < sizeof(EightBytes)) {
        std::transform(text.begin(), text.end(), out, [](char byte) { return to_lower(byte); });
        return;
    }
    // The last step may overlap the one before it.
    const size_t last = text.size() - sizeof(EightBytes);
    for (size_t at = 0; at < last; at += sizeof(EightBytes)) {
        write_lowercase_eight(text.data() + at, out + at);
    }
    write_lowercase_eight(text.data() + last, out + last);
}

} // namespace

std::string lowercase(std::string_view text) {
    std::string result(text);
    write_lowercase(text, result.data());
    return result;
}

StringRef lowercase_copy(std::string_view text) {
    StringRef result = String::uninitialized(text.size());
    write_lowercase(text, result->mutable_data());
    return result;
}

StringRef lowercase_string(const String& text) {
    const std::string_view bytes = text;
    if (std::none_of(bytes.begin(), bytes.end(), [](char byte) { return is_upper(byte); })) return text;
    return lowercase_copy(bytes);
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), [](char first, char second) {
        return first == second || to_lower(first) == to_lower(second);
    });
}

} // namespace calf
