#include "engine/listing.h"

#include <algorithm>

#include "optimizer/dump.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"

namespace calf {
namespace {

const ClassDeclaration* class_of(const FunctionDeclaration& method) {
    for (const auto& cls : method.unit->classes) {
        if (std::count(cls->methods.begin(), cls->methods.end(), &method) != 0) return cls.get();
    }
    return nullptr;
}

std::string title_of(const FunctionDeclaration& declaration, const ClassDeclaration* owner) {
    if (declaration.is_script()) return "$_main";
    if (declaration.kind == FunctionDeclaration::Kind::Thunk) return "{constant expression}";
    const std::string name(declaration.name->view());
    return owner != nullptr ? fmt::format("{}::{}", owner->name->c_str(), name) : name;
}

} // namespace

std::string list_function(const Function& function, std::string_view title, OptimizerOptions options) {
    options.notes_types = true;
    const std::string before = dump(optimize(function, {.optimize = false}));
    return fmt::format("{0}: ; before the optimizer\n{1}\n{0}: ; after the optimizer\n{2}\n", title, before,
                       dump(optimize(function, options)));
}

std::string list_unit(const Unit& unit, OptimizerOptions options) {
    std::string text;
    for (const auto& declaration : unit.functions) {
        // A class that is declared only when the script runs has no scope to offer yet.
        const ClassDeclaration* owner = class_of(*declaration);
        const Function function(*declaration, owner != nullptr ? find_class(*owner->name) : nullptr);
        text += list_function(function, title_of(*declaration, owner), options);
    }
    return text;
}

} // namespace calf
