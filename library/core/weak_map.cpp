#include "library/core/core_tables.h"
#include "library/core/internal_iterator.h"
#include "runtime/binding/library.h"
#include "runtime/collector/weak_references.h"
#include "runtime/model/class.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/array_cursor.h"

namespace calf {
namespace {

Object& key_object(const Value* offset) {
    if (offset == nullptr) throw_error("Cannot append to WeakMap");
    if (!offset->deref().is_object()) throw_type_error("WeakMap key must be an object");
    return offset->deref().as_object();
}

class WeakMap final : public NativeState, public WeakHolder {
public:
    WeakMap() = default;
    WeakMap(const WeakMap& original) : NativeState(original) {
        for (const auto [key, value] : *original.entries_) {
            store(object_of(key), value.deref_if_sole());
        }
    }
    ~WeakMap() override {
        for (const auto [key, value] : *entries_) {
            remove_weak_holder(object_of(key), *this);
        }
    }

    // An entry's key is the address of its object, which forget() removes before it can dangle. It leaves
    // out the low bits, which are all zero and would leave most chains of the hash table unused.
    static ArrayKey key_of(const Object& object) {
        return reinterpret_cast<uintptr_t>(&object) / Heap::kGranule;
    }
    static Object& object_of(ArrayKey key) {
        return *reinterpret_cast<Object*>(key.as_int() * Heap::kGranule);
    }

    Array& entries() { return *entries_; }

    Value get(const Value& offset) { return *read_element(&offset); }
    void set(const Value& offset, const Value& value) { store(key_object(&offset), value); }
    bool exists(const Value& offset) { return *has_element(offset, false); }
    int64_t count() const { return entries_->size(); }
    ObjectRef get_iterator() { return make_internal_iterator(iterate(false)); }

    void unset(const Value& offset) {
        Object& key = key_object(&offset);
        remove_weak_holder(key, *this);
        forget(key);
    }

    Value forget(Object& key) noexcept override {
        const Value* entry = entries_->find(key_of(key));
        if (entry == nullptr) return {};
        Value value = *entry;
        entries_->erase_at(entries_->position_of(*entry));
        return value;
    }

    WeakEntry entry_for(const Object& key) override { return {&object(), entries_->find(key_of(key))}; }

    std::optional<Value> read_element(const Value* offset) override {
        return element_for_write(offset)->deref();
    }

    bool write_element(const Value* offset, Value& value) override {
        store(key_object(offset), std::move(value));
        return true;
    }

    bool unset_element(const Value& offset) override {
        unset(offset);
        return true;
    }

    Value* element_for_write(const Value* offset) override {
        const Object& key = key_object(offset);
        const Value* entry = entries_->find(key_of(key));
        if (entry == nullptr) {
            throw_error("Object {}#{} not contained in WeakMap", key.cls().display_name(), key.id());
        }
        return &entries_->lvalue_at(entries_->position_of(*entry));
    }

    std::optional<bool> has_element(const Value& offset, bool non_empty) override {
        const Value* entry = entries_->find(key_of(key_object(&offset)));
        return entry != nullptr && (non_empty ? to_bool(*entry) : entry->deref().is_set());
    }

    Ref<ObjectIterator> iterate(bool by_reference) override;

    ArrayRef debug_properties() override {
        ArrayRef pairs = Array::make(entries_->size());
        for (const auto [key, value] : *entries_) {
            ArrayRef pair = Array::make_hash(2);
            pair->set("key", object_of(key));
            pair->set("value", value);
            pairs->append(std::move(pair));
        }
        return pairs;
    }

    void visit_children(ChildVisitor& visitor) override {
        for (uint32_t position = 0; position < entries_->end_position(); ++position) {
            visitor.visit(entries_->lvalue_at(position));
        }
    }

private:
    void store(Object& key, Value value) {
        const uint32_t old_size = entries_->size();
        Value& entry = entries_->lvalue(key_of(key));
        if (entries_->size() != old_size) add_weak_holder(key, *this);
        entry = std::move(value);
    }

    ArrayRef entries_ = Array::make_hash(); // Never shared.
};

class WeakMapIterator final : public ObjectIterator {
public:
    WeakMapIterator(Object& map, bool by_reference) : map_(map), by_reference_(by_reference) {}

    void rewind() override { cursor_.seek(entries(), 0); }
    bool valid() override { return position() < entries().end_position(); }
    Value key() override {
        return valid() ? Value(WeakMap::object_of(entries().key_at(position()))) : Value();
    }
    void next() override {
        if (valid()) cursor_.seek(entries(), position() + 1);
    }

    Value current() override {
        if (!valid()) return {};
        Value& value = entries().lvalue_at(position());
        return by_reference_ ? Value(value.make_reference()) : value.deref();
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(map_); }

private:
    Array& entries() const { return map_->native<WeakMap>().entries(); }
    uint32_t position() { return entries().skip_holes(cursor_.position_in(entries())); }

    ObjectRef map_;
    ArrayCursor cursor_;
    bool by_reference_;
};

Ref<ObjectIterator> WeakMap::iterate(bool by_reference) {
    return make_cell<WeakMapIterator>(object(), by_reference);
}

constexpr Builtin kWeakMapMethods[] = {
    builtin<&WeakMap::get>("offsetGet($object): mixed"),
    builtin<&WeakMap::set>("offsetSet($object, mixed $value): void"),
    builtin<&WeakMap::exists>("offsetExists($object): bool"),
    builtin<&WeakMap::unset>("offsetUnset($object): void"),
    builtin<&WeakMap::count>("count(): int"),
    builtin<&WeakMap::get_iterator>("getIterator(): Iterator"),
};

constexpr BuiltinClass kWeakMapClasses[] = {{
    .header = "final class WeakMap implements ArrayAccess, Countable, IteratorAggregate",
    .methods = kWeakMapMethods,
    .native = &kLayoutOf<WeakMap>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
}};

} // namespace

void add_weak_map_class(Library& library) {
    library.add(kWeakMapClasses);
}

} // namespace calf
