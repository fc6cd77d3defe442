#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/values/core.h"
#include "runtime/values/heap_cell.h"

namespace calf {

class String;
using StringRef = Ref<String>;

// A byte string. The bytes follow the header in the same block, and a NUL follows the bytes.
// Only a string that is not shared may be changed.
class String : public HeapCell {
public:
    static constexpr Type kType = Type::String;
    static constexpr size_t kMaxSize = UINT32_MAX - 64;

    static StringRef make(std::string_view text);
    static StringRef concat(std::string_view left, std::string_view right);
    static StringRef empty() { return *core().empty_string; }
    static StringRef character(unsigned char byte) { return *core().characters[byte]; }
    // A fresh string of `size` bytes for the caller to fill, with room for `capacity` if that is more.
    static StringRef uninitialized(size_t size, size_t capacity = 0);

    // Appends in place when `target` is not shared, and doubles its room when that runs out.
    static void append(StringRef& target, std::string_view text) {
        if (!target->append_in_place(text)) append_with_growth(target, text);
    }
    // Declines if this string is shared or has no room.
    bool append_in_place(std::string_view text) {
        const size_t old_size = size_;
        if (is_shared() || text.size() > capacity_ - old_size) return false;
        copy_bytes(bytes() + old_size, text);
        set_size(old_size + text.size());
        return true;
    }
    // Makes `target` unshared, copying it if need be, and returns its bytes.
    static char* separate(StringRef& target);

    size_t size() const { return size_; }
    size_t capacity() const { return capacity_; }
    bool is_empty() const { return size_ == 0; }
    const char* data() const { return reinterpret_cast<const char*>(this + 1); }
    std::string_view view() const { return {data(), size_}; }
    operator std::string_view() const { return view(); }

    char* mutable_data() {
        hash_ = 0;
        return bytes();
    }
    // Within the capacity.
    void set_size(size_t size) {
        size_ = static_cast<uint32_t>(size);
        hash_ = 0;
        bytes()[size] = '\0';
    }

    uint32_t hash() const { return hash_ != 0 ? hash_ : hash_ = hash_of(view()); }
    static uint32_t hash_of(std::string_view text); // Never 0.

    bool equals(const String& other) const {
        if (this == &other) return true;
        return size_ == other.size_ && data()[0] == other.data()[0] && view() == other.view();
    }

    void free() noexcept { heap().free(this, block_size(capacity_)); }

private:
    String(uint32_t size, uint32_t capacity) : HeapCell(kType), size_(size), capacity_(capacity) {}

    static constexpr size_t block_size(size_t capacity) { return sizeof(String) + capacity + 1; }
    static void append_with_growth(StringRef& target, std::string_view text);
    // A call costs more than copying the commonest text, a single byte.
    static void copy_bytes(char* to, std::string_view text) {
        if (text.size() == 1) {
            *to = text[0];
        } else if (!text.empty()) {
            std::memcpy(to, text.data(), text.size());
        }
    }
    char* bytes() { return reinterpret_cast<char*>(this + 1); }

    uint32_t size_;
    uint32_t capacity_;
    mutable uint32_t hash_ = 0;
};

// No numeric string starts above '9', which settles most keys and comparisons at their first byte.
[[gnu::always_inline]] inline bool may_be_numeric(const String& text) {
    return static_cast<unsigned char>(text.data()[0]) <= '9';
}

// Builds a String piece by piece, within the memory limit and with no copy at the end.
class StringBuilder {
public:
    explicit StringBuilder(size_t capacity = 40) : string_(String::uninitialized(0, capacity)) {}

    StringBuilder& operator<<(std::string_view text) {
        String::append(string_, text);
        return *this;
    }
    StringBuilder& operator<<(char byte) { return *this << std::string_view(&byte, 1); }
    void append_int(int64_t number);
    void append_repeated(char byte, size_t count);
    void truncate(size_t size) { string_->set_size(size); }

    size_t size() const { return string_->size(); }
    std::string_view view() const { return string_->view(); }
    StringRef take() { return std::move(string_); }

private:
    StringRef string_;
};

} // namespace calf
