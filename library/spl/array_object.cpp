// The methods of ArrayObject, ArrayIterator and RecursiveArrayIterator.

#include <optional>
#include <string_view>

#include "library/spl/array_wrapper.h"
#include "library/spl/spl.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"

namespace calf::spl {
namespace {

ArrayWrapper& wrapper_of(This self) {
    return self.object.native<ArrayWrapper>();
}

void construct_iterator(Frame& frame, This self, const Value& array, int64_t flags) {
    if (frame.argument_count == 0) return;
    wrapper_of(self).wrap_argument(array, frame.argument_count > 1 ? std::optional(flags) : std::nullopt);
}

void construct_object(Frame& frame, This self, const Value& array, int64_t flags,
                      std::string_view iterator_class) {
    if (frame.argument_count > 2)
        wrapper_of(self).set_iterator_class(
            subclass_argument(iterator_class, 3, builtin_class("ArrayIterator")));
    construct_iterator(frame, self, array, flags);
}

void set_iterator_class(This self, std::string_view name) {
    wrapper_of(self).set_iterator_class(subclass_argument(name, 1, builtin_class("ArrayIterator")));
}

StringRef get_iterator_class(This self) {
    return wrapper_of(self).iterator_class().name;
}

// Each sort method has the name of the function that does its work.
Value sort_with(Frame& frame, This self, const Value& argument) {
    return wrapper_of(self).sort(*frame.function->name, argument);
}

Value sort_naturally(Frame& frame, This self) {
    return sort_with(frame, self, Value::undef());
}

bool is_child(const ArrayWrapper& parent, const Value& element) {
    return element.is_array() ||
           (element.is_object() && (parent.flags() & ArrayWrapper::kChildArraysOnly) == 0);
}

bool has_children(This self) {
    return is_child(wrapper_of(self), wrapper_of(self).current());
}

Value get_children(This self) {
    ArrayWrapper& parent = wrapper_of(self);
    const Class& cls = self.object.cls();
    Value element = parent.current();
    if (!parent.valid() || (element.is_object() && !is_child(parent, element))) return {};
    if (element.is_object() && element.as_object().cls().is_subtype_of(cls)) return element;
    return construct_instance(cls, element, parent.flags());
}

constexpr Builtin kSharedMethods[] = {
    builtin<&ArrayWrapper::offset_exists>("tentative offsetExists(mixed $key): bool"),
    builtin<&ArrayWrapper::offset_get>("tentative offsetGet(mixed $key): mixed"),
    builtin<&ArrayWrapper::offset_set>("tentative offsetSet(mixed $key, mixed $value): void"),
    builtin<&ArrayWrapper::offset_unset>("tentative offsetUnset(mixed $key): void"),
    builtin<&ArrayWrapper::append>("tentative append(mixed $value): void"),
    builtin<&ArrayWrapper::array_copy>("tentative getArrayCopy(): array"),
    builtin<&ArrayWrapper::count>("tentative count(): int"),
    builtin<&ArrayWrapper::flags>("tentative getFlags(): int"),
    builtin<&ArrayWrapper::set_flags>("tentative setFlags(int $flags): void"),
    builtin<sort_with>("tentative asort(int $flags = SORT_REGULAR): true"),
    builtin<sort_with>("tentative ksort(int $flags = SORT_REGULAR): true"),
    builtin<sort_with>("tentative uasort(callable $callback): true"),
    builtin<sort_with>("tentative uksort(callable $callback): true"),
    builtin<sort_naturally>("tentative natsort(): true"),
    builtin<sort_naturally>("tentative natcasesort(): true"),
    builtin<&ArrayWrapper::unserialize>("tentative unserialize(string $data): void"),
    builtin<&ArrayWrapper::serialize>("tentative serialize(): string"),
    builtin<&ArrayWrapper::to_serialized_data>("tentative __serialize(): array"),
    builtin<&ArrayWrapper::from_serialized_data>("tentative __unserialize(array $data): void"),
};

constexpr Builtin kObjectConstructor[] = {
    builtin<construct_object>(
        "__construct(object|array $array = [], int $flags = 0, string $iteratorClass = 'ArrayIterator')"),
};

constexpr Builtin kObjectOwnMethods[] = {
    builtin<&ArrayWrapper::make_iterator>("tentative getIterator(): Iterator"),
    builtin<&ArrayWrapper::exchange_array>("tentative exchangeArray(object|array $array): array"),
    builtin<set_iterator_class>("tentative setIteratorClass(string $iteratorClass): void"),
    builtin<get_iterator_class>("tentative getIteratorClass(): string"),
    builtin<&ArrayWrapper::describe>("tentative __debugInfo(): array"),
};

constexpr Builtin kIteratorConstructor[] = {
    builtin<construct_iterator>("__construct(object|array $array = [], int $flags = 0)"),
};

constexpr Builtin kIteratorOwnMethods[] = {
    builtin<&ArrayWrapper::rewind>("tentative rewind(): void"),
    builtin<&ArrayWrapper::current>("tentative current(): mixed"),
    builtin<&ArrayWrapper::key>("tentative key(): string|int|null"),
    builtin<&ArrayWrapper::next>("tentative next(): void"),
    builtin<&ArrayWrapper::valid>("tentative valid(): bool"),
    builtin<&ArrayWrapper::seek>("tentative seek(int $offset): void"),
    builtin<&ArrayWrapper::describe>("tentative __debugInfo(): array"),
};

constexpr auto kObjectMethods = joined(kObjectConstructor, kSharedMethods, kObjectOwnMethods);
constexpr auto kIteratorMethods = joined(kIteratorConstructor, kSharedMethods, kIteratorOwnMethods);

constexpr Builtin kSeekableMethods[] = {abstract_method("tentative seek(int $offset): void")};

constexpr Builtin kRecursiveMethods[] = {
    abstract_method("tentative hasChildren(): bool"),
    abstract_method("tentative getChildren(): ?RecursiveIterator"),
};

constexpr Builtin kRecursiveArrayMethods[] = {
    builtin<has_children>("tentative hasChildren(): bool"),
    builtin<get_children>("tentative getChildren(): ?RecursiveArrayIterator"),
};

constexpr std::string_view kFlagConstants = "const STD_PROP_LIST = 1; const ARRAY_AS_PROPS = 2;";

constexpr BuiltinClass kArrayObjectClasses[] = {
    {.header = "interface SeekableIterator extends Iterator", .methods = kSeekableMethods},
    {.header = "interface RecursiveIterator extends Iterator", .methods = kRecursiveMethods},
    {.header = "class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable",
     .members = kFlagConstants,
     .methods = kObjectMethods,
     .native = &kLayoutOf<ArrayWrapper>},
    {.header = "class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable",
     .members = kFlagConstants,
     .methods = kIteratorMethods,
     .native = &kLayoutOf<ArrayWrapper>},
    {.header = "class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator",
     .members = "const CHILD_ARRAYS_ONLY = 4;",
     .methods = kRecursiveArrayMethods},
};

} // namespace

void add_array_object(Library& library) {
    library.add(kArrayObjectClasses);
}

} // namespace calf::spl
