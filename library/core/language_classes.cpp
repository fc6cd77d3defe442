// The interfaces and classes that the language itself knows.

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/properties.h"

namespace calf {
namespace {

constexpr Builtin kAggregateMethods[] = {abstract_method("tentative getIterator(): Traversable")};

constexpr Builtin kIteratorMethods[] = {
    abstract_method("tentative current(): mixed"), abstract_method("tentative next(): void"),
    abstract_method("tentative key(): mixed"),     abstract_method("tentative valid(): bool"),
    abstract_method("tentative rewind(): void"),
};

constexpr Builtin kArrayAccessMethods[] = {
    abstract_method("tentative offsetExists(mixed $offset): bool"),
    abstract_method("tentative offsetGet(mixed $offset): mixed"),
    abstract_method("tentative offsetSet(mixed $offset, mixed $value): void"),
    abstract_method("tentative offsetUnset(mixed $offset): void"),
};

constexpr Builtin kSerializableMethods[] = {
    abstract_method("serialize()"),
    abstract_method("unserialize(string $data)"),
};

constexpr Builtin kCountableMethods[] = {abstract_method("tentative count(): int")};
constexpr Builtin kStringableMethods[] = {abstract_method("__toString(): string")};
constexpr Builtin kUnitEnumMethods[] = {abstract_method("static cases(): array")};

constexpr Builtin kBackedEnumMethods[] = {
    abstract_method("static from(string|int $value): static"),
    abstract_method("static tryFrom(string|int $value): ?static"),
};

void construct_attribute(This self, int64_t flags) {
    write_property(self.object, *String::make("flags"), flags, nullptr, false);
}

constexpr Builtin kAttributeMethods[] = {builtin<construct_attribute>("__construct(int $flags = 127)")};

void construct_marker() {}

constexpr Builtin kMarkerMethods[] = {builtin<construct_marker>("__construct()")};

constexpr BuiltinClass kLanguageClasses[] = {
    {.header = "interface Traversable"},
    {.header = "interface IteratorAggregate extends Traversable", .methods = kAggregateMethods},
    {.header = "interface Iterator extends Traversable", .methods = kIteratorMethods},
    {.header = "interface ArrayAccess", .methods = kArrayAccessMethods},
    {.header = "interface Serializable", .methods = kSerializableMethods},
    {.header = "interface Countable", .methods = kCountableMethods},
    {.header = "interface Stringable", .methods = kStringableMethods},
    {.header = "interface UnitEnum", .methods = kUnitEnumMethods},
    {.header = "interface BackedEnum extends UnitEnum", .methods = kBackedEnumMethods},
    {.header = "class stdClass", .flags = BuiltinClass::kAllowsDynamicProperties},
    {.header = "final class Attribute",
     .members = "const TARGET_CLASS = 1; const TARGET_FUNCTION = 2; const TARGET_METHOD = 4; "
                "const TARGET_PROPERTY = 8; const TARGET_CLASS_CONSTANT = 16; const TARGET_PARAMETER = 32; "
                "const TARGET_CONSTANT = 64; const TARGET_ALL = 127; const IS_REPEATABLE = 128; "
                "public int $flags;",
     .methods = kAttributeMethods},
    {.header = "final class ReturnTypeWillChange", .methods = kMarkerMethods},
    {.header = "final class AllowDynamicProperties", .methods = kMarkerMethods},
    {.header = "final class SensitiveParameter",
     .methods = kMarkerMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties},
};

} // namespace

void add_language_classes(Library& library) {
    library.add(kLanguageClasses);
}

} // namespace calf
