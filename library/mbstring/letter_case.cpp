#include "library/mbstring/letter_case.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "library/mbstring/plain_text.h"
#include "library/standard/strings/blocks.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// utf8proc has the simple mappings and full case folding. Unicode's other full mappings follow from those.
namespace calf {
namespace {

using Codepoint = utf8proc_int32_t;

constexpr Codepoint kSharpS = 0xDF;
constexpr Codepoint kDottedCapitalI = 0x130;
constexpr Codepoint kIotaSubscript = 0x345;
constexpr Codepoint kCapitalSigma = 0x3A3;
constexpr Codepoint kSmallIota = 0x3B9;
constexpr Codepoint kFinalSigma = 0x3C2;

struct Mapped {
    std::array<Codepoint, 3> codepoints;
    size_t size = 1;
};

Mapped fold_fully(Codepoint codepoint) {
    Mapped folded{};
    folded.size = utf8proc_decompose_char(codepoint, folded.codepoints.data(), folded.codepoints.size(),
                                          UTF8PROC_CASEFOLD, nullptr);
    return folded;
}

Codepoint map_simply(Codepoint codepoint, LetterCase wanted) {
    // utf8proc gives it a capital, which Unicode does not.
    if (codepoint == kSharpS) return codepoint;
    if (wanted == LetterCase::Upper) return utf8proc_toupper(codepoint);
    if (wanted == LetterCase::Title) return utf8proc_totitle(codepoint);
    if (wanted == LetterCase::Lower) return utf8proc_tolower(codepoint);
    const Mapped folded = fold_fully(codepoint);
    if (folded.size == 1) return folded.codepoints[0];
    return codepoint == kDottedCapitalI ? codepoint : utf8proc_tolower(codepoint);
}

// In Unicode's terms, counting modifier letters and symbols such as circled letters.
bool is_cased(Codepoint codepoint) {
    const utf8proc_category_t category = utf8proc_category(codepoint);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LT) return true;
    const bool is_ordinal_indicator = codepoint == U'ª' || codepoint == U'º';
    return is_ordinal_indicator || utf8proc_toupper(codepoint) != utf8proc_tolower(codepoint);
}

// Marks, and the punctuation that can stand inside a word.
bool is_case_ignorable(Codepoint codepoint) {
    constexpr std::u32string_view kInsideWords =
        U"'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";
    switch (utf8proc_category(codepoint)) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_SK:
        return true;
    default:
        return utf8proc_category(codepoint) >= UTF8PROC_CATEGORY_PI &&
               kInsideWords.find(codepoint) != kNotFound;
    }
}

// Capitalizes the first letter of a folded ligature.
Mapped to_title(Mapped folded) {
    const auto end = folded.codepoints.begin() + folded.size;
    const auto letter = std::find_if_not(folded.codepoints.begin(), end, is_case_ignorable);
    *letter = utf8proc_totitle(*letter);
    std::replace(letter + 1, end, kSmallIota, kIotaSubscript);
    return folded;
}

Mapped map_fully(Codepoint codepoint, LetterCase wanted) {
    if (wanted == LetterCase::Folded || (wanted == LetterCase::Lower && codepoint == kDottedCapitalI))
        return fold_fully(codepoint);
    const Codepoint simple = map_simply(codepoint, wanted);
    if (wanted == LetterCase::Lower) return {{simple}};
    const utf8proc_category_t category = utf8proc_category(simple);
    if (category != UTF8PROC_CATEGORY_LL && category != UTF8PROC_CATEGORY_LT) return {{simple}};
    Mapped folded = fold_fully(codepoint);
    if (folded.size == 1) return {{simple}};
    if (wanted == LetterCase::Title)
        return category == UTF8PROC_CATEGORY_LT ? Mapped{{simple}} : to_title(folded);
    std::transform(folded.codepoints.begin(), folded.codepoints.end(), folded.codepoints.begin(),
                   utf8proc_toupper);
    return folded;
}

// The capitals with a dot and without, and then the small ones.
constexpr std::u32string_view kTurkishIs = U"İIiı";

