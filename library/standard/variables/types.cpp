// The functions that test, name and convert the type of a value.
#include <array>
#include <cstdlib>
#include <string>

#include "library/standard/arrays/elements.h"
#include "library/standard/frameless.h"
#include "library/standard/variables/variables.h"
#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/calls/casts.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/resolution.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr int64_t kLargestBase = 36;

std::string_view old_type_name(const Value& value) {
    switch (value.type()) {
    case Type::False:
    case Type::True:
        return "boolean";
    case Type::Int:
        return "integer";
    case Type::Float:
        return "double";
    case Type::Undef:
    case Type::Null:
        return "NULL";
    default:
        return basic_type_name(value);
    }
}

// What `NameOf` calls each type, made once.
template <std::string_view (*NameOf)(const Value&)>
class TypeNames {
public:
    static StringRef of(const Value& value) {
        StringRef& name = runtime().state<TypeNames>().names_[static_cast<size_t>(value.type())];
        if (!name) name = String::make(NameOf(value));
        return name;
    }

private:
    std::array<StringRef, static_cast<size_t>(Type::Internal)> names_;
};

StringRef gettype(const Value& value) {
    if (value.is_resource() && value.as<Resource>().is_closed()) return String::make("resource (closed)");
    return TypeNames<old_type_name>::of(value);
}

Value get_debug_type(const Value& value) {
    if (value.is_object()) {
        const Class& cls = value.as_object().cls();
        return cls.declaration->is_anonymous ? Value(cls.display_name()) : Value(cls.name);
    }
    if (!value.is_resource()) return TypeNames<basic_type_name>::of(value);
    const auto& resource = value.as<Resource>();
    return fmt::format("resource ({})", resource.is_closed() ? "closed" : resource.kind());
}

// Gives a result even if __toString() or an error handler throws, and leaves the exception pending.
Value convert_to(const Value& value, std::string_view type) {
    if (type == "int" || type == "integer") return to_int(value);
    if (type == "float" || type == "double") return to_float(value);
    if (type == "bool" || type == "boolean") return to_bool(value);
    if (type == "string") return arrays::to_string_or_empty(value);
    if (type == "array") return to_array(value);
    if (type == "object") return to_object(value);
    if (type == "null") return {};
    if (type == "resource") throw_value_error("Cannot convert to resource type");
    throw_argument_value_error(2, "must be a valid type");
}

// To null, an array or an object. The last two wrap whatever the warning's handler leaves in the variable.
Value convert_nan(const Reference& variable, std::string_view type) {
    warn_of_nan_cast(type);
    if (type == "null") return {};
    if (type == "array") return Array::list_of({variable.value});
    ArrayRef properties = Array::make_hash(1);
    properties->set("scalar", variable.value);
    return to_object(std::move(properties));
}

bool settype(Reference& variable, std::string_view type_in_any_case) {
    const std::string type = lowercase(type_in_any_case);
    const Value original = variable.value; // A warning's handler could change the variable.
    const bool warns_first = is_nan(original) && (type == "array" || type == "object" || type == "null");
    variable.assign(warns_first ? convert_nan(variable, type) : convert_to(original, type),
                    caller_is_strict());
    check_pending();
    return true;
}

// strtoll knows the prefixes 0x and 0, and PHP adds 0b.
int64_t parse_in_base(std::string text, int base) {
    size_t digits = text.find_first_not_of(" \t\n\r\v\f");
    if (digits == std::string::npos) return 0;
    if (text[digits] == '+' || text[digits] == '-') ++digits;
    if ((base == 0 || base == 2) && equals_ignoring_case(text.substr(digits, 2), "0b")) {
        text.erase(digits, 2);
        base = 2;
    }
    return std::strtoll(text.c_str(), nullptr, base);
}

int64_t intval(const Value& value, int64_t base) {
    if (base == 10 || !value.is_string()) return to_int(value);
    if (base < 0 || base == 1 || base > kLargestBase) return 0;
    return parse_in_base(std::string(value.as_string().view()), static_cast<int>(base));
}

template <TypeMask Types>
bool has_type(const Value& value) {
    return (mask_of(value.type()) & Types) != 0;
}

bool is_resource(const Value& value) {
    return value.is_resource() && !value.as<Resource>().is_closed();
}

bool is_numeric(const Value& value) {
    return value.is_string() ? parse_numeric(value.as_string()).is_set() : value.is_number();
}

