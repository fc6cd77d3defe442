#include "library/spl/array_store.h"

#include <utility>

#include "library/spl/support.h"
#include "library/standard/arrays/elements.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

StringRef property_name(ArrayKey key) {
    return key.is_int() ? int_to_string(key.as_int()) : StringRef(key.as_string());
}

bool is_mangled(ArrayKey key) {
    return key.is_string() && key.as_string().view().starts_with('\0');
}

} // namespace

const Value* ArrayStore::find(ArrayKey key) const {
    return is_object() ? properties().find(*property_name(key)) : array_->as_array().find(key);
}

Value* ArrayStore::lvalue(ArrayKey key) const {
    if (!is_object()) return &array_->array_for_write().lvalue(key);
    const StringRef name = property_name(key);
    const Property* declared = properties().find_declared(*name);
    if (declared == nullptr)
        return &properties().dynamic_properties_for_write().lvalue(ArrayKey::verbatim(*name));
    Value& slot = properties().lvalue_at(declared->slot);
    if (declared->is_typed()) {
        if (slot.is_undef() || declared->modifiers.is_readonly) return nullptr;
        properties().reference_at(declared->slot);
    }
    if (slot.is_undef()) slot = Value();
    return &slot;
}

void ArrayStore::set(ArrayKey key, Value value) const {
    if (is_object()) {
        properties().set(*property_name(key), std::move(value));
    } else {
        array_->array_for_write().set(key, std::move(value));
    }
}

void ArrayStore::append(Value value) const {
    if (!is_object()) {
        array_->array_for_write().append(std::move(value));
        return;
    }
    int64_t index = 0;
    while (find(index) != nullptr) {
        ++index;
    }
    set(index, std::move(value));
}

void ArrayStore::erase(ArrayKey key) const {
    if (is_object()) {
        properties().erase(*property_name(key));
    } else {
        array_->array_for_write().erase(key);
    }
}

uint32_t ArrayStore::count() const {
    if (!is_object()) return array_->as_array().size();
    uint32_t count = 0;
    for (uint32_t position = skip_hidden(0); position < properties().end_position();
         position = skip_hidden(position + 1)) {
        ++count;
    }
    return count;
}

ArrayRef ArrayStore::copy() const {
    return is_object() ? members_of(properties().object()) : array_->as_array().copy();
}

ArrayRef ArrayStore::sortable() const {
    return is_object() ? properties().dynamic_properties_for_write() : array_->as_array();
}

void ArrayStore::replace_sortable(ArrayRef sorted) const {
    if (is_object()) {
        properties().object().dynamic_properties = std::move(sorted);
    } else {
        arrays::replace_keeping_cursors(*array_, std::move(sorted));
    }
}

ArrayKey ArrayStore::key_at(uint32_t position) const {
    return is_object() ? properties().key_at(position) : array_->as_array().key_at(position);
}

const Value& ArrayStore::value_at(uint32_t position) const {
    return is_object() ? properties().value_at(position) : array_->as_array().value_at(position);
}

Reference& ArrayStore::reference_at(uint32_t position) const {
    if (is_object()) return properties().reference_at(position);
    return array_->array_for_write().lvalue_at(position).make_reference();
}

uint32_t ArrayStore::skip_hidden(uint32_t position) const {
    position = properties().skip_holes(position);
    while (position < properties().end_position() && is_mangled(key_at(position))) {
        position = properties().skip_holes(position + 1);
    }
    return position;
}

std::optional<uint32_t> StoreCursor::position_in_object(const ArrayStore& store) {
    const uint32_t position = store.skip_hidden(in_object_ ? in_object_->position_in(store.properties()) : 0);
    return position < store.properties().end_position() ? std::optional(position) : std::nullopt;
}

void StoreCursor::seek_in_object(const ArrayStore& store, uint32_t position) {
    if (!in_object_) in_object_.emplace();
    in_object_->seek(store.properties(), position);
}

} // namespace calf::spl
