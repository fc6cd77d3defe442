#pragma once

#include <utility>

#include "runtime/model/frame.h"
#include "runtime/values/array.h"

namespace calf {

// Whether PHP would have made no frame for this call of a built-in, which a few then answer differently.
inline bool is_frameless_in_php(const Frame& frame) {
    return (frame.flags & Frame::kDynamic) == 0 && (frame.caller->current_head().flags & kQuiet) != 0;
}

// What the FramelessFunctions of several folders share.

bool give(Value& result, auto value) {
    result.initialize(std::move(value));
    return true;
}

template <Value (*Read)(const Array&)>
bool on_array(const Value* arguments, Value& result) {
    return arguments[0].is_array() && !arguments[0].peek_array().is_outdated() &&
           give(result, Read(arguments[0].peek_array()));
}

template <bool (*Test)(std::string_view, std::string_view)>
bool on_two_strings(const Value* arguments, Value& result) {
    return arguments[0].is_string() && arguments[1].is_string() &&
           give(result, Test(arguments[0].as_string(), arguments[1].as_string()));
}

template <double (*Compute)(double)>
bool on_number(const Value* arguments, Value& result) {
    const Value& number = arguments[0];
    if (number.is_float()) return give(result, Compute(number.as_float()));
    return number.is_int() && give(result, Compute(static_cast<double>(number.as_int())));
}

} // namespace calf
