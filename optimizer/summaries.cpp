#include "optimizer/summaries.h"

#include <map>
#include <optional>
#include <utility>

#include "optimizer/call_binding.h"
#include "optimizer/dead_code.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// These bound what is spent on functions that may never run.
constexpr size_t kLargestAnalysedForResult = 32;
constexpr int kDeepestAnalysis = 2;

struct Summaries {
    using Key = std::pair<const FunctionDeclaration*, const Class*>;

    std::map<Key, ValueType> results;
    std::map<Key, CallGraphNode> nodes;
    int depth = 0;
};

Summaries::Key key_of(const Function& function) {
    return {&function.declaration, function.scope};
}

// Infers the types in a copy of the body, and hands both to `use`, unless that cannot be done.
template <typename Use>
void analyse(const Function& function, Use use) {
    Bytecode code = function.declaration.body;
    Callees callees(function, code);
    specialise_sends(function, code, callees);
    remove_dead_code(code);
    if (!has_private_variables(function, code, callees)) return;
    const std::optional<Ssa> ssa = Ssa::build(code);
    if (ssa) use(code, InferredTypes(function, code, *ssa, callees));
}

CallGraphNode make_node(const Bytecode& code, const InferredTypes& types) {
    CallGraphNode node;
    for (uint32_t op = 0; op < code.ops.size(); ++op) {
        node.own_effects |= effects_of_op(code, types, op);
        if (code.ops[op].opcode == Opcode::DO_FCALL) node.callees.push_back(types.callee(code.ops[op].op1));
    }
    return node;
}

} // namespace

ValueType inferred_result_of(const Function& function) {
    const FunctionDeclaration& declaration = function.declaration;
    if (declaration.is_generator) return instance_of(nullptr);
    if (function.is_builtin() || declaration.body.ops.empty()) return kAnyValue;
    Summaries& summaries = runtime().state<Summaries>();
    if (const auto known = summaries.results.find(key_of(function)); known != summaries.results.end()) {
        return known->second;
    }
    if (declaration.body.ops.size() > kLargestAnalysedForResult || summaries.depth == kDeepestAnalysis) {
        return kAnyValue;
    }

    // A recursive call finds this entry, which says nothing.
    ValueType& result = summaries.results[key_of(function)] = kAnyValue;
    ++summaries.depth;
    analyse(function, [&](const Bytecode&, const InferredTypes& types) { result = types.of_returned(); });
    --summaries.depth;
    return result;
}

void remember_result(const Function& function, const ValueType& result) {
    runtime().state<Summaries>().results[key_of(function)] = result;
}

const CallGraphNode& call_graph_node_of(const Function& function) {
    const auto [entry, is_new] = runtime().state<Summaries>().nodes.try_emplace(key_of(function));
    CallGraphNode& node = entry->second;
    if (!is_new) return node;
    node.own_effects = may::kDoAnything;
    if (function.declaration.body.ops.empty()) return node;
    analyse(function,
            [&](const Bytecode& code, const InferredTypes& types) { node = make_node(code, types); });
    return node;
}

} // namespace calf
