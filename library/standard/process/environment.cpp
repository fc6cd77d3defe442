#include "library/standard/process/environment.h"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace calf::process {
namespace {

// The "name=value" texts that the environment points to, by name.
struct Assignments {
    std::mutex mutex;
    std::unordered_map<std::string, std::unique_ptr<std::string>> texts;
};

// Never destroyed, since the environment outlasts every engine and every static object.
Assignments& assignments() {
    static auto* const all = new Assignments;
    return *all;
}

} // namespace

bool set_environment_variable(const std::string& name, std::string_view value) {
    auto text = std::make_unique<std::string>(name + '=');
    text->append(value);
    const std::lock_guard lock(assignments().mutex);
    std::unique_ptr<std::string>& kept = assignments().texts[name];
    if (putenv(text->data()) != 0) return false;
    kept = std::move(text);
    return true;
}

bool unset_environment_variable(const std::string& name) {
    const std::lock_guard lock(assignments().mutex);
    if (unsetenv(name.c_str()) != 0) return false;
    assignments().texts.erase(name);
    return true;
}

} // namespace calf::process
