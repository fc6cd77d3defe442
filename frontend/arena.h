#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace calf {

// Memory that is freed all at once, with no destructors run: a tree of any depth goes without recursion.
class Arena {
public:
    template <typename T>
    T* add(const T& value) {
        return std::construct_at(allocate<T>(1), value);
    }

    template <typename T>
    std::span<const T> add_list(const std::vector<T>& items) {
        if (items.empty()) return {};
        T* copy = allocate<T>(items.size());
        std::uninitialized_copy(items.begin(), items.end(), copy);
        return {copy, items.size()};
    }

    std::string_view add_text(std::string_view text) {
        char* copy = allocate<char>(text.size());
        return {copy, text.copy(copy, text.size())};
    }

private:
    template <typename T>
    T* allocate(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        return static_cast<T*>(memory_.allocate(sizeof(T) * count, alignof(T)));
    }

    static constexpr size_t kFirstBlockSize = 8192;

    std::pmr::monotonic_buffer_resource memory_{kFirstBlockSize};
};

} // namespace calf
