#include "optimizer/frame_layout.h"

#include <algorithm>

#include "optimizer/operands.h"
#include "optimizer/ownership.h"

namespace calf {
namespace {

// Time, for slot reuse: an op takes its operands and then gives its results.
uint32_t before(uint32_t op) {
    return 2 * op;
}
uint32_t after(uint32_t op) {
    return 2 * op + 1;
}
uint32_t op_at(uint32_t time) {
    return time / 2;
}

class FrameLayout {
public:
    explicit FrameLayout(Bytecode& code) : code_(code), lifetimes_(code.temporaries.size()) {}

    void run() {
        const ControlFlowGraph graph(code_);
        const Ownership ownership(code_, graph);
        OwnedSet owned;
        for (uint32_t block = 0; block < graph.size(); ++block) {
            owned.assign(ownership.at_block(block));
            for (uint32_t index = graph[block].start, end = graph[block].end; index < end; ++index) {
                visit(index, owned);
                if (index + 1 < end) owned.step(code_.ops[index], EdgeKind::Next);
            }
        }
        code_.live_ranges.assign(live_ranges_.begin(), live_ranges_.end());
        for (uint32_t handler = 0; handler < code_.handlers.size(); ++handler) {
            code_.handlers[handler].kept.clear();
            for (const Owned& kept : ownership.kept_by(handler)) {
                code_.handlers[handler].kept.push_back(kept.temporary);
            }
        }
        code_.slot_count = place_calls(place_values(static_cast<uint32_t>(code_.variables.size())));
        place_arguments();
    }

private:
    // A temporary needs its slot from the first to the last time that it is owned, in the order of the ops.
    struct Lifetime {
        uint32_t first = kNoIndex;
        uint32_t last = 0;
        uint32_t latest_range = kNoIndex;
        // For a Call: its slots, counted from where the calls' frames begin.
        uint32_t frame_start = 0;
        uint32_t frame_end = 0;
    };

    bool is_call(uint32_t temporary) const {
        return code_.temporaries[temporary].kind == TemporaryKind::Call;
    }

    void visit(uint32_t index, const OwnedSet& owned) {
        const Op& op = code_.ops[index];
        for (const Owned& item : owned.view()) {
            Lifetime& lifetime = note_owned(item.temporary, before(index));
            if (may_consume(op, item.temporary)) continue;
            lifetime.last = after(index);
            extend_live_range(lifetime.latest_range, item, index);
        }
        if (fills_argument_slot(op)) {
            Lifetime& call = lifetimes_[op.op3.index];
            call.frame_end = std::max(call.frame_end, call.frame_start + kFrameHeaderSlots + op.extended + 1);
        }
        if (op.result.is_temporary()) note_result(op.result.index, index, owned);
        if (has_second_result(op)) note_result(op.op2.index, index, owned);
    }

    void note_result(uint32_t temporary, uint32_t index, const OwnedSet& owned) {
        Lifetime& lifetime = note_owned(temporary, after(index));
        if (is_call(temporary)) stack_call(lifetime, code_.ops[index].extended, owned);
    }

    Lifetime& note_owned(uint32_t temporary, uint32_t time) {
        Lifetime& lifetime = lifetimes_[temporary];
        if (lifetime.first == kNoIndex) {
            lifetime.first = time;
            (is_call(temporary) ? calls_ : values_).push_back(temporary);
        }
        lifetime.last = time;
        return lifetime;
    }

    void extend_live_range(uint32_t& latest, const Owned& item, uint32_t index) {
        if (latest != kNoIndex) {
            LiveRange& range = live_ranges_[latest];
            if (range.end == index && range.sent == item.sent) {
                ++range.end;
                return;
            }
        }
        latest = live_ranges_.size();
        live_ranges_.push_back({index, index + 1, item.temporary, item.sent});
    }

    void stack_call(Lifetime& call, uint32_t argument_count, const OwnedSet& owned) {
        for (const Owned& enclosing : owned.view()) {
            call.frame_start = std::max(call.frame_start, lifetimes_[enclosing.temporary].frame_end);
        }
        call.frame_end = call.frame_start + kFrameHeaderSlots + argument_count;
    }

    // The SEND_VAL that ends a temporary which was made for that call. Null if there is none.
    const Op* send_of(uint32_t temporary) const {
        const Lifetime& lifetime = lifetimes_[temporary];
        const Op& last = code_.ops[op_at(lifetime.last)];
        const bool is_sent = last.opcode == Opcode::SEND_VAL && last.op2.is_none() &&
                             last.op1.is_temporary() && last.op1.index == temporary;
        return is_sent && lifetimes_[last.op3.index].first < lifetime.first ? &last : nullptr;
    }

    // Such a temporary lives in its argument's slot, so that sending it takes no instruction.
    void place_arguments() {
        for (const uint32_t temporary : values_) {
            if (const Op* send = send_of(temporary))
                code_.temporaries[temporary].slot = code_.argument_slot(*send);
        }
    }

    // Gives each temporary the lowest slot that is free when it starts. Returns the first slot left.
    uint32_t place_values(uint32_t base) {
        Indexes busy_until;
        for (const uint32_t temporary : values_) {
            if (send_of(temporary) != nullptr) continue;
            const Lifetime& lifetime = lifetimes_[temporary];
            uint32_t slot = 0;
            while (slot < busy_until.size() && busy_until[slot] >= lifetime.first) {
                ++slot;
            }
            if (slot == busy_until.size()) busy_until.push_back(0);
            busy_until[slot] = lifetime.last;
            code_.temporaries[temporary].slot = base + slot;
        }
        return base + busy_until.size();
    }

    uint32_t place_calls(uint32_t base) {
        uint32_t end = base;
        for (const uint32_t temporary : calls_) {
            code_.temporaries[temporary].slot = base + lifetimes_[temporary].frame_start;
            end = std::max(end, base + lifetimes_[temporary].frame_end);
        }
        return end;
    }

    Bytecode& code_;
    SmallVector<Lifetime, 64> lifetimes_;
    SmallVector<LiveRange, 64> live_ranges_;
    Indexes values_; // The temporaries, in the order in which they are first owned.
    Indexes calls_;
};

} // namespace

void lay_out_frame(Bytecode& code) {
    FrameLayout(code).run();
}

} // namespace calf
