#include "optimizer/frame_layout.h"

#include <algorithm>
#include <vector>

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

class FrameLayout {
public:
    explicit FrameLayout(Bytecode& code) : code_(code), lifetimes_(code.temporaries.size()) {
        by_first_use_.reserve(code.temporaries.size());
    }

    void run() {
        const ControlFlowGraph graph(code_);
        const Ownership ownership(code_, graph);
        code_.live_ranges.clear();
        OwnedSet owned;
        for (uint32_t block = 0; block < graph.size(); ++block) {
            owned.assign(ownership.at_block(block));
            for (uint32_t index = graph[block].start; index < graph[block].end; ++index) {
                visit(index, owned);
                owned.step(code_.ops[index], EdgeKind::Next);
            }
        }
        for (uint32_t handler = 0; handler < code_.handlers.size(); ++handler) {
            code_.handlers[handler].kept.clear();
            for (const Owned& kept : ownership.kept_by(handler)) {
                code_.handlers[handler].kept.push_back(kept.temporary);
            }
        }
        code_.slot_count = place_calls(place_values(static_cast<uint32_t>(code_.variables.size())));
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
            note_owned(item.temporary, before(index));
            if (may_consume(op, item.temporary)) continue;
            note_owned(item.temporary, after(index));
            extend_live_range(item, index);
        }
        for (const Operand& result : results_of(op)) {
            if (!result.is_temporary()) continue;
            note_owned(result.index, after(index));
            if (is_call(result.index)) stack_call(lifetimes_[result.index], op.extended, owned);
        }
    }

    void note_owned(uint32_t temporary, uint32_t time) {
        Lifetime& lifetime = lifetimes_[temporary];
        if (lifetime.first == kNoIndex) {
            lifetime.first = time;
            by_first_use_.push_back(temporary);
        }
        lifetime.last = time;
    }

    void extend_live_range(const Owned& item, uint32_t index) {
        uint32_t& latest = lifetimes_[item.temporary].latest_range;
        if (latest != kNoIndex) {
            LiveRange& range = code_.live_ranges[latest];
            if (range.end == index && range.sent == item.sent) {
                ++range.end;
                return;
            }
        }
        latest = static_cast<uint32_t>(code_.live_ranges.size());
        code_.live_ranges.push_back({index, index + 1, item.temporary, item.sent});
    }

    void stack_call(Lifetime& call, uint32_t argument_count, const OwnedSet& owned) {
        for (const Owned& enclosing : owned.view()) {
            call.frame_start = std::max(call.frame_start, lifetimes_[enclosing.temporary].frame_end);
        }
        call.frame_end = call.frame_start + kFrameHeaderSlots + argument_count;
    }

    // Gives each temporary the lowest slot that is free when it starts. Returns the first slot left.
    uint32_t place_values(uint32_t base) {
        std::vector<uint32_t> busy_until;
        for (const uint32_t temporary : by_first_use_) {
            if (is_call(temporary)) continue;
            const Lifetime& lifetime = lifetimes_[temporary];
            uint32_t slot = 0;
            while (slot < busy_until.size() && busy_until[slot] >= lifetime.first) {
                ++slot;
            }
            if (slot == busy_until.size()) busy_until.emplace_back();
            busy_until[slot] = lifetime.last;
            code_.temporaries[temporary].slot = base + slot;
        }
        return base + static_cast<uint32_t>(busy_until.size());
    }

    uint32_t place_calls(uint32_t base) {
        uint32_t end = base;
        for (const uint32_t temporary : by_first_use_) {
            if (!is_call(temporary)) continue;
            code_.temporaries[temporary].slot = base + lifetimes_[temporary].frame_start;
            end = std::max(end, base + lifetimes_[temporary].frame_end);
        }
        return end;
    }

    Bytecode& code_;
    std::vector<Lifetime> lifetimes_;
    std::vector<uint32_t> by_first_use_;
};

} // namespace

void lay_out_frame(Bytecode& code) {
    FrameLayout(code).run();
}

} // namespace calf
