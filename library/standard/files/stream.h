#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>

#include "library/standard/files/filter.h"
#include "library/standard/files/read_buffer.h"
#include "library/standard/files/wrapper.h"

namespace calf::files {

// How a stream was opened, as stream_get_meta_data() tells it.
struct StreamOrigin {
    std::string uri; // Empty for a pipe or a directory.
    std::string mode;
    Ref<Wrapper> wrapper; // Null for a pipe.
    bool is_plain_file = false;
    bool is_directory = false;
};

enum class Direction : uint8_t { Read, Write };

// PHP's stream resource: a device, a position, a read buffer and two chains of filters. Writes are not
// buffered.
//
// Any operation can run PHP code: a user's wrapper or filter, or the handler of a notice. That code may use
// or close the stream, so none keeps a pointer into the buffer across it, and a closed stream reads and
// writes nothing. The caller holds a count on the stream meanwhile.
//
// As in PHP, the cycle collector does not look inside: a wrapper and its filters must be whole to close it.
class Stream final : public ListedResource {
public:
    static constexpr size_t kNoLimit = SIZE_MAX;
    static constexpr size_t kDefaultChunk = 8192;

    Stream(int64_t resource_id, std::unique_ptr<Device> device, StreamOrigin origin);
    ~Stream() override;

    bool is_closed() const override { return is_closed_; }
    std::string_view kind() const override { return is_closed() ? "Unknown" : "stream"; }
    void close_at_end() override;
    void close();
    bool is_closing() const { return is_closing_; }
    // This resource, or a closed one of the same number once nothing may hold this one any more.
    Value as_value();

    // It outlasts close().
    Device& device() const { return *device_; }
    StreamOrigin& origin() { return origin_; }
    size_t buffered_size() const { return buffer_.size(); }
    bool has_met_end() const { return reached_end_ && buffered_size() == 0; }
    // As feof(), which asks the device too.
    bool at_end();

    // As fread(): a pipe or terminal gives what it has. Null if the read failed.
    StringRef read(size_t limit);
    // Reads until the end or the limit.
    StringRef read_all(size_t limit = kNoLimit);
    // As fgets(): up to and including the next line ending. Null if nothing is left.
    StringRef read_line(size_t limit = kNoLimit);
    // As stream_get_line(): without the ending. Null if no whole record has arrived.
    StringRef read_record(size_t limit, std::string_view ending);
    // A directory's next name. Null at its end.
    StringRef read_entry();
    // With auto_detect_line_endings, the first line ending in `text` settles this.
    char line_ending(std::string_view text);

    // How many bytes were written, or nothing if none could be.
    std::optional<size_t> write(std::string_view bytes);
    bool flush() { return flush(FilterFlush::Incremental); }

    // Nothing if that is unknown.
    std::optional<int64_t> position() const;
    // For a device that was not opened at its start.
    void adopt_device_position();
    bool seek(int64_t offset, int whence);
    // A directory's too.
    bool rewind();
    // For a child process or a system call: flushes, and puts the device where the script believes the stream
    // to be. -1, after PHP's warning, if there is no descriptor.
    int expose_descriptor(DescriptorUse use = DescriptorUse::Any);

    // Gives the old size.
    size_t set_chunk_size(size_t size);
    void set_buffered(bool is_buffered) { is_buffered_ = is_buffered; }
    bool has_read_filters() const { return !read_filters_.empty(); }

    // False if the filter fails on what is buffered already.
    bool append_filter(Direction direction, const Ref<Filter>& filter);
    void prepend_filter(Direction direction, const Ref<Filter>& filter);
    // False if the filter fails to give up what it holds.
    bool remove_filter(Direction direction, Filter& filter);

    // While this lives, fclose() refuses the stream: for calls of PHP code that works for it.
    class Pin;
    bool is_pinned() const { return pins_ != 0; }

    Ref<StreamContext> context; // May be null.

private:
    using Chain = HeapVector<Ref<Filter>>;

    void finish();
    // A user's wrapper can report any position, so this wraps around.
    void advance(size_t count) { position_ = static_cast<int64_t>(static_cast<size_t>(position_) + count); }
    std::string_view consume(size_t count);
    bool bypasses_buffer(size_t limit, bool is_patient) const;
    size_t next_chunk_size() const;
    size_t expected_size();
    // Nothing on failure.
    std::optional<size_t> read_device(std::span<char> destination);
    // These give the number of bytes that the buffer gained, or nothing on failure.
    std::optional<size_t> fill_buffer(size_t wanted);
    std::optional<size_t> fill_through_filters(size_t wanted);
    std::optional<size_t> read_directly(StringRef& result, size_t limit);
    StringRef read_until(size_t limit, size_t expected, bool is_patient);
    std::optional<size_t> write_device(std::string_view bytes);
    void discard_buffer();
    bool skip(size_t count);
    bool seek_device(int64_t offset, int whence);

    Chain& chain(Direction direction) {
        return direction == Direction::Read ? read_filters_ : write_filters_;
    }
    FilterStatus run_filters(Direction direction, size_t first, FilterPass& pass);
    bool deliver(Direction direction, const Buckets& buckets);
    std::optional<size_t> write_through_filters(std::string_view bytes, FilterFlush flush);
    bool flush(FilterFlush flush);

    std::unique_ptr<Device> device_;
    StreamOrigin origin_;
    ReadBuffer buffer_;
    size_t chunk_size_ = kDefaultChunk;
    int64_t position_ = 0; // As the script sees it; negative if unknown.
    Chain read_filters_;
    Chain write_filters_;
    uint32_t pins_ = 0;
    char line_ending_ = '\0'; // NUL until it is settled.
    bool is_buffered_ = true;
    bool was_written_ = false; // Since the last flush.
    bool reached_end_ = false;
    bool is_closing_ = false;
    bool is_closed_ = false;
    bool is_dying_ = false;
};

class Stream::Pin {
public:
    explicit Pin(Stream& stream) : stream_(stream) { ++stream_.pins_; }
    Pin(const Pin&) = delete;
    ~Pin() { --stream_.pins_; }

private:
    Stream& stream_;
};

// Null for any other resource.
inline Stream* as_open_stream(Resource& resource) {
    return typeid(resource) == typeid(Stream) && !resource.is_closed() ? static_cast<Stream*>(&resource)
                                                                       : nullptr;
}

// A new resource that no wrapper has opened, such as a pipe.
Ref<Stream> make_stream(std::unique_ptr<Device> device, std::string_view mode);

// Copies until the end of `source` or the limit. Nothing if a write failed.
std::optional<size_t> copy_stream(Stream& source, Stream& destination, size_t limit = Stream::kNoLimit);
// Echoes the rest of the stream, and gives its size. -1 if nothing could be read.
int64_t echo_stream(Stream& source);

} // namespace calf::files
