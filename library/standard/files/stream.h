#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "library/standard/files/devices.h"
#include "runtime/values/internal_cell.h"

namespace calf::files {

// How a stream was opened, as stream_get_meta_data() tells it.
struct StreamOrigin {
    std::string uri;
    std::string mode;
    bool is_plain_file = true; // Or else php://.
};

// PHP's stream resource: a device, a position and a read buffer. Writes are not buffered.
//
// A failed transfer raises PHP's notice, whose handler may close the stream. So each operation ends at its
// first failure, and a closed stream reads and writes nothing.
class Stream final : public Resource {
public:
    static constexpr size_t kNoLimit = SIZE_MAX;

    Stream(int64_t resource_id, std::unique_ptr<Device> device, StreamOrigin origin);

    bool is_closed() const override { return device_ == nullptr; }
    std::string_view kind() const override { return is_closed() ? "Unknown" : "stream"; }
    void close();

    Device& device() const { return *device_; }
    const StreamOrigin& origin() const { return origin_; }
    size_t buffered_size() const { return end_ - start_; }
    // True once a read has met the end and nothing is left in the buffer.
    bool at_end() const { return reached_end_ && start_ == end_; }

    // As fread(): a pipe or terminal gives what it has. Null if the read failed.
    StringRef read(size_t limit);
    // Reads until the end or the limit.
    StringRef read_all(size_t limit = kNoLimit);
    // Up to and including the next `ending`, or to the end or the limit. Null if nothing is left.
    StringRef read_line(size_t limit = kNoLimit, std::string_view ending = "\n");
    // How many bytes were written, or nothing if none could be.
    std::optional<size_t> write(std::string_view bytes);

    // Nothing if that is unknown.
    std::optional<int64_t> position() const;
    bool seek(int64_t offset, int whence);

private:
    std::string_view buffered() const { return {buffer_.data() + start_, buffered_size()}; }
    std::string_view consume(size_t count);
    // These give the number of bytes that they got, or nothing on failure.
    std::optional<size_t> read_device(std::span<char> destination);
    std::optional<size_t> fill_buffer();
    StringRef read_until(size_t limit, bool is_patient);
    void discard_buffer();
    bool skip(size_t count);

    std::unique_ptr<Device> device_;
    StreamOrigin origin_;
    std::string buffer_;
    size_t start_ = 0; // The unread part of the buffer.
    size_t end_ = 0;
    int64_t position_ = 0; // As the script sees it; negative if unknown.
    bool reached_end_ = false;
};

// Copies until the end of `source` or the limit. Nothing if a write failed.
std::optional<size_t> copy_stream(Stream& source, Stream& destination, size_t limit = Stream::kNoLimit);
// Echoes the rest of the stream, and gives its size.
size_t echo_stream(Stream& source);

} // namespace calf::files
