#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

// The syntax tree. Nodes live in an Arena, and their texts point into it or into the source.
//
// A node's line is that of its first child, as in PHP, which is what makes messages name the same lines.
// Left-associative chains lean left and may be very long: walk Binary::left with a loop.
namespace calf::ast {

// clang-format off
enum class Kind : uint8_t {
    // Expressions
    IntLiteral, FloatLiteral, StringLiteral, Interpolation, ShellCommand, ArrayLiteral,
    Name, Constant, MagicConstant, ClassConstant, ComputedClassConstant, ClassName,
    Variable, Index, Property, StaticProperty,
    Call, MethodCall, StaticCall, New,
    Assign, AssignRef, CompoundAssign, IncDec,
    Binary, Pipe, Unary, Cast, Ternary, Instanceof, Isset, Include, Yield, Closure, Match, MatchBlock,
    // Statements
    Block, ExprStmt, Echo, If, While, DoWhile, For, Foreach, Switch, Break, Return, Goto, Label, Try,
    Global, StaticVariables, Unset, Declare, Namespace, Use, Constants, HaltCompiler, Function, Class,
    // Class members, beside Function
    Properties, ClassConstants, EnumCase, TraitUse,
};
// clang-format on

struct Node {
    Kind kind;
    bool parenthesized;
    uint32_t line;

    template <typename T>
    bool is() const {
        return kind == T::kKind;
    }

    template <typename T>
    const T& as() const {
        assert(is<T>());
        return static_cast<const T&>(*this);
    }

