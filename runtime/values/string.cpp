#include "runtime/values/string.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <new>

#include "runtime/values/upcalls.h"

namespace calf {
namespace {

[[noreturn]] void refuse_size(size_t size) {
    heap().check_room(size);
    fail_to_allocate("String size overflow");
}

} // namespace

StringRef String::uninitialized(size_t size, size_t capacity) {
    capacity = std::max(size, capacity);
    if (capacity > kMaxSize) refuse_size(capacity);
    const size_t bytes = Heap::round_up(block_size(capacity));
    const auto usable = static_cast<uint32_t>(bytes - block_size(0));
    auto* string = new (heap().allocate(bytes)) String(static_cast<uint32_t>(size), usable);
    string->bytes()[size] = '\0';
    return StringRef::adopt(string);
}

StringRef String::make(std::string_view text) {
    if (text.size() <= 1) return text.empty() ? empty() : character(text[0]);
    StringRef string = uninitialized(text.size());
    std::memcpy(string->bytes(), text.data(), text.size());
    return string;
}

StringRef String::concat(std::string_view left, std::string_view right) {
    StringRef string = uninitialized(left.size() + right.size());
    copy_bytes(string->bytes(), left);
    copy_bytes(string->bytes() + left.size(), right);
    return string;
}

void String::append_with_growth(StringRef& target, std::string_view text) {
    const size_t old_size = target->size();
    const size_t size = old_size + text.size();
    const bool is_shared = target->is_shared();
    if (is_shared) note_copy(*target);

    // Spare room must not be what passes the memory limit.
    size_t spare = is_shared ? 0 : std::min(old_size, kMaxSize - std::min(size, kMaxSize));
    const size_t room = heap().limit() - std::min(heap().limit(), heap().used());
    if (size + spare > room) spare = std::min(spare / 8, room / 2);

    const bool overlaps = text.data() >= target->data() && text.data() <= target->data() + old_size;
    if (is_shared || overlaps) {
        StringRef grown = uninitialized(size, size + spare);
        std::copy(text.begin(), text.end(), std::copy_n(target->data(), old_size, grown->bytes()));
        target = std::move(grown);
        return;
    }
    if (size > kMaxSize) refuse_size(size);
    const size_t bytes = Heap::round_up(block_size(size + spare));
    auto* grown = static_cast<String*>(heap().reallocate(target.get(), block_size(target->capacity_), bytes));
    target.leak();
    target = StringRef::adopt(grown);
    grown->capacity_ = static_cast<uint32_t>(bytes - block_size(0));
    std::memcpy(grown->bytes() + old_size, text.data(), text.size());
    grown->set_size(size);
}

char* String::separate(StringRef& target) {
    if (target->is_shared()) {
        note_copy(*target);
        target = concat(*target, {});
    }
    return target->mutable_data();
}

uint32_t String::hash_of(std::string_view text) {
    const auto hash = static_cast<uint32_t>(XXH3_64bits(text.data(), text.size()));
    return hash != 0 ? hash : 1;
}

void StringBuilder::append_int(int64_t number) {
    char digits[20];
    const char* end = std::to_chars(std::begin(digits), std::end(digits), number).ptr;
    *this << std::string_view(digits, end - digits);
}

void StringBuilder::append_repeated(char byte, size_t count) {
    const size_t old_size = size();
    if (count > string_->capacity() - old_size) {
        StringRef run = String::uninitialized(count);
        std::memset(run->mutable_data(), byte, count);
        *this << *run;
        return;
    }
    std::memset(string_->mutable_data() + old_size, byte, count);
    string_->set_size(old_size + count);
}

} // namespace calf
