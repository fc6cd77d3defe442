#include "runtime/classes/instances.h"
#include "runtime/model/callable.h"
#include "runtime/operations/conversions.h"
#include "vm/general/handlers.h"
#include "vm/truth.h"

namespace calf::general {
namespace {

Value read_array_element(const Value& array, const Value& offset, bool quiet) {
    const DropWatch watch(array);
    const ArrayKey key = require_array_key(offset);
    if (watch.is_dropped()) return {};
    if (const Value* element = array.peek_array().look_up(key)) return element->deref();
    if (!quiet) warn_undefined_key(key);
    return {};
}

// What a user's offsetGet() throws stays pending.
Value read_object_element(Object& object, const Value& offset, bool quiet) {
    const Class& cls = object.cls();
    if (quiet || cls.native != nullptr || !cls.is_array_access)
        return calf::read_element(object, &offset, quiet);
    Value argument = offset;
    return bound_method(object, *cls.interface_methods.offset_get).attempt({&argument, 1});
}

} // namespace

void read_element(Step& step) {
    const bool quiet = step.op.opcode == Opcode::FETCH_DIM_IS;
    const bool is_list = step.op.opcode == Opcode::FETCH_LIST_R || step.op.opcode == Opcode::FETCH_LIST_W;
    if (!step.has(2)) throw_error("Cannot use [] for reading");
    const Value& container = quiet ? step.read_container_quietly() : step.read(1);
    // The result is null if the handler of a warning drops the array or string.
    const bool is_watched =
        container.is_array() || (container.is_string() && step.kind(1) == OperandKind::Variable);
    const DropWatch watch(container);
    const Value& offset = step.read(2);
    if (is_watched && watch.is_dropped()) return;
    if (container.is_array()) {
        step.set_result(read_array_element(container, offset, quiet));
    } else if (container.is_object()) {
        step.set_result(read_object_element(container.as_object(), offset, quiet).unwrapped());
    } else if (is_list) {
        if (container.is_set()) warning("Cannot use {} as array", type_name(container));
    } else if (container.is_string()) {
        step.set_result(read_string_offset(container.as_string(), offset, quiet));
    } else if (!quiet) {
        warning("Trying to access array offset on {}", value_name(container));
    }
    if (is_watched && watch.is_dropped()) step.set_result(nullptr);
}

void isset_element(Step& step) {
    const Value& container = step.read_container_quietly();
    const Value& offset = step.read(2);
    const bool asks_empty = step.op.has(kEmpty);
    if (container.is_array()) {
        const DropWatch watch(container);
        const ArrayKey key = require_array_key(offset, OffsetUse::Test);
        const Value* element = watch.is_dropped() ? nullptr : container.peek_array().look_up(key);
        step.set_result(test_presence(step.op, element));
    } else if (container.is_object()) {
        step.set_result(has_element(container.as_object(), offset, asks_empty) != asks_empty);
    } else if (container.is_string()) {
        step.set_result(test_string_offset(step.op, container.as_string(), offset));
    } else {
        step.set_result(asks_empty);
    }
}

} // namespace calf::general
