#pragma once

#include <cstddef>
#include <cstdint>

namespace calf {

// Tells from the sizes of the values that one line copies whether its work is quadratic: they keep growing,
// or one value is whittled down. It counts records, so other values may pass through the line in between.
// Sizes that only vary set about as many records as the logarithm of their number.
class SizeTrend {
public:
    void add(size_t size) {
        ++count_;
        if (size > largest_) {
            ++rises_;
            largest_ = smallest_since_ = size;
            falls_ = steady_count_ = 0;
        } else if (size < smallest_since_) {
            ++falls_;
            smallest_since_ = size;
            steady_count_ = 0;
        } else if (size >= largest_ - largest_ / 8) {
            ++steady_count_;
        }
    }

    bool is_quadratic() const {
        const bool has_levelled_off = steady_count_ > count_ / 2;
        return (rises_ >= kFewestRecords || falls_ >= kFewestRecords) && !has_levelled_off;
    }

private:
    static constexpr uint64_t kFewestRecords = 24;

    uint64_t count_ = 0;
    size_t largest_ = 0;
    size_t smallest_since_ = 0;
    uint64_t rises_ = 0;
    uint64_t falls_ = 0;        // Since the largest.
    uint64_t steady_count_ = 0; // Of those near the largest, since the last record.
};

} // namespace calf
