#pragma once

#include <string>
#include <string_view>

#include "runtime/model/runtime.h"

namespace calf {

// The value of a setting such as `internal_encoding`, for which `default_charset` stands in if it is empty.
inline std::string configured_charset(std::string_view setting = "internal_encoding") {
    std::string name = runtime().settings.get(setting).value_or("");
    if (name.empty()) name = *runtime().settings.get("default_charset");
    return name.empty() ? "UTF-8" : name;
}

} // namespace calf
