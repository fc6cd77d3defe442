#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/model/callable.h"

// What the runtime needs from the layers above it.
namespace calf {

// Runs PHP code. The VM implements it.
class Executor {
public:
    // See Callable::attempt().
    virtual Value call(const Callable& callee, std::span<Value> arguments, const Array* more) = 0;
    // The same in two steps. The first gives the frame to pass() the arguments to, or null if the callee
    // needs more than that. It serves until the running code ends.
    virtual Frame* place_call(const Callable& callee, uint32_t count) = 0;
    virtual Value run_placed_call(Frame& frame, const Callable& callee, uint32_t count) = 0;
    // Runs a loaded unit's top level in a scope of its own, as spl_autoload() does.
    virtual Value run_isolated(const Unit& unit) = 0;

    // Optimizes anew each function whose code rests on this. Calls that are running end in the old code.
    virtual void discard_code(const Assumption& broken) = 0;
    // Has every call by name look its function up again.
    virtual void forget_callees() = 0;
    // Drops what is remembered under the addresses of instructions.
    virtual void forget_freed_code() = 0;
    // Before a fatal error: if the running op is an inlined one, gives its function a frame.
    virtual void leave_inlined_code() = 0;

protected:
    ~Executor() = default;
};

// A DO that has called one function many times.
struct HotCall {
    uint32_t op = 0;
    const Function* callee = nullptr;
};

// Every slot keeps its use, so a running call can go on in this code at any op.
struct HotCode {
    Bytecode code;
    std::vector<uint32_t> moved_to; // Where each op of the old code now is.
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
    // These two are for functions that have been prepared. The calls are in the order of their ops.
    virtual bool can_inline(const Function& callee) = 0;
    virtual std::optional<HotCode> inline_calls(const Function& caller, std::span<const HotCall> calls) = 0;

protected:
    ~Loader() = default;
};

} // namespace calf
