#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/bytecode/bytecode.h"
#include "runtime/support/hash_index.h"
#include "runtime/support/small_vector.h"

namespace calf::compiler {

// A position in the code, which may be jumped to before it is bound.
enum class Label : uint32_t {};

// Appends ops to a function's body. From the opcode table it also follows which temporaries are owned, so
// that a jump out of any construct can drop exactly those.
class Emitter {
public:
    struct Owned {
        uint32_t temporary;
        uint32_t sent = 0; // For a call: the arguments in place.
    };

    using OwnedList = SmallVector<Owned, 8>;

    // What holds between two ops.
    struct State {
        OwnedList owned; // Oldest first.
        uint32_t handler = kNoHandler;
    };

    // Each op takes the value that `line` has when it is emitted.
    Emitter(Bytecode& code, const uint32_t& line);

    Operand constant(Value value);
    Operand name(std::string_view text);
    Operand variable(std::string_view name);
    bool has_variable(std::string_view name) const { return find_variable(name).has_value(); }
    Operand temporary(TemporaryKind kind = TemporaryKind::Value);
    // Null unless the operand is a constant. The pointer is good until the next constant is added.
    const Value* value_of(Operand operand) const;

    void emit(const Op& op);
    // Gives the op a new temporary as its result.
    Operand emit_value(const Op& op, TemporaryKind kind = TemporaryKind::Value);
    void emit_jump(Op op, Label target);
    void jump(Label target) { emit_jump({.opcode = Opcode::JMP}, target); }
    // Says that `target` starts with what is owned now, for a jump that is in a table or folded away.
    void note_arrival(Label target);
    void move(Operand result, Operand value);
    // A temporary that holds the operand's value as it is now.
    Operand copy(Operand value);
    // An operand with the same value, for one more consumer.
    Operand duplicate(Operand value);
    // Throws a value away, if possible by not producing it.
    void discard(Operand value);
    // Gives up an owned temporary of any kind.
    void drop(Owned item);

    size_t size() const { return code_.ops.size(); }
    Op& op_at(size_t index) { return code_.ops[index]; }
    // The last op, if it defines `value`.
    Op* producer_of(Operand value);
    // The latest op that defines a temporary.
    const Op& definition_of(Operand temporary) const;

    Label new_label();
    void bind(Label label);
    uint32_t add_jump_table(ArrayRef cases = nullptr);
    // The position of the new target in the table.
    uint32_t add_table_target(uint32_t table, Label target);
    // Starts a region whose exceptions go to `target`, in `temporary`.
    void begin_try(Handler::Kind kind, Label target, Operand temporary);
    // Emits a FAST_CALL of a finally block, and gives the label at which its FAST_RESUME must stand.
    Label call_finally(Label block, Operand state, uint32_t resume_table, Operand pending = {});

    State& state() { return state_; }

    // Turns labels into positions, and gives back the spare room.
    void finish();

private:
    struct LabelInfo {
        uint32_t position = 0;
        // What is owned on the first jump to it: a run of owned_at_labels_.
        bool is_jumped_to = false;
        uint32_t first_owned = 0;
        uint32_t owned_count = 0;
    };

    std::optional<uint32_t> find_variable(std::string_view name) const;
    void resolve_labels();
    Op& append_op(const Op& op);
    void arrive(Label target, std::span<const Owned> owned);

    Bytecode& code_;
    const uint32_t& line_;
    State state_;
    SmallVector<LabelInfo, 16> labels_;
    OwnedList owned_at_labels_;
    size_t last_label_position_ = 0;
    HashIndex variable_index_; // Of those past the first few, which are quicker to search in order.
};

} // namespace calf::compiler
