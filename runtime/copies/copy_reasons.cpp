// Finds the other holder of a value that is being copied.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/binding/function_table.h"
#include "runtime/copies/copy_log.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"

namespace calf {
namespace {

struct Holder {
    std::string name;
    std::string fix;
};

using Found = std::optional<Holder>;

constexpr int kDeepestElement = 3;
constexpr int kMostFramesSearched = 64;
constexpr size_t kMostValuesSearched = 100'000;

const Bytecode& code_of(const Frame& frame) {
    return frame.function->executable->bytecode;
}

std::string name_of(const Frame& frame, uint32_t variable) {
    return fmt::format("`${}`", code_of(frame).variables[variable]->view());
}

Holder variable_holder(const std::string& name) {
    return {name, fmt::format("read {} before this point, or assign the result to it", name)};
}

// The variable that the running op changes holds the value too, but is not the reason.
bool is_being_written(const Frame& frame, uint32_t variable) {
    const Op op = frame.current_op();
    if (&frame == core().frame) {
        return op.op1 == Operand{OperandKind::Variable, variable} &&
               info(op.opcode).operands[0] == Use::Modify;
    }
    const Frame& call = *core().frame;
    const Value& value = frame.slots()[variable];
    return call.caller == &frame && !call.is_user_code() && call.argument_count != 0 &&
           value.is_reference() && call.slots()[0].holds(value.as_cell());
}

Holder element_holder(const std::string& variable) {
    return {fmt::format("an element of {}", variable), "change the element itself, or unset it first"};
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
        if (Found found = in_frames(&HolderSearch::in_locals)) return found;
        if (Found found = in_globals(0)) return found;
        if (Found found = in_objects()) return found;
        if (Found found = in_frames(&HolderSearch::in_static_properties)) return found;
        if (Found found = in_frames(&HolderSearch::in_parameters)) return found;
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

    // A caller's own variable is a better reason than a parameter that only passed the value on.
    Found in_locals(const Frame& frame) {
        return in_variables(frame, frame.function->parameter_count, frame.function->variable_count);
    }
    Found in_parameters(const Frame& frame) {
        return in_variables(frame, 0, frame.function->parameter_count);
    }

    Found in_variables(const Frame& frame, uint32_t first, uint32_t end) {
        for (uint32_t variable = first; variable < end; ++variable) {
            if (frame.slots()[variable].deref().holds(original_) && !is_being_written(frame, variable))
                return variable_holder(name_of(frame, variable));
        }
        return std::nullopt;
    }

    Found in_elements(const Frame& frame) {
        for (uint32_t variable = 0; variable < frame.function->variable_count; ++variable) {
            if (contains(frame.slots()[variable], kDeepestElement))
                return element_holder(name_of(frame, variable));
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
            return depth != 0 ? element_holder(name) : variable_holder(name);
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
            if (reaches(constant, kDeepestElement)) return Holder{"a literal", ""};
        }
        return std::nullopt;
    }

    Found in_static_properties(const Frame& frame) {
        const Class* scope = frame.function->scope;
        for (size_t index = 0; scope != nullptr && index < scope->properties.size(); ++index) {
            const Property& property = *scope->properties[index];
            if (reaches(property.static_value, kDeepestElement)) return property_holder(property);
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
                    return property_holder(*property);
            }
            if (object->dynamic_properties && contains(*object->dynamic_properties.get(), kDeepestElement)) {
                return Holder{"a property", ""};
            }
        }
        return std::nullopt;
    }

    static Holder property_holder(const Property& property) {
        return {fmt::format("the property `{}::${}`", property.owner->display_name(), property.name->view()),
                property.modifiers.is_readonly ? "" : "change the property itself, or pass it by reference"};
    }

    bool reaches(const Value& value, int depth) {
        if (budget_ == 0) return false;
        --budget_;
        return value.deref().holds(original_) || contains(value, depth);
    }

    bool contains(const Value& value, int depth) {
        if (depth == 0 || !value.deref().is_array() || value.deref().holds(original_)) return false;
        for (const auto [key, element] : value.deref().peek_array()) {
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
    const Frame* running = core().frame;
    const auto* array = original.type == Type::Array ? static_cast<const Array*>(&original) : nullptr;
    if (running == nullptr) return {"also held elsewhere", ""};
    if (!running->is_user_code() && !original.is_shared() && (array == nullptr || !array->is_outdated())) {
        return {fmt::format("{}() has to build a new one", running->function->display_name()), ""};
    }
    const Holder holder = HolderSearch(original).run().value_or(Holder{});
    const std::string held = holder.name.empty() ? "also held elsewhere" : "also held by " + holder.name;
    if (array == nullptr || !core().deferral.is_on) return {held, holder.fix};
    if (array->size() < core().deferral.smallest_array)
        return {held + ", and too small for its copy to wait", ""};
    if (array->may_hold_reference()) {
        return {held + ", and it holds a reference, so its copy cannot wait",
                "do not bind its elements with `&`"};
    }
    return {held, holder.fix};
}

CopyReason explain_read(const Array& old, SourceLine written_at) {
    const Frame* reader = user_frame();
    if (reader == nullptr) return {"the old value is read again", ""};
    const Holder holder = HolderSearch(old).run().value_or(Holder{"the old value", ""});
    const std::string file =
        reader->file().equals(*written_at.file) ? "" : fmt::format(" of {}", reader->file().view());
    return {fmt::format("{} is read again on line {}{}", holder.name, reader->line(), file), holder.fix};
}

} // namespace calf
