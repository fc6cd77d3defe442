#include <algorithm>
#include <string>

#include "library/spl/spl.h"
#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/classes/autoload.h"
#include "runtime/classes/class_table.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/values/ascii.h"

namespace calf::spl {
namespace {

struct DefaultAutoloader {
    std::string extensions = ".inc,.php";
};

void include_if_present(const std::string& path) {
    if (!resolve_include_path(path)) return;
    const Inclusion inclusion = load_inclusion(IncludeKind::IncludeOnce, *String::make(path));
    if (inclusion.unit) runtime().executor->run_isolated(*inclusion.unit);
}

void spl_autoload(std::string_view class_name, std::optional<std::string_view> file_extensions) {
    std::string stem = lowercase(class_name);
    std::replace(stem.begin(), stem.end(), '\\', '/');
    const std::string extensions(file_extensions.value_or(runtime().state<DefaultAutoloader>().extensions));
    for (size_t start = 0; start < extensions.size() && find_class(class_name) == nullptr;) {
        const size_t end = std::min(extensions.find(',', start), extensions.size());
        include_if_present(stem + extensions.substr(start, end - start));
        start = end + 1;
    }
}

std::string spl_autoload_extensions(std::optional<std::string_view> file_extensions) {
    std::string& extensions = runtime().state<DefaultAutoloader>().extensions;
    if (file_extensions) extensions = *file_extensions;
    return extensions;
}

void spl_autoload_call(std::string_view class_name) {
    run_autoloaders(class_name);
}

bool is_spl_autoload_call(const Callable& callable) {
    return callable.function == runtime().functions->find("spl_autoload_call");
}

Autoloader autoloader_argument(const Frame& frame, Callable callable) {
    const Value& given = frame.slots()[0];
    return {std::move(callable), ObjectRef::share(given.is_object() ? &given.as_object() : nullptr)};
}

bool spl_autoload_register(Frame& frame, std::optional<Callable> callback, bool do_throw, bool prepend) {
    if (!do_throw) {
        notice(
            "spl_autoload_register(): Argument #2 ($do_throw) has been ignored, spl_autoload_register() will "
            "always throw");
    }
    if (!callback) callback = Callable{.function = runtime().functions->find("spl_autoload")};
    if (is_spl_autoload_call(*callback))
        throw_argument_value_error(1, "must not be the spl_autoload_call() function");
    add_autoloader(autoloader_argument(frame, std::move(*callback)), prepend);
    return true;
}

bool spl_autoload_unregister(Frame& frame, const Callable& callback) {
    if (!is_spl_autoload_call(callback)) return remove_autoloader(autoloader_argument(frame, callback));
    deprecated(
        "spl_autoload_unregister(): Using spl_autoload_call() as a callback for spl_autoload_unregister() is "
        "deprecated, to remove all registered autoloaders, call spl_autoload_unregister() for all values "
        "returned from spl_autoload_functions()");
    check_pending();
    remove_all_autoloaders();
    return true;
}

Value describe(const Callable& loader) {
    const StringRef& name = loader.magic_name ? loader.magic_name : loader.function->name;
    if (loader.function->scope == nullptr) return name;
    if (loader.this_object) return Array::list_of({loader.this_object, name});
    return Array::list_of({loader.called_class->name, name});
}

ArrayRef spl_autoload_functions() {
    ArrayRef list = Array::make();
    for (const Autoloader& loader : autoloaders()) {
        list->append(loader.invokable ? Value(loader.invokable) : describe(loader.callable));
    }
    return list;
}

constexpr Builtin kAutoloadFunctions[] = {
    builtin<spl_autoload>("spl_autoload(string $class, ?string $file_extensions = null): void"),
    builtin<spl_autoload_call>("spl_autoload_call(string $class): void"),
    builtin<spl_autoload_extensions>("spl_autoload_extensions(?string $file_extensions = null): string"),
    builtin<spl_autoload_functions>("spl_autoload_functions(): array"),
    builtin<spl_autoload_register>(
        "spl_autoload_register(?callable $callback = null, bool $throw = true, bool $prepend = false): bool"),
    builtin<spl_autoload_unregister>("spl_autoload_unregister(callable $callback): bool"),
};

} // namespace

void add_autoload_functions(Library& library) {
    library.add("classes", kAutoloadFunctions);
}

} // namespace calf::spl
