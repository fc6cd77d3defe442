#include "runtime/binding/library.h"
#include "vm/generators/generator.h"

namespace calf {
namespace {

constexpr Builtin kMethods[] = {
    builtin<&Generator::rewind>("rewind(): void"),
    builtin<&Generator::valid>("valid(): bool"),
    builtin<&Generator::current>("current(): mixed"),
    builtin<&Generator::key>("key(): mixed"),
    builtin<&Generator::next>("next(): void"),
    builtin<&Generator::send>("send(mixed $value): mixed"),
    builtin<&Generator::throw_into>("throw(Throwable $exception): mixed"),
    builtin<&Generator::get_return>("getReturn(): mixed"),
    builtin<&Generator::debug_info>("__debugInfo(): array"),
};

constexpr BuiltinClass kClasses[] = {{
    .header = "final class Generator implements Iterator",
    .methods = kMethods,
    .native = &kLayoutOf<Generator>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
    .refusal_of_new =
        "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
}};

} // namespace

void add_generator_builtins(Library& library) {
    library.add(kClasses);
}

} // namespace calf
