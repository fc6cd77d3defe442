// AppendIterator.

#include "library/spl/array_wrapper.h"
#include "library/spl/iterators/outer_iterator.h"
#include "library/spl/spl.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// The parts are in an ArrayIterator, which scripts can get at. The inner iterator is the part that it is on.
class AppendIterator final : public OuterIterator {
public:
    void construct_empty() {
        check_not_constructed("AppendIterator");
        parts_ = instantiate_builtin("ArrayIterator");
        part_steps_ = calf::iterate(*parts_);
        is_constructed_ = true;
    }

    void append(Object& part) {
        const bool is_on_spent_part = parts().valid() && !inner_is_valid();
        parts().append(part);
        if (is_on_spent_part) parts().next();
        if (inner_is_valid()) return;
        if (!parts().valid()) parts().rewind();
        if (enter_part()) fetch_from_any_part();
    }

    void rewind_all() {
        parts().rewind();
        if (enter_part()) fetch_from_any_part();
    }

    Value refetch() {
        fetch_if_valid();
        return current();
    }

    void advance() {
        if (inner_is_valid()) leave_element();
        fetch_from_any_part();
    }

    Value part_index() const { return parts().key(); }
    ObjectRef part_list() const { return parts().object(); }

    void visit_children(ChildVisitor& visitor) override {
        OuterIterator::visit_children(visitor);
        visitor.visit(parts_);
        visitor.visit(part_steps_);
    }

private:
    ArrayWrapper& parts() const {
        if (!parts_) throw_unconstructed();
        return parts_->native<ArrayWrapper>();
    }

    // False after the last part.
    bool enter_part() {
        forget_element();
        set_inner(nullptr);
        if (!parts().valid()) return false;
        const Value part = parts().current();
        if (!part.is_object() || !is_instance_of(part.as_object(), "Iterator"))
            throw_type_error("AppendIterator can only walk an Iterator, {} given", value_name(part));
        set_inner(&part.as_object());
        rewind_inner();
        return true;
    }

    void fetch_from_any_part() {
        while (!inner_is_valid()) {
            check_interrupt();
            parts().next();
            if (!enter_part()) return;
        }
        fetch();
    }

    ObjectRef parts_;
    Ref<ObjectIterator> part_steps_; // Takes up an object id, as in PHP.
};

constexpr Builtin kAppendMethods[] = {
    builtin<&AppendIterator::construct_empty>("__construct()"),
    builtin<&AppendIterator::append>("tentative append(Iterator $iterator): void"),
    builtin<&AppendIterator::rewind_all>("tentative rewind(): void"),
    builtin<&OuterIterator::valid>("tentative valid(): bool"),
    builtin<&AppendIterator::refetch>("tentative current(): mixed"),
    builtin<&AppendIterator::advance>("tentative next(): void"),
    builtin<&AppendIterator::part_index>("tentative getIteratorIndex(): ?int"),
    builtin<&AppendIterator::part_list>("tentative getArrayIterator(): ArrayIterator"),
};

constexpr BuiltinClass kAppendClasses[] = {
    {.header = "class AppendIterator extends IteratorIterator",
     .methods = kAppendMethods,
     .native = &kLayoutOf<AppendIterator>},
};

} // namespace

void add_append_iterator(Library& library) {
    library.add(kAppendClasses);
}

} // namespace calf::spl
