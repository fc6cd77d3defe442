#include "library/standard/strings/html.h"

#include <charconv>

#include "library/standard/strings/entities.h"
#include "library/standard/strings/escape_table.h"
#include "library/standard/strings/html_charsets.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"
#include "runtime/values/utf8_index.h"

namespace calf {
namespace {

enum Flag : int64_t {
    kSingleQuotes = 1,
    kDoubleQuotes = 2,
    kIgnoresInvalid = 4,
    kSubstitutesInvalid = 8,
    kSubstitutesDisallowed = 128,
};
enum DocumentType : int64_t { kHtml401 = 0, kXml1 = 16, kXhtml = 32, kHtml5 = 48 };
enum Coverage : int64_t { kSpecialCharacters, kAllEntities };

// A "&name;" or "&#123;" in a text.
struct CharacterReference {
    size_t size = 0; // 0 if it is not valid.
    bool is_numeric = false;
    char32_t first = 0;
    char32_t second = 0;
};

// What the flags of a call ask for.
class Dialect {
public:
    explicit Dialect(int64_t flags) : flags_(flags) {}

    bool has(Flag flag) const { return (flags_ & flag) != 0; }
    DocumentType type() const { return static_cast<DocumentType>(flags_ & kHtml5); }

    EntityTable entities(Coverage coverage) const {
        if (coverage == kSpecialCharacters || type() == kXml1) return xml_entities();
        return type() == kHtml5 ? html5_entities() : html4_entities();
    }

    bool leaves_alone(char32_t codepoint) const {
        return (codepoint == '\'' && !has(kSingleQuotes)) || (codepoint == '"' && !has(kDoubleQuotes));
    }

    const Entity* entity_for(char32_t codepoint, Coverage coverage) const {
        if (leaves_alone(codepoint)) return nullptr;
        const Entity* entity = entities(coverage).find(codepoint);
        return codepoint == '\'' && (!entity || type() == kHtml401) ? &numeric_apostrophe() : entity;
    }

    // Whether a document may hold the character as it is.
    bool allows(char32_t codepoint) const {
        if (codepoint < ' ') {
            return codepoint == '\t' || codepoint == '\n' || codepoint == '\r' ||
                   (codepoint == '\f' && type() == kHtml5);
        }
        if (!is_scalar_value(codepoint)) return false;
        if (type() == kXml1 || type() == kXhtml) return codepoint != 0xFFFE && codepoint != 0xFFFF;
        const bool is_control = codepoint >= 0x7F && codepoint < 0xA0;
        const bool is_noncharacter =
            (codepoint & 0xFFFF) >= 0xFFFE || (codepoint >= 0xFDD0 && codepoint <= 0xFDEF);
        return !is_control && !(is_noncharacter && type() == kHtml5);
    }

    bool allows_by_number(char32_t codepoint) const {
        if (type() == kHtml5) return codepoint != '\r' && (allows(codepoint) || !is_scalar_value(codepoint));
        return type() == kHtml401 || allows(codepoint);
    }

    // `text` starts with "&".
    CharacterReference read_reference(std::string_view text, Coverage coverage) const {
        static constexpr ByteSet kNameBytes = ByteSet::where(is_alphanumeric);
        if (peek_at(text, 1) == '#') return read_numeric_reference(text);
        // Nearly all are these, which every table has.
        if (text.starts_with("&lt;")) return {4, false, '<'};
        if (text.starts_with("&gt;")) return {4, false, '>'};
        if (text.starts_with("&amp;")) return {5, false, '&'};
        if (text.starts_with("&quot;")) return {6, false, '"'};
        const size_t end = kNameBytes.skip_members(text, 1);
        if (peek_at(text, end) != ';') return {};
        const std::string_view name = text.substr(1, end - 1);
        if (name == "apos")
            return type() == kHtml401 ? CharacterReference{} : CharacterReference{end + 1, false, '\''};
        const Entity* entity = entities(coverage).find(name);
        return entity ? CharacterReference{end + 1, false, entity->first, entity->second}
                      : CharacterReference{};
    }

private:
    static CharacterReference read_numeric_reference(std::string_view text) {
        const bool is_hex = to_lower(peek_at(text, 2)) == 'x';
        uint32_t codepoint = 0;
        const auto [end, error] =
            std::from_chars(text.data() + (is_hex ? 3 : 2), text.end(), codepoint, is_hex ? 16 : 10);
        const size_t size = end - text.data() + 1;
        if (error != std::errc() || peek_at(text, size - 1) != ';' || codepoint > kMaxCodepoint) return {};
        return {size, true, codepoint};
    }

    int64_t flags_;
};

class Encoder {
public:
    Encoder(Dialect dialect, Coverage coverage, const String* charset_name, bool encodes_references)
        : dialect_(dialect), coverage_(coverage), encodes_references_(encodes_references) {
        if (charset_name) charset_ = &HtmlCharset::find(*charset_name);
        if (coverage == kAllEntities && charset().is_east_asian()) {
            notice("{}(): Only basic entities substitution is supported for multi-byte encodings other than "
                   "UTF-8; functionality is equivalent to htmlspecialchars",
                   running_function_name());
            coverage_ = kSpecialCharacters;
        }
    }

