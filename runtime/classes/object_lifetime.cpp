// Making, destructing and freeing an Object, all of which take its class.
#include "runtime/values/object.h"

#include <functional>
#include <new>

#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/collector/weak_references.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// Whether the running code may call a destructor that is not public. Throws or warns if not.
bool may_call_destructor(const Class& cls, const Function& destructor) {
    const Visibility visibility = destructor.modifiers.visibility;
    if (visibility == Visibility::Public) return true;
    if (core().frame == nullptr) {
        warning("Call to {} {}::__destruct() from global scope during shutdown ignored",
                visibility_name(visibility), cls.display_name());
        return false;
    }
    const Class* scope = calling_scope();
    if (is_accessible(visibility, visibility == Visibility::Private ? cls : *destructor.root().scope, scope))
        return true;
    throw_error("Call to {} {}::__destruct() from {}", visibility_name(visibility), cls.display_name(),
                describe_scope(scope));
}

// PHP code frees at once, however deep in a chain its destructor runs. So endless recursion through
// destructors meets the check of the native stack, and does not become a loop over the waiting cells.
class FreeingSetAside {
public:
    FreeingSetAside()
        : depth_(std::exchange(runtime().freeing_depth, 0)),
          waiting_(std::move(runtime().waiting_to_be_freed)) {}
    FreeingSetAside(const FreeingSetAside&) = delete;
    ~FreeingSetAside() {
        runtime().freeing_depth = depth_;
        runtime().waiting_to_be_freed = std::move(waiting_);
    }

private:
    uint32_t depth_;
    std::vector<const HeapCell*> waiting_;
};

bool has_destructor(const Class& cls) {
    return cls.magic.destruct != nullptr || (cls.native != nullptr && cls.native->overrides_destruct);
}

} // namespace

template <typename ValueOfSlot>
[[gnu::always_inline]] inline ObjectRef Object::make_with(const Class& cls, ValueOfSlot value_of) {
    if (!cls.is_initialized) initialize_class(cls);
    const auto slot_count = static_cast<uint32_t>(cls.default_slots.size());
    const size_t native_bytes = cls.native_bytes;
    auto* block =
        static_cast<char*>(heap().allocate(native_bytes + sizeof(Object) + slot_count * sizeof(Value)));
    if (native_bytes != 0) cls.native->construct(block);

    auto* object = new (block + native_bytes) Object(cls);
    object->slot_count_ = slot_count;
    object->native_granules_ = native_bytes / Heap::kGranule;
    object->id_ = runtime().objects.add(object);
    ++runtime().root_count;
    const Value* defaults = cls.default_slots.data();
    for (uint32_t slot = 0; slot < slot_count; ++slot) {
        new (object->slots() + slot) Value(value_of(defaults[slot]));
        object->slots()[slot].aux = kUninitialized;
    }
    if (native_bytes != 0) object->native_state()->attach(*object);
    return ObjectRef::adopt(object);
}

ObjectRef Object::make(const Class& cls) {
    return make_with(cls, std::identity());
}

ObjectRef Object::make_blank(const Class& cls) {
    return make_with(cls, [](const Value& /*default_value*/) { return nullptr; });
}

void Object::run_destructor() {
    if (is_lazy()) return;
    const Function* destructor = class_->magic.destruct;
    if (destructor != nullptr && may_call_destructor(*class_, *destructor)) {
        const FreeingSetAside set_aside;
        bound_method(*this, *destructor)();
    }
    if (NativeState* state = native_state()) state->destruct();
}

void Object::destruct() noexcept {
    if (is_destructed()) return;
    mark_destructed();
    Runtime& engine = runtime();
    if (!engine.runs_destructors || (class_->magic.destruct == nullptr && native_granules_ == 0)) return;

    // The destructor runs as if nothing were pending.
    const Unwinding interrupted = std::exchange(engine.unwinding, Unwinding::None);
    ObjectRef interrupted_exception = ObjectRef::adopt(std::exchange(engine.exception, nullptr));
    ++engine.running_destructors;
    try {
        run_destructor();
    } catch (const Unwind&) {
        // The exception stays pending for whoever released this object. At the end of a script nothing can
        // catch it, so no other destructor runs.
        if (engine.frame == nullptr && engine.runs_final_destructors) engine.runs_destructors = false;
    }
    --engine.running_destructors;
    if (interrupted == Unwinding::None) return;

    // What the destructor raised takes the place of an exit, and goes on top of an exception.
    if (interrupted == Unwinding::Exit && engine.unwinding != Unwinding::None) return;
    ObjectRef thrown = take_pending_exception();
    if (engine.unwinding > interrupted) return;
    engine.unwinding = interrupted;
    engine.exception = interrupted_exception.leak();
    if (thrown) set_pending_exception(std::move(thrown));
}

void Object::visit_children(ChildVisitor& visitor) {
    for (uint32_t slot = 0; slot < slot_count_; ++slot) {
        visitor.visit(slots()[slot]);
    }
    visitor.visit(dynamic_properties);
    if (is_lazy()) LazyObject(*this).visit_children(visitor);
    if (NativeState* state = native_state()) state->visit_children(visitor);
}

[[gnu::always_inline]] inline void Object::release_slot(uint32_t slot) noexcept {
    Value& value = slots()[slot];
    if (value.is_reference() && value.as_reference().is_typed()) [[unlikely]] {
        value.as_reference().remove_type_source(*class_->slot_properties[slot]);
    }
    value.~Value();
}

void Object::free() noexcept {
    Runtime& engine = runtime();
    // Once destructors have stopped running, the class may be gone.
    if (engine.runs_destructors && has_destructor(*class_)) {
        refcount = 1;
        destruct();
        if (!drop_count()) return;
    }
    if ((flags & (kWeaklyReferenced | kLazy)) != 0) [[unlikely]] {
        if (is_weakly_referenced()) forget_weak_references(*this);
        if (is_lazy()) LazyObject(*this).drop_state();
    }
    dynamic_properties.~ArrayRef();
    for (uint32_t slot = 0; slot < slot_count_; ++slot) {
        release_slot(slot);
    }
    if (NativeState* state = native_state()) state->~NativeState();

    engine.root_count -= color != Color::Alive ? 1 : 0;
    engine.objects.remove(id_); // Only now, so that ids are reused in PHP's order.
    const size_t native_bytes = native_granules_ * Heap::kGranule;
    engine.heap.free(reinterpret_cast<char*>(this) - native_bytes, byte_count());
}

} // namespace calf
