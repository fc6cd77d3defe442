// How an Array's elements are allocated, copied, moved and freed.

#include <fmt/core.h>
#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "runtime/values/array.h"
#include "runtime/values/array_cursor.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// Storage up to this size shares the header's block. It is wasted if the array outgrows it.
constexpr size_t kLargestInlineStorage = 336;

// A reference that only the copied array holds is no reference to a script, unless it holds that array.
[[gnu::always_inline]] inline void retain_copied(Value& element, const Array& original) {
    if (!element.is_counted()) return;
    if (element.is_reference() && !element.as_cell().is_shared()) [[unlikely]] {
        const Value& inner = element.as_reference().value;
        if (!inner.is_array() || &inner.as_array() != &original) element.set_bits(inner);
        if (!element.is_counted()) return;
    }
    element.as_cell().retain();
}

} // namespace

void Array::check_size(size_t size) {
    if (size <= kMaxSize) return;
    fail_to_allocate(fmt::format("Possible integer overflow in memory allocation ({} * {} + {})", size,
                                 sizeof(Bucket), sizeof(Bucket)));
}

uint32_t Array::chain_count_for(uint32_t capacity) {
    return std::bit_ceil(capacity) * 2;
}

size_t Array::hash_storage_bytes(uint32_t capacity) {
    return size_t{chain_count_for(capacity)} * sizeof(uint32_t) + size_t{capacity} * sizeof(Bucket);
}

char* Array::storage() const {
    return is_packed() ? reinterpret_cast<char*>(values_ - dropped_) : reinterpret_cast<char*>(chains());
}

size_t Array::storage_bytes() const {
    return is_packed() ? (size_t{capacity_} + dropped_) * sizeof(Value) : hash_storage_bytes(capacity_);
}

// Leaves values_ pointing at the start of the storage.
[[gnu::always_inline]] inline Array* Array::allocate(size_t storage_bytes) {
    if (storage_bytes <= kLargestInlineStorage) {
        auto* array = new (heap().allocate(sizeof(Array) + storage_bytes)) Array();
        array->inline_bytes_ = static_cast<uint32_t>(storage_bytes);
        if (storage_bytes != 0) array->values_ = reinterpret_cast<Value*>(array + 1);
        return array;
    }
    heap().check_room(storage_bytes + sizeof(Array));
    auto* array = new (heap().allocate(sizeof(Array))) Array();
    array->values_ = static_cast<Value*>(heap().allocate(storage_bytes));
    return array;
}

void Array::free_storage() noexcept {
    if (values_ != nullptr && !has_inline_storage()) heap().free(storage(), storage_bytes());
}

void Array::use_hash_storage(void* storage, uint32_t capacity) {
    const uint32_t chain_count = chain_count_for(capacity);
    std::memset(storage, 0xff, size_t{chain_count} * sizeof(uint32_t));
    flags |= kHashed;
    buckets_ = reinterpret_cast<Bucket*>(static_cast<uint32_t*>(storage) + chain_count);
    mask_ = chain_count - 1;
    capacity_ = capacity;
}

ArrayRef Array::make(size_t capacity) {
    check_size(capacity);
    Array* array = allocate(capacity * sizeof(Value));
    array->capacity_ = static_cast<uint32_t>(capacity);
    return ArrayRef::adopt(array);
}

ArrayRef Array::make_hash(size_t capacity) {
    check_size(capacity);
    const auto bucket_count = static_cast<uint32_t>(capacity == 0 ? 4 : capacity);
    Array* array = allocate(hash_storage_bytes(bucket_count));
    array->use_hash_storage(array->values_, bucket_count);
    return ArrayRef::adopt(array);
}

ArrayRef Array::make_shared_empty() {
    ArrayRef array = make();
    array->next_index_ = 0; // In PHP 8.2, `$a = []; $a[-5] = 1; $a[] = 2;` appends at 0.
    return array;
}

ArrayRef Array::list_of(std::initializer_list<Value> values) {
    ArrayRef list = make(values.size());
    for (const Value& value : values) {
        list->append(value);
    }
    return list;
}

