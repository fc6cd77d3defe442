#pragma once

#include <span>
#include <string_view>

#include "runtime/model/callable.h"

// What the runtime needs from the layers above it.
namespace calf {

// Runs PHP code. The VM implements it.
class Executor {
public:
    // `more` holds further arguments, by position and then by name, or is null. May return a reference.
    virtual Value call(const Callable& callee, std::span<Value> arguments, const Array* more) = 0;
    // Runs a loaded unit's top level in a scope of its own, as spl_autoload() does.
    virtual Value run_isolated(const Unit& unit) = 0;

    // Optimizes anew each function whose code rests on this. Calls that are running end in the old code.
    virtual void discard_code(const Assumption& broken) = 0;
    // Has every call by name look its function up again.
    virtual void forget_callees() = 0;
    // Drops what is remembered under the addresses of instructions.
    virtual void forget_freed_code() = 0;

protected:
    ~Executor() = default;
};

// Turns source into bytecode. The engine implements it.
class Loader {
public:
    enum class Start : uint8_t { InText, InCode }; // A file starts outside <?php, and eval() inside.

    // Compiles a unit, and declares its top-level functions and the classes that can be bound early.
    // A syntax error is thrown as a ParseError.
    virtual UnitRef load(std::string_view source, const String& file, Start start) = 0;
    // The function's body, optimized and with its frame laid out.
    virtual Bytecode prepare(const Function& function) = 0;

protected:
    ~Loader() = default;
};

} // namespace calf
