#include "compiler/name_resolver.h"

#include <algorithm>

#include "compiler/context.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

using ast::NameForm;
using ast::SymbolKind;

// Letter case matters only in the last part of a constant's name.
std::string key_of(SymbolKind kind, std::string_view name) {
    if (kind != SymbolKind::Constant) return lowercase(name);
    const std::string_view last = last_part(name);
    return lowercase(name.substr(0, name.size() - last.size())).append(last);
}

std::string joined(std::string_view first, std::string_view separator, std::string_view second) {
    std::string result;
    result.reserve(first.size() + separator.size() + second.size());
    result.append(first).append(separator).append(second);
    return result;
}

std::string_view keyword_of(SymbolKind kind) {
    constexpr std::string_view kKeywords[] = {"class", "function", "const"};
    return kKeywords[static_cast<size_t>(kind)];
}

} // namespace

std::optional<OperandKind> class_keyword(std::string_view name) {
    for (const OperandKind keyword : {OperandKind::Self, OperandKind::Parent, OperandKind::Static}) {
        if (equals_ignoring_case(name, spelling_of(keyword))) return keyword;
    }
    return std::nullopt;
}

std::optional<OperandKind> class_keyword(const ast::Name& name) {
    return name.form == NameForm::FullyQualified ? std::nullopt : class_keyword(name.text);
}

std::string_view spelling_of(OperandKind keyword) {
    if (keyword == OperandKind::Self) return "self";
    return keyword == OperandKind::Parent ? "parent" : "static";
}

std::string_view last_part(std::string_view qualified_name) {
    return qualified_name.substr(qualified_name.rfind('\\') + 1);
}

bool is_reserved_class_name(std::string_view name) {
    constexpr std::string_view kReserved[] = {"bool",  "false",  "float",  "int",    "iterable",
                                              "mixed", "never",  "null",   "object", "parent",
                                              "self",  "static", "string", "true",   "void"};
    constexpr size_t kLongest = 8;
    const std::string_view last = last_part(name);
    return last.size() <= kLongest &&
           std::any_of(std::begin(kReserved), std::end(kReserved),
                       [last](std::string_view reserved) { return equals_ignoring_case(last, reserved); });
}

bool is_superglobal(std::string_view variable) {
    constexpr std::string_view kNames[] = {"_COOKIE", "_ENV",     "_FILES", "_GET",
                                           "_POST",   "_REQUEST", "_SERVER"};
    if (!variable.starts_with('_')) return variable == "GLOBALS";
    return std::find(std::begin(kNames), std::end(kNames), variable) != std::end(kNames);
}

void NameResolver::enter_namespace(std::string_view name) {
    namespace_ = name;
    for (Symbols& of_kind : symbols_) {
        of_kind.imports.clear();
        of_kind.declared.clear();
    }
}

void NameResolver::add_import(const ast::Import& import) {
    const std::string_view alias = import.alias.empty() ? last_part(import.name) : import.alias;
    if (import.alias.empty() && alias == import.name && namespace_.empty()) {
        file_.warn(Severity::Warning, "The use statement with non-compound name '{}' has no effect", alias);
    }
    if (import.kind == SymbolKind::Class && is_reserved_class_name(alias)) {
        file_.fail("Cannot use {0} as {1} because '{1}' is a special class name", import.name, alias);
    }

    Symbols& known = symbols(import.kind);
    const bool hides_declaration = !known.declared.empty() &&
                                   known.declared.contains(key_of(import.kind, qualify(alias))) &&
                                   !equals_ignoring_case(qualify(alias), import.name);
    if (hides_declaration || !known.imports.emplace(key_of(import.kind, alias), import.name).second) {
        const std::string prefix =
            import.kind == SymbolKind::Class ? "" : fmt::format("{} ", keyword_of(import.kind));
        file_.fail("Cannot use {}{} as {} because the name is already in use", prefix, import.name, alias);
    }
}

std::optional<std::string_view> NameResolver::find_import(SymbolKind kind, std::string_view alias) const {
    const auto& imports = symbols_[static_cast<size_t>(kind)].imports;
    if (imports.empty()) return std::nullopt;
    const auto found = imports.find(key_of(kind, alias));
    return found == imports.end() ? std::nullopt : std::optional(found->second);
}

bool NameResolver::is_imported(SymbolKind kind, std::string_view alias) const {
    return find_import(kind, alias).has_value();
}

std::string NameResolver::declare(SymbolKind kind, std::string_view name) {
    std::string full_name = qualify(name);
    std::string key = key_of(kind, full_name);
    const std::optional<std::string_view> imported = find_import(kind, name);
    if (imported && key_of(kind, *imported) != key) {
        if (kind == SymbolKind::Constant)
            file_.fail("Cannot declare const {} because the name is already in use", full_name);
        file_.fail("Cannot redeclare {} {}{} (previously declared as local import)", keyword_of(kind),
                   full_name, kind == SymbolKind::Function ? "()" : "");
    }
    symbols(kind).declared.insert(std::move(key));
    return full_name;
}

std::string NameResolver::qualify(std::string_view name) const {
    return namespace_.empty() ? std::string(name) : joined(namespace_, "\\", name);
}

// The first part of a qualified name may be an imported namespace.
std::string NameResolver::resolve_qualified(const ast::Name& name) const {
    if (name.form == NameForm::FullyQualified) return std::string(name.text);
    if (name.form == NameForm::Relative) return qualify(name.text);
    const std::string_view first = name.text.substr(0, name.text.find('\\'));
    const std::optional<std::string_view> imported = find_import(SymbolKind::Class, first);
    return imported ? joined(*imported, {}, name.text.substr(first.size())) : qualify(name.text);
}

std::string NameResolver::resolve_class(const ast::Name& name) const {
    if (!class_keyword(name.text)) return resolve_qualified(name);
    if (name.form == NameForm::FullyQualified) file_.fail("'\\{}' is an invalid class name", name.text);
    if (name.form == NameForm::Relative) file_.fail("'namespace\\{}' is an invalid class name", name.text);
    return std::string(name.text);
}

std::string NameResolver::resolve_declared_class(const ast::Name& name, std::string_view role) const {
    if (class_keyword(name)) file_.fail("Cannot use \"{}\" as {}, as it is reserved", name.text, role);
    return resolve_class(name);
}

ResolvedName NameResolver::resolve(SymbolKind kind, const ast::Name& name) const {
    if (name.form != NameForm::Unqualified) return {resolve_qualified(name)};
    if (const std::optional<std::string_view> imported = find_import(kind, name.text)) {
        return {std::string(*imported)};
    }
    return {qualify(name.text), namespace_.empty() ? std::string_view() : name.text};
}

} // namespace calf::compiler