ArrayRef Array::copy() const {
    note_copy(*this);
    Array* twin = nullptr;
    if (is_packed()) {
        const uint32_t capacity = std::min(capacity_, used_ * 2);
        twin = allocate(size_t{capacity} * sizeof(Value));
        twin->capacity_ = capacity;
        for (uint32_t position = 0; position < used_; ++position) {
            twin->values_[position].set_bits(values_[position]);
            retain_copied(twin->values_[position], *this);
        }
    } else {
        twin = allocate(storage_bytes());
        const size_t chain_bytes = (size_t{mask_} + 1) * sizeof(uint32_t);
        char* twin_storage = reinterpret_cast<char*>(twin->values_);
        std::memcpy(twin_storage, storage(), chain_bytes + size_t{used_} * sizeof(Bucket));
        twin->buckets_ = reinterpret_cast<Bucket*>(twin_storage + chain_bytes);
        twin->mask_ = mask_;
        twin->capacity_ = capacity_;
        for (Bucket* bucket = twin->buckets_; bucket != twin->buckets_ + used_; ++bucket) {
            retain_copied(bucket->value, *this);
            if (bucket->name != nullptr) bucket->name->retain();
        }
    }
    twin->flags = flags & ~kHasCursors;
    twin->used_ = used_;
    twin->size_ = size_;
    twin->pointer_ = pointer() < used_ ? pointer_ : 0;
    twin->next_index_ = next_index_;
    return ArrayRef::adopt(twin);
}

void Array::reserve(size_t capacity) {
    const size_t needed = capacity + (used_ - size_);
    if (needed <= capacity_) return;
    // Doubling keeps a loop of small reservations linear.
    const size_t grown = std::max(needed, std::min(size_t{size_} * 2, size_t{kMaxSize}));
    if (is_packed()) {
        grow_packed(grown);
    } else {
        rebuild_as_hash(grown);
    }
}

[[gnu::noinline]] void Array::grow_packed(size_t capacity) {
    check_size(capacity);
    const size_t bytes = capacity * sizeof(Value);
    if (values_ != nullptr && dropped_ == 0 && !has_inline_storage()) {
        values_ = static_cast<Value*>(heap().reallocate(values_, storage_bytes(), bytes));
    } else {
        void* grown = heap().allocate(bytes);
        if (used_ != 0) std::memcpy(grown, values_, size_t{used_} * sizeof(Value));
        free_storage();
        values_ = static_cast<Value*>(grown);
        dropped_ = 0;
    }
    capacity_ = static_cast<uint32_t>(capacity);
}

// Also closes the holes.
[[gnu::noinline]] void Array::rebuild_as_hash(size_t capacity) {
    check_size(capacity);
    const auto bucket_count = static_cast<uint32_t>(capacity);
    auto* fresh = static_cast<uint32_t*>(heap().allocate(hash_storage_bytes(bucket_count)));
    auto* buckets = reinterpret_cast<Bucket*>(fresh + chain_count_for(bucket_count));

    std::vector<uint32_t> new_positions;
    const uint32_t old_pointer = pointer_;
    pointer_ = size_;
    uint32_t count = 0;
    for (uint32_t position = 0; position < used_; ++position) {
        if (has_cursors()) new_positions.push_back(count);
        if (position == old_pointer) pointer_ = count;
        const Value& element = value_at(position);
        if (element.is_undef()) continue;
        Bucket& bucket = buckets[count++];
        bucket.value.set_bits(element);
        bucket.index = is_packed() ? position : buckets_[position].index;
        bucket.name = is_packed() ? nullptr : buckets_[position].name;
    }
    if (has_cursors()) {
        new_positions.push_back(count);
        ArrayCursor::remap(*this, *this, new_positions.data());
    }

    if (!has_sequential_indexes()) flags |= kIndexesOutOfSequence;
    next_index_ = next_index();
    free_storage();
    use_hash_storage(fresh, bucket_count);
    used_ = count;
    for (uint32_t position = 0; position < count; ++position) {
        link(position);
    }
}

void Array::free() noexcept {
    if (has_cursors()) ArrayCursor::detach(*this);
    if (is_packed()) {
        for (Value *element = values_, *end = values_ + used_; element != end; ++element) {
            element->~Value();
        }
    } else {
        for (Bucket *bucket = buckets_, *end = buckets_ + used_; bucket != end; ++bucket) {
            bucket->value.~Value();
            if (bucket->name != nullptr) bucket->name->release();
        }
    }
    free_storage();
    heap().free(this, sizeof(Array) + inline_bytes_);
}

} // namespace calf
