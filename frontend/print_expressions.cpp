#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "frontend/characters.h"
#include "frontend/parse.h"
#include "frontend/printer.h"
#include "frontend/source_printer.h"

namespace calf::ast {
namespace {

constexpr int kAssignment = 90;
constexpr int kPrefix = 240;
constexpr int kPostfixOperand = 260;

// For the enums whose members come in the order of the tokens from `first` on.
template <typename Enum>
std::string_view spelling(Tok first, Enum member) {
    return token_info(static_cast<Tok>(static_cast<int>(first) + static_cast<int>(member)))->text;
}

bool is_word(std::string_view text) {
    return !text.empty() && chars::is_word_start(text[0]) &&
           std::all_of(text.begin(), text.end(), chars::is_word_part);
}

// Whether the text would be read as part of a variable that stands before it in a string.
bool continues_variable(const Expr& part) {
    const auto* text = part.try_as<StringLiteral>();
    return text && !text->value.empty() && (chars::is_word_part(text->value[0]) || text->value[0] == '[');
}

bool is_parenthesized_arrow(const Expr& closure) {
    return closure.parenthesized && closure.as<Closure>().function->form == FunctionForm::Arrow;
}

// As PHP prints a float with its default precision.
std::string float_text(double value) {
    std::string text = fmt::format("{:.14G}", value);
    const size_t exponent = text.find('E');
    if (exponent == std::string::npos)
        return text.find_first_of(".N") == std::string::npos ? text + ".0" : text;
    if (text[exponent + 2] == '0') text.erase(exponent + 2, 1);
    if (text.find('.') == std::string::npos) text.insert(exponent, ".0");
    return text;
}

} // namespace

std::string print(const Argument& argument) {
    SourcePrinter printer;
    printer.argument(argument);
    return printer.take();
}

std::string print(const Expr& expr, NameSpeller spell) {
    SourcePrinter printer(std::move(spell));
    printer.argument({.value = &expr});
    return printer.take();
}

SourcePrinter::Operator SourcePrinter::binary_operator(BinaryOp op) {
    // In the order of BinaryOp.
    constexpr Operator kOperators[] = {
        {"+", 200, 200, 201},   {"-", 200, 200, 201},  {"*", 210, 210, 211},   {"/", 210, 210, 211},
        {"%", 210, 210, 211},   {"**", 250, 251, 250}, {".", 185, 185, 186},   {"<<", 190, 190, 191},
        {">>", 190, 190, 191},  {"&", 160, 160, 161},  {"|", 140, 140, 141},   {"^", 150, 150, 151},
        {"==", 170, 171, 171},  {"!=", 170, 171, 171}, {"===", 170, 171, 171}, {"!==", 170, 171, 171},
        {"<", 180, 181, 181},   {"<=", 180, 181, 181}, {">", 180, 181, 181},   {">=", 180, 181, 181},
        {"<=>", 180, 181, 181}, {"&&", 130, 130, 131}, {"||", 120, 120, 121},  {"xor", 40, 40, 41},
        {"??", 110, 111, 110},
    };
    return kOperators[static_cast<size_t>(op)];
}

// `context` is how tightly the expression must bind to need no parentheses.
void SourcePrinter::expression(const Expr* expr, int context) {
    if (!expr) return;
    // Only a chain of accesses can be deeper than the parser's limit.
    if (depth_ > kMaxNestingDepth) return put("...");
    ++depth_;
    if (expr->kind < Kind::Variable) {
        operand(*expr);
    } else if (expr->kind <= Kind::New) {
        access(*expr);
    } else {
        operation(*expr, context);
    }
    --depth_;
}

void SourcePrinter::expressions(ExprList list) {
    join(list, ", ", [this](const Expr* item) { expression(item, 20); });
}

void SourcePrinter::operand(const Expr& expr) {
    switch (expr.kind) {
    case Kind::IntLiteral:
        return put(std::to_string(expr.as<IntLiteral>().value));
    case Kind::FloatLiteral:
        return put(float_text(expr.as<FloatLiteral>().value));
    case Kind::StringLiteral:
        return single_quoted(expr.as<StringLiteral>().value);
    case Kind::Interpolation:
        return interpolated(expr.as<Interpolation>().parts, '"');
    case Kind::ShellCommand:
        return interpolated(expr.as<ShellCommand>().parts, '`');
    case Kind::ArrayLiteral:
        return array(expr.as<ArrayLiteral>());
    case Kind::Name:
        return name(expr.as<Name>());
    case Kind::Constant:
        return name(*expr.as<Constant>().name, SymbolKind::Constant);
    case Kind::MagicConstant:
        return put(spelling(Tok::MagicLine, expr.as<MagicConstant>().which));
    case Kind::ClassConstant:
        expression(expr.as<ClassConstant>().class_ref);
        return put("::", expr.as<ClassConstant>().name);
    case Kind::ComputedClassConstant:
        expression(expr.as<ComputedClassConstant>().class_ref);
        put("::");
        return member_name(*expr.as<ComputedClassConstant>().name);
    default:
        expression(expr.as<ClassName>().class_ref);
        return put("::class");
    }
}

void SourcePrinter::access(const Expr& expr) {
    const auto member = [this](const Expr* owner, std::string_view separator, const Expr* written) {
        expression(owner);
        put(separator);
        member_name(*written);
    };
    if (const auto* variable = expr.try_as<Variable>()) {
        member(nullptr, "$", variable->name);
    } else if (const auto* index = expr.try_as<Index>()) {
        expression(index->base, kPostfixOperand);
        put('[');
        expression(index->index);
        put(']');
    } else if (const auto* property = expr.try_as<Property>()) {
        member(property->object, property->nullsafe ? "?->" : "->", property->name);
    } else if (const auto* static_property = expr.try_as<StaticProperty>()) {
        member(static_property->class_ref, "::$", static_property->name);
    } else if (const auto* call = expr.try_as<Call>()) {
        const bool is_bare_closure = call->callee->is<Closure>() && !is_parenthesized_arrow(*call->callee);
        put(is_bare_closure ? "(" : "");
        expression(call->callee);
        put(is_bare_closure ? ")" : "");
        arguments(call->arguments);
    } else if (const auto* method_call = expr.try_as<MethodCall>()) {
        member(method_call->object, method_call->nullsafe ? "?->" : "->", method_call->name);
        arguments(method_call->arguments);
    } else if (const auto* static_call = expr.try_as<StaticCall>()) {
        member(static_call->class_ref, "::", static_call->name);
        arguments(static_call->arguments);
    } else {
        instantiation(expr.as<New>());
    }
}

void SourcePrinter::operation(const Expr& expr, int context) {
    const auto assignment = [&](const Expr* target, std::string_view text, const Expr* value) {
        operator_between(target, {text, kAssignment, kAssignment + 1, kAssignment}, value, context);
    };
    switch (expr.kind) {
    case Kind::Assign:
        return assignment(expr.as<Assign>().target, " = ", expr.as<Assign>().value);
    case Kind::AssignRef:
        return assignment(expr.as<AssignRef>().target, " =& ", expr.as<AssignRef>().source);
    case Kind::CompoundAssign: {
        const auto& compound = expr.as<CompoundAssign>();
        return assignment(compound.target, fmt::format(" {}= ", binary_operator(compound.op).text),
                          compound.value);
    }
    case Kind::IncDec: {
        const auto& step = expr.as<IncDec>();
        const Operator op{step.increments ? "++" : "--", kPrefix, kPostfixOperand, kPrefix + 1};
        return operator_between(step.is_prefix ? nullptr : step.target, op,
                                step.is_prefix ? step.target : nullptr, context);
    }
    case Kind::Cast: {
        const Operator op{spelling(Tok::IntCast, expr.as<Cast>().type), kPrefix, 0, kPrefix + 1};
        return operator_between(nullptr, op, expr.as<Cast>().operand, context);
    }
    case Kind::Instanceof:
        return operator_between(expr.as<Instanceof>().object, {" instanceof ", context},
                                expr.as<Instanceof>().class_ref, 0);
    case Kind::Isset:
        return join(expr.as<Isset>().operands, " && ",
                    [this](const Expr* item) { call_like("isset", item); });
    case Kind::Include:
        return call_like(spelling(Tok::Include, expr.as<Include>().form), expr.as<Include>().operand);
    case Kind::Binary:
        return binary(expr.as<Binary>(), context);
    case Kind::Pipe:
        return operator_between(expr.as<Pipe>().value, {" |> ", 183, 183, 184}, expr.as<Pipe>().callable,
                                context);
    case Kind::Unary:
        return unary(expr.as<Unary>(), context);
    case Kind::Ternary:
        return ternary(expr.as<Ternary>(), context);
    case Kind::Yield:
        return yield(expr.as<Yield>(), context);
    case Kind::Closure:
        put(is_parenthesized_arrow(expr) ? "(" : "");
        function(*expr.as<Closure>().function);
        return put(is_parenthesized_arrow(expr) ? ")" : "");
    case Kind::Match:
        return match(expr.as<Match>());
    default:
        return block(expr.as<MatchBlock>().statements, expr.as<MatchBlock>().result);
    }
}

// Either operand may be missing.
void SourcePrinter::operator_between(const Expr* left, const Operator& op, const Expr* right, int context) {
    if (context > op.priority) put('(');
    expression(left, op.left);
    put(op.text);
    expression(right, op.right);
    if (context > op.priority) put(')');
}

void SourcePrinter::binary(const Binary& last, int context) {
    struct Link {
        const Binary* node;
        bool is_parenthesized;
    };
    std::vector<Link> chain;
    for (const Binary* node = &last; node; node = node->left->try_as<Binary>()) {
        const Operator op = binary_operator(node->op);
        chain.push_back({node, context > op.priority});
        if (context > op.priority) put('(');
        context = op.left;
    }
    expression(chain.back().node->left, context);
    for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
        const Operator op = binary_operator(link->node->op);
        put(' ', op.text, ' ');
        expression(link->node->right, op.right);
        if (link->is_parenthesized) put(')');
    }
}

