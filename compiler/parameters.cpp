// A function's signature, and the ops that receive its arguments.

#include <utility>

#include "compiler/annotations.h"
#include "compiler/attributes.h"
#include "compiler/constant_expressions.h"
#include "compiler/function_compiler.h"
#include "compiler/property_compiler.h"
#include "compiler/types.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

bool is_method_named(const FunctionDeclaration& function, std::string_view name) {
    return function.kind == FunctionDeclaration::Kind::Method && equals_ignoring_case(*function.name, name);
}

void deprecate_signature(const Scope& scope, std::string_view message) {
    const FunctionDeclaration& function = *scope.function;
    if (function.kind == FunctionDeclaration::Kind::Method) {
        scope.file.warn(Severity::Deprecated, "{}::{}(): {}", scope.cls->name(), *function.name, message);
    } else {
        scope.file.warn(Severity::Deprecated, "{}(): {}", function.name->c_str(), message);
    }
}

// A default as the signatures in PHP's errors show it.
std::string describe_literal(const Value& value) {
    constexpr size_t kShown = 10;
    if (value.is_null()) return "null";
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_array()) return value.as_array().is_empty() ? "[]" : "[...]";
    if (value.is_float()) return float_to_string(value.as_float());
    if (!value.is_string()) return std::string(to_string(value)->view());
    const std::string_view text = value.as_string();
    return fmt::format("'{}{}'", text.substr(0, kShown), text.size() > kShown ? "..." : "");
}

} // namespace

void FunctionCompiler::compile_signature(const ast::Function& source) {
    if (source.return_type) {
        function_.return_type = compile_type(scope_, *source.return_type);
    } else if (is_method_named(function_, "__toString")) {
        function_.return_type.mask = may_be::kString;
    }
    if (source.returns_reference && function_.return_type.mask == may_be::kVoid) {
        deprecate_signature(scope_, "Returning by reference from a void function is deprecated");
    }

    for (uint32_t position = 0; position < source.parameters.size(); ++position) {
        const ast::Parameter& parameter = source.parameters[position];
        if (!parameter.default_value && !parameter.is_variadic) function_.required_count = position + 1;
    }
    function_.parameters.reserve(source.parameters.size());
    for (size_t position = 0; position < source.parameters.size(); ++position) {
        compile_parameter(source, position);
    }
    assign_promoted(source);
}

void FunctionCompiler::compile_parameter(const ast::Function& function, size_t position) {
    const ast::Parameter& source = function.parameters[position];
    file_.line = source.line;
    check_parameter_name(source.name);
    if (function_.is_variadic()) file_.fail("Only the last parameter can be variadic");
    if (source.is_variadic && source.default_value)
        file_.fail("Variadic parameter cannot have a default value");

    const Operand variable = emitter_.variable(source.name);
    Parameter parameter{
        .name = intern(source.name), .by_reference = source.by_reference, .is_variadic = source.is_variadic};
    std::optional<Value> literal = literal_default(source);
    const bool is_optional = position >= function_.required_count;

    const bool is_implicitly_nullable = source.type && compile_parameter_type(source, parameter, literal);
    if (is_implicitly_nullable) {
        deprecate_signature(scope_, fmt::format("Implicitly marking parameter ${} as nullable is deprecated, "
                                                "the explicit nullable type must be used instead",
                                                source.name));
    } else if (source.default_value && !is_optional) {
        deprecate_signature(scope_,
                            fmt::format("Optional parameter ${} declared before required parameter ${} is "
                                        "implicitly treated as a required parameter",
                                        source.name, function.parameters[function_.required_count - 1].name));
    }
    const bool is_promoted = source.is_promoted();
    const BuiltinAttributes attributes =
        check_attributes(scope_, source.attributes, AttributeTarget::Parameter, is_promoted);
    parameter.is_sensitive = attributes.is_sensitive;
    parameter.annotations = compile_annotations(
        scope_, {.doc_comment = is_promoted ? source.doc_comment : std::string_view(),
                 .attributes = source.attributes,
                 .computed_default = is_optional && !literal ? source.default_value : nullptr,
                 .is_parameter = true,
                 .is_promoted = is_promoted});
    if (is_promoted) promote(source, parameter).must_override = attributes.overrides;

    if (source.default_value && is_optional) {
        receive_optional(*source.default_value, std::move(literal), parameter);
    } else {
        emitter_.emit({.opcode = source.is_variadic ? Opcode::RECV_VARIADIC : Opcode::RECV, .op1 = variable});
    }
    function_.parameters.push_back(std::move(parameter));
}

