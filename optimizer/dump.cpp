#include "optimizer/dump.h"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

#include "optimizer/operands.h"
#include "runtime/bytecode/type_declaration.h"

namespace calf {
namespace {

constexpr std::array<std::pair<OpFlag, std::string_view>, 8> kFlagNames = {{
    {kMove, "move"},
    {kByReference, "ref"},
    {kFromCall, "from call"},
    {kNotAPlace, "not a place"},
    {kQuiet, "quiet"},
    {kEmpty, "empty"},
    {kGlobal, "global"},
    {kHasNames, "names"},
}};

constexpr std::array<std::string_view, 4> kTemporaryKindNames = {"tmp", "call", "silence", "finally"};
constexpr std::array<std::string_view, 5> kPlaceUseNames = {"assign", "element", "property", "ref", "incdec"};

std::string describe_types(TypeMask types) {
    return ValueType{types}.to_string();
}

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '\n') {
            quoted += "\\n";
        } else if (static_cast<unsigned char>(byte) < ' ') {
            quoted += fmt::format("\\x{:02x}", static_cast<int>(byte));
        } else {
            if (byte == '"' || byte == '\\') quoted += '\\';
            quoted += byte;
        }
    }
    return quoted + '"';
}

std::string describe_constant(const Value& value) {
    if (value.is_bool()) return fmt::format("bool({})", value.is_true());
    if (value.is_int()) return fmt::format("int({})", value.as_int());
    if (value.is_float()) return fmt::format("float({})", value.as_float());
    if (value.is_string()) return fmt::format("string({})", quote(value.as_string()));
    if (value.is_array()) return fmt::format("array({})", value.as_array().size());
    return describe_types(mask_of(value.type()));
}

// Empty where the opcode does not use `extended`, or where it is shown in another way.
std::string describe_extended(const Op& op) {
    switch (op.opcode) {
    case Opcode::TRY:
        return fmt::format("H{}", op.extended);
    case Opcode::CAST:
        return fmt::format("({})", describe_types(mask_of(static_cast<Type>(op.extended))));
    case Opcode::TYPE_CHECK:
        return fmt::format("({})", describe_types(op.extended));
    case Opcode::ASSIGN_OP:
    case Opcode::ASSIGN_DIM_OP:
    case Opcode::ASSIGN_OBJ_OP:
    case Opcode::ASSIGN_STATIC_PROP_OP:
    case Opcode::INCDEC_OBJ:
    case Opcode::INCDEC_STATIC_PROP:
        return fmt::format("({})", info(static_cast<Opcode>(op.extended)).name);
    case Opcode::FETCH_W:
    case Opcode::FETCH_DIM_W:
    case Opcode::FETCH_OBJ_W:
    case Opcode::FETCH_STATIC_PROP_W:
        return fmt::format("({})", kPlaceUseNames[op.extended]);
    case Opcode::INCLUDE_OR_EVAL:
        return fmt::format("({})", keyword_of(static_cast<IncludeKind>(op.extended)));
    case Opcode::CHECK_FUNC_ARG:
        return op.op2.is_none() ? std::to_string(op.extended) : "";
    case Opcode::DO_FCALL:
    case Opcode::DO_UCALL:
    case Opcode::DO_ICALL:
        return op.extended != 0 ? fmt::format("({} proven)", op.extended) : "";
    case Opcode::ROPE_INIT:
    case Opcode::INIT_ARRAY:
    case Opcode::INIT_FCALL:
    case Opcode::INIT_FCALL_BY_NAME:
    case Opcode::INIT_DYNAMIC_CALL:
    case Opcode::INIT_METHOD_CALL:
    case Opcode::INIT_STATIC_METHOD_CALL:
    case Opcode::NEW:
    case Opcode::DISCARD_CALL:
    case Opcode::FAST_CALL:
    case Opcode::DECLARE_FUNCTION:
    case Opcode::DECLARE_LAMBDA_FUNCTION:
    case Opcode::DECLARE_CLASS:
    case Opcode::DECLARE_ANON_CLASS:
    case Opcode::BIND_LEXICAL:
    case Opcode::BIND_LEXICAL_REF:
    case Opcode::BIND_CAPTURED:
    case Opcode::BIND_STATIC:
    case Opcode::JMP_STATIC_SET:
    case Opcode::INIT_STATIC:
        return std::to_string(op.extended);
    default:
        return sends_by_position(op) ? std::to_string(op.extended) : "";
    }
}

class Dumper {
public:
    explicit Dumper(const Bytecode& code) : code_(code) {}

