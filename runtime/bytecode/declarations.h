#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/bytecode/bytecode.h"
#include "runtime/bytecode/type_declaration.h"

// What the compiler makes of a file, and the binding layer of a built-in's signature. Declarations never
// change. Linking them gives Functions and Classes.
namespace calf {

class Value;
struct BuiltinClass;
struct Frame;
struct FunctionDeclaration;
struct Unit;

// Ordered from the least restrictive.
enum class Visibility : uint8_t { Public, Protected, Private };

struct Modifiers {
    Visibility visibility = Visibility::Public;
    Visibility set_visibility = Visibility::Public; // Public unless writing is more restricted than reading.
    bool is_static = false;
    bool is_abstract = false;
    bool is_final = false;
    bool is_readonly = false;
};

// A constant expression: its value, or a function without parameters that computes it in a class's scope.
struct Initializer {
    Value value = Value::undef();
    const FunctionDeclaration* thunk = nullptr;

    bool is_present() const { return thunk != nullptr || !value.is_undef(); }
};

struct AttributeArgument {
    StringRef name; // Null if it is positional.
    Initializer value;
    std::string source; // If the value is a thunk.
};

struct AttributeDeclaration {
    StringRef name;
    std::vector<AttributeArgument> arguments;
    uint32_t line = 0;
    bool strict_types = false;
};

// The flags of the class Attribute.
enum class AttributeTarget : uint8_t {
    Class = 1,
    Function = 2,
    Method = 4,
    Property = 8,
    ClassConstant = 16,
    Parameter = 32,
    Constant = 64,
};

constexpr std::string_view target_name(AttributeTarget target) {
    constexpr std::string_view kNames[] = {"class",          "function",  "method",  "property",
                                           "class constant", "parameter", "constant"};
    return kNames[std::countr_zero(static_cast<unsigned>(target))];
}

// Gets its checked arguments in the frame's slots, and does not free them.
using NativeFunction = Value (*)(Frame& frame);

// What is rarely read of a declaration, mostly by Reflection. One that has none of this has no record.
struct Annotations {
    const Unit* unit = nullptr; // Null for a built-in.
    std::string doc_comment;
    std::vector<AttributeDeclaration> attributes;
    bool is_promoted = false;
    // For a default that is not a literal. A property's value is in its own declaration.
    std::string default_source;
    Initializer default_value;
    NativeFunction native_after_warning = nullptr; // The body of a deprecated or #[NoDiscard] built-in.
};

// The first of that class, or null. `annotations` may be null too.
const AttributeDeclaration* find_attribute(const Annotations* annotations, std::string_view name);

inline bool is_deprecated(const Annotations* annotations) {
    return annotations != nullptr && find_attribute(annotations, "Deprecated") != nullptr;
}

struct Parameter {
    StringRef name;
    TypeDeclaration type;
    bool by_reference = false;
    bool prefers_reference = false; // A built-in that takes a variable by reference, and a value too.
    bool is_variadic = false;
    bool is_sensitive = false;            // #[SensitiveParameter]
    Value default_value = Value::undef(); // If it is a literal.
    std::string default_text;             // As signatures in errors show it; empty if there is no default.
    const Annotations* annotations = nullptr;
};

// A `static` variable, or one that a closure captures.
struct StaticVariable {
    StringRef name;
    Value initial = Value::undef(); // Null if code computes it, and Undef for a captured variable.
};

// A twin of a simple built-in for its usual argument types, which needs no frame. It initializes the
// result, or declines. It runs no PHP code, and does not allocate.
using FramelessFunction = bool (*)(const Value* arguments, Value& result);

// What the engine needs to know of a built-in beyond its signature. With none of these it may do anything but
// reach its caller's variables, which takes a Caller parameter.
enum BuiltinTrait : uint8_t {
    kSeesCaller = 1, // Uses its caller's variables or arguments. Derived from its C++ parameters.
    kTakesNamedVariadics = 2,
    kParsesOwnArguments = 4, // An extension's, whose signature says only what it takes by reference.
    kOpcodeInPhp = 8,        // So its result cannot be written to, or passed by reference.
    kHiddenInTraces = 16,    // PHP compiles it to a direct call of its callback, on its last argument's line.
    kChecksOwnTypes = 32,    // Its parameters' types are only shown, since it has errors of its own for them.
};

struct FunctionDeclaration {
    // A Script is the top level of a file or of eval(); a Thunk is an Initializer's, and no trace shows it.
    enum class Kind : uint8_t { Function, Method, Closure, Script, Thunk };

    Kind kind = Kind::Function;
    StringRef name; // Qualified. "{closure:f():3}" for a closure; empty for a Script or Thunk.
    Modifiers modifiers;
    std::vector<Parameter> parameters;
    uint32_t required_count = 0;
    TypeDeclaration return_type;
    StringRef hooked_property; // For a hook, which is a Method with a name like "$property::get".
    bool returns_reference = false;
    bool is_generator = false;
    bool uses_this = false;
    bool strict_types = false;
    bool has_tentative_return_type = false; // Built-in methods only.
    bool return_type_will_change = false;   // #[ReturnTypeWillChange]
    bool must_override = false;             // #[Override]

