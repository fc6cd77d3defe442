#include "runtime/moves/liveness.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/moves/flags.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Keeps the optimizer linear. A variable that is not settled by then counts as read.
constexpr size_t kMostOpsSearched = 300;

constexpr std::array<std::string_view, 4> kSeeEveryVariable = {"extract", "get_defined_vars", "func_get_args",
                                                               "func_get_arg"};

enum class Access : uint8_t { None, Read, Overwrite };

Access access_of(const Op& op, uint32_t variable) {
    const Operand wanted{OperandKind::Variable, variable};
    const OpcodeInfo& about = info(op.opcode);
    const std::array<Operand, 3> operands = {op.op1, op.op2, op.op3};
    Access access = Access::None;
    for (size_t at = 0; at < operands.size(); ++at) {
        if (operands[at] != wanted) continue;
        if (about.operands[at] != Use::Overwrite) return Access::Read;
        if (about.flow == Flow::Next) access = Access::Overwrite;
    }
    return access;
}

} // namespace

std::string_view short_name_in(const Bytecode& code, Operand operand) {
    if (!operand.is_const() || !code.constants[operand.index].is_string()) return {};
    const std::string_view name = code.constants[operand.index].as_string();
    return name.substr(name.rfind('\\') + 1);
}

Liveness::Liveness(const FunctionDeclaration& function, const Bytecode& code)
    : code_(code),
      is_script_(function.is_script()),
      call_starts_(code.temporaries.size()),
      last_search_(code.ops.size()) {
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        const Operand defined = op.opcode == Opcode::NEW ? op.op2 : op.result;
        if (defined.is_temporary()) call_starts_[defined.index] = index;
    }
}

std::optional<Liveness::Read> Liveness::next_read(uint32_t op, uint32_t variable) {
    using enum Read::Kind;
    if (reads_by_name(code_.ops[op], variable)) return Read{ByName, op};
    ++search_;
    queue_.clear();
    enqueue_successors({op, false});
    enqueue_handler(code_.ops[op]);
    for (size_t next = 0; next < queue_.size(); ++next) {
        const Visit visit = queue_[next];
        const Op& reached = code_.ops[visit.op];
        if (next == kMostOpsSearched) return Read{TooFar, visit.op};
        if (reads_by_name(reached, variable)) return Read{ByName, visit.op};
        const Access access = access_of(reached, variable);
        if (access == Access::Read) return Read{visit.in_handler ? InHandler : Plain, visit.op};
        if (access == Access::None) enqueue_successors(visit);
        // An overwrite can throw beforehand only about an undefined source.
        if (access == Access::None || reached.op2.is_variable()) enqueue_handler(reached);
    }
    return std::nullopt;
}

bool Liveness::reads_by_name(const Op& op, uint32_t variable) const {
    if (op.opcode == Opcode::RETURN) return is_script_;
    if (info(op.opcode).effect == Effect::SeesVariables) return is_script_ || (op.flags & kGlobal) == 0;
    if (!has_trait(op.opcode, trait::MakesCall)) return false;
    const uint32_t init = call_starts_[op.op1.index];
    const Opcode start = code_.ops[init].opcode;
    if (start != Opcode::INIT_FCALL && start != Opcode::INIT_FCALL_BY_NAME &&
        start != Opcode::INIT_DYNAMIC_CALL) {
        return false;
    }
    const std::string_view name = short_name_in(code_, code_.ops[init].op1);
    if (equals_ignoring_case(name, "compact")) return compact_names(init, variable);
    return std::any_of(kSeeEveryVariable.begin(), kSeeEveryVariable.end(),
                       [name](std::string_view other) { return equals_ignoring_case(name, other); });
}

// True also if an argument is anything but a literal name.
bool Liveness::compact_names(uint32_t init, uint32_t variable) const {
    for (const Op* op = &code_.ops[init + 1]; !has_trait(op->opcode, trait::MakesCall); ++op) {
        const bool sends_value = op->opcode == Opcode::SEND_VAL || op->opcode == Opcode::SEND_VAL_EX;
        const std::string_view name = short_name_in(code_, op->op1);
        if (!sends_value || name.empty() || name == code_.variables[variable]->view()) return true;
    }
    return false;
}

void Liveness::enqueue(uint32_t op, bool in_handler) {
    if (op < code_.ops.size() && std::exchange(last_search_[op], search_) != search_) {
        queue_.push_back({op, in_handler});
    }
}

void Liveness::enqueue_successors(Visit visit) {
    const Op& op = code_.ops[visit.op];
    const OpcodeInfo& about = info(op.opcode);
    if (about.can_continue()) enqueue(visit.op + 1, visit.in_handler);
    if (about.has_target()) enqueue(op.target, visit.in_handler);
    if (!about.has_jump_table()) return;
    for (const uint32_t target : code_.jump_tables[op.extended].targets) {
        if (queue_.size() > kMostOpsSearched) return; // The search ends before it gets to more.
        enqueue(target, visit.in_handler);
    }
}

// A generator that is destroyed skips its catch blocks for the finally blocks around them.
void Liveness::enqueue_handler(const Op& op) {
    if (!info(op.opcode).can_throw()) return;
    for (uint32_t handler = op.handler; handler != kNoHandler; handler = code_.handlers[handler].parent) {
        enqueue(code_.handlers[handler].target, true);
    }
}

} // namespace calf
