// Finding, adding and removing an Array's elements. array_storage.cpp has the memory side.

#include "runtime/values/array.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <memory>

#include "runtime/values/array_changes.h"
#include "runtime/values/array_cursor.h"
#include "runtime/values/ascii.h"
#include "runtime/values/copy_observer.h"
#include "runtime/values/key_hash.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

constexpr size_t kFirstCapacity = 4;

size_t doubled(size_t size) {
    return std::max(kFirstCapacity, size * 2);
}

} // namespace

std::optional<int64_t> parse_index(std::string_view text) {
    const size_t first_digit = !text.empty() && text[0] == '-' ? 1 : 0;
    if (text.size() == first_digit || !is_digit(text[first_digit])) return std::nullopt;
    if (text[first_digit] == '0' && text.size() > 1) return std::nullopt;
    int64_t index = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return index;
}

uint32_t Array::hash_of(const Bucket& bucket) const {
    return bucket.name != nullptr ? static_cast<uint32_t>(bucket.index)
                                  : hash_of_int_key(bucket.index, mask_);
}

const Value* Array::find_hashed_index(int64_t index) const {
    for (uint32_t position = chain_for(hash_of_int_key(index, mask_)); position != kNoBucket;) {
        const Bucket& bucket = buckets_[position];
        if (bucket.index == index && bucket.name == nullptr) return &bucket.value;
        position = bucket.value.aux;
    }
    return nullptr;
}

const Value* Array::find_in_chain(uint32_t position, const String& name) const {
    const uint32_t hash = name.hash();
    while (position != kNoBucket) {
        const Bucket& bucket = buckets_[position];
        if (bucket.name == &name) return &bucket.value;
        if (bucket.index == hash && bucket.name != nullptr && bucket.name->equals(name)) return &bucket.value;
        position = bucket.value.aux;
    }
    return nullptr;
}

bool Array::is_list() const {
    if (is_packed()) return size_ == used_;
    int64_t expected = 0;
    for (const auto [key, value] : *this) {
        if (!key.is_int() || key.as_int() != expected++) return false;
    }
    return true;
}

// A hole at position 0 remembers how far the holes after it are known to reach, so that an array which keeps
// losing its first element finds the next in O(1).
uint32_t Array::skip_from_hole(uint32_t position) const {
    Value& first = slot_at(0);
    const bool is_in_head = first.is_undef() && position <= first.as_int();
    if (is_in_head) position = static_cast<uint32_t>(first.as_int());
    while (position < used_ && value_at(position).is_undef()) {
        ++position;
    }
    if (is_in_head) first.replace_int(position);
    return position;
}

uint32_t Array::previous_position(uint32_t position) const {
    while (position-- > 0) {
        if (!value_at(position).is_undef()) return position;
    }
    return used_;
}

uint32_t Array::position_of(const Value& element) const {
    if (is_packed()) return static_cast<uint32_t>(&element - values_);
    return static_cast<uint32_t>(reinterpret_cast<const Bucket*>(&element) - buckets_);
}

void Array::link(uint32_t position) {
    uint32_t& head = chain_for(hash_of(buckets_[position]));
    buckets_[position].value.aux = head;
    head = position;
}

void Array::unlink(uint32_t position) {
    uint32_t* next = &chain_for(hash_of(buckets_[position]));
    while (*next != position) {
        next = &buckets_[*next].value.aux;
    }
    *next = buckets_[position].value.aux;
}

int64_t Array::next_index() const {
    return is_packed() && used_ != 0 ? std::max<int64_t>(next_index_, used_) : next_index_;
}

void Array::set_next_index(int64_t index) {
    if (!is_packed() && index != next_index_) flags |= kIndexesOutOfSequence;
    if (index > std::max<int64_t>(next_index(), 0)) is_sparse_ = true;
    next_index_ = index;
}

[[gnu::always_inline]] inline void Array::make_room_for_bucket() {
    if (is_packed()) [[unlikely]] {
        rebuild_as_hash(std::max<size_t>(capacity_, doubled(size_)));
    } else if (used_ == capacity_) [[unlikely]] {
        rebuild_as_hash(doubled(size_));
    }
}

