#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace calf {

// Memory that is freed all at once, with no destructors run: a tree of any depth goes without recursion.
class Arena {
public:
    // Room for `count` objects, which the caller constructs.
    template <typename T>
    T* allocate(size_t count = 1) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        const size_t size = (sizeof(T) * count + kAlignment - 1) & ~(kAlignment - 1);
        if (size > static_cast<size_t>(end_ - next_)) add_block(size);
        next_ += size;
        return reinterpret_cast<T*>(next_ - size);
    }

    template <typename T>
    T* add(const T& value) {
        return std::construct_at(allocate<T>(), value);
    }

    std::string_view add_text(std::string_view text) {
        char* copy = allocate<char>(text.size());
        return {copy, text.copy(copy, text.size())};
    }

private:
    static constexpr size_t kAlignment = 8;
    // Blocks of one size let each file reuse the memory of the last.
    static constexpr size_t kBlockSize = 8192;

    void add_block(size_t least_size) {
        const size_t size = std::max(least_size, kBlockSize);
        next_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
        end_ = next_ + size;
    }

    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<std::unique_ptr<std::byte[]>> blocks_;
};

// A list that grows inside an arena, so that it needs no copy when it is complete.
template <typename T>
class ArenaList {
public:
    explicit ArenaList(Arena& arena) : arena_(&arena) {}

    void push_back(const T& item) {
        if (size_ == capacity_) grow();
        std::construct_at(items_ + size_++, item);
    }
    void pop_back() { --size_; }

    bool empty() const { return size_ == 0; }
    const T& front() const { return items_[0]; }
    const T& back() const { return items_[size_ - 1]; }
    std::span<const T> view() const { return {items_, size_}; }

private:
    void grow() {
        capacity_ = std::max<size_t>(2, 2 * capacity_);
        T* larger = arena_->allocate<T>(capacity_);
        std::uninitialized_copy_n(items_, size_, larger);
        items_ = larger;
    }

    Arena* arena_;
    T* items_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace calf
