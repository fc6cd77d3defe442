// Each variant is a function that ends by jumping to the next instruction's. So each has its own registers
// and layout, and an indirect jump of its own for the processor to predict.

#include <array>
#include <utility>

#include "vm/dispatch/dispatch.h"
#include "vm/fast/handlers.h"
#include "vm/fast/sequences.h"
#include "vm/variants/selection.h"
#include "vm/variants/specialised.h"

#define CALF_GO_TO(handler, registers) \
    [[clang::musttail]] return (handler)((registers).frame, (registers).pc, (registers).engine)

// Where preserve_none passes a handler's second argument, and so where optimized code keeps it.
#if defined(__OPTIMIZE__) && !__has_feature(address_sanitizer)
#if defined(__x86_64__)
#define CALF_PC_REGISTER gregs[REG_R13]
#elif defined(__aarch64__)
#define CALF_PC_REGISTER regs[21]
#endif
#endif

namespace calf {
namespace {

constexpr VariantList kList = [] {
    VariantList list;
    variants::add_specialised(list);
    variants::add_plain(list);
    return list;
}();
constexpr VariantTable<kList.size> kTable(kList);

template <void (*Work)(Registers&)>
[[gnu::noinline]] CALF_SAVES_NOTHING bool slow_handler(Frame* frame, const Instruction* pc, Core& engine) {
    Registers r{frame, pc, engine};
    Work(r);
    CALF_GO_TO(r.pc->handler, r);
}

template <bool HasHalted>
CALF_SAVES_NOTHING bool stop(Frame* /*frame*/, const Instruction* /*pc*/, Core& /*engine*/) {
    return HasHalted;
}

template <int Distance>
void select_for_earlier(Registers& r) {
    select_next_sequence(*r.frame, r.pc[-Distance]);
}

template <size_t Number>
CALF_SAVES_NOTHING bool fast_handler(Frame* frame, const Instruction* pc, Core& engine) {
    constexpr Variant kVariant = kTable.entries[Number];
    Registers r{frame, pc, engine};
#ifndef CALF_PC_REGISTER
    engine.dispatched = pc;
#endif
    const fast::Progress progress = fast::run_variant<kVariant>(r);
    if (progress == fast::Progress::Made) [[likely]] {
        CALF_GO_TO(r.pc->handler, r);
    }
    if (progress == fast::Progress::Declined) CALF_GO_TO(slow_handler<fast::run_generally>, r);
    if (progress == fast::Progress::Mismatched) CALF_GO_TO(slow_handler<fast::select>, r);
    if (r.pc == pc + 1) CALF_GO_TO(slow_handler<select_for_earlier<1>>, r);
    CALF_GO_TO(slow_handler<select_for_earlier<2>>, r);
}

template <size_t... Index>
constexpr std::array<InstructionHandler, kTable.size()> list_handlers(std::index_sequence<Index...> /*all*/) {
    return {slow_handler<fast::run_generally>,
            stop<true>,
            stop<false>,
            slow_handler<fast::finish_interrupted_jump>,
            slow_handler<fast::select>,
            fast_handler<kFirstFastVariant + Index>...};
}

constexpr auto kHandlers = list_handlers(std::make_index_sequence<kList.size>());

} // namespace

constinit const Instruction kHalt{kHandlers[kHaltVariant], kHaltVariant};
constinit const Instruction kUnwind{kHandlers[kUnwindVariant], kUnwindVariant};
constinit const Instruction kInterrupt{kHandlers[kInterruptVariant], kInterruptVariant};

bool dispatch(Frame* frame, const Instruction* pc) {
    return pc->handler(frame, pc, core());
}

const Instruction* interrupted_instruction([[maybe_unused]] const Core& engine,
                                           [[maybe_unused]] const ucontext_t& context) {
#ifdef CALF_PC_REGISTER
    return reinterpret_cast<const Instruction*>(context.uc_mcontext.CALF_PC_REGISTER);
#else
    return engine.dispatched;
#endif
}

NumberedVariants variants_of(Opcode opcode) {
    return kTable.variants_of(opcode);
}

void set_variant(const Instruction& instruction, uint16_t number) {
    instruction.variant = number;
    instruction.handler = kHandlers[number];
}

} // namespace calf
