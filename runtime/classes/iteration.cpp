// Stepping through an Iterator or an IteratorAggregate.

#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

// Calls the methods of Iterator.
class MethodIterator final : public ObjectIterator {
public:
    explicit MethodIterator(Object& object)
        : methods_(object.cls().interface_methods), callee_{.this_object = object} {}

    void rewind() override { move(methods_.rewind); }
    bool valid() override { return to_bool(call(methods_.valid)); }
    Value key() override { return call(methods_.key); }
    void next() override { move(methods_.next); }
    void forget_current() override { current_ = Value::undef(); }

    // current() is called at most once for each position.
    Value current() override {
        if (current_.is_undef()) current_ = call(methods_.current);
        return current_;
    }

    void visit_children(ChildVisitor& visitor) override {
        callee_.visit_children(visitor);
        visitor.visit(current_);
    }

private:
    Value call(const Function* method) {
        callee_.function = method;
        return callee_();
    }

    void move(const Function* method) {
        current_ = Value::undef();
        call(method);
    }

    const Class::InterfaceMethods& methods_;
    Value current_ = Value::undef();
    Callable callee_;
};

Ref<ObjectIterator> iterate_aggregate(Object& aggregate, bool by_reference) {
    check_native_stack();
    const Class& cls = aggregate.cls();
    const Value inner = bound_method(aggregate, *cls.interface_methods.get_iterator)();
    if (!inner.is_object() || !inner.as_object().cls().is_traversable || &inner.as_object() == &aggregate) {
        throw_new("Exception", fmt::format("Objects returned by {}::getIterator() must be traversable or "
                                           "implement interface Iterator",
                                           cls.display_name()));
    }
    return iterate(inner.as_object(), by_reference);
}

} // namespace

ObjectIterator::ObjectIterator() : object_id_(runtime().objects.add(nullptr)) {}

ObjectIterator::~ObjectIterator() {
    runtime().objects.remove(object_id_);
}

Ref<ObjectIterator> iterate(Object& object, bool by_reference) {
    const Function* get_iterator = object.cls().interface_methods.get_iterator;
    if (get_iterator != nullptr && !get_iterator->is_builtin())
        return iterate_aggregate(object, by_reference);
    if (NativeState* state = object.native_state()) {
        if (Ref<ObjectIterator> iterator = state->iterate(by_reference)) return iterator;
    }
    if (get_iterator != nullptr) return iterate_aggregate(object, by_reference);
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_cell<MethodIterator>(object);
}

} // namespace calf
