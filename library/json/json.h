#pragma once

#include <cstdint>

#include "runtime/values/value.h"

namespace calf::json {

// PHP's JSON_* flags. The two lowest bits mean different things to the encoder and the decoder.
enum Flag : int64_t {
    kHexTag = 1,
    kHexAmp = 2,
    kHexApos = 4,
    kHexQuot = 8,
    kForceObject = 16,
    kNumericCheck = 32,
    kUnescapedSlashes = 64,
    kPrettyPrint = 128,
    kUnescapedUnicode = 256,
    kPartialOutputOnError = 512,
    kPreserveZeroFraction = 1024,
    kUnescapedLineTerminators = 2048,

    kObjectAsArray = 1,
    kBigintAsString = 2,

    kInvalidUtf8Ignore = 1 << 20,
    kInvalidUtf8Substitute = 1 << 21,
    kThrowOnError = 1 << 22,
};

// PHP's JSON_ERROR_* codes.
enum class Error : uint8_t {
    None,
    Depth,
    StateMismatch,
    ControlCharacter,
    Syntax,
    Utf8,
    Recursion,
    InfOrNan,
    UnsupportedType,
    InvalidPropertyName,
    Utf16,
    NonBackedEnum,
};

struct Result {
    Value value;
    Error error = Error::None;
};

// After an error, the text is whole only with kPartialOutputOnError.
Result encode(const Value& value, int64_t flags, int64_t max_depth);
// After an error, the value is null.
Result decode(const String& text, int64_t flags, int64_t max_depth);

} // namespace calf::json
