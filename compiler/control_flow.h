#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/context.h"
#include "compiler/emitter.h"

namespace calf::compiler {

// A construct that a jump may leave.
struct Region {
    enum class Kind : uint8_t {
        Loop,
        Switch,
        Caught,    // The body of a try with catch clauses.
        Protected, // What a finally block follows.
        Finally,
        MatchBlock,
    };

    Kind kind;
    Label exit{};   // Where `break` goes; for Protected, the finally block.
    Label repeat{}; // Where `continue` goes.
    Operand state;  // Protected: the finally block's state, and the table of where it resumes.
    uint32_t resume_table = 0;
};

// Compiles the jumps that leave constructs: break, continue, goto and return. On the way out each drops what
// is owned at the jump and not at its target, innermost first, and runs the finally blocks in between.
class ControlFlow {
public:
    ControlFlow(FileContext& file, Emitter& emitter) : file_(file), emitter_(emitter) {}

    // What is owned on entry stays owned throughout. A try's region is entered before its TRY.
    void enter(Region region);
    // Also goes back to the exception handler that applied on entry.
    void leave();

    bool in_try() const;
    // Whether a return from here runs a finally block.
    bool owes_finally() const;

    void emit_break(int64_t depth, bool continues);
    void define_label(std::string_view name);
    void emit_goto(std::string_view name);
    // Leaves every region, and gives the operand that then holds `value`. The caller emits the return, and
    // puts the emitter's state back.
    Operand leave_all(Operand value);

    // Emits what the gotos need, now that every label is known. It goes after the function's last return.
    void resolve_gotos();

private:
    static constexpr size_t kOutermost = SIZE_MAX;

    // Regions form a tree that outlives them, since gotos are resolved last.
    struct Node {
        Region region;
        size_t parent;
        size_t owned_count;
        uint32_t outer_handler;
    };

    struct Position {
        size_t region;
        size_t owned_count;
    };

    struct GotoLabel {
        Label label;
        Position position;
    };

    struct PendingGoto {
        std::string_view name;
        size_t jump_index;
        size_t region;
        Emitter::State state;
        uint32_t line;
    };

    bool encloses(size_t outer, size_t inner) const;
    size_t find_breakable(int64_t depth, std::string_view keyword) const;
    void warn_of_continue(size_t target, int64_t depth) const;
    void check_leaves_no_finally(size_t from, size_t to) const;
    size_t common_region(const PendingGoto& jump, size_t label_region) const;
    Operand unwind(size_t from, Position to, Operand value = {});
    void drop_down_to(size_t owned_count, Operand kept);
    Operand run_finally(const Region& region, Operand value);

    FileContext& file_;
    Emitter& emitter_;
    std::vector<Node> nodes_;
    size_t current_ = kOutermost;
    std::unordered_map<std::string_view, GotoLabel> labels_;
    std::vector<PendingGoto> gotos_;
};

} // namespace calf::compiler
