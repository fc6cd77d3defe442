#include "library/json/json.h"

#include <optional>
#include <string_view>
#include <utility>

#include "library/library.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace json {
namespace {

struct JsonState {
    Error last_error = Error::None;
};

std::string_view message_of(Error error) {
    constexpr std::string_view kMessages[] = {
        "No error",
        "Maximum stack depth exceeded",
        "State mismatch (invalid or malformed JSON)",
        "Control character error, possibly incorrectly encoded",
        "Syntax error",
        "Malformed UTF-8 characters, possibly incorrectly encoded",
        "Recursion detected",
        "Inf and NaN cannot be JSON encoded",
        "Type is not supported",
        "The decoded property name is invalid",
        "Single unpaired UTF-16 surrogate in unicode escape",
        "Non-backed enums have no default serialization",
    };
    return kMessages[static_cast<size_t>(error)];
}

// A call that throws its errors leaves json_last_error() alone.
void report_outcome(Error error, int64_t flags) {
    if (!(flags & kThrowOnError)) {
        runtime().state<JsonState>().last_error = error;
    } else if (error != Error::None) {
        set_pending_error("JsonException", message_of(error), static_cast<int64_t>(error));
    }
}

Value json_encode(const Value& value, int64_t flags, int64_t depth) {
    Result result = encode(value, flags, static_cast<int32_t>(depth));
    const bool is_partial_enough = (flags & kPartialOutputOnError) != 0;
    report_outcome(result.error, is_partial_enough ? 0 : flags);
    if (result.error != Error::None && !is_partial_enough) return false;
    return std::move(result.value);
}

void check_depth_argument(int64_t depth, uint32_t number, int64_t flags) {
    if (depth > 0 && depth <= INT32_MAX) return;
    report_outcome(Error::None, flags);
    if (depth <= 0) throw_argument_value_error(number, "must be greater than 0");
    throw_argument_value_error(number, "must be less than {}", INT32_MAX);
}

Value json_decode(const String& text, std::optional<bool> associative, int64_t depth, int64_t flags) {
    if (!text.is_empty()) check_depth_argument(depth, 3, flags);
    if (associative) flags = *associative ? flags | kObjectAsArray : flags & ~kObjectAsArray;
    Result result = decode(text, flags, depth);
    report_outcome(result.error, flags);
    return std::move(result.value);
}

bool json_validate(const String& text, int64_t depth, int64_t flags) {
    if (flags != 0 && flags != kInvalidUtf8Ignore)
        throw_argument_value_error(3, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
    if (!text.is_empty()) check_depth_argument(depth, 2, flags);
    const Error error = decode(text, flags | kObjectAsArray, depth).error;
    report_outcome(error, flags);
    return error == Error::None;
}

int64_t json_last_error() {
    return static_cast<int64_t>(runtime().state<JsonState>().last_error);
}

std::string_view json_last_error_msg() {
    return message_of(runtime().state<JsonState>().last_error);
}

constexpr Builtin kJsonFunctions[] = {
    builtin<json_encode>("json_encode(mixed $value, int $flags = 0, int $depth = 512): string|false"),
    builtin<json_decode>(
        "json_decode(string $json, ?bool $associative = null, int $depth = 512, int $flags = 0): mixed"),
    builtin<json_validate>("json_validate(string $json, int $depth = 512, int $flags = 0): bool"),
    builtin<json_last_error>("json_last_error(): int"),
    builtin<json_last_error_msg>("json_last_error_msg(): string"),
};

constexpr Builtin kSerializableMethods[] = {abstract_method("tentative jsonSerialize(): mixed")};

constexpr BuiltinClass kJsonClasses[] = {
    {.header = "interface JsonSerializable", .methods = kSerializableMethods},
    {.header = "class JsonException extends Exception"},
};

constexpr BuiltinConstant kJsonConstants[] = {
    {"JSON_HEX_TAG", int64_t{kHexTag}},
    {"JSON_HEX_AMP", int64_t{kHexAmp}},
    {"JSON_HEX_APOS", int64_t{kHexApos}},
    {"JSON_HEX_QUOT", int64_t{kHexQuot}},
    {"JSON_FORCE_OBJECT", int64_t{kForceObject}},
    {"JSON_NUMERIC_CHECK", int64_t{kNumericCheck}},
    {"JSON_UNESCAPED_SLASHES", int64_t{kUnescapedSlashes}},
    {"JSON_PRETTY_PRINT", int64_t{kPrettyPrint}},
    {"JSON_UNESCAPED_UNICODE", int64_t{kUnescapedUnicode}},
    {"JSON_PARTIAL_OUTPUT_ON_ERROR", int64_t{kPartialOutputOnError}},
    {"JSON_PRESERVE_ZERO_FRACTION", int64_t{kPreserveZeroFraction}},
    {"JSON_UNESCAPED_LINE_TERMINATORS", int64_t{kUnescapedLineTerminators}},
    {"JSON_OBJECT_AS_ARRAY", int64_t{kObjectAsArray}},
    {"JSON_BIGINT_AS_STRING", int64_t{kBigintAsString}},
    {"JSON_INVALID_UTF8_IGNORE", int64_t{kInvalidUtf8Ignore}},
    {"JSON_INVALID_UTF8_SUBSTITUTE", int64_t{kInvalidUtf8Substitute}},
    {"JSON_THROW_ON_ERROR", int64_t{kThrowOnError}},
    {"JSON_ERROR_NONE", static_cast<int64_t>(Error::None)},
    {"JSON_ERROR_DEPTH", static_cast<int64_t>(Error::Depth)},
    {"JSON_ERROR_STATE_MISMATCH", static_cast<int64_t>(Error::StateMismatch)},
    {"JSON_ERROR_CTRL_CHAR", static_cast<int64_t>(Error::ControlCharacter)},
    {"JSON_ERROR_SYNTAX", static_cast<int64_t>(Error::Syntax)},
    {"JSON_ERROR_UTF8", static_cast<int64_t>(Error::Utf8)},
    {"JSON_ERROR_RECURSION", static_cast<int64_t>(Error::Recursion)},
    {"JSON_ERROR_INF_OR_NAN", static_cast<int64_t>(Error::InfOrNan)},
    {"JSON_ERROR_UNSUPPORTED_TYPE", static_cast<int64_t>(Error::UnsupportedType)},
    {"JSON_ERROR_INVALID_PROPERTY_NAME", static_cast<int64_t>(Error::InvalidPropertyName)},
    {"JSON_ERROR_UTF16", static_cast<int64_t>(Error::Utf16)},
    {"JSON_ERROR_NON_BACKED_ENUM", static_cast<int64_t>(Error::NonBackedEnum)},
};

} // namespace
} // namespace json

void add_json_builtins(Library& library) {
    library.add("json", json::kJsonFunctions);
    library.add(json::kJsonClasses);
    library.add(json::kJsonConstants);
}

} // namespace calf
