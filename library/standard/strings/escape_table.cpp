#include "library/standard/strings/escape_table.h"

#include <cstring>

namespace calf {

StringRef EscapeTable::apply(const String& text) const {
    size_t size = 0;
#pragma GCC unroll 4
    for (unsigned char byte : text.view()) {
        size += entries_[byte].size;
    }
    if (size == text.size()) return text;
    // Each entry is stored whole, and the next one overwrites its spare bytes.
    StringRef result = String::uninitialized(size, size + sizeof(Entry));
    char* out = result->mutable_data();
#pragma GCC unroll 4
    for (unsigned char byte : text.view()) {
        std::memcpy(out, &entries_[byte], sizeof(Entry));
        out += entries_[byte].size;
    }
    result->set_size(size);
    return result;
}

} // namespace calf
