#pragma once

#include <cstdint>
#include <optional>

#include "library/standard/arrays/property_table.h"

namespace calf::spl {

// What an ArrayObject or ArrayIterator works on in the end: an array, or the properties of an object.
// It is a view, good until PHP code runs.
class ArrayStore {
public:
    explicit ArrayStore(Value& array) : array_(&array) {}
    explicit ArrayStore(Object& object) : object_(&object) {}

    bool is_object() const { return object_ != nullptr; }

    const Value* find(ArrayKey key) const;
    // Added as null if it is missing. Null if a property's type could be bypassed through it.
    Value* lvalue(ArrayKey key) const;
    void set(ArrayKey key, Value value) const;
    void append(Value value) const;
    void erase(ArrayKey key) const;

    // Counting and iteration leave out protected and private properties; a copy has them.
    uint32_t count() const;
    ArrayRef copy() const;
    // The part whose order can change: the array, or the dynamic properties.
    ArrayRef sortable() const;
    void replace_sortable(ArrayRef sorted) const;

    ArrayKey key_at(uint32_t position) const;
    const Value& value_at(uint32_t position) const;
    Reference& reference_at(uint32_t position) const;

private:
    friend class StoreCursor;

    arrays::PropertyTable properties() const { return arrays::PropertyTable(*object_); }
    uint32_t skip_hidden(uint32_t position) const;

    Value* array_ = nullptr;
    Object* object_ = nullptr;
};

// A position in an ArrayStore that follows its element while the store is changed.
class StoreCursor {
public:
    // Nothing at the end.
    std::optional<uint32_t> position_in(const ArrayStore& store) {
        if (store.is_object()) return position_in_object(store);
        const Array& array = store.array_->as_array();
        const uint32_t position = in_array_.position_in(array);
        return position < array.end_position() ? std::optional(position) : std::nullopt;
    }
    void seek(const ArrayStore& store, uint32_t position) {
        store.is_object() ? seek_in_object(store, position)
                          : in_array_.seek(store.array_->as_array(), position);
    }

private:
    std::optional<uint32_t> position_in_object(const ArrayStore& store);
    void seek_in_object(const ArrayStore& store, uint32_t position);

    ArrayCursor in_array_;
    std::optional<arrays::PropertyCursor> in_object_;
};

} // namespace calf::spl
