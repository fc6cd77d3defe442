#include "vm/arguments.h"

#include "runtime/calls/builtin_arguments.h"
#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "vm/frames.h"

namespace calf {
namespace {

bool takes_any_name(const Frame& call) {
    return (call.flags & Frame::kMagicCall) != 0;
}

Array& collected_arguments(Frame& call) {
    ArrayRef& arguments = call.ensure_extras().arguments;
    if (!arguments) arguments = Array::make();
    return *arguments;
}

bool ends_with_name(const Array& arguments) {
    return !arguments.is_empty() && arguments.key_at(arguments.end_position() - 1).is_string();
}

[[noreturn]] void throw_overwrite(const String& name) {
    throw_error("Named parameter ${} overwrites previous argument", name);
}

Value adapt_callback_argument(const Function& function, uint32_t position, Value argument) {
    if (!function.takes_by_reference(position)) return argument.is_reference() ? argument.deref() : argument;
    if (argument.leave_shared_box().is_reference() || function.parameter_at(position)->prefers_reference)
        return argument;
    warning("{} must be passed by reference, value given", describe_parameter(function, position));
    check_pending();
    return Reference::make(std::move(argument));
}

// __call gets the name, and all the arguments in one array.
void pack_magic_call(Frame& call, const ArrayRef& collected) {
    ArrayRef packed =
        call.argument_count == 0 && !collected ? Array::empty() : Array::make(call.argument_count);
    for (uint32_t position = 0; position < call.argument_count; ++position) {
        packed->append(std::move(call.slots()[position]));
    }
    if (collected) {
        for (const auto [key, argument] : *collected) {
            packed->set(key.is_int() ? ArrayKey(packed->size()) : key, argument);
        }
    }
    call.flags &= ~Frame::kMagicCall;
    call.slots()[0].initialize(StringRef::adopt(call.magic_name));
    call.slots()[1].initialize(std::move(packed));
    call.argument_count = 2;
}

void bind_to_slots(Frame& call, const Array& collected) {
    const Function& function = *call.function;
    machine().reserve_stack(call.slots() + call.argument_count + collected.size() + function.parameter_count);
    for (const auto [key, argument] : collected) {
        const uint32_t position =
            key.is_int() ? call.argument_count : position_of_name(function, key.as_string());
        if (key.is_string() && position == function.parameter_count) {
            collected_arguments(call).set(key, argument);
            continue;
        }
        while (call.argument_count <= position) {
            call.slots()[call.argument_count++].set_type(Type::Undef);
        }
        if (!call.slots()[position].is_undef()) throw_overwrite(key.as_string());
        call.slots()[position].initialize(argument);
    }
}

bool find_positions(const Function& function, const Array& names, const Instruction& op) {
    op.cache.function = nullptr;
    if (names.size() > op.cache.positions.size() || function.parameter_count > UINT8_MAX) return false;
    for (uint32_t index = 0; index < names.size(); ++index) {
        op.cache.positions[index] = position_of_name(function, names.key_at(index).as_string());
        if (op.cache.positions[index] == function.parameter_count) return false;
    }
    if (is_permanent(function)) op.cache.function = &function;
    return true;
}

void fill_skipped_builtin_parameters(Frame& call) {
    const Function& function = *call.function;
    for (uint32_t position = 0; position < std::min(call.argument_count, function.parameter_count);
         ++position) {
        if (!call.slots()[position].is_undef()) continue;
        const Parameter& parameter = function.declaration.parameters[position];
        if (parameter.default_value.is_undef()) {
            const bool is_required = parameter.default_text.empty();
            throw_new(
                "ArgumentCountError",
                describe_argument(position + 1) +
                    (is_required ? " not passed"
                                 : " must be passed explicitly, because the default value is not known"));
        }
        call.slots()[position] = parameter.default_value;
    }
}

} // namespace

uint32_t position_of_name(const Function& function, const String& name) {
    for (uint32_t position = 0; position < function.parameter_count; ++position) {
        if (function.declaration.parameters[position].name->equals(name)) return position;
    }
    if (!function.declaration.is_variadic()) throw_error("Unknown named parameter ${}", name);
    return function.parameter_count;
}

uint32_t next_collected_position(const Frame& call) {
    const Array* collected = call.named_arguments();
    return call.argument_count + (collected != nullptr ? std::max<int64_t>(collected->next_index(), 0) : 0);
}

void check_argument_name(const Frame& call, const String& name) {
    if (takes_any_name(call)) return;
    const uint32_t position = position_of_name(*call.function, name);
    if (position < call.function->parameter_count && position < next_collected_position(call))
        throw_overwrite(name);
}

bool arrange_named_arguments(Frame& call, const Instruction& op) {
    const Array& names = op.constant(op.op2).peek_array();
    if (takes_any_name(call) ||
        (op.cache.function != call.function && !find_positions(*call.function, names, op)))
        return false;

    const uint32_t count = names.size();
    const uint8_t* positions = op.cache.positions.data();
    Value* slots = call.slots();
    // They step aside first, above where any of them can go.
    Value* aside = slots + call.function->parameter_count;
    for (uint32_t index = 0; index < count; ++index) {
        aside[index].set_bits(slots[call.argument_count + index]);
    }
    for (uint32_t index = 0; index < count; ++index) {
        for (; call.argument_count <= positions[index]; ++call.argument_count) {
            slots[call.argument_count].set_type(Type::Undef);
        }
        slots[positions[index]].set_bits(aside[index]);
    }
    return true;
}

void collect_waiting_arguments(Frame& call, const Array& names) {
    Value* waiting = call.slots() + call.argument_count;
    for (const auto [name, nothing] : names) {
        collected_arguments(call).set(name, std::move(*waiting++));
    }
}

void collect_named_argument(Frame& call, const String& name, Value argument) {
    check_argument_name(call, name);
    Array& collected = collected_arguments(call);
    if (collected.find_name(name) != nullptr) throw_overwrite(name);
    collected.set(ArrayKey::verbatim(name), std::move(argument));
}

void collect_positional_argument(Frame& call, Value argument) {
    collected_arguments(call).append(std::move(argument));
}

bool requires_reference(const Frame& call, uint32_t position) {
    return wants_reference(call, position) && !call.function->parameter_at(position)->prefers_reference;
}

std::string describe_parameter(const Function& function, uint32_t position) {
    // PHP cuts the whole name at the NUL in an anonymous class's.
    const bool is_anonymous = function.scope != nullptr && function.scope->declaration->is_anonymous;
    const std::string name =
        is_anonymous ? std::string(function.scope->display_name()) : function.display_name();
    std::string text = fmt::format("{}(): Argument #{}", name, position + 1);
    if (position >= function.parameter_count) return text;
    return fmt::format("{} (${})", text, *function.declaration.parameters[position].name);
}

ArrayRef collect_callback_arguments(const Callable& callee, std::span<Value> arguments, const Array* more) {
    const Function& function = *callee.function;
    ArrayRef collected = Array::make(arguments.size() + (more != nullptr ? more->size() : 0));
    for (Value& argument : arguments) {
        collected->append(adapt_callback_argument(function, collected->size(), std::move(argument)));
    }
    if (more == nullptr) return collected;

    const ArrayRef held = *more; // A warning's handler could free it.
    for (const auto [key, argument] : *held) {
        if (key.is_string()) {
            const uint32_t position = callee.magic_name ? 0 : position_of_name(function, key.as_string());
            collected->set(key, adapt_callback_argument(function, position, argument));
            continue;
        }
        if (ends_with_name(*collected)) throw_error("Cannot use positional argument after named argument");
        collected->append(adapt_callback_argument(function, collected->size(), argument));
    }
    return collected;
}

void bind_collected_arguments(Frame& call) {
    FrameExtras* extras = call.find_extras();
    const ArrayRef collected = extras != nullptr ? std::move(extras->arguments) : nullptr;
    try {
        if (takes_any_name(call)) {
            pack_magic_call(call, collected);
        } else if (collected) {
            bind_to_slots(call, *collected);
        }
    } catch (const Unwind&) {
        discard_call(call, call.argument_count);
        throw;
    }
}

bool check_builtin_call(Frame& call) {
    const Function& function = *call.function;
    fill_skipped_builtin_parameters(call);
    if (!check_builtin_arguments(call)) return false;
    if ((call.flags & Frame::kDynamic) != 0 && (function.declaration.traits & kSeesCaller) != 0) {
        throw_error("Cannot call {}() dynamically", function.display_name());
    }
    return true;
}

} // namespace calf
