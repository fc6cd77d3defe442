#include "library/hash/digests.h"

#include <nettle/hmac.h>
#include <nettle/pbkdf2.h>

#include <cassert>

#include "library/hash/algorithms.h"
#include "runtime/limits/interrupts.h"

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

void Digest::finish_into(uint8_t* out, size_t size) {
    if (is_hmac_) {
        hmac_digest(&outer_, &inner_, &state_, hash_, size, out);
    } else {
        hash_->digest(&state_, size, out);
    }
}

StringRef Digest::finish() {
    StringRef digest = String::uninitialized(hash_->digest_size);
    finish_into(writable_bytes(digest), digest->size());
    return digest;
}

StringRef Digest::derive_key(std::string_view salt, uint32_t iterations, size_t size) {
    const auto on_data = [](void* self, size_t count, const uint8_t* data) {
        static_cast<Digest*>(self)->update({reinterpret_cast<const char*>(data), count});
    };
    const auto on_finish = [](void* self, size_t count, uint8_t* out) {
        check_interrupt(); // This unwinds through Nettle, which holds only stack memory here.
        static_cast<Digest*>(self)->finish_into(out, count);
    };
    StringRef key = String::uninitialized(size);
    pbkdf2(this, on_data, on_finish, hash_->digest_size, iterations, salt.size(), bytes_of(salt), size,
           writable_bytes(key));
    return key;
}

} // namespace calf
