#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace calf {

// The memory of one engine's PHP values. malloc allocates, which in the calf command is mimalloc's. This
// counts the bytes for memory_limit, and keeps freed small blocks on a list per size, so that the usual
// allocation is an inlined pop.
class Heap {
public:
    static constexpr size_t kGranule = 16;
    static constexpr size_t kUnlimited = SIZE_MAX;

    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() { flush_cache(); }

    static constexpr size_t round_up(size_t size) { return (size + kGranule - 1) & ~(kGranule - 1); }

    // Ends the script with a fatal error when the limit is passed.
    void* allocate(size_t size) {
        size = round_up(size);
        if (size <= kLargestCached) {
            FreeBlock*& list = free_lists_[size / kGranule];
            if (FreeBlock* block = list) {
                list = block->next;
                cached_ -= size;
                return block;
            }
        }
        return allocate_fresh(size);
    }

    // `size` is what the block was allocated with.
    void free(void* memory, size_t size) noexcept {
        size = round_up(size);
        if (size > kLargestCached) [[unlikely]] {
            free_uncached(memory, size);
            return;
        }
        auto* block = static_cast<FreeBlock*>(memory);
        block->next = free_lists_[size / kGranule];
        free_lists_[size / kGranule] = block;
        cached_ += size;
    }

    void* reallocate(void* memory, size_t old_size, size_t new_size);

    // Fails as allocate(size) would. For memory that a script can size but that lives outside this heap.
    void check_room(size_t size);

    // Counts such memory as if it were allocated here. See HeapCharge.
    void charge(size_t size);
    void refund(size_t size) noexcept { reserved_ -= size; }

    size_t used() const { return reserved_ - cached_; }
    size_t peak() const { return peak_; }
    void reset_peak() { peak_ = used(); }
    // Of the freed blocks that are kept for reuse.
    size_t cached() const { return cached_; }
    void flush_cache() noexcept;
    size_t limit() const { return limit_; }
    void set_limit(size_t limit) { limit_ = limit; }
    void end_overdraft() { overdraft_ = 0; }

private:
    struct FreeBlock {
        FreeBlock* next;
    };

#ifdef CALF_SYSTEM_ALLOCATOR
    static constexpr size_t kLargestCached = 0; // Sanitizers must see every block come and go.
#else
    static constexpr size_t kLargestCached = 512;
#endif
    static constexpr size_t kCacheBudget = size_t{4} << 20;

    void* allocate_fresh(size_t size);
    void flush_before_growing(size_t growth) noexcept;
    void free_uncached(void* memory, size_t size) noexcept;

    std::array<FreeBlock*, kLargestCached / kGranule + 1> free_lists_{};
    size_t cached_ = 0;
    size_t reserved_ = 0;
    size_t most_reserved_ = 0;
    size_t peak_ = 0;
    size_t limit_ = kUnlimited;
    size_t overdraft_ = 0; // The garbage that was last found.
};

} // namespace calf
