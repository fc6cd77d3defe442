// The classes Phar and PharFileInfo, as far as they read.
#include <algorithm>

#include "library/core/borrowed_functions.h"
#include "library/phar/registry.h"
#include "library/spl/files/directory_walk.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/loading/includes.h"

namespace calf {
namespace phar {
namespace {

constexpr int64_t kPharFormat = 1;
constexpr uint32_t kPermissionBits = 0777;

template <typename Work>
auto throwing_as(std::string_view class_name, Work work) {
    try {
        return work();
    } catch (const Malformed& malformed) {
        throw_new(class_name, malformed.message);
    }
}

Value unserialize_metadata(std::string_view text, const Array& options) {
    return text.empty() ? Value() : borrow("unserialize", {text, options});
}

// The state of a PharFileInfo.
class EntryInfo final : public spl::FileInfo {
public:
    void construct(files::Path url) {
        const std::string_view text = url.text();
        const std::optional<Place> place = throwing_as(
            "RuntimeException", [&] { return text.starts_with(kScheme) ? find_place(text) : std::nullopt; });
        if (!place || place->archive->find(place->name) == nullptr)
            throw_new("RuntimeException", fmt::format("Cannot access phar file entry '{}'", text));
        place_ = *place;
        set_pathname(text);
    }

    StringRef contents() const {
        if (entry().is_directory) {
            throw_new("BadMethodCallException",
                      fmt::format(R"(Phar error: Cannot retrieve contents, "{}" in phar "{}" is a directory)",
                                  place_.name, place_.archive->path));
        }
        return throwing_as("BadMethodCallException",
                           [&] { return place_.archive->contents_of(place_.name); });
    }

    int64_t compressed_size() const { return static_cast<int64_t>(entry().stored.size()); }
    int64_t checksum() const { return entry().checksum; }
    bool has_metadata() const { return !entry().metadata.empty(); }
    Value metadata(const Array& options) const { return unserialize_metadata(entry().metadata, options); }
    bool is_compressed(std::optional<int64_t> kind) const {
        return (entry().flags & kind.value_or(kCompressionBits) & kCompressionBits) != 0;
    }

private:
    const Entry& entry() const {
        if (place_.archive == nullptr)
            throw_new("BadMethodCallException", "Cannot call method on an uninitialized PharFileInfo object");
        return *place_.archive->find(place_.name);
    }

    Place place_;
};

// The state of a Phar, which walks a directory of its archive.
class ArchiveWalk final : public spl::DirectoryWalk {
public:
    ArchiveWalk() = default;
    ArchiveWalk(const ArchiveWalk&) = delete;

    void construct(files::Path path, int64_t walk_flags, const String* alias) {
        const std::string_view text = path.text();
        const Place place = throwing_as("UnexpectedValueException", [&] {
            const std::optional<Place> found = find_place(
                text.starts_with(kScheme) ? std::string(text) : fmt::format("{}{}", kScheme, text));
            if (!found)
                throw Malformed{fmt::format(
                    R"(creating archive "{}" disabled by the php.ini setting phar.readonly)", text)};
            if (alias != nullptr) add_alias(*found->archive, std::string(*alias));
            return *found;
        });
        archive_ = place.archive;
        open_directory(place.url(), walk_flags);
        set_info_class(builtin_class("PharFileInfo"));
    }

    int64_t count(int64_t /*mode*/) const {
        return std::ranges::count_if(archive().entries, [](const auto& each) {
            return !each.second.is_directory && !each.first.starts_with(".phar/");
        });
    }

    Value alias() const { return archive().alias.empty() ? Value() : Value(archive().alias); }
    std::string path() const { return archive().path; }
    std::string_view stub() const { return archive().stub; }
    std::string version() const { return archive().version; }
    bool has_metadata() const { return !archive().metadata.empty(); }
    Value metadata(const Array& options) const { return unserialize_metadata(archive().metadata, options); }
    Value compression() const { return archive().is_gzipped ? Value(int64_t{kGzip}) : Value(false); }

    Value signature() const {
        if (archive().signature_name.empty()) return false;
        ArrayRef facts = Array::make_hash(2);
        facts->set("hash", borrow("strtoupper", {to_hex(archive().signature)}));
        facts->set("hash_type", archive().signature_name);
        return facts;
    }

    bool has_entry(const Value& name) const {
        return archive().find(normal_path(*to_string(name))) != nullptr;
    }

    ObjectRef entry_info(const Value& name) const {
        if (!has_entry(name))
            throw_new("BadMethodCallException", fmt::format("Entry {} does not exist", *to_string(name)));
        return spl::construct_instance(info_class(), Place{archive_, normal_path(*to_string(name))}.url());
    }

