#pragma once

#include <array>
#include <optional>

#include "optimizer/operands.h"
#include "optimizer/small_body.h"
#include "runtime/model/services.h"

namespace calf {

// One call to inline. Its last sends, and perhaps its INIT, are put off until the call proves to be needed:
// the body reads the caller's variables in place of parameters, with no copy and no count.
class InlineSite {
public:
    static std::optional<InlineSite> plan(const Executable& caller, const Bytecode& code,
                                          const Flags& starts_block, HotCall hot);

    // The ops from first() to call(), which is the DO, are replaced.
    uint32_t first() const { return first_; }
    uint32_t call() const { return call_; }
    // How many more ops then stand there.
    uint32_t added_count() const { return 1 + static_cast<uint32_t>(body_.code.ops.size()); }

    // Appends them to `code`. `real_call` is where a copy of the replaced ones will be.
    void emit(std::span<const Op> replaced, uint32_t real_call, Bytecode& code);

private:
    InlineSite(HotCall hot, SmallBody body)
        : callee_(hot.callee), body_(std::move(body)), first_(hot.op), call_(hot.op) {}

    bool put_off_send(const Op& send);
    void put_off_init(const OpHistory& history);

    Op make_guard(uint32_t real_call) const;
    TypeMask guarded_types(uint32_t parameter) const;
    bool needs_receive(uint32_t parameter) const;
    bool may_be_counted(uint32_t variable) const;
    Op make_leave(const Op& returning, uint32_t end) const;
    void hand_result_over(uint32_t returning, const Flags& starts_block);
    Operand rebased(Operand operand) const;
    void rebase_body(const InlinedCall& placed, Bytecode& code);

    const Function* callee_;
    SmallBody body_;
    uint32_t first_;
    uint32_t call_;
    Op init_;
    Op do_;
    const Class* receiver_ = nullptr;                          // Set if the INIT is put off.
    std::array<Operand, SmallBody::kMostVariables> stand_ins_; // For the parameters.
    uint32_t stand_in_count_ = 0;

    // Where the callee's things start in the caller's lists.
    uint32_t first_slot_ = 0;
    uint32_t first_constant_ = 0;
    uint32_t first_temporary_ = 0;
};

} // namespace calf
