#pragma once

#include <string_view>
#include <vector>

#include "runtime/model/callable.h"
#include "runtime/model/class.h"

namespace calf {

struct Autoloader {
    Callable callable;
    ObjectRef invokable; // Set if it was given as an object, which is then what identifies it.
};

// Registering one that is there already does nothing.
void add_autoloader(Autoloader autoloader, bool prepend);
bool remove_autoloader(const Autoloader& autoloader);
void remove_all_autoloaders();
// In the order in which they are tried.
const std::vector<Autoloader>& autoloaders();

// Calls the autoloaders until the class exists. Null if it never does.
const Class* run_autoloaders(std::string_view name);
// As run_autoloaders(), but not for a malformed name, nor for one that is being loaded already.
const Class* autoload_class(std::string_view name);

} // namespace calf
