#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "runtime/values/array.h"

namespace calf {

// A checksum over data that comes in pieces.
class RunningChecksum {
public:
    virtual ~RunningChecksum() = default;

    virtual void update(std::string_view data) = 0;
    // The raw bytes.
    virtual StringRef finish() const = 0;
    virtual std::unique_ptr<RunningChecksum> copy() const = 0;
    // As those of Digest.
    virtual ArrayRef save() const { return nullptr; }
    virtual int restore(const Array& /*saved*/) { return -1; }
};

// A hash that is not cryptographic. The options are those of hash().
struct Checksum {
    StringRef (*of)(std::string_view data, const Array& options);
    std::unique_ptr<RunningChecksum> (*start)(const Array& options);
};

extern const Checksum kCrc32Bzip2, kCrc32Castagnoli, kJenkins, kMurmur3a, kMurmur3c, kMurmur3f;
extern const Checksum kAdler32, kCrc32, kFnv132, kFnv1a32, kFnv164, kFnv1a64, kXxh32, kXxh64, kXxh3, kXxh128;

uint32_t crc32_of(std::string_view data);

} // namespace calf
