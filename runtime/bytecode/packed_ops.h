#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/bytecode/op.h"

namespace calf {

// Ops at rest, in under a third of the space. Most are never looked at again.
class PackedOps {
public:
    PackedOps() = default;
    explicit PackedOps(std::span<const Op> ops);

    uint32_t size() const { return static_cast<uint32_t>(starts_.size()); }
    Op operator[](uint32_t index) const;
    // Only what a throw needs, and sooner: the opcode, flags, line and handler.
    Op head_of(uint32_t index) const;
    std::vector<Op> unpack() const;

    size_t byte_count() const { return bytes_.size() + starts_.size() * sizeof(uint32_t); }

private:
    std::vector<uint8_t> bytes_; // Each field in groups of 7 bits.
    std::vector<uint32_t> starts_;
};

} // namespace calf
