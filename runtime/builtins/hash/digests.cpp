#include "runtime/builtins/hash/digests.h"

#include <nettle/hmac.h>
#include <nettle/macros.h>
#include <nettle/memxor.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "runtime/builtins/hash/algorithms.h"
#include "runtime/execution/interrupts.h"

namespace calf {
namespace {

uint8_t* writable_bytes(const StringRef& text) {
    return reinterpret_cast<uint8_t*>(text->mutable_data());
}

} // namespace

Digest::Digest(const nettle_hash& hash) : hash_(&hash), is_hmac_(false) {
    assert(hash.context_size <= sizeof(State));
    hash.init(&state_);
}

Digest::Digest(const nettle_hash& hash, std::string_view hmac_key) : hash_(&hash), is_hmac_(true) {
    hmac_set_key(&outer_, &inner_, &state_, hash_, hmac_key.size(), bytes_of(hmac_key));
}

Digest& Digest::update(std::string_view data) {
    hash_->update(&state_, data.size(), bytes_of(data));
    return *this;
}

void Digest::finish_into(uint8_t* out) {
    if (is_hmac_) {
        hmac_digest(&outer_, &inner_, &state_, hash_, hash_->digest_size, out);
    } else {
        hash_->digest(&state_, hash_->digest_size, out);
    }
}

StringRef Digest::finish() {
    StringRef digest = String::uninitialized(hash_->digest_size);
    finish_into(writable_bytes(digest));
    return digest;
}

// Nettle has this too, but only as one call that nothing can interrupt.
StringRef Digest::derive_key(std::string_view salt, uint64_t iterations, size_t size) {
    const size_t block_size = hash_->digest_size;
    std::array<uint8_t, SHA512_DIGEST_SIZE> round{};
    StringRef key = String::uninitialized(size);
    uint8_t* out = writable_bytes(key);
    std::fill_n(out, size, 0);
    for (size_t at = 0; at < size; at += block_size) {
        std::array<uint8_t, sizeof(uint32_t)> block_number{};
        WRITE_UINT32(block_number.data(), at / block_size + 1);
        update(salt);
        std::span<const uint8_t> input = block_number;
        for (uint64_t count = 0; count < iterations; ++count) {
            check_interrupt();
            hash_->update(&state_, input.size(), input.data());
            finish_into(round.data());
            memxor(out + at, round.data(), std::min(block_size, size - at));
            input = {round.data(), block_size};
        }
    }
    return key;
}

} // namespace calf