bool is_iterable(const Value& value) {
    return value.is_array() || (value.is_object() && value.as_object().cls().is_traversable);
}

bool is_countable(const Value& value) {
    return value.is_array() || (value.is_object() && value.as_object().cls().is_countable);
}

// "Class::method", if the value has the shape of an array callable.
std::optional<std::string> name_of_pair(const Value& value) {
    if (!value.is_array()) return std::nullopt;
    const Array& pair = value.as_array();
    if (pair.size() != 2 || !pair.contains(0) || !pair.contains(1)) return std::nullopt;
    const Value& receiver = pair.find_index(0)->deref();
    const Value& method = pair.find_index(1)->deref();
    if (!method.is_string() || (!receiver.is_string() && !receiver.is_object())) return std::nullopt;
    const String& class_name = receiver.is_object() ? *receiver.as_object().cls().name : receiver.as_string();
    return fmt::format("{}::{}", class_name, method.as_string());
}

Value callable_name(const Value& value) {
    if (value.is_object() && Closure::of(value.as_object()) != nullptr) return callback_name(value);
    if (value.is_object()) return String::concat(*value.as_object().cls().name, "::__invoke");
    if (value.is_array()) return name_of_pair(value).value_or("Array");
    return to_string(value);
}

bool test_callable(const Value& value, bool syntax_only, Reference* name) {
    const bool is_valid = syntax_only && !value.is_object() ? value.is_string() || name_of_pair(value)
                                                            : resolve_callable(value).has_value();
    if (name != nullptr) name->assign(callable_name(value), caller_is_strict());
    return is_valid;
}

template <TypeMask Wanted>
bool quick_has_type(const Value* arguments, Value& result) {
    return give(result, (mask_of(arguments[0].type()) & Wanted) != 0);
}

// The opcode cannot stand for a call that a namespace could hide, but the twin can.
template <TypeMask Wanted>
constexpr Builtin type_test(std::string_view signature) {
    return builtin<has_type<Wanted>>(signature)
        .compiled_to({Opcode::TYPE_CHECK, Wanted})
        .template frameless<quick_has_type<Wanted>>();
}

constexpr Intrinsic cast_to(Type type) {
    return {Opcode::CAST, static_cast<uint32_t>(type)};
}

constexpr Builtin kTypesFunctions[] = {
    builtin<gettype>("gettype(mixed $value): string", kOpcodeInPhp),
    builtin<get_debug_type>("get_debug_type(mixed $value): string"),
    builtin<settype>("settype(mixed &$var, string $type): bool"),
    builtin<intval>("intval(mixed $value, int $base = 10): int").compiled_to(cast_to(Type::Int)),
    builtin<to_float>("floatval(mixed $value): float").compiled_to(cast_to(Type::Float)),
    builtin<to_float>("doubleval(mixed $value): float").compiled_to(cast_to(Type::Float)),
    builtin<to_bool>("boolval(mixed $value): bool").compiled_to({Opcode::BOOL}),
    builtin<to_string>("strval(mixed $value): string").compiled_to(cast_to(Type::String)),
    type_test<may_be::kNull>("is_null(mixed $value): bool"),
    type_test<may_be::kBool>("is_bool(mixed $value): bool"),
    type_test<may_be::kInt>("is_int(mixed $value): bool"),
    type_test<may_be::kInt>("is_integer(mixed $value): bool"),
    type_test<may_be::kInt>("is_long(mixed $value): bool"),
    type_test<may_be::kFloat>("is_float(mixed $value): bool"),
    type_test<may_be::kFloat>("is_double(mixed $value): bool"),
    type_test<may_be::kString>("is_string(mixed $value): bool"),
    type_test<may_be::kArray>("is_array(mixed $value): bool"),
    type_test<may_be::kObject>("is_object(mixed $value): bool"),
    type_test<may_be::kScalar>("is_scalar(mixed $value): bool"),
    builtin<is_resource>("is_resource(mixed $value): bool", kOpcodeInPhp),
    builtin<is_numeric>("is_numeric(mixed $value): bool").frameless_in_php(1, 1),
    builtin<is_iterable>("is_iterable(mixed $value): bool"),
    builtin<is_countable>("is_countable(mixed $value): bool"),
    builtin<test_callable>(
        "is_callable(mixed $value, bool $syntax_only = false, &$callable_name = null): bool"),
};

} // namespace

void add_type_builtins(Library& library) {
    library.add("variables", kTypesFunctions);
}

} // namespace calf
