#pragma once

#include <cstring>
#include <string_view>
#include <utility>

#include "runtime/values/digits.h"
#include "runtime/values/string.h"

namespace calf {

// Builds a String piece by piece, within the memory limit. The string learns its size only at the end, and is
// not copied then.
class StringBuilder {
public:
    explicit StringBuilder(size_t capacity = 40) : text_(String::uninitialized(0, capacity)) { resume(); }
    StringBuilder(StringBuilder&&) = default;
    StringBuilder& operator=(StringBuilder&&) = default;

    StringBuilder& operator<<(std::string_view piece) {
        if (piece.size() <= room()) [[likely]] {
            next_ = write_text(next_, piece);
        } else {
            grow_by(piece);
        }
        return *this;
    }
    StringBuilder& operator<<(char byte) {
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
