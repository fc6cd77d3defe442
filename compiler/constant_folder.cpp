#include "compiler/constant_folder.h"

#include <algorithm>
#include <cmath>

#include "runtime/binding/constants.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

using ast::BinaryOp;

std::optional<Value> fold_comparison(BinaryOp op, const Value& left, const Value& right) {
    switch (op) {
    case BinaryOp::Equal:
        return loosely_equal(left, right);
    case BinaryOp::NotEqual:
        return !loosely_equal(left, right);
    case BinaryOp::Identical:
        return strictly_equal(left, right);
    case BinaryOp::NotIdentical:
        return !strictly_equal(left, right);
    case BinaryOp::Less:
        return compare(left, right) < 0;
    case BinaryOp::LessOrEqual:
        return compare(left, right) <= 0;
    case BinaryOp::Greater:
        return compare(right, left) < 0;
    case BinaryOp::GreaterOrEqual:
        return compare(right, left) <= 0;
    case BinaryOp::Spaceship:
        return compare(left, right);
    default:
        return std::nullopt;
    }
}

std::optional<Value> fold_integers(BinaryOp op, const Value& left, const Value& right) {
    switch (op) {
    case BinaryOp::Modulo:
        return right.as_int() == 0 ? std::nullopt : std::optional(modulo(left, right));
    case BinaryOp::ShiftLeft:
        return right.as_int() < 0 ? std::nullopt : std::optional(shift_left(left, right));
    case BinaryOp::ShiftRight:
        return right.as_int() < 0 ? std::nullopt : std::optional(shift_right(left, right));
    case BinaryOp::BitAnd:
        return bitwise_and(left, right);
    case BinaryOp::BitOr:
        return bitwise_or(left, right);
    case BinaryOp::BitXor:
        return bitwise_xor(left, right);
    default:
        return std::nullopt;
    }
}

std::optional<Value> fold_numbers(BinaryOp op, const Value& left, const Value& right) {
    switch (op) {
    case BinaryOp::Add:
        return add(left, right);
    case BinaryOp::Subtract:
        return subtract(left, right);
    case BinaryOp::Multiply:
        return multiply(left, right);
    case BinaryOp::Divide:
        return to_float(right) == 0 ? std::nullopt : std::optional(divide(left, right));
    case BinaryOp::Power:
        return to_float(left) == 0 && to_float(right) < 0 ? std::nullopt : std::optional(power(left, right));
    default:
        return left.is_int() && right.is_int() ? fold_integers(op, left, right) : std::nullopt;
    }
}

// For the operators that always evaluate both operands, but for ".".
std::optional<Value> fold_operator(BinaryOp op, const Value& left, const Value& right) {
    if (op == BinaryOp::Xor) return to_bool(left) != to_bool(right);
    if (op >= BinaryOp::Equal) return fold_comparison(op, left, right);
    if (op == BinaryOp::Add && left.is_array() && right.is_array()) return add(left, right);
    return left.is_number() && right.is_number() ? fold_numbers(op, left, right) : std::nullopt;
}

bool append_text(Value& left, const Value& right) {
    if (left.is_array() || right.is_array()) return false;
    StringRef text = left.is_string() ? left.take<String>() : to_string(left);
    String::append(text, *to_string(right));
    left = std::move(text);
    return true;
}

bool append_if_room(Array& array, const Value& value) {
    if (!array.can_append()) return false;
    array.append(value);
    return true;
}

bool spread(Array& array, const Array& source) {
    for (const auto [key, value] : source) {
        if (key.is_string()) {
            array.set(key, value);
        } else if (!append_if_room(array, value)) {
            return false;
        }
    }
    return true;
}

std::optional<Value> keyword_constant(std::string_view name) {
    if (equals_ignoring_case(name, "null")) return Value();
    if (equals_ignoring_case(name, "true")) return true;
    if (equals_ignoring_case(name, "false")) return false;
    return std::nullopt;
}

} // namespace

OperatorChain::OperatorChain(const ast::Binary& last) {
    for (const ast::Binary* link = &last; link; link = link->left->try_as<ast::Binary>()) {
        links.push_back(link);
    }
    std::reverse(links.begin(), links.end());
}

std::optional<Value> ConstantFolder::fold(const ast::Expr& expr) const {
    scope_.file.check_depth();
    switch (expr.kind) {
    case ast::Kind::IntLiteral:
        return expr.as<ast::IntLiteral>().value;
    case ast::Kind::FloatLiteral:
        return expr.as<ast::FloatLiteral>().value;
    case ast::Kind::StringLiteral:
        return intern(expr.as<ast::StringLiteral>().value);
    case ast::Kind::ArrayLiteral:
        return fold_array(expr.as<ast::ArrayLiteral>());
    case ast::Kind::Constant:
        return fold_constant(*expr.as<ast::Constant>().name);
    case ast::Kind::MagicConstant:
        return fold_magic(expr.as<ast::MagicConstant>());
    case ast::Kind::ClassConstant:
        return fold_class_constant(expr.as<ast::ClassConstant>());
    case ast::Kind::ClassName:
        return fold_class_name(*expr.as<ast::ClassName>().class_ref);
    case ast::Kind::Binary:
        return fold_binary(expr.as<ast::Binary>());
    case ast::Kind::Unary:
        return fold_unary(expr.as<ast::Unary>());
    case ast::Kind::Ternary:
        return fold_ternary(expr.as<ast::Ternary>());
    case ast::Kind::Index:
        return fold_index(expr.as<ast::Index>());
    default:
        return std::nullopt;
    }
}

