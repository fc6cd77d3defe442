// The entry to expressions, and the operands: literals, strings, arrays, constants and class names.

#include <algorithm>
#include <utility>

#include "compiler/function_compiler.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

IncludeKind include_kind(ast::IncludeForm form) {
    switch (form) {
    case ast::IncludeForm::Include:
        return IncludeKind::Include;
    case ast::IncludeForm::IncludeOnce:
        return IncludeKind::IncludeOnce;
    case ast::IncludeForm::Require:
        return IncludeKind::Require;
    case ast::IncludeForm::RequireOnce:
        return IncludeKind::RequireOnce;
    case ast::IncludeForm::Eval:
        break;
    }
    return IncludeKind::Eval;
}

// A guess at the length of an interpolated string.
uint32_t room_for(ast::ExprList parts) {
    constexpr size_t kPerVariable = 12;
    size_t room = 0;
    for (const ast::Expr* part : parts) {
        room += part->is<ast::StringLiteral>() ? part->as<ast::StringLiteral>().value.size() : kPerVariable;
    }
    return static_cast<uint32_t>(room);
}

bool has_string_key(const ast::ArrayItem& item) {
    const auto* key = item.key ? item.key->try_as<ast::StringLiteral>() : nullptr;
    return key && !parse_index(key->value);
}

} // namespace

Operand FunctionCompiler::expression(const ast::Expr& expr) {
    using ast::Kind;
    file_.check_depth();
    file_.line = expr.line;
    switch (expr.kind) {
    case Kind::IntLiteral:
        return emitter_.constant(expr.as<ast::IntLiteral>().value);
    case Kind::FloatLiteral:
        return emitter_.constant(expr.as<ast::FloatLiteral>().value);
    case Kind::StringLiteral:
        return emitter_.name(expr.as<ast::StringLiteral>().value);
    case Kind::Interpolation:
        return interpolation(expr.as<ast::Interpolation>().parts);
    case Kind::ShellCommand:
        return shell_command(expr.as<ast::ShellCommand>());
    case Kind::ArrayLiteral:
    case Kind::Constant:
    case Kind::MagicConstant:
    case Kind::ClassConstant:
    case Kind::ClassName:
        return constant_or_fetch(expr);
    case Kind::ComputedClassConstant:
        return computed_class_constant(expr.as<ast::ComputedClassConstant>());
    case Kind::Pipe:
        return pipe(expr.as<ast::Pipe>());
    case Kind::New:
        return instantiation(expr.as<ast::New>());
    case Kind::Assign:
        return assign(expr.as<ast::Assign>());
    case Kind::AssignRef:
        return assign_reference(expr.as<ast::AssignRef>());
    case Kind::CompoundAssign:
        return compound_assign(expr.as<ast::CompoundAssign>());
    case Kind::IncDec:
        return increment(expr.as<ast::IncDec>());
    case Kind::Binary:
        return binary(expr.as<ast::Binary>());
    case Kind::Unary:
        return unary(expr.as<ast::Unary>());
    case Kind::Cast:
        return cast(expr.as<ast::Cast>());
    case Kind::Ternary:
        return ternary(expr.as<ast::Ternary>());
    case Kind::Instanceof:
        return instance_test(expr.as<ast::Instanceof>());
    case Kind::Isset:
        return isset(expr.as<ast::Isset>());
    case Kind::Include:
        return include(expr.as<ast::Include>());
    case Kind::Yield:
        return yield(expr.as<ast::Yield>());
    case Kind::Closure:
        return closure(*expr.as<ast::Closure>().function);
    case Kind::Match:
        return match(expr.as<ast::Match>());
    case Kind::MatchBlock:
        return match_block(expr.as<ast::MatchBlock>());
    default:
        return access(expr, Fetch::Read);
    }
}

