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
    int depth = 0;
};

Summaries::Key key_of(const Function& function) {
    return {&function.declaration, function.scope};
}

ValueType analyse_result(const Function& function) {
    Bytecode code = function.declaration.body;
    Callees callees(function, code);
    specialise_sends(function, code, callees);
    remove_dead_code(code);
    if (!has_private_variables(function, code, callees)) return kAnyValue;
    const std::optional<Ssa> ssa = Ssa::build(code);
    return ssa ? InferredTypes(function, code, *ssa, callees).of_returned() : kAnyValue;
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
    result = analyse_result(function);
    --summaries.depth;
    return result;
}

void remember_result(const Function& function, const ValueType& result) {
    runtime().state<Summaries>().results[key_of(function)] = result;
}

} // namespace calf