std::optional<Value> ConstantFolder::fold_operand(const ast::Expr& expr) const {
    std::optional<Value> value = fold(expr);
    return value && is_nan(*value) ? std::nullopt : value;
}

std::optional<Value> ConstantFolder::fold_binary(const ast::Binary& binary) const {
    const OperatorChain chain(binary);
    std::optional<Value> result = fold(chain.first_operand());
    for (const ast::Binary* link : chain.links) {
        if (!result || !apply(*result, *link)) return std::nullopt;
    }
    return result;
}

bool ConstantFolder::apply(Value& left, const ast::Binary& link) const {
    if (is_nan(left)) return false;
    const bool is_logical = link.op == BinaryOp::And || link.op == BinaryOp::Or;
    if (is_logical && to_bool(left) == (link.op == BinaryOp::Or)) {
        left = to_bool(left);
        return true;
    }
    if (link.op == BinaryOp::Coalesce && left.is_set()) return true;

    std::optional<Value> result = fold_operand(*link.right);
    if (!result) return false;
    if (link.op == BinaryOp::Concat) return append_text(left, *result);
    if (is_logical) {
        result = to_bool(*result);
    } else if (link.op != BinaryOp::Coalesce) {
        result = fold_operator(link.op, left, *result);
    }
    if (result) left = std::move(*result);
    return result.has_value();
}

std::optional<Value> ConstantFolder::fold_unary(const ast::Unary& unary) const {
    if (unary.op > ast::UnaryOp::Minus) return std::nullopt;
    const std::optional<Value> operand = fold_operand(*unary.operand);
    if (!operand) return std::nullopt;
    if (unary.op == ast::UnaryOp::Not) return !to_bool(*operand);
    if (unary.op != ast::UnaryOp::BitNot) {
        return fold_operator(BinaryOp::Multiply, *operand, unary.op == ast::UnaryOp::Plus ? 1 : -1);
    }
    return operand->is_int() || operand->is_string() ? std::optional(bitwise_not(*operand)) : std::nullopt;
}

std::optional<Value> ConstantFolder::fold_ternary(const ast::Ternary& ternary) const {
    std::optional<Value> condition = fold_operand(*ternary.condition);
    if (!condition) return std::nullopt;
    if (!to_bool(*condition)) return fold(*ternary.if_false);
    return ternary.if_true ? fold(*ternary.if_true) : condition;
}

std::optional<Value> ConstantFolder::fold_index(const ast::Index& index) const {
    if (!index.index) return std::nullopt;
    const std::optional<Value> base = fold(*index.base);
    const std::optional<Value> key = base ? fold(*index.index) : std::nullopt;
    if (!key) return std::nullopt;
    if (base->is_array() && (key->is_int() || key->is_string())) {
        if (const Value* element = base->as_array().find(*to_array_key(*key))) return *element;
    } else if (base->is_string() && key->is_int()) {
        const std::string_view text = base->as_string();
        if (static_cast<uint64_t>(key->as_int()) < text.size()) return text.substr(key->as_int(), 1);
    }
    return std::nullopt;
}

std::optional<Value> ConstantFolder::fold_array(const ast::ArrayLiteral& literal) const {
    if (literal.syntax == ast::ArraySyntax::List)
        scope_.file.fail("Cannot use list() as standalone expression");
    if (literal.items.empty()) return Array::empty();
    for (size_t i = 0; i < literal.items.size(); ++i) {
        if (literal.items[i].value) continue;
        if (i > 0) scope_.file.line = literal.items[i - 1].value->line;
        scope_.file.fail("Cannot use empty array elements in arrays");
    }

    const ast::Expr* first_key = literal.items.front().key;
    const bool has_names = first_key && first_key->is<ast::StringLiteral>();
    ArrayRef array = has_names ? Array::make_hash(literal.items.size()) : Array::make(literal.items.size());
    for (const ast::ArrayItem& item : literal.items) {
        if (!add_item(*array, item, literal)) return std::nullopt;
    }
    return array;
}

bool ConstantFolder::add_item(Array& array, const ast::ArrayItem& item,
                              const ast::ArrayLiteral& whole) const {
    std::optional<Value> value = item.by_reference ? std::nullopt : fold(*item.value);
    if (!value) return false;
    if (item.unpacks) {
        if (!value->is_array())
            return refuse(
                whole, item,
                fmt::format("Only arrays and Traversables can be unpacked, {} given", value_name(*value)));
        return spread(array, value->as_array());
    }
    if (!item.key) return append_if_room(array, *value);

    const std::optional<Value> key = fold(*item.key);
    if (!key) return false;
    if (key->is_array()) return refuse(whole, item, "Illegal offset type");
    if (key->is_null()) return false;
    if (key->is_float() &&
        (!float_fits_int(key->as_float()) || std::trunc(key->as_float()) != key->as_float()))
        return false;
    array.set(*to_array_key(*key), std::move(*value));
    return true;
}

