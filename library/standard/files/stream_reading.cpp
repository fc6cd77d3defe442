#include <algorithm>
#include <cstring>
#include <utility>

#include "library/standard/files/arguments.h"
#include "library/standard/files/stream.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/runtime.h"

namespace calf::files {
namespace {

constexpr size_t kLargestChunk = 65536;
constexpr size_t kNoMatch = std::string_view::npos;

// Takes a stream's buffer from it while the device writes there, since that can run code which uses the
// stream.
class LentBuffer {
public:
    explicit LentBuffer(ReadBuffer& home) : home_(home), buffer_(std::exchange(home, {})) {}
    LentBuffer(const LentBuffer&) = delete;
    ~LentBuffer() { home_ = std::move(buffer_); }

    ReadBuffer* operator->() { return &buffer_; }

private:
    ReadBuffer& home_;
    ReadBuffer buffer_;
};

} // namespace

bool Stream::at_end() {
    if (buffered_size() != 0) return false;
    if (!reached_end_ && !is_closed() && device_->has_ended()) reached_end_ = true;
    return reached_end_;
}

std::string_view Stream::consume(size_t count) {
    const std::string_view bytes = buffer_.take(count);
    advance(bytes.size());
    return bytes;
}

std::optional<size_t> Stream::read_device(std::span<char> destination) {
    if (is_closed()) return std::nullopt;
    const Device::Reading reading = device_->read(destination);
    reached_end_ |= reading.reached_end;
    if (reading.error != 0) {
        notice("{}(): Read of {} bytes failed with errno={} {}", caller_name(), chunk_size_, reading.error,
               std::strerror(reading.error));
    }
    if (reading.error != 0 || reading.has_failed) return std::nullopt;
    return reading.count;
}

// The buffer starts at PHP's size, and grows for a file that is read on and on.
size_t Stream::next_chunk_size() const {
    const bool is_file = origin_.wrapper && (device_->descriptor() >= 0 || device_->is_in_memory());
    if (chunk_size_ != kDefaultChunk || !is_file) return chunk_size_;
    return std::clamp(2 * buffer_.exhausted_capacity(), kDefaultChunk, kLargestChunk);
}

std::optional<size_t> Stream::fill_buffer(size_t wanted) {
    if (!read_filters_.empty()) return fill_through_filters(wanted);
    const size_t chunk = next_chunk_size();
    LentBuffer buffer(buffer_);
    const std::optional<size_t> count = read_device(buffer->room(chunk));
    buffer->commit(count.value_or(0));
    return count;
}

std::optional<size_t> Stream::fill_through_filters(size_t wanted) {
    const size_t old_size = buffered_size();
    const auto gained = [&] { return buffered_size() - std::min(old_size, buffered_size()); };
    while (!reached_end_ && gained() < std::min(wanted, chunk_size_)) {
        check_interrupt();
        StringRef chunk = String::uninitialized(chunk_size_);
        const std::optional<size_t> count = read_device({chunk->mutable_data(), chunk->size()});
        if (!count && buffered_size() == 0) return std::nullopt;
        chunk->set_size(count.value_or(0));

        const bool is_dry = chunk->is_empty();
        FilterPass pass{*this, is_dry ? FilterFlush::Incremental : FilterFlush::None};
        if (reached_end_) pass.flush = FilterFlush::Closing;
        if (!is_dry) pass.input.push_back(std::move(chunk));
        const FilterStatus status = run_filters(Direction::Read, 0, pass);
        if (status == FilterStatus::Failed) {
            reached_end_ = true;
            return std::nullopt;
        }
        if (status == FilterStatus::PassOn) deliver(Direction::Read, pass.output);
        if (is_dry) break;
    }
    return gained();
}

// Large reads go straight into the result, where no script can tell.
bool Stream::bypasses_buffer(size_t limit, bool is_patient) const {
    if (!read_filters_.empty()) return false;
    if (!is_buffered_ || chunk_size_ == 1 || device_->is_in_memory()) return true;
    return is_patient && limit >= kDefaultChunk && !device_->is_scripted();
}

// One byte more than is left, to meet the end without growing.
size_t Stream::expected_size() {
    const std::optional<FileStatus> status = device_->status();
    // What a wrapper says of its size may be wild.
    if (!status || status->st_size <= 0 || device_->is_scripted()) return kDefaultChunk;
    return std::max<int64_t>(status->st_size - std::max<int64_t>(position_, 0), 0) + 1;
}

std::optional<size_t> Stream::read_directly(StringRef& result, size_t limit) {
    const size_t size = result->size();
    if (size == result->capacity()) {
        StringRef larger = String::uninitialized(0, std::min(limit, 2 * size + kDefaultChunk));
        String::append(larger, *result);
        result = std::move(larger);
    }
    const std::optional<size_t> count =
        read_device({result->mutable_data() + size, std::min(limit, result->capacity()) - size});
    result->set_size(size + count.value_or(0));
    advance(count.value_or(0));
    return count;
}

// An impatient read asks the device only once.
StringRef Stream::read_until(size_t limit, size_t expected, bool is_patient) {
    StringRef result = String::uninitialized(0, std::min(limit, expected));
    String::append(result, consume(limit));
    if (!is_patient && !result->is_empty() && !device_->has_more()) return result;

    while (result->size() < limit) {
        std::optional<size_t> count;
        if (bypasses_buffer(limit, is_patient)) {
            count = read_directly(result, limit);
        } else {
            count = fill_buffer(limit - result->size());
            String::append(result, consume(limit - result->size()));
        }
        if (!count && result->is_empty()) return nullptr;
        if (count.value_or(0) == 0 || !is_patient) break;
    }
    return result->size() < result->capacity() / 2 ? String::make(*result) : result;
}

StringRef Stream::read(size_t limit) {
    if (limit <= buffered_size()) return String::make(consume(limit));
    if (is_closed()) return nullptr;
    if (origin_.is_plain_file || device_->is_in_memory()) {
        return read_until(limit, limit > kDefaultChunk ? expected_size() : limit, true);
    }
    return read_until(limit, bypasses_buffer(limit, false) ? limit : kDefaultChunk, false);
}

StringRef Stream::read_all(size_t limit) {
    if (is_closed() || limit == 0) return String::empty();
    if (limit >= 4 * kDefaultChunk) {
        StringRef bytes = read_until(limit, expected_size(), true);
        return bytes ? bytes : String::empty();
    }
    // For a few chunks PHP asks for no size, and tests for the end before each.
    StringRef bytes = String::empty();
    while (bytes->size() < limit && !at_end()) {
        const StringRef chunk = read(limit - bytes->size());
        if (!chunk || chunk->is_empty()) break;
        String::join(bytes, *chunk);
    }
    return bytes;
}

char Stream::line_ending(std::string_view text) {
    if (line_ending_ != '\0') return line_ending_;
    if (!runtime().settings.get_bool("auto_detect_line_endings")) return line_ending_ = '\n';
    const size_t first = text.find_first_of("\r\n");
    if (first == kNoMatch) return '\n';
    return line_ending_ = text.substr(first).starts_with("\r\n") ? '\n' : text[first];
}

StringRef Stream::read_line(size_t limit) {
    for (size_t searched = 0;;) {
        const std::string_view window = buffer_.view().substr(0, limit);
        const size_t found = window.find(line_ending(buffer_.view()), searched);
        if (found != kNoMatch) return String::make(consume(found + 1));
        searched = window.size();
        if (searched == limit || reached_end_ || fill_buffer(limit - searched).value_or(0) == 0) break;
    }
    const std::string_view rest = consume(limit);
    return rest.empty() ? nullptr : String::make(rest);
}

StringRef Stream::read_record(size_t limit, std::string_view ending) {
    for (size_t searched = 0;;) {
        const std::string_view window = buffer_.view().substr(0, limit);
        const size_t found = ending.empty() ? kNoMatch : window.find(ending, searched);
        if (found != kNoMatch) return String::make(consume(found + ending.size()).substr(0, found));
        searched = window.size() - std::min(window.size(), ending.size());
        if (window.size() == limit || fill_buffer(limit - window.size()).value_or(0) == 0) break;
    }
    const bool is_whole = buffered_size() >= limit || (reached_end_ && buffered_size() != 0);
    return is_whole ? String::make(consume(limit)) : nullptr;
}

StringRef Stream::read_entry() {
    StringRef name = is_closed() ? nullptr : device_->read_entry();
    reached_end_ |= !name;
    return name;
}

} // namespace calf::files
