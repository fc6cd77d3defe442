#include "runtime/calls/callbacks.h"

#include "runtime/calls/closure.h"
#include "runtime/calls/resolution.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

namespace calf {

std::string callback_name(const Value& callback) {
    if (callback.is_object()) {
        const Closure* closure = Closure::of(callback.as_object());
        return closure != nullptr ? closure->name() : fmt::format("{}::__invoke", type_name(callback));
    }
    if (!callback.is_array()) return std::string(*to_string(callback));
    const Value* target = callback.as_array().find(0);
    const Value* method = callback.as_array().find(1);
    if (target == nullptr || method == nullptr || !method->deref().is_string()) return "Array";
    const Value& owner = target->deref();
    return fmt::format("{}::{}", owner.is_string() ? owner.as_string().view() : type_name(owner),
                       method->deref().as_string());
}

Callable require_callback(const Value& callback) {
    std::string why;
    std::optional<Callable> callable = resolve_callable(callback, &why);
    if (!callable) throw_error("Invalid callback {}, {}", callback_name(callback), why);
    return std::move(*callable);
}

} // namespace calf
