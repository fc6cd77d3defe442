#pragma once

#include <functional>

#include "engine/copies/holder_search.h"

// The values that code can name without going through another value.
namespace calf {

// Describing a root takes time, so that waits until something is found through it.
using RootDescriber = std::function<Holder()>;
using RootVisitor = std::function<void(const Value&, const RootDescriber&)>;

// A describer stays good until PHP code runs again.
void visit_running_calls(const RootVisitor& visit);
void visit_globals(const RootVisitor& visit);
// Static properties and variables, constants, defaults and literals.
void visit_declarations(const RootVisitor& visit);

FileLine declaration_of(const Property& property);

} // namespace calf
