#include "runtime/classes/magic_accessors.h"

#include <algorithm>
#include <array>

#include "runtime/calls/callable.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

struct RunningAccessors {
    std::vector<const MagicAccessor*> stack;
};

} // namespace

MagicAccessor::Running::Running(const MagicAccessor& accessor)
    : object_(accessor.object_), name_(accessor.name_), stack_(runtime().state<RunningAccessors>().stack) {
    stack_.push_back(&accessor);
}

bool MagicAccessor::is_running() const {
    const std::vector<const MagicAccessor*>& stack = runtime().state<RunningAccessors>().stack;
    return std::any_of(stack.rbegin(), stack.rend(), [this](const MagicAccessor* other) {
        return &other->object_ == &object_ && other->method_ == method_ && other->name_.equals(name_);
    });
}

Value MagicAccessor::call(const Value* value) const {
    const Running running(*this);
    std::array<Value, 2> arguments{name_, value != nullptr ? *value : Value()};
    return bound_method(object_, *method_).call_for_reference({arguments.data(), value != nullptr ? 2U : 1U});
}

} // namespace calf
