#include "library/mbstring/plain_text.h"

#include <algorithm>

#include "library/mbstring/transfer_encodings.h"
#include "library/standard/strings/encoding.h"
#include "library/text/converter.h"
#include "runtime/values/string_builder.h"
#include "runtime/values/utf8_index.h"

namespace calf {
namespace {

const Encoding& in_byte_order(const Encoding& marked, std::endian order) {
    const std::span<const Encoding> all = Encoding::all();
    return *std::find_if(all.begin(), all.end(), [&](const Encoding& other) {
        return other.is_stateless() && other.unit_size == marked.unit_size &&
               other.last_codepoint == marked.last_codepoint && other.order == order;
    });
}

// Drops the mark, and gives the rest in big-endian order.
StringRef unpack_marked(const String& text, const Encoding& encoding) {
    constexpr char32_t kByteOrderMark = 0xFEFF;
    const auto has_mark = [&](std::endian order) {
        return !text.is_empty() && in_byte_order(encoding, order).decode(text).codepoint == kByteOrderMark;
    };
    if (has_mark(std::endian::big)) return text.slice(text.view().substr(encoding.unit_size));
    if (!has_mark(std::endian::little)) return text;
    StringRef swapped = String::make(text.view().substr(encoding.unit_size));
    char* bytes = String::separate(swapped);
    for (size_t at = 0; at + encoding.unit_size <= swapped->size(); at += encoding.unit_size) {
        std::reverse(bytes + at, bytes + at + encoding.unit_size);
    }
    return swapped;
}

StringRef unpack_shifting(std::string_view text, const Encoding& encoding) {
    Converter converter = Converter::require(encoding.system_name(), Encoding::ucs4().name);
    StringBuilder out;
    while (!text.empty()) {
        const Converter::Outcome outcome = converter.convert(text, out);
        if (outcome == Converter::Outcome::Done) break;
        Encoding::ucs4().append_unit(out, kInvalidCodepoint);
        if (outcome == Converter::Outcome::Incomplete || text.empty()) break;
        text.remove_prefix(1);
    }
    converter.finish(out);
    return out.take();
}

StringRef pack_shifting(std::string_view plain, const Encoding& encoding) {
    Converter converter = Converter::require(Converter::kCodepoints, encoding.system_name());
    StringBuilder out;
    const auto try_append = [&](char32_t codepoint) {
        std::string_view input(reinterpret_cast<const char*>(&codepoint), sizeof codepoint);
        return codepoint <= kMaxCodepoint && converter.convert(input, out) == Converter::Outcome::Done;
    };
    Encoding::ucs4().for_each_character(plain, [&](char32_t codepoint) {
        if (try_append(codepoint)) return;
        for (char32_t substitute : multibyte_settings().substitute_for(codepoint)) {
            if (!try_append(substitute)) try_append('?');
        }
    });
    converter.finish(out);
    return out.take();
}

// These wrap bytes, whatever encoding those are in.
bool wraps_bytes(const Encoding& encoding) {
    return encoding.form >= Encoding::Form::Base64;
}

} // namespace

const Encoding& working_encoding(const Encoding& encoding) {
    if (encoding.is_stateless()) return encoding;
    if (encoding.form == Encoding::Form::Marked) return in_byte_order(encoding, std::endian::big);
    return wraps_bytes(encoding) ? Encoding::bytes() : Encoding::ucs4();
}

StringRef pack_text(StringRef plain, const Encoding& encoding) {
    switch (encoding.form) {
    case Encoding::Form::Shifting:
        return pack_shifting(*plain, encoding);
    case Encoding::Form::HtmlEntities:
        return pack_html_entities(*plain);
    case Encoding::Form::Base64:
        return pack_base64_lines(*plain);
    case Encoding::Form::QuotedPrintable:
        return pack_quoted_lines(*plain);
    case Encoding::Form::Uuencode:
        return pack_uuencoded_file(*plain);
    default:
        return plain;
    }
}

StringRef PlainText::unpack(const String& text, const Encoding& original) {
    switch (original.form) {
    case Encoding::Form::Marked:
        return unpack_marked(text, original);
    case Encoding::Form::Shifting:
        return unpack_shifting(text, original);
    case Encoding::Form::HtmlEntities:
        return unpack_html_entities(text);
    case Encoding::Form::Base64:
        return decode_base64(text, false);
    case Encoding::Form::QuotedPrintable:
        return decode_quoted_printable(text);
    default:
        return unpack_uuencoded_file(text);
    }
}

bool PlainText::is_valid() const {
    return encoding.is_utf8() ? Utf8Index(*bytes).is_valid()
                              : encoding.valid_prefix_size(*bytes) == bytes->size();
}

HeapVector<char32_t> PlainText::codepoints() const {
    HeapVector<char32_t> all;
    encoding.for_each_character(*bytes, [&all](char32_t codepoint) { all.push_back(codepoint); });
    return all;
}

StringRef encode_codepoints(std::span<const char32_t> codepoints, const Encoding& encoding) {
    const Encoding& working = working_encoding(encoding);
    StringBuilder out(codepoints.size());
    for (char32_t codepoint : codepoints) {
        working.append(out, codepoint);
    }
    return pack_text(out.take(), encoding);
}

StringRef convert_encoding(const String& text, const Encoding& from, const Encoding& to) {
    if (wraps_bytes(to)) return pack_text(text, to);
    if (to.extends_ascii() && from.is_plain(text)) return text;
    const PlainText plain(text, from);
    if (wraps_bytes(from)) return plain.bytes;
    const Encoding& working = working_encoding(to);
    if (&plain.encoding == &working && plain.is_valid()) return pack_text(plain.bytes, to);
    StringBuilder out(text.size());
    plain.encoding.for_each_part(
        *plain.bytes, plain.encoding.extends_ascii() && working.extends_ascii(),
        [&out](std::string_view run) { out << run; },
        [&](char32_t codepoint) { working.append(out, codepoint); });
    return pack_text(out.take(), to);
}

} // namespace calf
