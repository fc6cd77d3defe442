#include "embed/zend/bookmarks.h"

namespace calf::zend {

// The key's number is in the upper half, and the position plus one in the lower.
uint64_t Bookmarks::mark(const Array& array, uint32_t position) {
    if (!keys_) {
        numbers_ = Array::make();
        keys_ = Array::make();
    }
    const ArrayKey key = array.key_at(position);
    Value& number = numbers_->find_or_add(key);
    if (number.is_null()) {
        keys_->set(next_number_, key.to_value());
        number = int64_t{next_number_++};
    }
    return static_cast<uint64_t>(number.as_int()) << 32 | (position + 1);
}

uint32_t Bookmarks::find(const Array& array, uint64_t bookmark) const {
    const uint32_t old_position = static_cast<uint32_t>(bookmark) - 1;
    const Value* key = keys_ && bookmark != 0 ? keys_->find(ArrayKey(bookmark >> 32)) : nullptr;
    return key != nullptr ? position_of_key(array, key_in(*key)).value_or(old_position) : old_position;
}

void Bookmarks::forget(ArrayKey key) {
    const Value* number = keys_ ? numbers_->find(key) : nullptr;
    if (number == nullptr) return;
    keys_->erase(number->as_int());
    numbers_->erase(key);
}

} // namespace calf::zend
