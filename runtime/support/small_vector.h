#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

namespace calf {

// The part of a SmallVector that does not depend on its type, so that the binary holds it once.
class SmallVectorStorage {
protected:
    SmallVectorStorage(void* inline_items, uint32_t capacity) : items_(inline_items), capacity_(capacity) {}

    // Moves the items to the heap, with room for `least_capacity` of them or more.
    void grow(size_t least_capacity, size_t item_size, bool is_inline);

    void* items_;
    uint32_t size_ = 0;
    uint32_t capacity_;
};

// A vector of plain data that allocates only past `kInline` items. The compiler and the optimizer make many
// short-lived lists for each function, and most functions are small.
template <typename T, uint32_t kInline = 32>
class SmallVector : SmallVectorStorage {
public:
    SmallVector() : SmallVectorStorage(inline_items_, kInline) {}
    explicit SmallVector(size_t size, const T& item = T()) : SmallVector() { resize(size, item); }
    SmallVector(std::initializer_list<T> items) : SmallVector() { assign({items.begin(), items.size()}); }
    SmallVector(const SmallVector& other) : SmallVector() { assign(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this != &other) assign(other);
        return *this;
    }
    ~SmallVector() {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!is_inline()) ::operator delete(items_);
    }

    uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() { return static_cast<T*>(items_); }
    T* end() { return begin() + size_; }
    const T* begin() const { return static_cast<const T*>(items_); }
    const T* end() const { return begin() + size_; }

    T& operator[](size_t index) {
        assert(index < size_);
        return begin()[index];
    }
    const T& operator[](size_t index) const {
        assert(index < size_);
        return begin()[index];
    }
    T& front() { return (*this)[0]; }
    T& back() { return (*this)[size_ - 1]; }
    const T& front() const { return (*this)[0]; }
    const T& back() const { return (*this)[size_ - 1]; }

    void reserve(size_t capacity) {
        if (capacity > capacity_) grow(capacity, sizeof(T), is_inline());
    }
    void resize(size_t size, const T& item = T()) {
        reserve(size);
        if (size > size_) std::uninitialized_fill(end(), begin() + size, item);
        size_ = static_cast<uint32_t>(size);
    }
    void assign(std::span<const T> items) {
        reserve(items.size());
        std::uninitialized_copy(items.begin(), items.end(), begin());
        size_ = static_cast<uint32_t>(items.size());
    }
    void clear() { size_ = 0; }

    void push_back(T item) {
        if (size_ == capacity_) grow(size_t{size_} + 1, sizeof(T), is_inline());
        std::construct_at(begin() + size_++, item);
    }
    T pop_back() {
        assert(!empty());
        return begin()[--size_];
    }
    void erase(T* item) {
        if (item != &back()) std::copy(item + 1, end(), item);
        --size_;
    }

private:
    bool is_inline() const { return items_ == inline_items_; }

    alignas(T) std::byte inline_items_[kInline * sizeof(T)];
};

} // namespace calf
