// ReflectionGenerator and ReflectionFiber.

#include "runtime/model/coroutines.h"

#include <span>
#include <utility>
#include <vector>

#include "library/reflection/reflection.h"
#include "library/reflection/subjects.h"
#include "runtime/traces/traces.h"

namespace calf::reflection {
namespace {

constexpr int64_t kTraceProvidesObjects = 1;
constexpr int64_t kTraceIgnoresArguments = 2;

struct CoroutineSubject : Subject {
    void visit_children(ChildVisitor& visitor) { visitor.visit(object); }

    ObjectRef object;
};

struct GeneratorSubject : CoroutineSubject {
    AbstractGenerator& generator() const { return object->native<AbstractGenerator>(); }
    std::vector<Frame*> frames() const {
        std::vector<Frame*> found = generator().frames();
        if (found.empty()) refuse("Cannot fetch information from a closed Generator");
        return found;
    }
};

struct FiberSubject : CoroutineSubject {
    AbstractFiber& fiber() const { return object->native<AbstractFiber>(); }
    std::vector<Frame*> frames() const {
        std::vector<Frame*> found = fiber().frames();
        if (found.empty())
            throw_error("Cannot fetch information from a fiber that has not been started or is terminated");
        return found;
    }
};

// While this lives, the frames are the only calls in progress.
class StandInStack {
public:
    explicit StandInStack(std::span<Frame* const> frames) {
        Frame** link = &core().frame;
        for (Frame* frame : frames) {
            replace(*link, frame);
            link = &frame->caller;
        }
        replace(*link, nullptr);
    }
    StandInStack(const StandInStack&) = delete;
    ~StandInStack() {
        for (const auto& [link, frame] : replaced_) {
            *link = frame;
        }
    }

private:
    void replace(Frame*& link, Frame* frame) { replaced_.emplace_back(&link, std::exchange(link, frame)); }

    std::vector<std::pair<Frame**, Frame*>> replaced_;
};

template <typename S>
void construct_coroutine(This self, Object& coroutine) {
    point_at(self.object, S{{{}, coroutine}});
}

template <typename S>
ArrayRef get_trace(const S& self, int64_t options) {
    const StandInStack stack(self.frames());
    return capture_trace({.with_arguments = (options & kTraceIgnoresArguments) == 0,
                          .with_objects = (options & kTraceProvidesObjects) != 0});
}

int64_t get_generator_line(const GeneratorSubject& self) {
    return self.frames().back()->line();
}

StringRef get_generator_file(const GeneratorSubject& self) {
    return self.frames().back()->file();
}

ObjectRef get_generator_function(const GeneratorSubject& self) {
    const Callable origin = self.generator().origin();
    const FunctionSubject function{.function = origin.function, .closure = origin.closure};
    return origin.closure ? make_reflector("ReflectionFunction", function) : reflect_function(function);
}

Value get_generator_this(const GeneratorSubject& self) {
    const Object* object = self.frames().back()->this_object();
    return object != nullptr ? Value(*object) : Value();
}

ObjectRef get_executing_generator(const GeneratorSubject& self) {
    return *self.frames().front()->extras->generator;
}

bool is_generator_closed(const GeneratorSubject& self) {
    return self.generator().frames().empty();
}

ObjectRef get_fiber(const FiberSubject& self) {
    return self.object;
}

// Null if only built-ins run in it.
const Frame* executing_frame(const FiberSubject& self) {
    for (const Frame* frame : self.frames()) {
        if (frame->is_user_code()) return frame;
    }
    return nullptr;
}

Value get_fiber_file(const FiberSubject& self) {
    const Frame* frame = executing_frame(self);
    return frame != nullptr ? Value(frame->file()) : Value();
}

Value get_fiber_line(const FiberSubject& self) {
    const Frame* frame = executing_frame(self);
    return frame != nullptr ? Value(frame->line()) : Value();
}

Value get_fiber_callable(const FiberSubject& self) {
    const Value& callback = self.fiber().given_callback();
    if (callback.is_undef()) throw_error("Cannot fetch the callable from a fiber that has terminated");
    return callback;
}

template <typename S>
constexpr Builtin kGetTrace =
    builtin<get_trace<S>>("getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array");

constexpr Builtin kGeneratorMethods[] = {
    builtin<construct_coroutine<GeneratorSubject>>("__construct(Generator $generator)"),
    builtin<get_generator_line>("getExecutingLine(): int"),
    builtin<get_generator_file>("getExecutingFile(): string"),
    kGetTrace<GeneratorSubject>,
    builtin<get_generator_function>("getFunction(): ReflectionFunctionAbstract"),
    builtin<get_generator_this>("getThis(): ?object"),
    builtin<get_executing_generator>("getExecutingGenerator(): Generator"),
    builtin<is_generator_closed>("isClosed(): bool"),
};

constexpr Builtin kFiberMethods[] = {
    builtin<construct_coroutine<FiberSubject>>("__construct(Fiber $fiber)"),
    builtin<get_fiber>("getFiber(): Fiber"),
    builtin<get_fiber_file>("getExecutingFile(): ?string"),
    builtin<get_fiber_line>("getExecutingLine(): ?int"),
    builtin<get_fiber_callable>("getCallable(): callable"),
    kGetTrace<FiberSubject>,
};

constexpr BuiltinClass kCoroutineClasses[] = {
    reflector_class<GeneratorSubject>("final class ReflectionGenerator", kGeneratorMethods),
    reflector_class<FiberSubject>("final class ReflectionFiber", kFiberMethods),
};

} // namespace

void add_coroutine_classes(Library& library) {
    library.add(kCoroutineClasses);
}

} // namespace calf::reflection
