#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <optional>
#include <string>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "runtime/binding/library.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/model/upcalls.h"

namespace calf::files {
namespace {

enum Sorting : int64_t { kAscending, kDescending, kUnsorted };

// What readdir() and its kin work on when they are given no handle.
struct LastDirectory {
    Ref<Stream> stream;
};

Value open_handle(Path path, Context context) {
    const Ref<Stream> stream = open_directory(path, context);
    if (stream) runtime().state<LastDirectory>().stream = stream;
    return or_false(stream);
}

Ref<Stream> directory_argument(const Value& handle) {
    if (!handle.is_set()) {
        deprecated(
            "{}(): Passing null is deprecated, instead the last opened directory stream should be provided",
            running_function_name());
        check_pending();
        const Ref<Stream>& last = runtime().state<LastDirectory>().stream;
        if (!last) throw_type_error("No resource supplied");
        return last;
    }
    if (!handle.is_resource()) {
        throw_argument_type_error(1, "must be of type resource or null, {} given", value_name(handle));
    }
    Stream& stream = stream_argument(handle, 1);
    if (!stream.origin().is_directory) throw_argument_type_error(1, "must be a valid Directory resource");
    return stream;
}

// Of a Directory object.
Ref<Stream> directory_of(This self) {
    constexpr size_t kHandleSlot = 1;
    const Value& handle = self.object.slots()[kHandleSlot];
    if (!handle.is_resource()) throw_error("Internal directory stream has been altered");
    Stream* stream = as_open_stream(handle.as<Resource>());
    if (!stream) {
        throw_type_error("{}(): cannot use Directory resource after it has been closed",
                         running_function_name());
    }
    if (!stream->origin().is_directory) throw_error("Internal directory stream has been altered");
    return *stream;
}

Value next_entry(Stream& directory) {
    return or_false(directory.read_entry());
}

Value rewind_directory(Stream& directory) {
    directory.rewind();
    return {};
}

Value close_directory(Stream& directory) {
    Ref<Stream>& last = runtime().state<LastDirectory>().stream;
    if (last.get() == &directory) last = nullptr;
    directory.close();
    return {};
}

template <Value (*Action)(Stream&)>
Value on_handle(const Value& handle) {
    return Action(*directory_argument(handle));
}

template <Value (*Action)(Stream&)>
Value on_object(This self) {
    return Action(*directory_of(self));
}

Value open_object(Path path, Context context) {
    Value handle = open_handle(path, context);
    if (handle.is_false()) return handle;
    ObjectRef directory = instantiate_builtin("Directory");
    write_property(*directory, *String::make("path"), path.text(), &directory->cls(), true);
    write_property(*directory, *String::make("handle"), std::move(handle), &directory->cls(), true);
    return directory;
}

OrFalse<ArrayRef> list_directory(Path path, int64_t sorting, Context context) {
    if (*path.text() == '\0') throw_argument_value_error(1, "must not be empty");
    context.allows_default = false;
    const Ref<Stream> directory = open_directory(path, context);
    if (!directory) {
        const int error = errno;
        function_warning("(errno {}): {}", error, std::strerror(error));
        return std::nullopt;
    }
    HeapVector<StringRef> names;
    while (StringRef name = directory->read_entry()) {
        names.push_back(std::move(name));
    }
    if (sorting != kUnsorted) {
        std::sort(names.begin(), names.end(),
                  [](const StringRef& left, const StringRef& right) { return left->view() < right->view(); });
    }
    if (sorting != kUnsorted && sorting != kAscending) std::reverse(names.begin(), names.end());
    ArrayRef list = Array::make(names.size());
    for (StringRef& name : names) {
        list->append(std::move(name));
    }
    return list;
}

OrFalse<std::string> current_directory() {
    std::array<char, PATH_MAX> path;
    if (getcwd(path.data(), path.size()) == nullptr) return std::nullopt;
    return path.data();
}

bool change_directory(Path path) {
    forget_file_status();
    if (chdir(path.text()) == 0) return true;
    const int error = errno;
    function_warning("{} (errno {})", std::strerror(error), error);
    return false;
}

constexpr Builtin kDirectoriesFunctions[] = {
    builtin<open_handle>("opendir(string $directory, $context = null)"),
    builtin<open_object>("dir(string $directory, $context = null): Directory|false"),
    builtin<on_handle<next_entry>>("readdir($dir_handle = null): string|false"),
    builtin<on_handle<rewind_directory>>("rewinddir($dir_handle = null): void"),
    builtin<on_handle<close_directory>>("closedir($dir_handle = null): void"),
    builtin<list_directory>("scandir(string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, "
                            "$context = null): array|false"),
    builtin<current_directory>("getcwd(): string|false"),
    builtin<change_directory>("chdir(string $directory): bool"),
};

constexpr Builtin kDirectoryMethods[] = {
    builtin<on_object<close_directory>>("close(): void"),
    builtin<on_object<rewind_directory>>("rewind(): void"),
    builtin<on_object<next_entry>>("read(): string|false"),
};

constexpr BuiltinClass kDirectoriesClasses[] = {
    {.header = "final class Directory",
     .members = "public readonly string $path; public readonly mixed $handle;",
     .methods = kDirectoryMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable |
              BuiltinClass::kNotCloneable,
     .refusal_of_new = "Cannot directly construct Directory, use dir() instead"},
};

constexpr BuiltinConstant kDirectoriesConstants[] = {
    {"DIRECTORY_SEPARATOR", std::string_view("/")},  {"PATH_SEPARATOR", std::string_view(":")},
    {"SCANDIR_SORT_ASCENDING", int64_t{kAscending}}, {"SCANDIR_SORT_DESCENDING", int64_t{kDescending}},
    {"SCANDIR_SORT_NONE", int64_t{kUnsorted}},
};

} // namespace

void add_directory_builtins(Library& library) {
    library.add(kArea, kDirectoriesFunctions);
    library.add(kDirectoriesClasses);
    library.add(kDirectoriesConstants);
}

} // namespace calf::files
