#include "runtime/classes/enums.h"

#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/enum_members.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

ArrayKey backing_key(const Value& value) {
    return value.is_int() ? ArrayKey(value.as_int()) : ArrayKey::verbatim(value.as_string());
}

std::string_view backing_type_name(const Class& cls) {
    return cls.declaration->backing_type == may_be::kInt ? "int" : "string";
}

ArrayRef cases(Frame& frame) {
    ArrayRef all = Array::make();
    for (const ClassConstant* constant : frame.function->scope->constants) {
        if (constant->declaration->is_enum_case) all->append(value_of(*constant));
    }
    return all;
}

// The parameter is documented as string|int, but what it takes depends on the backing type.
Value to_backing_value(const Class& cls, Value value) {
    const TypeMask backing_type = cls.declaration->backing_type;
    if (mask_of(value.type()) == backing_type) return value;
    const bool is_strict = caller_is_strict();
    if (value.is_null() && !is_strict) {
        deprecated("{}(): Passing null to parameter #1 ($value) of type string|int is deprecated",
                   running_function_name());
        check_pending();
        value = 0;
    }
    const TypeDeclaration accepted{.mask = is_strict ? backing_type : backing_type | may_be::kInt};
    if (!matches_type(value, accepted, {}) && !coerce_scalar(value, accepted.mask, is_strict)) {
        throw_argument_type_error(1, "must be of type {}, {} given", accepted.to_string(), value_name(value));
    }
    return backing_type == may_be::kString ? to_string(value) : value;
}

const Value* find_case_by_value(const Class& cls, const Value& backing_value) {
    index_enum_cases(cls);
    return cls.cases_by_value->find(backing_key(backing_value));
}

Value try_from(Frame& frame, const Value& value) {
    const Class& cls = *frame.function->scope;
    const Value* found = find_case_by_value(cls, to_backing_value(cls, value));
    return found != nullptr ? *found : Value();
}

Value from(Frame& frame, const Value& value) {
    const Class& cls = *frame.function->scope;
    const Value wanted = to_backing_value(cls, value);
    if (const Value* found = find_case_by_value(cls, wanted)) return *found;
    const std::string_view quote = wanted.is_string() ? "\"" : "";
    set_pending_error("ValueError", fmt::format("{0}{1}{0} is not a valid backing value for enum {2}", quote,
                                                *to_string(wanted), *cls.name));
    return {};
}

constexpr Builtin kCases = builtin<cases>("static cases(): array");
constexpr Builtin kFrom = builtin<from>("static from(string|int $value): static", kChecksOwnTypes);
constexpr Builtin kTryFrom = builtin<try_from>("static tryFrom(string|int $value): ?static", kChecksOwnTypes);

// Parsed once, and shared by every enum.
struct EnumMethods {
    const FunctionDeclaration& cases = runtime().library->declare_method(kCases);
    const FunctionDeclaration& from = runtime().library->declare_method(kFrom);
    const FunctionDeclaration& try_from = runtime().library->declare_method(kTryFrom);
};

void add_method(ClassRecord& cls, const FunctionDeclaration& method) {
    const StringRef key = lowercase_string(*method.name);
    if (cls.methods.find(*key) != nullptr) cls.fail("Cannot redeclare {}::{}()", *cls.name, *key);
    cls.set_method(*key, runtime().functions->make(method, &cls));
}

void add_readonly_property(ClassRecord& cls, std::string_view name, TypeMask type) {
    cls.add_property(runtime().intern(name), {.set_visibility = Visibility::Protected, .is_readonly = true},
                     {.mask = type});
}

} // namespace

void add_enum_members(ClassRecord& cls) {
    cls.modifiers.is_final = true;
    cls.forbids_dynamic_properties = true;
    cls.is_cloneable = false;

    const EnumMethods& methods = runtime().state<EnumMethods>();
    add_readonly_property(cls, "name", may_be::kString);
    add_method(cls, methods.cases);
    if (!is_backed_enum(cls)) return;
    add_readonly_property(cls, "value", cls.declaration->backing_type);
    add_method(cls, methods.from);
    add_method(cls, methods.try_from);
}

void check_enum_members(const ClassRecord& cls) {
    constexpr std::string_view kForbiddenMethods[] = {
        "__construct", "__destruct",  "__clone",     "__get",         "__set",   "__unset",  "__isset",
        "__toString",  "__debugInfo", "__serialize", "__unserialize", "__sleep", "__wakeup", "__set_state",
    };
    if (cls.properties.size() > (is_backed_enum(cls) ? 2 : 1)) {
        cls.fail("Enum {} cannot include properties", *cls.name);
    }
    for (const std::string_view method : kForbiddenMethods) {
        if (cls.find_method(method) != nullptr) {
            cls.fail("Enum {} cannot include magic method {}", *cls.name, method);
        }
    }
    if (cls.implements(builtin_class("Serializable"))) {
        cls.fail("Enum {} cannot implement the Serializable interface", *cls.name);
    }
}

ObjectRef make_enum_case(const Class& cls, const String& name, Value backing_value) {
    ObjectRef enum_case = Object::make(cls);
    enum_case->slots()[0] = name;
    if (is_backed_enum(cls)) enum_case->slots()[1] = std::move(backing_value);
    return enum_case;
}

void index_enum_cases(const Class& cls) {
    if (cls.cases_by_value) return;
    evaluate_constants(cls);
    ArrayRef by_value = Array::make_hash();
    for (const ClassConstant* constant : cls.constants) {
        if (!constant->declaration->is_enum_case) continue;
        const Object& enum_case = constant->value.as_object();
        const Value& value = *enum_case_value(enum_case);
        if (mask_of(value.type()) != cls.declaration->backing_type) {
            throw_type_error("Enum case type {} does not match enum backing type {}", basic_type_name(value),
                             backing_type_name(cls));
        }
        if (const Value* earlier = by_value->find(backing_key(value))) {
            throw_error("Duplicate value in enum {} for cases {} and {}", *cls.name,
                        enum_case_name(earlier->as_object()), enum_case_name(enum_case));
        }
        by_value->set(backing_key(value), enum_case);
    }
    cls.cases_by_value = std::move(by_value);
}

Object* find_enum_case(const Class& cls, const String& name) {
    const ClassConstant* const* constant = cls.constants.find(name);
    if (constant == nullptr || !(*constant)->declaration->is_enum_case) return nullptr;
    return &value_of(**constant).as_object();
}

} // namespace calf
