#pragma once

#include <string>
#include <string_view>

// The Zend layer, as the engine uses it. See docs/extensions.md.
namespace calf::zend {

// Opens a shared object and runs its MINIT and RINIT. Returns why it was refused, or nothing.
std::string load_module(std::string_view path);

// Runs every RSHUTDOWN, free handler, resource destructor and MSHUTDOWN, once. No C code runs afterwards.
void shut_down_modules() noexcept;

// After that: a line about the zvals that the modules did not release, or nothing.
std::string describe_module_leaks();

} // namespace calf::zend
