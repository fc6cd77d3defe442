#include "runtime/binding/constants.h"

#include <string>
#include <unordered_map>

#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Built-in constants join these when they are first used.
struct Constants {
    std::unordered_map<std::string, Value> by_name;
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

const Value* find_constant(std::string_view name) {
    auto& constants = runtime().state<Constants>().by_name;
    const std::string key = normal_name(name);
    if (const auto found = constants.find(key); found != constants.end()) return &found->second;
    Value value = runtime().library->make_constant(key);
    if (value.is_undef()) return nullptr;
    return &constants.emplace(key, std::move(value)).first->second;
}

bool define_constant(std::string_view name, Value value) {
    const bool is_namespaced = name.find('\\') != std::string_view::npos;
    if (name == "__COMPILER_HALT_OFFSET__" || find_constant(name) != nullptr) {
        warning("Constant {} already defined", is_namespaced ? normal_name(name) : std::string(name));
        return false;
    }
    constexpr size_t kBytesEach = 96; // A node of the map, and a short name.
    auto& constants = runtime().state<Constants>().by_name;
    heap().check_room(constants.size() * kBytesEach + name.size());
    constants.emplace(normal_name(name), std::move(value));
    if (is_namespaced) ++runtime().namespaced_declarations;
    return true;
}

std::vector<std::string> defined_constant_names() {
    const std::vector<std::string_view> builtin = runtime().library->constant_names();
    std::vector<std::string> names(builtin.begin(), builtin.end());
    for (const auto& [name, value] : runtime().state<Constants>().by_name) {
        names.push_back(name);
    }
    return names;
}

} // namespace calf
