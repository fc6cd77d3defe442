#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/model/frame.h"

namespace calf {

// What a call or property site found for the class that it saw last.
struct SiteCache {
    bool is_empty() const { return cls == nullptr && found == nullptr; }

    union {
        const Class* cls = nullptr;
        FramelessFunction frameless;      // For DO_ICALL.
        const int32_t* targets;           // For a jump table: from the instruction, by the value in `cases`.
        std::array<uint8_t, 8> positions; // For a DO_FCALL with names: where `function` takes each.
        uint32_t cleared_count;           // For ENTER_INLINE.
        struct {
            uint32_t
                skipped_bytes; // From the callee's entry to its first instruction that has anything to do.
            uint32_t receives; // How many RECVs stand there.
        } link;                // For a linked DO_UCALL.
    };
    union {
        const void* found = nullptr;
        const Function* function;
        const Value* constant;
        const Array* cases;
        const Property* property;
        size_t global; // One more than its position among the globals.
        struct {
            uint32_t offset;   // Of the slot, from the object.
            TypeMask accepted; // What may be stored with no closer look. kUndef: this site may initialize it.
        } slot;
    };

    static constexpr TypeMask kTyped = TypeMask{1} << 30;
    static constexpr TypeMask kReadonly = TypeMask{1} << 31;
};

// A handler saves no register for its caller, so one that makes a call needs no prologue. ASan's frames do
// need a saved register.
#define CALF_SAVES_NOTHING
#if __has_cpp_attribute(clang::preserve_none)
#if !__has_feature(address_sanitizer)
#undef CALF_SAVES_NOTHING
#define CALF_SAVES_NOTHING __attribute__((preserve_none))
#endif
#endif

// Runs an instruction, and then those that follow. Returns false when something is pending.
using InstructionHandler = bool(CALF_SAVES_NOTHING*)(Frame*, const Instruction*, Core&);

// The numbers of the variants that are no fast handler.
inline constexpr uint16_t kGeneralVariant = 0;
inline constexpr uint16_t kHaltVariant = 1;
inline constexpr uint16_t kUnwindVariant = 2;
inline constexpr uint16_t kInterruptVariant = 3;
inline constexpr uint16_t kUnselectedVariant = 4; // It has not run yet.
inline constexpr uint16_t kFirstFastVariant = 5;

// An op as the VM runs it. Operands are byte offsets: from the frame, or for constants from the instruction.
struct Instruction {
    mutable InstructionHandler handler = nullptr; // Set with the variant, for threaded dispatch.
    mutable uint16_t variant = kUnselectedVariant;
    Opcode opcode = Opcode::NOP;
    uint8_t flags = 0;
    OperandKind kind1 = OperandKind::None;
    OperandKind kind2 = OperandKind::None;
    OperandKind kind3 = OperandKind::None;
    bool gives_result : 1 = false;
    bool is_inlined : 1 = false;             // See inlined_calls.h.
    mutable bool is_polymorphic : 1 = false; // It has seen several classes, or called several functions.
    int32_t op1 = 0;
    int32_t op2 = 0;
    int32_t op3 = 0;       // For a DO: how many arguments are proven.
    int32_t result = 0;    // For a SEND: the argument's slot.
    uint32_t extended = 0; // For a DO: how many arguments. For a RETURN: how many variables to release.
    union {
        int32_t target = 0;              // From this instruction.
        mutable int32_t calls_until_hot; // For a DO. 0 once that is past.
    };
    mutable SiteCache cache;

    bool has_result() const { return gives_result; }
    bool has(OpFlag flag) const { return (flags & flag) != 0; }

    [[gnu::always_inline]] const Instruction* jump_target() const { return at(target); }
    [[gnu::always_inline]] const Instruction* at(int32_t offset) const {
        return reinterpret_cast<const Instruction*>(reinterpret_cast<const char*>(this) + offset);
    }
    [[gnu::always_inline]] const Value& constant(int32_t offset) const {
        return *reinterpret_cast<const Value*>(reinterpret_cast<const char*>(this) + offset);
    }
};

// See trait::HoldsConstant. A handler then needs no offset.
inline constexpr int32_t kHeldConstant = offsetof(Instruction, cache);

constexpr int32_t slot_offset(uint32_t slot) {
    return static_cast<int32_t>(sizeof(Frame) + slot * sizeof(Value));
}

[[gnu::always_inline]] inline Value& slot_at(Frame* frame, int32_t offset) {
    return *reinterpret_cast<Value*>(reinterpret_cast<char*>(frame) + offset);
}

// The frame that a Call temporary stands for.
[[gnu::always_inline]] inline Frame* call_at(Frame* frame, int32_t offset) {
    return reinterpret_cast<Frame*>(reinterpret_cast<char*>(frame) + offset);
}

[[gnu::always_inline]] inline Value& slot_at(Object& object, uint32_t offset) {
    return *reinterpret_cast<Value*>(reinterpret_cast<char*>(&object) + offset);
}

// Where a handler goes instead of the next instruction: back to the C++ caller, to the unwinder, or to
// service an interrupt on the way to the target of the frame's pc.
extern const Instruction kHalt;
extern const Instruction kUnwind;
extern const Instruction kInterrupt;

// A Finally temporary's `aux`: the index of the place to resume at, or one of these.
inline constexpr uint32_t kRethrow = UINT32_MAX;
inline constexpr uint32_t kCloseGenerator = UINT32_MAX - 1;

} // namespace calf
