#include "runtime/operations/conversions.h"

#include <cmath>

#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/class.h"
#include "runtime/model/native_state.h"

namespace calf {
namespace {

constexpr double kTwoToThe64 = 0x1p64;

int64_t string_to_int(const String& text) {
    const Value number = parse_numeric_prefix(text).number;
    if (number.is_int()) return number.as_int();
    return number.is_float() ? float_to_int_saturating(number.as_float()) : 0;
}

double string_to_float(const String& text) {
    const Value number = parse_numeric_prefix(text).number;
    if (number.is_float()) return number.as_float();
    if (!number.is_int()) return 0;
    if (number.as_int() != 0) return static_cast<double>(number.as_int());
    return text.view().find('-') < text.view().find('0') ? -0.0 : 0.0;
}

int64_t cast_float_to_int(double number) {
    if (!float_fits_int(number)) {
        warning("The float {} is not representable as an int, cast occurred", format_float(number, -1));
    }
    return float_to_int(number);
}

bool float_to_bool(double number) {
    if (std::isnan(number)) warn_of_nan_cast("bool");
    return number != 0;
}

StringRef cast_float_to_string(double number) {
    if (std::isnan(number)) warn_of_nan_cast("string");
    return String::make(float_to_string(number));
}

// A string or an int, which the cast goes on with.
Value object_to_scalar(const Object& object, std::string_view target) {
    if (StringRef text = numeric_text_of(object)) return text;
    warning("Object of class {} could not be converted to {}", object.cls().display_name(), target);
    return 1;
}

StringRef object_to_string(Object& object) {
    const Function* method = object.cls().magic.to_string;
    if (method == nullptr) {
        throw_error("Object of class {} could not be converted to string", object.cls().display_name());
    }
    Value text = bound_method(object, *method)();
    return text.is_string() ? text.take<String>() : to_string(text);
}

} // namespace

bool to_bool(const Value& value) {
    switch (value.type()) {
    case Type::Undef:
    case Type::Null:
    case Type::False:
        return false;
    case Type::Int:
        return value.as_int() != 0;
    case Type::Float:
        return float_to_bool(value.as_float());
    case Type::String:
        return !value.as_string().is_empty() && value.as_string().view() != "0";
    case Type::Array:
        return !value.peek_array().is_empty();
    case Type::Object:
        return value.as_object().native_state() == nullptr || value.as_object().native_state()->is_true();
    case Type::Reference:
        return to_bool(value.deref());
    default:
        return true;
    }
}

int64_t to_int(const Value& value) {
    switch (value.type()) {
    case Type::Int:
        return value.as_int();
    case Type::Float:
        return cast_float_to_int(value.as_float());
    case Type::String:
        return string_to_int(value.as_string());
    case Type::Object:
        return to_int(object_to_scalar(value.as_object(), "int"));
    case Type::Resource:
        return value.as<Resource>().id;
    case Type::Reference:
        return to_int(value.deref());
    default:
        return to_bool(value) ? 1 : 0;
    }
}

double to_float(const Value& value) {
    switch (value.type()) {
    case Type::Float:
        return value.as_float();
    case Type::String:
        return string_to_float(value.as_string());
    case Type::Object:
        return to_float(object_to_scalar(value.as_object(), "float"));
    case Type::Reference:
        return to_float(value.deref());
    default:
        return static_cast<double>(to_int(value));
    }
}

StringRef to_string(const Value& value) {
    switch (value.type()) {
    case Type::String:
        return value.as_string();
    case Type::True:
        return String::character('1');
    case Type::Int:
        return int_to_string(value.as_int());
    case Type::Float:
        return cast_float_to_string(value.as_float());
    case Type::Array:
        warning("Array to string conversion");
        return String::make("Array");
    case Type::Object:
        return object_to_string(value.as_object());
    case Type::Resource:
        return String::concat("Resource id #", *int_to_string(value.as<Resource>().id));
    case Type::Reference:
        return to_string(value.deref());
    default:
        return String::empty();
    }
}

Value to_number(const Value& value) {
    const Value& plain = value.deref();
    if (plain.is_float()) return plain;
    if (plain.is_object()) return to_number(object_to_scalar(plain.as_object(), "number"));
    if (!plain.is_string()) return to_int(plain);
    Value number = parse_numeric_prefix(plain.as_string()).number;
    return number.is_null() ? Value(0) : number;
}

StringRef numeric_text_of(const Object& object) {
    NativeState* state = object.native_state();
    return state != nullptr ? state->numeric_text() : nullptr;
}

void warn_of_nan_cast(std::string_view target_type) {
    warning("unexpected NAN value was coerced to {}", target_type);
}

int64_t float_to_int(double number) {
    if (float_fits_int(number)) return static_cast<int64_t>(number);
    if (!std::isfinite(number)) return 0;
    const auto low_bits = static_cast<uint64_t>(std::fmod(std::fabs(number), kTwoToThe64));
    return static_cast<int64_t>(number < 0 ? 0 - low_bits : low_bits);
}

int64_t float_to_int_saturating(double number) {
    if (float_fits_int(number)) return static_cast<int64_t>(number);
    if (!std::isfinite(number)) return 0;
    return number > 0 ? INT64_MAX : INT64_MIN;
}

int64_t float_to_int_checked(double number) {
    const int64_t integer = cast_float_to_int(number);
    // Of the floats that do not fit, NaN alone gets both messages.
    if (float_fits_int(number) || std::isnan(number)) check_precision(number, integer);
    return integer;
}

void check_precision(double number, int64_t integer) {
    if (static_cast<double>(integer) != number) {
        deprecated("Implicit conversion from float {} to int loses precision", format_float(number, -1));
    }
}

std::optional<ArrayKey> to_array_key(const Value& offset) {
    switch (offset.type()) {
    case Type::Int:
        return offset.as_int();
    case Type::String:
        return offset.as_string();
    case Type::Undef:
    case Type::Null:
        deprecated("Using null as an array offset is deprecated, use an empty string instead");
        return ArrayKey::verbatim(*core().empty_string);
    case Type::False:
    case Type::True:
        return offset.is_true() ? 1 : 0;
    case Type::Float:
        return float_to_int_checked(offset.as_float());
    case Type::Resource: {
        const int64_t id = offset.as<Resource>().id;
        warning("Resource ID#{} used as offset, casting to integer ({})", id, id);
        return id;
    }
    case Type::Reference:
        return to_array_key(offset.deref());
    default:
        return std::nullopt;
    }
}

std::optional<ArrayKey> to_sought_key(const Value& offset) {
    if (offset.deref().is_set()) return to_array_key(offset);
    deprecated(
        "Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead");
    return ArrayKey::verbatim(*core().empty_string);
}

void refuse_offset(const Value& offset, std::string_view container, OffsetUse use) {
    if (use == OffsetUse::Test) {
        throw_type_error("Cannot access offset of type {} in isset or empty", type_name(offset));
    }
    throw_type_error("Cannot {} offset of type {} on {}", use == OffsetUse::Unset ? "unset" : "access",
                     type_name(offset), container);
}

std::string_view type_name(const Value& value) {
    const Value& plain = value.deref();
    return plain.is_object() ? plain.as_object().cls().display_name() : basic_type_name(plain);
}

std::string_view value_name(const Value& value) {
    switch (value.deref().type()) {
    case Type::False:
        return "false";
    case Type::True:
        return "true";
    default:
        return type_name(value);
    }
}

std::string_view basic_type_name(const Value& value) {
    switch (value.deref().type()) {
    case Type::False:
    case Type::True:
        return "bool";
    case Type::Int:
        return "int";
    case Type::Float:
        return "float";
    case Type::String:
        return "string";
    case Type::Array:
        return "array";
    case Type::Object:
        return "object";
    case Type::Resource:
        return "resource";
    default:
        return "null";
    }
}

void warn_undefined_key(ArrayKey key) {
    if (key.is_int()) {
        warning("Undefined array key {}", key.as_int());
    } else {
        warning("Undefined array key \"{}\"", key.as_string().c_str());
    }
}

} // namespace calf
