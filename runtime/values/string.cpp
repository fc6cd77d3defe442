#include "runtime/values/string.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "runtime/values/copy_observer.h"
#include "runtime/values/string_view.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

[[noreturn]] void refuse_size(size_t size) {
    heap().check_room(size);
    fail_to_allocate("String size overflow");
}

size_t trailer_size_for(size_t capacity) {
    return capacity >= core().deferral.shortest_string ? sizeof(BlockTrailer) : 0;
}

} // namespace

[[gnu::always_inline]] inline String& String::make_block(size_t size, size_t capacity, size_t trailer_size) {
    const size_t bytes = Heap::round_up(block_size(capacity));
    const auto usable = static_cast<uint32_t>(bytes - block_size(0));
    auto* string = new (heap().allocate(bytes + trailer_size)) String(static_cast<uint32_t>(size), usable);
    string->bytes()[size] = '\0';
    return *string;
}

[[gnu::noinline]] StringRef String::make_long_block(size_t size, size_t capacity) {
    if (capacity > kMaxSize) refuse_size(capacity);
    String& block = make_block(size, capacity, sizeof(BlockTrailer));
    BlockTrailer().attach_to(block);
    return StringRef::adopt(&block);
}

[[gnu::always_inline]] inline StringRef String::make_room(size_t size, size_t capacity) {
    if (trailer_size_for(capacity) != 0) [[unlikely]] {
        return make_long_block(size, capacity);
    }
    return StringRef::adopt(&make_block(size, capacity, 0));
}

StringRef String::uninitialized(size_t size, size_t capacity) {
    return make_room(size, std::max(size, capacity));
}

[[gnu::noinline]] uint32_t String::compute_hash() const {
    return hash_ = hash_of(view());
}

StringRef String::make(std::string_view text) {
    if (text.size() <= 1) return text.empty() ? empty() : character(text[0]);
    StringRef string = make_room(text.size(), text.size());
    write_text(string->bytes(), text);
    return string;
}

StringRef String::concat(std::string_view left, std::string_view right, size_t spare_room) {
    const size_t size = left.size() + right.size();
    StringRef string = make_room(size, size + spare_room);
    write_text(string->bytes(), left);
    write_text(string->bytes() + left.size(), right);
    return string;
}

void String::enlarge(StringRef& block, size_t capacity) {
    if (capacity > kMaxSize) refuse_size(capacity);
    const bool had_trailer = !block->is_bare();
    const BlockTrailer trailer = had_trailer ? BlockTrailer::of(*block) : BlockTrailer();
    const size_t old_bytes = block_size(block->capacity_) + (had_trailer ? sizeof trailer : 0);
    const size_t bytes = Heap::round_up(block_size(capacity));
    const size_t trailer_size = had_trailer ? sizeof trailer : trailer_size_for(capacity);
    auto* grown = static_cast<String*>(heap().reallocate(block.get(), old_bytes, bytes + trailer_size));
    block.leak();
    block = StringRef::adopt(grown);
    grown->capacity_ = static_cast<uint32_t>(bytes - block_size(0));
    grown->flags &= ~kKeepsNul;
    if (trailer_size != 0) trailer.attach_to(*grown);
}

char* String::separate(StringRef& target) {
    if (!target->is_writable()) {
        note_copy(*target);
        target = concat(*target, {});
    }
    return target->mutable_data();
}

bool String::has_bytes_of(const String& other) const noexcept {
    return have_same_bytes(data(), other.data(), size_);
}

} // namespace calf
