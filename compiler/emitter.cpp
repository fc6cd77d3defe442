#include "compiler/emitter.h"

#include <algorithm>
#include <iterator>

#include "compiler/context.h"

namespace calf::compiler {
namespace {

template <typename T>
uint32_t append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<uint32_t>(items.size() - 1);
}

bool consumes(Use use, bool jumps) {
    switch (use) {
    case Use::ReadOnJump:
        return jumps;
    case Use::ReadOnNext:
        return !jumps;
    default:
        return always_consumes(use);
    }
}

bool sends_by_position(const Op& op) {
    return is_send(op.opcode) && op.op2.is_none();
}

bool has_optional_result(Opcode opcode) {
    return (opcode >= Opcode::ASSIGN && opcode <= Opcode::INCDEC_STATIC_PROP) || opcode == Opcode::DO_FCALL ||
           opcode == Opcode::YIELD || opcode == Opcode::INCLUDE_OR_EVAL;
}

} // namespace

Operand Emitter::constant(Value value) {
    if (value.is_string()) return name(value.as_string());
    return {OperandKind::Const, append(code_.constants, std::move(value))};
}

Operand Emitter::name(std::string_view text) {
    return {OperandKind::Const, append(code_.constants, Value(intern(text)))};
}

Operand Emitter::variable(std::string_view name) {
    if (const auto found = variables_.find(name); found != variables_.end()) {
        return {OperandKind::Variable, found->second};
    }
    const String& interned = intern(name);
    const uint32_t index = append(code_.variables, StringRef(interned));
    variables_.emplace(interned.view(), index);
    return {OperandKind::Variable, index};
}

Operand Emitter::temporary(TemporaryKind kind) {
    return {OperandKind::Temporary, append(code_.temporaries, Temporary{kind})};
}

const Value* Emitter::value_of(Operand operand) const {
    return operand.is_const() ? &code_.constants[operand.index] : nullptr;
}

// Applies what `op` consumes and defines on one of its edges.
void Emitter::follow(const Op& op, bool jumps, std::vector<Owned>& owned) const {
    const OpcodeInfo& opcode = info(op.opcode);
    const Operand operands[] = {op.op1, op.op2, op.op3};
    for (size_t i = 0; i < std::size(operands); ++i) {
        if (!operands[i].is_temporary() || opcode.operands[i] == Use::Define) continue;
        const auto item = std::find_if(owned.rbegin(), owned.rend(), [&](const Owned& each) {
            return each.temporary == operands[i].index;
        });
        assert(item != owned.rend());
        if (consumes(opcode.operands[i], jumps)) {
            owned.erase(std::next(item).base());
        } else if (sends_by_position(op)) {
            item->sent = op.extended + 1;
        }
    }
    if (opcode.result == (jumps ? Defines::OnNext : Defines::OnJump)) return;
    if (op.result.is_temporary()) owned.push_back({op.result.index});
    if (op.op2.is_temporary() && opcode.operands[1] == Use::Define) owned.push_back({op.op2.index});
}

void Emitter::emit(Op op) {
    op.handler = state_.handler;
    if (op.line == 0) op.line = line_;
    follow(op, false, state_.owned);
    code_.ops.push_back(op);
}

Operand Emitter::emit_value(Op op, TemporaryKind kind) {
    op.result = temporary(kind);
    emit(op);
    return op.result;
}

void Emitter::emit_jump(Op op, Label target) {
    op.target = static_cast<uint32_t>(target);
    std::optional<std::vector<Owned>>& at_target = labels_[op.target].owned;
    if (!at_target) follow(op, true, at_target.emplace(state_.owned));
    emit(op);
}

void Emitter::note_arrival(Label target) {
    std::optional<std::vector<Owned>>& at_target = labels_[static_cast<size_t>(target)].owned;
    if (!at_target) at_target = state_.owned;
}

void Emitter::move(Operand result, Operand value) {
    emit({.opcode = Opcode::QM_ASSIGN, .result = result, .op1 = value});
}

Operand Emitter::copy(Operand value) {
    return emit_value({.opcode = Opcode::QM_ASSIGN, .op1 = value});
}

Operand Emitter::duplicate(Operand value) {
    return value.is_temporary() ? emit_value({.opcode = Opcode::COPY_TMP, .op1 = value}) : value;
}

Op* Emitter::producer_of(Operand value) {
    const bool is_last = value.is_temporary() && !code_.ops.empty() && code_.ops.back().result == value;
    return is_last ? &code_.ops.back() : nullptr;
}

void Emitter::discard(Operand value) {
    if (!value.is_temporary()) return;
    Op* producer = producer_of(value);
    if (!producer || !has_optional_result(producer->opcode) || last_label_position_ == size()) {
        emit({.opcode = Opcode::FREE, .op1 = value});
        return;
    }
    producer->result = {};
    state_.owned.pop_back();
}

void Emitter::drop(Owned item) {
    const Operand operand{OperandKind::Temporary, item.temporary};
    switch (code_.temporaries[item.temporary].kind) {
    case TemporaryKind::Call:
        return emit({.opcode = Opcode::DISCARD_CALL, .op1 = operand, .extended = item.sent});
    case TemporaryKind::Silence:
        return emit({.opcode = Opcode::END_SILENCE, .op1 = operand});
    case TemporaryKind::Value:
    case TemporaryKind::Finally:
        return emit({.opcode = Opcode::FREE, .op1 = operand});
    }
}

Label Emitter::new_label() {
    return static_cast<Label>(append(labels_, {}));
}

// Where control cannot fall in, what is owned comes from the jumps.
void Emitter::bind(Label label) {
    LabelInfo& bound = labels_[static_cast<size_t>(label)];
    bound.position = static_cast<uint32_t>(size());
    last_label_position_ = size();
    const bool falls_in = code_.ops.empty() || info(code_.ops.back().opcode).can_continue();
    if (!falls_in && bound.owned) state_.owned = *bound.owned;
}

uint32_t Emitter::add_jump_table(ArrayRef cases) {
    return append(code_.jump_tables, JumpTable{std::move(cases)});
}

uint32_t Emitter::add_table_target(uint32_t table, Label target) {
    note_arrival(target);
    return append(code_.jump_tables[table].targets, static_cast<uint32_t>(target));
}

void Emitter::begin_try(Handler::Kind kind, Label target, Operand temporary) {
    labels_[static_cast<size_t>(target)].owned.emplace(state_.owned).push_back({temporary.index});
    const uint32_t handler =
        append(code_.handlers, Handler{kind, static_cast<uint32_t>(target), temporary.index, state_.handler});
    emit({.opcode = Opcode::TRY, .extended = handler});
    state_.handler = handler;
}

Label Emitter::call_finally(Label block, Operand state, uint32_t resume_table, Operand pending) {
    emit_jump({.opcode = Opcode::FAST_CALL, .result = state, .op1 = pending}, block);
    const Label resume = new_label();
    code_.ops.back().extended = add_table_target(resume_table, resume);
    return resume;
}

void Emitter::finish() {
    const auto resolve = [this](uint32_t& target) { target = labels_[target].position; };
    for (Op& op : code_.ops) {
        if (info(op.opcode).has_target()) resolve(op.target);
    }
    for (Handler& handler : code_.handlers) {
        resolve(handler.target);
    }
    for (JumpTable& table : code_.jump_tables) {
        std::for_each(table.targets.begin(), table.targets.end(), resolve);
    }
    code_.ops.shrink_to_fit();
}

} // namespace calf::compiler