void SourcePrinter::unary(const Unary& expr, int context) {
    const auto prefix = [&](std::string_view text, int priority) {
        operator_between(nullptr, {text, priority, 0, priority + 1}, expr.operand, context);
    };
    switch (expr.op) {
    case UnaryOp::Not:
        return prefix("!", kPrefix);
    case UnaryOp::BitNot:
        return prefix("~", kPrefix);
    case UnaryOp::Plus:
        return prefix("+", kPrefix);
    case UnaryOp::Minus:
        return prefix("-", kPrefix);
    case UnaryOp::Silence:
        return prefix("@", kPrefix);
    case UnaryOp::Clone:
        return call_like("\\clone", expr.operand);
    case UnaryOp::Print:
        return prefix("print ", 60);
    case UnaryOp::YieldFrom:
        return prefix("yield from ", 85);
    case UnaryOp::Throw:
        return operator_between(nullptr, {"throw "}, expr.operand, 0);
    case UnaryOp::Empty:
        return call_like("empty", expr.operand);
    case UnaryOp::Void:
        return operator_between(nullptr, {"(void)"}, expr.operand, 0);
    }
}

void SourcePrinter::ternary(const Ternary& expr, int context) {
    constexpr int kPriority = 100;
    if (context > kPriority) put('(');
    expression(expr.condition, kPriority);
    put(expr.if_true ? " ? " : " ?");
    expression(expr.if_true, kPriority + 1);
    put(expr.if_true ? " : " : ": ");
    expression(expr.if_false, kPriority + 1);
    if (context > kPriority) put(')');
}

