#include "optimizer/inlining.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "optimizer/control_flow.h"
#include "optimizer/dead_code.h"
#include "optimizer/inline_site.h"

namespace calf {
namespace {

// Rewrites code that is laid out already. The real calls go to its end, out of the way.
class Splicer {
public:
    Splicer(Bytecode& code, std::vector<InlineSite>& sites) : code_(code), sites_(sites) {}

    std::vector<uint32_t> run() {
        make_room();
        const std::vector<Op> ops = std::exchange(code_.ops, {});
        std::vector<Op> real_calls;
        std::vector<uint32_t> moved_to = position_;
        uint32_t next = 0;
        for (InlineSite& site : sites_) {
            const std::span replaced(ops.begin() + site.first(), ops.begin() + site.call() + 1);
            const uint32_t real_call = position_.back() + static_cast<uint32_t>(real_calls.size());
            code_.ops.insert(code_.ops.end(), ops.begin() + next, ops.begin() + site.first());
            site.emit(replaced, real_call, code_);
            next = site.call() + 1;

            real_calls.insert(real_calls.end(), replaced.begin(), replaced.end());
            // Unlike a JMP, it notices no interrupt, and so needs no live ranges.
            real_calls.push_back({.opcode = Opcode::LEAVE_INLINE, .target = position_[next]});
            copy_live_ranges(site, real_call);
            for (uint32_t index = site.first(); index < next; ++index) {
                moved_to[index] = real_call + index - site.first();
            }
        }
        code_.ops.insert(code_.ops.end(), ops.begin() + next, ops.end());
        code_.ops.insert(code_.ops.end(), real_calls.begin(), real_calls.end());
        std::ranges::sort(code_.inlined_calls, {}, &InlinedCall::first);
        return moved_to;
    }

private:
    // Has everything that names an op name it where it will be.
    void make_room() {
        uint32_t added = 0;
        auto site = sites_.begin();
        for (uint32_t index = 0; index <= code_.ops.size(); ++index) {
            position_.push_back(index + added);
            if (site != sites_.end() && site->call() == index) added += site++->added_count();
        }
        renumber_targets(code_, position_);
        old_ranges_ = code_.live_ranges;
        for (LiveRange& range : code_.live_ranges) {
            range.start = position_[range.start];
            range.end = position_[range.end];
        }
        for (InlinedCall& earlier : code_.inlined_calls) {
            for (uint32_t* index : {&earlier.enter, &earlier.first, &earlier.end, &earlier.real_call}) {
                *index = position_[*index];
            }
        }
    }

    void copy_live_ranges(const InlineSite& site, uint32_t real_call) {
        for (LiveRange range : old_ranges_) {
            if (range.start > site.call()) break;
            if (range.end <= site.first()) continue;
            range.start = real_call + std::max(range.start, site.first()) - site.first();
            range.end = real_call + std::min(range.end, site.call() + 1) - site.first();
            code_.live_ranges.push_back(range);
        }
    }

    Bytecode& code_;
    std::vector<InlineSite>& sites_;
    std::vector<uint32_t> position_; // Of each op, and of the end.
    std::vector<LiveRange> old_ranges_;
};

} // namespace

std::optional<HotCode> inline_calls(const Executable& caller, std::span<const HotCall> calls) {
    Bytecode code = caller.bytecode.unpacked();
    const Flags starts_block = find_block_starts(code);
    std::vector<InlineSite> sites;
    for (const HotCall call : calls) {
        if (auto site = InlineSite::plan(caller, code, starts_block, call)) sites.push_back(std::move(*site));
    }
    if (sites.empty()) return std::nullopt;
    std::vector<uint32_t> moved_to = Splicer(code, sites).run();
    return HotCode{std::move(code), std::move(moved_to)};
}

} // namespace calf
