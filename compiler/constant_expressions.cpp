#include "compiler/constant_expressions.h"

#include "compiler/constant_folder.h"
#include "compiler/function_compiler.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

bool is_static_keyword(const ast::Expr& class_ref) {
    return class_ref.is<ast::Name>() && class_keyword(class_ref.as<ast::Name>()) == OperandKind::Static;
}

class Checker {
public:
    Checker(const Scope& scope, AllowsNew allows_new)
        : file_(scope.file), folder_(scope), allows_new_(allows_new) {}

    void check(const ast::Expr* expr) const {
        if (!expr) return;
        file_.check_depth();
        switch (expr->kind) {
        case ast::Kind::IntLiteral:
        case ast::Kind::FloatLiteral:
        case ast::Kind::StringLiteral:
        case ast::Kind::Constant:
        case ast::Kind::MagicConstant:
            return;
        case ast::Kind::ArrayLiteral:
            for (const ast::ArrayItem& item : expr->as<ast::ArrayLiteral>().items) {
                check(item.value);
                check(item.key);
            }
            return;
        case ast::Kind::Index:
            check(expr->as<ast::Index>().base);
            return check(expr->as<ast::Index>().index);
        case ast::Kind::Property:
            check(expr->as<ast::Property>().object);
            return check(expr->as<ast::Property>().name);
        case ast::Kind::Unary:
            if (expr->as<ast::Unary>().op > ast::UnaryOp::Minus) break;
            return check(expr->as<ast::Unary>().operand);
        case ast::Kind::Binary:
            return check_binary(expr->as<ast::Binary>());
        case ast::Kind::Ternary:
            return check_ternary(expr->as<ast::Ternary>());
        case ast::Kind::ClassConstant:
            return check_class_constant(*expr->as<ast::ClassConstant>().class_ref);
        case ast::Kind::ComputedClassConstant:
            check_class_constant(*expr->as<ast::ComputedClassConstant>().class_ref);
            return check(expr->as<ast::ComputedClassConstant>().name);
        case ast::Kind::Cast:
            if (expr->as<ast::Cast>().type == ast::CastType::Object && allows_new_ == AllowsNew::No)
                file_.fail("Object casts are not supported in this context");
            return check(expr->as<ast::Cast>().operand);
        case ast::Kind::Closure:
            return check_closure(*expr->as<ast::Closure>().function);
        case ast::Kind::Call:
            return check_callable(expr->as<ast::Call>());
        case ast::Kind::StaticCall:
            return check_callable(expr->as<ast::StaticCall>());
        case ast::Kind::ClassName:
            return check_class_name(*expr->as<ast::ClassName>().class_ref);
        case ast::Kind::New:
            return check_new(expr->as<ast::New>());
        default:
            break;
        }
        fail_invalid();
    }

private:
    [[noreturn]] void fail_invalid() const { file_.fail("Constant expression contains invalid operations"); }

    bool names_a_class(const ast::Expr& class_ref) const {
        return class_ref.is<ast::Name>() || folder_.fold(class_ref).has_value();
    }

    // As in PHP, an operand that folding removes is not looked at.
    void check_binary(const ast::Binary& binary) const {
        if (folder_.fold(binary)) return;
        const OperatorChain chain(binary);
        check(&chain.first_operand());
        for (const ast::Binary* link : chain.links) {
            check(link->right);
        }
    }

    void check_ternary(const ast::Ternary& ternary) const {
        const std::optional<Value> condition = folder_.fold_operand(*ternary.condition);
        if (!condition) check(ternary.condition);
        if (!condition || to_bool(*condition)) check(ternary.if_true);
        if (!condition || !to_bool(*condition)) check(ternary.if_false);
    }

    void check_class_constant(const ast::Expr& class_ref) const {
        if (!names_a_class(class_ref)) {
            file_.fail("Dynamic class names are not allowed in compile-time class constant references");
        }
        if (is_static_keyword(class_ref)) file_.fail("\"static::\" is not allowed in compile-time constants");
    }

    void check_class_name(const ast::Expr& class_ref) const {
        if (!class_ref.is<ast::Name>() && !class_ref.is<ast::StringLiteral>()) {
            file_.fail("(expression)::class cannot be used in constant expressions");
        }
        if (is_static_keyword(class_ref)) {
            file_.fail("static::class cannot be used for compile-time class name resolution");
        }
    }

    void check_class(const ast::Expr& class_ref) const {
        if (!names_a_class(class_ref)) file_.fail("Cannot use dynamic class name in constant expression");
        if (is_static_keyword(class_ref)) file_.fail("\"static\" is not allowed in compile-time constants");
    }

    void check_closure(const ast::Function& closure) const {
        if (closure.form == ast::FunctionForm::Arrow) fail_invalid();
        if (!(closure.modifiers & ast::kStatic))
            file_.fail("Closures in constant expressions must be static");
        if (!closure.captures.empty()) file_.fail("Cannot use(...) variables in constant expression");
    }

    void check_callable(const ast::Call& call) const {
        if (!call.arguments.makes_closure) fail_invalid();
        if (call.callee->is<ast::Name>() || call.callee->is<ast::StringLiteral>()) return;
        if (ast::is_scalar_literal(*call.callee)) file_.fail("Illegal function name");
        file_.fail("Cannot use dynamic function name in constant expression");
    }

    void check_callable(const ast::StaticCall& call) const {
        if (!call.arguments.makes_closure) fail_invalid();
        check_class(*call.class_ref);
        if (!ast::is_scalar_literal(*call.name))
            file_.fail("Cannot use dynamic method name in constant expression");
        if (!call.name->is<ast::StringLiteral>()) file_.fail("Illegal method name");
    }

    void check_new(const ast::New& creation) const {
        if (allows_new_ == AllowsNew::No) file_.fail("New expressions are not supported in this context");
        if (creation.anonymous_class) file_.fail("Cannot use anonymous class in constant expression");
        check_class(*creation.class_ref);
        if (creation.arguments.makes_closure) file_.fail("Cannot create Closure for new expression");
        for (const ast::Argument& argument : creation.arguments.items) {
            if (argument.unpacks) file_.fail("Argument unpacking in constant expressions is not supported");
            check(argument.value);
        }
    }

    const FileContext& file_;
    ConstantFolder folder_;
    AllowsNew allows_new_;
};

} // namespace

void check_constant_expression(const Scope& scope, const ast::Expr& expr, AllowsNew allows_new) {
    Checker(scope, allows_new).check(&expr);
}

Initializer compile_initializer(const Scope& scope, const ast::Expr& expr, AllowsNew allows_new) {
    if (std::optional<Value> value = ConstantFolder(scope).fold(expr)) return {.value = std::move(*value)};
    check_constant_expression(scope, expr, allows_new);

    const uint32_t line = scope.file.line;
    std::unique_ptr<FunctionDeclaration> thunk = scope.file.make_function(FunctionDeclaration::Kind::Thunk);
    FunctionCompiler(scope, *thunk).compile_thunk(expr);
    scope.file.line = line;
    return {.thunk = scope.file.unit.functions.emplace_back(std::move(thunk)).get()};
}

} // namespace calf::compiler
