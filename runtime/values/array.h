#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "runtime/values/value.h"

namespace calf {

class UndoLog;

// The integer that `text` spells exactly, if it does: "12" and "-3", but not "012", "1.0" or "-0".
std::optional<int64_t> parse_index(std::string_view text);

[[gnu::always_inline]] inline bool may_be_index(const String& text) {
    return may_be_numeric(text) && (text.data()[0] >= '0' || text.data()[0] == '-');
}

// An int, or a borrowed string.
class ArrayKey {
public:
    template <std::integral Int>
    ArrayKey(Int index) : index_(static_cast<int64_t>(index)) {}
    // A string that spells an integer becomes that integer, as in `$a["12"]`.
    ArrayKey(const String& name) : name_(&name) {
        if (!may_be_index(name)) return;
        if (std::optional<int64_t> index = parse_index(name)) *this = ArrayKey(*index);
    }
    // Keeps any string a string: for property tables, and for keys that are known to be normal.
    static ArrayKey verbatim(const String& name) {
        ArrayKey key(0);
        key.name_ = &name;
        return key;
    }

    bool is_int() const { return name_ == nullptr; }
    bool is_string() const { return name_ != nullptr; }
    int64_t as_int() const { return index_; }
    const String& as_string() const { return *name_; }
    Value to_value() const { return name_ ? Value(*name_) : Value(index_); }

private:
    const String* name_ = nullptr;
    int64_t index_ = 0;
};

// An ordered map, copied on write: only an array that is not shared may be changed.
//
//   packed   values_ -> [ v0 | v1 | hole | v3 ]          the key is the position
//   hash     [ chain heads ] buckets_ -> [ b0 | b1 | ]   buckets in insertion order
//
// A hole is Undef. Elements may be references, so readers call deref(). A small array keeps its elements
// in the same block as this header. A position stays valid until the array is next changed.
// The copy of a large array is deferred: see array_changes.h.
class Array : public HeapCell {
public:
    static constexpr Type kType = Type::Array;
    static constexpr uint32_t kMaxSize = uint32_t{1} << 30;

    struct Entry {
        ArrayKey key;
        const Value& value;
    };

    class Iterator {
    public:
        Iterator(const Array& array, uint32_t position) : array_(&array), position_(position) {}
        Entry operator*() const { return {array_->key_at(position_), array_->value_at(position_)}; }
        Iterator& operator++() {
            position_ = array_->skip_holes(position_ + 1);
            return *this;
        }
        bool operator!=(const Iterator& end) const { return position_ < end.position_; }

    private:
        const Array* array_;
        uint32_t position_;
    };

    // Fresh and unshared, with room for `capacity` elements. Either kind takes any key.
    static ArrayRef make(size_t capacity = 0);
    static ArrayRef make_hash(size_t capacity = 0);
    static ArrayRef list_of(std::initializer_list<Value> values);
    // The shared `[]`.
    static ArrayRef empty() { return *core().empty_array; }

    // Makes `array` unshared, copying it if need be.
    static Array& separate(ArrayRef& array) {
        if (array->is_shared()) array = array->separated_copy();
        if (array->has_older()) array->leave_older();
        return *array;
    }
    // Keeps the positions, the internal pointer and the next index. References that only this array holds
    // become plain values.
    ArrayRef copy() const;
    // A copy that takes this array's place in some variable, so that a walk over that variable goes on in it.
    ArrayRef separated_copy() const;
    // A copy in O(1), for about `change_count` changes through the methods here. This array is outdated by
    // it. Null if the copy cannot wait, or is not worth deferring.
    ArrayRef next_version(size_t change_count) const;
    // The next version, or else a separated copy.
    ArrayRef successor(size_t change_count = 1) const;

    bool is_outdated() const { return (flags & kOutdated) != 0; }
    // Whether its storage may be written to directly.
    bool is_exclusive() const { return !is_shared() && (flags & (kOutdated | kHasOlder)) == 0; }
    // Makes it safe for the running C++ code to point into the storage, also across calls: see readers.h.
    void prepare_to_read() const {
        if (size_ >= core().deferral.smallest_array && reader_ != core().reader) [[unlikely]] {
            note_reader();
        }
    }
    // Makes the deferred copy of an outdated array.
    void restore() const;
    void leave_other_versions() {
        if (is_outdated()) restore();
        if (has_older()) leave_older();
    }
    // As find(), for an array that may be outdated. A few lookups need no restore.
    const Value* look_up(ArrayKey key) const;
    // The version that has the storage.
    const Array& newest() const;
    // For the collector: the next older version, if any, and the counts that an outdated one holds.
    const Array* older() const;
    const UndoLog& undo_log() const;

