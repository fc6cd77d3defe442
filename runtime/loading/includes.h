#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/bytecode/declarations.h"

namespace calf {

// What an include, require or eval comes to: a loaded unit to run, or else the expression's value.
struct Inclusion {
    UnitRef unit;
    Value result;
};

// Finds, reads and loads the file (or the code, for eval), warning and throwing as PHP does.
Inclusion load_inclusion(IncludeKind kind, const String& operand);

// The real path that `include $path` would open, or its URL if a folder of the include path is one.
std::optional<std::string> resolve_include_path(std::string_view path);

// The contents of a regular file. Sets errno on failure, which is EFBIG for one larger than memory_limit.
std::optional<std::string> read_source(const std::string& path);

// For get_included_files() and the _once forms.
void note_included_file(const String& path);
bool was_included(const String& path);
ArrayRef included_files();

// Gives the script inside a compressed archive, which must last, and any other source as it is.
using ScriptUnpacker = std::string_view (*)(std::string_view source, std::string_view path);
void set_script_unpacker(ScriptUnpacker unpack);
std::string_view unpack_script(std::string_view source, std::string_view path);

} // namespace calf