    template <typename T>
    const T* try_as() const {
        return is<T>() ? static_cast<const T*>(this) : nullptr;
    }
};

struct Expr : Node {};
struct Stmt : Node {};

template <typename Base, Kind kind>
struct NodeOf : Base {
    static constexpr Kind kKind = kind;
};

template <Kind kind>
using ExprOf = NodeOf<Expr, kind>;
template <Kind kind>
using StmtOf = NodeOf<Stmt, kind>;

template <typename T>
using List = std::span<const T>;
using ExprList = List<const Expr*>;
using StmtList = List<const Stmt*>;

struct Class;
struct Function;

// ---- Literals and names

struct IntLiteral : ExprOf<Kind::IntLiteral> {
    int64_t value;
};

struct FloatLiteral : ExprOf<Kind::FloatLiteral> {
    double value;
};

// Also the name of a variable, property or method where it is written out.
struct StringLiteral : ExprOf<Kind::StringLiteral> {
    std::string_view value;
};

struct Interpolation : ExprOf<Kind::Interpolation> {
    ExprList parts;
};

struct ShellCommand : ExprOf<Kind::ShellCommand> {
    ExprList parts;
};

struct ArrayItem {
    const Expr* key;   // optional
    const Expr* value; // null for a skipped place, as in [, $second]
    bool by_reference;
    bool unpacks;
};

enum class ArraySyntax : uint8_t { Short, Long, List };

struct ArrayLiteral : ExprOf<Kind::ArrayLiteral> {
    List<ArrayItem> items;
    ArraySyntax syntax;
};

enum class NameForm : uint8_t { Unqualified, Qualified, FullyQualified, Relative };

// A class, function or constant name, without its leading "\" or "namespace\". "static" is a name too.
struct Name : ExprOf<Kind::Name> {
    std::string_view text;
    NameForm form;
};

using NameList = List<const Name*>;

struct Constant : ExprOf<Kind::Constant> {
    const Name* name;
};

enum class Magic : uint8_t { Line, File, Dir, Class, Trait, Method, Function, Property, Namespace };

struct MagicConstant : ExprOf<Kind::MagicConstant> {
    Magic which;
};

// Each `class_ref` is a Name, or an expression that gives an object or a class name.
struct ClassConstant : ExprOf<Kind::ClassConstant> {
    const Expr* class_ref;
    std::string_view name;
};

// X::{name}
struct ComputedClassConstant : ExprOf<Kind::ComputedClassConstant> {
    const Expr* class_ref;
    const Expr* name;
};

// X::class
struct ClassName : ExprOf<Kind::ClassName> {
    const Expr* class_ref;
};

// ---- Variables and calls

// The deprecated ways to write a variable in a string.
enum class DollarBrace : uint8_t { None, Name, Expression };

struct Variable : ExprOf<Kind::Variable> {
    const Expr* name;
    DollarBrace dollar_brace;
};

struct Index : ExprOf<Kind::Index> {
    const Expr* base;
    const Expr* index; // null in $a[]
};

struct Property : ExprOf<Kind::Property> {
    const Expr* object;
    const Expr* name;
    bool nullsafe;
};

struct StaticProperty : ExprOf<Kind::StaticProperty> {
    const Expr* class_ref;
    const Expr* name;
};

struct Argument {
    std::string_view name; // empty if positional
    const Expr* value;
    bool unpacks;
};

struct Arguments {
    List<Argument> items;
    bool makes_closure; // f(...)
};

struct Call : ExprOf<Kind::Call> {
    const Expr* callee; // a Name, or any callable expression
    Arguments arguments;
};

struct MethodCall : ExprOf<Kind::MethodCall> {
    const Expr* object;
    const Expr* name;
    Arguments arguments;
    bool nullsafe;
};

struct StaticCall : ExprOf<Kind::StaticCall> {
    const Expr* class_ref;
    const Expr* name;
    Arguments arguments;
};

struct New : ExprOf<Kind::New> {
    const Expr* class_ref; // null for an anonymous class
    const Class* anonymous_class;
    Arguments arguments;
};

// ---- Operators

// clang-format off
enum class BinaryOp : uint8_t {
    Add, Subtract, Multiply, Divide, Modulo, Power, Concat,
    ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor,
    Equal, NotEqual, Identical, NotIdentical, Less, LessOrEqual, Greater, GreaterOrEqual, Spaceship,
    And, Or, Xor, Coalesce,
};
// clang-format on

struct Binary : ExprOf<Kind::Binary> {
    BinaryOp op;
    const Expr* left;
    const Expr* right;
};

// value |> callable
struct Pipe : ExprOf<Kind::Pipe> {
    const Expr* value;
    const Expr* callable;
};

enum class UnaryOp : uint8_t {
    Not,
    BitNot,
    Plus,
    Minus,
    Silence,
    Clone,
    Print,
    Throw,
    Empty,
    YieldFrom,
    Void, // Only as a whole statement, or an item of a for's lists.
};

struct Unary : ExprOf<Kind::Unary> {
    UnaryOp op;
    const Expr* operand;
};

enum class CastType : uint8_t { Int, Float, String, Array, Object, Bool, Unset };

struct Cast : ExprOf<Kind::Cast> {
    CastType type;
    const Expr* operand;
};

struct Assign : ExprOf<Kind::Assign> {
    const Expr* target; // an ArrayLiteral destructures
    const Expr* value;
};

struct AssignRef : ExprOf<Kind::AssignRef> {
    const Expr* target;
    const Expr* source;
};

struct CompoundAssign : ExprOf<Kind::CompoundAssign> {
    BinaryOp op;
    const Expr* target;
    const Expr* value;
};

struct IncDec : ExprOf<Kind::IncDec> {
    const Expr* target;
    bool increments;
    bool is_prefix;
};

struct Ternary : ExprOf<Kind::Ternary> {
    const Expr* condition;
    const Expr* if_true; // null in a ?: b
    const Expr* if_false;
};

struct Instanceof : ExprOf<Kind::Instanceof> {
    const Expr* object;
    const Expr* class_ref;
};

struct Isset : ExprOf<Kind::Isset> {
    ExprList operands;
};

enum class IncludeForm : uint8_t { Include, IncludeOnce, Eval, Require, RequireOnce };

struct Include : ExprOf<Kind::Include> {
    IncludeForm form;
    const Expr* operand;
};

struct Yield : ExprOf<Kind::Yield> {
    const Expr* key;   // optional
    const Expr* value; // optional
};

struct Closure : ExprOf<Kind::Closure> {
    const Function* function;
};

struct MatchArm {
    ExprList conditions; // empty for default
    const Expr* body;
    uint32_t line;
};

struct Match : ExprOf<Kind::Match> {
    const Expr* subject;
    List<MatchArm> arms;
};

// A match arm written as a block, which PHP lacks.
struct MatchBlock : ExprOf<Kind::MatchBlock> {
    StmtList statements;
    const Expr* result; // optional
};

// ---- Statements

struct Attribute {
    const Name* name;
    Arguments arguments;
    bool opens_group; // first in its #[...]
};

using Attributes = List<Attribute>;

struct Block : StmtOf<Kind::Block> {
    StmtList statements;
};

struct ExprStmt : StmtOf<Kind::ExprStmt> {
    const Expr* expr;
    bool is_terminated; // false only for the result of a match block
};

// Also inline HTML.
struct Echo : StmtOf<Kind::Echo> {
    ExprList values;
};

struct IfBranch {
    const Expr* condition; // null for else
    const Stmt* body;
    bool is_elseif; // rather than "else if"
};

// Both "elseif" and "else if" add a branch, so long chains stay flat.
struct If : StmtOf<Kind::If> {
    List<IfBranch> branches;
};

struct While : StmtOf<Kind::While> {
    const Expr* condition;
    const Stmt* body;
};

struct DoWhile : StmtOf<Kind::DoWhile> {
    const Stmt* body;
    const Expr* condition;
};

struct For : StmtOf<Kind::For> {
    ExprList initializers;
    ExprList conditions;
    ExprList steps;
    const Stmt* body;
};

struct ForeachTarget {
    const Expr* expr;
    bool by_reference;
};

struct Foreach : StmtOf<Kind::Foreach> {
    const Expr* subject;
    ForeachTarget key; // its expr is optional
    ForeachTarget value;
    const Stmt* body;
};

struct SwitchCase {
    const Expr* value; // null for default
    StmtList body;
    uint32_t line;
    bool ends_in_semicolon;
};

struct Switch : StmtOf<Kind::Switch> {
    const Expr* subject;
    List<SwitchCase> cases;
};

struct Break : StmtOf<Kind::Break> {
    const Expr* depth; // optional
    bool continues;
};

struct Return : StmtOf<Kind::Return> {
    const Expr* value; // optional
};

struct Goto : StmtOf<Kind::Goto> {
    std::string_view label;
};

struct Label : StmtOf<Kind::Label> {
    std::string_view name;
};

struct Catch {
    NameList classes;
    std::string_view variable; // may be empty
    const Block* body;
};

struct Try : StmtOf<Kind::Try> {
    const Block* body;
    List<Catch> catches;
    const Block* finally; // optional
};

struct Global : StmtOf<Kind::Global> {
    ExprList variables;
};

struct Unset : StmtOf<Kind::Unset> {
    ExprList targets;
};

// "name = value" in a list of constants, properties, static variables or directives.
struct Definition {
    std::string_view name;
    const Expr* value; // optional for properties and static variables
    uint32_t line;
    std::string_view doc_comment;
};

struct StaticVariables : StmtOf<Kind::StaticVariables> {
    List<Definition> variables;
};

struct Declare : StmtOf<Kind::Declare> {
    List<Definition> directives;
    const Stmt* body; // optional
};

struct Namespace : StmtOf<Kind::Namespace> {
    std::string_view name;
    const Block* body; // null without braces
};

enum class SymbolKind : uint8_t { Class, Function, Constant };

struct Import {
    SymbolKind kind;
    std::string_view name;  // in full, a group's prefix included
    std::string_view alias; // may be empty
};

struct Use : StmtOf<Kind::Use> {
    List<Import> imports;
};

struct Constants : StmtOf<Kind::Constants> {
    List<Definition> constants;
    Attributes attributes;
};

struct HaltCompiler : StmtOf<Kind::HaltCompiler> {
    size_t offset;
};

// ---- Declarations

enum Modifier : uint16_t {
    kPublic = 1 << 0,
    kProtected = 1 << 1,
    kPrivate = 1 << 2,
    kStatic = 1 << 3,
    kAbstract = 1 << 4,
    kFinal = 1 << 5,
    kReadonly = 1 << 6,
    kPublicSet = 1 << 7,
    kProtectedSet = 1 << 8,
    kPrivateSet = 1 << 9,
    kVisibility = kPublic | kProtected | kPrivate,
    kSetVisibility = kPublicSet | kProtectedSet | kPrivateSet,
};

using Modifiers = uint16_t;

struct Type {
    enum class Form : uint8_t { Named, Nullable, Union, Intersection };

