#include "vm/type_checking.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/operations/conversions.h"
#include "vm/code.h"

namespace calf {

const Instruction* check_inferred_type(Frame& frame, const Instruction& op) {
    const ValueType& inferred = Code::of(frame).bytecode.types[op.extended];
    const Value& value = slot_at(&frame, op.op1);
    if (inferred.admits(value)) return &op + 1;
    fmt::print(stderr, "calf: inferred {}, but found {}{} in {} on line {}\n", inferred.to_string(),
               value.is_reference() ? "a reference to " : "", type_name(value), frame.file().view(),
               frame.line());
    std::abort();
}

} // namespace calf