// Turkish keeps the dot, or its absence, in either case.
char32_t map_turkish_i(char32_t letter, LetterCase wanted) {
    const bool is_capital = wanted == LetterCase::Upper || wanted == LetterCase::Title;
    return kTurkishIs[kTurkishIs.find(letter) % 2 + (is_capital ? 0 : 2)];
}

// Whether the first character that is not ignorable is cased.
bool starts_cased(std::string_view text, const Encoding& encoding) {
    while (!text.empty()) {
        const DecodedCharacter character = encoding.decode(text);
        if (!character.is_valid()) return false;
        const auto codepoint = static_cast<Codepoint>(character.codepoint);
        if (!is_case_ignorable(codepoint)) return is_cased(codepoint);
        text.remove_prefix(character.size);
    }
    return false;
}

// Tells of each capital sigma in turn whether it ends a word. Text without one is never walked.
class FinalSigmas {
public:
    FinalSigmas(std::string_view text, const Encoding& encoding) : rest_(text), encoding_(encoding) {}

    bool is_next_final() {
        while (true) {
            const DecodedCharacter character = encoding_.decode(rest_);
            rest_.remove_prefix(character.size);
            const Codepoint codepoint =
                character.is_valid() ? static_cast<Codepoint>(character.codepoint) : 0;
            if (is_case_ignorable(codepoint)) continue;
            const bool follows_cased = std::exchange(is_after_cased_, is_cased(codepoint));
            if (codepoint == kCapitalSigma) return follows_cased && !starts_cased(rest_, encoding_);
        }
    }

private:
    std::string_view rest_;
    const Encoding& encoding_;
    bool is_after_cased_ = false;
};

} // namespace

StringRef convert_case(const String& text, const Encoding& encoding, LetterCase wanted, CaseMapping mapping) {
    if (!encoding.is_stateless()) {
        const PlainText plain(text, encoding);
        return plain.pack(convert_case(*plain.bytes, plain.encoding, wanted, mapping));
    }
    const bool is_turkish = encoding.name == "ISO-8859-9";
    const RangeShift& ascii_shift = wanted == LetterCase::Upper ? kToUppercase : kToLowercase;
    if (wanted != LetterCase::Title && !is_turkish && encoding.is_plain(text)) return ascii_shift.apply(text);
    StringBuilder out(text.size());
    bool is_inside_word = false;
    FinalSigmas sigmas(text, encoding);
    // In UTF-8 no other character has an ASCII byte, so all of those can be changed first.
    const bool has_runs = encoding.is_utf8() && wanted != LetterCase::Title;
    const StringRef source = has_runs ? ascii_shift.apply(text) : StringRef(text);
    const auto copy_run = [&out](std::string_view run) { out << run; };
    encoding.for_each_part(*source, has_runs, copy_run, [&](char32_t character) {
        if (character > kMaxCodepoint) return encoding.append(out, character);
        if (is_turkish && kTurkishIs.find(character) != kNotFound) {
            const bool stays_in_word = std::exchange(is_inside_word, wanted == LetterCase::Title);
            return encoding.append(out, map_turkish_i(character, stays_in_word ? LetterCase::Lower : wanted));
        }
        if (character < 0x80 && wanted != LetterCase::Title)
            return encoding.append(out, ascii_shift(static_cast<char>(character)));
        if (character < 0x80 && is_alpha(static_cast<char>(character))) {
            const RangeShift& shift = std::exchange(is_inside_word, true) ? kToLowercase : kToUppercase;
            return encoding.append(out, shift(static_cast<char>(character)));
        }
        const auto codepoint = static_cast<Codepoint>(character);
        const LetterCase target = is_inside_word ? LetterCase::Lower : wanted;
        Mapped mapped = mapping == CaseMapping::Full ? map_fully(codepoint, target)
                                                     : Mapped{{map_simply(codepoint, target)}};
        const bool ends_word =
            codepoint == kCapitalSigma && mapping == CaseMapping::Full && sigmas.is_next_final();
        if (ends_word && target == LetterCase::Lower) mapped = {{kFinalSigma}};
        for (size_t index = 0; index < mapped.size; ++index) {
            encoding.append(out, mapped.codepoints[index]);
        }
        if (wanted == LetterCase::Title && !is_case_ignorable(codepoint))
            is_inside_word = is_cased(codepoint);
    });
    return out.take();
}

} // namespace calf
