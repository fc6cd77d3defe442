#pragma once

#include <cstring>
#include <string_view>
#include <utility>

#include "runtime/operations/digits.h"
#include "runtime/values/string.h"

namespace calf {

// Returns the end of what was written. Most pieces are shorter than a call of memcpy() is worth, and are
// copied as their two ends, which may overlap.
inline char* write_text(char* out, std::string_view text) {
    const size_t size = text.size();
    const auto copy_ends = [&](size_t width) {
        std::memcpy(out, text.data(), width);
        std::memcpy(out + size - width, text.data() + size - width, width);
    };
    if (size > 32) {
        std::memcpy(out, text.data(), size);
    } else if (size >= 16) {
        copy_ends(16);
    } else if (size >= 8) {
        copy_ends(8);
    } else if (size >= 4) {
        copy_ends(4);
    } else if (size != 0) {
        copy_ends(1);
        out[size / 2] = text[size / 2];
    }
    return out + size;
}

// As StringBuilder, for text that comes in many small pieces: the string learns its size only at the end.
class TextWriter {
public:
    explicit TextWriter(size_t capacity) : text_(String::uninitialized(0, capacity)) { resume(); }

    TextWriter& operator<<(std::string_view piece) {
        if (piece.size() <= room()) [[likely]] {
            next_ = write_text(next_, piece);
        } else {
            grow_by(piece);
        }
        return *this;
    }
    TextWriter& operator<<(char byte) {
        if (room() != 0) [[likely]] {
            *next_++ = byte;
        } else {
            grow_by(*String::character(byte));
        }
        return *this;
    }
    void append_int(int64_t number) {
        append_run([number](char* out) { return write_int(out, number); });
    }
    void append_repeated(char byte, size_t count);

    // For several pieces with one test for room. `write` gets room for kRun bytes, and returns where it
    // stopped.
    static constexpr size_t kRun = 96;
    template <typename Write>
    void append_run(Write write) {
        if (room() >= kRun) [[likely]] {
            next_ = write(next_);
        } else {
            char run[kRun];
            *this << std::string_view(run, write(run));
        }
    }

    size_t size() const { return static_cast<size_t>(next_ - text_->data()); }
    std::string_view view() const { return {text_->data(), size()}; }
    void truncate(size_t kept_size) { next_ -= size() - kept_size; }
    StringRef take() {
        text_->set_size(size());
        return std::move(text_);
    }

private:
    size_t room() const { return static_cast<size_t>(end_ - next_); }
    void resume() {
        char* start = text_->mutable_data();
        next_ = start + text_->size();
        end_ = start + text_->capacity();
    }
    void grow_by(std::string_view piece);

    StringRef text_;
    char* next_;
    char* end_;
};

} // namespace calf
