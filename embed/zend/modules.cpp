#include "embed/zend/modules.h"

#include <dlfcn.h>

#include <atomic>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/functions.h"
#include "embed/zend/memory.h"
#include "embed/zend/objects.h"
#include "embed/zend/resources.h"
#include "runtime/binding/function_table.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"
#include "runtime/settings/extensions.h"

namespace calf::zend {
namespace {

struct CloseLibrary {
    void operator()(void* handle) const { dlclose(handle); }
};
using SharedObject = std::unique_ptr<void, CloseLibrary>;

struct Module {
    SharedObject library;
    zend_module_entry* entry;
    bool has_started = false;
    bool has_activated = false;
};

struct Modules {
    std::vector<Module> loaded;
    bool has_shut_down = false;
    size_t leaked_boxes = 0;
};

Modules& modules() {
    return runtime().state<Modules>();
}

bool has_modules() {
    return runtime().release_face != nullptr;
}

// Without its COMPILE_DL_ macro a module has no get_module(), and "name.so" has only `name_module_entry`.
zend_module_entry* find_entry(const SharedObject& library, const std::string& file) {
    if (void* getter = dlsym(library.get(), "get_module"))
        return reinterpret_cast<zend_module_entry* (*)()>(getter)();
    const std::string name = file.substr(file.rfind('/') + 1);
    const std::string symbol = name.substr(0, name.find('.')) + "_module_entry";
    return static_cast<zend_module_entry*>(dlsym(library.get(), symbol.c_str()));
}

// Only the first two fields are where they are in every version.
std::string check_version(const zend_module_entry& entry) {
    constexpr std::string_view kAdvice = "rebuild it with `pkg-config --cflags calf-zend`";
    if (entry.zend_api != ZEND_MODULE_API_NO) {
        return fmt::format("it was built for module API version {}, and calf has {}; {}", entry.zend_api,
                           ZEND_MODULE_API_NO, kAdvice);
    }
    const char* build = entry.size == sizeof entry && entry.build_id != nullptr ? entry.build_id : "unknown";
    if (std::strcmp(build, ZEND_MODULE_BUILD_ID) == 0) return {};
    return fmt::format("it was built for ABI version {}, and calf has {}; {}", build, ZEND_MODULE_BUILD_ID,
                       kAdvice);
}

// A module for another ABI lacks its functions too, but its version says more.
std::string explain_failure_to_open(const std::string& file) {
    std::string reason = dlerror();
    if (reason.starts_with(file + ": ")) reason.erase(0, file.size() + 2);
    const SharedObject library(dlopen(file.c_str(), RTLD_LAZY));
    const zend_module_entry* entry = library ? find_entry(library, file) : nullptr;
    const std::string mismatch = entry != nullptr ? check_version(*entry) : "";
    return mismatch.empty() ? reason : mismatch;
}

std::string check_names(const zend_module_entry& entry) {
    if (entry.name == nullptr) return "it has no name";
    if (is_extension_loaded(entry.name)) return fmt::format("module \"{}\" is already loaded", entry.name);
    for (const zend_module_dep* other = entry.deps; other != nullptr && other->name != nullptr; ++other) {
        if (other->type != (is_extension_loaded(other->name) ? MODULE_DEP_CONFLICTS : MODULE_DEP_REQUIRED))
            continue;
        return fmt::format("it {} module \"{}\"",
                           other->type == MODULE_DEP_REQUIRED ? "requires" : "conflicts with", other->name);
    }
    for (const auto* function = entry.functions; function != nullptr && function->fname != nullptr;
         ++function) {
        if (runtime().functions->find(function->fname) != nullptr)
            return fmt::format("{}() is already declared", function->fname);
        if (function->handler == nullptr) return fmt::format("{}() has no handler", function->fname);
    }
    return {};
}

// Reports what the code throws. Returns whether it ran to its end with nothing thrown.
bool run_reporting_errors(Action code) noexcept {
    Call().run(code);
    const bool has_succeeded = core().unwinding == Unwinding::None;
    handle_uncaught();
    return has_succeeded;
}

bool run_hook(const zend_module_entry& entry, int (*hook)(INIT_FUNC_ARGS)) noexcept {
    int status = SUCCESS;
    return hook == nullptr ||
           (run_reporting_errors([&] { status = hook(MODULE_PERSISTENT, entry.module_number); }) &&
            status != FAILURE);
}

void declare_functions(const zend_module_entry& entry) {
    for (const auto* function = entry.functions; function != nullptr && function->fname != nullptr;
         ++function) {
        if (runtime().functions->find(function->fname) != nullptr)
            fatal_error("Cannot redeclare {}()", function->fname);
        runtime().functions->declare(declare_function(*function, FunctionDeclaration::Kind::Function));
    }
}

std::string start(Module& module) {
    const zend_module_entry& entry = *module.entry;
    const bool is_prepared = run_reporting_errors([&] {
        if (entry.globals_ctor != nullptr) entry.globals_ctor(entry.globals_ptr);
    });
    module.has_started = is_prepared && run_hook(entry, entry.module_startup_func);
    const bool is_declared = module.has_started && run_reporting_errors([&] {
                                 link_registered_classes();
                                 declare_functions(entry);
                             });
    if (!is_declared) return "its MINIT failed";
    Extensions::current().loaded.push_back({entry.name, entry.version != nullptr ? entry.version : ""});
    module.has_activated = run_hook(entry, entry.request_startup_func);
    return module.has_activated ? "" : "its RINIT failed";
}

std::string open_and_start(const std::string& file) {
    SharedObject library(dlopen(file.c_str(), RTLD_NOW));
    if (!library) return explain_failure_to_open(file);
    zend_module_entry* entry = find_entry(library, file);
    if (entry == nullptr) return "it has no get_module(); is ZEND_GET_MODULE missing?";
    if (std::string reason = check_version(*entry); !reason.empty()) return reason;
    if (std::string reason = check_names(*entry); !reason.empty()) return reason;
    if (!Box::make_room() || modules().has_shut_down) return "extensions must be loaded before any code runs";
    // A module keeps its class entries and its globals in C variables, of which a process has one set.
    if (std::atomic_ref(entry->module_started).exchange(1) != 0)
        return "an engine in this process is using it";

    std::vector<Module>& loaded = modules().loaded;
    entry->type = MODULE_PERSISTENT;
    entry->module_number = static_cast<int>(loaded.size()) + 1;
    return start(loaded.emplace_back(Module{std::move(library), entry}));
}

void free_objects_and_resources() {
    run_reporting_errors([] { free_all_storage(); });
    run_reporting_errors([] { close_all_resources(); });
}

void stop(const Module& module) {
    const zend_module_entry& entry = *module.entry;
    if (module.has_activated && entry.post_deactivate_func != nullptr)
        run_reporting_errors(entry.post_deactivate_func);
    if (module.has_started) run_hook(entry, entry.module_shutdown_func);
    if (entry.globals_dtor != nullptr) run_reporting_errors([&] { entry.globals_dtor(entry.globals_ptr); });
}

} // namespace

std::string load_module(std::string_view path) {
    // Debian's PHP needs `-d extension=mbstring` for functions that calf has built in.
    if (is_built_in_extension(path)) return {};
    // dlopen() would look for a bare name among the system's libraries.
    const std::string file = fmt::format("{}{}", path.find('/') == std::string_view::npos ? "./" : "", path);
    const std::string reason = open_and_start(file);
    return reason.empty() ? reason : fmt::format("cannot load the extension {}: {}", path, reason);
}

void shut_down_modules() noexcept {
    if (!has_modules() || std::exchange(modules().has_shut_down, true)) return;
    runtime().runs_destructors = false;
    const std::vector<Module>& loaded = modules().loaded;
    for (auto module = loaded.rbegin(); module != loaded.rend(); ++module) {
        if (module->has_activated) run_hook(*module->entry, module->entry->request_shutdown_func);
    }
    free_objects_and_resources();
    for (auto module = loaded.rbegin(); module != loaded.rend(); ++module) {
        stop(*module);
    }
    // Again, for what those last hooks have made.
    free_objects_and_resources();
    run_reporting_errors([] { modules().leaked_boxes = Box::remove_all_faces(); });
    free_all_blocks();
    flush_output();
    for (const Module& module : loaded) {
        std::atomic_ref(module.entry->module_started).store(0);
    }
}

std::string describe_module_leaks() {
    // After a bailout, PHP too frees what is left without a word.
    if (!has_modules() || modules().leaked_boxes == 0 || Call::has_bailed_out()) return {};
    const size_t count = modules().leaked_boxes;
    return fmt::format("an extension leaked {} zval{}\n", count, count == 1 ? "" : "s");
}

} // namespace calf::zend
