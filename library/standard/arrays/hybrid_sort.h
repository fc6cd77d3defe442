#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace calf::arrays {

// Quicksort over insertion sort, asking about the same pairs in the same order as PHP does. So the result is
// PHP's even when the comparison is not transitive, and a callback that prints prints the same.
//
// Whatever `is_after(left, right)` answers, every access stays in range and the items stay a permutation.
template <typename IsAfter>
class HybridSort {
public:
    explicit HybridSort(IsAfter& is_after) : is_after_(is_after) {}

    void sort(std::span<uint32_t> items) {
        while (items.size() > kLongestInsertionRun) {
            const size_t pivot = partition(items);
            std::span<uint32_t> smaller = items.first(pivot);
            std::span<uint32_t> larger = items.subspan(pivot + 1);
            if (smaller.size() >= larger.size()) std::swap(smaller, larger);
            sort(smaller);
            items = larger;
        }
        insertion_sort(items);
    }

private:
    static constexpr size_t kLongestInsertionRun = 16;
    static constexpr size_t kLongestLinearSearch = 6;
    static constexpr size_t kShortestForFiveSamples = 1024;

    bool swap_if_after(uint32_t& left, uint32_t& right) {
        if (!is_after_(left, right)) return false;
        std::swap(left, right);
        return true;
    }

    void sort_three(uint32_t& first, uint32_t& second, uint32_t& third) {
        if (!is_after_(first, second)) {
            if (swap_if_after(second, third)) swap_if_after(first, second);
        } else if (!is_after_(third, second)) {
            std::swap(first, third);
        } else {
            std::swap(first, second);
            swap_if_after(second, third);
        }
    }

    void sort_three_to_five(std::span<uint32_t> items) {
        sort_three(items[0], items[1], items[2]);
        for (size_t next = 3; next < items.size(); ++next) {
            size_t place = next;
            while (place > 0 && swap_if_after(items[place - 1], items[place])) {
                --place;
            }
        }
    }

    // Where `item` goes among the sorted items, given that it goes before items[place].
    size_t search_by_ones(const uint32_t* items, size_t place, uint32_t item) {
        while (place > 0 && is_after_(items[place - 1], item)) {
            --place;
        }
        return place;
    }

    size_t search_by_twos(const uint32_t* items, size_t place, uint32_t item) {
        for (; place >= 2; place -= 2) {
            if (!is_after_(items[place - 2], item))
                return is_after_(items[place - 1], item) ? place - 1 : place;
        }
        return place == 1 && is_after_(item, items[0]) ? 1 : 0;
    }

    void insertion_sort(std::span<uint32_t> items) {
        if (items.size() >= 3 && items.size() <= 5) {
            sort_three_to_five(items);
            return;
        }
        for (size_t next = 1; next < items.size(); ++next) {
            const uint32_t item = items[next];
            if (!is_after_(items[next - 1], item)) continue;
            const size_t place = next < kLongestLinearSearch ? search_by_ones(items.data(), next - 1, item)
                                                             : search_by_twos(items.data(), next - 1, item);
            for (size_t moved = next; moved > place; --moved) {
                items[moved] = items[moved - 1];
            }
            items[place] = item;
        }
    }

    // Sorts a sample, which leaves its median in the middle and the two ends on their right sides.
    void sort_sample(std::span<uint32_t> items) {
        const size_t middle = items.size() / 2;
        if (items.size() < kShortestForFiveSamples) {
            sort_three(items.front(), items[middle], items.back());
            return;
        }
        const size_t places[] = {0, middle / 2, middle, middle + middle / 2, items.size() - 1};
        uint32_t sample[std::size(places)];
        for (size_t index = 0; index < std::size(places); ++index) {
            sample[index] = items[places[index]];
        }
        sort_three_to_five(sample);
        for (size_t index = 0; index < std::size(places); ++index) {
            items[places[index]] = sample[index];
        }
    }

    // Returns where the pivot ends up.
    size_t partition(std::span<uint32_t> items) {
        sort_sample(items);
        std::swap(items[1], items[items.size() / 2]);
        const uint32_t pivot = items[1];
        size_t low = 2;
        size_t high = items.size() - 1;
        while (low < high) {
            if (!is_after_(pivot, items[low])) {
                do {
                    --high;
                } while (high > low && is_after_(items[high], pivot));
                if (high == low) break;
                std::swap(items[low], items[high]);
            }
            ++low;
        }
        std::swap(items[1], items[low - 1]);
        return low - 1;
    }

    IsAfter& is_after_;
};

// `compare` gives a negative number, zero or a positive one. Equal items end up in no particular order.
template <typename Compare>
void sort_unstably(std::span<uint32_t> items, Compare&& compare) {
    auto is_after = [&](uint32_t left, uint32_t right) { return compare(left, right) > 0; };
    HybridSort(is_after).sort(items);
}

// Equal items end up in ascending order.
template <typename Compare>
void sort_stably(std::span<uint32_t> items, Compare&& compare) {
    auto is_after = [&](uint32_t left, uint32_t right) {
        const auto order = compare(left, right);
        return order != 0 ? order > 0 : left > right;
    };
    HybridSort(is_after).sort(items);
}

} // namespace calf::arrays