    bool extract_to(files::Path directory, const Value& names, bool overwrites) const {
        if (*directory.text() == '\0')
            throw_new("InvalidArgumentException",
                      "Invalid argument, extraction path must be non-zero length");
        const ArrayRef wanted = names.is_array() ? ArrayRef(names.as_array()) : Array::list_of({names});
        for (const auto [key, given] : *wanted) {
            const std::string root = normal_path(*to_string(given));
            if (archive().find(root) == nullptr) {
                throw_new(
                    "PharException",
                    fmt::format(
                        R"(Phar Error: attempted to extract non-existent file or directory "{}" from phar "{}")",
                        root, archive_->path));
            }
            for (const auto& [name, entry] : archive_->entries) {
                if (root.empty() || name == root || name.starts_with(root + "/"))
                    extract(name, directory.text(), overwrites);
            }
        }
        return true;
    }

private:
    const Archive& archive() const {
        if (archive_ == nullptr)
            throw_new("BadMethodCallException", "Cannot call method on an uninitialized Phar object");
        return *archive_;
    }

    // A name has no "..", so nothing lands outside the directory.
    void extract(const std::string& name, std::string_view directory, bool overwrites) const {
        const Entry& entry = *archive_->find(name);
        const std::string target = fmt::format("{}/{}", directory, name);
        const auto refuse = [&](std::string_view reason) {
            throw_new("PharException",
                      fmt::format(R"(Extraction from phar "{}" failed: Cannot extract "{}" to "{}", {})",
                                  archive_->path, name, target, reason));
        };
        const std::string folder = entry.is_directory ? target : target.substr(0, target.rfind('/'));
        if (!files::path_status(folder.c_str(), files::kQuietly) &&
            !borrow("mkdir", {folder, kPermissionBits, true}).is_true())
            refuse("could not create directory");
        if (entry.is_directory) return;
        if (!overwrites && files::path_status(target.c_str(), files::kQuietly)) refuse("path already exists");
        const StringRef contents = throwing_as("PharException", [&] { return archive_->contents_of(name); });
        if (borrow("file_put_contents", {target, contents}).is_false()) refuse("could not open for writing");
        borrow("chmod", {target, entry.flags & kPermissionBits});
    }

