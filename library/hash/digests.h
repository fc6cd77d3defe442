#pragma once

#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>

#include <cstdint>
#include <string_view>

#include "runtime/values/array.h"

namespace calf {

// A cryptographic hash, or its HMAC, over data that comes in pieces.
class Digest {
public:
    explicit Digest(const nettle_hash& hash);
    Digest(const nettle_hash& hash, std::string_view hmac_key);

    Digest& update(std::string_view data);
    // The raw bytes.
    StringRef finish();

    // PBKDF2 with this HMAC, whose key is the password.
    StringRef derive_key(std::string_view salt, uint32_t iterations, size_t size);

    bool is_hmac() const { return is_hmac_; }
    // For serialize(). Null if this hash cannot be saved.
    ArrayRef save();
    // Gives 0, or PHP's code for what is wrong with the data.
    int restore(const Array& saved);

private:
    // Room for the state of any hash that calf offers.
    union State {
        sha3_224_ctx sha3;
        sha512_ctx sha512;
    };

    void finish_into(uint8_t* out, size_t size);

    const nettle_hash* hash_;
    bool is_hmac_;
    State state_;
    State inner_;
    State outer_;
};

} // namespace calf
