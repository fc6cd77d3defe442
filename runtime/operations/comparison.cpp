#include "runtime/operations/comparison.h"
#include "runtime/traces/traces.h"

#include <cmath>

#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "runtime/model/native_state.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/property_table.h"

namespace calf {
namespace {

constexpr int kUnordered = 1;

template <typename T>
int three_way(T left, T right) {
    if (left == right) return 0;
    return left < right ? -1 : 1;
}

int compare_bytes(std::string_view left, std::string_view right) {
    if (!left.empty() && !right.empty() && left[0] != right[0]) {
        return three_way<unsigned char>(left[0], right[0]);
    }
    return three_way(left.compare(right), 0);
}

bool are_same_int(const Value& left, const Value& right) {
    return left.is_int() && right.is_int() && left.as_int() == right.as_int();
}

bool is_null_or_bool(const Value& value) {
    return value.type() <= Type::True;
}

int compare_numbers(const Value& left, const Value& right) {
    if (left.is_int() && right.is_int()) return three_way(left.as_int(), right.as_int());
    return three_way(to_float(left), to_float(right));
}

// A comparison does not warn of NaN, as a cast does.
bool compares_as_true(const Value& value) {
    return is_nan(value) || to_bool(value);
}

int compare_number_to_string(const Value& number, const String& text) {
    const Value parsed = parse_numeric(text);
    return parsed.is_set() ? compare_numbers(number, parsed) : compare_bytes(*to_string(number), text);
}

// Holds a container while its elements are compared, and refuses one that contains itself.
class Descent {
public:
    explicit Descent(const HeapCell& container) : guard_(container, RecursionGuard::kCompare) {
        if (guard_.is_recursive()) throw_error("Nesting level too deep - recursive dependency?");
        check_native_stack();
    }

private:
    RecursionGuard guard_;
};

// PHP notices that an array is inside itself even if the sizes alone would decide.
void refuse_recursive_element(const Value& element, const Value& other) {
    if (!element.is_reference() || !element.deref().is_array() || !other.deref().is_array()) return;
    if (!other.deref().holds(element.deref().as_cell())) const Descent descent(element.deref().as_array());
}

int compare_elements(const Array& left, const Array& right) {
    if (left.size() != right.size()) return three_way(left.size(), right.size());
    for (const auto [key, value] : left) {
        const Value* other = right.find(key);
        if (other == nullptr) return kUnordered;
        if (are_same_int(value, *other)) continue;
        refuse_recursive_element(value, *other);
        if (const int order = compare(value, *other)) return order;
    }
    return 0;
}

int compare_arrays(const Array& left, const Array& right) {
    if (&left == &right) return 0;
    const Descent descent(left);
    const ArrayRef held = right; // __toString() may drop it.
    return compare_elements(left, right);
}

bool same_key(ArrayKey left, ArrayKey right) {
    if (left.is_int()) return right.is_int() && left.as_int() == right.as_int();
    return right.is_string() && left.as_string().equals(right.as_string());
}

bool arrays_identical(const Array& left, const Array& right) {
    if (&left == &right) return true;
    const Descent descent(left);
    Array::Iterator other = right.begin();
    for (const auto [key, value] : left) {
        const auto [other_key, other_value] = *other;
        if (!same_key(key, other_key)) return false;
        refuse_recursive_element(value, other_value);
        if (!are_same_int(value, other_value) && !strictly_equal(value, other_value)) return false;
        ++other;
    }
    return true;
}

int compare_slots(const Object& left, const Object& right) {
    expand_trace(left);
    expand_trace(right);
    for (size_t slot = 0; slot < left.cls().slot_properties.size(); ++slot) {
        const Value& mine = left.slots()[slot];
        const Value& theirs = right.slots()[slot];
        if (mine.is_undef() != theirs.is_undef()) return kUnordered;
        if (const int order = compare(mine, theirs)) return order;
    }
    return 0;
}

int compare_properties(const Object& left, const Object& right) {
    if (!left.dynamic_properties && !right.dynamic_properties) return compare_slots(left, right);
    return compare_elements(*mangled_properties(left), *mangled_properties(right));
}

int compare_objects(Object& left, Object& right) {
    if (&left == &right) return 0;
    const Descent descent(left);
    const ObjectRef held = right;
    if (NativeState* state = left.native_state()) {
        if (const std::optional<int> order = state->compare(right)) return *order;
    }
    if (&left.cls() != &right.cls() || left.cls().kind == ClassKind::Enum) return kUnordered;
    if (!left.is_lazy() && !right.is_lazy()) return compare_properties(left, right);
    const ObjectRef first = left.initialized();
    const ObjectRef second = right.initialized();
    return compare_elements(*mangled_properties(*first), *mangled_properties(*second));
}

// The object as a value of the other operand's type; Undef if it has none.
Value cast_for_comparison(const Value& object, const Value& other) {
    const Class& cls = object.as_object().cls();
    if (other.is_bool()) return to_bool(object);
    if (other.is_string() && cls.magic.to_string != nullptr) return to_string(object);
    if (!other.is_number()) return Value::undef();
    if (numeric_text_of(object.as_object())) return other.is_int() ? Value(to_int(object)) : to_float(object);
    notice("Object of class {} could not be converted to {}", cls.display_name(), type_name(other));
    return 1;
}

// Takes copies, since the cast may run code that overwrites the operands.
int compare_object_with_other(Value left, Value right) {
    const bool object_is_left = left.is_object();
    Value& object = object_is_left ? left : right;
    const Value& other = object_is_left ? right : left;
    if (!is_null_or_bool(other) && object.as_object().cls().kind == ClassKind::Enum) return kUnordered;
    if (NativeState* state = object.as_object().native_state(); state != nullptr && !is_null_or_bool(other)) {
        if (const std::optional<int> order = state->compare_with_plain(other, object_is_left)) return *order;
    }
    object = cast_for_comparison(object, other);
    if (object.is_undef()) return object_is_left ? 1 : -1;
    return compare(left, right);
}

int compare_different_types(const Value& left, const Value& right) {
    if (left.is_number() && right.is_number()) return compare_numbers(left, right);
    if (left.is_object() || right.is_object()) return compare_object_with_other(left, right);
    if (left.is_string() && !right.is_set()) return left.as_string().is_empty() ? 0 : 1;
    if (right.is_string() && !left.is_set()) return right.as_string().is_empty() ? 0 : -1;
    if (is_null_or_bool(left) || is_null_or_bool(right))
        return three_way(compares_as_true(left), compares_as_true(right));
    if (left.is_array()) return 1;
    if (right.is_array()) return -1;
    if (left.is_resource() || right.is_resource()) return compare_numbers(to_number(left), to_number(right));
    if (is_nan(left) || is_nan(right)) return kUnordered;
    return right.is_string() ? compare_number_to_string(left, right.as_string())
                             : -compare_number_to_string(right, left.as_string());
}

// Nothing unless both are numeric, and floats can tell them apart.
std::optional<int> compare_as_numbers(const String& left, const String& right) {
    if (!may_be_numeric(left) || !may_be_numeric(right)) return std::nullopt;
    const NumericPrefix first = parse_numeric_prefix(left);
    if (first.number.is_null() || first.has_trailing_data) return std::nullopt;
    const NumericPrefix second = parse_numeric_prefix(right);
    if (second.number.is_null() || second.has_trailing_data) return std::nullopt;

    if (first.overflowed && second.number.is_int()) return first.number.as_float() > 0 ? 1 : -1;
    if (second.overflowed && first.number.is_int()) return second.number.as_float() > 0 ? -1 : 1;
    const int order = compare_numbers(first.number, second.number);
    const bool lost_digits = (first.overflowed && second.overflowed) || std::isinf(to_float(first.number));
    if (order == 0 && lost_digits) return std::nullopt;
    return order;
}

} // namespace

bool strictly_equal(const Value& left, const Value& right) {
    const Value& first = left.deref();
    const Value& second = right.deref();
    if (first.type() != second.type()) return !first.is_set() && !second.is_set();
    switch (first.type()) {
    case Type::Int:
        return first.as_int() == second.as_int();
    case Type::Float:
        return first.as_float() == second.as_float();
    case Type::String:
        return first.as_string().equals(second.as_string());
    case Type::Array:
        return first.peek_array().size() == second.peek_array().size() &&
               arrays_identical(first.as_array(), second.as_array());
    default:
        return !first.is_counted() || &first.as_cell() == &second.as_cell();
    }
}

bool loosely_equal(const Value& left, const Value& right) {
    if (left.is_string() && right.is_string())
        return loosely_equal_strings(left.as_string(), right.as_string());
    return compare(left, right) == 0;
}

int compare(const Value& left, const Value& right) {
    const Value& first = left.deref();
    const Value& second = right.deref();
    if (first.type() != second.type()) return compare_different_types(first, second);
    switch (first.type()) {
    case Type::Int:
        return three_way(first.as_int(), second.as_int());
    case Type::Float:
        return three_way(first.as_float(), second.as_float());
    case Type::String:
        return compare_strings(first.as_string(), second.as_string());
    case Type::Array:
        // Sizes that differ need no deferred copy to be made.
        if (const int order = three_way(first.peek_array().size(), second.peek_array().size())) return order;
        return compare_arrays(first.as_array(), second.as_array());
    case Type::Object:
        return compare_objects(first.as_object(), second.as_object());
    case Type::Resource:
        return three_way(first.as<Resource>().id, second.as<Resource>().id);
    default:
        return 0;
    }
}

bool loosely_equal_strings(const String& left, const String& right) {
    return left.equals(right) || compare_as_numbers(left, right) == 0;
}

int compare_strings(const String& left, const String& right) {
    const std::optional<int> order = compare_as_numbers(left, right);
    return order ? *order : compare_bytes(left, right);
}

bool is_non_numeric_string(const Value& value) {
    return value.is_string() && parse_numeric(value.as_string()).is_null();
}

} // namespace calf
