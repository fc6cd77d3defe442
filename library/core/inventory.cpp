// Which functions there are.
#include "library/core/core_tables.h"
#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/binding/signature.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Those of one extension, or of all.
ArrayRef builtin_function_names(std::optional<std::string_view> extension) {
    ArrayRef names = Array::make();
    for (const Library::Area& area : runtime().library->areas()) {
        if (extension && !equals_ignoring_case(area.extension, *extension)) continue;
        for (const Builtin& function : area.functions) {
            const std::string_view name = function_name_in(function.signature);
            if (runtime().library->find_function(name) != nullptr) names->append(name);
        }
    }
    return names;
}

ArrayRef user_function_names() {
    ArrayRef names = Array::make();
    FunctionTable& functions = *runtime().functions;
    for (const Function& function : functions.all()) {
        if (function.is_builtin() || function.declaration.kind != FunctionDeclaration::Kind::Function)
            continue;
        if (functions.find(*function.name) == &function) names->append(lowercase_string(*function.name));
    }
    return names;
}

ArrayRef get_defined_functions(Frame& frame, bool /*exclude_disabled*/) {
    if (frame.argument_count > 0) {
        deprecated("get_defined_functions(): The $exclude_disabled parameter has no effect since PHP 8.0");
    }
    ArrayRef lists = Array::make_hash(2);
    lists->set("internal", builtin_function_names(std::nullopt));
    lists->set("user", user_function_names());
    return lists;
}

OrFalse<ArrayRef> get_extension_funcs(std::string_view extension) {
    ArrayRef names = builtin_function_names(equals_ignoring_case(extension, "zend") ? "Core" : extension);
    if (names->is_empty()) return std::nullopt;
    return names;
}

constexpr Builtin kInventoryFunctions[] = {
    builtin<get_defined_functions>("get_defined_functions(bool $exclude_disabled = true): array"),
    builtin<get_extension_funcs>("get_extension_funcs(string $extension): array|false"),
};

} // namespace

void add_inventory_functions(Library& library) {
    library.add("core", kInventoryFunctions);
}

} // namespace calf