void SourcePrinter::yield(const Yield& expr, int context) {
    constexpr int kPriority = 70;
    put(context > kPriority ? "(yield " : "yield ");
    operator_between(expr.key, {expr.key ? " => " : "", 0, kPriority, kPriority}, expr.value, 0);
    if (context > kPriority) put(')');
}

void SourcePrinter::call_like(std::string_view keyword, const Expr* argument) {
    put(keyword, '(');
    expression(argument);
    put(')');
}

void SourcePrinter::name(const Name& written, SymbolKind kind) {
    if (spell_) return put(spell_(written, kind, false));
    if (written.form == NameForm::FullyQualified) put('\\');
    if (written.form == NameForm::Relative) put("namespace\\");
    put(written.text);
}

void SourcePrinter::names(NameList list, std::string_view separator) {
    join(list, separator, [this](const Name* item) { name(*item); });
}

void SourcePrinter::member_name(const Expr& written) {
    if (const auto* literal = written.try_as<StringLiteral>()) {
        return is_word(literal->value) ? put(literal->value) : put('{', literal->value, '}');
    }
    if (written.is<Variable>()) return expression(&written);
    put('{');
    expression(&written);
    put('}');
}

void SourcePrinter::argument(const Argument& item) {
    if (!item.name.empty()) put(item.name, ": ");
    if (item.unpacks) put("...");
    expression(item.value, 20);
}

