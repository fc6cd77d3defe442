// MultipleIterator.

#include <string_view>

#include "library/spl/spl.h"
#include "library/spl/support.h"
#include "library/standard/arrays/elements.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// A loop that runs PHP code walks a snapshot of the members.
class MultipleIterator final : public NativeState {
public:
    int64_t flags() const { return flags_; }
    void set_flags(int64_t flags) { flags_ = flags; }

    void attach_iterator(Object& iterator, const Value& info) {
        for (auto [id, member] : *members_) {
            if (info.is_set() && strictly_equal(info, label_of(member)))
                throw_new("InvalidArgumentException", "Key duplication error");
        }
        ArrayRef member = Array::make_hash(2);
        member->set("obj", iterator);
        member->set("inf", info);
        Array::separate(members_).set(iterator.id(), std::move(member));
    }

    void detach(Object& iterator) { Array::separate(members_).erase(iterator.id()); }
    bool contains(Object& iterator) const { return members_->contains(iterator.id()); }
    int64_t count() const { return members_->size(); }

    void rewind() const { call_each(&Methods::rewind); }
    void next() const { call_each(&Methods::next); }
    ArrayRef key() const { return collect(&Methods::key, "key"); }
    ArrayRef current() const { return collect(&Methods::current, "current"); }

    bool valid() const {
        const ArrayRef members = members_;
        const bool needs_all = (flags_ & kNeedAll) != 0;
        for (auto [id, member] : *members) {
            if (call(member, &Methods::valid).is_true() != needs_all) return !needs_all;
        }
        return needs_all && !members->is_empty();
    }

    ArrayRef describe() const {
        return debug_info(object(), "SplObjectStorage", {{"storage", arrays::copy_values(*members_)}});
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(members_); }

private:
    enum Flag : int64_t { kNeedAll = 1, kKeysAreLabels = 2 };
    using Methods = Class::InterfaceMethods;
    using Method = const Function* Methods::*;

    static const Value& label_of(const Value& member) { return member.as_array().value_at(1); }

    static Value call(const Value& member, Method method) {
        Object& iterator = member.as_array().value_at(0).as_object();
        return bound_method(iterator, *(iterator.cls().interface_methods.*method))();
    }

    void call_each(Method method) const {
        const ArrayRef members = members_;
        for (auto [id, member] : *members) {
            if (members_->contains(id)) call(member, method);
        }
    }

    ArrayRef collect(Method method, std::string_view name) const {
        const ArrayRef members = members_;
        if (members->is_empty())
            throw_new("RuntimeException", fmt::format("Called {}() on an invalid iterator", name));
        ArrayRef results = Array::make(members->size());
        for (auto [id, member] : *members) {
            const bool is_valid = call(member, &Methods::valid).is_true();
            if (!is_valid && (flags_ & kNeedAll) != 0)
                throw_new("RuntimeException", fmt::format("Called {}() with non valid sub iterator", name));
            Value result = is_valid ? call(member, method) : Value();
            if ((flags_ & kKeysAreLabels) == 0) {
                results->append(std::move(result));
            } else if (label_of(member).is_set()) {
                results->set(require_array_key(label_of(member)), std::move(result));
            } else {
                throw_new("InvalidArgumentException", "Sub-Iterator is associated with NULL");
            }
        }
        return results;
    }

    ArrayRef members_ = Array::empty(); // By object id, each as var_dump() shows it.
    int64_t flags_ = 0;
};

constexpr Builtin kMultipleMethods[] = {
    builtin<&MultipleIterator::set_flags>(
        "__construct(int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC)"),
    builtin<&MultipleIterator::flags>("tentative getFlags(): int"),
    builtin<&MultipleIterator::set_flags>("tentative setFlags(int $flags): void"),
    builtin<&MultipleIterator::attach_iterator>(
        "tentative attachIterator(Iterator $iterator, string|int|null $info = null): void"),
    builtin<&MultipleIterator::detach>("tentative detachIterator(Iterator $iterator): void"),
    builtin<&MultipleIterator::contains>("tentative containsIterator(Iterator $iterator): bool"),
    builtin<&MultipleIterator::count>("tentative countIterators(): int"),
    builtin<&MultipleIterator::rewind>("tentative rewind(): void"),
    builtin<&MultipleIterator::valid>("tentative valid(): bool"),
    builtin<&MultipleIterator::key>("tentative key(): array"),
    builtin<&MultipleIterator::current>("tentative current(): array"),
    builtin<&MultipleIterator::next>("tentative next(): void"),
    builtin<&MultipleIterator::describe>("tentative __debugInfo(): array"),
};

constexpr BuiltinClass kMultipleClasses[] = {
    {.header = "class MultipleIterator implements Iterator",
     .members = "const MIT_NEED_ANY = 0; const MIT_NEED_ALL = 1; const MIT_KEYS_NUMERIC = 0; const "
                "MIT_KEYS_ASSOC = 2;",
     .methods = kMultipleMethods,
     .native = &kLayoutOf<MultipleIterator>},
};

} // namespace

void add_multiple_iterator(Library& library) {
    library.add(kMultipleClasses);
}

} // namespace calf::spl
