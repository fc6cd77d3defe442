#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/support/short_text.h"
#include "runtime/values/core.h"
#include "runtime/values/heap_cell.h"

namespace calf {

class String;
using StringRef = Ref<String>;

// A byte string. Most are a block: this header, then the bytes. A long one may instead be a view of bytes in
// another string's block: see string_view.h. Only a string that is_writable() may be changed.
class String : public HeapCell {
public:
    static constexpr Type kType = Type::String;
    static constexpr size_t kMaxSize = UINT32_MAX - 64;

    class WriteLock;

    // These five give a block.
    static StringRef make(std::string_view text);
    static StringRef concat(std::string_view left, std::string_view right, size_t spare_room = 0);
    static StringRef empty() { return *core().empty_string; }
    static StringRef character(unsigned char byte) { return *core().characters[byte]; }
    // A fresh string of `size` bytes for the caller to fill, with room for `capacity` if that is more.
    static StringRef uninitialized(size_t size, size_t capacity = 0);

    // Amortized O(text), unless `target` is short and shared, or another string has the bytes after it. An
    // unshared block stays one. If memory runs out, `target` is left as it was.
    static void append(StringRef& target, std::string_view text) {
        if (!target->append_in_place(text)) append_slowly(target, text);
    }
    // Declines if this string is shared, is a view or has no room.
    bool append_in_place(std::string_view text) {
        const size_t old_size = size_;
        if (is_shared() || old_size + text.size() > capacity_) return false;
        write_text(bytes() + old_size, text);
        end_block_at(old_size + text.size());
        return true;
    }
    // As append(), at the other end.
    static StringRef prepend(std::string_view text, const String& rest);
    // PHP's `.=`, which adds the shorter string to the longer.
    static void join(StringRef& left, const String& right) {
        if (!left->append_in_place(right)) join_slowly(left, right);
    }

    // The string of `part`, which lies in this one. It is a view if it is long, and most of the block.
    StringRef slice(std::string_view part) const {
        if (part.size() == size_) return *this;
        return suits_view(part.size()) ? slice_as_view(part) : make(part);
    }
    // As slice(), but it may reuse `whole`.
    static StringRef cut(StringRef whole, std::string_view part);

    // Makes `target` writable, copying it if need be, and returns its bytes.
    static char* separate(StringRef& target);

    size_t size() const { return size_; }
    // How far a block can grow in place. 0 for a view.
    size_t capacity() const { return capacity_; }
    bool is_empty() const { return size_ == 0; }
    bool is_view() const { return (flags & kIsView) != 0; }
    // Whether sharing this string's bytes is worth more than copying them.
    bool is_long() const { return size_ >= core().deferral.shortest_string; }
    bool is_writable() const { return !is_shared() && (!is_view() || is_only_view()); }

    // No NUL need follow the bytes, except in an empty string.
    [[gnu::always_inline]] inline const char* data() const;
    std::string_view view() const { return {data(), size_}; }
    operator std::string_view() const { return view(); }

    // A block of the same bytes and a NUL, which lasts until this string changes or dies. It may allocate.
    const String& terminated() const { return is_bare() ? *this : terminate(); }
    const char* c_str() const { return terminated().data(); }

    char* mutable_data() {
        hash_ = 0;
        if (!is_bare()) forget_notes();
        return const_cast<char*>(data());
    }
    // Within the capacity.
    void set_size(size_t size) {
        if (!is_bare()) forget_notes();
        end_block_at(size);
    }

    uint32_t hash() const { return __builtin_expect(hash_ != 0, 1) ? hash_ : compute_hash(); }
    uint32_t known_hash() const { return hash_; }   // Only if hash() has been asked.
    static uint32_t hash_of(std::string_view text); // Never 0.

    bool equals(const String& other) const {
        if (this == &other) return true;
        return size_ == other.size_ && data()[0] == other.data()[0] && has_bytes_of(other);
    }
    // For a string of the same size.
    bool has_bytes_of(const String& other) const noexcept;

    void free() noexcept {
        if (is_bare()) [[likely]] {
            heap().free(this, block_size(capacity_));
        } else {
            free_with_notes();
        }
    }

private:
    friend class StringGrowth;
    friend class StringView;
    friend struct BlockTrailer;
    friend struct StringHeaderOfView;
    friend struct StringNotes;

    enum Flag : uint8_t {
        kIsView = 1,
        kHasTrailer = 2, // A long block: a BlockTrailer follows its room.
        kKeepsNul = 4,   // Someone may rely on the NUL, so no view may take its place.
        kIsLocked = 8,   // See WriteLock.
    };

    String(uint32_t size, uint32_t capacity) : HeapCell(kType), size_(size), capacity_(capacity) {}

    uint32_t compute_hash() const;
    static String& make_block(size_t size, size_t capacity, size_t trailer_size);
    static StringRef make_long_block(size_t size, size_t capacity);
    static StringRef make_room(size_t size, size_t capacity);
    // Without any trailer.
    static constexpr size_t block_size(size_t capacity) { return sizeof(String) + capacity + 1; }
    static void append_slowly(StringRef& target, std::string_view text);
    static void join_slowly(StringRef& left, const String& right);
    // Gives an unshared block more room.
    static void enlarge(StringRef& block, size_t capacity);

    // A short block: it has no notes and no views, and so always has its NUL.
    bool is_bare() const { return (flags & (kIsView | kHasTrailer)) == 0; }
    bool can_share_bytes() const { return core().deferral.is_on && !is_bare() && (flags & kIsLocked) == 0; }
    bool suits_view(size_t size) const { return !is_bare() && is_most_of_block(size); }
    bool is_most_of_block(size_t size) const;
    bool is_only_view() const;
    StringRef slice_as_view(std::string_view part) const;
    const String& terminate() const;
    void forget_notes();
    void free_with_notes() noexcept;

    // Of a block.
    char* bytes() { return reinterpret_cast<char*>(this + 1); }
    void end_block_at(size_t size) {
        size_ = static_cast<uint32_t>(size);
        hash_ = 0;
        bytes()[size] = '\0';
    }

    uint32_t size_;
    uint32_t capacity_;
    mutable uint32_t hash_ = 0;
};

// As much of a StringView as data() needs.
struct StringHeaderOfView : String {
    explicit StringHeaderOfView(std::string_view text)
        : String(static_cast<uint32_t>(text.size()), 0), start(text.data()) {
        flags = kIsView;
    }

    const char* start;
};

inline const char* String::data() const {
    if (is_view()) [[unlikely]] {
        return static_cast<const StringHeaderOfView*>(this)->start;
    }
    return reinterpret_cast<const char*>(this + 1);
}

// Keeps new views off a writable string while PHP code runs, so that its count tells who can see it.
class String::WriteLock {
public:
    explicit WriteLock(const String& text) : text_(text) { text.flags |= kIsLocked; }
    WriteLock(const WriteLock&) = delete;
    ~WriteLock() { text_.flags &= ~kIsLocked; }

private:
    const String& text_;
};

// No numeric string starts above '9', which settles most keys and comparisons at their first byte.
[[gnu::always_inline]] inline bool may_be_numeric(const String& text) {
    return static_cast<unsigned char>(text.data()[0]) <= '9';
}

} // namespace calf

// Lets a String stand in a message as it is. Code that formatted one without seeing this would disagree with
// the rest on how it is passed.
template <>
struct fmt::formatter<calf::String> : fmt::formatter<fmt::string_view> {
    auto format(const calf::String& text, fmt::format_context& context) const {
        return fmt::formatter<fmt::string_view>::format({text.data(), text.size()}, context);
    }
};
