// define() and its kin, and the constants that describe the language and the platform.
#include <unistd.h>

#include <algorithm>
#include <cfloat>
#include <climits>
#include <utility>
#include <vector>

#include "library/core/core_tables.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/deprecations.h"
#include "runtime/classes/initialization.h"
#include "runtime/model/runtime.h"
#include "runtime/settings/settings.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// A constant must not change through a reference that its array holds.
Value without_references(const Value& value) {
    if (!value.is_array() || !value.as_array().may_hold_identity()) return value;
    const RecursionGuard guard(value.as_array());
    if (guard.is_recursive()) throw_argument_value_error(2, "cannot be a recursive array");
    check_native_stack();
    ArrayRef copy = Array::make(value.as_array().size());
    for (const auto [key, element] : value.as_array()) {
        copy->set(key, without_references(element.deref()));
    }
    return copy;
}

bool define(std::string_view name, const Value& value, bool case_insensitive) {
    if (name.find("::") != std::string_view::npos)
        throw_argument_value_error(1, "cannot be a class constant");
    if (case_insensitive) {
        function_warning("Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive "
                         "constants is no longer supported");
    }
    return define_constant(name, without_references(value));
}

// Nothing unless `name` is self, parent or static.
const Class* find_relative_class(std::string_view name) {
    if (name.size() > std::string_view("parent").size()) return nullptr;
    const std::string keyword = lowercase(name);
    if (keyword != "self" && keyword != "parent" && keyword != "static") return nullptr;
    const Class* scope = calling_scope();
    if (scope == nullptr) throw_error("Cannot access \"{}\" when no class scope is active", keyword);
    if (keyword == "self") return scope;
    if (keyword == "static") return user_frame()->called_class();
    if (scope->parent == nullptr)
        throw_error("Cannot access \"parent\" when current class scope has no parent");
    return scope->parent;
}

// "NAME" or "Class::NAME".
struct ConstantName {
    explicit ConstantName(std::string_view text) {
        if (text.starts_with('\\')) text.remove_prefix(1);
        const bool has_colon = text.find(':') != std::string_view::npos;
        const size_t separator = has_colon ? text.rfind("::") : std::string_view::npos;
        if (separator != std::string_view::npos) class_name = text.substr(0, separator);
        name = class_name ? text.substr(separator + 2) : text;
    }

    std::optional<std::string_view> class_name;
    std::string_view name;
};

Value constant(std::string_view text) {
    const ConstantName wanted(text);
    if (wanted.class_name) {
        const Class* cls = find_relative_class(*wanted.class_name);
        if (cls == nullptr) cls = &require_class(*wanted.class_name);
        return class_constant_as_written(*cls, *wanted.class_name, *String::make(wanted.name),
                                         calling_scope());
    }
    const GlobalConstant* found = find_global_constant(wanted.name);
    if (found == nullptr) throw_error("Undefined constant \"{}\"", wanted.name);
    warn_of_deprecated_constant(*found);
    return found->value;
}

bool defined(std::string_view text) {
    const ConstantName wanted(text);
    if (!wanted.class_name) return find_constant(wanted.name) != nullptr;
    const Class* cls = find_relative_class(*wanted.class_name);
    if (cls == nullptr) cls = load_class(*wanted.class_name);
    if (cls == nullptr || cls->kind == ClassKind::Trait) return false;
    const StringRef name = String::make(wanted.name);
    const ClassConstant* const* found = cls->constants.find(*name);
    if (found == nullptr) return false;
    if (!is_accessible((*found)->declaration->modifiers.visibility, *(*found)->owner, calling_scope()))
        return false;
    value_of(**found); // Its expression may throw.
    return true;
}

ArrayRef get_defined_constants(bool categorize) {
    std::vector<std::pair<std::string_view, ArrayRef>> groups;
    const auto add = [&](std::string_view extension, const GlobalConstant& constant) {
        const std::string_view title = categorize ? extension : "";
        auto group =
            std::find_if(groups.begin(), groups.end(), [&](auto& each) { return each.first == title; });
        if (group == groups.end()) group = groups.emplace(group, title, Array::make());
        group->second->set(*constant.name, constant.value);
    };
    for (const Library::ConstantTable& table : runtime().library->constant_tables()) {
        for (const BuiltinConstant& constant : table.constants) {
            add(table.extension, *find_global_constant(constant.name));
        }
    }
    for (const GlobalConstant* constant : added_constants()) {
        add("user", *constant);
    }
    if (!categorize) return groups.front().second;
    ArrayRef by_extension = Array::make();
    for (auto& [title, constants] : groups) {
        by_extension->set(title, std::move(constants));
    }
    return by_extension;
}

Value null_value() {
    return {};
}

Value path_of_executable() {
    std::array<char, PATH_MAX> path;
    const ssize_t size = readlink("/proc/self/exe", path.data(), path.size());
    return std::string_view(path.data(), std::max<ssize_t>(size, 0));
}

constexpr Builtin kConstantFunctions[] = {
    builtin<define>("define(string $constant_name, mixed $value, bool $case_insensitive = false): bool"),
    builtin<defined>("defined(string $constant_name): bool", kOpcodeInPhp),
    builtin<constant>("constant(string $name): mixed"),
    builtin<get_defined_constants>("get_defined_constants(bool $categorize = false): array"),
};

constexpr BuiltinConstant kConstantConstants[] = {
    {"TRUE", true},
    {"FALSE", false},
    {"NULL", null_value},
    {"PHP_EOL", std::string_view("\n")},
    {"PHP_INT_MAX", int64_t{INT64_MAX}},
    {"PHP_INT_MIN", int64_t{INT64_MIN}},
    {"PHP_INT_SIZE", int64_t{sizeof(int64_t)}},
    {"PHP_FLOAT_DIG", int64_t{DBL_DIG}},
    {"PHP_FLOAT_EPSILON", DBL_EPSILON},
    {"PHP_FLOAT_MAX", DBL_MAX},
    {"PHP_FLOAT_MIN", DBL_MIN},
    {"PHP_OS", std::string_view("Linux")},
    {"PHP_OS_FAMILY", std::string_view("Linux")},
    {"PHP_SAPI", std::string_view("cli")},
    {"PHP_BINARY", path_of_executable},
    {"PHP_MAXPATHLEN", int64_t{PATH_MAX}},
    {"PHP_FD_SETSIZE", int64_t{1024}},
    {"PHP_SHLIB_SUFFIX", std::string_view("so")},
    {"PHP_ZTS", int64_t{0}},
    {"PHP_DEBUG", int64_t{0}},
    {"ZEND_THREAD_SAFE", false},
    {"ZEND_DEBUG_BUILD", false},
    {"DEFAULT_INCLUDE_PATH", kDefaultIncludePath},
};

} // namespace

void add_constant_builtins(Library& library) {
    library.add("core", kConstantFunctions);
    library.add(kConstantConstants);
}

} // namespace calf
