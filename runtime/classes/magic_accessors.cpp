#include "runtime/classes/magic_accessors.h"

#include <array>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// Lists by hash, since searching a single one would make deep recursion quadratic.
struct RunningAccessors {
    std::array<MagicAccessor::Running*, 1024> lists{};
};

MagicAccessor::Running*& list_for(const Object& object, const String& name) {
    auto& lists = runtime().state<RunningAccessors>().lists;
    return lists[(object.id() + name.hash()) % lists.size()];
}

} // namespace

MagicAccessor::Running::Running(const MagicAccessor& accessor)
    : object_(accessor.object_),
      name_(accessor.name_),
      method_(accessor.method_),
      innermost_(list_for(accessor.object_, accessor.name_)),
      outer_(std::exchange(innermost_, this)) {}

// It is the innermost, unless a fiber was suspended meanwhile.
MagicAccessor::Running::~Running() {
    Running** link = &innermost_;
    while (*link != this) {
        link = &(*link)->outer_;
    }
    *link = outer_;
}

bool MagicAccessor::is_running() const {
    for (const Running* other = list_for(object_, name_); other != nullptr; other = other->outer_) {
        if (other->object_.get() == &object_ && other->method_ == method_ && other->name_->equals(name_))
            return true;
    }
    return false;
}

Value MagicAccessor::attempt(const Value* value) const {
    const Running running(*this);
    std::array<Value, 2> arguments{name_, value != nullptr ? *value : Value()};
    return bound_method(object_, *method_).attempt({arguments.data(), value != nullptr ? 2U : 1U});
}

Value MagicAccessor::call(const Value* value) const {
    Value result = attempt(value);
    check_pending();
    return result;
}

} // namespace calf
