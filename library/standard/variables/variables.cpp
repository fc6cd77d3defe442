#include "library/standard/variables/variables.h"

#include "library/library.h"
#include "library/standard/variables/printing.h"
#include "runtime/binding/library.h"
#include "runtime/output/output.h"

namespace calf {
namespace {

template <void (*Dump)(const Value&)>
void dump_each(const Value& first, Arguments rest) {
    Dump(first);
    for (const Value& value : rest) {
        Dump(value);
    }
}

Value print_r(const Value& value, bool returns_text) {
    StringRef text = print_r_text(value);
    if (returns_text) return text;
    echo(*text);
    return true;
}

Value var_export(const Value& value, bool returns_text) {
    StringRef text = var_export_text(value);
    if (returns_text) return text;
    echo(*text);
    return {};
}

constexpr Builtin kVariablesFunctions[] = {
    builtin<dump_each<var_dump>>("var_dump(mixed $value, mixed ...$values): void"),
    builtin<dump_each<debug_zval_dump>>("debug_zval_dump(mixed $value, mixed ...$values): void"),
    builtin<print_r>("print_r(mixed $value, bool $return = false): string|true"),
    builtin<var_export>("var_export(mixed $value, bool $return = false): ?string"),
};

} // namespace

void add_variables_builtins(Library& library) {
    library.add("variables", kVariablesFunctions);
    add_type_builtins(library);
    add_serialization_builtins(library);
}

} // namespace calf
