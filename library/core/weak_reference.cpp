#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/collector/weak_references.h"

namespace calf {
namespace {

class WeakReference final : public NativeState, public WeakHolder {
public:
    WeakReference() = default;
    WeakReference(const WeakReference&) = delete;
    ~WeakReference() override {
        if (referent_ != nullptr) remove_weak_holder(*referent_, *this);
    }

    // An object has one WeakReference at a time.
    static ObjectRef create(Frame& frame, Object& referent) {
        for (WeakHolder* holder : weak_holders_of(referent)) {
            const auto* existing = dynamic_cast<WeakReference*>(holder);
            if (existing != nullptr && existing->object().refcount != 0) return existing->object();
        }
        ObjectRef created = Object::make(*frame.function->scope);
        auto& state = created->native<WeakReference>();
        state.referent_ = &referent;
        add_weak_holder(referent, state);
        return created;
    }

    // An object with no count is waiting to be freed, and must not come back.
    Value get() const { return referent_ && referent_->refcount != 0 ? Value(*referent_) : Value(); }

    ArrayRef debug_properties() override {
        ArrayRef shown = Array::make_hash(1);
        shown->set("object", get());
        return shown;
    }

    Value forget(Object& /*object*/) noexcept override {
        referent_ = nullptr;
        return {};
    }

private:
    Object* referent_ = nullptr;
};

void refuse_new_weak_reference() {
    throw_error("Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

constexpr Builtin kWeakReferenceMethods[] = {
    builtin<refuse_new_weak_reference>("__construct()"),
    builtin<WeakReference::create>("static create(object $object): WeakReference"),
    builtin<&WeakReference::get>("get(): ?object"),
};

constexpr BuiltinClass kWeakReferenceClasses[] = {{
    .header = "final class WeakReference",
    .methods = kWeakReferenceMethods,
    .native = &kLayoutOf<WeakReference>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
}};

} // namespace

void add_weak_reference_class(Library& library) {
    library.add(kWeakReferenceClasses);
}

} // namespace calf
