#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "optimizer/index_lists.h"
#include "runtime/bytecode/bytecode.h"

namespace calf {

// Static single assignment over a body's variables, kept beside its ops. Temporaries need none.
//
// Definitions are numbered. The first ones are the variables on entry, in order; then come phis and the
// definitions that ops make. A phi's sources are a set, not one for each edge, which keeps a long `try` block
// or `switch` linear. A handler's phis have every definition that its region makes as a source.
class Ssa {
public:
    // A branch on INSTANCEOF or TYPE_CHECK redefines the tested variable on each side, as a phi with one
    // source.
    struct Narrowing {
        uint32_t test = kNoIndex; // The op.
        bool holds = false;
    };

    // Nothing if the form would outgrow the body by far, as a thousand cases that fall through can make it.
    static std::optional<Ssa> build(const Bytecode& code);

    uint32_t definition_count() const { return definition_count_; }
    // What the variable in operand 0, 1 or 2 holds before the op, and what the op makes it. Or kNoIndex.
    uint32_t used_by(uint32_t op, size_t operand) const { return ops_[op].used[operand]; }
    uint32_t defined_by(uint32_t op, size_t operand) const { return ops_[op].defined[operand]; }
    // Empty unless the definition is a phi.
    IndexLists::List sources(uint32_t definition) const { return sources_[definition]; }

    // Its `test` is kNoIndex for any other definition.
    Narrowing narrowing(uint32_t definition) const {
        return definition < narrowings_.size() ? narrowings_[definition] : Narrowing{};
    }

    // For each definition, whether an op reads it, directly or through phis. Overwriting is not reading.
    Flags find_read_definitions(const Bytecode& code) const;

    // Makes the op a NOP, and rewires whatever used its definitions to what the variables held before it.
    void remove_op(Bytecode& code, uint32_t op);

private:
    class Builder;

    struct OpLinks {
        std::array<uint32_t, 3> used = {kNoIndex, kNoIndex, kNoIndex};
        std::array<uint32_t, 3> defined = {kNoIndex, kNoIndex, kNoIndex};
    };

    // Gives the op's operands their definitions in `current`, and hands each new one to `define`.
    template <typename Define>
    void link(const Op& op, uint32_t index, const Indexes& current, Define define);
    void link_straight_line(const Bytecode& code);

    uint32_t definition_count_ = 0;
    std::vector<OpLinks> ops_;
    IndexLists sources_;
    std::vector<Narrowing> narrowings_; // Empty if there is none.
};

} // namespace calf
