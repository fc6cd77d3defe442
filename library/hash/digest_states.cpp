// The states of MD4, MD5, SHA-1, SHA-2 and RIPEMD-160, as PHP serializes them: 32-bit words and the open
// block.
#include <nettle/md4.h>
#include <nettle/md5.h>
#include <nettle/ripemd160.h>
#include <nettle/sha1.h>

#include <algorithm>
#include <span>

#include "library/hash/digests.h"

namespace calf {
namespace {

// The parts that Nettle's contexts of these hashes have in common.
struct BlockState {
    template <typename Context>
    BlockState(Context& context, uint64_t& count)
        : chain(std::as_writable_bytes(std::span(context.state))),
          block(context.block),
          block_count(&count),
          filled(&context.index) {}

    // Of the words that count the bits, or for MD5 the bytes.
    size_t length_size() const { return block.size() / 8; }

    std::span<std::byte> chain;
    std::span<uint8_t> block;
    uint64_t* block_count;
    unsigned* filled;
};

template <typename Context>
BlockState state_in(void* memory) {
    auto& context = *static_cast<Context*>(memory);
    return {context, context.count};
}

std::optional<BlockState> block_state(const nettle_hash* hash, void* memory) {
    if (hash == &nettle_md4) return state_in<md4_ctx>(memory);
    if (hash == &nettle_md5) return state_in<md5_ctx>(memory);
    if (hash == &nettle_sha1) return state_in<sha1_ctx>(memory);
    if (hash == &nettle_ripemd160) return state_in<ripemd160_ctx>(memory);
    if (hash == &nettle_sha224 || hash == &nettle_sha256) return state_in<sha256_ctx>(memory);
    if (hash->block_size != SHA512_BLOCK_SIZE) return std::nullopt;
    auto& context = *static_cast<sha512_ctx*>(memory);
    return BlockState(context, context.count_low);
}

// PHP's MD5 puts its length first, as a number of bytes that is split at this bit, and ends in unused words.
constexpr int kMd5LowBits = 29;
constexpr size_t kMd5UnusedWords = 16;

} // namespace

ArrayRef Digest::save() {
    const std::optional<BlockState> state = block_state(hash_, &state_);
    if (!state) return nullptr;
    const bool is_md5 = hash_ == &nettle_md5;
    const uint64_t size = *state->block_count * state->block.size() + *state->filled;
    std::vector<int32_t> words(state->chain.size() / sizeof(int32_t));
    std::memcpy(words.data(), state->chain.data(), state->chain.size());
    std::vector<int32_t> length(state->length_size() / sizeof(int32_t));
    length[0] = static_cast<int32_t>(is_md5 ? size % (1 << kMd5LowBits) : size * 8);
    length[1] = static_cast<int32_t>(size >> kMd5LowBits);
    words.insert(is_md5 ? words.begin() : words.end(), length.begin(), length.end());

    ArrayRef saved = Array::make();
    for (const int32_t word : words) {
        saved->append(word);
    }
    std::fill(state->block.begin() + *state->filled, state->block.end(), 0);
    saved->append(std::string_view(reinterpret_cast<const char*>(state->block.data()), state->block.size()));
    for (size_t unused = 0; is_md5 && unused < kMd5UnusedWords; ++unused) {
        saved->append(0);
    }
    return saved;
}

int Digest::restore(const Array& saved) {
    constexpr int kBadField = -1000; // Less the field's offset.
    const std::optional<BlockState> state = block_state(hash_, &state_);
    if (!state) return -1;
    std::vector<uint32_t> words;
    const auto offset = [&words] { return static_cast<int>(words.size() * sizeof(uint32_t)); };
    while (std::cmp_less(offset(), state->chain.size() + state->length_size())) {
        const Value* word = saved.find(words.size());
        if (!word || !word->is_int()) return kBadField - offset();
        words.push_back(static_cast<uint32_t>(word->as_int()));
    }
    const Value* block = saved.find(words.size());
    if (!block || !block->is_string() || block->as_string().size() != state->block.size())
        return kBadField - offset();

    const bool is_md5 = hash_ == &nettle_md5;
    const uint32_t* length = &words[is_md5 ? 0 : state->chain.size() / sizeof(uint32_t)];
    const uint64_t size = (uint64_t{length[1]} << kMd5LowBits) + (is_md5 ? length[0] : length[0] / 8);
    std::memcpy(state->chain.data(), &words[is_md5 ? 2 : 0], state->chain.size());
    std::ranges::copy(block->as_string().view(), state->block.begin());
    *state->block_count = size / state->block.size();
    *state->filled = size % state->block.size();
    return 0;
}

} // namespace calf
