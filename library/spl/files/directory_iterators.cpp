// The methods of DirectoryIterator, FilesystemIterator, RecursiveDirectoryIterator and GlobIterator.

#include <string>

#include "library/spl/files/directory_walk.h"
#include "library/spl/spl.h"
#include "library/standard/files/arguments.h"

namespace calf::spl {
namespace {

constexpr NativeLayout kDirectoryLayout = [] {
    NativeLayout layout = kLayoutOf<DirectoryWalk>;
    layout.finish_clone = [](Object& copy, Object& /*original*/) { copy.native<DirectoryWalk>().reopen(); };
    return layout;
}();

class GlobWalk final : public DirectoryWalk {
public:
    GlobWalk() = default;
    GlobWalk(const GlobWalk&) = delete;

    void construct(files::Path pattern, int64_t flags) {
        constexpr std::string_view kGlobScheme = "glob://";
        const std::string text = pattern.text();
        open_directory(text.empty() || text.starts_with(kGlobScheme) ? text : std::string(kGlobScheme) + text,
                       flags);
    }

    void check_method_call() override {
        if (!is_open()) throw_bad_state();
    }
};

DirectoryWalk& walk_of(This self) {
    return self.object.native<DirectoryWalk>();
}

void construct_directory(This self, files::Path path) {
    walk_of(self).open_directory(path.text(), DirectoryWalk::kCurrentAsSelf);
}

void construct_with_flags(This self, files::Path path, int64_t flags) {
    walk_of(self).open_directory(path.text(), flags);
}

StringRef entry_extension(This self) {
    return extension_of(walk_of(self).entry());
}

Value entry_base_name(This self, const String& suffix) {
    return base_name(walk_of(self).entry(), suffix);
}

bool has_entry(This self) {
    return !walk_of(self).entry()->is_empty();
}

void rewind_if_open(This self) {
    if (walk_of(self).is_open()) walk_of(self).rewind();
}

ObjectRef itself(This self) {
    walk_of(self).check_open();
    return self.object;
}

constexpr Builtin kDirectoryMethods[] = {
    builtin<construct_directory>("__construct(string $directory)"),
    builtin<&DirectoryWalk::entry>("tentative getFilename(): string"),
    builtin<entry_extension>("tentative getExtension(): string"),
    builtin<entry_base_name>(R"(tentative getBasename(string $suffix = ""): string)"),
    builtin<&DirectoryWalk::is_dot>("tentative isDot(): bool"),
    builtin<&DirectoryWalk::rewind>("tentative rewind(): void"),
    builtin<has_entry>("tentative valid(): bool"),
    builtin<&DirectoryWalk::index>("tentative key(): mixed"),
    builtin<itself>("tentative current(): mixed"),
    builtin<&DirectoryWalk::next>("tentative next(): void"),
    builtin<&DirectoryWalk::seek>("tentative seek(int $offset): void"),
    builtin<&DirectoryWalk::entry>("__toString(): string"),
};

constexpr Builtin kFilesystemMethods[] = {
    builtin<construct_with_flags>(
        "__construct(string $directory, int $flags = FilesystemIterator::KEY_AS_PATHNAME | "
        "FilesystemIterator::CURRENT_AS_FILEINFO | FilesystemIterator::SKIP_DOTS)"),
    builtin<rewind_if_open>("tentative rewind(): void"),
    builtin<&DirectoryWalk::key>("tentative key(): string"),
    builtin<&DirectoryWalk::current>("tentative current(): SplFileInfo|FilesystemIterator|string"),
    builtin<&DirectoryWalk::flags>("tentative getFlags(): int"),
    builtin<&DirectoryWalk::set_flags>("tentative setFlags(int $flags): void"),
};

constexpr Builtin kRecursiveDirectoryMethods[] = {
    builtin<construct_with_flags>("__construct(string $directory, int $flags = 0)"),
    builtin<&DirectoryWalk::has_children>("tentative hasChildren(bool $allowLinks = false): bool"),
    builtin<&DirectoryWalk::children>("tentative getChildren(): RecursiveDirectoryIterator"),
    builtin<&DirectoryWalk::sub_path>("tentative getSubPath(): string"),
    builtin<&DirectoryWalk::sub_pathname>("tentative getSubPathname(): string"),
};

constexpr Builtin kGlobMethods[] = {
    builtin<&GlobWalk::construct>("__construct(string $pattern, int $flags = 0)"),
    builtin<&DirectoryWalk::match_count>("tentative count(): int"),
};

constexpr std::string_view kFilesystemConstants =
    "const CURRENT_MODE_MASK = 240; const CURRENT_AS_PATHNAME = 32; const CURRENT_AS_FILEINFO = 0; "
    "const CURRENT_AS_SELF = 16; const KEY_MODE_MASK = 3840; const KEY_AS_PATHNAME = 0; "
    "const FOLLOW_SYMLINKS = 16384; const KEY_AS_FILENAME = 256; const NEW_CURRENT_AND_KEY = 256; "
    "const OTHER_MODE_MASK = 28672; const SKIP_DOTS = 4096; const UNIX_PATHS = 8192;";

constexpr BuiltinClass kDirectoryClasses[] = {
    {.header = "class DirectoryIterator extends SplFileInfo implements SeekableIterator",
     .methods = kDirectoryMethods,
     .native = &kDirectoryLayout},
    {.header = "class FilesystemIterator extends DirectoryIterator",
     .members = kFilesystemConstants,
     .methods = kFilesystemMethods},
    {.header = "class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator",
     .methods = kRecursiveDirectoryMethods},
    {.header = "class GlobIterator extends FilesystemIterator implements Countable",
     .methods = kGlobMethods,
     .native = &kLayoutOf<GlobWalk>},
};

} // namespace

void add_directory_iterators(Library& library) {
    library.add(kDirectoryClasses);
}

} // namespace calf::spl
