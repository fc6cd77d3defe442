#include "runtime/binding/constants.h"

#include <string>
#include <unordered_map>

#include "runtime/binding/library.h"
#include "runtime/binding/signature.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Built-in constants join these when they are first used.
struct Constants {
    std::unordered_map<std::string, GlobalConstant> by_name;
    std::vector<const GlobalConstant*> added;
};

std::string normal_name(std::string_view name) {
    const size_t separator = name.rfind('\\');
    if (separator != std::string_view::npos)
        return lowercase(name.substr(0, separator)).append(name.substr(separator));
    for (const std::string_view keyword : {"TRUE", "FALSE", "NULL"}) {
        if (equals_ignoring_case(name, keyword)) return std::string(keyword);
    }
    return std::string(name);
}

} // namespace

const GlobalConstant* find_global_constant(std::string_view name) {
    auto& constants = runtime().state<Constants>().by_name;
    const std::string key = normal_name(name);
    if (const auto found = constants.find(key); found != constants.end()) return &found->second;
    const BuiltinConstant* builtin = runtime().library->find_constant(key);
    if (builtin == nullptr) return nullptr;
    GlobalConstant constant{builtin->make_value(), String::make(key), nullptr,
                            parse_attributes(builtin->attributes)};
    return &constants.emplace(key, std::move(constant)).first->second;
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
    constexpr size_t kBytesEach = 128; // A node of the map, and a short name.
    auto& constants = runtime().state<Constants>().by_name;
    heap().check_room(constants.size() * kBytesEach + name.size());
    GlobalConstant constant{std::move(value), String::make(name), nullptr, annotations};
    if (const Frame* definer = user_frame()) constant.file = definer->file();
    if (annotations != nullptr) keep_for_good(annotations->unit);
    const auto entry = constants.emplace(normal_name(name), std::move(constant)).first;
    runtime().state<Constants>().added.push_back(&entry->second);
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
