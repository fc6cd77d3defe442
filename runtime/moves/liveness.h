#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/bytecode/declarations.h"

namespace calf {

// A constant name without its namespace; empty if the operand is not a constant string.
std::string_view short_name_in(const Bytecode& code, Operand operand);

// Finds where a variable is next read, by a bounded search along every edge. Unlike SSA, it also serves
// top-level code and functions that reach their variables by name.
class Liveness {
public:
    struct Read {
        enum class Kind : uint8_t {
            Plain,
            InHandler, // On the way of an exception.
            ByName,    // compact(), include, or the end of a script, whose variables outlive it.
            TooFar,    // The search gave up.
        };

        Kind kind;
        uint32_t op;
    };

    Liveness(const FunctionDeclaration& function, const Bytecode& code);

    // The nearest read of the value that the variable holds while this op runs. Nothing if it is dead.
    std::optional<Read> next_read(uint32_t op, uint32_t variable);

private:
    struct Visit {
        uint32_t op;
        bool in_handler;
    };

    bool reads_by_name(const Op& op, uint32_t variable) const;
    bool compact_names(uint32_t init, uint32_t variable) const;
    void enqueue(uint32_t op, bool in_handler);
    void enqueue_successors(Visit visit);
    void enqueue_handler(const Op& op);

    const Bytecode& code_;
    const bool is_script_;
    std::vector<uint32_t> call_starts_; // For each Call temporary, the op that defines it.
    std::vector<uint32_t> last_search_; // For each op, the last search that reached it.
    uint32_t search_ = 0;
    std::vector<Visit> queue_;
};

} // namespace calf
