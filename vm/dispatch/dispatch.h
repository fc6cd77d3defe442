#pragma once

#include <ucontext.h>

#include <cstdint>
#include <span>

#include "vm/instruction.h"
#include "vm/variants/form.h"

// How the VM goes from one instruction to the next. threaded.cpp and switch.cpp each define all of this, and
// a build links one of them. The rules for the handlers that both run:
//
// - Core::frame is always the running frame. Before anything that can throw, allocate or run PHP code, call
//   Registers::save(). The unwinder, traces and re-entry start from its pc, which nothing else keeps current.
// - A fast handler either does the whole instruction, or declines having changed nothing that matters.
// - An instruction that throws has consumed its operands and has not defined its result.
// - Releasing a value can run a destructor, which can leave an exception pending. Release last.
namespace calf {

// Runs until kHalt, and returns true, or until kUnwind.
bool dispatch(Frame* frame, const Instruction* pc);

// For a signal's handler: what was running, if that was a fast handler. Otherwise it can be any address.
const Instruction* interrupted_instruction(const Core& engine, const ucontext_t& context);

struct NumberedVariants {
    std::span<const Variant> variants; // The more specific ones first.
    uint16_t first_number;
};

NumberedVariants variants_of(Opcode opcode);
void set_variant(const Instruction& instruction, uint16_t number);

} // namespace calf
