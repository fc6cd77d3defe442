#include "runtime/values/utf8_index.h"

#include <algorithm>

#include "runtime/values/ascii.h"
#include "runtime/values/string_view.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace {

// A cursor this near is taken to belong to the same walk.
constexpr size_t kLongestCursorStep = 256;

size_t gap_between(size_t left, size_t right) {
    return left < right ? right - left : left - right;
}

// Goes on from `at` over valid characters that start before `limit`.
size_t skip_valid_utf8(std::string_view text, size_t at, size_t limit) {
    while (at < limit) {
        const size_t size = is_ascii(text[at]) ? ascii_prefix_size(text.substr(at, limit - at))
                                               : valid_utf8_size(text.substr(at));
        if (size == 0) break;
        at += size;
    }
    return at;
}

TextFacts& facts_kept_by(const String& text, TextFacts& otherwise) {
    return StringNotes::are_kept_by(text) ? StringNotes::of(text).facts : otherwise;
}

} // namespace

Utf8Index::Utf8Index(const String& text) : text_(text), facts_(facts_kept_by(text, unkept_facts_)) {}

bool Utf8Index::is_valid_before(size_t offset) {
    facts_.valid_size = static_cast<uint32_t>(skip_valid_utf8(text_, facts_.valid_size, offset));
    return facts_.valid_size >= offset;
}

TextPosition Utf8Index::nearest_known_position(size_t target, Unit unit) {
    TextPosition nearest;
    for (const TextPosition known : {facts_.counted, facts_.cursors[0], facts_.cursors[1]}) {
        if (gap_between(known.*unit, target) >= gap_between(nearest.*unit, target)) continue;
        // Only valid text can be walked backwards.
        if (known.*unit <= target || is_valid_before(known.bytes)) nearest = known;
    }
    return nearest;
}

TextPosition Utf8Index::seek(size_t target, Unit unit) {
    if (facts_.counted.bytes == facts_.counted.characters && target <= facts_.counted.bytes)
        return {static_cast<uint32_t>(target), static_cast<uint32_t>(target)};

    const TextPosition start = nearest_known_position(target, unit);
    size_t bytes = start.bytes;
    size_t characters = start.characters;
    const size_t byte_limit = unit == &TextPosition::bytes ? std::min(target, text_.size()) : text_.size();
    const size_t character_limit = unit == &TextPosition::characters ? target : SIZE_MAX;
    while (bytes > byte_limit || characters > character_limit) {
        characters -= is_continuation_byte(text_[--bytes]) ? 0 : 1;
    }
    while (bytes < start.bytes && is_continuation_byte(text_[bytes])) {
        ++bytes;
    }

    const size_t plain = bytes < byte_limit
                             ? ascii_prefix_size(text_.substr(
                                   bytes, std::min(byte_limit - bytes, character_limit - characters)))
                             : 0;
    bytes += plain;
    characters += plain;
    size_t step = 0;
    for (; bytes < byte_limit && characters < character_limit; ++characters) {
        step = utf8_size_from_lead(text_[bytes]);
        bytes += step;
    }

    const TextPosition found{static_cast<uint32_t>(std::min(bytes, text_.size())),
                             static_cast<uint32_t>(characters)};
    // Appending may complete a last character that is cut short.
    remember(bytes > text_.size() ? TextPosition{static_cast<uint32_t>(bytes - step), found.characters - 1}
                                  : found);
    return found;
}

void Utf8Index::remember(TextPosition position) {
    if (position.bytes >= facts_.counted.bytes) {
        facts_.counted = position;
        return;
    }
    auto& [latest, earlier] = facts_.cursors;
    if (gap_between(latest.bytes, position.bytes) > kLongestCursorStep) earlier = latest;
    latest = position;
}

TextFacts Utf8Index::facts_of_part(std::string_view part) {
    const size_t start = part.data() - text_.data();
    const size_t end = start + part.size();
    TextFacts facts;
    // After a larger cut, counting afresh costs a bounded multiple of what was cut.
    const bool is_small_cut = text_.size() - part.size() <= text_.size() / 16;
    if (is_small_cut && facts_.counted.bytes > start &&
        (facts_.counted.bytes <= end || is_valid_before(facts_.counted.bytes))) {
        constexpr size_t kLongestCharacter = 4;
        const TextPosition first = seek(start, &TextPosition::bytes);
        const TextPosition last =
            facts_.counted.bytes <= end
                ? facts_.counted
                : seek(end - std::min(end, kLongestCharacter - 1), &TextPosition::bytes);
        if (first.bytes == start && start <= last.bytes && last.bytes <= end)
            facts.counted = {last.bytes - first.bytes, last.characters - first.characters};
    }
    if (facts_.valid_size > start && !is_continuation_byte(text_[start])) {
        size_t valid_end = std::min<size_t>(facts_.valid_size, end);
        while (valid_end < facts_.valid_size && is_continuation_byte(text_[valid_end])) {
            --valid_end;
        }
        facts.valid_size = static_cast<uint32_t>(valid_end - start);
    }
    return facts;
}

TextFacts Utf8Index::facts_with_prefix(std::string_view prefix) const {
    const bool knows_nothing = facts_.valid_size == 0 && facts_.counted.bytes == 0;
    if (knows_nothing || skip_valid_utf8(prefix, 0, prefix.size()) < prefix.size()) return {};
    const auto bytes = static_cast<uint32_t>(prefix.size());
    const auto continuations =
        static_cast<uint32_t>(std::count_if(prefix.begin(), prefix.end(), is_continuation_byte));
    TextFacts facts;
    facts.valid_size = facts_.valid_size + bytes;
    facts.counted = {facts_.counted.bytes + bytes, facts_.counted.characters + bytes - continuations};
    return facts;
}

} // namespace calf
