#include "library/spl/iterators/outer_iterator.h"

#include "runtime/calls/resolution.h"

namespace calf::spl {

void throw_unconstructed() {
    throw_error("The object is in an invalid state as the parent constructor was not called");
}

ObjectRef iterator_from(Object& aggregate, const Class& cls) {
    const Value result = bound_method(aggregate, *cls.interface_methods.get_iterator)();
    if (!result.is_object() || !result.as_object().cls().is_traversable) {
        throw_new("LogicException",
                  fmt::format("{}::getIterator() must return an object that implements Traversable",
                              cls.display_name()));
    }
    return result.as_object();
}

void OuterIterator::construct(std::string_view class_name, Object& inner) {
    check_not_constructed(class_name);
    set_inner(&inner);
    is_constructed_ = true;
}

void OuterIterator::check_not_constructed(std::string_view class_name) const {
    if (!is_constructed_) return;
    throw_new("BadMethodCallException",
              fmt::format("{}::getIterator() must be called exactly once per instance", class_name));
}

void OuterIterator::check_constructed() const {
    if (!is_constructed_) throw_unconstructed();
}

void OuterIterator::set_inner(Object* inner) {
    inner_ = ObjectRef::share(inner);
    steps_ = nullptr;
    if (inner != nullptr) steps_ = calf::iterate(*inner);
}

Value OuterIterator::inner_or_null() const {
    check_constructed();
    return inner_ ? Value(inner_) : Value();
}

// A subclass can call the constructor of any ancestor, so the inner iterator need not have the method.
Value OuterIterator::call_inner(std::string_view method) const {
    check_constructed();
    return resolve_method_call(*inner_, *String::make(method), nullptr)();
}

void OuterIterator::rewind() {
    rewind_inner();
    fetch_if_valid();
}

bool OuterIterator::valid() const {
    check_constructed();
    return is_fetched();
}

Value OuterIterator::key() const {
    check_constructed();
    return key_.is_undef() ? Value() : key_.deref();
}

Value OuterIterator::current() const {
    return valid() ? current_.deref() : Value();
}

void OuterIterator::next() {
    leave_element();
    fetch_if_valid();
}

Ref<ObjectIterator> OuterIterator::steps() const {
    check_constructed();
    return steps_;
}

bool OuterIterator::inner_is_valid() const {
    const Ref<ObjectIterator> inner = steps();
    return inner && inner->valid();
}

void OuterIterator::rewind_inner() {
    forget_element();
    position_ = 0;
    if (const Ref<ObjectIterator> inner = steps()) inner->rewind();
}

void OuterIterator::advance_inner() {
    if (const Ref<ObjectIterator> inner = steps()) inner->next();
    ++position_;
}

void OuterIterator::leave_element() {
    forget_element();
    advance_inner();
}

void OuterIterator::fetch() {
    forget_element();
    const Ref<ObjectIterator> inner = steps();
    if (!inner) return;
    current_ = inner->current();
    key_ = inner->key();
}

bool OuterIterator::fetch_if_valid() {
    forget_element();
    if (!inner_is_valid()) return false;
    fetch();
    return true;
}

void OuterIterator::forget_element() {
    if (const Ref<ObjectIterator> inner = steps()) inner->forget_current();
    current_ = Value::undef();
    key_ = Value::undef();
}

void OuterIterator::visit_children(ChildVisitor& visitor) {
    visitor.visit(inner_);
    visitor.visit(steps_);
    visitor.visit(current_);
    visitor.visit(key_);
}

} // namespace calf::spl