    uint32_t size() const { return size_; }
    bool is_empty() const { return size_ == 0; }
    bool is_packed() const { return (flags & kHashed) == 0; }
    // Packed with no holes: positions, keys and ordinals are all the same.
    bool is_dense() const { return is_packed() && size_ == used_; }
    // As array_is_list().
    bool is_list() const;
    // False only if no object, resource or reference is reachable from here.
    bool may_hold_identity() const { return (flags & kMayHoldIdentity) != 0; }
    bool may_hold_reference() const { return (flags & kMayHoldReference) != 0; }

    // Reading. Each returns null for a missing key.
    const Value* find(ArrayKey key) const {
        return key.is_int() ? find_index(key.as_int()) : find_name(key.as_string());
    }
    const Value* find(const std::convertible_to<std::string_view> auto& name) const {
        return find(*String::make(name));
    }
    const Value* find(const String& name) const { return find(ArrayKey(name)); }
    const Value* find_index(int64_t index) const {
        if (!is_packed()) return find_hashed_index(index);
        if (static_cast<uint64_t>(index) >= used_ || values_[index].is_undef()) return nullptr;
        return &values_[index];
    }
    // Verbatim.
    [[gnu::always_inline]] const Value* find_name(const String& name) const {
        return is_packed() ? nullptr : find_in_hash(name, name.hash());
    }
    // Most names are interned, and need no comparing.
    [[gnu::always_inline]] const Value* find_in_hash(const String& name, uint32_t hash) const {
        for (uint32_t position = chain_for(hash); position != kNoBucket;) {
            const Bucket& bucket = buckets_[position];
            if (bucket.name == &name) [[likely]] {
                return &bucket.value;
            }
            if (bucket.index == hash) return find_in_chain(position, name);
            position = bucket.value.aux;
        }
        return nullptr;
    }
    bool contains(ArrayKey key) const { return find(key) != nullptr; }

    // Writing. set() replaces an element even if that is a reference.
    void set(ArrayKey key, Value value);
    void set(const std::convertible_to<std::string_view> auto& name, Value value) {
        set(*String::make(name), std::move(value));
    }
    void set(const String& name, Value value) { set(ArrayKey(name), std::move(value)); }
    // Throws PHP's Error when the next index would pass PHP_INT_MAX.
    void append(Value value) {
        note_stored(value);
        (can_append_in_place() ? claim_last() : append_slot()).initialize(std::move(value));
    }
    // The element for any use, added as null if it is missing.
    Value& lvalue(ArrayKey key) {
        note_any_stored();
        return find_or_add(key);
    }
    bool erase(ArrayKey key);
    void erase_at(uint32_t position);
    // As array_pop() and array_shift(); the array must not be empty. Both are O(1) on a dense array.
    Value pop();
    Value shift();
    // Drops the first `count` elements of a dense array and renumbers the rest without moving them.
    void drop_head(uint32_t count);
    // Inserts `count` nulls before those of a dense array, in amortized O(count). Who fills them calls
    // note_stored().
    std::span<Value> open_head(uint32_t count);
    // The same for the elements of another array.
    void prepend(const Array& front);
    // Drops the elements at `position` and after it.
    void truncate(uint32_t position);
    void reserve(size_t capacity);
    // Gives the next index and internal pointer of an array that was just built from these elements.
    void reset_as_fresh();
    bool can_append() const;
    // The key of the next append, or INT64_MIN (which appends at 0) if there never was an int key.
    int64_t next_index() const;
    void set_next_index(int64_t index);
    // True only if the int keys, in order, are 0 to k - 1 and the next append gets k. O(1).
    bool has_sequential_indexes() const {
        return is_packed() ? size_ == used_ && next_index_ <= used_ : (flags & kIndexesOutOfSequence) == 0;
    }
    // True only if it has no int key. O(1).
    bool has_only_names() const { return !is_packed() && has_sequential_indexes() && !contains(0); }

