#include "engine/copies/roots.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "optimizer/operands.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "vm/code.h"

namespace calf {
namespace {

using Kind = Holder::Kind;

FileLine line_in(const Unit* unit, uint32_t line) {
    return unit != nullptr ? FileLine{std::string(*unit->file), line} : FileLine{};
}

// The last of the first `end` ops that passes the test.
template <typename Test>
std::optional<Op> last_op(const Bytecode& code, uint32_t end, Test test) {
    for (uint32_t index = end; index-- > 0;) {
        if (const Op op = code.packed_ops[index]; test(op)) return op;
    }
    return std::nullopt;
}

std::optional<Op> last_write(const Bytecode& code, uint32_t end, uint32_t variable) {
    return last_op(code, end, [variable](const Op& op) {
        return std::ranges::any_of(operands_of(op), [variable](const auto& entry) {
            const auto& [operand, use] = entry;
            const bool writes = use == Use::Overwrite || use == Use::Modify || use == Use::Bind;
            return writes && operand == Operand{OperandKind::Variable, variable};
        });
    });
}

Holder describe_variable(const Frame& frame, uint32_t variable) {
    const Code& code = Code::of(frame);
    const std::optional<Op> write = last_write(code.bytecode, code.op_index(frame.pc), variable);
    const bool is_parameter = variable < frame.function->parameter_count;
    const uint32_t otherwise = is_parameter ? frame.function->declaration.line : frame.line();
    return {.kind = is_parameter ? Kind::Parameter : Kind::Variable,
            .path = fmt::format("${}", *code.bytecode.variables[variable]),
            .is_code = true,
            .place = {std::string(frame.file()), write ? write->line : otherwise}};
}

Holder describe_temporary(const Frame& frame, const LiveRange& range) {
    const Operand temporary{OperandKind::Temporary, range.temporary};
    const std::optional<Op> source =
        last_op(Code::of(frame).bytecode, range.start, [&](const Op& op) { return op.result == temporary; });
    const FileLine place{std::string(frame.file()), source ? source->line : frame.line()};
    if (source && (source->opcode == Opcode::FE_RESET_R || source->opcode == Opcode::FE_RESET_RW))
        return {.kind = Kind::Loop, .path = "a foreach", .place = place};
    return {.path = "an expression that is not finished", .place = place};
}

void visit_temporaries(Frame& frame, const RootVisitor& visit) {
    // A destructor can run while they are half released.
    if (core().running_destructors != 0 || frame.pc->is_inlined) return;
    const Code& code = Code::of(frame);
    const uint32_t op = code.op_index(frame.pc);
    for (const LiveRange& range : code.bytecode.live_ranges) {
        if (op < range.start || op >= range.end) continue;
        const RootDescriber describe = [&frame, &range] { return describe_temporary(frame, range); };
        Value& temporary = code.temporary(frame, range.temporary);
        if (code.bytecode.temporaries[range.temporary].kind != TemporaryKind::Call) {
            visit(temporary, describe);
            continue;
        }
        for (const Value& argument : std::span(reinterpret_cast<Frame&>(temporary).slots(), range.sent)) {
            visit(argument, describe);
        }
    }
}

void visit_literals(const Function& function, const Bytecode& code, const RootVisitor& visit) {
    for (uint32_t index = 0; index < code.constants.size(); ++index) {
        visit(code.constants[index], [&function, &code, index] {
            const Operand literal{OperandKind::Const, index};
            const std::optional<Op> use = last_op(code, code.packed_ops.size(), [&](const Op& op) {
                return op.op1 == literal || op.op2 == literal || op.op3 == literal;
            });
            const FunctionDeclaration& source = function.declaration;
            return Holder{.kind = Kind::Constant,
                          .path = "a literal",
                          .place = line_in(source.unit, use ? use->line : source.line)};
        });
    }
}

FileLine line_that_called(const Frame& call) {
    const Frame* caller = call.caller;
    while (caller != nullptr && !caller->is_user_code()) {
        caller = caller->caller;
    }
    return caller != nullptr ? FileLine{std::string(caller->file()), caller->line()} : FileLine{};
}

void visit_arguments(const Frame& call, std::span<const Value> arguments, const RootVisitor& visit) {
    for (const Value& argument : arguments) {
        if (argument.is_reference()) continue; // What it is bound to has a better name.
        visit(argument, [&call] {
            return Holder{.kind = call.is_user_code() ? Kind::Parameter : Kind::Argument,
                          .path = fmt::format("an argument of {}()", call.function->display_name()),
                          .place = line_that_called(call)};
        });
    }
}

void visit_user_call(Frame& frame, const RootVisitor& visit) {
    for (uint32_t variable = 0; variable < frame.function->variable_count; ++variable) {
        visit(frame.slots()[variable], [&frame, variable] { return describe_variable(frame, variable); });
    }
    visit(frame.self, [&frame] {
        return Holder{.kind = Kind::Variable,
                      .path = "$this",
                      .is_code = true,
                      .place = {std::string(frame.file()), frame.line()}};
    });
    visit_temporaries(frame, visit);
    visit_arguments(frame, frame.surplus_arguments(), visit);
}

FileLine line_that_writes_global(const String& name) {
    for (const Function& function : runtime().functions->all()) {
        const Bytecode& body = function.declaration.body;
        const auto named = std::ranges::find_if(body.variables, [&](auto& own) { return own->equals(name); });
        if (named == body.variables.end()) continue;
        const std::optional<Op> write =
            last_write(body, body.packed_ops.size(), static_cast<uint32_t>(named - body.variables.begin()));
        if (write && (function.declaration.is_script() || write->opcode == Opcode::BIND_GLOBAL))
            return line_in(function.declaration.unit, write->line);
    }
    return {};
}

void visit_class(const Class& cls, const RootVisitor& visit) {
    for (const Property* member : cls.properties) {
        const auto name = [member] {
            return fmt::format("{}::${}", member->owner->display_name(), *member->name);
        };
        if (member->owner == &cls) {
            visit(member->static_value, [member, name] {
                return Holder{Kind::Property, name(), true, declaration_of(*member), nullptr, member};
            });
        }
        if (member->has_slot() && member->slot < cls.default_slots.size()) {
            visit(cls.default_slots[member->slot], [member, name] {
                return Holder{Kind::Constant, "the default of " + name(), false, declaration_of(*member)};
            });
        }
    }
    for (const ClassConstant* member : cls.constants) {
        if (member->owner != &cls) continue;
        visit(member->value, [&cls, member] {
            const ConstantDeclaration& source = *member->declaration;
            return Holder{Kind::Constant, fmt::format("{}::{}", cls.display_name(), *source.name), true,
                          line_in(cls.declaration->unit, source.line)};
        });
    }
}

void visit_function(const Function& function, const RootVisitor& visit) {
    const FunctionDeclaration& source = function.declaration;
    for (size_t index = 0; index < function.statics.size(); ++index) {
        visit(function.statics[index], [&function, &source, index] {
            return Holder{
                .path = fmt::format("${} in {}()", *source.statics[index].name, function.display_name()),
                .place = line_in(source.unit, source.line)};
        });
    }
    if (function.executable) visit_literals(function, function.executable->bytecode, visit);
    visit_literals(function, source.body, visit);
}

} // namespace

FileLine declaration_of(const Property& property) {
    if (property.declaration == nullptr) return {};
    return line_in(property.owner->declaration->unit, property.declaration->line);
}

void visit_running_calls(const RootVisitor& visit) {
    for (Frame* frame = core().frame; frame != nullptr; frame = frame->caller) {
        if (!frame->is_user_code()) {
            visit_arguments(*frame, {frame->slots(), frame->argument_count}, visit);
        } else if (frame->pc != nullptr) {
            visit_user_call(*frame, visit);
        }
    }
    if (const Frame* frame = user_frame(); frame != nullptr && frame->pc != nullptr)
        visit_literals(*frame->function, Code::of(*frame).bytecode, visit);
}

void visit_globals(const RootVisitor& visit) {
    SymbolTable& globals = *runtime().globals;
    // The REPL's `$_` comes last, since it mostly repeats a value that has a better name.
    for (const bool wants_last_result : {false, true}) {
        for (size_t index = 0; index < globals.size(); ++index) {
            const String& name = globals.name_at(index);
            if ((name.view() == "_") != wants_last_result) continue;
            visit(globals.value_at(index), [&name] {
                return Holder{Kind::Variable, fmt::format("${}", name), true, line_that_writes_global(name)};
            });
        }
    }
}

void visit_declarations(const RootVisitor& visit) {
    for (const Class* cls : linked_classes()) {
        visit_class(*cls, visit);
    }
    for (const GlobalConstant* constant : added_constants()) {
        visit(constant->value, [constant] {
            return Holder{Kind::Constant, std::string(*constant->name), true};
        });
    }
    for (const Function& function : runtime().functions->all()) {
        visit_function(function, visit);
    }
}

} // namespace calf
