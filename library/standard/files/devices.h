#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Where a stream's bytes come from and go to. A device has no buffer.
namespace calf::files {

class Device {
public:
    struct Reading {
        size_t count = 0;
        bool reached_end = false;
        int error = 0; // An errno.
    };
    struct Writing {
        size_t count = 0;
        bool has_failed = false;
        int error = 0; // An errno, if the system gave one.
    };

    virtual ~Device() = default;

    virtual Reading read(std::span<char> buffer) = 0;
    virtual Writing write(std::string_view bytes) = 0;
    virtual bool is_seekable() const { return false; }
    // The new position, or nothing if the seek failed.
    virtual std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) { return std::nullopt; }
    virtual bool is_in_memory() const { return false; }
    // Nothing if this kind of device has no size.
    virtual std::optional<bool> truncate(size_t /*size*/) { return std::nullopt; }
    virtual std::optional<size_t> size() const { return std::nullopt; }
    // -1 if there is none.
    virtual int descriptor() const { return -1; }
    // For fclose(), which even ends a standard stream.
    virtual void close() {}
    // As stream_get_meta_data() names it.
    virtual std::string_view type_name() const = 0;
};

enum class Ownership : uint8_t { Owned, Borrowed };
enum class MemoryAccess : uint8_t { ReadOnly, ReadWrite, Append };

std::unique_ptr<Device> make_file_device(int descriptor, Ownership ownership = Ownership::Owned);
// Removes the file when it is done.
std::unique_ptr<Device> make_scratch_file_device(int descriptor, std::string path);
std::unique_ptr<Device> make_memory_device(MemoryAccess access);
// In memory until it holds `memory_limit` bytes, and then in a scratch file.
std::unique_ptr<Device> make_temp_device(MemoryAccess access, size_t memory_limit);
// Writes as `echo` does.
std::unique_ptr<Device> make_output_device();

struct ScratchFile {
    int descriptor = -1;
    std::string path;
};
std::string temporary_directory();
// A new, empty file whose name starts with `prefix`.
std::optional<ScratchFile> create_scratch_file(std::string_view directory, std::string_view prefix);

} // namespace calf::files
