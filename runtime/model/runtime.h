#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/settings/settings.h"
#include "runtime/support/hash_index.h"
#include "runtime/values/value.h"

namespace calf {

class Executor;
class FunctionTable;
class Library;
class Loader;
class SymbolTable;
struct Class;

// Everything that one engine knows. Constructing it makes it this thread's current one.
class Runtime : public Core {
public:
    Runtime();
    Runtime(const Runtime&) = delete;
    ~Runtime();

    // Frees every value that the engine holds, without running PHP code. What then stays on the heap leaked.
    void release_values() noexcept;

    // The engine's one copy of this text, so that names and literals usually compare by address.
    const String& intern(std::string_view text);

    Executor* executor = nullptr;
    Loader* loader = nullptr;
    Settings settings;
    std::unique_ptr<Library> library;
    std::unique_ptr<FunctionTable> functions;
    std::unique_ptr<SymbolTable> globals;
    const Class* closure_class = nullptr; // Null until the first Closure is made.
private:
    std::vector<StringRef> interned_;
    HashIndex interned_index_;
};

[[gnu::always_inline]] inline Runtime& runtime() {
    return static_cast<Runtime&>(core());
}

} // namespace calf
