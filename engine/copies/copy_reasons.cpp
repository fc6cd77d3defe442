#include "engine/copies/copy_reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/model/frame.h"
#include "vm/code.h"

namespace calf {
namespace {

// What the running op or built-in changes holds the value too, but is not the reason.
const Value* place_being_written() {
    Frame* frame = core().frame;
    if (frame == nullptr) return nullptr;
    if (!frame->is_user_code()) {
        const bool has_reference = frame->argument_count != 0 && frame->slots()[0].is_reference();
        return has_reference ? &frame->slots()[0].deref() : nullptr;
    }
    const Instruction* op = frame->pc;
    if (op == nullptr || info(op->opcode).operands[0] != Use::Modify) return nullptr;
    const Value& operand = slot_at(frame, op->op1);
    return &(operand.is_indirect() ? *operand.as_indirect() : operand).deref();
}

bool is_argument_of_running_builtin(const Value* slot) {
    const Frame* call = core().frame;
    if (call == nullptr || call->is_user_code()) return false;
    return std::less_equal()(call->slots(), slot) && std::less()(slot, call->slots() + call->argument_count);
}

// A caller's own variable or property is a better reason than a parameter that only passed the value on.
std::optional<Holder> best_holder(const HeapCell& value, const Value* ignored) {
    std::optional<Holder> best;
    search_for_holders(value, [&](const Holder& holder) {
        if (holder.slot == ignored || is_argument_of_running_builtin(holder.slot)) return false;
        const bool passes_it_on =
            holder.kind == Holder::Kind::Parameter || holder.kind == Holder::Kind::Argument;
        if (!best || !passes_it_on || best->kind == Holder::Kind::Argument) best = holder;
        return !passes_it_on;
    });
    return best;
}

std::string name_of(const Holder& holder) {
    if (const Property* property = holder.property)
        return fmt::format("the property `{}::${}`", property->owner->display_name(), *property->name);
    if (holder.path.starts_with("inside ")) return "something " + holder.path;
    return holder.is_code ? fmt::format("`{}`", holder.path) : holder.path;
}

std::string line_seen_from(const FileLine& other, const FileLine& place) {
    return fmt::format("line {}{}", other.line, other.file == place.file ? "" : " of " + other.file);
}

std::string name_and_line_of(const Holder& holder, const FileLine& place) {
    if (holder.place.file.empty()) return name_of(holder);
    return fmt::format("{} ({})", name_of(holder), line_seen_from(holder.place, place));
}

bool writes_own_property(const Bytecode& body, uint32_t index, const String& name) {
    const Op op = body.packed_ops[index];
    if (op.op1.kind != OperandKind::This || !has_trait(op.opcode, trait::WritesProperty) ||
        !op.op2.is_const())
        return false;
    // An argument is also compiled as a write, in case the callee takes a reference.
    if (index > 0 && body.packed_ops.head_of(index - 1).opcode == Opcode::CHECK_FUNC_ARG) return false;
    const Value& written = body.constants[op.op2.index];
    return written.is_string() && written.as_string().equals(name);
}

// Whether its class makes new objects, as a with-er does, rather than change this property.
bool is_immutable(const Property& property) {
    const Modifiers& modifiers = property.modifiers;
    if (modifiers.is_readonly || modifiers.is_static) return modifiers.is_readonly;
    bool is_changed =
        modifiers.visibility == Visibility::Public && modifiers.set_visibility == Visibility::Public;
    for (const Function* method : property.owner->methods) {
        const Bytecode& body = method->declaration.body;
        const bool sets_up = method->name->view().starts_with("__");
        for (uint32_t index = 0; index < body.packed_ops.size(); ++index) {
            const Op op = body.packed_ops[index];
            if (op.opcode == Opcode::CLONE && op.op1.kind == OperandKind::This) return true;
            is_changed |= !sets_up && writes_own_property(body, index, *property.name);
        }
    }
    return !is_changed;
}

// A copy of an array waits for its old value to be read, and that of a string does not.
std::string fix_for(const Holder& holder, bool is_string) {
    using enum Holder::Kind;
    switch (holder.kind) {
    case Variable:
    case Parameter:
        return fmt::format("{} {} before this point, or assign the result to it",
                           is_string ? "unset" : "read", name_of(holder));
    case Element:
        return "change the element itself, or unset it first";
    case Property:
        if (holder.property != nullptr && is_immutable(*holder.property))
            return is_string ? "keep the parts in an array, and join them when the text is needed"
                             : "read the old object before this point, and from then on only the new one";
        return "change the property itself, or assign the result to it";
    case Captured:
        return "capture the variable by reference, or let go of the closure first";
    case Loop:
        return "collect the changes and make them after the loop, or loop by reference";
    default:
        return "";
    }
}

// Empty unless the value is itself why.
CopyReason why_it_cannot_wait(const HeapCell& original) {
    const Deferral& deferral = core().deferral;
    if (!deferral.is_on) return {};
    const auto* array = original.type == Type::Array ? static_cast<const Array*>(&original) : nullptr;
    if (array != nullptr ? array->size() < deferral.smallest_array
                         : !static_cast<const String&>(original).is_long())
        return {", and too small for its copy to wait"};
    if (array == nullptr || !array->may_hold_reference()) return {};
    return {", and it holds a reference, so its copy cannot wait", "do not bind its elements with `&`"};
}

// The op that is running, unless a built-in is.
std::optional<Op> running_op() {
    const Frame* frame = core().frame;
    if (frame == nullptr || !frame->is_user_code() || frame->pc == nullptr) return std::nullopt;
    return frame->current_op();
}

// A built-in takes over only its first argument, whose slot then holds something else.
uint32_t position_among_arguments(const Frame& call, const HeapCell& value) {
    for (uint32_t position = 0; position < call.argument_count; ++position) {
        if (call.slots()[position].holds(value)) return position;
    }
    return 0;
}

std::optional<Op> send_at(const Frame& caller, uint32_t position) {
    const Code& code = Code::of(caller);
    const Op call = caller.current_op();
    for (uint32_t index = code.op_index(caller.pc);
         has_trait(call.opcode, trait::MakesCall) && index-- > 0;) {
        const Op op = code.bytecode.packed_ops[index];
        if (sends_by_position(op) && op.op3 == call.op1 && op.extended == position) return op;
    }
    return std::nullopt;
}

// The variable that gave the running op or built-in this value, and that has been moved from.
std::optional<Holder> variable_that_gave(const HeapCell& value) {
    const Frame* frame = user_frame();
    if (frame == nullptr || frame->pc == nullptr || frame->pc->is_inlined) return std::nullopt;
    std::optional<Op> op = running_op();
    if (!op && frame == core().frame->caller)
        op = send_at(*frame, position_among_arguments(*core().frame, value));
    if (!op || !op->op1.is_variable()) return std::nullopt;
    return Holder{.path = fmt::format("${}", *Code::of(*frame).bytecode.variables[op->op1.index]),
                  .is_code = true,
                  .place = {std::string(frame->file()), op->line}};
}

std::string name_of_source(const HeapCell& source, const FileLine& place) {
    std::optional<Holder> holder = best_holder(source, nullptr);
    if (!holder) holder = variable_that_gave(source);
    if (holder) return name_and_line_of(*holder, place);
    return fmt::format("a temporary {} (line {})", source.type == Type::Array ? "array" : "string",
                       place.line);
}

// As an operator or array_merge() does, which leaves its operands as they are.
bool gives_new_value(const std::optional<Op>& op) {
    if (!op) return place_being_written() == nullptr;
    return has_trait(op->opcode, trait::Binary) || op->opcode == Opcode::ADD_ARRAY_UNPACK;
}

} // namespace

CopyReason explain_separation(const HeapCell& original, const FileLine& place) {
    const bool is_string = original.type == Type::String;
    const bool is_outdated = !is_string && static_cast<const Array&>(original).is_outdated();
    const CopyReason obstacle = why_it_cannot_wait(original);
    if (!is_outdated && obstacle.text.empty() && gives_new_value(running_op()))
        return explain_rebuild(CopyKind::Rebuild, original, place);

    // An unshared string can still have the bytes after it taken, by another in its block.
    const HeapCell& shared = original.is_shared() ? original : block_behind(original);
    const bool has_other_holder = shared.is_shared() || is_outdated;
    const std::optional<Holder> holder =
        has_other_holder ? best_holder(shared, place_being_written()) : std::nullopt;
    if (!holder && (!original.is_shared() || gives_new_value(running_op())))
        return explain_rebuild(CopyKind::Rebuild, original, place);
    if (!holder)
        return {"also held by calf itself, as a setting or an output buffer is" + obstacle.text,
                obstacle.fix};
    const std::string text =
        fmt::format("also held by {}{}", name_and_line_of(*holder, place), obstacle.text);
    return {text, obstacle.text.empty() ? fix_for(*holder, is_string) : obstacle.fix};
}

CopyReason explain_read(const Array& old, const FileLine& place) {
    const Frame* reader = user_frame();
    const std::string where = line_seen_from(
        reader != nullptr ? FileLine{std::string(reader->file()), reader->line()} : place, place);
    std::optional<Holder> holder = best_holder(old, nullptr);
    if (!holder) holder = variable_that_gave(old);
    if (!holder) return {fmt::format("a temporary with the old value is read on {}", where)};
    if (holder->kind == Holder::Kind::Loop)
        return {fmt::format("the foreach on {} goes on in the old value", where), fix_for(*holder, false)};
    return {fmt::format("{} is read again on {}", name_of(*holder), where), fix_for(*holder, false)};
}

CopyReason explain_rebuild(CopyKind kind, const HeapCell& value, const FileLine& place) {
    const std::optional<Op> op = running_op();
    const bool is_array = value.type == Type::Array;
    std::string worker = "concatenation";
    if (!op && core().frame != nullptr) {
        worker = core().frame->function->display_name() + "()";
    } else if (is_array) {
        worker = op && op->opcode == Opcode::ADD_ARRAY_UNPACK ? "`...`" : "`+`";
    }
    const std::string source = name_of_source(value, place);
    if (kind == CopyKind::Shift) {
        return {fmt::format("{} shifts the {} of {}", worker, is_array ? "elements" : "bytes", source),
                is_array ? "add and remove at an end of a list, or use keys and unset()"
                         : "collect the parts, and join them once",
                true};
    }
    return {fmt::format("{} rebuilds {}", worker, source),
            is_array ? "change only the elements that need it, or do this once, outside the loop"
                     : "work on the new part and append that, or do this once, outside the loop",
            true};
}

} // namespace calf
