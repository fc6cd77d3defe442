#include "library/standard/files/scripted.h"

#include "runtime/calls/methods.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/model/frame.h"

namespace calf::files {
namespace {

std::optional<Callable> find_callback(Object& object, std::string_view name) {
    const Function* method = object.cls().find_method(name);
    if (method && method->modifiers.visibility == Visibility::Public)
        return method_callable(*method, &object, object.cls());
    return instance_fallback(object, *String::make(name));
}

} // namespace

void initialize_property(Object& object, std::string_view name, Value value) {
    write_property(object, *String::make(name), std::move(value), calling_scope(), false);
}

bool responds_to(Object& object, std::string_view method) {
    return find_callback(object, method).has_value();
}

std::optional<Value> call_if_present(Object& object, std::string_view method, std::span<Value> arguments) {
    check_pending();
    const std::optional<Callable> callback = find_callback(object, method);
    if (!callback) return std::nullopt;
    if (!may_run_script()) return Value(false);
    return callback->call(arguments);
}

} // namespace calf::files
