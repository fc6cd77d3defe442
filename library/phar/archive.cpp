#include "library/phar/archive.h"

#include <fmt/format.h>

#include <algorithm>

#include "library/hash/digests.h"
#include "library/zlib/codec.h"
#include "runtime/values/string_builder.h"

namespace calf::phar {
namespace {

constexpr std::string_view kHalt = "__HALT_COMPILER();";
constexpr std::string_view kSignatureMark = "GBMB";
constexpr uint32_t kIsSigned = 0x10000;
constexpr uint32_t kDirectoryPermissions = 0777;
constexpr size_t kLongestName = 4096;

struct Truncated {};

// Numbers are little-endian, and a text follows its size.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(size_t size) {
        if (size > rest_.size()) throw Truncated{};
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    uint32_t number() {
        uint32_t value = 0;
        int shift = 0;
        for (const char byte : take(4)) {
            value |= uint32_t{static_cast<uint8_t>(byte)} << std::exchange(shift, shift + 8);
        }
        return value;
    }
    std::string_view text() { return take(number()); }
    bool accept(std::string_view prefix) { return rest_.starts_with(prefix) && !take(prefix.size()).empty(); }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

struct SignatureKind {
    uint32_t number;
    std::string_view name;
    const nettle_hash* hash;
};

constexpr SignatureKind kSignatureKinds[] = {{1, "MD5", &nettle_md5},
                                             {2, "SHA-1", &nettle_sha1},
                                             {3, "SHA-256", &nettle_sha256},
                                             {4, "SHA-512", &nettle_sha512}};

// Null if it is not whole, or goes on past the limit.
StringRef expand(std::string_view compressed, int encoding, size_t limit) {
    zlib::Codec codec(zlib::Codec::kExpand, {.window = encoding});
    StringBuilder plain;
    return codec.run(compressed, Z_FINISH, plain, limit) == Z_STREAM_END ? plain.take() : nullptr;
}

} // namespace

std::string normal_path(std::string_view path) {
    std::string normal;
    for (size_t start = 0; start < path.size();) {
        const size_t end = std::min(path.find('/', start), path.size());
        const std::string_view part = path.substr(start, end - start);
        if (part == "..") {
            normal.resize(normal.find('/') == std::string::npos ? 0 : normal.rfind('/'));
        } else if (!part.empty() && part != ".") {
            normal.append(normal.empty() ? "" : "/").append(part);
        }
        start = end + 1;
    }
    return normal;
}

Archive::Archive(std::string file, std::string bytes) : path(std::move(file)), bytes_(std::move(bytes)) {
    is_gzipped = bytes_.starts_with(kGzipMark);
    if (is_gzipped) {
        const StringRef plain = expand(bytes_, zlib::kGzip, SIZE_MAX);
        if (!plain) throw Malformed{fmt::format(R"(unable to decompress gzipped phar archive "{}")", path)};
        bytes_ = plain->view();
    }
    const std::string_view whole = bytes_;
    const size_t halt = whole.find(kHalt);
    if (halt == std::string_view::npos) fail("__HALT_COMPILER(); not found");
    try {
        Cursor cursor(whole.substr(halt + kHalt.size()));
        if (cursor.accept(" ?>") || cursor.accept("\n?>"))
            cursor.accept(cursor.rest().starts_with('\r') ? "\r\n" : "\n");
        stub = whole.substr(0, whole.size() - cursor.rest().size());
        Cursor manifest(cursor.text());
        const uint32_t count = manifest.number();
        const std::string_view digits = manifest.take(2);
        version = fmt::format("{}.{}.{}", digits[0] >> 4 & 15, digits[0] & 15, digits[1] >> 4 & 15);
        if (!version.starts_with("1."))
            throw Malformed{
                fmt::format(R"(phar "{}" is API version {}, and cannot be processed)", path, version)};
        const size_t data_start = whole.size() - cursor.rest().size();
        const std::string_view signed_part =
            (manifest.number() & kIsSigned) != 0 ? check_signature(whole) : whole;
        if (signed_part.size() < data_start) throw Truncated{};
        alias = manifest.text();
        metadata = manifest.text();
        read_entries(manifest.rest(), count, signed_part.substr(data_start));
    } catch (const Truncated&) {
        fail("truncated manifest");
    }
}

void Archive::fail(std::string_view reason) const {
    throw Malformed{fmt::format(R"(internal corruption of phar "{}" ({}))", path, reason)};
}

std::string_view Archive::check_signature(std::string_view whole) {
    constexpr size_t kTrailerSize = 8;
    const Malformed broken{fmt::format(R"(phar "{}" has a broken signature)", path)};
    if (!whole.ends_with(kSignatureMark)) throw Malformed(broken);
    const uint32_t number = Cursor(whole.substr(whole.size() - kTrailerSize)).number();
    whole.remove_suffix(kTrailerSize);
    for (const SignatureKind& kind : kSignatureKinds) {
        if (kind.number != number) continue;
        if (whole.size() < kind.hash->digest_size) throw Malformed(broken);
        signature = whole.substr(whole.size() - kind.hash->digest_size);
        signature_name = kind.name;
        whole.remove_suffix(signature.size());
        if (Digest(*kind.hash).update(whole).finish()->view() == signature) return whole;
        std::string plain_name(kind.name);
        std::erase(plain_name, '-');
        throw Malformed{fmt::format(R"(phar "{}" {} signature could not be verified: broken signature)", path,
                                    plain_name)};
    }
    throw Malformed{fmt::format(R"(phar "{}" has a broken or unsupported signature)", path)};
}

void Archive::read_entries(std::string_view manifest_bytes, uint32_t count, std::string_view data_bytes) {
    Cursor manifest(manifest_bytes);
    Cursor data(data_bytes);
    entries[""] = {.flags = kDirectoryPermissions, .is_directory = true};
    for (; count > 0; --count) {
        const std::string_view given_name = manifest.text();
        const std::string name = normal_path(given_name);
        if (name.empty() || name.size() > kLongestName || name.find('\0') != std::string::npos)
            fail("bad file name");
        Entry entry{.is_directory = given_name.ends_with('/')};
        entry.size = manifest.number();
        entry.time = manifest.number();
        entry.stored = data.take(manifest.number());
        entry.checksum = manifest.number();
        entry.flags = manifest.number();
        entry.metadata = manifest.text();
        entries[name] = entry;
        const Entry directory{.time = entry.time, .flags = kDirectoryPermissions, .is_directory = true};
        for (size_t end = name.rfind('/'); end != std::string::npos; end = name.rfind('/', end - 1)) {
            if (!entries.try_emplace(name.substr(0, end), directory).second) break;
        }
        heap().check_room(entries.size() * (sizeof(Entry) + name.size()));
    }
}

const Entry* Archive::find(const std::string& name) const {
    const auto found = entries.find(name);
    return found != entries.end() ? &found->second : nullptr;
}

StringRef Archive::contents_of(const std::string& name) const {
    const Entry& entry = entries.at(name);
    const uint32_t compression = entry.flags & kCompressionBits;
    if (compression != 0 && compression != kGzip)
        throw Malformed{
            fmt::format(R"(bz2 extension is required for bzip2 compressed .phar file "{}")", path)};
    const StringRef contents = compression == kGzip ? expand(entry.stored, zlib::kRaw, size_t{entry.size} + 1)
                                                    : String::make(entry.stored);
    if (!contents || contents->size() != entry.size)
        fail(fmt::format(R"(actual filesize mismatch on file "{}")", name));
    if (crc32_z(0, reinterpret_cast<const Bytef*>(contents->data()), contents->size()) != entry.checksum)
        fail(fmt::format(R"(crc32 mismatch on file "{}")", name));
    return contents;
}

} // namespace calf::phar
