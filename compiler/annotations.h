#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// The parts of a declaration that only Reflection reads.
struct WrittenAnnotations {
    std::string_view doc_comment;
    ast::Attributes attributes;
    const ast::Expr* computed_default = nullptr; // One that is not a literal.
    bool is_parameter = false; // Its default is code in its function, so Reflection needs a thunk.
    bool is_promoted = false;
};

// Null if there is nothing to keep. The attributes and the default must have been checked.
const Annotations* compile_annotations(const Scope& scope, const WrittenAnnotations& written);

} // namespace calf::compiler
