// FilterIterator, CallbackFilterIterator, their recursive kin and ParentIterator.

#include "library/spl/iterators/outer_iterator.h"
#include "library/spl/spl.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

void skip_rejected(This self) {
    OuterIterator& filter = outer_of(self);
    const Callable accept = bound_method(self.object, "accept");
    while (filter.fetch_if_valid() && !to_bool(accept())) {
        check_interrupt();
        filter.advance_inner();
    }
}

void rewind_filter(This self) {
    outer_of(self).rewind_inner();
    skip_rejected(self);
}

void advance_filter(This self) {
    outer_of(self).leave_element();
    skip_rejected(self);
}

// Each constructor's errors name its own class.
void construct_filter(Frame& frame, This self, Object& inner) {
    outer_of(self).construct(*frame.function->scope->name, inner);
}

ObjectRef filtered_children(This self) {
    return construct_instance(self.object.cls(), outer_of(self).inner_children());
}

class CallbackFilter final : public OuterIterator {
public:
    void construct_with_callback(Frame& frame, Object& inner, const Callable& callback) {
        construct(*frame.function->scope->name, inner);
        callback_ = callback;
        written_callback_ = frame.slots()[1];
    }

    bool accept() {
        if (!valid() || key_.is_undef()) return false;
        if (callback_.function == nullptr) throw_unconstructed();
        return to_bool(callback_(current_, key_, inner_));
    }

    ObjectRef children() { return construct_instance(object().cls(), inner_children(), written_callback_); }

    void visit_children(ChildVisitor& visitor) override {
        OuterIterator::visit_children(visitor);
        callback_.visit_children(visitor);
        visitor.visit(written_callback_);
    }

private:
    Callable callback_;
    Value written_callback_;
};

constexpr Builtin kFilterMethods[] = {
    abstract_method("abstract tentative accept(): bool"),
    builtin<construct_filter>("__construct(Iterator $iterator)"),
    builtin<rewind_filter>("tentative rewind(): void"),
    builtin<advance_filter>("tentative next(): void"),
};

constexpr Builtin kRecursiveFilterMethods[] = {
    builtin<construct_filter>("__construct(RecursiveIterator $iterator)"),
    builtin<&OuterIterator::inner_has_children>("tentative hasChildren(): bool"),
    builtin<filtered_children>("tentative getChildren(): ?RecursiveFilterIterator"),
};

constexpr Builtin kParentMethods[] = {
    builtin<construct_filter>("__construct(RecursiveIterator $iterator)"),
    builtin<&OuterIterator::inner_has_children>("tentative accept(): bool"),
};

constexpr Builtin kCallbackMethods[] = {
    builtin<&CallbackFilter::construct_with_callback>("__construct(Iterator $iterator, callable $callback)"),
    builtin<&CallbackFilter::accept>("tentative accept(): bool"),
};

constexpr Builtin kRecursiveCallbackMethods[] = {
    builtin<&CallbackFilter::construct_with_callback>(
        "__construct(RecursiveIterator $iterator, callable $callback)"),
    builtin<&OuterIterator::inner_has_children>("tentative hasChildren(): bool"),
    builtin<&CallbackFilter::children>("tentative getChildren(): RecursiveCallbackFilterIterator"),
};

constexpr BuiltinClass kFilterClasses[] = {
    {.header = "abstract class FilterIterator extends IteratorIterator", .methods = kFilterMethods},
    {.header = "abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator",
     .methods = kRecursiveFilterMethods},
    {.header = "class ParentIterator extends RecursiveFilterIterator", .methods = kParentMethods},
    {.header = "class CallbackFilterIterator extends FilterIterator",
     .methods = kCallbackMethods,
     .native = &kLayoutOf<CallbackFilter>},
    {.header =
         "class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator",
     .methods = kRecursiveCallbackMethods},
};

} // namespace

void add_filter_iterators(Library& library) {
    library.add(kFilterClasses);
}

} // namespace calf::spl
