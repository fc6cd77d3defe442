#include "library/mbstring/detection.h"

#include <algorithm>

#include "library/mbstring/plain_text.h"
#include "library/standard/strings/text.h"
#include "library/text/surrogates.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/missing.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

struct CodepointRange {
    char16_t first;
    char16_t last;
};

// What PHP takes for everyday characters, apart from Han and Hangul. In order.
constexpr CodepointRange kEverydayRanges[] = {
    {0x9, 0xA},       {0xD, 0xD},       {0x20, 0x7E},     {0xA1, 0xAC},     {0xAE, 0xFF},
    {0x101, 0x101},   {0x104, 0x107},   {0x10C, 0x10F},   {0x113, 0x113},   {0x118, 0x11B},
    {0x11F, 0x11F},   {0x12B, 0x12B},   {0x130, 0x131},   {0x141, 0x144},   {0x147, 0x148},
    {0x14D, 0x14D},   {0x150, 0x151},   {0x158, 0x15B},   {0x15F, 0x161},   {0x164, 0x165},
    {0x16B, 0x16B},   {0x16E, 0x171},   {0x179, 0x17E},   {0x300, 0x30A},   {0x370, 0x4FF},
    {0x591, 0x6FF},   {0x900, 0x97F},   {0xE01, 0xE58},   {0x1100, 0x11FF}, {0x200B, 0x200B},
    {0x2010, 0x2016}, {0x2018, 0x2022}, {0x2026, 0x2026}, {0x202F, 0x202F}, {0x2032, 0x2034},
    {0x203E, 0x203E}, {0x2080, 0x2089}, {0x20AC, 0x20AC}, {0x20B9, 0x20B9}, {0x2150, 0x216F},
    {0x2190, 0x21FF}, {0x2212, 0x2212}, {0x2500, 0x2500}, {0x3000, 0x301F}, {0x3041, 0x30FF},
    {0x3131, 0x318E}, {0x3300, 0x33FF}, {0xFE10, 0xFE19}, {0xFF01, 0xFF9F}, {0xFFE5, 0xFFE5},
};

// The national standards put the characters that are in common use first.
bool is_in_first_level(char32_t codepoint, std::string_view encoding, unsigned last_lead) {
    StringBuilder out;
    return Encoding::find(encoding)->try_append(out, codepoint) && out.size() == 2 &&
           byte_of(out.view()[0]) <= last_lead;
}

bool is_everyday(char32_t codepoint) {
    const bool is_han = codepoint >= 0x4E00 && codepoint <= 0x9FFF;
    const bool is_hangul = codepoint >= 0xAC00 && codepoint <= 0xD7A3;
    if (is_hangul) return is_in_first_level(codepoint, "EUC-KR", 0xC8);
    if (is_han) {
        return is_in_first_level(codepoint, "EUC-JP", 0xCF) || is_in_first_level(codepoint, "EUC-CN", 0xD7) ||
               is_in_first_level(codepoint, "BIG-5", 0xC6);
    }
    const auto* range = std::partition_point(std::begin(kEverydayRanges), std::end(kEverydayRanges),
                                             [=](CodepointRange other) { return other.last < codepoint; });
    return range != std::end(kEverydayRanges) && range->first <= codepoint;
}

// How unlikely it is that a text holds this.
uint64_t oddness_of(char32_t codepoint) {
    if (codepoint == kInvalidCodepoint) return 1000;
    if (codepoint >= kSecondPlane) return 40;
    if (codepoint >= '!' && codepoint <= '/') return 6;
    return is_everyday(codepoint) ? 1 : 30;
}

uint64_t oddness_of(const String& text, const Encoding& encoding) {
    const PlainText plain(text, encoding);
    std::string_view rest = *plain.bytes;
    if (!rest.empty() && plain.encoding.decode(rest).codepoint == U'\uFEFF')
        rest.remove_prefix(plain.encoding.decode(rest).size);
    uint64_t oddness = 0;
    plain.encoding.for_each_character(rest, [&](char32_t codepoint) { oddness += oddness_of(codepoint); });
    return oddness;
}

bool is_character_set(const Encoding* encoding) {
    return !encoding->is_for_transfer() && encoding->name != "7bit" && encoding->name != "8bit";
}

void add_named(Encodings& encodings, std::string_view name, uint32_t argument) {
    if (equals_ignoring_case(name, "auto")) {
        encodings.insert(encodings.end(), {&Encoding::ascii(), &Encoding::utf8()});
        return;
    }
    const Encoding* encoding = Encoding::find(name);
    if (!encoding) {
        note_missing(Missing::Encoding, name);
        throw_argument_value_error(argument, "contains invalid encoding \"{}\"", name);
    }
    encodings.push_back(encoding);
}

} // namespace

Encodings parse_encodings(const Value& names, uint32_t number) {
    Encodings encodings;
    if (names.is_array()) {
        for (const Array::Entry& entry : names.as_array()) {
            add_named(encodings, *to_string(entry.value), number);
        }
    } else if (std::string_view list = names.as_string(); !list.empty()) {
        if (list.size() > 2 && list.starts_with('"') && list.ends_with('"'))
            list = list.substr(1, list.size() - 2);
        for (size_t at = 0, end = 0; at <= list.size(); at = end + 1) {
            end = std::min(list.find(',', at), list.size());
            add_named(encodings, without_ends(list.substr(at, end - at), " \t"), number);
        }
    }
    if (encodings.empty()) throw_argument_value_error(number, "must specify at least one encoding");
    return encodings;
}

const Encoding* detect_encoding(std::span<const StringRef> texts, const Encodings& candidates,
                                bool is_strict) {
    Encodings sets;
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(sets), is_character_set);
    // Each candidate is a little less likely than the one before, unless they are simply all that there are.
    const double step =
        candidates.size() == Encoding::all().size() ? 0 : 0.3 / static_cast<double>(sets.size());
    const Encoding* best = nullptr;
    uint64_t least_oddness = UINT64_MAX;
    for (size_t rank = 0; rank < sets.size(); ++rank) {
        const auto is_valid = [&](const StringRef& text) { return PlainText(*text, *sets[rank]).is_valid(); };
        if (is_strict && !std::all_of(texts.begin(), texts.end(), is_valid)) continue;
        if (!best && rank + 1 == sets.size()) return sets[rank];
        uint64_t oddness = 0;
        for (const StringRef& text : texts) {
            oddness += oddness_of(*text, *sets[rank]);
        }
        const auto weight = static_cast<float>(1 + step * static_cast<double>(rank));
        oddness = static_cast<uint64_t>(static_cast<double>(oddness) * weight);
        if (oddness < least_oddness) best = sets[rank];
        least_oddness = std::min(least_oddness, oddness);
    }
    return best;
}

} // namespace calf
