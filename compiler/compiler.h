#pragma once

#include <memory>
#include <string_view>

#include "runtime/bytecode/declarations.h"
#include "runtime/model/services.h"

namespace calf {

// Parses and compiles a file, or the code of an eval(). It declares nothing.
// A syntax error is thrown as a ParseError; any other error is fatal, as in PHP.
std::unique_ptr<Unit> compile(std::string_view source, const String& file, Loader::Start start);

} // namespace calf
