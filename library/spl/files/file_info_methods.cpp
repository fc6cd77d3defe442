// The methods of SplFileInfo.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <optional>

#include "library/core/borrowed_functions.h"
#include "library/spl/files/file_info.h"
#include "library/spl/spl.h"
#include "library/standard/files/arguments.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/thrown_warnings.h"

namespace calf::spl {
namespace {

FileInfo& info_of(This self) {
    return self.object.native<FileInfo>();
}

void construct_info(This self, files::Path path) {
    info_of(self).set_pathname(path.text());
}

StringRef info_extension(This self) {
    return extension_of(info_of(self).filename());
}

Value info_base_name(This self, const String& suffix) {
    return base_name(info_of(self).filename(), suffix);
}

struct StatusQuery {
    std::string_view method;
    std::string_view function;
};

constexpr StatusQuery kStatusQueries[] = {
    {"getPerms", "fileperms"},     {"getInode", "fileinode"},     {"getSize", "filesize"},
    {"getOwner", "fileowner"},     {"getGroup", "filegroup"},     {"getATime", "fileatime"},
    {"getMTime", "filemtime"},     {"getCTime", "filectime"},     {"getType", "filetype"},
    {"isWritable", "is_writable"}, {"isReadable", "is_readable"}, {"isExecutable", "is_executable"},
    {"isFile", "is_file"},         {"isDir", "is_dir"},           {"isLink", "is_link"},
};

Value query_status(Frame& frame, This self) {
    const StatusQuery* query =
        std::ranges::find(kStatusQueries, frame.function->name->view(), &StatusQuery::method);
    const StringRef path = info_of(self).target();
    const WarningsThrown thrown("RuntimeException");
    return borrow(query->function, {path});
}

Value link_target(This self) {
    const StringRef path = info_of(self).target();
    if (path->is_empty()) {
        function_warning("No such file or directory");
        return false;
    }
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlink(path->c_str(), target.data(), target.size());
    if (size < 0)
        throw_new("RuntimeException",
                  fmt::format("Unable to read link {}, error: {}", *path, std::strerror(errno)));
    return std::string_view(target.data(), size);
}

const Class& info_class_argument(This self, std::optional<std::string_view> name, const Class& base) {
    return name ? subclass_argument(*name, 1, base, true) : info_of(self).info_class();
}

ObjectRef file_info(This self, std::optional<std::string_view> class_name) {
    return info_of(self).make_info(info_class_argument(self, class_name, info_of(self).info_class()));
}

Value parent_info(This self, std::optional<std::string_view> class_name) {
    return info_of(self).make_parent_info(
        info_class_argument(self, class_name, builtin_class("SplFileInfo")));
}

void choose_file_class(This self, std::string_view name) {
    info_of(self).set_file_class(subclass_argument(name, 1, builtin_class("SplFileObject")));
}

void choose_info_class(This self, std::string_view name) {
    info_of(self).set_info_class(subclass_argument(name, 1, builtin_class("SplFileInfo")));
}

constexpr Builtin kInfoMethods[] = {
    builtin<construct_info>("__construct(string $filename)"),
    builtin<&FileInfo::directory>("tentative getPath(): string"),
    builtin<&FileInfo::filename>("tentative getFilename(): string"),
    builtin<info_extension>("tentative getExtension(): string"),
    builtin<info_base_name>(R"(tentative getBasename(string $suffix = ""): string)"),
    builtin<&FileInfo::pathname>("tentative getPathname(): string"),
    builtin<query_status>("tentative getPerms(): int|false"),
    builtin<query_status>("tentative getInode(): int|false"),
    builtin<query_status>("tentative getSize(): int|false"),
    builtin<query_status>("tentative getOwner(): int|false"),
    builtin<query_status>("tentative getGroup(): int|false"),
    builtin<query_status>("tentative getATime(): int|false"),
    builtin<query_status>("tentative getMTime(): int|false"),
    builtin<query_status>("tentative getCTime(): int|false"),
    builtin<query_status>("tentative getType(): string|false"),
    builtin<query_status>("tentative isWritable(): bool"),
    builtin<query_status>("tentative isReadable(): bool"),
    builtin<query_status>("tentative isExecutable(): bool"),
    builtin<query_status>("tentative isFile(): bool"),
    builtin<query_status>("tentative isDir(): bool"),
    builtin<query_status>("tentative isLink(): bool"),
    builtin<link_target>("tentative getLinkTarget(): string|false"),
    builtin<&FileInfo::real_path>("tentative getRealPath(): string|false"),
    builtin<file_info>("tentative getFileInfo(?string $class = null): SplFileInfo"),
    builtin<parent_info>("tentative getPathInfo(?string $class = null): ?SplFileInfo"),
    builtin<&FileInfo::open>(
        R"(tentative openFile(string $mode = "r", bool $useIncludePath = false, $context = null): SplFileObject)"),
    builtin<choose_file_class>("tentative setFileClass(string $class = 'SplFileObject'): void"),
    builtin<choose_info_class>("tentative setInfoClass(string $class = 'SplFileInfo'): void"),
    builtin<&FileInfo::pathname>("__toString(): string"),
    builtin<&FileInfo::describe>("tentative __debugInfo(): array"),
    builtin<throw_bad_state>("final _bad_state_ex(): void #[Deprecated(since: '8.2')]"),
};

constexpr BuiltinClass kInfoClasses[] = {
    {.header = "class SplFileInfo implements Stringable",
     .methods = kInfoMethods,
     .native = &kLayoutOf<FileInfo>,
     .flags = BuiltinClass::kNotSerializable},
};

} // namespace

void add_file_info(Library& library) {
    library.add(kInfoClasses);
}

} // namespace calf::spl
