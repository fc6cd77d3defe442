#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/values/object.h"

// Calling the methods of a user's wrapper or filter.
namespace calf::files {

// False while an exception or an exit is under way, and once the script has ended.
inline bool may_run_script() {
    return core().runs_destructors && core().unwinding == Unwinding::None;
}

// As an assignment in the calling script would.
void initialize_property(Object& object, std::string_view name, Value value);

// Whether the object has a public method of that name, or __call().
bool responds_to(Object& object, std::string_view method);

// Nothing if the object does not respond to the method.
std::optional<Value> call_if_present(Object& object, std::string_view method,
                                     std::span<Value> arguments = {});

} // namespace calf::files
