#include "optimizer/inline_site.h"

#include <algorithm>
#include <utility>

#include "optimizer/control_flow.h"

namespace calf {
namespace {

constexpr uint32_t kMostStandIns = 2; // ENTER_INLINE has an operand for each.

// Nothing if an argument is unpacked.
std::optional<uint32_t> find_init(std::span<const Op> ops, uint32_t call) {
    const Operand frame = ops[call].op1;
    for (uint32_t index = call; index-- > 0;) {
        const Op& op = ops[index];
        if (op.opcode == Opcode::SEND_UNPACK && op.op3 == frame) break;
        if (has_trait(op.opcode, trait::StartsCall) && (op.result == frame || op.op2 == frame)) return index;
    }
    return std::nullopt;
}

bool is_plain_send(Opcode opcode) {
    using enum Opcode;
    return opcode == SEND_VAL || opcode == SEND_VAL_EX || opcode == SEND_VAR || opcode == SEND_VAR_EX;
}

bool names_classes(const TypeDeclaration& type) {
    return !type.classes.empty() || (type.mask & may_be::kCallable) != 0;
}

bool releases_nothing(const Op& leave) {
    return leave.extended == 0 && leave.op3.is_none();
}

} // namespace

std::optional<InlineSite> InlineSite::plan(const Executable& caller, const Bytecode& code,
                                           const Flags& starts_block, HotCall hot) {
    const std::optional<uint32_t> init = find_init(code.ops, hot.op);
    if (!init || code.ops[*init].extended > hot.callee->parameter_count) return std::nullopt;
    std::optional<SmallBody> body = SmallBody::of(*hot.callee);
    if (!body) return std::nullopt;

    InlineSite site(hot, std::move(*body));
    site.init_ = code.ops[*init];
    site.do_ = code.ops[hot.op];
    site.first_slot_ = code.temporaries[site.do_.op1.index].slot + kFrameHeaderSlots;
    while (!starts_block[site.first_] && site.put_off_send(code.ops[site.first_ - 1])) {
        --site.first_;
    }
    if (!starts_block[site.first_] && site.first_ == *init + 1) site.put_off_init(caller.history_of(*init));
    return site;
}

// A constant is still sent, but after the guard.
bool InlineSite::put_off_send(const Op& send) {
    if (!is_plain_send(send.opcode) || send.op3 != do_.op1) return false;
    if (send.op1.is_const()) return true;
    const bool can_stand_in =
        send.op1.is_variable() && (send.flags & kMove) == 0 && !body_.changes(send.extended);
    if (!can_stand_in || stand_in_count_ == kMostStandIns) return false;
    stand_ins_[send.extended] = send.op1;
    ++stand_in_count_;
    return true;
}

void InlineSite::put_off_init(const OpHistory& history) {
    const bool has_lasting_receiver = init_.op1.is_variable() || init_.op1.kind == OperandKind::This;
    if (init_.opcode != Opcode::INIT_METHOD_CALL || !has_lasting_receiver || !init_.op2.is_const()) return;
    if (history.is_polymorphic || history.method != callee_) return;
    receiver_ = history.receiver;
    --first_;
}

// A variable that stands in must be defined, and no reference.
TypeMask InlineSite::guarded_types(uint32_t parameter) const {
    const TypeDeclaration& type = callee_->declaration.parameters[parameter].type;
    if (parameter < do_.extended) return may_be::kAny;
    return type.plain_mask() | (names_classes(type) ? may_be::kObject : 0);
}

Op InlineSite::make_guard(uint32_t real_call) const {
    Op guard{.opcode = Opcode::ENTER_INLINE, .target = real_call, .handler = do_.handler, .line = do_.line};
    guard.result = {OperandKind::Variable, first_slot_ + init_.extended};
    if (do_.opcode == Opcode::DO_FCALL) guard.op1 = receiver_ != nullptr ? init_.op1 : do_.op1;
    for (uint32_t parameter = 0; parameter < init_.extended; ++parameter) {
        if (stand_ins_[parameter].is_none()) continue;
        guard.extended = guard.extended << kBitsPerGuard | guarded_types(parameter);
        guard.op3 = std::exchange(guard.op2, stand_ins_[parameter]);
    }
    const bool is_needed =
        !guard.op1.is_none() || !guard.op2.is_none() || init_.extended < body_.code.variables.size();
    return is_needed ? guard : Op{};
}

bool InlineSite::needs_receive(uint32_t parameter) const {
    const TypeDeclaration& type = callee_->declaration.parameters[parameter].type;
    if (parameter >= init_.extended) return true;
    if (parameter < do_.extended || type.plain_mask() == may_be::kAny) return false;
    return stand_ins_[parameter].is_none() || names_classes(type);
}

bool InlineSite::may_be_counted(uint32_t variable) const {
    if (variable >= callee_->parameter_count || body_.changes(variable)) return true;
    const TypeDeclaration& type = callee_->declaration.parameters[variable].type;
    return stand_ins_[variable].is_none() &&
           (names_classes(type) || (type.plain_mask() & may_be::kCounted) != 0);
}

Op InlineSite::make_leave(const Op& returning, uint32_t end) const {
    Op leave{.opcode = Opcode::LEAVE_INLINE,
             .result = do_.result,
             .op1 = returning.op1,
             .op2 = do_.op1,
             .target = end};
    if (leave.result.is_none() && (leave.op1.is_const() || leave.op1.kind == OperandKind::This))
        leave.op1 = {};
    for (uint32_t variable = 0; variable < body_.code.variables.size() - returning.extended; ++variable) {
        if (may_be_counted(variable)) leave.extended |= uint32_t{1} << variable;
    }
    const bool may_own_object = do_.opcode == Opcode::DO_FCALL && receiver_ == nullptr &&
                                init_.opcode != Opcode::NEW && init_.opcode != Opcode::INIT_FCALL_BY_NAME;
    if (may_own_object) leave.op3 = do_.op1;
    return leave;
}

// T1 = ADD a b; VERIFY_RETURN_TYPE T1; T2 = LEAVE_INLINE T1  =>  T2 = ADD a b; VERIFY_RETURN_TYPE T2;
// LEAVE_INLINE
void InlineSite::hand_result_over(uint32_t returning, const Flags& starts_block) {
    std::vector<Op>& ops = body_.code.ops;
    Op& leave = ops[returning];
    if (!leave.op1.is_temporary() || leave.result.is_none() || !releases_nothing(leave) ||
        starts_block[returning])
        return;
    Op& previous = ops[returning - 1];
    const bool is_checked = previous.opcode == Opcode::VERIFY_RETURN_TYPE && !starts_block[returning - 1];
    Op& producer = is_checked ? ops[returning - 2] : previous;
    if (producer.result != leave.op1 || info(producer.opcode).result != Defines::Always) return;
    producer.result = std::exchange(leave.result, {});
    if (is_checked) previous.op1 = producer.result;
    leave.op1 = {};
}

Operand InlineSite::rebased(Operand operand) const {
    switch (operand.kind) {
    case OperandKind::Const:
        return {operand.kind, first_constant_ + operand.index};
    case OperandKind::Temporary:
        return {operand.kind, first_temporary_ + operand.index};
    case OperandKind::Variable:
        return stand_ins_[operand.index].is_none() ? Operand{operand.kind, first_slot_ + operand.index}
                                                   : stand_ins_[operand.index];
    case OperandKind::This:
        if (do_.opcode == Opcode::DO_UCALL) return operand;
        if (receiver_ == nullptr) return {operand.kind, first_slot_};
        return {operand.kind, init_.op1.is_variable() ? kFrameHeaderSlots + init_.op1.index : 0};
    default:
        return operand;
    }
}

// Makes the body's ops the caller's, and gives the caller what they refer to.
void InlineSite::rebase_body(const InlinedCall& placed, Bytecode& code) {
    Bytecode& body = body_.code;
    first_constant_ = static_cast<uint32_t>(code.constants.size());
    first_temporary_ = static_cast<uint32_t>(code.temporaries.size());
    for (Op& op : body.ops) {
        if (has_trait(op.opcode, trait::Receives)) {
            op.extended = callee_->declaration.parameters[op.op1.index].type.plain_mask();
            if (!needs_receive(op.op1.index)) op = Op{};
        }
        if (op.opcode == Opcode::VERIFY_RETURN_TYPE)
            op.extended = callee_->declaration.return_type.plain_mask();
        if (info(op.opcode).has_jump_table()) op.extended += code.jump_tables.size();
        for (Operand* operand : {&op.result, &op.op1, &op.op2, &op.op3}) {
            *operand = rebased(*operand);
        }
        op.target += placed.first;
        if (op.opcode == Opcode::RETURN) op = make_leave(op, placed.end);
    }
    code.constants.insert(code.constants.end(), body.constants.begin(), body.constants.end());
    for (const Temporary& temporary : body.temporaries) {
        code.temporaries.emplace_back(temporary).slot += first_slot_;
    }
    for (const JumpTable& table : body.jump_tables) {
        for (uint32_t& target : code.jump_tables.emplace_back(table).targets) {
            target += placed.first;
        }
    }
    code.slot_count = std::max(code.slot_count, first_slot_ + body.slot_count);
}

void InlineSite::emit(std::span<const Op> replaced, uint32_t real_call, Bytecode& code) {
    std::vector<Op>& ops = body_.code.ops;
    InlinedCall placed{.callee = callee_,
                       .source = callee_->executable.get(),
                       .receiver = receiver_,
                       .cleared_count = static_cast<uint32_t>(body_.code.variables.size()) - init_.extended,
                       .enter = static_cast<uint32_t>(code.ops.size()),
                       .real_call = real_call};
    code.ops.push_back(make_guard(real_call));
    for (const Op& op : replaced) {
        const bool sends_constant = is_plain_send(op.opcode) && op.op1.is_const();
        code.ops.push_back(sends_constant ? op : Op{});
        if (sends_constant) code.ops.back().opcode = Opcode::SEND_VAL;
    }
    placed.first = static_cast<uint32_t>(code.ops.size());
    placed.end = placed.first + static_cast<uint32_t>(ops.size());

    const Flags starts_block = find_block_starts(body_.code);
    rebase_body(placed, code);
    for (uint32_t index = 0; index < ops.size(); ++index) {
        if (ops[index].opcode == Opcode::LEAVE_INLINE) hand_result_over(index, starts_block);
    }
    Op& last = *std::find_if(ops.rbegin(), ops.rend(), [](const Op& op) { return op.opcode != Opcode::NOP; });
    if (last.opcode == Opcode::LEAVE_INLINE && last.op1.is_none() && releases_nothing(last)) last = Op{};
    code.ops.insert(code.ops.end(), ops.begin(), ops.end());
    code.inlined_calls.push_back(placed);
}

} // namespace calf
