#include "library/standard/files/stream.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <utility>

#include "library/standard/files/arguments.h"
#include "runtime/collector/descriptors.h"
#include "runtime/output/output.h"

// A stream's life, writing and seeking. Reading and filters have files of their own.
namespace calf::files {
namespace {

class ClosedResource final : public Resource {
public:
    using Resource::Resource;

    bool is_closed() const override { return true; }
    std::string_view kind() const override { return "Unknown"; }
};

// PHP code sees the size of each piece that is copied for it.
size_t copying_chunk(const Stream& source, const Stream* destination = nullptr) {
    constexpr size_t kLargeChunk = 65536;
    const bool is_seen =
        source.device().is_scripted() || (destination && destination->device().is_scripted());
    return is_seen ? Stream::kDefaultChunk : kLargeChunk;
}

} // namespace

Stream::Stream(int64_t resource_id, std::unique_ptr<Device> device, StreamOrigin origin)
    : ListedResource(resource_id), device_(std::move(device)), origin_(std::move(origin)) {}

Stream::~Stream() {
    is_dying_ = true;
    finish();
}

void Stream::close_at_end() {
    is_dying_ = true;
    finish();
}

void Stream::close() {
    if (is_closing_) return;
    device_->close();
    finish();
    check_pending();
}

void Stream::finish() {
    if (std::exchange(is_closing_, true)) return;
    if (was_written_ || !write_filters_.empty()) run_despite_failure([&] { flush(FilterFlush::Closing); });
    is_closed_ = true;
    run_despite_failure([&] { device_->finish(); });
    for (const Direction direction : {Direction::Read, Direction::Write}) {
        for (const Ref<Filter>& filter : std::exchange(chain(direction), {})) {
            filter->stream = nullptr;
            run_despite_failure([&] { filter->finish(); });
        }
    }
    buffer_ = {};
    context = nullptr;
}

Value Stream::as_value() {
    return is_dying_ ? Value(make_cell<ClosedResource>(id)) : Value(*this);
}

// Puts the device where the script believes the stream to be.
void Stream::discard_buffer() {
    if (buffered_size() == 0 || !device_->is_seekable()) return;
    buffer_.clear();
    position_ = device_->seek(position_, SEEK_SET).value_or(position_);
    if (device_->is_in_memory()) reached_end_ = false;
}

std::optional<size_t> Stream::write(std::string_view bytes) {
    if (is_closed()) return std::nullopt;
    if (bytes.empty()) return 0;
    const std::optional<size_t> written =
        write_filters_.empty() ? write_device(bytes) : write_through_filters(bytes, FilterFlush::None);
    was_written_ |= written != 0;
    return written;
}

std::optional<size_t> Stream::write_device(std::string_view bytes) {
    discard_buffer();
    const size_t largest = device_->is_scripted() ? chunk_size_ : bytes.size();
    size_t written = 0;
    while (written < bytes.size() && !is_closed()) {
        // php://temp opens a file as it grows. A destructor may close this stream before the second attempt.
        const Device::Writing writing = retry_after_collecting([&] {
            const Device::Writing attempt =
                is_closed() ? Device::Writing{} : device_->write(bytes.substr(written, largest));
            errno = attempt.error;
            return attempt;
        });
        if (writing.error != 0) {
            notice("{}(): Write of {} bytes failed with errno={} {}", caller_name(), bytes.size() - written,
                   writing.error, std::strerror(writing.error));
        }
        if (writing.has_failed && written == 0) return std::nullopt;
        if (writing.count == 0) break;
        written += writing.count;
        advance(writing.count);
    }
    return written;
}

bool Stream::flush(FilterFlush flush) {
    if (!write_filters_.empty()) write_through_filters({}, flush);
    was_written_ = false;
    return !is_closed() && device_->flush();
}

std::optional<int64_t> Stream::position() const {
    if (position_ == -1) return std::nullopt;
    return position_;
}

void Stream::adopt_device_position() {
    position_ = device_->seek(0, SEEK_CUR).value_or(device_->is_scripted() ? 0 : -1);
}

bool Stream::skip(size_t count) {
    while (count > 0) {
        if (buffered_size() == 0 && fill_buffer(count).value_or(0) == 0) return false;
        count -= consume(count).size();
    }
    reached_end_ = false;
    return true;
}

bool Stream::seek_device(int64_t offset, int whence) {
    if (!write_filters_.empty()) flush();
    if (is_closed()) return false;
    if (whence == SEEK_CUR) {
        if (!position() && device_->is_in_memory()) return false;
        if (__builtin_add_overflow(offset, position_, &offset)) return false;
        whence = SEEK_SET;
    }
    const std::optional<int64_t> reached = device_->seek(offset, whence);
    // A file stays where it was when a seek fails, but memory does not.
    if (!reached && device_->descriptor() >= 0) return false;
    position_ = reached.value_or(device_->is_in_memory() ? -1 : position_);
    if (device_->is_seekable()) buffer_.clear();
    if (reached) reached_end_ = false;
    return reached.has_value();
}

bool Stream::seek(int64_t offset, int whence) {
    if (is_closed()) return false;
    const bool is_ahead = whence == SEEK_SET && position_ >= 0 && offset > position_;
    const int64_t distance = is_ahead ? offset - position_ : whence == SEEK_CUR ? offset : 0;
    if (distance > 0 && static_cast<size_t>(distance) <= buffered_size()) return skip(distance);

    // A user's wrapper turns out not to be seekable only when it is asked.
    if (device_->is_seekable() && seek_device(offset, whence)) return true;
    if (device_->is_seekable()) return false;
    if (whence == SEEK_CUR && offset > 0) return skip(offset);
    stream_warning("Stream does not support seeking");
    return false;
}

bool Stream::rewind() {
    return seek(0, SEEK_SET);
}

int Stream::expose_descriptor(DescriptorUse use) {
    if (use != DescriptorUse::Select) {
        flush();
        discard_buffer();
    }
    if (!read_filters_.empty() || !write_filters_.empty()) {
        stream_warning("Cannot cast a filtered stream on this system");
        return -1;
    }
    const int descriptor = is_closed() ? -1 : device_->descriptor_for(use);
    if (descriptor < 0) {
        stream_warning("Cannot represent a stream of type {} as a {}", device_->type_name(),
                       use == DescriptorUse::Select ? "select()able descriptor" : "File Descriptor");
    }
    return descriptor;
}

size_t Stream::set_chunk_size(size_t size) {
    return std::exchange(chunk_size_, size);
}

Ref<Stream> make_stream(std::unique_ptr<Device> device, std::string_view mode) {
    return make_cell<Stream>(take_resource_id(), std::move(device), StreamOrigin{.mode = std::string(mode)});
}

std::optional<size_t> copy_stream(Stream& source, Stream& destination, size_t limit) {
    const size_t chunk_size = copying_chunk(source, &destination);
    size_t copied = 0;
    while (copied < limit) {
        const StringRef chunk = source.read(std::min(limit - copied, chunk_size));
        if (!chunk) return std::nullopt;
        if (chunk->is_empty()) break;
        for (std::string_view rest = *chunk; !rest.empty();) {
            const size_t written = destination.write(rest).value_or(0);
            if (written == 0) return std::nullopt;
            rest.remove_prefix(std::min(written, rest.size()));
        }
        copied += chunk->size();
    }
    return copied;
}

int64_t echo_stream(Stream& source) {
    for (int64_t size = 0;;) {
        const StringRef chunk = source.read(copying_chunk(source));
        if (!chunk && size == 0) return -1;
        if (!chunk || chunk->is_empty()) return size;
        echo(*chunk);
        size += static_cast<int64_t>(chunk->size());
    }
}

} // namespace calf::files
