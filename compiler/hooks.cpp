// Property hooks, and their calls of the hooks that they override.

#include "compiler/hooks.h"

#include <algorithm>

#include "compiler/function_compiler.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

std::optional<HookKind> hook_named(std::string_view name) {
    for (const HookKind kind : kHookKinds) {
        if (equals_ignoring_case(name, hook_name(kind))) return kind;
    }
    return std::nullopt;
}

class HookCompiler {
public:
    HookCompiler(const Scope& scope, const ast::Type* type, PropertyDeclaration& property)
        : scope_(scope),
          file_(scope.file),
          type_(type),
          property_(property),
          full_name_(fmt::format("{}::${}", scope.cls->name(), *property.name)) {}

    void compile_all(const ast::Hooks& hooks) {
        if (property_.modifiers.is_readonly) file_.fail("Hooked properties cannot be readonly");
        if (hooks.items.empty()) file_.fail("Property hook list must not be empty");
        property_.is_virtual = !hooks.use_own_property;
        for (const ast::Function* hook : hooks.items) {
            compile(*hook);
        }
        const auto has_body = [](const ast::Function* hook) { return hook->body != nullptr; };
        if (property_.modifiers.is_abstract && std::all_of(hooks.items.begin(), hooks.items.end(), has_body))
            file_.fail("Abstract property {} must specify at least one abstract hook", full_name_);
    }

private:
    void compile(const ast::Function& source) {
        file_.line = source.line;
        const Modifiers modifiers = modifiers_of(source);
        const std::optional<HookKind> kind = hook_named(source.name);
        if (!kind)
            file_.fail(R"(Unknown hook "{}" for property {}, expected "get" or "set")", source.name,
                       full_name_);
        if (source.has_parameter_list) check_parameters(source, *kind);
        if (property_.hooks[*kind]) file_.fail("Cannot redeclare property hook \"{}\"", source.name);

        FunctionDeclaration& hook = file_.add_function(FunctionDeclaration::Kind::Method);
        hook.name = intern(fmt::format("${}::{}", *property_.name, source.name));
        hook.hooked_property = property_.name;
        hook.modifiers = modifiers;
        property_.hooks[*kind] = &hook;

        // What a hook leaves out of its signature comes from the property.
        ast::Function method = source;
        const ast::Parameter value{.type = type_, .name = "value", .line = source.line};
        if (*kind == kSetHook && !source.has_parameter_list) method.parameters = {&value, 1};
        if (*kind == kGetHook) {
            method.return_type = type_;
        } else {
            hook.return_type.mask = may_be::kVoid;
        }
        FunctionCompiler({file_, scope_.cls, &hook}, hook).compile_function(method);
    }

    Modifiers modifiers_of(const ast::Function& hook) const {
        const bool is_private = property_.modifiers.visibility == Visibility::Private;
        const bool is_final = (hook.modifiers & ast::kFinal) != 0;
        const bool is_abstract = scope_.cls->declaration.kind == ClassKind::Interface ||
                                 (property_.modifiers.is_abstract && !hook.body);
        if (property_.modifiers.is_static) file_.fail("Cannot declare hooks for static property");
        if (is_final && is_private) file_.fail("Property hook cannot be both final and private");
        if (is_abstract && hook.body) file_.fail("Abstract property hook cannot have body");
        if (is_abstract && (is_private || is_final))
            file_.fail("Property hook cannot be both abstract and {}", is_private ? "private" : "final");
        if (!is_abstract && !hook.body) file_.fail("Non-abstract property hook must have a body");
        return {.visibility = is_private ? Visibility::Private : Visibility::Public,
                .is_abstract = is_abstract,
                .is_final = is_final};
    }

    void check_parameters(const ast::Function& hook, HookKind kind) const {
        if (kind == kGetHook)
            file_.fail("get hook of property {} must not have a parameter list", full_name_);
        if (hook.parameters.size() != 1)
            file_.fail("{} hook of property {} must accept exactly one parameters", hook.name, full_name_);
        const ast::Parameter& value = hook.parameters[0];
        const auto refuse = [&](std::string_view what) {
            file_.fail("Parameter ${} of {} hook {} must not {}", value.name, hook.name, full_name_, what);
        };
        if (value.by_reference) refuse("be pass-by-reference");
        if (value.is_variadic) refuse("be variadic");
        if (value.default_value) refuse("have a default value");
        if ((value.type == nullptr) != (type_ == nullptr))
            file_.fail("Type of parameter ${} of hook {}::set must be compatible with property type",
                       value.name, full_name_);
    }

    const Scope& scope_;
    FileContext& file_;
    const ast::Type* type_;
    PropertyDeclaration& property_;
    const std::string full_name_;
};

} // namespace

void compile_hooks(const Scope& scope, const ast::Hooks& hooks, const ast::Type* type,
                   PropertyDeclaration& property) {
    const uint32_t line = scope.file.line;
    HookCompiler(scope, type, property).compile_all(hooks);
    scope.file.line = line;
}

// Nothing, unless the call has the form parent::$property::get() or parent::$property::set().
std::optional<Operand> FunctionCompiler::parent_hook_call(const ast::StaticCall& call) {
    const auto* member = call.class_ref->try_as<ast::StaticProperty>();
    if (!member || member->parenthesized) return std::nullopt;
    const auto* cls = member->class_ref->try_as<ast::Name>();
    const auto* property = member->name->try_as<ast::StringLiteral>();
    const auto* hook = call.name->try_as<ast::StringLiteral>();
    const std::optional<HookKind> kind = hook ? hook_named(hook->value) : std::nullopt;
    if (!cls || class_keyword(*cls) != OperandKind::Parent || !property || !kind) return std::nullopt;

    if (!scope_.cls) file_.fail(R"(Cannot use "parent" when no class scope is active)");
    if (call.arguments.makes_closure) file_.fail("Cannot create Closure for parent property hook call");
    const std::string misuse = fmt::format("Must not use parent::${}::{}()", property->value, hook->value);
    const StringRef& own_property = function_.hooked_property;
    if (!own_property) file_.fail("{} outside a property hook", misuse);
    if (own_property->view() != property->value)
        file_.fail("{} in a different property (${})", misuse, *own_property);
    const HookKind own_kind = function_.parameters.empty() ? kGetHook : kSetHook;
    if (own_kind != *kind) file_.fail("{} in a different property hook ({})", misuse, hook_name(own_kind));

    function_.uses_this = true;
    const Operand frame = begin_call({.opcode = Opcode::INIT_PARENT_HOOK_CALL}, call.arguments);
    return finish_call(frame, call.arguments, call.name->line, VariableLines::Own);
}

} // namespace calf::compiler
