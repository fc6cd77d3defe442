#pragma once

#include <cstdint>
#include <string_view>

#include "library/pcre/pcre.h"
#include "runtime/values/heap_charge.h"

namespace calf::regex {

// The memory in which PCRE2 matches, shared by an engine's patterns. A match's offsets are therefore good
// only until PHP code next runs.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;

    void make_room_for(uint32_t group_count);
    void make_jit_stack();
    void set_step_limit(uint32_t step_limit) {
        if (step_limit != step_limit_) pcre2_set_match_limit(context(), step_limit_ = step_limit);
    }

    // As pcre2_match(). What it needs for backtracking counts towards memory_limit.
    int match(const pcre2_code& code, std::string_view subject, size_t start, uint32_t options);
    // Gives back what a deep match took, and forgets the offsets.
    void shrink() noexcept {
        if (largest_block_ != kLargestUncountedBlock) [[unlikely]] {
            drop_counted_memory();
        }
    }

    pcre2_match_context* context() const { return context_.get(); }
    pcre2_match_data* match_data() const { return match_data_.get(); }
    size_t* offsets() const { return offsets_; }

private:
    // Enough for the offsets of as many groups as a pattern can have.
    static constexpr size_t kLargestUncountedBlock = size_t{1280} << 10;

    static void* allocate(size_t size, void* self);
    void replace_match_data(uint32_t group_count);
    void drop_counted_memory() noexcept;

    size_t largest_block_ = kLargestUncountedBlock; // That PCRE2 may have.
    size_t refused_block_ = 0;
    HeapCharge charge_;
    PcreOwner<pcre2_general_context> allocator_;
    PcreOwner<pcre2_match_context> context_;
    PcreOwner<pcre2_jit_stack> jit_stack_;
    PcreOwner<pcre2_match_data> match_data_;
    size_t* offsets_ = nullptr; // In match_data_.
    uint32_t step_limit_ = 0;   // As last set in context_.
};

} // namespace calf::regex
