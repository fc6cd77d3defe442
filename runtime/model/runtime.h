#pragma once

#include <cstdint>
#include <memory>

#include "runtime/model/interned_strings.h"
#include "runtime/settings/settings.h"
#include "runtime/values/value.h"

namespace calf {

class Executor;
class FunctionTable;
class Library;
class Loader;
class SymbolTable;
class UnitTable;
struct Class;

// Everything that one engine knows. Constructing it makes it this thread's current one.
class Runtime : public Core {
public:
    Runtime();
    Runtime(const Runtime&) = delete;
    ~Runtime();

    // Frees every value that the engine holds, without running PHP code. What then stays on the heap leaked.
    void release_values() noexcept;

    const String& intern(std::string_view text) { return interned.keep(text); }

    Executor* executor = nullptr;
    Loader* loader = nullptr;
    Settings settings;
    size_t native_stack_bytes = 0; // The main stack's share, for the error at its end.
    std::unique_ptr<Library> library;
    std::unique_ptr<UnitTable> units;
    std::unique_ptr<FunctionTable> functions;
    std::unique_ptr<SymbolTable> globals;
    const Class* closure_class = nullptr; // Null until the first Closure is made.
    InternedStrings interned;
    uint64_t namespaced_declarations = 0; // Of functions and constants.
};

[[gnu::always_inline]] inline Runtime& runtime() {
    return static_cast<Runtime&>(core());
}

} // namespace calf
