// Finds the other holder of a value that is being copied, and says why it was not moved from.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "runtime/binding/function_table.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/moves/copy_log.h"
#include "runtime/moves/flags.h"
#include "runtime/moves/hand_over.h"
#include "runtime/moves/liveness.h"
#include "runtime/moves/observers.h"
#include "runtime/moves/overwrites.h"

namespace calf {
namespace {

using Found = std::optional<CopyReason>;

constexpr int kDeepestElement = 3;
constexpr int kMostFramesSearched = 64;
constexpr size_t kMostValuesSearched = 100'000;

const Bytecode& code_of(const Frame& frame) {
    return frame.function->executable->bytecode;
}

std::string name_of(const Frame& frame, uint32_t variable) {
    return fmt::format("`${}`", code_of(frame).variables[variable]->view());
}

CopyReason explain_handler(const Frame& frame) {
    const Bytecode& code = code_of(frame);
    const Handler& handler = code.handlers[frame.current_op().handler];
    return {
        fmt::format("the {} on line {} reads it", handler.kind == Handler::Kind::Catch ? "catch" : "finally",
                    code.ops[handler.target].line),
        "keep what that block needs in another variable, or pass by reference"};
}

Found explain_later_read(const Frame& frame, uint32_t variable) {
    using enum Liveness::Read::Kind;
    const Bytecode& code = code_of(frame);
    const auto op = static_cast<uint32_t>(&frame.current_op() - code.ops.data());
    const std::optional<Liveness::Read> read =
        Liveness(frame.function->declaration, code).next_read(op, variable);
    if (!read) return std::nullopt;
    const std::string name = name_of(frame, variable);
    const Op& reader = code.ops[read->op];
    if (read->kind == InHandler && frame.current_op().handler != kNoHandler) return explain_handler(frame);
    if (read->kind == TooFar) return CopyReason{fmt::format("also held by {}", name), ""};
    if (read->kind != ByName) {
        return CopyReason{fmt::format("{} is read again on line {}", name, reader.line),
                          fmt::format("read {} before this point, or assign the result to it", name)};
    }
    if (reader.opcode == Opcode::RETURN) {
        return CopyReason{fmt::format("the global {} keeps its value", name),
                          "move this code into a function"};
    }
    return CopyReason{fmt::format("line {} can read {} by name", reader.line, name),
                      "name the variables that are needed there"};
}

CopyReason explain_variable(const Frame& frame, uint32_t variable) {
    const std::string name = name_of(frame, variable);
    const Value& value = frame.slots()[variable];
    if (value.is_reference()) return {fmt::format("{} is a reference", name), "pass it by reference too"};
    if (Found read = explain_later_read(frame, variable)) return *read;
    if (!Observers::current().allows_moves) return {fmt::format("{} holds it, and moves are off", name), ""};
    const Exposure exposure = exposure_of(frame, variable);
    if (exposure == Exposure::Trace) {
        return {fmt::format("debug_backtrace() or getTrace() could show the parameter {}", name),
                "use DEBUG_BACKTRACE_IGNORE_ARGS or getTraceAsString()"};
    }
    if (exposure == Exposure::Global) {
        return {fmt::format("other code could read the global {}", name), "move this code into a function"};
    }
    if (may_hold_identity(value.as_cell())) {
        return {fmt::format("{} holds objects, which could be freed early", name), "pass it by reference"};
    }
    return {fmt::format("also held by {}", name), fmt::format("unset {} first", name)};
}

// The variable that the running op changes holds the value too, but is not the reason.
bool is_being_written(const Frame& frame, uint32_t variable) {
    const Op& op = frame.current_op();
    if (&frame == core().frame) {
        return op.op1 == Operand{OperandKind::Variable, variable} &&
               info(op.opcode).operands[0] == Use::Modify;
    }
    const Frame& call = *core().frame;
    const Value& value = frame.slots()[variable];
    return call.caller == &frame && !call.is_user_code() && call.argument_count != 0 &&
           value.is_reference() && holds(call.slots()[0], value.as_cell());
}

CopyReason explain_element(const std::string& variable) {
    return {fmt::format("also held by an element of {}", variable),
            "change the element itself, or unset it first"};
}

// A global lies in a frame while top-level code that names it is running, and on the heap otherwise.
bool is_in_running_frame(const Value& global) {
    const Frame* frame = core().frame;
    for (int depth = 0; frame != nullptr && depth < kMostFramesSearched; frame = frame->caller, ++depth) {
        const Value* first = frame->slots();
        if (frame->is_script() && &global >= first && &global < first + frame->function->variable_count)
            return true;
    }
    return false;
}

class HolderSearch {
public:
    explicit HolderSearch(const HeapCell& original) : original_(original) {}

