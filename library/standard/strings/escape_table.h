#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/values/string.h"

namespace calf {

// What each byte is written as: itself, or up to seven bytes. Applying it takes no branch per byte.
class EscapeTable {
public:
    constexpr EscapeTable() {
        for (size_t byte = 0; byte < entries_.size(); ++byte) {
            entries_[byte] = {{static_cast<char>(byte)}, 1};
        }
    }

    constexpr EscapeTable& set(char byte, std::string_view text) {
        Entry& entry = entries_[static_cast<unsigned char>(byte)];
        std::copy(text.begin(), text.end(), entry.bytes);
        entry.size = static_cast<uint8_t>(text.size());
        return *this;
    }

    // `text` itself if no byte of it grows, so a change that keeps the size needs another way.
    StringRef apply(const String& text) const;

private:
    struct Entry {
        char bytes[7];
        uint8_t size;
    };

    std::array<Entry, 256> entries_{};
};

} // namespace calf
