#include "runtime/moves/keeping.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "runtime/model/runtime.h"
#include "runtime/moves/flags.h"
#include "runtime/moves/overwrites.h"

namespace calf {
namespace {

// What a function does with the elements of one array parameter.
struct Keeping {
    bool keeps = false;
    bool needs_list = false;   // It merges or unpacks the array, which can overwrite a string key.
    std::vector<Operand> keys; // It stores under these constants and parameters.
};

struct KnownKeepings {
    std::map<std::pair<const Function*, uint32_t>, Keeping> by_parameter;
};

const Keeping& keeping_of(const Function& function, uint32_t position);

// One pass over a body. A temporary "carries" the elements if each of its definitions does.
class KeepingAnalysis {
public:
    KeepingAnalysis(const Function& function, uint32_t position)
        : function_(function),
          code_(function.executable->bytecode),
          parameter_{OperandKind::Variable, position},
          losing_definitions_(code_.temporaries.size()),
          is_changed_(code_.variables.size()) {}

    Keeping run() {
        for (const Op& op : code_.ops) {
            if (!is_harmless(op)) return {};
            note_definitions(op);
        }
        const auto is_unknown = [this](Operand key) {
            return !key.is_const() &&
                   (!key.is_variable() || key.index >= function_.parameter_count || is_changed_[key.index]);
        };
        keeping_.keeps = std::none_of(keeping_.keys.begin(), keeping_.keys.end(), is_unknown);
        return std::move(keeping_);
    }

private:
    bool carries(Operand operand) const {
        return operand == parameter_ || (operand.is_temporary() && losing_definitions_[operand.index] == 0);
    }

    bool is_harmless(const Op& op) {
        if (info(op.opcode).effect == Effect::SeesVariables) return false;
        if (op.opcode == Opcode::RETURN) return carries(op.op1);
        if (op.opcode == Opcode::ASSIGN && op.op1 == parameter_) return carries(op.op2);
        if (op.opcode == Opcode::ASSIGN_DIM && op.op1 == parameter_) {
            if (!op.op2.is_none()) keeping_.keys.push_back(op.op2);
            return true;
        }
        if (op.opcode == Opcode::ADD_ARRAY_ELEMENT && carries(op.op3) && !op.op2.is_none()) {
            keeping_.keys.push_back(op.op2);
        }
        const std::array<Operand, 3> operands = {op.op1, op.op2, op.op3};
        for (size_t at = 0; at < operands.size(); ++at) {
            if (!operands[at].is_variable() || !may_change(op, at)) continue;
            if (operands[at] == parameter_) return false;
            is_changed_[operands[at].index] = true;
        }
        return true;
    }

    static bool may_change(const Op& op, size_t operand) {
        const Use use = info(op.opcode).operands[operand];
        if (op.opcode == Opcode::RECV || op.opcode == Opcode::RECV_INIT) return false;
        return op.opcode == Opcode::SEND_VAR_EX || use == Use::Modify || use == Use::Overwrite ||
               use == Use::Bind;
    }

    void note_definitions(const Op& op) {
        const bool fills_op3 = op.opcode == Opcode::ADD_ARRAY_UNPACK || op.opcode == Opcode::SEND_VAR ||
                               op.opcode == Opcode::SEND_VAL;
        if (fills_op3 && carries(op.op1) && !carries(op.op3) && follows_start(op) &&
            takes_every_element(op)) {
            --losing_definitions_[op.op3.index];
        }
        const bool passes_on = op.opcode == Opcode::QM_ASSIGN || op.opcode == Opcode::ADD ||
                               has_trait(op.opcode, trait::MakesCall);
        if (op.result.is_temporary() && !(passes_on && carries(op.op1)))
            ++losing_definitions_[op.result.index];
        if (op.opcode == Opcode::NEW) ++losing_definitions_[op.op2.index];
    }

    // Whether no branch lies between the op and the start of the call or array that it fills.
    bool follows_start(const Op& op) const {
        const Op* earlier = &op;
        while (earlier != code_.ops.data() && earlier->result != op.op3 &&
               info(earlier->opcode).flow == Flow::Next) {
            --earlier;
        }
        return earlier->result == op.op3;
    }

    bool takes_every_element(const Op& op) {
        const Function* callee = code_.temporaries[op.op3.index].callee;
        if (op.opcode == Opcode::ADD_ARRAY_UNPACK ||
            (callee != nullptr && callee->name->view() == "array_merge")) {
            keeping_.needs_list = true;
            return true;
        }
        if (callee == nullptr || callee->entry == nullptr) return false;
        const Keeping& inner = keeping_of(*callee, op.extended);
        keeping_.needs_list |= inner.needs_list;
        return inner.keeps && inner.keys.empty();
    }

    const Function& function_;
    const Bytecode& code_;
    const Operand parameter_;
    std::vector<int> losing_definitions_; // For each temporary.
    std::vector<bool> is_changed_;        // For each variable.
    Keeping keeping_;
};

// A function that is still being analysed keeps nothing, which ends recursion.
const Keeping& keeping_of(const Function& function, uint32_t position) {
    const auto [entry, is_new] =
        runtime().state<KnownKeepings>().by_parameter.try_emplace({&function, position});
    const FunctionDeclaration& declaration = function.declaration;
    const bool is_plain =
        !declaration.is_generator && !declaration.returns_reference && function.reference_mask == 0;
    if (is_new && is_plain && position < function.parameter_count) {
        entry->second = KeepingAnalysis(function, position).run();
    }
    return entry->second;
}

bool replaces_nothing_observable(const Array& array, const Value& key) {
    if (!key.is_int() && !key.is_string()) return false;
    const Value* old = array.find(key.is_int() ? key.as_int() : ArrayKey(key.as_string()));
    return old == nullptr || !old->is_counted() || !may_hold_identity(old->as_cell());
}

} // namespace

bool returns_every_element(const Function& callee, const Value* arguments, uint32_t count,
                           uint32_t position) {
    if (callee.entry == nullptr) return false;
    const Keeping& keeping = keeping_of(callee, position);
    const Array& array = arguments[position].as_array();
    if (!keeping.keeps || (keeping.needs_list && (!array.is_dense() || !keeping.keys.empty()))) return false;
    return std::all_of(keeping.keys.begin(), keeping.keys.end(), [&](Operand key) {
        if (key.is_const())
            return replaces_nothing_observable(array, callee.executable->bytecode.constants[key.index]);
        // A key that its parameter would coerce is not the one that will be used.
        return key.index < count &&
               (callee.parameter_at(key.index)->type.plain_mask() & mask_of(arguments[key.index].type())) !=
                   0 &&
               replaces_nothing_observable(array, arguments[key.index]);
    });
}

} // namespace calf