    Found run() {
        if (Found found = in_frames(&HolderSearch::in_variables)) return found;
        if (Found found = in_globals(0)) return found;
        if (Found found = in_objects()) return found;
        if (Found found = in_frames(&HolderSearch::in_static_properties)) return found;
        if (Found found = in_frames(&HolderSearch::in_constants)) return found;
        if (Found found = in_frames(&HolderSearch::in_elements)) return found;
        if (Found found = in_globals(kDeepestElement)) return found;
        return in_constants_of_any_function();
    }

private:
    Found in_frames(Found (HolderSearch::*search)(const Frame&)) {
        const Frame* frame = core().frame;
        for (int depth = 0; frame != nullptr && depth < kMostFramesSearched; frame = frame->caller, ++depth) {
            if (!frame->is_user_code()) continue;
            if (Found found = (this->*search)(*frame)) return found;
        }
        return std::nullopt;
    }

    // A caller that still needs the value is a better reason than a parameter that only passed it on.
    Found in_variables(const Frame& frame) {
        for (uint32_t variable = 0; variable < frame.function->variable_count; ++variable) {
            if (!holds(frame.slots()[variable].deref(), original_) || is_being_written(frame, variable))
                continue;
            if (!only_passes_on(frame, variable)) return explain_variable(frame, variable);
        }
        return std::nullopt;
    }

    static bool only_passes_on(const Frame& frame, uint32_t variable) {
        const Value& value = frame.slots()[variable];
        return variable < frame.function->parameter_count && !value.is_reference() &&
               exposure_of(frame, variable) == Exposure::None && !may_hold_identity(value.as_cell()) &&
               !explain_later_read(frame, variable);
    }

    Found in_elements(const Frame& frame) {
        for (uint32_t variable = 0; variable < frame.function->variable_count; ++variable) {
            if (contains(frame.slots()[variable], kDeepestElement))
                return explain_element(name_of(frame, variable));
        }
        return std::nullopt;
    }

    // Those that the running top-level code does not name.
    Found in_globals(int depth) {
        SymbolTable& globals = *runtime().globals;
        for (size_t index = 0; index < globals.size(); ++index) {
            const Value& value = globals.value_at(index);
            if (is_in_running_frame(value) || !reaches(value, depth)) continue;
            const std::string name = fmt::format("`${}`", globals.name_at(index).view());
            if (depth != 0) return explain_element(name);
            return CopyReason{fmt::format("also held by {}", name), fmt::format("unset {} first", name)};
        }
        return std::nullopt;
    }

    Found in_constants_of_any_function() {
        for (const Function& function : runtime().functions->all()) {
            if (Found found = function.executable ? in_code(function.executable->bytecode) : std::nullopt)
                return found;
        }
        return std::nullopt;
    }

    Found in_constants(const Frame& frame) { return in_code(code_of(frame)); }

    Found in_code(const Bytecode& code) {
        for (const Value& constant : code.constants) {
            if (reaches(constant, kDeepestElement)) return CopyReason{"the first change to a literal", ""};
        }
        return std::nullopt;
    }

    Found in_static_properties(const Frame& frame) {
        const Class* scope = frame.function->scope;
        for (size_t index = 0; scope != nullptr && index < scope->properties.size(); ++index) {
            const Property& property = *scope->properties[index];
            if (reaches(property.static_value, kDeepestElement)) return explain_property(property);
        }
        return std::nullopt;
    }

    Found in_objects() {
        const CellTable<Object>& objects = runtime().objects;
        for (uint32_t id = 1; id < objects.end_id() && budget_ != 0; ++id) {
            const Object* object = objects.at(id);
            if (object == nullptr || object->refcount == 0) continue;
            for (const Property* property : object->cls().slot_properties) {
                if (reaches(object->slots()[property->slot], kDeepestElement))
                    return explain_property(*property);
            }
            if (object->dynamic_properties && contains(*object->dynamic_properties, kDeepestElement)) {
                return CopyReason{"also held by a property", ""};
            }
        }
        return std::nullopt;
    }

    static CopyReason explain_property(const Property& property) {
        return {fmt::format("also held by a property, `{}::${}`", property.owner->display_name(),
                            property.name->view()),
                property.modifiers.is_readonly ? "" : "change the property itself, or pass it by reference"};
    }

    bool reaches(const Value& value, int depth) {
        if (budget_ == 0) return false;
        --budget_;
        return holds(value.deref(), original_) || contains(value, depth);
    }

    bool contains(const Value& value, int depth) {
        if (depth == 0 || !value.deref().is_array() || holds(value.deref(), original_)) return false;
        for (const auto [key, element] : value.deref().as_array()) {
            if (budget_ == 0) break;
            if (reaches(element, depth - 1)) return true;
        }
        return false;
    }

    const HeapCell& original_;
    size_t budget_ = kMostValuesSearched;
};

} // namespace

CopyReason explain_copy(const HeapCell& original) {
    const Frame& running = *core().frame;
    if (!running.is_user_code() && !original.is_shared()) {
        return {fmt::format("{}() has to build a new one", running.function->display_name()), ""};
    }
    return HolderSearch(original).run().value_or(CopyReason{"also held elsewhere", ""});
}

} // namespace calf
