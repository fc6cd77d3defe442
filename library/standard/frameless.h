#pragma once

#include "runtime/values/quiet_release.h"

namespace calf {

// What the FramelessFunctions of several folders share.

bool give(Value& result, auto value) {
    result.initialize(value);
    return true;
}

template <double (*Compute)(double)>
bool on_number(Value* arguments, Value& result) {
    const Value& number = arguments[0];
    if (number.is_float()) return give(result, Compute(number.as_float()));
    return number.is_int() && give(result, Compute(static_cast<double>(number.as_int())));
}

} // namespace calf
