#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/bytecode/declarations.h"
#include "runtime/values/value.h"

// Global constants. The namespace in a name is compared in any case, and the rest exactly.
namespace calf {

struct GlobalConstant {
    Value value;
    StringRef name;
    StringRef file; // Null unless a script defined it.
    const Annotations* annotations = nullptr;
};

// Null if it is not defined. The address stays good, and the value never changes.
const GlobalConstant* find_global_constant(std::string_view name);
const Value* find_constant(std::string_view name);
// Null too if using it is deprecated, so that the value may take the place of a fetch.
const Value* find_silent_constant(std::string_view name);

// Warns and returns false if it is defined already.
bool define_constant(std::string_view name, Value value, const Annotations* annotations = nullptr);
// Those that scripts and loaded extensions have defined, oldest first.
const std::vector<const GlobalConstant*>& added_constants();
std::vector<std::string> defined_constant_names();

} // namespace calf
