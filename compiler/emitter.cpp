#include "compiler/emitter.h"

#include <algorithm>
#include <utility>

#include "compiler/context.h"

namespace calf::compiler {
namespace {

constexpr uint32_t kVariablesSearchedInOrder = 16;

template <typename List, typename Item>
uint32_t append(List& items, Item item) {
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

void follow_use(const Op& op, Operand temporary, Use use, bool jumps, Emitter::OwnedList& owned) {
    if (use == Use::Define) return;
    size_t position = owned.size() - 1;
    while (owned[position].temporary != temporary.index) {
        --position;
    }
    if (consumes(use, jumps)) {
        owned.erase(&owned[position]);
    } else if (fills_argument_slot(op)) {
        owned[position].sent = op.extended + 1;
    }
}

// Applies what `op` consumes and defines on one of its edges. The last operand is usually the youngest.
void follow(const Op& op, bool jumps, Emitter::OwnedList& owned) {
    const OpcodeInfo& opcode = info(op.opcode);
    if (op.op3.is_temporary()) follow_use(op, op.op3, opcode.operands[2], jumps, owned);
    if (op.op2.is_temporary()) follow_use(op, op.op2, opcode.operands[1], jumps, owned);
    if (op.op1.is_temporary()) follow_use(op, op.op1, opcode.operands[0], jumps, owned);
    if (opcode.result == (jumps ? Defines::OnNext : Defines::OnJump)) return;
    if (op.result.is_temporary()) owned.push_back({op.result.index});
    if (op.op2.is_temporary() && opcode.operands[1] == Use::Define) owned.push_back({op.op2.index});
}

} // namespace

// The lists start with room for most functions, and finish() cuts them to size.
Emitter::Emitter(Bytecode& code, const uint32_t& line) : code_(code), line_(line) {
    code_.ops.reserve(128);
    code_.constants.reserve(64);
    code_.temporaries.reserve(64);
    code_.variables.reserve(kVariablesSearchedInOrder);
}

Operand Emitter::constant(Value value) {
    if (value.is_string()) return name(value.as_string());
    return {OperandKind::Const, append(code_.constants, std::move(value))};
}

Operand Emitter::name(std::string_view text) {
    return {OperandKind::Const, append(code_.constants, Value(intern(text)))};
}

std::optional<uint32_t> Emitter::find_variable(std::string_view name) const {
    const auto is_named = [&](uint32_t index) {
        const std::string_view other = *code_.variables[index];
        return other.size() == name.size() && other[0] == name[0] && other == name;
    };
    const size_t count = code_.variables.size();
    for (uint32_t index = 0; index < std::min<size_t>(count, kVariablesSearchedInOrder); ++index) {
        if (is_named(index)) return index;
    }
    if (count <= kVariablesSearchedInOrder) return std::nullopt;
    return variable_index_.find(String::hash_of(name), is_named);
}

Operand Emitter::variable(std::string_view name) {
    if (const std::optional<uint32_t> known = find_variable(name)) return {OperandKind::Variable, *known};
    const String& interned = intern(name);
    const uint32_t index = append(code_.variables, StringRef(interned));
    if (index >= kVariablesSearchedInOrder) variable_index_.add(interned.hash(), index);
    return {OperandKind::Variable, index};
}

Operand Emitter::temporary(TemporaryKind kind) {
    return {OperandKind::Temporary, append(code_.temporaries, Temporary{kind})};
}

const Value* Emitter::value_of(Operand operand) const {
    return operand.is_const() ? &code_.constants[operand.index] : nullptr;
}

Op& Emitter::append_op(const Op& op) {
    Op& added = code_.ops.emplace_back(op);
    added.handler = state_.handler;
    if (added.line == 0) added.line = line_;
    return added;
}

void Emitter::emit(const Op& op) {
    follow(append_op(op), false, state_.owned);
}

Operand Emitter::emit_value(const Op& op, TemporaryKind kind) {
    Op& added = append_op(op);
    added.result = temporary(kind);
    follow(added, false, state_.owned);
    return added.result;
}

void Emitter::emit_jump(Op op, Label target) {
    op.target = static_cast<uint32_t>(target);
    if (!labels_[op.target].is_jumped_to) {
        OwnedList on_jump = state_.owned;
        follow(op, true, on_jump);
        arrive(target, on_jump);
    }
    emit(op);
}

void Emitter::note_arrival(Label target) {
    if (!labels_[static_cast<size_t>(target)].is_jumped_to) arrive(target, state_.owned);
}

void Emitter::arrive(Label target, std::span<const Owned> owned) {
    LabelInfo& label = labels_[static_cast<size_t>(target)];
    label.is_jumped_to = true;
    label.first_owned = owned_at_labels_.size();
    label.owned_count = static_cast<uint32_t>(owned.size());
    for (const Owned item : owned) {
        owned_at_labels_.push_back(item);
    }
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

const Op& Emitter::definition_of(Operand temporary) const {
    const auto defines = [temporary](const Op& op) { return op.result == temporary; };
    return *std::find_if(code_.ops.rbegin(), code_.ops.rend(), defines);
}

void Emitter::discard(Operand value) {
    if (!value.is_temporary()) return;
    Op* producer = producer_of(value);
    if (!producer || !has_trait(producer->opcode, trait::OptionalResult) || last_label_position_ == size()) {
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
    return static_cast<Label>(append(labels_, LabelInfo{}));
}

// Where control cannot fall in, what is owned comes from the jumps.
void Emitter::bind(Label label) {
    LabelInfo& bound = labels_[static_cast<size_t>(label)];
    bound.position = static_cast<uint32_t>(size());
    last_label_position_ = size();
    const bool falls_in = code_.ops.empty() || info(code_.ops.back().opcode).can_continue();
    if (falls_in || !bound.is_jumped_to) return;
    state_.owned.assign({owned_at_labels_.begin() + bound.first_owned, bound.owned_count});
}

uint32_t Emitter::add_jump_table(ArrayRef cases) {
    return append(code_.jump_tables, JumpTable{std::move(cases)});
}

uint32_t Emitter::add_table_target(uint32_t table, Label target) {
    note_arrival(target);
    return append(code_.jump_tables[table].targets, static_cast<uint32_t>(target));
}

void Emitter::begin_try(Handler::Kind kind, Label target, Operand temporary) {
    OwnedList in_handler = state_.owned;
    in_handler.push_back({temporary.index});
    arrive(target, in_handler);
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
    if (!labels_.empty()) resolve_labels();
    code_.ops.shrink_to_fit();
    code_.constants.shrink_to_fit();
    code_.temporaries.shrink_to_fit();
    code_.variables.shrink_to_fit();
}

void Emitter::resolve_labels() {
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
}

} // namespace calf::compiler
