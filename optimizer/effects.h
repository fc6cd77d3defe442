#pragma once

#include <cstdint>

#include "optimizer/type_inference.h"

namespace calf {

// What running some code may do, beyond computing on its own variables and arguments.
using Effects = uint16_t;

namespace may {
// A callee that is not known, a callback, a generator, or a magic or interface method of an operand.
inline constexpr Effects kCallUnknownCode = 1;
inline constexpr Effects kLoadCode = 2;     // include, eval, an autoloader, or a declaration.
inline constexpr Effects kTouchGlobals = 4; // Global and static variables, and static properties.
inline constexpr Effects kReadProperties = 8;
inline constexpr Effects kWriteProperties = 16;
inline constexpr Effects kThrow = 32;
inline constexpr Effects kUseReferences = 64; // Reads or writes through one.
// These three run PHP code only in some states of the engine, or for some arguments, so they stand apart: a
// user of a summary rules each out, or takes it for kCallUnknownCode.
inline constexpr Effects kWarn = 128;         // Runs the error handler, if one is set.
inline constexpr Effects kPrint = 256;        // Runs the output handlers, if there are any.
inline constexpr Effects kFreeIdentity = 512; // Drops a value that may be or hold an object: a destructor.
inline constexpr Effects kDoAnything = 1023;
} // namespace may

// Of one op, apart from the function that a DO calls.
Effects effects_of_op(const Bytecode& code, const InferredTypes& types, uint32_t op);

// Of a call and everything that it calls in turn. The first question about a function analyses it.
// A built-in may do anything, unless it is declared kNeverCallsBack.
Effects effects_of(const Function& function);
Effects effects_of(const Callee& callee);

} // namespace calf
