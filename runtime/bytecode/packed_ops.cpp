#include "runtime/bytecode/packed_ops.h"

#include <memory>

namespace calf {
namespace {

constexpr uint8_t kMoreFollows = 0x80;
constexpr int kKindBits = 3;
constexpr size_t kLongestOp = 2 + 9 * 5;

[[gnu::always_inline]] inline void put_number(uint8_t*& out, uint32_t number) {
    for (; number >= kMoreFollows; number >>= 7) {
        *out++ = static_cast<uint8_t>(number | kMoreFollows);
    }
    *out++ = static_cast<uint8_t>(number);
}

[[gnu::always_inline]] inline uint32_t take_number(const uint8_t*& in) {
    uint32_t number = *in++;
    if (number < kMoreFollows) return number;
    number -= kMoreFollows;
    for (int shift = 7;; shift += 7) {
        const uint32_t group = *in++;
        number |= (group & ~kMoreFollows) << shift;
        if (group < kMoreFollows) return number;
    }
}

[[gnu::always_inline]] inline void put_operand(uint8_t*& out, Operand operand) {
    put_number(out, operand.index << kKindBits | static_cast<uint32_t>(operand.kind));
}

[[gnu::always_inline]] inline Operand take_operand(const uint8_t*& in) {
    const uint32_t number = take_number(in);
    return {static_cast<OperandKind>(number & ((1 << kKindBits) - 1)), number >> kKindBits};
}

// Adding one makes kNoHandler and kNoType the shortest.
void put_op(uint8_t*& out, const Op& op) {
    *out++ = static_cast<uint8_t>(op.opcode);
    *out++ = op.flags;
    put_number(out, op.line);
    put_number(out, op.handler + 1);
    put_operand(out, op.result);
    put_operand(out, op.op1);
    put_operand(out, op.op2);
    put_operand(out, op.op3);
    put_number(out, op.extended);
    put_number(out, op.target);
    put_number(out, op.type + 1);
}

[[gnu::always_inline]] inline void take_head(const uint8_t*& in, Op& op) {
    op.opcode = static_cast<Opcode>(*in++);
    op.flags = *in++;
    op.line = take_number(in);
    op.handler = take_number(in) - 1;
}

void take_op(const uint8_t* in, Op& op) {
    take_head(in, op);
    op.result = take_operand(in);
    op.op1 = take_operand(in);
    op.op2 = take_operand(in);
    op.op3 = take_operand(in);
    op.extended = take_number(in);
    op.target = take_number(in);
    op.type = take_number(in) - 1;
}

} // namespace

PackedOps::PackedOps(std::span<const Op> ops) : starts_(ops.size()) {
    const auto room = std::make_unique_for_overwrite<uint8_t[]>(ops.size() * kLongestOp);
    uint8_t* end = room.get();
    for (size_t index = 0; index < ops.size(); ++index) {
        starts_[index] = static_cast<uint32_t>(end - room.get());
        put_op(end, ops[index]);
    }
    bytes_.assign(room.get(), end);
}

Op PackedOps::operator[](uint32_t index) const {
    Op op;
    take_op(&bytes_[starts_[index]], op);
    return op;
}

Op PackedOps::head_of(uint32_t index) const {
    Op op;
    const uint8_t* in = &bytes_[starts_[index]];
    take_head(in, op);
    return op;
}

std::vector<Op> PackedOps::unpack() const {
    std::vector<Op> ops(size());
    for (uint32_t index = 0; index < size(); ++index) {
        take_op(&bytes_[starts_[index]], ops[index]);
    }
    return ops;
}

} // namespace calf
