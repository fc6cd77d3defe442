#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/bytecode/packed_ops.h"
#include "runtime/bytecode/value_type.h"
#include "runtime/values/array.h"

namespace calf {

class Executable;
struct Function;

// How many slots a frame's header takes. A call's arguments follow it.
inline constexpr uint32_t kFrameHeaderSlots = 4;

// Says how an owned temporary is dropped.
enum class TemporaryKind : uint8_t { Value, Call, Silence, Finally };

struct Temporary {
    TemporaryKind kind = TemporaryKind::Value;
    uint32_t slot = 0;                // Set by the frame layout. A Call's is where the callee's frame starts.
    const Function* callee = nullptr; // Set by the optimizer, for the Call of an INIT_FCALL.
};

// The catch clauses or the finally block of a try. Each op names its handler, rather than each handler a
// range of ops, so the ops that leave a try can already stand outside it.
struct Handler {
    enum class Kind : uint8_t { Catch, Finally };

    Kind kind = Kind::Catch;
    uint32_t target = 0;
    uint32_t temporary = 0; // Receives the exception. A Finally's is its state.
    uint32_t parent = kNoHandler;
    std::vector<uint32_t> kept; // The temporaries owned at its TRY. Set by the frame layout.
};

struct JumpTable {
    // Each key leads to its first position among them.
    static ArrayRef cases_for(std::span<const Value> keys);

    ArrayRef cases; // Ints and verbatim strings, to indexes into `targets`.
    std::vector<uint32_t> targets;
};

// If an op in [start, end) throws, `temporary` is owned and is not that op's to free.
struct LiveRange {
    uint32_t start = 0;
    uint32_t end = 0;
    uint32_t temporary = 0;
    uint32_t sent = 0; // For a Call: how many arguments are in place.
};

// What optimized code takes to be true of the code that is loaded. A declaration that breaks it has that code
// discarded: see Executor::discard_code().
struct Assumption {
    enum class Kind : uint8_t {
        NoSuchFunction,
        NoHookInSubclass, // Of a property. Every `$this->name` assumes it, so it is not listed.
    };

    Kind kind;
    StringRef name; // In any case.
};

// A hot call whose callee's ops stand in its place, one for one. They use the slots that they would have in
// the callee's frame, so at any of them that meets something unusual the call can be made after all, and go
// on in the callee's own code. That is why no trace, warning or destructor ever sees an inlined op.
struct InlinedCall {
    const Function* callee = nullptr;
    const Executable* source = nullptr;
    const Class* receiver = nullptr; // What the guard expects, if that is not the callee.
    uint32_t cleared_count = 0;
    uint32_t enter = 0; // Its ENTER_INLINE, or a NOP.
    uint32_t first = 0; // The callee's ops are those from here to `end`.
    uint32_t end = 0;
    uint32_t real_call = 0; // The ops that they replace, as far as the DO, stand here.
};

// ENTER_INLINE's `extended` has a mask of types for op2, and above it one for op3.
inline constexpr uint32_t kBitsPerGuard = 16;

// The body of a function. A temporary is defined once on each path and consumed at most once, and they are
// numbered in the order of their definitions, which is the order in which a throw frees them.
//
// A frame's slots:   [ variables, parameters first | temporaries | frames of the calls being prepared ]
struct Bytecode {
    // For a body that is to be kept. Its ops are then in `packed_ops`.
    void pack();
    Bytecode unpacked() const;
    // What it takes besides itself.
    size_t byte_count() const;
    // Where a SEND by position puts its argument, once the frame is laid out.
    uint32_t argument_slot(const Op& send) const {
        return temporaries[send.op3.index].slot + kFrameHeaderSlots + send.extended;
    }

    std::vector<Op> ops;
    PackedOps packed_ops;
    std::vector<Value> constants;
    std::vector<StringRef> variables;
    std::vector<Temporary> temporaries;
    std::vector<Handler> handlers;
    std::vector<JumpTable> jump_tables;

    // Set by the optimizer.
    std::vector<ValueType> types; // For Op::type and CHECK_TYPE.
    std::vector<Assumption> assumptions;
    bool allows_inlining = false; // Of this body, and of the built-ins that it calls.

    // Set by the frame layout.
    std::vector<LiveRange> live_ranges; // Ordered by start.
    uint32_t slot_count = 0;

    std::vector<InlinedCall> inlined_calls; // Ordered by first.
};

} // namespace calf
