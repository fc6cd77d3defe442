// How an Array's elements are allocated, copied, moved and freed.

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "runtime/values/array.h"
#include "runtime/values/array_cursor.h"
#include "runtime/values/copy_observer.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// Storage up to this size shares the header's block. It is wasted if the array outgrows it.
constexpr size_t kLargestInlineStorage = 336;
constexpr uint32_t kFewestChains = 8;

// A reference that only the copied array holds is no reference to a script, unless it holds that array.
// Returns whether the element was a reference.
[[gnu::always_inline]] inline bool retain_copied(Value& element, const Array& original) {
    if (!element.is_counted()) return false;
    const bool is_reference = element.is_reference();
    if (is_reference && !element.as_cell().is_shared()) [[unlikely]] {
        const Value& inner = element.as_reference().value;
        if (!inner.holds(original)) element.set_bits(inner);
        if (!element.is_counted()) return true;
    }
    element.as_cell().retain();
    return is_reference;
}

[[gnu::noinline]] [[noreturn]] void refuse_size(size_t size, size_t bytes_each) {
    fail_to_allocate(
        fmt::format("Possible integer overflow in memory allocation ({0} * {1} + {1})", size, bytes_each));
}

} // namespace

void Array::check_size(size_t size) {
    if (size > kMaxSize) refuse_size(size, sizeof(Bucket));
}

uint32_t Array::chain_count_for(uint32_t capacity) {
    return capacity <= kFewestChains / 2 ? kFewestChains : std::bit_ceil(capacity) * 2;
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
        auto* block = static_cast<Array*>(heap().allocate(sizeof(Array) + storage_bytes));
        auto* array = new (block) Array(storage_bytes != 0 ? block + 1 : nullptr);
        array->inline_bytes_ = static_cast<uint16_t>(storage_bytes);
        return array;
    }
    return allocate_apart(storage_bytes);
}

[[gnu::noinline]] Array* Array::allocate_apart(size_t storage_bytes) {
    heap().check_room(storage_bytes + sizeof(Array));
    void* block = heap().allocate(sizeof(Array));
    return new (block) Array(heap().allocate(storage_bytes));
}

void Array::free_storage() noexcept {
    if (values_ != nullptr && !has_inline_storage()) heap().free(storage(), storage_bytes());
}