Operand FunctionCompiler::folded(const ast::Expr& expr, Value value) {
    if (!lines_if_folded_.empty()) {
        const auto found = lines_if_folded_.find(&expr);
        if (found != lines_if_folded_.end()) file_.line = found->second;
    }
    return emitter_.constant(std::move(value));
}

Operand FunctionCompiler::constant_or_fetch(const ast::Expr& expr) {
    if (std::optional<Value> value = fold(expr)) return folded(expr, std::move(*value));
    switch (expr.kind) {
    case ast::Kind::ArrayLiteral:
        return array_literal(expr.as<ast::ArrayLiteral>());
    case ast::Kind::Constant:
        return constant(*expr.as<ast::Constant>().name);
    case ast::Kind::ClassName:
        return class_name(expr.as<ast::ClassName>());
    case ast::Kind::MagicConstant: // Only __CLASS__ can be unknown.
        return emitter_.emit_value(
            {.opcode = Opcode::FETCH_CLASS_NAME, .flags = kQuiet, .op1 = {OperandKind::Self}});
    default:
        break;
    }
    const auto& member = expr.as<ast::ClassConstant>();
    return emitter_.emit_value({.opcode = Opcode::FETCH_CLASS_CONSTANT,
                                .op1 = whole_class_operand(*member.class_ref),
                                .op2 = emitter_.name(member.name)});
}

Operand FunctionCompiler::computed_class_constant(const ast::ComputedClassConstant& expr) {
    const Operand cls = whole_class_operand(*expr.class_ref);
    return emitter_.emit_value({.opcode = Opcode::FETCH_CLASS_CONSTANT,
                                .op1 = cls.is_variable() ? emitter_.copy(cls) : cls,
                                .op2 = expression(*expr.name)});
}

Operand FunctionCompiler::interpolation(ast::ExprList written) {
    SmallVector<const ast::Expr*, 8> parts;
    for (const ast::Expr* part : written) {
        if (!part->is<ast::StringLiteral>() || !part->as<ast::StringLiteral>().value.empty())
            parts.push_back(part);
    }

    if (parts.empty()) return emitter_.name("");
    Operand text = interpolated_part(*parts[0]);
    if (parts.size() == 1) return cast_to_string(text);
    if (parts.size() > 2)
        text = emitter_.emit_value({.opcode = Opcode::ROPE_INIT, .op1 = text, .extended = room_for(parts)});
    for (size_t i = 1; i < parts.size(); ++i) {
        text =
            emitter_.emit_value({.opcode = Opcode::CONCAT, .op1 = text, .op2 = interpolated_part(*parts[i])});
    }
    return text;
}

Operand FunctionCompiler::cast_to_string(Operand value) {
    return emitter_.emit_value(
        {.opcode = Opcode::CAST, .op1 = value, .extended = static_cast<uint32_t>(Type::String)});
}

Operand FunctionCompiler::interpolated_part(const ast::Expr& part) {
    const ast::Expr& base = part.is<ast::Index>() ? *part.as<ast::Index>().base : part;
    const ast::DollarBrace form =
        base.is<ast::Variable>() ? base.as<ast::Variable>().dollar_brace : ast::DollarBrace::None;
    file_.line = part.line;
    if (form != ast::DollarBrace::None) {
        file_.warn(
            Severity::Deprecated, "{}",
            form == ast::DollarBrace::Name
                ? "Using ${var} in strings is deprecated, use {$var} instead"
                : "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead");
    }
    return expression(part);
}

