#include "library/standard/files/stream.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "runtime/collector/descriptors.h"
#include "runtime/errors/errors.h"
#include "runtime/output/output.h"

namespace calf::files {
namespace {

// The buffer starts at PHP's size, and grows for a file that is read on and on.
constexpr size_t kFirstChunk = 8192;
constexpr size_t kLargestChunk = 65536;

void report_failure(std::string_view operation, size_t size, int error) {
    notice("{}(): {} of {} bytes failed with errno={} {}", running_function_name(), operation, size, error,
           std::strerror(error));
}

} // namespace

Stream::Stream(int64_t resource_id, std::unique_ptr<Device> device, StreamOrigin origin)
    : Resource(resource_id), device_(std::move(device)), origin_(std::move(origin)) {
    // An inherited descriptor may be anywhere in its file, or be a pipe.
    if (!origin_.is_plain_file && device_->descriptor() >= 0)
        position_ = device_->seek(0, SEEK_CUR).value_or(-1);
}

void Stream::close() {
    device_->close();
    device_.reset();
    start_ = end_ = 0;
}

std::string_view Stream::consume(size_t count) {
    const std::string_view bytes = buffered().substr(0, count);
    start_ += bytes.size();
    position_ += static_cast<int64_t>(bytes.size());
    return bytes;
}

std::optional<size_t> Stream::read_device(std::span<char> destination) {
    if (is_closed()) return std::nullopt;
    const Device::Reading reading = device_->read(destination);
    reached_end_ |= reading.reached_end;
    if (reading.error == 0) return reading.count;
    report_failure("Read", kFirstChunk, reading.error);
    return std::nullopt;
}

std::optional<size_t> Stream::fill_buffer() {
    const size_t chunk =
        end_ == buffer_.size() ? std::clamp(2 * end_, kFirstChunk, kLargestChunk) : kFirstChunk;
    if (start_ != 0) std::memmove(buffer_.data(), buffer_.data() + start_, buffered_size());
    end_ -= std::exchange(start_, 0);
    if (buffer_.size() < end_ + chunk) {
        heap().check_room(end_ + chunk);
        buffer_.resize(end_ + chunk);
    }
    const std::optional<size_t> count = read_device({buffer_.data() + end_, chunk});
    end_ += count.value_or(0);
    return count;
}

StringRef Stream::read(size_t limit) {
    if (limit <= buffered_size()) return String::make(consume(limit));
    return is_closed() ? nullptr : read_until(limit, origin_.is_plain_file || device_->is_in_memory());
}

StringRef Stream::read_all(size_t limit) {
    StringRef bytes = is_closed() ? nullptr : read_until(limit, true);
    return bytes ? bytes : String::empty();
}

// An impatient read asks the device only once. Large reads go straight into the result.
StringRef Stream::read_until(size_t limit, bool is_patient) {
    const bool is_direct = limit >= kFirstChunk || device_->is_in_memory();
    size_t expected = kFirstChunk;
    if (limit > kFirstChunk) {
        // One byte more, to meet the end without growing.
        const auto size = static_cast<int64_t>(device_->size().value_or(0));
        if (size > 0) expected = std::max<int64_t>(size - std::max<int64_t>(position_, 0), 0) + 1;
    }
    StringRef result = String::uninitialized(0, std::min(limit, expected));
    String::append(result, consume(limit));

    while (result->size() < limit) {
        std::optional<size_t> count;
        if (is_direct) {
            const size_t size = result->size();
            if (size == result->capacity()) {
                StringRef larger = String::uninitialized(0, std::min(limit, 2 * size + kFirstChunk));
                String::append(larger, *result);
                result = std::move(larger);
            }
            count = read_device({result->mutable_data() + size, std::min(limit, result->capacity()) - size});
            result->set_size(size + count.value_or(0));
            position_ += static_cast<int64_t>(count.value_or(0));
        } else {
            count = fill_buffer();
            String::append(result, consume(limit - result->size()));
        }
        if (!count && result->is_empty()) return nullptr;
        if (count.value_or(0) == 0 || !is_patient) break;
    }
    return result->size() < result->capacity() / 2 ? String::make(*result) : result;
}

StringRef Stream::read_line(size_t limit, std::string_view ending) {
    for (size_t searched = 0;;) {
        const std::string_view window = buffered().substr(0, limit);
        const size_t found = ending.empty()       ? std::string_view::npos
                             : ending.size() == 1 ? window.find(ending.front(), searched)
                                                  : window.find(ending, searched);
        if (found != std::string_view::npos) return String::make(consume(found + ending.size()));
        searched = window.size() - std::min(window.size(), ending.size());
        if (window.size() == limit || reached_end_ || fill_buffer().value_or(0) == 0) break;
    }
    const std::string_view rest = consume(limit);
    return rest.empty() ? nullptr : String::make(rest);
}

// Puts the device where the script believes the stream to be.
void Stream::discard_buffer() {
    if (buffered_size() == 0 || !device_->is_seekable()) return;
    device_->seek(position_, SEEK_SET);
    start_ = end_ = 0;
    if (device_->is_in_memory()) reached_end_ = false;
}

std::optional<size_t> Stream::write(std::string_view bytes) {
    if (is_closed()) return std::nullopt;
    if (bytes.empty()) return 0;
    discard_buffer();
    size_t written = 0;
    while (written < bytes.size() && !is_closed()) {
        // php://temp opens a file as it grows. A destructor may close this stream before the second attempt.
        const Device::Writing writing = retry_after_collecting([&] {
            const Device::Writing attempt =
                is_closed() ? Device::Writing{} : device_->write(bytes.substr(written));
            errno = attempt.error;
            return attempt;
        });
        if (writing.error != 0) report_failure("Write", bytes.size() - written, writing.error);
        if (writing.has_failed && written == 0) return std::nullopt;
        if (writing.count == 0) break;
        written += writing.count;
        position_ += static_cast<int64_t>(writing.count);
    }
    return written;
}

std::optional<int64_t> Stream::position() const {
    if (position_ == -1) return std::nullopt;
    return position_;
}

bool Stream::skip(size_t count) {
    while (count > 0) {
        if (buffered_size() == 0 && fill_buffer().value_or(0) == 0) return false;
        count -= consume(count).size();
    }
    reached_end_ = false;
    return true;
}

bool Stream::seek(int64_t offset, int whence) {
    if (whence == SEEK_CUR) {
        if (!position() && device_->is_in_memory()) return false;
        if (offset > 0 && static_cast<size_t>(offset) <= buffered_size()) return skip(offset);
        if (offset > 0 && !device_->is_seekable()) return skip(offset);
        if (__builtin_add_overflow(offset, position_, &offset)) return false;
        whence = SEEK_SET;
    }
    if (!device_->is_seekable()) {
        function_warning("Stream does not support seeking");
        return false;
    }
    const std::optional<int64_t> reached = device_->seek(offset, whence);
    // A file stays where it was when a seek fails, but memory does not.
    if (!reached && !device_->is_in_memory()) return false;
    position_ = reached.value_or(-1);
    start_ = end_ = 0;
    if (reached) reached_end_ = false;
    return reached.has_value();
}

std::optional<size_t> copy_stream(Stream& source, Stream& destination, size_t limit) {
    size_t copied = 0;
    while (copied < limit) {
        const StringRef chunk = source.read(std::min(limit - copied, kLargestChunk));
        if (!chunk) return std::nullopt;
        if (chunk->is_empty()) break;
        if (destination.write(*chunk) != chunk->size()) return std::nullopt;
        copied += chunk->size();
    }
    return copied;
}

size_t echo_stream(Stream& source) {
    size_t size = 0;
    for (StringRef chunk; (chunk = source.read(kLargestChunk)) && !chunk->is_empty(); size += chunk->size()) {
        echo(*chunk);
    }
    return size;
}

} // namespace calf::files
