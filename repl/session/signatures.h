#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "repl/session/console.h"
#include "repl/session/name_scope.h"

namespace calf {

struct Class;
struct Function;
struct FunctionDeclaration;

// "(string $text, int $times = 1): string"
std::string parameters_and_result_of(const FunctionDeclaration& function);

// As code in that scope would find them, but each falls back on the name as it is written. Null if unknown.
const Class* find_class_in(const NameScope& scope, std::string_view name);
// A function, `Class::method` or `$object->method`.
const Function* find_function_in(const NameScope& scope, std::string_view name);

// The doc comment and declaration of a function, class, member or constant, or of what a variable holds.
// May autoload.
std::optional<std::string> describe_declaration(std::string_view name, const NameScope& scope,
                                                const Console& console);

} // namespace calf
