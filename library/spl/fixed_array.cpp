// SplFixedArray.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "library/core/internal_iterator.h"
#include "library/spl/spl.h"
#include "library/spl/support.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/heap_vector.h"

namespace calf::spl {
namespace {

int64_t index_of(const Value& offset) {
    if (offset.is_int()) return offset.as_int();
    const std::optional<ArrayKey> key = offset.is_set() ? to_array_key(offset) : std::nullopt;
    check_pending();
    if (!key || !key->is_int()) refuse_offset(offset, "SplFixedArray");
    return key->as_int();
}

size_t size_argument(int64_t size) {
    if (size < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    return static_cast<size_t>(size);
}

[[noreturn]] void throw_cannot_append() {
    throw_error("[] operator not supported for SplFixedArray");
}

class FixedArray : public ElementAccess<FixedArray> {
public:
    void construct(int64_t size) {
        const size_t checked = size_argument(size);
        if (elements_.empty()) resize(checked);
    }

    static ObjectRef from_array(const Array& array, bool preserve_keys) {
        const size_t size = preserve_keys ? size_for_keys(array) : array.size();
        ObjectRef object = instantiate(builtin_class("SplFixedArray"));
        auto& fixed = object->native<FixedArray>();
        fixed.resize(size);
        size_t ordinal = 0;
        for (auto [key, value] : array) {
            fixed.elements_[preserve_keys ? static_cast<size_t>(key.as_int()) : ordinal++] = value.deref();
        }
        return object;
    }

    int64_t size() const { return static_cast<int64_t>(elements_.size()); }

    bool set_size(int64_t size) {
        resize(size_argument(size));
        return true;
    }

    ArrayRef to_array() const {
        ArrayRef array = Array::make(elements_.size());
        for (const Value& element : elements_) {
            array->append(element);
        }
        return array;
    }

    static bool takes_directly(const Value& /*offset*/) { return true; }

    bool offset_exists(const Value& offset) {
        const Value* element = find(offset);
        return element != nullptr && element->is_set();
    }

    Value offset_get(const Value& offset) { return at(offset); }
    void offset_set(const Value& offset, const Value& value) { at(offset) = value; }
    void offset_unset(const Value& offset) { at(offset) = Value(); }

    ObjectRef make_iterator() { return make_internal_iterator(make_cell<Iterator>(*this)); }

    // In the old serialized form the elements arrive as properties.
    void wake_up() {
        if (!elements_.empty() || !object().dynamic_properties) return;
        const ArrayRef properties = std::exchange(object().dynamic_properties, nullptr);
        for (auto [name, value] : *properties) {
            elements_.push_back(value.deref());
        }
    }

    ArrayRef to_serialized_data() const { return followed_by(*mangled_properties(object())); }

    void from_serialized_data(const Array& data) {
        if (!elements_.empty()) return;
        ArrayRef members = Array::make();
        for (auto [key, value] : data) {
            if (key.is_int()) {
                elements_.push_back(value.deref());
            } else {
                members->set(key, value);
            }
        }
        load_members(object(), *members);
    }

    void visit_children(ChildVisitor& visitor) override {
        for (Value& element : elements_) {
            visitor.visit(element);
        }
    }

    Ref<ObjectIterator> iterate(bool by_reference) override {
        if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
        return make_cell<Iterator>(*this);
    }

    ArrayRef debug_properties() override { return to_serialized_data(); }

    ArrayRef cast_properties() override { return followed_by(*members_of(object())); }

    std::optional<int> compare(Object& other) override {
        if (&other.cls() != &object().cls()) return std::nullopt;
        return calf::compare(cast_properties(), other.native_state()->cast_properties());
    }

    Value* plain_element(int64_t index) override {
        if (static_cast<uint64_t>(index) >= elements_.size()) return nullptr;
        // Asked for each element of a loop, so the answer is kept.
        if (!is_known_plain_) is_known_plain_ = has_plain_elements();
        return is_known_plain_ ? &elements_[static_cast<size_t>(index)] : nullptr;
    }

    bool write_element(const Value* offset, Value& value) override {
        if (offset == nullptr && !is_overridden(methods().offset_set)) throw_cannot_append();
        return ElementAccess::write_element(offset, value);
    }

    std::optional<Value> read_element(const Value* offset) override {
        if (offset == nullptr && !is_overridden(methods().offset_get)) throw_cannot_append();
        return ElementAccess::read_element(offset);
    }

    std::optional<bool> has_element(const Value& offset, bool non_empty) override {
        const Function* exists = methods().offset_exists;
        if (is_overridden(exists)) return to_bool(bound_method(object(), *exists)(offset));
        const Value* element = find(offset);
        return element != nullptr && (non_empty ? to_bool(*element) : element->is_set());
    }

private:
    ArrayRef followed_by(const Array& members) const {
        ArrayRef all = to_array();
        for (auto [name, value] : members) {
            all->set(name, value);
        }
        return all;
    }

    class Iterator final : public StateIterator<FixedArray> {
    public:
        using StateIterator::StateIterator;

        void rewind() override { index_ = 0; }
        bool valid() override { return index_ < state().size(); }
        Value current() override { return state().at(index_); }
        Value key() override { return index_; }
        void next() override { ++index_; }

    private:
        int64_t index_ = 0;
    };

    static size_t size_for_keys(const Array& array) {
        int64_t highest = -1;
        for (auto [key, value] : array) {
            if (!key.is_int() || key.as_int() < 0) {
                throw_new("InvalidArgumentException", "array must contain only positive integer keys");
            }
            highest = std::max(highest, key.as_int());
        }
        if (highest == INT64_MAX) throw_new("InvalidArgumentException", "integer overflow detected");
        return static_cast<size_t>(highest + 1);
    }

    Value* find(const Value& offset) {
        const auto index = static_cast<uint64_t>(index_of(offset));
        return index < elements_.size() ? &elements_[index] : nullptr;
    }

    Value& at(const Value& offset) {
        Value* element = find(offset);
        if (element == nullptr) throw_new("OutOfBoundsException", "Index invalid or out of range");
        return *element;
    }

    // Dropped elements are freed last, so that their destructors find the array in its new shape.
    void resize(size_t size) {
        if (size > elements_.max_size()) {
            fatal_error("Possible integer overflow in memory allocation ({} * {} + 0)", size, sizeof(Value));
        }
        if (size >= elements_.size()) {
            elements_.resize(size);
            return;
        }
        const auto first_dropped = elements_.begin() + static_cast<ptrdiff_t>(size);
        const std::vector<Value> dropped(std::make_move_iterator(first_dropped),
                                         std::make_move_iterator(elements_.end()));
        elements_.resize(size);
        // Not shrink_to_fit(), which would swallow the Unwind of a failed allocation.
        if (size < elements_.capacity() / 2) elements_ = HeapVector<Value>(elements_);
    }

    HeapVector<Value> elements_;
    bool is_known_plain_ = false;
};

constexpr Builtin kFixedArrayMethods[] = {
    builtin<&FixedArray::construct>("__construct(int $size = 0)"),
    builtin<&FixedArray::wake_up>("tentative __wakeup(): void "
                                  "#[Deprecated(since: '8.4', message: 'this method is obsolete, as "
                                  "serialization hooks are provided by __unserialize() and __serialize()')]"),
    builtin<&FixedArray::to_serialized_data>("__serialize(): array"),
    builtin<&FixedArray::from_serialized_data>("__unserialize(array $data): void"),
    builtin<&FixedArray::size>("tentative count(): int"),
    builtin<&FixedArray::to_array>("tentative toArray(): array"),
    builtin<&FixedArray::from_array>(
        "static tentative fromArray(array $array, bool $preserveKeys = true): SplFixedArray"),
    builtin<&FixedArray::size>("tentative getSize(): int"),
    builtin<&FixedArray::set_size>("tentative setSize(int $size): true"),
    builtin<&FixedArray::offset_exists>("tentative offsetExists($index): bool"),
    builtin<&FixedArray::offset_get>("tentative offsetGet($index): mixed"),
    builtin<&FixedArray::offset_set>("tentative offsetSet($index, mixed $value): void"),
    builtin<&FixedArray::offset_unset>("tentative offsetUnset($index): void"),
    builtin<&FixedArray::make_iterator>("getIterator(): Iterator"),
    builtin<&FixedArray::to_array>("jsonSerialize(): array"),
};

constexpr BuiltinClass kFixedArrayClasses[] = {
    {.header = "class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable",
     .methods = kFixedArrayMethods,
     .native = &kLayoutOf<FixedArray>},
};

} // namespace

void add_fixed_array(Library& library) {
    library.add(kFixedArrayClasses);
}

} // namespace calf::spl
