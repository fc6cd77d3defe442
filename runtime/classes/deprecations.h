#pragma once

#include "runtime/binding/constants.h"
#include "runtime/model/class.h"

// What #[Deprecated] and #[NoDiscard] make PHP say. Each function does nothing for a declaration without the
// attribute, and throws what the attribute's arguments or the error handler do.
namespace calf {

// `magic_name` is the name that __call() or __callStatic() stands in for.
void warn_of_deprecated_call(const Function& function, const String* magic_name = nullptr);
void warn_of_discarded_result(const Function& function, const String* magic_name = nullptr);
// Whether the caller of the function in `frame` drops its result.
bool is_result_discarded(const Frame& frame);

void warn_of_deprecated_constant(const GlobalConstant& constant);
void warn_of_deprecated_constant(const ClassConstant& constant);
void warn_of_deprecated_trait(const Class& trait, const Class& user);

} // namespace calf
