#include "runtime/traces/call_record.h"

#include <algorithm>

#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/upcalls.h"

namespace calf {
namespace {

constexpr size_t kUsualDepth = 8;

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

Value conceal(const Value& argument) {
    ObjectRef wrapper = instantiate_builtin("SensitiveParameterValue");
    wrapper->slots()[0] = argument;
    return wrapper;
}

// Never a reference, and wrapped up if #[SensitiveParameter] marks it.
Value shown_argument(const Parameter* parameter, const Value& argument) {
    if (argument.is_undef()) return shown_argument(parameter, Value());
    return parameter != nullptr && parameter->is_sensitive ? conceal(argument.deref()) : argument.deref();
}

ArrayRef shown_arguments(const Frame& frame) {
    const ArrayRef passed = frame.arguments();
    ArrayRef shown = Array::make(passed->size());
    for (const auto [key, argument] : *passed) {
        const uint32_t position = key.is_int() ? key.as_int() : frame.function->parameter_count;
        shown->set(key, shown_argument(frame.function->parameter_at(position), argument));
    }
    return shown;
}

ArrayRef take_list(const Value*& values, uint32_t count) {
    ArrayRef list = count == 0 ? Array::empty() : Array::make(count);
    for (; count > 0; --count) {
        list->append(*values++);
    }
    return list;
}

} // namespace

CallRecord::CallRecord(TraceOptions options) : options_(options) {
    calls_.reserve(kUsualDepth);
    values_.reserve(2 * kUsualDepth);
    const Frame* frame = visible_frame(core().frame);
    if (frame != core().frame) add_constant_expression(frame);
    if (frame != nullptr && options.skips_running_frame) frame = visible_frame(frame->caller);
    while (frame != nullptr && has_room()) {
        const Frame* caller = visible_frame(frame->caller);
        // A fiber's base is a built-in, though it does not show.
        const bool has_site = caller != nullptr && caller->is_user_code() && frame->caller->is_user_code();
        const Frame* site = has_site ? caller : nullptr;
        const Op op = site != nullptr ? site->current_head() : Op{};
        if (!frame->is_script()) add_call(add_entry(site, op.line), *frame);
        // An error handler that an include set off shows both itself and the include.
        if (op.opcode == Opcode::INCLUDE_OR_EVAL && has_room()) {
            add_inclusion(add_entry(site, op.line), *frame, site->current_op());
        }
        frame = caller;
    }
}

// An error is reported inside the expression, so this entry keeps the place that needed its value.
void CallRecord::add_constant_expression(const Frame* user) {
    while (user != nullptr && !user->is_user_code()) {
        user = visible_frame(user->caller);
    }
    if (user == nullptr) return;
    const Frame& reported = *visible_user_frame();
    if (reported.line() == user->line() && reported.file().equals(user->file())) return;
    add_entry(user, user->line()).function = runtime().intern("[constant expression]");
}

// `site` made the call; it is null unless that is user code.
CallRecord::Call& CallRecord::add_entry(const Frame* site, uint32_t line) {
    Call& call = calls_.emplace_back();
    if (site != nullptr) call.file = site->file();
    call.line = line;
    return call;
}

void CallRecord::add_call(Call& call, const Frame& frame) {
    const Object* self = frame.this_object();
    call.function = frame.function->name;
    call.cls = frame.function->scope == nullptr && self != nullptr ? &self->cls() : frame.function->scope;
    call.has_this = self != nullptr;
    if (call.has_this && options_.with_objects) values_.emplace_back(*self);
    if (options_.with_arguments) add_arguments(call, frame);
}

void CallRecord::add_arguments(Call& call, const Frame& frame) {
    call.has_arguments = true;
    call.has_argument_array =
        frame.find_extras() != nullptr || frame.argument_count > frame.function->parameter_count;
    if (call.has_argument_array) {
        values_.emplace_back(shown_arguments(frame));
        return;
    }
    call.argument_count = frame.argument_count;
    const Parameter* parameters = frame.function->declaration.parameters.data();
    for (uint32_t position = 0; position < frame.argument_count; ++position) {
        values_.push_back(shown_argument(parameters + position, frame.slots()[position]));
    }
}

void CallRecord::add_inclusion(Call& call, const Frame& included, const Op& op) {
    call.inclusion = static_cast<IncludeKind>(op.extended);
    // PHP takes the file's name from the entry before, so the first one has none.
    if (!included.is_script() || call.inclusion == IncludeKind::Eval || calls_.size() == 1) return;
    call.has_arguments = true;
    call.argument_count = 1;
    values_.emplace_back(included.file());
}

ArrayRef CallRecord::to_array() const {
    if (calls_.empty()) return Array::empty();
    ArrayRef trace = Array::make(calls_.size());
    const Value* values = values_.data();
    for (const Call& call : calls_) {
        trace->append(to_entry(call, values));
    }
    return trace;
}

// Moves `values` past those of this call.
ArrayRef CallRecord::to_entry(const Call& call, const Value*& values) const {
    const TraceWords& words = runtime().state<TraceWords>();
    ArrayRef entry = Array::make_hash(call.cls != nullptr ? 7 : 4);
    if (call.file) {
        entry->set(words.file, *call.file);
        entry->set(words.line, call.line);
    }
    if (call.function) entry->set(words.function, call.function);
    if (call.cls != nullptr) {
        entry->set(words.class_name, call.cls->name);
        if (call.has_this && options_.with_objects) entry->set(words.object, *values++);
        entry->set(words.type, call.has_this ? words.instance_call : words.static_call);
    }
    if (call.has_arguments) {
        entry->set(words.arguments,
                   call.has_argument_array ? *values++ : Value(take_list(values, call.argument_count)));
    }
    if (!call.function) entry->set(words.function, keyword_of(call.inclusion));
    return entry;
}

void CallRecord::visit_children(ChildVisitor& visitor) {
    for (Value& value : values_) {
        visitor.visit(value);
    }
}

} // namespace calf
