#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/values/array.h"

namespace calf::filter {

// PHP's FILTER_FLAG_* constants, and those that say what shape an input has and how it fails.
enum Flag : int64_t {
    kAllowOctal = 1,
    kAllowHex = 1 << 1,
    kStripLow = 1 << 2,
    kStripHigh = 1 << 3,
    kEncodeLow = 1 << 4,
    kEncodeHigh = 1 << 5,
    kEncodeAmp = 1 << 6,
    kNoEncodeQuotes = 1 << 7,
    kEmptyStringNull = 1 << 8,
    kStripBacktick = 1 << 9,
    kAllowFraction = 1 << 12,
    kAllowThousand = 1 << 13,
    kAllowScientific = 1 << 14,
    kPathRequired = 1 << 18,
    kQueryRequired = 1 << 19,
    kIpv4 = 1 << 20,
    kHostname = 1 << 20,
    kEmailUnicode = 1 << 20,
    kIpv6 = 1 << 21,
    kNoReservedRange = 1 << 22,
    kNoPrivateRange = 1 << 23,
    kRequireArray = 1 << 24,
    kRequireScalar = 1 << 25,
    kForceArray = 1 << 26,
    kNullOnFailure = 1 << 27,
    kThrowOnFailure = 1 << 28,
    kGlobalRange = 1 << 29,
};

struct Options {
    bool has(int64_t any_of) const { return (flags & any_of) != 0; }
    // Undef if it is missing.
    Value find(std::string_view name) const {
        const Value* value = values.is_array() ? values.as_array().find(name) : nullptr;
        return value ? value->deref() : Value::undef();
    }

    int64_t flags = 0;
    Value values; // An array, a callback or null.
};

// Nothing if the text is not valid.
using Filtered = std::optional<Value>;

Filtered validate_int(const String& text, const Options& options);
Filtered validate_bool(const String& text, const Options& options);
Filtered validate_float(const String& text, const Options& options);

// These tell whether the text is valid as it is.
bool is_domain(const String& text, const Options& options);
bool is_url(const String& text, const Options& options);
bool is_email(const String& text, const Options& options);
bool is_ip_address(const String& text, const Options& options);
bool is_mac_address(const String& text, const Options& options);

Filtered sanitize_raw(const String& text, const Options& options);
Filtered sanitize_string(const String& text, const Options& options);
Filtered sanitize_encoded(const String& text, const Options& options);
Filtered sanitize_special_chars(const String& text, const Options& options);
Filtered sanitize_full_special_chars(const String& text, const Options& options);
Filtered sanitize_email(const String& text, const Options& options);
Filtered sanitize_url(const String& text, const Options& options);
Filtered sanitize_int(const String& text, const Options& options);
Filtered sanitize_float(const String& text, const Options& options);
Filtered sanitize_slashes(const String& text, const Options& options);

// The option of that name, if it is a string. Throws unless that has one byte.
std::optional<char> character_option(const Options& options, std::string_view name);

} // namespace calf::filter