// A bad item is a compile error only if the rest of its array is constant too. Otherwise this gives false.
bool ConstantFolder::refuse(const ast::ArrayLiteral& whole, const ast::ArrayItem& bad,
                            std::string_view message) const {
    const auto is_constant = [this](const ast::ArrayItem& item) {
        return !item.by_reference && fold(*item.value) && (!item.key || fold(*item.key));
    };
    if (std::all_of(&bad + 1, whole.items.data() + whole.items.size(), is_constant))
        scope_.file.fail_with(message);
    return false;
}

std::optional<Value> ConstantFolder::fold_constant(const ast::Name& name) const {
    const NameResolver& resolver = scope_.file.names;
    if (name.form == ast::NameForm::Unqualified &&
        !resolver.is_imported(ast::SymbolKind::Constant, name.text)) {
        if (std::optional<Value> value = keyword_constant(name.text)) return value;
    }
    const ResolvedName resolved = resolver.resolve(ast::SymbolKind::Constant, name);
    const std::string_view global_name = resolved.fallback.empty() ? resolved.name : resolved.fallback;
    if (std::optional<Value> value = keyword_constant(global_name)) return value;
    if (global_name == "__COMPILER_HALT_OFFSET__") {
        if (const std::optional<size_t> offset = scope_.file.halt_offset()) return *offset;
    }
    if (names_ == Names::Keep) return std::nullopt;

    const Value* value = find_silent_constant(resolved.name);
    if (!value || value->type() > Type::Array) return std::nullopt;
    if (value->is_array() && value->as_array().may_hold_identity()) return std::nullopt;
    return *value;
}

std::optional<Value> ConstantFolder::fold_magic(const ast::MagicConstant& magic) const {
    const ClassDeclaration* cls = scope_.cls ? &scope_.cls->declaration : nullptr;
    const FunctionDeclaration* function = scope_.function;
    const bool in_trait = cls && cls->kind == ClassKind::Trait;
    switch (magic.which) {
    case ast::Magic::Line:
        return magic.line;
    case ast::Magic::File:
        return scope_.file.unit.file;
    case ast::Magic::Dir:
        return scope_.file.directory();
    case ast::Magic::Namespace:
        return scope_.file.names.current_namespace();
    case ast::Magic::Trait:
        return in_trait ? cls->name : String::empty();
    case ast::Magic::Class:
        if (in_trait) return std::nullopt;
        return cls ? cls->name : String::empty();
    case ast::Magic::Property:
        if (function) return function->hooked_property ? function->hooked_property : String::empty();
        return scope_.cls && scope_.cls->property ? scope_.cls->property : String::empty();
    case ast::Magic::Method:
        if (function && function->kind == FunctionDeclaration::Kind::Method) {
            return fmt::format("{}::{}", *cls->name, *function->name);
        }
        break;
    case ast::Magic::Function:
        break;
    }
    return function ? function->name : String::empty();
}

// Only the constants that the class being compiled has declared so far.
std::optional<Value> ConstantFolder::fold_class_constant(const ast::ClassConstant& constant) const {
    const auto* name = constant.class_ref->try_as<ast::Name>();
    if (!name || !scope_.cls || !scope_.knows_class() || names_ == Names::Keep) return std::nullopt;
    const size_t* position = scope_.cls->constants.find(constant.name);
    if (position == nullptr) return std::nullopt;

    const ClassDeclaration& cls = scope_.cls->declaration;
    const bool is_own = class_keyword(*name) == OperandKind::Self ||
                        equals_ignoring_case(scope_.file.names.resolve_class(*name), *cls.name);
    const ConstantDeclaration& declared = cls.constants[*position];
    if (!is_own || declared.is_enum_case || declared.value.thunk || is_deprecated(declared.annotations))
        return std::nullopt;
    return declared.value.value;
}

std::optional<Value> ConstantFolder::fold_class_name(const ast::Expr& class_ref) const {
    if (const auto* literal = class_ref.try_as<ast::StringLiteral>()) {
        return literal->value.substr(literal->value.starts_with('\\') ? 1 : 0);
    }
    const auto* name = class_ref.try_as<ast::Name>();
    if (!name) return std::nullopt;
    const std::optional<OperandKind> keyword = class_keyword(*name);
    if (!keyword) return intern(scope_.file.names.resolve_class(*name));

    scope_.check_class_keyword(*keyword);
    if (!scope_.knows_class() || keyword == OperandKind::Static) return std::nullopt;
    return keyword == OperandKind::Self ? scope_.cls->declaration.name : scope_.cls->declaration.parent;
}

} // namespace calf::compiler