Operand FunctionCompiler::array_literal(const ast::ArrayLiteral& literal) {
    const bool has_names = std::any_of(literal.items.begin(), literal.items.end(), has_string_key);
    const Op init{.opcode = Opcode::INIT_ARRAY,
                  .flags = has_names ? kHasNames : OpFlag{},
                  .extended = static_cast<uint32_t>(literal.items.size())};
    Operand array;
    for (const ast::ArrayItem& item : literal.items) {
        if (item.unpacks) {
            const Operand source = expression(*item.value);
            if (in_constant_expression_)
                refuse_type(source, may_be::kAny & ~may_be::kArray,
                            "Only arrays can be unpacked in constant expression");
            if (array.is_none()) array = emitter_.emit_value(init);
            emitter_.emit({.opcode = Opcode::ADD_ARRAY_UNPACK, .op1 = source, .op3 = array});
            continue;
        }
        Op op = array.is_none() ? init : Op{.opcode = Opcode::ADD_ARRAY_ELEMENT, .op3 = array};
        if (item.key) op.op2 = array_key(*item.key);
        if (item.by_reference) {
            check_writable(*item.value);
            op.flags |= kByReference;
        }
        op.op1 = item.by_reference ? make_reference(*item.value) : expression(*item.value);
        if (array.is_none()) array = op.result = emitter_.temporary();
        emitter_.emit(op);
    }
    return array;
}

Operand FunctionCompiler::array_key(const ast::Expr& key) {
    const auto* text = key.try_as<ast::StringLiteral>();
    const std::optional<int64_t> index = text ? parse_index(text->value) : std::nullopt;
    return index ? emitter_.constant(*index) : expression(key);
}

Operand FunctionCompiler::constant(const ast::Name& name) {
    const ResolvedName resolved = file_.names.resolve(ast::SymbolKind::Constant, name);
    return emitter_.emit_value(
        {.opcode = Opcode::FETCH_CONSTANT,
         .op1 = emitter_.name(resolved.name),
         .op2 = resolved.fallback.empty() ? Operand{} : emitter_.name(resolved.fallback)});
}

Operand FunctionCompiler::class_name(const ast::ClassName& expr) {
    const ast::Expr& source = *expr.class_ref;
    const Operand operand = source.is<ast::Name>() ? class_operand(source) : expression(source);
    if (const Value* value = emitter_.value_of(operand)) {
        if (value->is_string()) return operand;
        if (ast::is_scalar_literal(source)) file_.fail("Illegal class name");
        file_.fail("Cannot use \"::class\" on {}", value_name(*value));
    }
    return emitter_.emit_value(
        {.opcode = Opcode::FETCH_CLASS_NAME, .op1 = operand, .extended = in_constant_expression_});
}

// The class before a "::" that belongs to a chain of accesses.
Operand FunctionCompiler::class_operand(const ast::Expr& class_ref) {
    const auto* name = class_ref.try_as<ast::Name>();
    if (!name) return class_from_value(access_link(class_ref, Fetch::Read));
    if (const std::optional<OperandKind> keyword = class_keyword(*name))
        return class_keyword_operand(*keyword);
    return emitter_.name(file_.names.resolve_class(*name));
}

// A class where a ?-> inside it cuts nothing else short.
Operand FunctionCompiler::whole_class_operand(const ast::Expr& class_ref) {
    return class_ref.is<ast::Name>() ? class_operand(class_ref) : class_from_value(expression(class_ref));
}

Operand FunctionCompiler::class_from_value(Operand operand) {
    const Value* value = emitter_.value_of(operand);
    if (!value) return operand;
    if (!value->is_string()) file_.fail("Illegal class name");
    const std::string_view name = value->as_string();
    if (const std::optional<OperandKind> keyword = class_keyword(name))
        return class_keyword_operand(*keyword);
    if (!name.starts_with('\\')) return operand;
    if (class_keyword(name.substr(1))) file_.fail("'{}' is an invalid class name", name);
    return emitter_.name(name.substr(1));
}

Operand FunctionCompiler::class_keyword_operand(OperandKind keyword) const {
    if (!in_constant_expression_) scope_.check_class_keyword(keyword);
    return {keyword};
}

Operand FunctionCompiler::include(const ast::Include& expr) {
    return emitter_.emit_value({.opcode = Opcode::INCLUDE_OR_EVAL,
                                .op1 = expression(*expr.operand),
                                .extended = static_cast<uint32_t>(include_kind(expr.form))});
}

} // namespace calf::compiler
