#pragma once

#include <atomic>
#include <span>
#include <string>

#include "runtime/errors/errors.h"

// Loads calf's own modules: see modules/module.h. One that is loaded stays, and serves every engine.
namespace calf {

// Folders to try before the system's search for a library. They may start with $ORIGIN, and must last.
void set_module_folders(std::span<const char* const> folders);

// Null on failure, and then `failure` is a sentence that says why.
const void* open_module(const char* name, std::string& failure);

template <typename Module>
const Module* find_module(std::string& failure) {
    static std::atomic<const void*> known;
    if (known == nullptr) known = open_module(Module::kName, failure);
    return static_cast<const Module*>(known.load());
}

// Throws an Error if it cannot be loaded.
template <typename Module>
const Module& require_module() {
    std::string failure;
    const Module* module = find_module<Module>(failure);
    if (module == nullptr) throw_new("Error", failure);
    return *module;
}

} // namespace calf
