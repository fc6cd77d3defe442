// One switch over the plain variants, for a compiler that cannot promise tail calls.

#include "vm/dispatch/dispatch.h"
#include "vm/fast/handlers.h"
#include "vm/variants/plain.h"

namespace calf {
namespace {

constexpr VariantList kList = [] {
    VariantList list;
    variants::add_plain(list);
    return list;
}();
constexpr VariantTable<kList.size> kTable(kList);

template <size_t Number>
CALF_HANDLER bool run_case(Registers& r) {
    if constexpr (Number == kInterruptVariant) {
        fast::finish_interrupted_jump(r);
        return true;
    } else if constexpr (Number == kUnselectedVariant) {
        fast::select(r);
        return true;
    } else if constexpr (Number >= kFirstFastVariant && Number < kTable.size()) {
        return fast::run<kTable.entries[Number].forms[0]>(r);
    } else {
        return false;
    }
}

// Applies a macro to each number below 0x200, spelled in hexadecimal.
static_assert(kTable.size() <= 0x200);
// clang-format off
#define CALF_EACH_16(apply, prefix)                                                              \
    apply(prefix##0) apply(prefix##1) apply(prefix##2) apply(prefix##3)                          \
    apply(prefix##4) apply(prefix##5) apply(prefix##6) apply(prefix##7)                          \
    apply(prefix##8) apply(prefix##9) apply(prefix##A) apply(prefix##B)                          \
    apply(prefix##C) apply(prefix##D) apply(prefix##E) apply(prefix##F)
#define CALF_EACH_64(apply, first, second, third, fourth)                                        \
    CALF_EACH_16(apply, first) CALF_EACH_16(apply, second)                                       \
    CALF_EACH_16(apply, third) CALF_EACH_16(apply, fourth)
#define CALF_EACH_VARIANT(apply)                                                                 \
    CALF_EACH_64(apply, 0x0, 0x1, 0x2, 0x3) CALF_EACH_64(apply, 0x4, 0x5, 0x6, 0x7)              \
    CALF_EACH_64(apply, 0x8, 0x9, 0xA, 0xB) CALF_EACH_64(apply, 0xC, 0xD, 0xE, 0xF)              \
    CALF_EACH_64(apply, 0x10, 0x11, 0x12, 0x13) CALF_EACH_64(apply, 0x14, 0x15, 0x16, 0x17)      \
    CALF_EACH_64(apply, 0x18, 0x19, 0x1A, 0x1B) CALF_EACH_64(apply, 0x1C, 0x1D, 0x1E, 0x1F)
// clang-format on

#define CALF_CASE(number)                             \
    case number:                                      \
        if ((number) == kHaltVariant) return true;    \
        if ((number) == kUnwindVariant) return false; \
        if (run_case<number>(r)) continue;            \
        break;

} // namespace

constinit const Instruction kHalt{.variant = kHaltVariant};
constinit const Instruction kUnwind{.variant = kUnwindVariant};
constinit const Instruction kInterrupt{.variant = kInterruptVariant};

// NOLINTNEXTLINE(readability-function-size): its cases are generated.
[[gnu::flatten]] bool dispatch(Frame* frame, const Instruction* pc) {
    Registers r{frame, pc};
    while (true) {
        r.engine.dispatched = r.pc;
        switch (r.pc->variant) {
            CALF_EACH_VARIANT(CALF_CASE)
        default:
            __builtin_unreachable();
        }
        fast::run_generally(r);
    }
}

const Instruction* interrupted_instruction(const Core& engine, const ucontext_t& /*context*/) {
    return engine.dispatched;
}

NumberedVariants variants_of(Opcode opcode) {
    return kTable.variants_of(opcode);
}

void set_variant(const Instruction& instruction, uint16_t number) {
    instruction.variant = number;
}

} // namespace calf
