#pragma once

#include <vector>

#include "optimizer/effects.h"

// What callers may know of a function's body. Summaries rely only on declarations, which never change.
namespace calf {

// The type of what a function with no declared return type gives. It is known once the function has been
// optimized; a small one is analysed on the spot.
ValueType inferred_result_of(const Function& function);
void remember_result(const Function& function, const ValueType& result);

// A node of the call graph.
struct CallGraphNode {
    Effects own_effects = 0;     // Apart from what its callees do.
    std::vector<Callee> callees; // One for each call, known or not.
};

// For user code. The first question about a function analyses it.
const CallGraphNode& call_graph_node_of(const Function& function);

} // namespace calf