Value& Array::add_hashed_index(int64_t index) {
    make_room_for_bucket();
    Bucket& bucket = buckets_[used_];
    bucket.value.set_type(Type::Null);
    bucket.index = index;
    bucket.name = nullptr;
    if (index != std::max<int64_t>(next_index_, 0)) flags |= kIndexesOutOfSequence;
    if (index >= next_index_) next_index_ = index < INT64_MAX ? index + 1 : INT64_MAX;
    link(used_++);
    ++size_;
    return bucket.value;
}

// Whether PHP would keep this packed array packed for a new last key. Its room is a power of two, which it
// doubles only when more than half is filled. Our own capacity is no guide: a copy has another than a moved
// array.
bool Array::stays_php_list(int64_t index) const {
    constexpr int64_t kLeastRoom = 8;
    if (is_sparse_) return false;
    const auto room = static_cast<int64_t>(std::bit_ceil<uint64_t>(std::max(kLeastRoom, next_index())));
    return index < room || (index / 2 < room && size_ > room / 2);
}

Value& Array::add_index(int64_t index) {
    if (!is_packed() || index < used_) return add_hashed_index(index);
    // An array stays packed while its keys rise and about half of its positions are filled.
    const bool is_php_list = stays_php_list(index);
    const bool is_near = is_php_list || index < int64_t{size_} * 2 + 8;
    if (!is_near && index >= capacity_) return add_hashed_index(index);

    // With holes the room ends where PHP's does, so that the append which passes it comes here.
    if (index >= capacity_) grow_packed(index == size_ ? doubled(used_) : std::bit_ceil<size_t>(index + 1));
    while (used_ < index) {
        values_[used_++].initialize(Value::undef());
    }
    // PHP's list goes on from its new last key, whatever was unset above that. Its hash does not.
    if (is_php_list) next_index_ = 0;
    is_sparse_ = !is_php_list;
    Value& slot = claim_last();
    slot.set_type(Type::Null);
    return slot;
}

Value& Array::find_or_add_name(const String& name) {
    const uint32_t hash = name.hash();
    if (const Value* existing = is_packed() ? nullptr : find_in_hash(name, hash)) return to_change(*existing);
    make_room_for_bucket();
    Value& element = claim_bucket(name, hash);
    element.set_type(Type::Null);
    return element;
}

Value& Array::find_or_add(ArrayKey key) {
    if (key.is_string()) return find_or_add_name(key.as_string());
    const Value* existing = find_index(key.as_int());
    return existing != nullptr ? to_change(*existing) : add_index(key.as_int());
}

void Array::set(ArrayKey key, Value value) {
    note_stored(value);
    if (key.is_int() && key.as_int() == used_ && can_append_in_place())
        return claim_last().initialize(std::move(value));
    if (Value* slot = key.is_string() ? claim_name(key.as_string(), key.as_string().hash()) : nullptr)
        return slot->initialize(std::move(value));
    find_or_add(key) = std::move(value);
}

bool Array::can_append() const {
    return next_index_ != INT64_MAX || find_index(INT64_MAX) == nullptr;
}

Value& Array::append_slot() {
    if (is_dense() && used_ == capacity_ && next_index_ <= used_) grow_packed(doubled(used_));
    if (can_append_in_place()) return *new (&claim_last()) Value();
    if (!can_append()) refuse_append();
    const int64_t index = next_index();
    return add_index(index == kNoIndexYet ? 0 : index);
}

void Array::trim_trailing_holes() {
    if (used_ == 0 || !value_at(used_ - 1).is_undef()) return;
    next_index_ = next_index();
    while (used_ != 0 && value_at(used_ - 1).is_undef()) {
        --used_;
    }
    pointer_ = std::min(pointer_, used_);
    if (has_cursors()) ArrayCursor::clamp(*this);
}

void Array::erase_at(uint32_t position) {
    Value& slot = to_change(value_at(position));
    // The holes before the last element go with it.
    for (uint32_t hole = position;
         has_older() && position + 1 == used_ && hole-- > 0 && value_at(hole).is_undef();) {
        log_change(hole);
    }
    // Released last: its destructor may look at this array.
    const Value erased = std::exchange(slot, Value::undef());
    if (!is_packed()) {
        unlink(position);
        if (String* name = std::exchange(buckets_[position].name, nullptr)) {
            name->release();
        } else {
            flags |= kIndexesOutOfSequence;
        }
    }
    --size_;
    trim_trailing_holes();
}

