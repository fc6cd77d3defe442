// `$object[$offset]`, through the methods of ArrayAccess.

#include "runtime/calls/callable.h"
#include "runtime/classes/instances.h"
#include "runtime/environment/errors.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

const Class::InterfaceMethods& array_access_of(const Object& object) {
    const Class& cls = object.cls();
    if (!cls.is_array_access) throw_error("Cannot use object of type {} as array", cls.display_name());
    return cls.interface_methods;
}

Value to_argument(const Value* offset) {
    return offset != nullptr && !offset->is_undef() ? offset->deref() : Value();
}

} // namespace

Value read_element(Object& object, const Value* offset, bool quiet) {
    const Callable get = bound_method(object, *array_access_of(object).offset_get);
    Value argument = to_argument(offset);
    if (quiet && !has_element(object, argument, false)) return {};
    return get.call_for_reference({&argument, 1});
}

void write_element(Object& object, const Value* offset, Value value) {
    bound_method(object, *array_access_of(object).offset_set)(to_argument(offset), std::move(value));
}

bool has_element(Object& object, const Value& offset, bool non_empty) {
    const Class::InterfaceMethods& methods = array_access_of(object);
    const Callable exists = bound_method(object, *methods.offset_exists);
    const Value argument = to_argument(&offset);
    if (NativeState* state = object.native_state()) {
        if (const std::optional<bool> answer = state->has_element(argument, non_empty)) return *answer;
    }
    if (!to_bool(exists(argument))) return false;
    return !non_empty || to_bool(bound_method(object, *methods.offset_get)(argument));
}

void unset_element(Object& object, const Value& offset) {
    bound_method(object, *array_access_of(object).offset_unset)(to_argument(&offset));
}

} // namespace calf
