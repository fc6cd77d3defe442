// `$object[$offset]` and count(), through the methods of ArrayAccess and Countable.

#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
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
    const ObjectRef held = object;
    Value argument = to_argument(offset);
    if (quiet && !has_element(object, argument, false)) return {};
    if (NativeState* state = object.native_state()) {
        std::optional<Value> element = state->read_element(offset != nullptr ? &argument : nullptr);
        if (element) return std::move(*element);
    }
    return bound_method(object, *array_access_of(object).offset_get).call_for_reference({&argument, 1});
}

void write_element(Object& object, const Value* offset, Value value) {
    const ObjectRef held = object;
    Value argument = to_argument(offset);
    NativeState* state = object.native_state();
    if (state != nullptr && state->write_element(offset != nullptr ? &argument : nullptr, value)) return;
    bound_method(object, *array_access_of(object).offset_set)(std::move(argument), std::move(value));
}

bool has_element(Object& object, const Value& offset, bool non_empty) {
    const ObjectRef held = object;
    const Value argument = to_argument(&offset);
    if (NativeState* state = object.native_state()) {
        if (const std::optional<bool> answer = state->has_element(argument, non_empty)) return *answer;
    }
    const Class::InterfaceMethods& methods = array_access_of(object);
    if (!to_bool(bound_method(object, *methods.offset_exists)(argument))) return false;
    return !non_empty || to_bool(bound_method(object, *methods.offset_get)(argument));
}

int64_t count_elements(Object& countable) {
    return to_int(bound_method(countable, *countable.cls().interface_methods.count)());
}

void unset_element(Object& object, const Value& offset) {
    const ObjectRef held = object;
    Value argument = to_argument(&offset);
    NativeState* state = object.native_state();
    if (state != nullptr && state->unset_element(argument)) return;
    bound_method(object, *array_access_of(object).offset_unset)(std::move(argument));
}

} // namespace calf