    const Archive* archive_ = nullptr;
};

[[noreturn]] void refuse_to_write() {
    throw_new("BadMethodCallException", "Write operations disabled by the php.ini setting phar.readonly");
}

void set_entry(const Value& /*name*/, const Value& /*value*/) {
    refuse_to_write();
}

void unset_entry(const Value& /*name*/) {
    refuse_to_write();
}

bool can_write() {
    return false;
}

bool is_format(int64_t format) {
    return format == kPharFormat;
}

bool can_compress(int64_t compression) {
    return compression != kBzip2;
}

std::string_view api_version() {
    return "1.1.1";
}

ArrayRef supported_compression() {
    return Array::list_of({"GZ"});
}

ArrayRef supported_signatures() {
    return Array::list_of({"MD5", "SHA-1", "SHA-256", "SHA-512"});
}

bool is_valid_name(files::Path path, bool is_executable) {
    const std::string_view name =
        std::string_view(path.text()).substr(std::string_view(path.text()).rfind('/') + 1);
    const bool says_phar = name.ends_with(".phar") || name.find(".phar.") != std::string_view::npos;
    return is_executable ? says_phar : !says_phar && name.find('.', 1) != std::string_view::npos;
}

bool load_phar(files::Path path, const String* alias) {
    return throwing_as("PharException", [&] {
        const Archive& archive = open_archive(path.local());
        if (alias != nullptr && !alias->is_empty()) add_alias(archive, std::string(*alias));
        return true;
    });
}

bool map_phar(const String* alias, int64_t /*offset*/) {
    return load_phar(files::Path(std::string(current_location().file).c_str()), alias);
}

// With no request to serve, it only opens the archive.
void web_phar(const String* alias, const String* /*index*/, const String* /*not_found*/,
              const Array& /*types*/, const std::optional<Callable>& /*rewrite*/) {
    map_phar(alias, 0);
}

std::string running(bool as_url) {
    const std::string_view file = current_location().file;
    const std::optional<Place> place = throwing_as(
        "PharException", [&] { return file.starts_with(kScheme) ? find_place(file) : std::nullopt; });
    return place ? fmt::format("{}{}", as_url ? kScheme : "", place->archive->path) : "";
}

std::string_view stub_if_gzipped(std::string_view source, std::string_view path) {
    if (!source.starts_with(kGzipMark) || path.find(".phar") == std::string_view::npos) return source;
    return throwing_as("PharException", [&] { return open_archive(std::string(path)).stub; });
}

constexpr Builtin kMethods[] = {
    builtin<&ArchiveWalk::construct>(
        "__construct(string $filename, int $flags = 12288, ?string $alias = null)"),
    builtin<&ArchiveWalk::count>("tentative count(int $mode = COUNT_NORMAL): int"),
    builtin<&ArchiveWalk::extract_to>("tentative extractTo(string $directory, array|string|null $files = "
                                      "null, bool $overwrite = false): bool"),
    builtin<&ArchiveWalk::alias>("tentative getAlias(): ?string"),
    builtin<&ArchiveWalk::path>("tentative getPath(): string"),
    builtin<&ArchiveWalk::metadata>("tentative getMetadata(array $unserializeOptions = []): mixed"),
    builtin<&ArchiveWalk::signature>("tentative getSignature(): array|false"),
    builtin<&ArchiveWalk::stub>("tentative getStub(): string"),
    builtin<&ArchiveWalk::version>("tentative getVersion(): string"),
    builtin<&ArchiveWalk::has_metadata>("tentative hasMetadata(): bool"),
    builtin<&ArchiveWalk::compression>("tentative isCompressed(): int|false"),
    builtin<is_format>("tentative isFileFormat(int $format): bool"),
    builtin<can_write>("tentative isWritable(): bool"),
    builtin<&ArchiveWalk::has_entry>("tentative offsetExists($localName): bool"),
    builtin<&ArchiveWalk::entry_info>("tentative offsetGet($localName): SplFileInfo"),
    builtin<set_entry>("tentative offsetSet($localName, $value): void"),
    builtin<unset_entry>("tentative offsetUnset($localName): void"),
    builtin<api_version>("final static apiVersion(): string"),
    builtin<can_compress>("final static canCompress(int $compression = 0): bool"),
    builtin<can_write>("final static canWrite(): bool"),
    builtin<supported_compression>("final static getSupportedCompression(): array"),
    builtin<supported_signatures>("final static getSupportedSignatures(): array"),
    builtin<intercept_relative_paths>("final static interceptFileFuncs(): void"),
    builtin<is_valid_name>(
        "final static isValidPharFilename(string $filename, bool $executable = true): bool"),
    builtin<load_phar>("final static loadPhar(string $filename, ?string $alias = null): bool"),
    builtin<map_phar>("final static mapPhar(?string $alias = null, int $offset = 0): bool"),
    builtin<running>("final static running(bool $returnPhar = true): string"),
    builtin<web_phar>(
        "final static webPhar(?string $alias = null, ?string $index = null, "
        "?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void"),
};

constexpr Builtin kEntryMethods[] = {
    builtin<&EntryInfo::construct>("__construct(string $filename)"),
    builtin<&EntryInfo::compressed_size>("tentative getCompressedSize(): int"),
    builtin<&EntryInfo::checksum>("tentative getCRC32(): int"),
    builtin<&EntryInfo::contents>("tentative getContent(): string"),
    builtin<&EntryInfo::metadata>("tentative getMetadata(array $unserializeOptions = []): mixed"),
    builtin<&EntryInfo::has_metadata>("tentative hasMetadata(): bool"),
    builtin<&EntryInfo::is_compressed>("tentative isCompressed(?int $compression = null): bool"),
};

constexpr BuiltinClass kClasses[] = {
    {.header = "class PharException extends Exception"},
    {.header = "class Phar extends RecursiveDirectoryIterator implements Countable, ArrayAccess",
     .members =
         "const BZ2 = 8192; const GZ = 4096; const NONE = 0; const PHAR = 1; const TAR = 2; const ZIP = 3; "
         "const COMPRESSED = 61440; const MD5 = 1; const SHA1 = 2; const SHA256 = 3; const SHA512 = 4; "
         "const OPENSSL = 16; const OPENSSL_SHA256 = 17; const OPENSSL_SHA512 = 18;",
     .methods = kMethods,
     .native = &kLayoutOf<ArchiveWalk>},
    {.header = "class PharFileInfo extends SplFileInfo",
     .methods = kEntryMethods,
     .native = &kLayoutOf<EntryInfo>},
};

} // namespace
} // namespace phar

void add_phar_builtins(Library& library) {
    library.add(phar::kClasses);
    files::register_wrapper("phar", phar::make_wrapper);
    set_script_unpacker(phar::stub_if_gzipped);
}

} // namespace calf