void SourcePrinter::arguments(const Arguments& list) {
    put(list.makes_closure ? "(..." : "(");
    join(list.items, ", ", [this](const Argument& item) { argument(item); });
    put(')');
}

void SourcePrinter::array(const ArrayLiteral& literal) {
    constexpr int kItem = 80;
    put('[');
    join(literal.items, ", ", [this](const ArrayItem& item) {
        expression(item.key, kItem);
        put(item.key ? " => " : "", item.by_reference ? "&" : "", item.unpacks ? "..." : "");
        expression(item.value, item.unpacks ? 0 : kItem);
    });
    put(']');
}

void SourcePrinter::single_quoted(std::string_view text) {
    put('\'');
    for (const char c : text) {
        put(c == '\'' || c == '\\' ? "\\" : "", c);
    }
    put('\'');
}

void SourcePrinter::interpolated(ExprList parts, char quote) {
    put(quote);
    for (size_t i = 0; i < parts.size(); ++i) {
        if (const auto* text = parts[i]->try_as<StringLiteral>()) {
            escaped(text->value, quote);
            continue;
        }
        const bool is_plain = parts[i]->is<Variable>() && parts[i]->as<Variable>().name->is<StringLiteral>();
        const bool needs_braces = !is_plain || (i + 1 < parts.size() && continues_variable(*parts[i + 1]));
        if (needs_braces) put('{');
        expression(parts[i]);
        if (needs_braces) put('}');
    }
    put(quote);
}

void SourcePrinter::escaped(std::string_view text, char quote) {
    constexpr std::string_view kControls = "\n\r\t\f\v\x1B";
    constexpr std::string_view kLetters = "nrtfve";
    for (const char c : text) {
        if (const size_t index = kControls.find(c); index != std::string_view::npos) {
            put('\\', kLetters[index]);
        } else if (static_cast<uint8_t>(c) < ' ') {
            put(fmt::format("\\{:03o}", static_cast<int>(c)));
        } else {
            put(c == quote || c == '$' || c == '\\' ? "\\" : "", c);
        }
    }
}

void SourcePrinter::instantiation(const New& expr) {
    put("new ");
    if (expr.class_ref) {
        if (spell_ && expr.class_ref->is<Name>()) {
            put(spell_(expr.class_ref->as<Name>(), SymbolKind::Class, true));
        } else {
            expression(expr.class_ref);
        }
        return arguments(expr.arguments);
    }
    attributes(expr.anonymous_class->attributes, false);
    put("class");
    if (!expr.arguments.items.empty()) arguments(expr.arguments);
    class_body(*expr.anonymous_class);
}

void SourcePrinter::match(const Match& expr) {
    call_like("match ", expr.subject);
    put(" {\n");
    ++indentation_;
    for (const MatchArm& arm : expr.arms) {
        indent();
        expressions(arm.conditions);
        put(arm.conditions.empty() ? "default" : "", arm.body->is<MatchBlock>() ? " =>" : " => ");
        // PHP starts the lines inside an arm at the margin.
        const size_t outer = std::exchange(indentation_, arm.body->is<MatchBlock>() ? indentation_ : 0);
        expression(arm.body);
        indentation_ = outer;
        put(",\n");
    }
    --indentation_;
    indent();
    put('}');
}

} // namespace calf::ast
