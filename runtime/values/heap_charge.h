#pragma once

#include <utility>

#include "runtime/values/core.h"

namespace calf {

// Counts memory from elsewhere towards memory_limit, for as long as this lives.
class HeapCharge {
public:
    HeapCharge() = default;
    explicit HeapCharge(size_t bytes) : bytes_(bytes) { heap().charge(bytes); }
    HeapCharge(HeapCharge&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
    HeapCharge& operator=(HeapCharge other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~HeapCharge() {
        if (bytes_ != 0) heap().refund(bytes_);
    }

private:
    size_t bytes_ = 0;
};

} // namespace calf
