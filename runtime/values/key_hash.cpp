#include "runtime/values/key_hash.h"

#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runtime/values/string.h"

namespace calf {

KeyHashSecret::KeyHashSecret() {
    std::array<uint64_t, 4> entropy{};
    // Where a sandbox refuses this, the secret is known, and the hash as good as any with no secret.
    [[maybe_unused]] const int status = getentropy(entropy.data(), sizeof entropy);
    for_ints = entropy.front();
    XXH3_generateSecret(for_strings.data(), for_strings.size(), entropy.data(), sizeof entropy);
}

// Early, since a host's own static constructors may make engines.
[[gnu::init_priority(101)]] const KeyHashSecret key_hash_secret;

uint32_t String::hash_of(std::string_view text) {
    const auto& secret = key_hash_secret.for_strings;
    const auto hash =
        static_cast<uint32_t>(XXH3_64bits_withSecret(text.data(), text.size(), secret.data(), secret.size()));
    return hash != 0 ? hash : 1;
}

} // namespace calf