[[gnu::always_inline]] inline void Array::use_hash_storage(void* storage, uint32_t capacity) {
    const uint32_t chain_count = chain_count_for(capacity);
    // A size that is known costs no call.
    if (chain_count == kFewestChains) {
        std::memset(storage, 0xff, kFewestChains * sizeof(uint32_t));
    } else if (chain_count == 2 * kFewestChains) {
        std::memset(storage, 0xff, 2 * kFewestChains * sizeof(uint32_t));
    } else {
        std::memset(storage, 0xff, size_t{chain_count} * sizeof(uint32_t));
    }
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

ArrayRef Array::list_of(std::initializer_list<Value> values) {
    ArrayRef list = make(values.size());
    for (const Value& value : values) {
        list->append(value);
    }
    return list;
}

// The bits only.
void Array::copy_buckets_of(const Array& other, void* storage) {
    const size_t chain_bytes = (size_t{other.mask_} + 1) * sizeof(uint32_t);
    std::memcpy(storage, other.storage(), chain_bytes + size_t{other.used_} * sizeof(Bucket));
    flags |= kHashed;
    buckets_ = reinterpret_cast<Bucket*>(static_cast<char*>(storage) + chain_bytes);
    mask_ = other.mask_;
    capacity_ = other.capacity_;
    used_ = other.used_;
}

void Array::retain_elements() {
    if (is_packed()) {
        for (const Value& element : std::span(values_, used_)) {
            if (element.is_counted()) element.as_cell().retain();
        }
        return;
    }
    for (const Bucket& bucket : std::span(buckets_, used_)) {
        if (bucket.value.is_counted()) bucket.value.as_cell().retain();
        if (bucket.name != nullptr) bucket.name->retain();
    }
}

ArrayRef Array::copy() const {
    note_copy(*this);
    Array* twin = nullptr;
    bool has_references = false;
    if (is_packed()) {
        const uint32_t capacity = std::min(capacity_, used_ * 2);
        twin = allocate(size_t{capacity} * sizeof(Value));
        twin->capacity_ = capacity;
        twin->used_ = used_;
        for (uint32_t position = 0; position < used_; ++position) {
            twin->values_[position].set_bits(values_[position]);
            has_references |= retain_copied(twin->values_[position], *this);
        }
    } else {
        twin = allocate(storage_bytes());
        twin->copy_buckets_of(*this, twin->values_);
        for (Bucket& bucket : std::span(twin->buckets_, used_)) {
            has_references |= retain_copied(bucket.value, *this);
            if (bucket.name != nullptr) bucket.name->retain();
        }
    }
    if (!has_references) flags &= ~kMayHoldReference;
    twin->flags = flags & ~(kHasCursors | kHasOlder);
    if (eager_copies_ != 0) twin->eager_copies_ = --eager_copies_;
    twin->size_ = size_;
    twin->pointer_ = pointer_for_copy();
    twin->next_index_ = next_index_;
    twin->is_sparse_ = is_sparse_;
    return ArrayRef::adopt(twin);
}

ArrayRef Array::separated_copy() const {
    ArrayRef separated = copy();
    if (has_cursors()) ArrayCursor::add_twins(*this, *separated);
    return separated;
}

void Array::move_storage_out() {
    if (is_packed()) return move_packed(dropped_, capacity_);
    copy_buckets_of(*this, heap().allocate(storage_bytes()));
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
    before_growth(capacity + dropped_);
    if (values_ == nullptr || dropped_ != 0 || has_inline_storage()) {
        // The dropped slots may be an older version's.
        return move_packed(has_older() ? dropped_ : 0, capacity);
    }
    values_ = static_cast<Value*>(heap().reallocate(values_, storage_bytes(), capacity * sizeof(Value)));
    capacity_ = static_cast<uint32_t>(capacity);
}

void Array::move_packed(size_t head_room, size_t capacity) {
    Value* moved = static_cast<Value*>(heap().allocate((head_room + capacity) * sizeof(Value))) + head_room;
    if (used_ != 0) std::memcpy(static_cast<void*>(moved), values_, size_t{used_} * sizeof(Value));
    free_storage();
    values_ = moved;
    dropped_ = static_cast<uint32_t>(head_room);
    capacity_ = static_cast<uint32_t>(capacity);
}

// Copies the elements into other buckets, and closes the holes.
void Array::gather_buckets(Bucket* buckets) {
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
}

[[gnu::noinline]] void Array::rebuild_as_hash(size_t capacity) {
    check_size(capacity);
    const bool keeps_positions = !is_packed() && size_ == used_;
    if (has_older() && !keeps_positions) leave_older();
    before_growth(capacity);
    const auto bucket_count = static_cast<uint32_t>(capacity);
    auto* fresh = static_cast<uint32_t*>(heap().allocate(hash_storage_bytes(bucket_count)));
    auto* buckets = reinterpret_cast<Bucket*>(fresh + chain_count_for(bucket_count));
    if (keeps_positions) {
        std::memcpy(static_cast<void*>(buckets), buckets_, size_t{used_} * sizeof(Bucket));
        pointer_ = std::min(pointer_, size_);
    } else {
        gather_buckets(buckets);
    }

    if (!has_sequential_indexes()) flags |= kIndexesOutOfSequence;
    next_index_ = next_index();
    free_storage();
    use_hash_storage(fresh, bucket_count);
    used_ = size_;
    for (uint32_t position = 0; position < used_; ++position) {
        link(position);
    }
}

void Array::free() noexcept {
    if (has_cursors()) ArrayCursor::detach(*this);
    if ((flags & (kOutdated | kHasOlder)) != 0 && !leave_chain()) [[unlikely]] {
        return heap().free(this, sizeof(Array) + inline_bytes_);
    }
    if (is_packed()) {
        for (Value *element = values_, *end = values_ + used_; element != end; ++element) {
            element->~Value();
        }
    } else {
        for (Bucket *bucket = buckets_, *end = buckets_ + used_; bucket != end; ++bucket) {
            bucket->value.~Value();
            // The collector never looks at a string.
            if (bucket->name != nullptr && --bucket->name->refcount == 0) bucket->name->free();
        }
    }
    if (!has_inline_storage()) free_storage();
    heap().free(this, sizeof(Array) + inline_bytes_);
}

} // namespace calf
