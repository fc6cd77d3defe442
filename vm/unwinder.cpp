#include "vm/unwinder.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/support/small_vector.h"
#include "vm/code.h"
#include "vm/frames.h"
#include "vm/generators/generator.h"

namespace calf {
namespace {

bool only_shows_fatal_errors(int64_t level) {
    return (level & ~int64_t{kFatalErrors}) == 0;
}

TemporaryKind kind_of(const Code& code, const LiveRange& range) {
    return code.bytecode.temporaries[range.temporary].kind;
}

Frame& call_in(const Code& code, Frame& frame, const LiveRange& range) {
    return reinterpret_cast<Frame&>(code.temporary(frame, range.temporary));
}

// In PHP's order: calls from the innermost, what waits for finally blocks likewise, and the rest from the
// oldest.
SmallVector<const LiveRange*, 8> live_ranges_of(const Frame& frame) {
    const Code& code = Code::of(frame);
    const uint32_t op = code.op_index(frame.pc);
    SmallVector<const LiveRange*, 8> live;
    for (const LiveRange& range : code.bytecode.live_ranges) {
        if (range.start > op) break;
        if (op < range.end) live.push_back(&range);
    }
    const auto rank = [&code](const LiveRange* range) {
        const int64_t age = range->temporary;
        const TemporaryKind kind = kind_of(code, *range);
        if (kind == TemporaryKind::Call) return std::pair(0, -age);
        return kind == TemporaryKind::Finally ? std::pair(1, -age) : std::pair(2, age);
    };
    std::sort(live.begin(), live.end(), [&](auto* left, auto* right) { return rank(left) < rank(right); });
    return live;
}

// An exception that was waiting for a finally block becomes the `previous` of the one that leaves that block.
void release_finally_state(Value& state) noexcept {
    ObjectRef thrown = state.aux == kRethrow && state.is_object() ? take_pending_exception() : nullptr;
    if (!thrown) {
        state.~Value();
        return;
    }
    set_pending_exception(state.take<Object>());
    set_pending_exception(std::move(thrown));
}

void release_temporary(const Code& code, Frame& frame, const LiveRange& range) noexcept {
    Value& value = code.temporary(frame, range.temporary);
    switch (kind_of(code, range)) {
    case TemporaryKind::Value:
        value.~Value();
        break;
    case TemporaryKind::Call:
        if (code.is_bound_call(range.temporary)) call_in(code, frame, range).flags = 0;
        discard_call(call_in(code, frame, range), range.sent);
        break;
    case TemporaryKind::Silence:
        end_silence(value.as_int());
        break;
    case TemporaryKind::Finally:
        release_finally_state(value);
        break;
    }
}

const Instruction* find_handler(Frame& frame) noexcept {
    const Code& code = Code::of(frame);
    const uint32_t index = code.head_at(frame.pc).handler;
    if (index == kNoHandler || core().unwinding != Unwinding::Exception) {
        release_live_temporaries(frame, {});
        return nullptr;
    }
    const Handler& handler = code.bytecode.handlers[index];
    release_live_temporaries(frame, handler.kept);
    ObjectRef exception = take_pending_exception();
    if (!exception) {
        // One of the destructors exited, so what the handler would have kept goes too.
        for (const LiveRange* range : live_ranges_of(frame)) {
            if (std::count(handler.kept.begin(), handler.kept.end(), range->temporary) != 0) {
                release_temporary(code, frame, *range);
            }
        }
        return nullptr;
    }
    Value& slot = code.temporary(frame, handler.temporary);
    slot.initialize(std::move(exception));
    slot.aux = kRethrow;
    return code.instruction_for(handler.target);
}

} // namespace

void end_silence(int64_t saved_level) noexcept {
    int& level = runtime().settings.error_reporting;
    if (only_shows_fatal_errors(level) && !only_shows_fatal_errors(saved_level))
        level = static_cast<int>(saved_level);
}

void release_live_temporaries(Frame& frame, std::span<const uint32_t> kept) noexcept {
    const Code& code = Code::of(frame);
    for (const LiveRange* range : live_ranges_of(frame)) {
        if (std::find(kept.begin(), kept.end(), range->temporary) == kept.end())
            release_temporary(code, frame, *range);
    }
}

void visit_live_temporaries(Frame& frame, ChildVisitor& visitor) {
    const Code& code = Code::of(frame);
    for (const LiveRange* range : live_ranges_of(frame)) {
        if (kind_of(code, *range) != TemporaryKind::Call) {
            visitor.visit(code.temporary(frame, range->temporary));
            continue;
        }
        Frame& call = call_in(code, frame, *range);
        for (Value& argument : std::span(call.slots(), range->sent)) {
            visitor.visit(argument);
        }
        if (!code.is_bound_call(range->temporary)) visit_header(call, visitor);
    }
}

const Instruction* fail_after_completing(Frame& frame) noexcept {
    if (frame.pc->has_result()) slot_at(&frame, frame.pc->result).~Value();
    return &kUnwind;
}

const Instruction* unwind() noexcept {
    machine().leave_inlined_code();
    while (true) {
        Frame& frame = *core().frame;
        if (frame.is_user_code()) {
            if (const Instruction* handler = find_handler(frame)) return handler;
        }
        if (Generator* generator = Generator::running_in(frame)) {
            generator->finish();
            // The generator that waits for it gets the exception when the foreach goes on.
            if (generator->runs_in_place_for_another()) return generator->pause();
            if (generator->end_run_in_place() != nullptr) continue;
            return nullptr;
        }
        const uint32_t flags = frame.flags;
        if ((flags & Frame::kConstructor) != 0) frame.self.as_object().mark_destructed();
        leave_frame(frame);
        if ((flags & Frame::kEntry) != 0) return nullptr;
    }
}

} // namespace calf
