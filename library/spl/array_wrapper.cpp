#include "library/spl/array_wrapper.h"

#include <array>
#include <utility>

#include "library/standard/arrays/elements.h"
#include "runtime/binding/library.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

ArrayKey key_in(const Object& wrapper, const Value& offset, OffsetUse use = OffsetUse::Access) {
    if (offset.is_int()) return offset.as_int();
    if (offset.is_string()) return offset.as_string();
    const std::optional<ArrayKey> key = to_array_key(offset);
    if (!key) refuse_offset(offset, wrapper.cls().display_name(), use);
    return *key;
}

class ReferenceIterator final : public ForwardingIterator<ArrayWrapper> {
public:
    using ForwardingIterator::ForwardingIterator;

    Value current() override { return state().current_reference(); }
};

} // namespace

// A clone of an iterator walks the same elements; a clone of an ArrayObject has its own.
ArrayWrapper::ArrayWrapper(const ArrayWrapper& original)
    : ElementAccess(original),
      subject_(),
      flags_(original.flags_),
      iterator_class_(original.iterator_class_) {
    if (original.wraps_itself()) return;
    Object& source = original.object();
    subject_ = original.is_iterator() ? Value(source) : Value(source.native<ArrayWrapper>().array_copy());
}

ArrayWrapper* ArrayWrapper::of(const Value& value) {
    const bool is_wrapper = value.is_object() && value.as_object().cls().native == &kLayoutOf<ArrayWrapper>;
    return is_wrapper ? &value.as_object().native<ArrayWrapper>() : nullptr;
}

void ArrayWrapper::check_wrappable(const Value& subject) const {
    const Class& cls = subject.as_object().cls();
    const ArrayWrapper* inner = of(subject);
    if (is_enum(cls)) {
        throw_new("InvalidArgumentException",
                  fmt::format("Enums are not compatible with {}", object().cls().display_name()));
    }
    if (inner == nullptr && cls.native != nullptr && subject.as_object().native_state()->cast_properties()) {
        throw_new("InvalidArgumentException",
                  fmt::format("Overloaded object of type {} is not compatible with {}", cls.display_name(),
                              object().cls().display_name()));
    }
    while (inner != nullptr && inner != this) {
        inner = of(inner->subject_);
        if (inner == this)
            throw_error("Cannot wrap an object that wraps this {}", object().cls().display_name());
    }
}

void ArrayWrapper::wrap(const Value& subject, std::optional<int64_t> flags) {
    if (subject.is_object()) check_wrappable(subject);
    const ArrayWrapper* inner = of(subject);
    flags_ |= flags.value_or(inner != nullptr ? inner->flags_ : 0) & kPublicFlags;
    cursor_.reset();
    if (subject.is_array()) {
        const Array& array = subject.as_array();
        arrays::replace_keeping_cursors(subject_, array.is_shared() ? array.copy() : ArrayRef(array));
    } else {
        subject_ = inner == this ? Value() : subject;
    }
}

void ArrayWrapper::wrap_argument(const Value& subject, std::optional<int64_t> flags) {
    if (subject.is_object()) {
        deprecated(
            "{}(): Using an object as a backing array for {} is deprecated, as it allows violating class "
            "constraints and invariants",
            running_function_name(), is_iterator() ? "ArrayIterator" : "ArrayObject");
        check_pending();
    }
    wrap(subject, flags);
}

ArrayRef ArrayWrapper::exchange_array(const Value& subject) {
    ArrayRef old = store_for_write().copy();
    wrap_argument(subject, std::nullopt);
    return old;
}

const Class& ArrayWrapper::iterator_class() const {
    return iterator_class_ != nullptr ? *iterator_class_ : builtin_class("ArrayIterator");
}

ObjectRef ArrayWrapper::make_iterator() {
    ObjectRef iterator = instantiate(iterator_class());
    iterator->native<ArrayWrapper>().wrap(object(), std::nullopt);
    return iterator;
}

ArrayStore ArrayWrapper::wrapped_store() {
    ArrayWrapper* innermost = this;
    while (ArrayWrapper* inner = of(innermost->subject_)) {
        innermost = inner;
    }
    Value& subject = innermost->subject_;
    if (subject.is_array()) return ArrayStore(subject);
    const ObjectRef holder = subject.is_object() ? subject.as_object() : innermost->object();
    if (LazyObject(*holder).pending() == nullptr) return ArrayStore(*holder);
    holder->initialized(); // The initializer may wrap something else.
    return store();
}

void ArrayWrapper::check_not_sorting() const {
    if (running_sorts_ > 0) throw_error("Modification of ArrayObject during sorting is prohibited");
}

ArrayStore ArrayWrapper::store_for_write() {
    check_not_sorting();
    return store();
}

// Here and below the key is made before the store is asked for, since a warning can run PHP code.
const Value* ArrayWrapper::find(const Value& offset) {
    const ArrayKey key = key_in(object(), offset, OffsetUse::Test);
    return store().find(key);
}

bool ArrayWrapper::offset_exists(const Value& offset) {
    return find(offset) != nullptr;
}

Value ArrayWrapper::offset_get(const Value& offset) {
    const ArrayKey key = key_in(object(), offset);
    if (const Value* element = store().find(key)) return element->deref();
    warn_undefined_key(key);
    return {};
}

