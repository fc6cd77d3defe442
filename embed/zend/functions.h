#pragma once

#include "include/zend/php.h"
#include "runtime/bytecode/declarations.h"

namespace calf::zend {

// A function or method of an extension, as the engine declares its own. It lasts as long as the engine.
FunctionDeclaration& declare_function(const zend_function_entry& entry, FunctionDeclaration::Kind kind);

// From ZEND_ACC_ flags.
Modifiers modifiers_from(uint32_t flags);

} // namespace calf::zend
