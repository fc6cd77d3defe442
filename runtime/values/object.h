#pragma once

#include <cstdint>
#include <optional>

#include "runtime/values/array.h"
#include "runtime/values/internal_cell.h"

namespace calf {

struct Class;
class NativeState;

// An instance. One block holds, in this order: the C++ state of a built-in class (if any), this header,
// and a slot for each declared property.
class Object : public HeapCell {
public:
    static constexpr Type kType = Type::Object;
    // The `aux` of a slot.
    enum SlotState : uint32_t {
        // These three tell why it is Undef. Only a property that was unset() reaches __get.
        kUninitialized = 0,
        kUnset,
        kAwaitsInitializer, // Of a lazy object.
        kWritableOnce,      // A readonly property with a value, while its object is being cloned.
    };

    // With default property values and no constructor call. Does not check that the class can be
    // instantiated: see instantiate().
    static ObjectRef make(const Class& cls);
    // The same, but its slots are null, for the caller to fill.
    static ObjectRef make_blank(const Class& cls);

    const Class& cls() const { return *class_; }
    uint32_t id() const { return id_; }
    Value* slots() const { return reinterpret_cast<Value*>(const_cast<Object*>(this) + 1); }

    // Null unless the class is, or extends, a built-in class with C++ state.
    NativeState* native_state() const {
        if (native_granules_ == 0) return nullptr;
        char* header = reinterpret_cast<char*>(const_cast<Object*>(this));
        return reinterpret_cast<NativeState*>(header - native_granules_ * Heap::kGranule);
    }
    // Only if the object's state is known to be a State.
    template <typename State>
    State& native() const {
        return static_cast<State&>(*native_state());
    }

    // Set once the destructor has run, or must not run because the constructor threw.
    bool is_destructed() const { return (flags & kDestructed) != 0; }
    void mark_destructed() { flags |= kDestructed; }
    bool is_weakly_referenced() const { return (flags & kWeaklyReferenced) != 0; }
    void mark_weakly_referenced() { flags |= kWeaklyReferenced; }

    // A ghost or a proxy that awaits its initializer, or a proxy that has its instance: see lazy_objects.h.
    bool is_lazy() const { return (flags & kLazy) != 0; }
    // The object that has this one's properties, once any initializer has run.
    Object& initialized() { return is_lazy() ? initialize_lazy_object() : *this; }
    // The same, but it runs no initializer.
    const Object& behind_proxies() const { return is_lazy() ? follow_proxies() : *this; }

    // Runs the destructor, if there is one that has not run. What it throws is left pending.
    void destruct() noexcept;
    void visit_children(ChildVisitor& visitor);
    size_t byte_count() const {
        return native_granules_ * Heap::kGranule + sizeof(Object) + slot_count_ * sizeof(Value);
    }
    // Called when the count reaches 0. The destructor may keep the object alive.
    void free() noexcept;

private:
    template <typename ValueOfSlot>
    static ObjectRef make_with(const Class& cls, ValueOfSlot value_of);

    friend class LazyObject;

    enum Flag : uint8_t { kDestructed = 1, kWeaklyReferenced = 2, kLazy = 4 };

    explicit Object(const Class& cls) : HeapCell(kType), class_(&cls) {}

    Object& initialize_lazy_object();
    const Object& follow_proxies() const;
    void run_destructor();
    void release_slot(uint32_t slot) noexcept;

    const Class* class_;
    uint32_t id_ = 0;
    // The block's shape, kept here so that freeing need not look at the class.
    uint32_t slot_count_ : 24 = 0;
    uint32_t native_granules_ : 8 = 0;

public:
    // Keys are verbatim strings. Null until the first one is added; may be shared, so writers separate it.
    ArrayRef dynamic_properties;
};

static_assert(sizeof(Object) == 32);

} // namespace calf
