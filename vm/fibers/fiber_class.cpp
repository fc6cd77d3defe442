#include "runtime/binding/library.h"
#include "vm/fibers/fiber.h"

namespace calf {
namespace {

constexpr Builtin kFiberMethods[] = {
    builtin<&Fiber::construct>("__construct(callable $callback)"),
    builtin<&Fiber::start>("start(mixed ...$args): mixed", kTakesNamedVariadics),
    builtin<&Fiber::resume>("resume(mixed $value = null): mixed"),
    builtin<&Fiber::throw_into>("throw(Throwable $exception): mixed"),
    builtin<&Fiber::is_started>("isStarted(): bool"),
    builtin<&Fiber::is_suspended>("isSuspended(): bool"),
    builtin<&Fiber::is_running>("isRunning(): bool"),
    builtin<&Fiber::is_terminated>("isTerminated(): bool"),
    builtin<&Fiber::get_return>("getReturn(): mixed"),
    builtin<Fiber::get_current>("static getCurrent(): ?Fiber"),
    builtin<Fiber::suspend>("static suspend(mixed $value = null): mixed"),
};

void refuse_new_fiber_error() {
    throw_error("The \"FiberError\" class is reserved for internal use and cannot be manually instantiated");
}

constexpr Builtin kFiberErrorMethods[] = {builtin<refuse_new_fiber_error>("__construct()")};

constexpr BuiltinClass kFiberClasses[] = {
    {.header = "final class Fiber",
     .methods = kFiberMethods,
     .native = &kLayoutOf<Fiber>,
     .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable},
    {.header = "final class FiberError extends Error", .methods = kFiberErrorMethods},
};

} // namespace

void add_fiber_builtins(Library& library) {
    library.add(kFiberClasses);
}

} // namespace calf
