#include "optimizer/summaries.h"

#include <optional>

#include "optimizer/call_binding.h"
#include "optimizer/dead_code.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// These bound what is spent on functions that may never run.
constexpr size_t kLargestAnalysedForResult = 32;
constexpr int kDeepestAnalysis = 2;

struct ResultAnalysis {
    int depth = 0;
};

ValueType analyse_result(const Function& function) {
    Bytecode code = function.declaration.body.unpacked();
    Callees callees(function, code);
    specialise_sends(function, code, callees);
    remove_dead_code(code);
    if (!callees.assumptions().empty() || !has_private_variables(function, code, callees)) return kAnyValue;
    const std::optional<Ssa> ssa = Ssa::build(code);
    return ssa ? InferredTypes(function, code, *ssa, callees).of_returned() : kAnyValue;
}

} // namespace

ValueType inferred_result_of(const Function& function) {
    const FunctionDeclaration& declaration = function.declaration;
    if (declaration.is_generator) return instance_of(nullptr);
    if (function.inferred_result) return *function.inferred_result;
    const uint32_t size = declaration.body.packed_ops.size();
    int& depth = runtime().state<ResultAnalysis>().depth;
    if (size == 0 || size > kLargestAnalysedForResult || depth == kDeepestAnalysis) return kAnyValue;

    function.inferred_result = kAnyValue; // For a recursive call.
    ++depth;
    function.inferred_result = analyse_result(function);
    --depth;
    return *function.inferred_result;
}

} // namespace calf
