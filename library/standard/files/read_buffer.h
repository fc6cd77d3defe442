#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/values/core.h"

namespace calf::files {

// The bytes that a stream has read and the script has not.
class ReadBuffer {
public:
    size_t size() const { return end_ - start_; }
    std::string_view view() const { return {bytes_.data() + start_, size()}; }
    // How much it holds if the last fill took all the room there was, and else 0.
    size_t exhausted_capacity() const { return end_ == bytes_.size() ? end_ : 0; }

    // What it gives lasts until the next room().
    std::string_view take(size_t count) {
        const std::string_view taken = view().substr(0, count);
        start_ += taken.size();
        return taken;
    }
    void clear() { start_ = end_ = 0; }

    // Space after the unread bytes, which commit() adds to them.
    std::span<char> room(size_t count) {
        if (start_ != 0) std::memmove(bytes_.data(), bytes_.data() + start_, size());
        end_ -= std::exchange(start_, 0);
        if (bytes_.size() < end_ + count) {
            heap().check_room(end_ + count);
            bytes_.resize(end_ + count);
        }
        return {bytes_.data() + end_, count};
    }
    void commit(size_t count) { end_ += count; }
    void append(std::string_view text) { commit(text.copy(room(text.size()).data(), text.size())); }

private:
    std::string bytes_;
    size_t start_ = 0;
    size_t end_ = 0;
};

} // namespace calf::files
