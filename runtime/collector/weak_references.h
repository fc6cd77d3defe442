#pragma once

#include <span>

#include "runtime/values/object.h"

namespace calf {

// A value that is alive only while both its map and its key are.
struct WeakEntry {
    Object* map = nullptr;
    const Value* value = nullptr; // The very one that the map shows to a ChildVisitor.
};

// Something that points at objects without keeping them alive.
class WeakHolder {
public:
    // Drops the pointer to a dying object. Returns what it kept for that object, for the caller to release
    // once no holder can hand the object out any more.
    virtual Value forget(Object& object) noexcept = 0;
    // Its value is null if nothing is kept for that object.
    virtual WeakEntry entry_for(const Object& /*key*/) { return {}; }

protected:
    ~WeakHolder() = default;
};

void add_weak_holder(Object& object, WeakHolder& holder);
void remove_weak_holder(const Object& object, WeakHolder& holder) noexcept;
std::span<WeakHolder* const> weak_holders_of(const Object& object);

// Tells the holders of an object that is about to be freed.
void forget_weak_references(Object& object) noexcept;

} // namespace calf
