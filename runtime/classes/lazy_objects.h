#pragma once

#include "runtime/model/callable.h"
#include "runtime/model/class.h"

// A lazy object's slots are empty until something needs one. Then a ghost's initializer fills them, and a
// proxy's gives the instance that it stands for from then on. An empty slot is off every fast path anyway,
// so other objects pay nothing for this.
namespace calf {

struct Laziness {
    Value written_initializer; // As the script gave it.
    Callable initializer;
    bool is_proxy = false;
    bool stays_lazy_when_serialized = false;
};

// What can be done with an object that is lazy, or is to become so.
class LazyObject {
public:
    explicit LazyObject(Object& object) : object_(object) {}

    // An instance whose constructor has not run.
    static ObjectRef make(const Class& cls, Laziness laziness);
    // Destructs the object if asked to, and empties the properties that it has from `cls`.
    void reset(const Class& cls, Laziness laziness, bool destructs) const;

    // Null unless it awaits its initializer.
    const Laziness* pending() const;
    // Null unless it is a proxy that has its instance.
    Object* instance() const;

    // Runs the initializer, if it is pending. Gives the object itself, or a proxy's instance.
    Object& initialize() const;
    // Gives each waiting property its default, with no initializer.
    void mark_initialized() const;
    // These two do that for one property, or give it a value. An object with no such property left is not
    // lazy.
    void skip(const Property& property) const;
    void set_without_initializing(const Property& property, Value value) const;

    // A proxy of the same class for another instance.
    ObjectRef proxy_for(ObjectRef other) const;

    void visit_children(ChildVisitor& visitor) const;
    // The object is lazy no more.
    void drop_state() const noexcept;

private:
    void begin(Laziness laziness) const;
    void become_proxy_for(ObjectRef real) const;
    ObjectRef run_initializer(const Laziness& laziness) const;
    void fill_defaults() const;
    void settle_if_complete() const;

    Object& object_;
};

} // namespace calf
