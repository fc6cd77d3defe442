// IteratorIterator, LimitIterator, InfiniteIterator, NoRewindIterator and EmptyIterator.

#include <optional>

#include "library/spl/iterators/outer_iterator.h"
#include "library/spl/spl.h"
#include "runtime/classes/class_table.h"
#include "runtime/limits/interrupts.h"

namespace calf::spl {
namespace {

const Class& downcast_target(const Object& traversable, std::string_view name) {
    const Class* cls = load_class(name);
    if (cls == nullptr || !traversable.cls().is_subtype_of(*cls) || cls->kind != ClassKind::Class ||
        !cls->is_traversable) {
        throw_new("LogicException",
                  "Class to downcast to not found or not base class or does not implement Traversable");
    }
    return *cls;
}

void construct_plain(This self, Object& traversable, std::optional<std::string_view> class_name) {
    outer_of(self).check_not_constructed("IteratorIterator");
    ObjectRef inner = traversable;
    if (!is_instance_of(traversable, "Iterator")) {
        const Class& cls = class_name ? downcast_target(traversable, *class_name) : traversable.cls();
        const Function* get_iterator = cls.interface_methods.get_iterator;
        if (get_iterator != nullptr && !get_iterator->modifiers.is_abstract)
            inner = iterator_from(traversable, cls);
    }
    outer_of(self).construct("IteratorIterator", *inner);
}

class LimitIterator final : public OuterIterator {
public:
    void construct_limited(Object& inner, int64_t offset, int64_t limit) {
        check_not_constructed("LimitIterator");
        if (offset < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
        if (limit < kUnlimited) throw_argument_value_error(3, "must be greater than or equal to -1");
        offset_ = offset;
        limit_ = limit;
        construct("LimitIterator", inner);
    }

    void rewind_to_offset() {
        rewind_inner();
        seek(offset_);
    }

    bool valid_within_limit() const { return valid() && is_within_limit(position_); }

    void next_within_limit() {
        leave_element();
        if (is_within_limit(position_)) fetch_if_valid();
    }

    int64_t seek(int64_t target) {
        forget_element();
        check_target(target);
        if (target != position_ && is_instance_of(*inner_, "SeekableIterator")) {
            bound_method(*inner_, "seek")(target);
            position_ = target;
            fetch_if_valid();
            return position_;
        }
        if (target < position_) rewind_inner();
        while (position_ < target && inner_is_valid()) {
            check_interrupt();
            advance_inner();
        }
        if (inner_is_valid()) fetch_if_valid();
        return position_;
    }

    int64_t position() const {
        check_constructed();
        return position_;
    }

private:
    static constexpr int64_t kUnlimited = -1;

    bool is_within_limit(int64_t position) const {
        return limit_ == kUnlimited || position - offset_ < limit_;
    }

    void check_target(int64_t target) const {
        if (target < offset_) {
            throw_new("OutOfBoundsException",
                      fmt::format("Cannot seek to {} which is below the offset {}", target, offset_));
        }
        if (is_within_limit(target)) return;
        throw_new("OutOfBoundsException",
                  fmt::format("Cannot seek to {} which is behind offset {} plus count {}", target, offset_,
                              limit_));
    }

    int64_t offset_ = 0;
    int64_t limit_ = kUnlimited;
};

void construct_infinite(This self, Object& inner) {
    outer_of(self).construct("InfiniteIterator", inner);
}

void next_or_restart(This self) {
    OuterIterator& outer = outer_of(self);
    outer.next();
    if (!outer.valid()) outer.rewind();
}

// It keeps no copy of the element.
class NoRewindIterator final : public OuterIterator {
public:
    void construct_unrewound(Object& inner) { construct("NoRewindIterator", inner); }
    Value inner_key() const { return steps()->key().deref(); }
    Value inner_current() const { return steps()->current().deref(); }
};

void stay() {}

bool never_valid() {
    return false;
}

void refuse_key() {
    throw_new("BadMethodCallException", "Accessing the key of an EmptyIterator");
}

void refuse_current() {
    throw_new("BadMethodCallException", "Accessing the value of an EmptyIterator");
}

constexpr Builtin kOuterMethods[] = {abstract_method("tentative getInnerIterator(): ?Iterator")};

constexpr Builtin kPlainMethods[] = {
    builtin<construct_plain>("__construct(Traversable $iterator, ?string $class = null)"),
    builtin<&OuterIterator::inner_or_null>("tentative getInnerIterator(): ?Iterator"),
    builtin<&OuterIterator::rewind>("tentative rewind(): void"),
    builtin<&OuterIterator::valid>("tentative valid(): bool"),
    builtin<&OuterIterator::key>("tentative key(): mixed"),
    builtin<&OuterIterator::current>("tentative current(): mixed"),
    builtin<&OuterIterator::next>("tentative next(): void"),
};

constexpr Builtin kLimitMethods[] = {
    builtin<&LimitIterator::construct_limited>(
        "__construct(Iterator $iterator, int $offset = 0, int $limit = -1)"),
    builtin<&LimitIterator::rewind_to_offset>("tentative rewind(): void"),
    builtin<&LimitIterator::valid_within_limit>("tentative valid(): bool"),
    builtin<&LimitIterator::next_within_limit>("tentative next(): void"),
    builtin<&LimitIterator::seek>("tentative seek(int $offset): int"),
    builtin<&LimitIterator::position>("tentative getPosition(): int"),
};

constexpr Builtin kInfiniteMethods[] = {
    builtin<construct_infinite>("__construct(Iterator $iterator)"),
    builtin<next_or_restart>("tentative next(): void"),
};

constexpr Builtin kNoRewindMethods[] = {
    builtin<&NoRewindIterator::construct_unrewound>("__construct(Iterator $iterator)"),
    builtin<stay>("tentative rewind(): void"),
    builtin<&OuterIterator::inner_is_valid>("tentative valid(): bool"),
    builtin<&NoRewindIterator::inner_key>("tentative key(): mixed"),
    builtin<&NoRewindIterator::inner_current>("tentative current(): mixed"),
    builtin<&OuterIterator::advance_inner>("tentative next(): void"),
};

constexpr Builtin kEmptyMethods[] = {
    builtin<refuse_current>("tentative current(): never"),
    builtin<stay>("tentative next(): void"),
    builtin<refuse_key>("tentative key(): never"),
    builtin<never_valid>("tentative valid(): false"),
    builtin<stay>("tentative rewind(): void"),
};

constexpr BuiltinClass kSimpleClasses[] = {
    {.header = "interface OuterIterator extends Iterator", .methods = kOuterMethods},
    {.header = "class IteratorIterator implements OuterIterator",
     .methods = kPlainMethods,
     .native = &kLayoutOf<OuterIterator>},
    {.header = "class LimitIterator extends IteratorIterator",
     .methods = kLimitMethods,
     .native = &kLayoutOf<LimitIterator>},
    {.header = "class InfiniteIterator extends IteratorIterator", .methods = kInfiniteMethods},
    {.header = "class NoRewindIterator extends IteratorIterator",
     .methods = kNoRewindMethods,
     .native = &kLayoutOf<NoRewindIterator>},
    {.header = "class EmptyIterator implements Iterator", .methods = kEmptyMethods},
};

} // namespace

void add_simple_iterators(Library& library) {
    library.add(kSimpleClasses);
}

} // namespace calf::spl
