#include "runtime/settings/extensions.h"

#include <algorithm>

#include "runtime/values/ascii.h"

namespace calf {

Extensions& Extensions::current() {
    return core().state<Extensions>();
}

const Extensions::Module* Extensions::find(std::string_view name) const {
    for (const Module& module : loaded) {
        if (equals_ignoring_case(module.name, name)) return &module;
    }
    return nullptr;
}

bool is_built_in_extension(std::string_view name) {
    const std::vector<std::string_view>& built_in = Extensions::current().built_in;
    return std::any_of(built_in.begin(), built_in.end(),
                       [&](std::string_view extension) { return equals_ignoring_case(extension, name); });
}

bool is_extension_loaded(std::string_view name) {
    return is_built_in_extension(name) || Extensions::current().find(name) != nullptr;
}

} // namespace calf
