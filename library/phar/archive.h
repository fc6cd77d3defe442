#pragma once

#include <map>
#include <string>
#include <string_view>

#include "runtime/values/string.h"

// Reading archives in PHP's own phar format.
namespace calf::phar {

inline constexpr std::string_view kGzipMark = "\x1f\x8b";

enum Compression : uint32_t { kGzip = 0x1000, kBzip2 = 0x2000, kCompressionBits = 0xF000 };

struct Entry {
    std::string_view stored; // Perhaps compressed.
    std::string_view metadata;
    uint32_t size = 0;
    uint32_t time = 0;
    uint32_t checksum = 0;
    uint32_t flags = 0;
    bool is_directory = false;
};

// A message for the user.
struct Malformed {
    std::string message;
};

// Its views point into its own bytes.
class Archive {
public:
    // Checks the signature. Throws Malformed. `path` names it in messages.
    Archive(std::string path, std::string bytes);
    Archive(const Archive&) = delete;

    // With its checksum checked. Throws Malformed.
    StringRef contents_of(const std::string& name) const;
    // Null if there is none. The root is "".
    const Entry* find(const std::string& name) const;

    const std::string path;
    std::string alias;
    std::string_view stub;
    std::string_view metadata; // Still serialized.
    std::string_view signature;
    std::string_view signature_name; // Empty if it has none.
    std::string version;
    bool is_gzipped = false;
    // By their paths, with no slash at either end. The directories that those imply are among them.
    std::map<std::string, Entry> entries;

private:
    [[noreturn]] void fail(std::string_view reason) const;
    // Gives the bytes before it.
    std::string_view check_signature(std::string_view whole);
    void read_entries(std::string_view manifest, uint32_t count, std::string_view data);

    std::string bytes_;
};

// Without ".", "..", and slashes that are doubled or at an end. It never leaves the root.
std::string normal_path(std::string_view path);

} // namespace calf::phar
