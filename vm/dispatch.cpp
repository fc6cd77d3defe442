// The dispatch loop. Its state is two registers, the frame and the instruction. The rules for handlers:
//
// - Before anything that can throw, allocate or run PHP code, call Registers::save(). The unwinder, traces
//   and re-entry all start from Core::frame and its pc, which nothing else keeps current.
// - A fast handler either does the whole instruction, or declines having changed nothing that matters.
// - An instruction that throws has consumed its operands and has not defined its result.
// - Releasing a value can run a destructor, which can leave an exception pending. Release last.

#include "runtime/environment/errors.h"
#include "vm/fast/handlers.h"
#include "vm/general/general.h"
#include "vm/machine.h"
#include "vm/unwinder.h"

namespace calf {
namespace {

template <size_t Number>
[[gnu::always_inline]] inline bool run_variant(Registers& registers) {
    if constexpr (Number > kUnwindVariant && Number < kVariants.size) {
        return fast::run<kVariants.entries[Number]>(registers);
    } else {
        return false;
    }
}

// Applies a macro to each number below kMaxVariants, spelled in hexadecimal.
// clang-format off
#define CALF_EACH_16(apply, prefix)                                                              \
    apply(prefix##0) apply(prefix##1) apply(prefix##2) apply(prefix##3)                          \
    apply(prefix##4) apply(prefix##5) apply(prefix##6) apply(prefix##7)                          \
    apply(prefix##8) apply(prefix##9) apply(prefix##A) apply(prefix##B)                          \
    apply(prefix##C) apply(prefix##D) apply(prefix##E) apply(prefix##F)
#define CALF_EACH_64(apply, first, second, third, fourth)                                        \
    CALF_EACH_16(apply, first) CALF_EACH_16(apply, second)                                       \
    CALF_EACH_16(apply, third) CALF_EACH_16(apply, fourth)
#define CALF_EACH_256(apply, prefix)                                                             \
    CALF_EACH_64(apply, prefix##0, prefix##1, prefix##2, prefix##3)                              \
    CALF_EACH_64(apply, prefix##4, prefix##5, prefix##6, prefix##7)                              \
    CALF_EACH_64(apply, prefix##8, prefix##9, prefix##A, prefix##B)                              \
    CALF_EACH_64(apply, prefix##C, prefix##D, prefix##E, prefix##F)
#define CALF_EACH_VARIANT(apply) CALF_EACH_256(apply, 0x0) CALF_EACH_256(apply, 0x1)
// clang-format on

// Threaded dispatch runs the same cases, but each ends in a jump of its own, which predicts better.
#ifdef CALF_THREADED_DISPATCH
#define CALF_ADDRESS(number) &&variant_##number,
#define CALF_LABEL(number) variant_##number:
#define CALF_NEXT goto* labels[registers.pc->variant]
#else
#define CALF_LABEL(number)
#define CALF_NEXT continue
#endif

#define CALF_CASE(number)                                \
    case number:                                         \
        CALF_LABEL(number)                               \
        if ((number) == kHaltVariant) return true;       \
        if ((number) == kUnwindVariant) return false;    \
        if (run_variant<number>(registers)) [[likely]] { \
            CALF_NEXT;                                   \
        }                                                \
        break;

// Returns false when something is pending.
// NOLINTNEXTLINE(readability-function-size): its cases are generated.
[[gnu::noinline, gnu::hot]] bool dispatch(Frame* frame, const Instruction* pc) {
#ifdef CALF_THREADED_DISPATCH
    static const void* const kLabels[kMaxVariants] = {CALF_EACH_VARIANT(CALF_ADDRESS)};
    const void* const* labels = kLabels;
    asm("" : "+r"(labels)); // Keeps the address in a register, instead of computing it before each jump.
#endif
    Registers registers{frame, pc};
    while (true) {
        switch (registers.pc->variant) {
            CALF_EACH_VARIANT(CALF_CASE)
        default:
            __builtin_unreachable();
        }
        registers.save();
        registers.resume_at(run_general(*registers.frame, *registers.pc));
    }
}

} // namespace

void execute(Frame* frame, const Instruction* pc) {
    while (true) {
        try {
            if (dispatch(frame, pc)) return;
        } catch (const Unwind&) {
            // What was thrown is in the Core.
        }
        pc = unwind();
        if (pc == nullptr) throw Unwind{};
        frame = core().frame;
    }
}

} // namespace calf
