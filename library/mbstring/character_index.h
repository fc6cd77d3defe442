#pragma once

#include <string_view>

#include "library/mbstring/encoding.h"
#include "runtime/values/utf8_index.h"

namespace calf {

// Finds a string's characters by number. In UTF-8 it goes on from where the last search stopped.
class CharacterIndex {
public:
    CharacterIndex(const String& text, const Encoding& encoding)
        : text_(text), encoding_(encoding), utf8_(text) {}

    size_t count() {
        if (has_fixed_size()) return text_.size() / encoding_.unit_size;
        // A short string remembers nothing, so one pass over it is better than two.
        if (!encoding_.is_utf8() || !text_.is_long()) return encoding_.count_decoded(text_);
        return utf8_.is_valid() ? utf8_.character_count() : encoding_.count_decoded(text_);
    }
    // Where a character starts, or the size of the text if it has too few.
    size_t offset_of(size_t character) {
        return encoding_.is_utf8() ? utf8_.offset_of(character)
                                   : encoding_.first_characters(text_, character).size();
    }
    // The characters from `first` up to `end`, or as many of them as there are.
    std::string_view between(size_t first, size_t end) {
        const size_t start = offset_of(first);
        return text_.view().substr(start, end > first ? offset_of(end) - start : 0);
    }
    // The same as a string. Where sizes vary, what is not valid gets substitutes.
    StringRef part(size_t first, size_t end = SIZE_MAX) {
        const std::string_view bytes =
            end == SIZE_MAX ? text_.view().substr(offset_of(first)) : between(first, end);
        const size_t last = bytes.data() + bytes.size() - text_.data();
        if (has_fixed_size() || (encoding_.is_utf8() && utf8_.is_valid_before(last)))
            return text_.slice(bytes);
        return encoding_.decoded_part(text_, first, end);
    }

private:
    bool has_fixed_size() const {
        const bool is_utf16 = encoding_.unit_size == 2 && encoding_.last_codepoint == kMaxCodepoint;
        return !encoding_.is_utf8() && !is_utf16 && encoding_.form != Encoding::Form::Multibyte;
    }

    const String& text_;
    const Encoding& encoding_;
    Utf8Index utf8_;
};

} // namespace calf
