#include "engine/listing.h"

#include <algorithm>
#include <charconv>

#include "engine/source_texts.h"
#include "optimizer/dump.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/values/ascii.h"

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

// A name may lack its namespace, and a method its class. A class stands for its methods.
bool is_called(std::string_view title, std::string_view name) {
    const std::string whole = fmt::format("\\{}::", lowercase(title));
    const std::string part = lowercase(without_leading_backslash(name));
    return whole.find("\\" + part + "::") != std::string::npos || whole.ends_with("::" + part + "::");
}

// Null if the text is no number.
const FunctionDeclaration* innermost_at_line(const Unit& unit, std::string_view number) {
    uint32_t line = 0;
    if (std::from_chars(number.begin(), number.end(), line).ptr != number.end() || line == 0) return nullptr;
    const FunctionDeclaration* innermost = unit.script;
    for (const auto& function : unit.functions) {
        if (!function->name || function->name->is_empty()) continue;
        if (function->line <= line && line <= function->end_line) innermost = function.get();
    }
    return innermost;
}

std::string list_stages(const Function& function, std::string_view title, DumpOptions::Stage stage,
                        OptimizerOptions options) {
    const LineHeading heading = [&function](uint32_t line) {
        const std::string source = SourceTexts::current().brief_line(*function.declaration.unit->file, line);
        return source.empty() ? "" : fmt::format("; {}: {}\n", line, source);
    };
    options.notes_types = true;
    std::string text;
    if (stage != DumpOptions::Stage::After) {
        text += fmt::format("{}: ; before the optimizer\n{}\n", title,
                            dump(optimize(function, {.optimize = false}), heading));
    }
    if (stage != DumpOptions::Stage::Before)
        text +=
            fmt::format("{}: ; after the optimizer\n{}\n", title, dump(optimize(function, options), heading));
    return text;
}

} // namespace

std::string list_function(const Function& function, DumpOptions::Stage stage, OptimizerOptions options) {
    return list_stages(function, function.display_name(), stage, options);
}

std::string list_unit(const Unit& unit, const DumpOptions& choice, OptimizerOptions options) {
    const std::string_view name = choice.function == "{main}" ? "$_main" : std::string_view(choice.function);
    const FunctionDeclaration* at_line = innermost_at_line(unit, name);
    std::string text;
    for (const auto& declaration : unit.functions) {
        const ClassDeclaration* owner = class_of(*declaration);
        const std::string title = title_of(*declaration, owner);
        const bool is_closure = declaration->kind == FunctionDeclaration::Kind::Closure;
        if (!name.empty() && declaration.get() != at_line &&
            (is_closure ? title != name : !is_called(title, name)))
            continue;
        // A class that is declared only when the script runs has no scope to offer yet.
        const Function function(*declaration, owner != nullptr ? find_class(*owner->name) : nullptr);
        text += list_stages(function, title, choice.stage, options);
    }
    return text;
}

} // namespace calf
