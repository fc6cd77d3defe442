#pragma once

#include <cstdint>
#include <span>

#include "runtime/model/function.h"
#include "runtime/values/object.h"

namespace calf {

class SymbolTable;

// The parts of a frame that few calls need.
struct FrameExtras {
    static void* operator new(size_t size) { return heap().allocate(size); }
    static void operator delete(void* memory, size_t size) { heap().free(memory, size); }

    // Until the call starts: the arguments from the first unpacking on. Then: the named ones that no
    // parameter has taken.
    ArrayRef arguments;
    SymbolTable* symbols = nullptr; // The variables by name, once something has asked.
    bool owns_symbols = false;
    UnitRef unit;                // Of top-level code.
    Object* generator = nullptr; // Not owned. Set when the frame lives in a Generator, off the stack.
    Value* stack_top = nullptr;  // Where a running generator's calls go.
};

// The header of a call. Its slots follow it: see Bytecode. Fields that a flag governs are not initialized
// without that flag.
//
// A user function's variables follow its parameters, so any further arguments lie beneath the header:
//
//   [ surplus arguments | result, if C++ made the call | header | parameters | other variables ... ]
struct Frame {
    enum Flag : uint32_t {
        kOwnsThis = 1,
        kHasClosure = 2,
        kHasExtras = 4,
        kEntry = 8,        // Called from C++, to which it returns.
        kConstructor = 16, // If it is unwound, its object is never destructed.
        kMagicCall = 32,   // Until the call starts: a call of `magic_name` that __call will get.
        kDynamic = 64,     // Called through a value, not by name.
        kHasSurplus = 128,
        kHasNotedCopy = 256, // A built-in whose work on an argument the CopyObserver knows of.
    };

    Value* slots() { return reinterpret_cast<Value*>(this + 1); }
    const Value* slots() const { return reinterpret_cast<const Value*>(this + 1); }

    Object* this_object() const { return self.is_object() ? &self.as_object() : nullptr; }
    // What `static` names; null outside a class.
    const Class* called_class() const {
        return self.is_object() ? &self.as_object().cls() : static_cast<const Class*>(self.raw_pointer());
    }
    bool is_user_code() const { return !function->is_builtin(); }
    bool is_script() const { return function->declaration.is_script(); }
    FrameExtras* find_extras() const { return flags & kHasExtras ? extras : nullptr; }
    FrameExtras& ensure_extras();

    // For user code: where it is now.
    Op current_op() const { return function->executable->op_at(pc); }
    Op current_head() const { return function->executable->head_at(pc); }
    const String& file() const { return *function->declaration.unit->file; }
    uint32_t line() const { return current_head().line; }

    // What FrameExtras::arguments holds, or null.
    const Array* named_arguments() const {
        const FrameExtras* more = find_extras();
        return more != nullptr && more->arguments ? &*more->arguments : nullptr;
    }
    // Puts in place one of the `count` arguments of user code, before the header is written.
    [[gnu::always_inline]] void pass(const Function& callee, uint32_t position, uint32_t count,
                                     Value argument) {
        Value* first =
            position < callee.parameter_count ? slots() : reinterpret_cast<Value*>(this) - 1 - count;
        if (argument.is_reference() && !callee.takes_by_reference(position)) [[unlikely]] {
            argument = argument.deref();
        }
        first[position].initialize(std::move(argument));
    }
    std::span<Value> surplus_arguments() const {
        const uint32_t count = (flags & kHasSurplus) != 0 ? argument_count - function->parameter_count : 0;
        return {reinterpret_cast<Value*>(const_cast<Frame*>(this)) - 1 - count, count};
    }
    // The passed arguments as they are now, references included, then any named ones past the parameters.
    ArrayRef arguments() const;

    Value self; // $this, or Undef with the called class as its raw pointer.
    const Function* function;
    Frame* caller;
    const Instruction* pc;
    uint32_t flags;
    uint32_t argument_count; // Passed by position, or named and bound to a parameter.
    union {
        Object* closure;
        String* magic_name;
    };
    FrameExtras* extras;
};

static_assert(sizeof(Frame) == kFrameHeaderSlots * sizeof(Value));

// The innermost frame of user code, or null.
Frame* user_frame();
// The class whose private members the running code may use. Built-in functions act for their caller.
const Class* calling_scope();
// Whether the code that called the running built-in declared strict_types.
bool caller_is_strict();

} // namespace calf
