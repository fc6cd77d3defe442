#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/values/array.h"

// Where a stream's bytes come from and go to. A device has no buffer.
namespace calf::files {

using FileStatus = struct stat;

// PHP's STREAM_OPTION_* constants.
enum class StreamOption : uint8_t { Blocking = 1, ReadBuffer = 2, WriteBuffer = 3, ReadTimeout = 4 };
// PHP's STREAM_CAST_* constants.
enum class DescriptorUse : uint8_t { Any = 0, Select = 3 };

// It lives as long as its stream, but gets no call that moves bytes after finish().
class Device {
public:
    struct Reading {
        size_t count = 0;
        bool reached_end = false;
        int error = 0;           // An errno, for PHP's notice.
        bool has_failed = false; // Implied by an errno.
    };
    struct Writing {
        size_t count = 0;
        bool has_failed = false;
        int error = 0; // An errno, if the system gave one.
    };

    virtual ~Device() = default;

    // As stream_get_meta_data() names it.
    virtual std::string_view type_name() const = 0;
    virtual Reading read(std::span<char> buffer) = 0;
    virtual Writing write(std::string_view bytes) = 0;
    virtual bool flush() { return true; }
    // Called once, however the stream ends. It may run PHP code.
    virtual void finish() {}
    // Comes before finish() if the script itself closes the stream, which even ends a standard stream.
    virtual void close() {}

    virtual bool is_seekable() const { return false; }
    // The new position, or nothing if the seek failed.
    virtual std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) { return std::nullopt; }
    // For feof(), when no read has met the end yet.
    virtual bool has_ended() { return false; }
    // Whether a read that has some bytes already should ask for more.
    virtual bool has_more() { return true; }
    virtual bool is_in_memory() const { return false; }
    // Whether PHP code sees each transfer, so that their number and sizes must be PHP's.
    virtual bool is_scripted() const { return false; }

    virtual std::optional<FileStatus> status() { return std::nullopt; }
    virtual bool can_truncate() { return false; }
    virtual bool truncate(size_t /*size*/) { return false; }
    virtual bool can_lock() { return descriptor() >= 0; }
    // As flock(2), errno included.
    virtual bool lock(int operation);
    // Nothing if the device has no such option.
    virtual std::optional<bool> set_option(StreamOption /*option*/, int64_t /*value*/, int64_t /*detail*/) {
        return std::nullopt;
    }
    // Adds its own part of stream_get_meta_data(), or else declines.
    virtual bool describe(Array& /*facts*/) { return false; }
    // The object of a user's wrapper.
    virtual Value wrapper_data() const { return {}; }

    // -1 if there is none.
    virtual int descriptor() const { return -1; }
    // The same, or that of a stream that stands behind the device.
    virtual int borrowed_descriptor() { return descriptor(); }
    // The same, but the device may make one, and warns if it should have had one.
    virtual int descriptor_for(DescriptorUse /*use*/) { return descriptor(); }

    // A directory's next name. Null at its end.
    virtual StringRef read_entry() { return nullptr; }
};

// With PHP's notice, for a device that can never be written to.
Device::Writing refuse_write();

enum class Ownership : uint8_t { Owned, Borrowed };

// A file, a pipe or a terminal. What `echo` has pending goes out before each transfer: it may be bound for
// the same file, or be the prompt for what is read.
class FileDevice : public Device {
public:
    explicit FileDevice(int descriptor, Ownership ownership = Ownership::Owned)
        : descriptor_(descriptor), ownership_(ownership) {}
    FileDevice(const FileDevice&) = delete;
    ~FileDevice() override { release_descriptor(); }

    std::string_view type_name() const override { return "STDIO"; }
    Reading read(std::span<char> buffer) override;
    Writing write(std::string_view bytes) override;
    void finish() override { release_descriptor(); }
    void close() override;
    bool is_seekable() const override;
    std::optional<int64_t> seek(int64_t offset, int whence) override;
    std::optional<FileStatus> status() override;
    bool can_truncate() override { return true; }
    bool truncate(size_t size) override;
    std::optional<bool> set_option(StreamOption option, int64_t value, int64_t detail) override;
    int descriptor() const override { return descriptor_; }

private:
    void release_descriptor();

    int descriptor_;
    Ownership ownership_;
    mutable std::optional<bool> is_seekable_;
};

// It gives names, and no bytes. A seek rewinds it.
class DirectoryDevice : public Device {
public:
    Reading read(std::span<char> /*buffer*/) override { return {.has_failed = true}; }
    Writing write(std::string_view /*bytes*/) override { return refuse_write(); }
    bool is_seekable() const override { return true; }
};

// What glob:// opens.
class GlobDevice : public DirectoryDevice {
public:
    virtual size_t match_count() const = 0;
    // The folder of the entry that was read last, with no final slash.
    virtual std::string_view folder() const = 0;
};

enum class MemoryAccess : uint8_t { ReadOnly, ReadWrite, Append };

std::unique_ptr<Device> make_file_device(int descriptor, Ownership ownership = Ownership::Owned);
// One end of a socket pair.
std::unique_ptr<Device> make_socket_device(int descriptor);
// Removes the file when it is done.
std::unique_ptr<Device> make_scratch_file_device(int descriptor, std::string path);
std::unique_ptr<Device> make_memory_device(MemoryAccess access);
// In memory until it holds `memory_limit` bytes, and then in a scratch file.
std::unique_ptr<Device> make_temp_device(MemoryAccess access, size_t memory_limit);
// The contents of a data: URL, and the facts that the URL gives about them.
std::unique_ptr<Device> make_data_device(std::string_view contents, ArrayRef facts);
// The body of a request, which a command does not have.
std::unique_ptr<Device> make_input_device();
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