    // Writing for callers that know what they will store, and so keep may_hold_identity() exact.
    Value& find_or_add(ArrayKey key);
    // For an element that find() returned.
    Value& to_change(const Value& element) {
        if (has_older()) [[unlikely]] {
            log_change(position_of(element));
        }
        return const_cast<Value&>(element);
    }
    // Adds a verbatim name, if its hash is new and there is room. The caller initializes the slot.
    [[gnu::always_inline]] Value* claim_name(const String& name, uint32_t hash) {
        if (is_packed() || used_ == capacity_) return nullptr;
        for (uint32_t other = chain_for(hash); other != kNoBucket; other = buckets_[other].value.aux) {
            if (buckets_[other].index == hash) return nullptr;
        }
        return &claim_bucket(name, hash);
    }
    // As find_or_add(), for a verbatim name.
    Value& find_or_add_name(const String& name);
    Value& append_slot(); // Added as null.
    void note_stored(const Value& value) {
        if (value.type() < Type::Array) return;
        if (!value.is_array() || value.peek_array().may_hold_identity()) note_identity_stored();
        if (value.is_reference()) flags |= kMayHoldReference;
    }
    void note_identity_stored() { flags |= kMayHoldIdentity; }
    void note_any_stored() { flags |= kMayHoldIdentity | kMayHoldReference; }
    bool can_append_in_place() const { return is_packed() && used_ < capacity_ && next_index_ <= used_; }
    // Only if can_append_in_place(). The caller initializes the slot.
    Value& claim_last() {
        ++size_;
        return values_[used_++];
    }

    // Positions run from 0 to end_position(), holes included.
    Iterator begin() const { return {*this, first_position()}; }
    Iterator end() const { return {*this, used_}; }
    uint32_t first_position() const { return skip_holes(0); }
    uint32_t end_position() const { return used_; }
    // The first element at or after `position`; end_position() or more if there is none.
    uint32_t skip_holes(uint32_t position) const {
        return position < used_ && value_at(position).is_undef() ? skip_from_hole(position) : position;
    }
    // The last element before `position`, or end_position().
    uint32_t previous_position(uint32_t position) const;
    const Value& value_at(uint32_t position) const {
        return is_packed() ? values_[position] : buckets_[position].value;
    }
    Value& lvalue_at(uint32_t position) {
        note_any_stored();
        return to_change(value_at(position));
    }
    ArrayKey key_at(uint32_t position) const {
        if (is_packed()) return position;
        const Bucket& bucket = buckets_[position];
        return bucket.name ? ArrayKey::verbatim(*bucket.name) : ArrayKey(bucket.index);
    }
    // Where an element that find() returned is.
    uint32_t position_of(const Value& element) const;
    // The elements of a packed array. Who writes through this needs it exclusive, and calls note_stored().
    Value* packed_values() const { return values_; }

    // The internal pointer of current() and next(), as a position.
    uint32_t pointer() const { return skip_holes(pointer_); }
    void set_pointer(uint32_t position) { pointer_ = position; }

    // Whether an ArrayCursor may be walking this array.
    bool has_cursors() const { return (flags & kHasCursors) != 0; }
    void note_cursor() const { flags |= kHasCursors; }
    void note_no_cursors() const { flags &= ~kHasCursors; }

    size_t byte_count() const { return sizeof(Array) + (is_outdated() ? 0 : storage_bytes()); }
    void free() noexcept;

private:
    enum Flag : uint8_t {
        kHashed = 1,
        kMayHoldIdentity = 2,
        kMayHoldReference = 4, // As an element of its own.
        kHasCursors = 8,
        kIndexesOutOfSequence = 16,
        kOutdated = 32,
        kHasOlder = 64,
        kDying = 128, // A version that is releasing its elements. It has got as far as pointer_.
    };
    static constexpr uint32_t kNoBucket = UINT32_MAX;
    static constexpr int64_t kNoIndexYet = INT64_MIN;

    struct Bucket {
        Value value;   // Its `aux` links the chain.
        int64_t index; // The key, or the hash of `name`.
        String* name;
    };

    struct Changes;

    // With `storage` between them, the zeroed fields get no unaligned store that a load would have to wait
    // for.
    explicit Array(void* storage) : HeapCell(kType), values_(static_cast<Value*>(storage)) {}