    const Unit* unit = nullptr; // Null for a built-in.
    uint32_t line = 0;
    uint32_t end_line = 0;
    const Annotations* annotations = nullptr;
    std::vector<StaticVariable> statics;
    Bytecode body; // Packed.

    NativeFunction native = nullptr;
    uint8_t traits = 0;
    std::span<const FramelessFunction> frameless; // For one argument, for two, and so on. Any may be null.

    bool is_script() const { return kind == Kind::Script; }
    bool is_variadic() const { return !parameters.empty() && parameters.back().is_variadic; }
};

enum HookKind : uint8_t { kGetHook, kSetHook };
inline constexpr std::array<HookKind, 2> kHookKinds = {kGetHook, kSetHook};

constexpr std::string_view hook_name(HookKind kind) {
    return kind == kGetHook ? "get" : "set";
}

// Promoted constructor parameters are among these. An untyped property with no default has null.
struct PropertyDeclaration {
    StringRef name;
    Modifiers modifiers;
    TypeDeclaration type;
    Initializer default_value;
    uint32_t line = 0;
    const Annotations* annotations = nullptr;
    std::array<const FunctionDeclaration*, 2> hooks{}; // By HookKind.
    bool is_virtual = false;                           // It has hooks, and they do not use it.
    bool must_override = false;                        // #[Override]
};

struct ConstantDeclaration {
    StringRef name;
    Modifiers modifiers;
    Initializer value; // For an enum case: the backing value, if any.
    bool is_enum_case = false;
    uint32_t line = 0;
    const Annotations* annotations = nullptr;
    TypeDeclaration type;
};

// trait::method as [modifier] [alias]
struct TraitAlias {
    StringRef trait; // May be null.
    StringRef method;
    StringRef alias; // May be null.
    bool changes_visibility = false;
    Visibility visibility = Visibility::Public;
    bool makes_final = false;
};

// trait::method insteadof excluded
struct TraitPrecedence {
    StringRef trait;
    StringRef method;
    std::vector<StringRef> excluded;
};

enum class ClassKind : uint8_t { Class, Interface, Trait, Enum };

// Only what the source says: the linker adds Stringable, and what every enum has.
struct ClassDeclaration {
    ClassKind kind = ClassKind::Class;
    StringRef name; // An anonymous class's has a NUL, and then what makes it unique.
    Modifiers modifiers;
    bool is_anonymous = false;
    bool is_top_level = false; // Not inside a function or a condition, so it may be bound early.
    bool allows_dynamic_properties = false;
    StringRef parent;
    std::vector<StringRef> interfaces; // For an interface: those that it extends.
    std::vector<StringRef> traits;
    std::vector<TraitAlias> trait_aliases;
    std::vector<TraitPrecedence> trait_precedences;
    TypeMask backing_type = 0;
    std::vector<ConstantDeclaration> constants;
    std::vector<PropertyDeclaration> properties;
    std::vector<const FunctionDeclaration*> methods; // Those of an interface are marked abstract.

    const Unit* unit = nullptr;
    uint32_t line = 0;
    uint32_t end_line = 0;
    const Annotations* annotations = nullptr;
    const BuiltinClass* builtin = nullptr;
};

// A compiled file, or the code of one eval().
struct Unit {
    StringRef file;
    const FunctionDeclaration* script = nullptr;
    bool has_namespace = false;
    bool declares_functions_late = false;
    mutable uint32_t holders = 0; // With none, it may be freed.
    // Every function in the file, in source order: methods, closures, thunks and the script too.
    std::vector<std::unique_ptr<FunctionDeclaration>> functions;
    std::vector<std::unique_ptr<ClassDeclaration>> classes;
    // Declared when the unit loads. They have no DECLARE_FUNCTION.
    std::vector<const FunctionDeclaration*> top_level_functions;
    std::vector<std::unique_ptr<Annotations>> annotations;
    // These are not among `functions`, since they rarely run.
    std::vector<std::unique_ptr<FunctionDeclaration>> annotation_thunks;
};

// Keeps a unit, and the Functions made of it, from being freed.
class UnitRef {
public:
    UnitRef() = default;
    UnitRef(const Unit* unit) : unit_(unit) {
        if (unit_ != nullptr) ++unit_->holders;
    }
    UnitRef(const UnitRef& other) : UnitRef(other.unit_) {}
    UnitRef& operator=(UnitRef other) {
        std::swap(unit_, other.unit_);
        return *this;
    }
    ~UnitRef() {
        if (unit_ != nullptr) --unit_->holders;
    }

    const Unit& operator*() const { return *unit_; }
    const Unit* operator->() const { return unit_; }
    explicit operator bool() const { return unit_ != nullptr; }

private:
    const Unit* unit_ = nullptr;
};

// For a unit that has declared a function or a class.
inline void keep_for_good(const Unit* unit) {
    if (unit != nullptr) ++unit->holders;
}

} // namespace calf