void FunctionCompiler::check_parameter_name(std::string_view name) const {
    if (is_superglobal(name)) file_.fail("Cannot re-assign auto-global variable {}", name);
    if (emitter_.has_variable(name)) file_.fail("Redefinition of parameter ${}", name);
    if (name == "this") file_.fail("Cannot use $this as parameter");
}

// The default's value, if there is one and it names no constant.
std::optional<Value> FunctionCompiler::literal_default(const ast::Parameter& source) const {
    if (!source.default_value) return std::nullopt;
    std::optional<Value> literal =
        ConstantFolder(scope_, ConstantFolder::Names::Keep).fold(*source.default_value);
    if (!literal) check_constant_expression(scope_, *source.default_value, AllowsNew::Yes);
    return literal;
}

// True if only a default of null makes the type nullable.
bool FunctionCompiler::compile_parameter_type(const ast::Parameter& source, Parameter& parameter,
                                              std::optional<Value>& literal) {
    TypeDeclaration& type = parameter.type = compile_type(scope_, *source.type);
    if (type.mask == may_be::kVoid || type.mask == may_be::kNever) {
        file_.fail("{} cannot be used as a parameter type", type.to_string());
    }
    if (!literal) return false;
    const bool gains_null = literal->is_null() && !source.is_promoted() && !type.allows_null();
    if (gains_null) type.mask |= may_be::kNull;
    if (!accepts_default(type, *literal)) {
        file_.fail("Cannot use {} as default value for parameter ${} of type {}", type_name(*literal),
                   source.name, type.to_string());
    }
    return gains_null;
}

void FunctionCompiler::receive_optional(const ast::Expr& written, std::optional<Value> literal,
                                        Parameter& parameter) {
    const Operand variable = emitter_.variable(*parameter.name);
    if (literal) {
        parameter.default_value = *literal;
        parameter.default_text = describe_literal(*literal);
        emitter_.emit(
            {.opcode = Opcode::RECV_INIT, .op1 = variable, .op2 = emitter_.constant(std::move(*literal))});
        return;
    }

    parameter.default_text = describe_default(written);
    const uint32_t line = file_.line;
    const size_t start = emitter_.size();
    const Label passed = emitter_.new_label();
    emitter_.emit_jump({.opcode = Opcode::JMP_PASSED, .op1 = variable}, passed);
    emitter_.emit({.opcode = Opcode::ASSIGN, .op1 = variable, .op2 = constant_expression(written)});
    emitter_.bind(passed);
    // PHP reports whatever goes wrong in a default on the parameter's line.
    for (size_t index = start; index < emitter_.size(); ++index) {
        emitter_.op_at(index).line = line;
    }
    file_.line = line;
    emitter_.emit({.opcode = Opcode::RECV, .op1 = variable});
}

std::string FunctionCompiler::describe_default(const ast::Expr& written) const {
    if (const auto* named = written.try_as<ast::Constant>()) {
        return file_.names.resolve(ast::SymbolKind::Constant, *named->name).name;
    }
    const auto* member = written.try_as<ast::ClassConstant>();
    if (!member || !member->class_ref->is<ast::Name>()) return "<expression>";
    return fmt::format("{}::{}", file_.names.resolve_class(member->class_ref->as<ast::Name>()), member->name);
}

PropertyDeclaration& FunctionCompiler::promote(const ast::Parameter& source, const Parameter& parameter) {
    if (!is_method_named(function_, "__construct"))
        file_.fail("Cannot declare promoted property outside a constructor");
    if (function_.modifiers.is_abstract)
        file_.fail("Cannot declare promoted property in an abstract constructor");
    if (source.is_variadic) file_.fail("Cannot declare variadic promoted property");
    return promote_parameter(scope_, source, parameter);
}

void FunctionCompiler::assign_promoted(const ast::Function& source) {
    for (const ast::Parameter& parameter : source.parameters) {
        if (!parameter.is_promoted()) continue;
        function_.uses_this = true;
        emitter_.emit({.opcode = parameter.by_reference ? Opcode::ASSIGN_OBJ_REF : Opcode::ASSIGN_OBJ,
                       .op1 = {OperandKind::This},
                       .op2 = emitter_.name(parameter.name),
                       .op3 = emitter_.variable(parameter.name),
                       .line = parameter.line});
    }
}

} // namespace calf::compiler