    std::string run(const LineHeading& heading_for) {
        for (uint32_t index = 0; index < code_.ops.size(); ++index) {
            const uint32_t line = code_.ops[index].line;
            if (heading_for && (index == 0 || code_.ops[index - 1].line != line)) text_ += heading_for(line);
            write_op(index);
        }
        if (!code_.handlers.empty()) text_ += "HANDLERS:\n";
        for (uint32_t index = 0; index < code_.handlers.size(); ++index) {
            write_handler(index);
        }
        if (!code_.live_ranges.empty()) text_ += "LIVE RANGES:\n";
        for (const LiveRange& range : code_.live_ranges) {
            write_live_range(range);
        }
        return std::move(text_);
    }

private:
    std::string describe_temporary(uint32_t index) const {
        const Temporary& temporary = code_.temporaries[index];
        const size_t number = code_.slot_count != 0 ? temporary.slot : code_.variables.size() + index;
        return fmt::format("{}{}", temporary.kind == TemporaryKind::Call ? 'F' : 'T', number);
    }

    std::string describe(Operand operand) const {
        switch (operand.kind) {
        case OperandKind::Const:
            return describe_constant(code_.constants[operand.index]);
        case OperandKind::Temporary:
            return describe_temporary(operand.index);
        case OperandKind::Variable:
            return fmt::format("CV{}(${})", operand.index, code_.variables[operand.index]->view());
        case OperandKind::This:
            return "THIS";
        case OperandKind::Self:
            return "self";
        case OperandKind::Parent:
            return "parent";
        case OperandKind::Static:
            return "static";
        case OperandKind::None:
            break;
        }
        return "";
    }

    void write_word(std::string_view word) {
        if (word.empty()) return;
        text_ += ' ';
        text_ += word;
    }

    void write_op(uint32_t index) {
        const Op& op = code_.ops[index];
        const OpcodeInfo& opcode = info(op.opcode);
        text_ += fmt::format("{:04}", index);
        write_results(op);
        write_word(opcode.name);
        write_word(describe_extended(op));
        for (const auto& [operand, use] : operands_of(op)) {
            if (use != Use::Define) write_word(describe(operand));
        }
        if (opcode.has_jump_table()) write_jump_table(code_.jump_tables[op.extended]);
        if (opcode.has_target()) write_word(fmt::format("{:04}", op.target));
        for (const auto& [flag, name] : kFlagNames) {
            if ((op.flags & flag) != 0) write_word(fmt::format("({})", name));
        }
        if (op.handler != kNoHandler && opcode.can_throw()) write_word(fmt::format("[H{}]", op.handler));
        const uint32_t type = op.opcode == Opcode::CHECK_TYPE ? op.extended : op.type;
        if (type != kNoType) write_word("; " + code_.types[type].to_string());
        text_ += '\n';
    }

    void write_results(const Op& op) {
        const auto [first, second] = results_of(op);
        if (first.is_none() && second.is_none()) return;
        write_word(first.is_none() ? "_" : describe(first));
        if (!second.is_none()) text_ += ", " + describe(second);
        write_word("=");
    }

    void write_jump_table(const JumpTable& table) {
        std::string entries;
        if (table.cases) {
            for (const auto& [key, position] : *table.cases) {
                const std::string label =
                    key.is_int() ? std::to_string(key.as_int()) : quote(key.as_string());
                entries += fmt::format(", {}: {:04}", label, table.targets[position.as_int()]);
            }
        } else {
            for (const uint32_t target : table.targets) {
                entries += fmt::format(", {:04}", target);
            }
        }
        write_word(fmt::format("{{{}}}", entries.erase(0, 2)));
    }

    void write_handler(uint32_t index) {
        const Handler& handler = code_.handlers[index];
        text_ += fmt::format("  H{}: {} {:04} {}", index,
                             handler.kind == Handler::Kind::Catch ? "catch" : "finally", handler.target,
                             describe_temporary(handler.temporary));
        if (handler.parent != kNoHandler) text_ += fmt::format(", in H{}", handler.parent);
        if (!handler.kept.empty()) text_ += ", keeps";
        for (const uint32_t temporary : handler.kept) {
            write_word(describe_temporary(temporary));
        }
        text_ += '\n';
    }

    void write_live_range(const LiveRange& range) {
        const TemporaryKind kind = code_.temporaries[range.temporary].kind;
        text_ += fmt::format("  {}: {:04} - {:04} ({}", describe_temporary(range.temporary), range.start,
                             range.end, kTemporaryKindNames[static_cast<size_t>(kind)]);
        if (kind == TemporaryKind::Call) text_ += fmt::format(", {} sent", range.sent);
        text_ += ")\n";
    }

    const Bytecode& code_;
    std::string text_;
};

} // namespace

std::string dump(const Bytecode& code, const LineHeading& heading_for) {
    return Dumper(code).run(heading_for);
}

} // namespace calf
