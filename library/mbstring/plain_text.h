#pragma once

#include "library/mbstring/encoding.h"
#include "runtime/values/heap_vector.h"

namespace calf {

// The stateless encoding in which text of `encoding` is worked on. Most are their own.
const Encoding& working_encoding(const Encoding& encoding);

// From the working encoding of `encoding` to `encoding` itself.
StringRef pack_text(StringRef plain, const Encoding& encoding);

// A text whose characters can be read and written one by one, whatever encoding it came in.
class PlainText {
public:
    PlainText(const String& text, const Encoding& original)
        : bytes(original.is_stateless() ? StringRef(text) : unpack(text, original)),
          encoding(original.is_stateless() ? original : working_encoding(original)),
          original_(original) {}

    // Another text in the working encoding, in the one that this came in.
    StringRef pack(StringRef plain) const {
        return original_.is_stateless() ? std::move(plain) : pack_text(std::move(plain), original_);
    }

    bool is_valid() const;
    HeapVector<char32_t> codepoints() const;

    const StringRef bytes;
    const Encoding& encoding;

private:
    static StringRef unpack(const String& text, const Encoding& original);

    const Encoding& original_;
};

StringRef encode_codepoints(std::span<const char32_t> codepoints, const Encoding& encoding);
StringRef convert_encoding(const String& text, const Encoding& from, const Encoding& to);

} // namespace calf