    StringRef encode(const String& text) {
        static constexpr ByteSet kUsualBytes = ByteSet::where(
            [](char byte) { return !is_ascii(byte) || std::string_view("&<>\"'").find(byte) != kNotFound; });
        const bool looks_at_all = dialect_.has(kSubstitutesDisallowed) || has_html5_names();
        StringRef result = rewrite_bytes(
            text, looks_at_all ? kEveryByte : kUsualBytes,
            [&](StringBuilder& out, size_t at) { return at + write_next(out, text.view().substr(at)); });
        return has_failed_ ? String::empty() : result;
    }

private:
    // Plain ASCII never needs the setting looked up.
    const HtmlCharset& charset() {
        if (!charset_) charset_ = &HtmlCharset::find("");
        return *charset_;
    }

    bool has_html5_names() const { return coverage_ == kAllEntities && dialect_.type() == kHtml5; }

    // Returns how many bytes of `text` it dealt with.
    size_t write_next(StringBuilder& out, std::string_view text) {
        if (text[0] == '&') return write_ampersand(out, text);
        DecodedCharacter character =
            is_ascii(text[0]) ? DecodedCharacter{byte_of(text[0]), 1} : charset().decode(text);
        if (!character.is_valid()) {
            handle_invalid(out);
        } else if (const Entity* entity = find_entity(character, text)) {
            out << '&' << entity->name() << ';';
        } else if (is_disallowed(character.codepoint)) {
            write_replacement(out);
        } else {
            out << text.substr(0, character.size);
        }
        return character.size;
    }

    size_t write_ampersand(StringBuilder& out, std::string_view text) const {
        const CharacterReference reference =
            encodes_references_ ? CharacterReference{} : dialect_.read_reference(text, kAllEntities);
        const bool is_checked = reference.is_numeric && dialect_.has(kSubstitutesDisallowed);
        if (reference.size == 0 || (is_checked && !dialect_.allows_by_number(reference.first))) {
            out << "&amp;";
            return 1;
        }
        out << text.substr(0, reference.size);
        return reference.size;
    }

    // Extends `character` over the next one, if an entity stands for both.
    const Entity* find_entity(DecodedCharacter& character, std::string_view text) {
        if (coverage_ == kSpecialCharacters && !is_ascii(text[0])) return nullptr;
        if (has_html5_names() && character.size < text.size() && text[character.size] != '\0') {
            const DecodedCharacter next = charset().decode(text.substr(character.size));
            if (const Entity* entity = html5_entities().find(character.codepoint, next.codepoint)) {
                character.size += next.size;
                return entity;
            }
        }
        return dialect_.entity_for(character.codepoint, coverage_);
    }

    bool is_disallowed(char32_t codepoint) {
        if (!dialect_.has(kSubstitutesDisallowed) || dialect_.allows(codepoint)) return false;
        // Unless it is naming entities, PHP knows the code points of these two charsets only.
        return codepoint < ' ' || coverage_ == kAllEntities || charset().kind == HtmlCharset::kUtf8 ||
               charset().kind == HtmlCharset::kLatin1;
    }

    void handle_invalid(StringBuilder& out) {
        if (dialect_.has(kIgnoresInvalid)) return;
        has_failed_ = !dialect_.has(kSubstitutesInvalid);
        write_replacement(out);
    }

    void write_replacement(StringBuilder& out) {
        if (!charset().append(out, kReplacementCharacter)) out << "&#xFFFD;";
    }

