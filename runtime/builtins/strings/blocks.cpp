#include "runtime/builtins/strings/blocks.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace calf {

// Here and below, the last block may overlap the one before it.
bool RangeShift::changes(std::string_view text) const {
    if (text.size() < sizeof(Block)) {
        return std::any_of(text.begin(), text.end(), [this](char byte) { return (*this)(byte) != byte; });
    }
    for (size_t at = 0; at < text.size(); at += sizeof(Block)) {
        const Block block = load_block(text.data() + std::min(at, text.size() - sizeof(Block)));
        if (!is_zero((*this)(block) ^ block)) return true;
    }
    return false;
}

void RangeShift::write(std::string_view text, char* out) const {
    const RangeShift map = *this; // A copy, which the stores cannot be taken to change.
    if (text.size() < sizeof(Block)) {
        std::transform(text.begin(), text.end(), out, map);
        return;
    }
    const size_t last = text.size() - sizeof(Block);
    const Block last_block = map(load_block(text.data() + last));
    for (size_t at = 0; at < last; at += sizeof(Block)) {
        store_block(out + at, map(load_block(text.data() + at)));
    }
    store_block(out + last, last_block);
}

StringRef RangeShift::apply(StringRef text) const {
    const std::string_view input = *text;
    if (!changes(input)) return text;
    StringRef result = text->is_shared() ? String::uninitialized(input.size()) : std::move(text);
    write(input, result->mutable_data());
    return result;
}

size_t count_byte(std::string_view text, char byte) {
    size_t count = 0;
    while (text.size() >= sizeof(Block)) {
        Block counts = {};
        for (size_t left = std::min<size_t>(text.size() / sizeof(Block), UCHAR_MAX); left > 0; --left) {
            counts -= Block(load_block(text.data()) == static_cast<unsigned char>(byte));
            text.remove_prefix(sizeof(Block));
        }
        for (size_t lane = 0; lane < sizeof(Block); ++lane) {
            count += counts[lane];
        }
    }
    return count + std::count(text.begin(), text.end(), byte);
}

} // namespace calf
