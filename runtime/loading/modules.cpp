#include "runtime/loading/modules.h"

#include <dlfcn.h>

namespace calf {
namespace {

constinit std::span<const char* const> module_folders;

} // namespace

void set_module_folders(std::span<const char* const> folders) {
    module_folders = folders;
}

const void* open_module(const char* name, std::string& failure) {
    const std::string file = fmt::format("libcalf-{}-" CALF_VERSION ".so", name);
    std::string reason;
    for (size_t tried = 0; tried <= module_folders.size(); ++tried) {
        const std::string path = (tried < module_folders.size() ? module_folders[tried] : "") + file;
        void* library = dlopen(path.c_str(), RTLD_LAZY);
        if (void* functions = library != nullptr ? dlsym(library, "calf_module") : nullptr) return functions;
        // If a module is there but its own library is not, that says the most.
        if (reason.empty() || reason.find(file) != std::string::npos) reason = dlerror();
    }
    failure = fmt::format("calf's {} module cannot be loaded: {}", name, reason);
    return nullptr;
}

} // namespace calf
