#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/values/array.h"

// PHP's casts. All of them look through references, treat Undef as null, and warn or throw as the cast does.
namespace calf {

bool to_bool(const Value& value);
int64_t to_int(const Value& value);
double to_float(const Value& value);
StringRef to_string(const Value& value);
// An int or a float, with no warning for a string that is not numeric.
Value to_number(const Value& value);
// Null unless the object stands for a number, as a SimpleXMLElement does.
StringRef numeric_text_of(const Object& object);

// NaN warns in a cast to any other type, so a shortcut that must run no PHP code leaves it out.
inline bool is_nan(const Value& value) {
    return value.is_float() && std::isnan(value.as_float());
}
void warn_of_nan_cast(std::string_view target_type);

// As (int), but with no warning: NaN and infinities give 0, and what is out of range wraps around.
int64_t float_to_int(double number);
inline bool float_fits_int(double number) {
    return number >= -0x1p63 && number < 0x1p63;
}
// As (int) of a numeric string: what is out of range gives the nearest int.
int64_t float_to_int_saturating(double number);
// As float_to_int(), with PHP's warning for what is out of range, and its deprecation for a fraction.
int64_t float_to_int_checked(double number);
// That deprecation, if `integer` is not exactly `number`.
void check_precision(double number, int64_t integer);

struct NumericPrefix {
    Value number;                   // An int or a float; null if the text does not start with a number.
    bool has_trailing_data = false; // Other than whitespace.
    bool overflowed = false;        // Written as an integer, but too large for one.
};
NumericPrefix parse_numeric_prefix(std::string_view text);
// An int or a float if the whole text is numeric, else null.
Value parse_numeric(std::string_view text);

StringRef int_to_string(int64_t number);
// As PHP's %.*G. A precision of -1 gives the shortest text that reads back exactly.
std::string format_float(double number, int precision);
// With the `precision` setting, as echo prints it.
std::string float_to_string(double number);
// With the `serialize_precision` setting, as var_dump prints it.
std::string float_to_exact_string(double number);

// The key that `$array[$offset]` uses, with PHP's warnings for null, floats and resources; nothing for an
// array or an object. A string key borrows from `offset`.
std::optional<ArrayKey> to_array_key(const Value& offset);
// The same for a test of whether a key exists, whose warning for null has another text.
std::optional<ArrayKey> to_sought_key(const Value& offset);

enum class OffsetUse : uint8_t { Access, Test, Unset };
[[noreturn]] void refuse_offset(const Value& offset, std::string_view container,
                                OffsetUse use = OffsetUse::Access);
// As to_array_key(), but throws for an array or an object.
inline ArrayKey require_array_key(const Value& offset, OffsetUse use = OffsetUse::Access) {
    const std::optional<ArrayKey> key = to_array_key(offset);
    if (!key) refuse_offset(offset, "array", use);
    return *key;
}

// "int", "bool", "null", "array", "resource" or the class name, as "Unsupported operand types" says it.
std::string_view type_name(const Value& value);
// As type_name(), but "true" or "false" for a bool, as most messages say it: "true given", "on false".
std::string_view value_name(const Value& value);
// As type_name(), but "object" for any object.
std::string_view basic_type_name(const Value& value);

void warn_undefined_key(ArrayKey key);

} // namespace calf
