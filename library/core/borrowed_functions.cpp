#include "library/core/borrowed_functions.h"

#include <algorithm>
#include <array>

#include "runtime/calls/resolution.h"
#include "runtime/model/frame.h"

namespace calf {

Value borrow(std::string_view function_name, std::initializer_list<Value> arguments) {
    const Function& function = *resolve_dynamic_call(function_name).function;
    struct {
        Frame frame;
        std::array<Value, 8> slots;
    } call{.frame = {.self = Value::undef(),
                     .function = &function,
                     .argument_count = static_cast<uint32_t>(arguments.size())}};
    std::copy(arguments.begin(), arguments.end(), call.slots.begin());
    for (uint32_t position = call.frame.argument_count; position < function.parameter_count; ++position) {
        call.slots[position] = function.parameter_at(position)->default_value;
    }
    return function.native(call.frame);
}

} // namespace calf
