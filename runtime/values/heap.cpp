#include "runtime/values/heap.h"

#include <fmt/format.h>
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "runtime/support/huge_pages.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// What reporting the error and the shutdown functions may use once the limit has been hit.
constexpr size_t kRoomAfterExhaustion = size_t{2} << 20;

// A big array or string is filled from end to end, which in huge pages takes far fewer faults.
void advise_huge_pages(void* block, size_t size) {
    if (size < 2 * kHugePage) return;
    prefer_huge_pages(reinterpret_cast<uintptr_t>(block), size);
}

[[noreturn]] void out_of_memory(size_t reserved, size_t size) {
    fail_to_allocate(
        fmt::format("Out of memory (allocated {} bytes) (tried to allocate {} bytes)", reserved, size));
}

} // namespace

void Heap::check_room(size_t size) {
    if (size <= limit_ && used() <= limit_ - size) return;
    // No destructor can run here, so garbage is only left out of the count, until the next collection.
    const auto fits = [&] { return size <= limit_ && used() <= limit_ - size + overdraft_; };
    if (size <= limit_ && !fits()) overdraft_ = collectable_bytes();
    if (fits()) return;
    const size_t limit = limit_;
    if (limit != kUnlimited) limit_ = std::max(limit, used()) + kRoomAfterExhaustion;
    fail_on_memory_limit(limit, size);
}

// Kept blocks cost nothing until the process would grow past its largest size so far.
void Heap::flush_before_growing(size_t growth) noexcept {
    if (reserved_ + growth <= most_reserved_) return;
    if (cached_ >= kCacheBudget) flush_cache();
    most_reserved_ = std::max(most_reserved_, reserved_ + growth);
}

[[gnu::noinline]] void* Heap::allocate_fresh(size_t size) {
    check_room(size);
    flush_before_growing(size);
    void* memory = std::malloc(size);
    if (memory == nullptr) out_of_memory(reserved_, size);
    advise_huge_pages(memory, size);
    reserved_ += size;
    peak_ = std::max(peak_, used());
    return memory;
}

void Heap::charge(size_t size) {
    check_room(size);
    reserved_ += size;
    peak_ = std::max(peak_, used());
}

void* Heap::reallocate(void* memory, size_t old_size, size_t new_size) {
    old_size = round_up(old_size);
    new_size = round_up(new_size);
    if (old_size <= kLargestCached) {
        void* moved = allocate(new_size);
        std::memcpy(moved, memory, std::min(old_size, new_size));
        free(memory, old_size);
        return moved;
    }
    if (new_size > old_size) {
        check_room(new_size - old_size);
        flush_before_growing(new_size - old_size);
    }
    void* moved = std::realloc(memory, new_size);
    if (moved == nullptr) out_of_memory(reserved_, new_size);
    reserved_ += new_size - old_size;
    peak_ = std::max(peak_, used());
    return moved;
}

[[gnu::noinline]] void Heap::free_uncached(void* memory, size_t size) noexcept {
    std::free(memory);
    reserved_ -= size;
}

void Heap::flush_cache() noexcept {
    for (FreeBlock*& list : free_lists_) {
        while (list != nullptr) {
            std::free(std::exchange(list, list->next));
        }
    }
    reserved_ -= std::exchange(cached_, 0);
}

} // namespace calf
