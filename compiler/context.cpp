#include "compiler/context.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

#include "runtime/binding/function_table.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {

const String& intern(std::string_view text) {
    return runtime().interned.borrow(text);
}

std::unique_ptr<FunctionDeclaration> FileContext::make_function(FunctionDeclaration::Kind kind) const {
    auto function = std::make_unique<FunctionDeclaration>();
    function->kind = kind;
    function->name = String::empty();
    function->unit = &unit;
    function->strict_types = strict_types;
    function->line = line;
    function->end_line = line;
    return function;
}

FunctionDeclaration& FileContext::add_function(FunctionDeclaration::Kind kind) {
    return *unit.functions.emplace_back(make_function(kind));
}

void FileContext::add_top_level_function(const FunctionDeclaration& function) {
    unit.top_level_functions.push_back(&function);
    top_level_functions.add(intern(lowercase(*function.name)), &function);
}

const FunctionDeclaration* FileContext::find_function(std::string_view name) const {
    if (const auto* declared = top_level_functions.find(lowercase(name))) return *declared;
    const Function* function = runtime().functions->find(name);
    return function ? &function->declaration : nullptr;
}

std::string FileContext::directory() const {
    const std::string_view file = *unit.file;
    const size_t slash = file.rfind('/');
    if (slash != std::string_view::npos) return std::string(file.substr(0, std::max<size_t>(slash, 1)));
    std::array<char, PATH_MAX> buffer;
    return getcwd(buffer.data(), buffer.size()) ? buffer.data() : ".";
}

std::optional<size_t> FileContext::halt_offset() const {
    if (statements.empty() || !statements.back()->is<ast::HaltCompiler>()) return std::nullopt;
    return statements.back()->as<ast::HaltCompiler>().offset;
}

void FileContext::fail_with(std::string_view message) const {
    raise_fatal(Severity::CompileError, message, {*unit.file, line});
}

bool Scope::knows_class() const {
    if (in_closure()) return false;
    return cls ? cls->declaration.kind != ClassKind::Trait : function != nullptr;
}

void Scope::check_class_keyword(OperandKind keyword) const {
    if (!knows_class()) return;
    if (!cls) file.fail("Cannot use \"{}\" when no class scope is active", spelling_of(keyword));
    if (keyword == OperandKind::Parent && !cls->declaration.parent) {
        file.fail("Cannot use \"parent\" when current class scope has no parent");
    }
}

} // namespace calf::compiler