    static Array* allocate(size_t storage_bytes);
    static Array* allocate_apart(size_t storage_bytes);
    static void check_size(size_t size);
    static uint32_t chain_count_for(uint32_t capacity);
    static size_t hash_storage_bytes(uint32_t capacity);
    uint32_t hash_of(const Bucket& bucket) const;

    char* storage() const;
    size_t storage_bytes() const;
    bool has_inline_storage() const {
        return inline_bytes_ != 0 && storage() == reinterpret_cast<const char*>(this + 1);
    }
    void free_storage() noexcept;
    void move_storage_out();
    void copy_buckets_of(const Array& other, void* storage);
    void retain_elements();
    uint32_t pointer_for_copy() const { return pointer() < used_ ? pointer_ : 0; }
    void use_hash_storage(void* storage, uint32_t capacity);
    uint32_t* chains() const { return reinterpret_cast<uint32_t*>(buckets_) - mask_ - 1; }

    // The same as chains()[hash & mask_].
    [[gnu::always_inline]] uint32_t& chain_for(uint32_t hash) const {
        return reinterpret_cast<uint32_t*>(buckets_)[static_cast<ptrdiff_t>(hash | ~size_t{mask_})];
    }
    [[gnu::always_inline]] Value& claim_bucket(const String& name, uint32_t hash) {
        const uint32_t position = used_;
        Bucket& bucket = buckets_[position];
        bucket.value.aux = std::exchange(chain_for(hash), position);
        bucket.index = hash;
        bucket.name = StringRef(name).leak();
        used_ = position + 1;
        ++size_;
        return bucket.value;
    }

    Value& slot_at(uint32_t position) const { return const_cast<Value&>(value_at(position)); }
    uint32_t skip_from_hole(uint32_t position) const;
    const Value* find_in_chain(uint32_t position, const String& name) const;
    const Value* find_hashed_index(int64_t index) const;
    bool stays_php_list(int64_t index) const;
    Value& add_index(int64_t index);
    void make_room_for_bucket();
    Value& add_hashed_index(int64_t index);
    void link(uint32_t position);
    void unlink(uint32_t position);
    void grow_packed(size_t capacity);
    void move_packed(size_t head_room, size_t capacity);
    void rebuild_as_hash(size_t capacity);
    void gather_buckets(Bucket* buckets);
    void renumber();
    void trim_trailing_holes();

    // Versions.
    bool has_older() const { return (flags & kHasOlder) != 0; }
    bool is_dying() const { return (flags & kDying) != 0; }
    Changes& changes() const { return *reinterpret_cast<Changes*>(const_cast<Array*>(this) + 1); }
    void note_reader() const;
    void take_storage_of(const Array& other);
    void log_change(uint32_t position);
    void before_growth(size_t slots);
    void leave_older();
    void rebuild();
    void undo(const Changes& since, int32_t offset);

    bool leave_chain() noexcept;
    template <typename Action>
    void for_each_own_position(Action action) const;
    bool release_own_elements() noexcept;
    void settle() noexcept;
    void hand_storage_back() noexcept;
    void join_neighbours() noexcept;

    union {
        Value* values_;
        Bucket* buckets_;
        Array* newer_; // If it is outdated.
    };
    uint32_t used_ = 0; // Positions in use, holes included.
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
    union {
        uint32_t dropped_ = 0; // Packed: free slots before values_.
        uint32_t mask_;        // Hash: the number of chains, less one.
    };
    uint32_t pointer_ = 0;
    uint16_t inline_bytes_ : 12 = 0;
    // After an old value was read again: how many more copies are made at once, if it is small.
    mutable uint16_t eager_copies_ : 3 = 0;
    uint16_t is_sparse_ : 1 = 0; // Packed here, where PHP would have made it a hash: see add_index().
    mutable uint16_t reader_ = 0;
    int64_t next_index_ = kNoIndexYet; // Packed: a lower bound, since used_ is one too.
};

inline const Array& Value::as_array() const {
    payload_.array->prepare_to_read();
    return *payload_.array;
}

inline Array& Value::array_for_write() {
    if (!payload_.array->is_exclusive()) separate_array();
    payload_.array->prepare_to_read();
    return *payload_.array;
}

inline Array& Value::array_for_edit(size_t change_count) {
    if (payload_.array->is_shared() || payload_.array->is_outdated()) replace_array_for_edit(change_count);
    return *payload_.array;
}

} // namespace calf
