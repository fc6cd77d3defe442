#pragma once

#include <string_view>

#include "runtime/values/string.h"
#include "runtime/values/text_facts.h"

namespace calf {

// Checks and counts a string's UTF-8. A long string remembers the answers, so a question costs only the
// distance from an earlier one. Characters are counted by their first bytes, as mbstring does, valid or not.
class Utf8Index {
public:
    explicit Utf8Index(const String& text);
    Utf8Index(const Utf8Index&) = delete;

    bool is_valid() { return is_valid_before(text_.size()); }
    // Whether every character that starts before `offset` is valid.
    bool is_valid_before(size_t offset);

    size_t character_count() { return characters_before(text_.size()); }
    // How many characters start before `offset`.
    size_t characters_before(size_t offset) { return seek(offset, &TextPosition::bytes).characters; }
    // Where a character starts, or the size of the text if it has too few.
    size_t offset_of(size_t character) { return seek(character, &TextPosition::characters).bytes; }

    // What is known of a part of the text, or of the text with `prefix` before it.
    TextFacts facts_of_part(std::string_view part);
    TextFacts facts_with_prefix(std::string_view prefix) const;

private:
    using Unit = uint32_t TextPosition::*;

    // The first position at or after `target`, or the end.
    TextPosition seek(size_t target, Unit unit);
    TextPosition nearest_known_position(size_t target, Unit unit);
    void remember(TextPosition position);

    std::string_view text_;
    TextFacts unkept_facts_; // Of a short string.
    TextFacts& facts_;
};

} // namespace calf
