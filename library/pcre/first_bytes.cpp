#include "library/pcre/first_bytes.h"

#include <cstdint>

namespace calf::regex {
namespace {

constexpr uint32_t kHasFirstCodeUnit = 1;

// PCRE2 does not tell whether it ignores the byte's case. The other case may lie outside ASCII.
ByteSet in_any_case(char first) {
    return ByteSet::where([first](char byte) {
        return to_lower(byte) == to_lower(first) || !is_ascii(byte) || !is_ascii(first);
    });
}

} // namespace

std::optional<ByteSet> first_bytes_if_anchored(const pcre2_code& code) {
    if ((read_info(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED) == 0) return std::nullopt;
    if (read_info(code, PCRE2_INFO_FIRSTCODETYPE) == kHasFirstCodeUnit) {
        return in_any_case(static_cast<char>(read_info(code, PCRE2_INFO_FIRSTCODEUNIT)));
    }
    const auto* bitmap = read_info<const uint8_t*>(code, PCRE2_INFO_FIRSTBITMAP);
    if (bitmap == nullptr) return std::nullopt;
    return ByteSet::where(
        [bitmap](char byte) { return (bitmap[byte_of(byte) / 8] >> byte_of(byte) % 8 & 1) != 0; });
}

} // namespace calf::regex