    Dialect dialect_;
    Coverage coverage_;
    bool encodes_references_;
    const HtmlCharset* charset_ = nullptr;
    bool has_failed_ = false;
};

// The call that templates make for every value: both quotes, HTML 4 and valid UTF-8.
bool is_usual_escaping(const String& text, int64_t flags, const String* charset) {
    if ((flags & ~(kIgnoresInvalid | kSubstitutesInvalid)) != (kSingleQuotes | kDoubleQuotes)) return false;
    if (charset && charset->view() != "UTF-8") return false;
    if (ascii_prefix_size(text) == text.size()) return true;
    const bool is_utf8 = charset || HtmlCharset::find("").kind == HtmlCharset::kUtf8;
    return is_utf8 && Utf8Index(text).is_valid();
}

template <Coverage What>
StringRef encode_html(const String& text, int64_t flags, const String* charset, bool double_encode) {
    static constexpr EscapeTable kUsualEscapes = EscapeTable()
                                                     .set('&', "&amp;")
                                                     .set('<', "&lt;")
                                                     .set('>', "&gt;")
                                                     .set('"', "&quot;")
                                                     .set('\'', "&#039;");
    if (What == kSpecialCharacters && double_encode && is_usual_escaping(text, flags, charset))
        return kUsualEscapes.apply(text);
    return Encoder(Dialect(flags), What, charset, double_encode).encode(text);
}

bool is_decoded(const CharacterReference& reference, Dialect dialect, Coverage coverage) {
    if (reference.size == 0 || dialect.leaves_alone(reference.first)) return false;
    if (!reference.is_numeric) return true;
    if (coverage == kSpecialCharacters) return xml_entities().find(reference.first) != nullptr;
    return dialect.allows(reference.first) && dialect.allows_by_number(reference.first);
}

StringRef decode_html(const String& text, Dialect dialect, Coverage coverage, std::string_view charset_name) {
    static constexpr ByteSet kAmpersand("&");
    if (text.view().find('&') == kNotFound) return text;
    const HtmlCharset& charset = HtmlCharset::find(charset_name);
    return rewrite_bytes(text, kAmpersand, [&](StringBuilder& out, size_t at) {
        const CharacterReference reference = dialect.read_reference(text.view().substr(at), coverage);
        const bool fits_charset = reference.second == 0 || charset.kind == HtmlCharset::kUtf8;
        if (!is_decoded(reference, dialect, coverage) || !fits_charset ||
            !charset.append(out, reference.first)) {
            out << '&';
            return at + 1;
        }
        if (reference.second != 0) charset.append(out, reference.second);
        return at + reference.size;
    });
}

StringRef htmlspecialchars_decode(const String& text, int64_t flags) {
    return decode_html(text, Dialect(flags), kSpecialCharacters, "UTF-8");
}

StringRef html_entity_decode(const String& text, int64_t flags, std::optional<std::string_view> charset) {
    return decode_html(text, Dialect(flags), kAllEntities, charset.value_or(""));
}

ArrayRef get_html_translation_table(int64_t table, int64_t flags, std::string_view charset_name) {
    const HtmlCharset& charset = HtmlCharset::find(charset_name);
    const Dialect dialect(flags);
    const Coverage coverage =
        table != kSpecialCharacters && !charset.is_east_asian() ? kAllEntities : kSpecialCharacters;
    const EntityTable entities = dialect.entities(coverage);
    ArrayRef translations = Array::make_hash();
    const auto add = [&](const Entity* entity) {
        StringBuilder text;
        if (!entity || !charset.append(text, entity->first)) return;
        if (entity->second != 0 && !charset.append(text, entity->second)) return;
        translations->set(*text.take(), fmt::format("&{};", entity->name()));
    };
    for (uint16_t index : entities.by_codepoint) {
        const Entity& entity = entities.by_name[index];
        add(entity.second != 0 ? entities.find(entity.first, entity.second)
                               : dialect.entity_for(entity.first, coverage));
        // HTML 4 has no name for the character after "&".
        if (entity.first == '&') add(dialect.entity_for('\'', coverage));
    }
    return translations;
}

#define DEFAULT_FLAGS "int $flags = ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401"

constexpr Builtin kHtmlFunctions[] = {
    builtin<encode_html<kSpecialCharacters>>(
        "htmlspecialchars(string $string, " DEFAULT_FLAGS
        ", ?string $encoding = null, bool $double_encode = true): string"),
    builtin<encode_html<kAllEntities>>("htmlentities(string $string, " DEFAULT_FLAGS
                                       ", ?string $encoding = null, bool $double_encode = true): string"),
    builtin<htmlspecialchars_decode>("htmlspecialchars_decode(string $string, " DEFAULT_FLAGS "): string"),
    builtin<html_entity_decode>("html_entity_decode(string $string, " DEFAULT_FLAGS
                                ", ?string $encoding = null): string"),
    builtin<get_html_translation_table>(
        "get_html_translation_table(int $table = HTML_SPECIALCHARS, " DEFAULT_FLAGS
        R"(, string $encoding = "UTF-8"): array)"),
};

#undef DEFAULT_FLAGS

constexpr BuiltinConstant kHtmlConstants[] = {
    {"HTML_SPECIALCHARS", kSpecialCharacters},
    {"HTML_ENTITIES", kAllEntities},
    {"ENT_NOQUOTES", int64_t{0}},
    {"ENT_COMPAT", kDoubleQuotes},
    {"ENT_QUOTES", kSingleQuotes | kDoubleQuotes},
    {"ENT_IGNORE", kIgnoresInvalid},
    {"ENT_SUBSTITUTE", kSubstitutesInvalid},
    {"ENT_DISALLOWED", kSubstitutesDisallowed},
    {"ENT_HTML401", kHtml401},
    {"ENT_XML1", kXml1},
    {"ENT_XHTML", kXhtml},
    {"ENT_HTML5", kHtml5},
};

} // namespace

StringRef encode_entities_once(const String& text, bool encodes_quotes) {
    return encode_html<kAllEntities>(text, encodes_quotes ? kSingleQuotes | kDoubleQuotes : 0, nullptr,
                                     false);
}

void add_html_functions(Library& library) {
    library.add(kStringsArea, kHtmlFunctions);
    library.add(kHtmlConstants);
}

} // namespace calf