void ArrayWrapper::offset_set(const Value& offset, const Value& value) {
    if (!offset.is_set()) {
        store_for_write().append(value);
        return;
    }
    const ArrayKey key = key_in(object(), offset);
    store_for_write().set(key, value);
}

void ArrayWrapper::offset_unset(const Value& offset) {
    const ArrayKey key = key_in(object(), offset, OffsetUse::Unset);
    store_for_write().erase(key);
}

void ArrayWrapper::append(const Value& value) {
    if (store().is_object()) {
        throw_error("Cannot append properties to objects, use {}::offsetSet() instead",
                    object().cls().display_name());
    }
    calf::write_element(object(), nullptr, value);
}

std::optional<Value> ArrayWrapper::read_element(const Value* offset) {
    if (offset == nullptr && !is_overridden(methods().offset_get)) return Value();
    return ElementAccess::read_element(offset);
}

Value* ArrayWrapper::plain_element(int64_t index) {
    if (!subject_.is_array() || !subject_.peek_array().is_exclusive() || running_sorts_ > 0) return nullptr;
    if (!has_plain_elements()) return nullptr;
    Array& array = subject_.array_for_write();
    const Value* element = array.find_index(index);
    if (element == nullptr || element->is_reference()) return nullptr;
    array.note_identity_stored();
    return &array.to_change(*element);
}

Value* ArrayWrapper::element_for_write(const Value* offset) {
    if (offset == nullptr || is_overridden(methods().offset_get)) return nullptr;
    const ArrayKey key = key_in(object(), *offset);
    return store_for_write().lvalue(key);
}

std::optional<bool> ArrayWrapper::has_element(const Value& offset, bool non_empty) {
    const bool asks_subclass = is_overridden(methods().offset_exists);
    if (asks_subclass) {
        if (!to_bool(bound_method(object(), *methods().offset_exists)(offset))) return false;
        if (!non_empty) return true;
    }
    if (non_empty && is_overridden(methods().offset_get)) {
        return (asks_subclass || offset_exists(offset)) &&
               to_bool(bound_method(object(), *methods().offset_get)(offset));
    }
    const Value* element = find(offset);
    return element != nullptr && (non_empty ? to_bool(*element) : element->deref().is_set());
}

Value ArrayWrapper::sort(std::string_view function_name, const Value& argument) {
    const Callable function = resolve_dynamic_call(function_name);
    const bool sorts_properties = store().is_object();
    const Ref<Reference> elements = Reference::make(store().sortable());
    std::array<Value, 2> arguments{elements, argument};
    ++running_sorts_;
    Value result;
    try {
        result = function.call(std::span(arguments).first(argument.is_undef() ? 1 : 2));
    } catch (const Unwind&) {
        --running_sorts_;
        throw;
    }
    --running_sorts_;
    // A comparison may have wrapped something else, and the keys of an array do not suit an object.
    if (elements->value.is_array() && store().is_object() == sorts_properties) {
        store().replace_sortable(elements->value.as_array());
    }
    return result;
}

bool ArrayWrapper::valid() {
    return position_in(store()).has_value();
}

void ArrayWrapper::rewind() {
    if (!cursor_) cursor_.emplace();
    cursor_->seek(store(), 0);
}

Value ArrayWrapper::current() {
    const ArrayStore elements = store();
    const std::optional<uint32_t> at = position_in(elements);
    return at ? elements.value_at(*at).deref() : Value();
}

Value ArrayWrapper::current_reference() {
    const ArrayStore elements = store();
    const std::optional<uint32_t> at = position_in(elements);
    return at ? Value(elements.reference_at(*at)) : Value(Reference::make(Value()));
}

Value ArrayWrapper::key() {
    const ArrayStore elements = store();
    const std::optional<uint32_t> at = position_in(elements);
    return at ? elements.key_at(*at).to_value() : Value();
}

void ArrayWrapper::next() {
    const ArrayStore elements = store();
    if (const std::optional<uint32_t> at = position_in(elements)) cursor_->seek(elements, *at + 1);
}

void ArrayWrapper::seek(int64_t ordinal) {
    if (ordinal >= 0) {
        rewind();
        for (int64_t passed = 0; passed < ordinal && valid(); ++passed) {
            next();
        }
        if (valid()) return;
    }
    throw_new("OutOfBoundsException", fmt::format("Seek position {} is out of range", ordinal));
}

Ref<ObjectIterator> ArrayWrapper::iterate(bool by_reference) {
    if (!is_iterator() || overrides_iteration(object())) return nullptr;
    if (by_reference) return make_cell<ReferenceIterator>(*this);
    return make_cell<ForwardingIterator<ArrayWrapper>>(*this);
}

ArrayRef ArrayWrapper::cast_properties() {
    return (flags_ & kStandardPropertyList) != 0 ? nullptr : array_copy();
}

std::optional<int> ArrayWrapper::compare(Object& other) {
    ArrayWrapper* wrapper = of(other);
    if (wrapper == nullptr) return std::nullopt;
    const int order = calf::compare(array_copy(), wrapper->array_copy());
    return order != 0 ? std::optional(order) : std::nullopt;
}

Value ArrayWrapper::exported_subject() const {
    return subject_.is_array() ? Value(subject_.as_array().copy()) : subject_;
}

ArrayRef ArrayWrapper::describe() {
    if (wraps_itself()) return members_of(object());
    return debug_info(object(), is_iterator() ? "ArrayIterator" : "ArrayObject",
                      {{"storage", exported_subject()}});
}

} // namespace calf::spl
