#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "library/spl/array_store.h"
#include "library/spl/support.h"

namespace calf::spl {

// The state of an ArrayObject or an ArrayIterator. It wraps an array, a plain object, another wrapper, or its
// own object. A wrapped array is its own copy, so that the cursors on it never lose it to copy-on-write.
class ArrayWrapper : public ElementAccess<ArrayWrapper> {
public:
    enum Flag : int64_t { kStandardPropertyList = 1, kArrayAsProperties = 2, kChildArraysOnly = 4 };

    ArrayWrapper() = default;
    ArrayWrapper(const ArrayWrapper& original);

    // Null for any other object.
    static ArrayWrapper* of(const Value& value);

    // `subject` is an array or an object. Without flags, those of a wrapped wrapper are taken over.
    void wrap(const Value& subject, std::optional<int64_t> flags);
    // The same for what a script gives, where an object is deprecated.
    void wrap_argument(const Value& subject, std::optional<int64_t> flags);
    ArrayRef exchange_array(const Value& subject);
    ArrayRef array_copy() { return store().copy(); }
    int64_t count() { return store().count(); }
    int64_t flags() const { return flags_; }
    void set_flags(int64_t flags) { flags_ = flags & kPublicFlags; }
    const Class& iterator_class() const;
    void set_iterator_class(const Class& cls) { iterator_class_ = &cls; }
    ObjectRef make_iterator();

    static bool takes_directly(const Value& /*offset*/) { return true; }
    bool offset_exists(const Value& offset);
    Value offset_get(const Value& offset);
    void offset_set(const Value& offset, const Value& value);
    void offset_unset(const Value& offset);
    void append(const Value& value);
    // Runs the global sort function of this name on the elements. `argument` may be Undef.
    Value sort(std::string_view function_name, const Value& argument);

    void rewind();
    bool valid();
    Value current();
    Value current_reference();
    Value key();
    void next();
    void seek(int64_t ordinal);

    ArrayRef describe();
    StringRef serialize();
    void unserialize(std::string_view text);
    ArrayRef to_serialized_data();
    void from_serialized_data(const Array& data);

    void visit_children(ChildVisitor& visitor) override { visitor.visit(subject_); }
    Ref<ObjectIterator> iterate(bool by_reference) override;
    ArrayRef cast_properties() override;
    std::optional<int> compare(Object& other) override;
    std::optional<Value> read_element(const Value* offset) override;
    Value* plain_element(int64_t index) override;
    Value* element_for_write(const Value* offset) override;
    std::optional<bool> has_element(const Value& offset, bool non_empty) override;
    bool has_elements_as_properties() const override { return (flags_ & kArrayAsProperties) != 0; }

private:
    static constexpr int64_t kPublicFlags = 0xffff;
    static constexpr int64_t kSerializedSelfFlag = 0x1000000;

    bool is_iterator() const { return object().cls().interface_methods.get_iterator == nullptr; }
    bool wraps_itself() const { return !subject_.is_counted(); }
    void check_wrappable(const Value& subject) const;
    void check_not_sorting() const;
    ArrayStore store() { return subject_.is_array() ? ArrayStore(subject_) : wrapped_store(); }
    ArrayStore wrapped_store();
    ArrayStore store_for_write();
    const Value* find(const Value& offset);
    std::optional<uint32_t> position_in(const ArrayStore& elements) {
        if (!cursor_) rewind();
        return cursor_->position_in(elements);
    }
    Value exported_subject() const;
    int64_t serialized_flags() const;
    void restore(int64_t flags, const Value& subject);

    Value subject_ = Array::make(); // Null if it is the object itself.
    int64_t flags_ = 0;
    const Class* iterator_class_ = nullptr; // Null for ArrayIterator.
    std::optional<StoreCursor> cursor_;
    uint32_t running_sorts_ = 0;
};

} // namespace calf::spl
