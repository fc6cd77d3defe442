#include "runtime/classes/autoload.h"

#include <algorithm>
#include <set>
#include <string>

#include "runtime/classes/class_names.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

struct Autoloading {
    std::vector<Autoloader> loaders;
    std::set<std::string> names_in_progress; // In lower case.
};

Autoloading& autoloading() {
    return runtime().state<Autoloading>();
}

bool is_same_callable(const Callable& left, const Callable& right) {
    if (left.magic_name && right.magic_name && !left.magic_name->equals(*right.magic_name)) return false;
    return left.function == right.function && left.this_object.get() == right.this_object.get() &&

           (left.this_object || left.called_class == right.called_class);
}

std::vector<Autoloader>::iterator find_autoloader(const Autoloader& wanted) {
    std::vector<Autoloader>& loaders = autoloading().loaders;
    return std::find_if(loaders.begin(), loaders.end(), [&](const Autoloader& loader) {
        return loader.invokable.get() == wanted.invokable.get() &&
               is_same_callable(loader.callable, wanted.callable);
    });
}

bool is_well_formed(std::string_view name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](char byte) {
        return is_alpha(byte) || is_digit(byte) || byte == '_' || byte == '\\' || (byte & 0x80) != 0;
    });
}

class NameInProgress {
public:
    explicit NameInProgress(std::string_view name) : name_(lowercase(name)) {
        autoloading().names_in_progress.insert(name_);
    }
    NameInProgress(const NameInProgress&) = delete;
    ~NameInProgress() { autoloading().names_in_progress.erase(name_); }

    static bool includes(std::string_view name) {
        return autoloading().names_in_progress.contains(lowercase(name));
    }

private:
    std::string name_;
};

} // namespace

void add_autoloader(Autoloader autoloader, bool prepend) {
    std::vector<Autoloader>& loaders = autoloading().loaders;
    if (find_autoloader(autoloader) != loaders.end()) return;
    loaders.insert(prepend ? loaders.begin() : loaders.end(), std::move(autoloader));
}

bool remove_autoloader(const Autoloader& autoloader) {
    std::vector<Autoloader>& loaders = autoloading().loaders;
    const auto found = find_autoloader(autoloader);
    if (found == loaders.end()) return false;
    // A destructor that this sets off must find the list whole.
    const Autoloader removed = std::move(*found);
    loaders.erase(found);
    return true;
}

void remove_all_autoloaders() {
    std::vector<Autoloader> removed;
    removed.swap(autoloading().loaders);
}

const std::vector<Autoloader>& autoloaders() {
    return autoloading().loaders;
}

const Class* run_autoloaders(std::string_view name) {
    std::vector<Autoloader>& loaders = autoloading().loaders;
    const StringRef argument = String::make(name);
    size_t next = 0;
    while (next < loaders.size()) {
        const Autoloader loader = loaders[next];
        loader.callable(argument);
        if (const Class* cls = find_class_in_any_state(*argument)) return cls;
        // The call may have changed the list, and even removed this loader.
        const auto position = find_autoloader(loader);
        if (position != loaders.end()) next = static_cast<size_t>(position - loaders.begin()) + 1;
    }
    return nullptr;
}

const Class* autoload_class(std::string_view name) {
    if (autoloading().loaders.empty() || !is_well_formed(name) || NameInProgress::includes(name)) {
        return nullptr;
    }
    const StringRef kept_name = String::make(name);
    const NameInProgress in_progress(*kept_name);
    return run_autoloaders(*kept_name);
}

} // namespace calf
