#include "runtime/binding/constants.h"

#include <forward_list>
#include <optional>
#include <string>
#include <utility>

#include "runtime/binding/library.h"
#include "runtime/binding/signature.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"
#include "runtime/values/name_map.h"

namespace calf {
namespace {

// Built-in constants join these when they are first used.
struct Constants {
    const GlobalConstant& add(std::string key, GlobalConstant constant) {
        const auto& entry = entries.emplace_front(std::move(key), std::move(constant));
        by_name.add(entry.first, &entry.second);
        return entry.second;
    }

    std::forward_list<std::pair<std::string, GlobalConstant>> entries;
    NameMap<const GlobalConstant*> by_name;
    std::vector<const GlobalConstant*> added;
};

std::optional<std::string_view> keyword_like(std::string_view name) {
    for (const std::string_view keyword : {"TRUE", "FALSE", "NULL"}) {
        if (name.size() == keyword.size() && equals_ignoring_case(name, keyword)) return keyword;
    }
    return std::nullopt;
}

std::string normal_name(std::string_view name) {
    const size_t separator = name.rfind('\\');
    if (separator != std::string_view::npos)
        return lowercase(name.substr(0, separator)).append(name.substr(separator));
    return std::string(keyword_like(name).value_or(name));
}

const GlobalConstant* find_by_normal_name(std::string_view name) {
    auto& constants = runtime().state<Constants>();
    if (const GlobalConstant* const* found = constants.by_name.find(name)) return *found;
    const BuiltinConstant* builtin = runtime().library->find_constant(name);
    if (builtin == nullptr) return nullptr;
    return &constants.add(std::string(name), {builtin->make_value(), String::make(name), nullptr,
                                              parse_attributes(builtin->attributes)});
}

} // namespace

const GlobalConstant* find_global_constant(std::string_view name) {
    // Most names are normal as they are.
    if (const GlobalConstant* found = find_by_normal_name(name)) return found;
    if (!keyword_like(name) && name.find('\\') == std::string_view::npos) return nullptr;
    const std::string key = normal_name(name);
    return key != name ? find_by_normal_name(key) : nullptr;
}

const Value* find_constant(std::string_view name) {
    const GlobalConstant* constant = find_global_constant(name);
    return constant != nullptr ? &constant->value : nullptr;
}

const Value* find_silent_constant(std::string_view name) {
    const GlobalConstant* constant = find_global_constant(name);
    return constant != nullptr && !is_deprecated(constant->annotations) ? &constant->value : nullptr;
}

bool define_constant(std::string_view name, Value value, const Annotations* annotations) {
    const bool is_namespaced = name.find('\\') != std::string_view::npos;
    if (name == "__COMPILER_HALT_OFFSET__" || find_constant(name) != nullptr) {
        warning("Constant {} already defined, this will be an error in PHP 9",
                is_namespaced ? normal_name(name) : std::string(name));
        return false;
    }
    constexpr size_t kBytesEach = 128; // An entry, and a short name.
    auto& constants = runtime().state<Constants>();
    heap().check_room(constants.added.size() * kBytesEach + name.size());
    GlobalConstant constant{std::move(value), String::make(name), nullptr, annotations};
    if (const Frame* definer = user_frame()) constant.file = definer->file();
    if (annotations != nullptr) keep_for_good(annotations->unit);
    constants.added.push_back(&constants.add(normal_name(name), std::move(constant)));
    if (is_namespaced) ++runtime().namespaced_declarations;
    return true;
}

const std::vector<const GlobalConstant*>& added_constants() {
    return runtime().state<Constants>().added;
}

std::vector<std::string> defined_constant_names() {
    std::vector<std::string> names;
    for (const Library::ConstantTable& table : runtime().library->constant_tables()) {
        for (const BuiltinConstant& constant : table.constants) {
            names.emplace_back(constant.name);
        }
    }
    for (const GlobalConstant* constant : added_constants()) {
        names.emplace_back(constant->name->view());
    }
    return names;
}

} // namespace calf