bool Array::erase(ArrayKey key) {
    const Value* element = find(key);
    if (element != nullptr) erase_at(position_of(*element));
    return element != nullptr;
}

Value Array::pop() {
    const uint32_t last = used_ - 1;
    Value popped = value_at(last).deref();
    const ArrayKey key = key_at(last);
    const int64_t next = next_index();
    const bool frees_index = key.is_int() && next != kNoIndexYet && key.as_int() == next - 1;
    erase_at(last);
    if (frees_index) next_index_ = next - 1;
    pointer_ = 0;
    return popped;
}

Value Array::shift() {
    const uint32_t first = first_position();
    Value shifted = value_at(first).deref();
    if (is_dense()) {
        drop_head(1);
    } else if (has_sequential_indexes() && key_at(first).is_string()) {
        erase_at(first);
        next_index_ = std::max<int64_t>(next_index_, 0);
    } else {
        note_shift(*this, size_ - 1);
        erase_at(first);
        renumber();
    }
    pointer_ = 0;
    return shifted;
}

// Gives the integer keys the values 0, 1, 2 and so on.
void Array::renumber() {
    if (has_older()) leave_older();
    if (!is_packed()) is_sparse_ = true;
    rebuild_as_hash(std::max<size_t>(size_, kFirstCapacity));
    std::memset(chains(), 0xff, (size_t{mask_} + 1) * sizeof(uint32_t));
    next_index_ = 0;
    for (uint32_t position = 0; position < used_; ++position) {
        if (buckets_[position].name == nullptr) buckets_[position].index = next_index_++;
        link(position);
    }
    flags &= ~kIndexesOutOfSequence;
    if (next_index_ != size_) return;

    // With no names left it is a list again, and the next shift is O(1).
    auto* values = static_cast<Value*>(heap().allocate(size_t{capacity_} * sizeof(Value)));
    for (uint32_t position = 0; position < used_; ++position) {
        values[position].set_bits(buckets_[position].value);
    }
    free_storage();
    flags &= ~kHashed;
    values_ = values;
    dropped_ = 0;
}

void Array::drop_head(uint32_t count) {
    for (uint32_t position = 0; has_older() && position < count; ++position) {
        log_change(position);
    }
    if (has_older()) changes().shift -= static_cast<int32_t>(count);
    Value* dropped = values_;
    values_ += count;
    dropped_ += count;
    capacity_ -= count;
    used_ -= count;
    size_ -= count;
    next_index_ = used_;
    pointer_ -= std::min(pointer_, count);
    if (has_cursors()) ArrayCursor::shift_down(*this, count);
    std::destroy_n(dropped, count);
}

std::span<Value> Array::open_head(uint32_t count) {
    check_size(size_t{used_} + count);
    if (dropped_ < count) {
        const size_t head_room = size_t{count} + used_ / 2;
        before_growth(head_room + capacity_);
        move_packed(head_room, has_older() ? capacity_ : std::min(capacity_, used_ * 2));
    }
    if (has_older()) changes().shift += static_cast<int32_t>(count);
    values_ -= count;
    dropped_ -= count;
    capacity_ += count;
    used_ += count;
    size_ += count;
    reset_as_fresh();
    std::uninitialized_default_construct_n(values_, count);
    return {values_, count};
}

void Array::prepend(const Array& front) {
    Value* slot = open_head(front.size()).data();
    for (const auto [key, element] : front) {
        *slot = element.deref_if_sole();
        note_stored(*slot++);
    }
}

void Array::truncate(uint32_t position) {
    while (used_ > position) {
        erase_at(used_ - 1);
    }
}

void Array::reset_as_fresh() {
    pointer_ = 0;
    is_sparse_ = false;
    const bool has_its_last_index = !is_packed() && next_index_ > 0 && contains(next_index_ - 1);
    if (has_its_last_index) return;
    const bool may_have_indexes = !is_packed() && !has_only_names();
    next_index_ = kNoIndexYet;
    if (!may_have_indexes) return;
    for (const auto [key, value] : *this) {
        if (key.is_int())
            next_index_ = std::max(next_index_, key.as_int() + (key.as_int() < INT64_MAX ? 1 : 0));
    }
    if (next_index_ == kNoIndexYet) flags &= ~kIndexesOutOfSequence;
}

} // namespace calf
