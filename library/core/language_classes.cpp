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
    {.header = "class stdClass #[AllowDynamicProperties]", .flags = BuiltinClass::kAllowsDynamicProperties},
};

// Each parameter has a property of its name.
template <typename... Parameters>
void construct_attribute(Frame& frame, This self, Parameters... /*arguments*/) {
    for (uint32_t position = 0; position < frame.function->parameter_count; ++position) {
        write_property(self.object, *frame.function->parameter_at(position)->name, frame.slots()[position],
                       &self.object.cls(), false);
    }
}

constexpr Builtin kMarkerMethods[] = {builtin<construct_attribute<>>("__construct()")};
constexpr Builtin kAttributeMethods[] = {
    builtin<construct_attribute<int64_t>>("__construct(int $flags = Attribute::TARGET_ALL)")};
constexpr Builtin kDeprecatedMethods[] = {builtin<construct_attribute<const String*, const String*>>(
    "__construct(?string $message = null, ?string $since = null)")};
constexpr Builtin kNoDiscardMethods[] = {
    builtin<construct_attribute<const String*>>("__construct(?string $message = null)")};

// The argument of each #[Attribute] is a sum of Attribute's TARGET_ constants.
constexpr BuiltinClass kAttributeClasses[] = {
    {.header = "final class Attribute #[Attribute(1)]",
     .members = "const TARGET_CLASS = 1; const TARGET_FUNCTION = 2; const TARGET_METHOD = 4; "
                "const TARGET_PROPERTY = 8; const TARGET_CLASS_CONSTANT = 16; const TARGET_PARAMETER = 32; "
                "const TARGET_CONSTANT = 64; const TARGET_ALL = 127; const IS_REPEATABLE = 128; "
                "public int $flags;",
     .methods = kAttributeMethods},
    {.header = "final class ReturnTypeWillChange #[Attribute(4)]", .methods = kMarkerMethods},
    {.header = "final class AllowDynamicProperties #[Attribute(1)]", .methods = kMarkerMethods},
    {.header = "final class SensitiveParameter #[Attribute(32)]",
     .methods = kMarkerMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties},
    {.header = "final class Override #[Attribute(4 | 8)]",
     .methods = kMarkerMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties},
    {.header = "final class Deprecated #[Attribute(1 | 2 | 4 | 16 | 64)]",
     .members = "public readonly ?string $message; public readonly ?string $since;",
     .methods = kDeprecatedMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties},
    {.header = "final class NoDiscard #[Attribute(2 | 4)]",
     .members = "public readonly ?string $message;",
     .methods = kNoDiscardMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties},
    {.header = "final class DelayedTargetValidation #[Attribute(127)]",
     .flags = BuiltinClass::kForbidsDynamicProperties},
};

} // namespace

void add_language_classes(Library& library) {
    library.add(kLanguageClasses);
    library.add(kAttributeClasses);
}

} // namespace calf
