#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "runtime/bytecode/declarations.h"

namespace calf {

class SafetyNet;

// The ways in which the loaded code could notice a move. A unit is read when a move first depends on it.
class Observers {
public:
    enum Kind : uint16_t {
        kTraceArguments = 1,    // debug_backtrace(), getTrace(), or a dump of a caught exception.
        kCodeOnFree = 2,        // A destructor, or a generator's finally block.
        kLifetimes = 4,         // Object ids, weak references, open files, or the collector's counts.
        kHooks = 8,             // A handler of errors, exceptions or output, or a shutdown function.
        kEveryGlobal = 16,      // $GLOBALS as a whole, or a global with a computed name.
        kNamedGlobal = 32,      // Any `global $x` or $GLOBALS['x'].
        kLoadingFunctions = 64, // A function that can load code, which could then do any of these.
        kLoading = 128,         // The same, or top-level code that can.
    };

    static Observers& current();

    void add(const Unit& unit) { unread_.push_back(&unit); }
    // For observers that are not PHP code.
    void assume(unsigned kinds) { found_ |= kinds; }

    bool has_any(unsigned kinds) {
        if (!unread_.empty()) read_units();
        return (found_ & kinds) != 0;
    }
    // Whether a function can reach this global.
    bool sees_global(const String& name);

    bool allows_moves = true;        // Not under -O0 or --no-moves.
    SafetyNet* safety_net = nullptr; // Up while the REPL runs an entry.

private:
    void read_units();
    void read_function(const FunctionDeclaration& function);
    void read_names(const Bytecode& code);
    void read_global_access(const Bytecode& code, const Op& op);

    std::vector<const Unit*> unread_;
    std::unordered_set<std::string_view> named_globals_;
    unsigned found_ = 0;
};

} // namespace calf
