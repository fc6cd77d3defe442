#include "library/core/internal_iterator.h"

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"

namespace calf {
namespace {

// Shows an ObjectIterator to PHP code. It rewinds by itself when it is first used.
class InternalIterator : public NativeState {
public:
    void wrap(Ref<ObjectIterator> iterator) { iterator_ = std::move(iterator); }

    Value current() { return started().current().deref(); }
    Value key() { return started().key(); }
    void next() { started().next(); }
    bool valid() { return started().valid(); }
    void rewind() {
        has_started_ = false;
        started();
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(iterator_); }

private:
    ObjectIterator& started() {
        if (!iterator_) throw_error("The InternalIterator object has not been properly initialized");
        if (!std::exchange(has_started_, true)) iterator_->rewind();
        return *iterator_;
    }

    Ref<ObjectIterator> iterator_;
    bool has_started_ = false;
};

void refuse_construction() {
    throw_error("Cannot manually construct InternalIterator");
}

constexpr Builtin kInternalIteratorMethods[] = {
    builtin<refuse_construction>("private __construct()"),
    builtin<&InternalIterator::current>("current(): mixed"),
    builtin<&InternalIterator::key>("key(): mixed"),
    builtin<&InternalIterator::next>("next(): void"),
    builtin<&InternalIterator::valid>("valid(): bool"),
    builtin<&InternalIterator::rewind>("rewind(): void"),
};

constexpr BuiltinClass kInternalIteratorClasses[] = {{
    .header = "final class InternalIterator implements Iterator",
    .methods = kInternalIteratorMethods,
    .native = &kLayoutOf<InternalIterator>,
    .flags = BuiltinClass::kNotSerializable | BuiltinClass::kNotCloneable,
}};

} // namespace

ObjectRef make_internal_iterator(Ref<ObjectIterator> iterator) {
    ObjectRef object = instantiate(builtin_class("InternalIterator"));
    object->native<InternalIterator>().wrap(std::move(iterator));
    return object;
}

void add_internal_iterator(Library& library) {
    library.add(kInternalIteratorClasses);
}

} // namespace calf
