#pragma once

#include <deque>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "runtime/binding/builtin.h"
#include "runtime/values/name_map.h"

namespace calf {

// How the instances of a built-in class get their NativeState.
struct NativeLayout {
    size_t size;
    void (*construct)(void* memory);
    void (*copy)(void* memory, const NativeState& original); // Null if the class cannot be cloned.
    // For a class whose code must run once an instance is whole: after `new` makes it, and after `clone`.
    void (*initialize)(Object& object) = nullptr;
    void (*finish_clone)(Object& copy, Object& original) = nullptr;
    bool overrides_destruct = true;
};

template <typename State>
concept InheritsDestruct = std::is_same_v<decltype(&State::destruct), void (NativeState::*)()>;

// NativeState must be State's first base.
template <typename State>
inline constexpr NativeLayout kLayoutOf = [] {
    NativeLayout layout{sizeof(State), [](void* memory) { new (memory) State(); }, nullptr};
    layout.overrides_destruct = !InheritsDestruct<State>;
    if constexpr (std::is_copy_constructible_v<State>) {
        layout.copy = [](void* memory, const NativeState& original) {
            new (memory) State(static_cast<const State&>(original));
        };
    }
    return layout;
}();

// A built-in class, in PHP's own words. It is parsed and linked like a user's when a script first names it.
struct BuiltinClass {
    enum Flag : uint8_t {
        kAllowsDynamicProperties = 1,
        kForbidsDynamicProperties = 2,
        kNotSerializable = 4,
        kNotCloneable = 8,
    };

    std::string_view header;  // "final class Override #[Attribute(12)]", "enum PropertyHookType: string"
    std::string_view members; // "const MODE = 1; protected string $file = '';", "case Get = 'get';"
    std::span<const Builtin> methods;
    const NativeLayout* native = nullptr; // &kLayoutOf<State>
    uint8_t flags = 0;
    std::string_view refusal_of_new; // If not empty, `new` throws an Error with this message.
};

struct BuiltinConstant {
    std::string_view name;
    // A function is for a value that is made on first use, such as STDIN.
    std::variant<int64_t, double, bool, std::string_view, Value (*)()> value;
    std::string_view attributes; // As a signature's.

    Value make_value() const;
};

// The tables of every built-in. Each kind of name is indexed by its first lookup, and a signature is parsed
// on first use.
class Library {
public:
    // Names the PHP extension that what is added next belongs to.
    void begin_extension(std::string_view name) { extension_ = name; }
    // The tables must outlive the library. `area` titles the functions in the manual.
    void add(std::string_view area, std::span<const Builtin> functions);
    void add(std::span<const BuiltinClass> classes);
    void add(std::span<const BuiltinConstant> constants);

    // Before any script has used it.
    void disable_function(std::string_view lowercase_name) {
        disabled_functions_.emplace_back(lowercase_name);
    }

    const Builtin* find_function(std::string_view lowercase_name);
    // Each call parses anew, so callers keep the result. Null for an unknown name.
    const FunctionDeclaration* declare_function(std::string_view lowercase_name);
    const ClassDeclaration* declare_class(std::string_view lowercase_name);
    const FunctionDeclaration& declare_method(const Builtin& method, const ClassDeclaration* owner = nullptr);
    const BuiltinConstant* find_constant(std::string_view name);

    struct Area {
        std::string_view name;
        std::span<const Builtin> functions;
        std::string_view extension;
    };
    const std::vector<Area>& areas() const { return areas_; }
    const std::vector<const BuiltinClass*>& classes() const { return classes_; }
    // Parallel to classes().
    const std::vector<std::string_view>& class_extensions() const { return class_extensions_; }
    struct ConstantTable {
        std::span<const BuiltinConstant> constants;
        std::string_view extension;
    };
    const std::vector<ConstantTable>& constant_tables() const { return constant_tables_; }

private:
    FunctionDeclaration& declare(const Builtin& builtin, const ClassDeclaration* owner);
    void index_functions();
    void index_classes();
    void index_constants();

    std::string_view extension_ = "Core";
    std::vector<Area> areas_;
    std::vector<const BuiltinClass*> classes_;
    std::vector<std::string_view> class_extensions_;
    std::vector<ConstantTable> constant_tables_;
    std::vector<std::string> disabled_functions_;
    size_t indexed_areas_ = 0;
    size_t indexed_classes_ = 0;
    size_t indexed_constant_tables_ = 0;
    HashIndex class_index_; // By the names in lowercase.
    NameMap<const Builtin*> functions_;
    NameMap<const BuiltinConstant*> constants_;
    std::deque<FunctionDeclaration> function_declarations_;
    std::deque<ClassDeclaration> class_declarations_;
};

} // namespace calf
