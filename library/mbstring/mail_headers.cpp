#include <algorithm>

#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/text/encoded_words.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr size_t kLongestHeaderLine = 74;

bool may_stand_bare(char32_t codepoint) {
    return codepoint >= ' ' && codepoint <= '~' && codepoint != '=' && codepoint != '?' && codepoint != '_';
}

// Words stand as they are up to the first that cannot. All from there on is encoded.
class HeaderWriter {
public:
    HeaderWriter(const Encoding& charset, WordScheme scheme, std::string_view newline, size_t indent)
        : charset_(charset), scheme_(scheme), newline_(newline), indent_(indent) {}

    StringRef write(std::u32string_view text) {
        while (!text.empty()) {
            const size_t end = std::min(text.find(' ', text.find_first_not_of(' ')), text.size());
            const std::u32string_view word = text.substr(0, end);
            const bool is_last = end == text.size();
            const bool is_too_long =
                is_last ? word.size() >= kLongestLastWord : word.size() >= kLongestHeaderLine;
            if (is_too_long || !std::all_of(word.begin(), word.end(), may_stand_bare)) {
                write_encoded(text);
                break;
            }
            const bool overflows = column() + word.size() > kLongestHeaderLine;
            separate(overflows && !(is_last && out_.size() == 0));
            out_ << std::string(word.begin(), word.end());
            text.remove_prefix(is_last ? end : end + 1);
        }
        return out_.take();
    }

private:
    static constexpr size_t kLongestLastWord = 91;

    size_t column() const { return indent_ + out_.size() - line_start_; }

    void separate(bool starts_line) {
        if (starts_line) {
            out_ << newline_ << ' ';
            line_start_ = out_.size();
            indent_ = 0;
        } else if (out_.size() > 0) {
            out_ << ' ';
        }
    }

    StringRef payload_of(std::u32string_view text) const {
        static constexpr ByteSet kLiteral = ByteSet::where([](char byte) {
            return is_alphanumeric(byte) || std::string_view("!*+-/").find(byte) != kNotFound;
        });
        return encode_word_payload(*encode_codepoints(text, charset_), scheme_, kLiteral);
    }

    void write_encoded(std::u32string_view text) {
        constexpr size_t kLastColumnToStartAt = 55;
        separate(column() + charset_.mime_name().size() > kLastColumnToStartAt);
        while (true) {
            out_ << "=?" << charset_.mime_name() << '?' << static_cast<char>(scheme_) << '?';
            size_t length = 1;
            while (length < text.size() && length < kLongestLastWord &&
                   column() + payload_of(text.substr(0, length + 1))->size() < kLongestHeaderLine) {
                ++length;
            }
            out_ << *payload_of(text.substr(0, length)) << "?=";
            text.remove_prefix(length);
            if (text.empty()) return;
            separate(true);
        }
    }

    const Encoding& charset_;
    WordScheme scheme_;
    std::string_view newline_;
    size_t indent_; // Of the current line.
    size_t line_start_ = 0;
    StringBuilder out_;
};

StringRef mb_encode_mimeheader(const String& text, const String* charset_name,
                               std::optional<std::string_view> scheme, std::string_view newline,
                               int64_t indent) {
    constexpr size_t kLongestNewline = 8;
    const Encoding& charset = charset_name ? Encoding::from_argument(charset_name, 2) : Encoding::utf8();
    if (charset.mime_name().empty())
        throw_argument_value_error(2, "\"{}\" cannot be used for MIME header encoding", *charset_name);
    const HeapVector<char32_t> codepoints =
        PlainText(text, *multibyte_settings().internal_encoding).codepoints();
    const std::u32string_view characters(codepoints.data(), codepoints.size());
    const bool is_one_word = characters.find(' ', characters.find_first_not_of(' ')) == kNotFound;
    if (is_one_word && std::all_of(characters.begin(), characters.end(), may_stand_bare)) return text;
    HeaderWriter writer(charset, word_scheme_named(scheme.value_or("")).value_or(WordScheme::Base64),
                        until_nul(newline.substr(0, kLongestNewline)),
                        static_cast<size_t>(indent) < kLongestHeaderLine ? indent : 0);
    return writer.write(characters);
}

StringRef mb_decode_mimeheader(std::string_view header) {
    static constexpr ByteSet kFolding("\r\n\t ");
    HeapVector<char32_t> decoded;
    // Space between two encoded words is dropped.
    bool is_space_pending = false;
    while (!header.empty()) {
        const std::optional<EncodedWord> word = EncodedWord::read(header);
        if (const Encoding* charset = word ? Encoding::find(word->charset) : nullptr) {
            const HeapVector<char32_t> codepoints = PlainText(*word->decode(false), *charset).codepoints();
            decoded.insert(decoded.end(), codepoints.begin(), codepoints.end());
            const size_t next = kFolding.skip_members(header, word->size);
            is_space_pending = next > word->size;
            header.remove_prefix(next);
            continue;
        }
        if (std::exchange(is_space_pending, false)) decoded.push_back(' ');
        if (header[0] == '\r' || header[0] == '\n') {
            header.remove_prefix(kFolding.skip_members(header));
            if (!header.empty()) decoded.push_back(' ');
        } else {
            decoded.push_back(Encoding::ascii().decode(header).codepoint);
            header.remove_prefix(1);
        }
    }
    return encode_codepoints(decoded, *multibyte_settings().internal_encoding);
}

constexpr Builtin kMailHeaderFunctions[] = {
    builtin<mb_encode_mimeheader>(
        "mb_encode_mimeheader(string $string, ?string $charset = null, ?string $transfer_encoding = null, "
        R"(string $newline = "\r\n", int $indent = 0): string)"),
    builtin<mb_decode_mimeheader>("mb_decode_mimeheader(string $string): string"),
};

} // namespace

void add_mail_header_functions(Library& library) {
    library.add(kUnicodeArea, kMailHeaderFunctions);
}

} // namespace calf
