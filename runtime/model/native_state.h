#pragma once

#include <optional>

#include "runtime/values/object.h"

namespace calf {

// Steps through a Traversable for foreach, `yield from`, unpacking and iterator_to_array().
class ObjectIterator : public InternalCell {
public:
    ObjectIterator();
    ~ObjectIterator() override;

    virtual void rewind() = 0;
    virtual bool valid() = 0;
    virtual Value current() = 0; // May be a reference, and is one if the iterator was made by reference.
    virtual Value key() = 0;
    virtual void next() = 0;
    // Has current() ask the object again, which something else may have moved.
    virtual void forget_current() {}

private:
    uint32_t object_id_; // PHP's iterators are objects, which shows in the ids of those made in a loop.
};

// The C++ state of an instance of a built-in class, and the hooks by which that class differs from a user's.
// `clone` copy-constructs it; a State that cannot be copied makes its class uncloneable.
class NativeState {
public:
    virtual ~NativeState() = default;

    // Not yet valid in a constructor.
    Object& object() const { return *object_; }
    void attach(Object& owner) { object_ = &owner; }

    // Every count that this holds must be shown, or cycles through it leak.
    virtual void visit_children(ChildVisitor& /*visitor*/) {}
    // Runs where __destruct would, and may run PHP code.
    virtual void destruct() {}

    // Each of these declines by returning null or nothing, and the ordinary rules apply.
    virtual Ref<ObjectIterator> iterate(bool /*by_reference*/) { return nullptr; }
    virtual ArrayRef debug_properties() { return nullptr; } // For var_dump() and print_r().
    virtual ArrayRef cast_properties() { return nullptr; }  // For (array), var_export() and json_encode().
    virtual std::optional<int> compare(Object& /*other*/) { return std::nullopt; }
    // With anything but an object, a bool or null. `is_left` says on which side this object stands.
    virtual std::optional<int> compare_with_plain(const Value& /*other*/, bool /*is_left*/) {
        return std::nullopt;
    }
    // For an arithmetic operator, such as "+", of which this object is an operand.
    virtual std::optional<Value> calculate(const Value& /*left*/, std::string_view /*symbol*/,
                                           const Value& /*right*/) {
        return std::nullopt;
    }
    // The text whose number this object has in casts and arithmetic.
    virtual StringRef numeric_text() { return nullptr; }
    // As (bool). It must run no PHP code, and throw nothing.
    virtual bool is_true() { return true; }
    // In place of the methods of ArrayAccess, which the class need not implement.
    // An offset is never a reference, and a null one is `[]`.
    virtual std::optional<Value> read_element(const Value* /*offset*/) { return std::nullopt; }
    virtual bool write_element(const Value* /*offset*/, Value& /*value*/) { return false; }
    virtual bool unset_element(const Value& /*offset*/) { return false; }
    // An element that exists, is no reference, and may be read and overwritten with no further ado.
    virtual Value* plain_element(int64_t /*index*/) { return nullptr; }
    // For a nested write, `$object[$offset][] = 1`.
    virtual Value* element_for_write(const Value* /*offset*/) { return nullptr; }
    virtual std::optional<bool> has_element(const Value& /*offset*/, bool /*non_empty*/) {
        return std::nullopt;
    }
    // May refuse an assignment to a property that the built-in class declares.
    virtual void check_assignment(const String& /*name*/) {}
    // Whether `$object->name` means `$object['name']` when there is no such property.
    virtual bool has_elements_as_properties() const { return false; }
    // May refuse `$object->name()`, whatever the name.
    virtual void check_method_call() {}
    // The object that is asked for a method that this one's class lacks.
    virtual Object* method_delegate() { return nullptr; }
    // For properties that are kept in this state, and so have no place that a reference could bind.
    virtual bool keeps_property(const String& /*name*/) const { return false; }
    virtual Value read_kept_property(const String& /*name*/) { return {}; }
    // What a nested write works on.
    virtual Value kept_property_for_write(const String& name) {
        check_assignment(name);
        return read_kept_property(name);
    }
    // For isset() and empty(), if the value that a read gives does not tell.
    virtual std::optional<bool> has_kept_property(const String& /*name*/, bool /*non_empty*/) {
        return std::nullopt;
    }
    virtual void write_kept_property(const String& /*name*/, const Value& /*value*/) {}
    virtual void unset_kept_property(const String& /*name*/) {}
    virtual void list_kept_properties(Array& /*list*/) {} // For get_object_vars() and foreach.

private:
    Object* object_ = nullptr;
};

} // namespace calf