    Form form;
    const Name* name;          // if Named or Nullable; "array", "callable" and "static" are names too
    List<const Type*> members; // otherwise
};

// The braces after a property.
struct Hooks {
    List<const Function*> items;
    bool use_own_property; // One of them names $this->property, which therefore needs a slot.
};

struct Parameter {
    Attributes attributes;
    Modifiers modifiers;
    const Type* type; // optional
    bool by_reference;
    bool is_variadic;
    std::string_view name;
    const Expr* default_value; // optional
    uint32_t line;
    std::string_view doc_comment;
    const Hooks* hooks; // optional

    bool is_promoted() const { return modifiers != 0 || hooks != nullptr; }
};

struct Capture {
    std::string_view name;
    bool by_reference;
    uint32_t line;
};

enum class FunctionForm : uint8_t { Function, Method, Closure, Arrow, Hook };

struct Function : StmtOf<Kind::Function> {
    FunctionForm form;
    Attributes attributes;
    Modifiers modifiers;
    bool returns_reference;
    bool is_generator;
    std::string_view name;
    List<Parameter> parameters;
    List<Capture> captures;  // the use list, or every variable that an arrow function mentions, with repeats
    const Type* return_type; // optional
    const Stmt* body;        // a Block; a Return in an arrow function; null in an abstract method
    uint32_t end_line;
    std::string_view doc_comment;
    // For a hook. The body of a short one is the statement that it stands for.
    bool has_parameter_list;
    const Expr* short_body;
};

struct Properties : StmtOf<Kind::Properties> {
    Attributes attributes;
    Modifiers modifiers;
    const Type* type; // optional
    List<Definition> properties;
    const Hooks* hooks; // optional, and then there is one property
};

struct ClassConstants : StmtOf<Kind::ClassConstants> {
    Attributes attributes;
    Modifiers modifiers;
    const Type* type; // optional
    List<Definition> constants;
};

struct EnumCase : StmtOf<Kind::EnumCase> {
    Attributes attributes;
    std::string_view name;
    const Expr* value; // optional
    std::string_view doc_comment;
};

// "trait::method insteadof excluded" if `excluded` has names, else "trait::method as modifiers alias".
struct TraitRule {
    const Name* trait; // optional in an alias
    std::string_view method;
    NameList excluded;
    Modifiers modifiers;
    std::string_view alias; // may be empty
};

struct TraitUse : StmtOf<Kind::TraitUse> {
    NameList traits;
    List<TraitRule> rules;
};

enum class ClassForm : uint8_t { Class, Interface, Trait, Enum };

struct Class : StmtOf<Kind::Class> {
    ClassForm form;
    Attributes attributes;
    Modifiers modifiers;
    std::string_view name;    // empty if anonymous
    const Name* parent;       // optional
    NameList interfaces;      // also those that an interface extends
    const Type* backing_type; // optional, for an enum
    StmtList members;
    uint32_t end_line;
    std::string_view doc_comment;
};

// What the grammar calls a variable: it may stand left of "=", though the compiler then refuses calls.
inline bool is_variable_or_call(const Expr& expr) {
    return expr.kind >= Kind::Variable && expr.kind <= Kind::StaticCall;
}

inline bool is_scalar_literal(const Expr& expr) {
    return expr.kind <= Kind::StringLiteral;
}

inline bool is_variable(const Expr& expr) {
    return expr.kind >= Kind::Variable && expr.kind <= Kind::StaticProperty;
}

inline bool is_call(const Expr& expr) {
    return expr.kind >= Kind::Call && expr.kind <= Kind::StaticCall;
}

inline bool ends_in_call(const Expr& expr) {
    return is_call(expr) || expr.is<Pipe>();
}

} // namespace calf::ast
