#include "runtime/environment/traces.h"

#include <algorithm>

#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/environment/includes.h"
#include "runtime/execution/frame.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

using Kind = FunctionDeclaration::Kind;

// The strings of every trace, made once for each engine.
struct TraceWords {
    static const String& word(std::string_view text) { return runtime().intern(text); }
    static ArrayKey key(std::string_view text) { return ArrayKey::verbatim(word(text)); }

    ArrayKey file = key("file");
    ArrayKey line = key("line");
    ArrayKey function = key("function");
    ArrayKey class_name = key("class");
    ArrayKey object = key("object");
    ArrayKey type = key("type");
    ArrayKey arguments = key("args");
    const String& instance_call = word("->");
    const String& static_call = word("::");
};

Value shown_argument(const Parameter* parameter, const Value& argument) {
    if (parameter == nullptr || !parameter->is_sensitive) return argument.deref();
    ObjectRef wrapper = instantiate(builtin_class("SensitiveParameterValue"));
    wrapper->slots()[0] = argument.deref();
    return wrapper;
}

// With no references, and with what #[SensitiveParameter] marks wrapped up.
ArrayRef shown_arguments(const Frame& frame) {
    const Function& function = *frame.function;
    ArrayRef arguments = frame.arguments();
    const bool is_plain =
        std::none_of(function.declaration.parameters.begin(), function.declaration.parameters.end(),
                     [](const Parameter& parameter) { return parameter.is_sensitive; });
    if (is_plain && !arguments->may_hold_identity()) return arguments;
    for (uint32_t at = 0; at < arguments->end_position(); ++at) {
        Value& argument = Array::separate(arguments).lvalue_at(at);
        argument = shown_argument(function.parameter_at(at), argument);
    }
    return arguments;
}

class TraceBuilder {
public:
    explicit TraceBuilder(TraceOptions options) : options_(options), words_(runtime().state<TraceWords>()) {}

    ArrayRef build() {
        const Frame* frame = visible_frame(core().frame);
        if (frame != nullptr && options_.skips_running_frame) frame = visible_frame(frame->caller);
        while (frame != nullptr && has_room()) {
            const Frame* caller = visible_frame(frame->caller);
            const Frame* site = caller != nullptr && caller->is_user_code() ? caller : nullptr;
            const Op* call = site != nullptr ? &site->current_op() : nullptr;
            const bool is_script = frame->function->declaration.kind == Kind::Script;
            if (!is_script) add_call(*frame, site, call);
            // An error handler that an include set off shows both itself and the include.
            if (call != nullptr && call->opcode == Opcode::INCLUDE_OR_EVAL && has_room()) {
                add_inclusion(is_script ? frame : nullptr, *site, *call);
            }
            frame = caller;
        }
        return std::move(trace_);
    }

private:
    bool has_room() const { return options_.limit == 0 || trace_->size() < options_.limit; }

    // `site` is the user code that made the call with the op `call`. Both are null if a built-in did.
    ArrayRef start_entry(const Frame* site, const Op* call, size_t capacity) const {
        ArrayRef entry = Array::make_hash(capacity);
        if (site != nullptr) {
            entry->set(words_.file, site->file());
            entry->set(words_.line, call->line);
        }
        return entry;
    }

    void add_call(const Frame& frame, const Frame* site, const Op* call) {
        const Object* self = frame.this_object();
        const Class* cls = frame.function->scope;
        if (cls == nullptr && self != nullptr) cls = &self->cls();

        ArrayRef entry = start_entry(site, call, cls != nullptr ? 7 : 4);
        entry->set(words_.function, frame.function->name);
        if (cls != nullptr) {
            entry->set(words_.class_name, cls->name);
            if (self != nullptr && options_.with_objects) entry->set(words_.object, *self);
            entry->set(words_.type, self != nullptr ? words_.instance_call : words_.static_call);
        }
        if (options_.with_arguments) entry->set(words_.arguments, shown_arguments(frame));
        append(std::move(entry));
    }

    void add_inclusion(const Frame* script, const Frame& site, const Op& call) {
        const auto kind = static_cast<IncludeKind>(call.extended);
        ArrayRef entry = start_entry(&site, &call, 4);
        // PHP takes the file's name from the entry before, so the first one has none.
        if (script != nullptr && kind != IncludeKind::Eval && !trace_->is_empty()) {
            entry->set(words_.arguments, Array::list_of({script->file()}));
        }
        entry->set(words_.function, keyword_of(kind));
        append(std::move(entry));
    }

    void append(ArrayRef entry) {
        if (trace_->is_empty()) trace_ = Array::make(8);
        trace_->append(std::move(entry));
    }

    TraceOptions options_;
    const TraceWords& words_;
    ArrayRef trace_ = Array::empty();
};

Object* previous_of(const Object& throwable) {
    const Value& previous = throwable_slot(throwable, ThrowableSlot::Previous).deref();
    return previous.is_object() ? &previous.as_object() : nullptr;
}

// The end of the chain that starts at `throwable`; null if a script has tied it into a loop.
Object* last_in_chain(Object& throwable) {
    Object* last = &throwable;
    for (uint32_t steps = runtime().objects.end_id(); steps > 0; --steps) {
        Object* previous = previous_of(*last);
        if (previous == nullptr) return last;
        last = previous;
    }
    return nullptr;
}

} // namespace

const Frame* visible_frame(const Frame* frame) {
    while (frame != nullptr && frame->function->declaration.kind == Kind::Thunk) {
        frame = frame->caller;
    }
    return frame;
}

ArrayRef capture_trace(TraceOptions options) {
    return TraceBuilder(options).build();
}

void initialize_throwable(Object& throwable) {
    throwable_slot(throwable, ThrowableSlot::Trace) =
        capture_trace({.with_arguments = !runtime().settings.exception_ignore_args});
    if (const Frame* frame = visible_user_frame()) {
        throwable_slot(throwable, ThrowableSlot::File) = frame->file();
        throwable_slot(throwable, ThrowableSlot::Line) = frame->line();
    } else {
        set_throwable_location(throwable, {"[no active file]", 0});
    }
}

const Frame* visible_user_frame() {
    const Frame* frame = visible_frame(core().frame);
    while (frame != nullptr && !frame->is_user_code()) {
        frame = visible_frame(frame->caller);
    }
    return frame;
}

void set_throwable_location(Object& throwable, SourceLocation location) {
    throwable_slot(throwable, ThrowableSlot::File) = location.file;
    throwable_slot(throwable, ThrowableSlot::Line) = location.line;
}

void chain_previous(Object& throwable, ObjectRef previous) noexcept {
    // Two chains that share any link share their last one.
    Object* last = last_in_chain(throwable);
    if (last == nullptr || last == last_in_chain(*previous)) return;
    throwable_slot(*last, ThrowableSlot::Previous) = std::move(previous);
}

} // namespace calf
