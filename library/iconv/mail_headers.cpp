#include <algorithm>

#include "library/iconv/conversion.h"
#include "library/iconv/tables.h"
#include "library/text/default_charset.h"
#include "library/text/encoded_words.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::charsets {
namespace {

enum DecodingMode : int64_t { kStrict = 1, kContinueOnError = 2 };

struct HeaderFormat {
    explicit HeaderFormat(const Array& options) {
        const auto read_text = [&options](std::string_view name, std::string& text) {
            const Value* value = options.find(name);
            if (value && value->deref().is_string() && !value->deref().as_string().is_empty())
                text = value->deref().as_string().view();
        };
        std::string scheme_name;
        read_text("scheme", scheme_name);
        scheme = word_scheme_named(scheme_name).value_or(WordScheme::Base64);
        read_text("input-charset", input_charset);
        read_text("output-charset", output_charset);
        if (const Value* value = options.find("line-length")) line_length = to_int(*value);
        if (const Value* value = options.find("line-break-chars")) line_break = until_nul(*to_string(*value));
    }

    WordScheme scheme;
    std::string input_charset = configured_charset();
    std::string output_charset = input_charset;
    size_t line_length = 76;
    std::string line_break = "\r\n";
};

class FieldWriter {
public:
    // `characters` are in Converter::kCodepoints, and the output charset has them all.
    FieldWriter(const HeaderFormat& format, std::string_view characters)
        : format_(format), conversion_(Converter::kCodepoints, format.output_charset), rest_(characters) {}

    // False if a line has no room for a character.
    bool write(StringBuilder& out) {
        constexpr size_t kFrameMarks = 7; // All of a word but its charset and payload.
        const bool is_base64 = format_.scheme == WordScheme::Base64;
        const size_t frame_size = kFrameMarks + format_.output_charset.size();
        const size_t least_room = frame_size + (is_base64 ? 4 : 3) + format_.line_break.size() + 3;
        size_t room = format_.line_length - out.size();
        do {
            if (room < least_room) {
                out << format_.line_break << ' ';
                room = format_.line_length - 1;
            }
            const size_t count = count_fitting(room - frame_size);
            if (count == 0 && !rest_.empty()) return false;
            const StringRef payload = payload_of(*bytes_of(count));
            out << "=?" << format_.output_charset << '?' << static_cast<char>(format_.scheme) << '?'
                << *payload << "?=";
            rest_.remove_prefix(count * sizeof(char32_t));
            room = 0;
        } while (!rest_.empty());
        return true;
    }

private:
    // What ends the shift state is not counted in `unshifted_size`.
    StringRef bytes_of(size_t count, size_t* unshifted_size = nullptr) {
        StringBuilder bytes;
        std::string_view characters = rest_.substr(0, count * sizeof(char32_t));
        conversion_.convert(characters, bytes);
        if (unshifted_size) *unshifted_size = bytes.size();
        conversion_.finish(bytes);
        return bytes.take();
    }

    StringRef payload_of(std::string_view bytes) const {
        static constexpr ByteSet kLiteral = ByteSet::where(
            [](char byte) { return is_printable(byte) && std::string_view(" =?_").find(byte) == kNotFound; });
        return encode_word_payload(bytes, format_.scheme, kLiteral);
    }

    bool fits(size_t count, size_t room) {
        constexpr size_t kKeptForShift = 4;
        size_t unshifted_size = 0;
        const StringRef bytes = bytes_of(count, &unshifted_size);
        if (format_.scheme == WordScheme::Base64 && unshifted_size + kKeptForShift > room / 4 * 3)
            return false;
        return payload_of(*bytes)->size() <= room;
    }

    size_t count_fitting(size_t room) {
        size_t least = 0;
        size_t most = std::min(rest_.size() / sizeof(char32_t), room);
        while (least < most) {
            const size_t middle = (least + most + 1) / 2;
            if (fits(middle, room)) {
                least = middle;
            } else {
                most = middle - 1;
            }
        }
        return least;
    }

    const HeaderFormat& format_;
    Conversion conversion_;
    std::string_view rest_;
};

OrFalse<StringRef> iconv_mime_encode(std::string_view name, std::string_view value, const Array& options) {
    constexpr size_t kSmallestWord = 12;
    const HeaderFormat format(options);
    if (!check_name(format.input_charset) || !check_name(format.output_charset)) return {};
    if (format.line_length > std::max(name.size() + 2, format.output_charset.size() + kSmallestWord)) {
        if (!convert_text(value, format.input_charset, format.output_charset)) return {};
        const StringRef characters = convert_text(value, format.input_charset, Converter::kCodepoints);
        if (!characters) return {};
        StringBuilder out;
        out << (ascii_prefix_size(name) == name.size() ? name : "") << ": ";
        if (FieldWriter(format, *characters).write(out)) return out.take();
    }
    function_warning("Buffer length exceeded");
    return {};
}

// Decodes one header field after another.
class FieldReader {
public:
    FieldReader(std::string_view text, int64_t mode, std::string_view charset)
        : rest_(text), mode_(mode), charset_(charset), bare_conversion_("ASCII", charset) {}

    bool is_at_end() const { return rest_.empty(); }

    // Up to the first line break that no space follows. Null, after PHP's warning, on failure.
    StringRef read() {
        if (!bare_conversion_.is_open()) {
            warn_of_wrong_charset(kUnnamed, charset_);
            return nullptr;
        }
        StringBuilder out;
        bool follows_word = false;
        while (!rest_.empty()) {
            const std::optional<std::string_view> space = read_space(follows_word);
            if (!space) break;
            // Space between two encoded words is dropped.
            if (!follows_word || !rest_.starts_with("=?")) append_bare(*space, out);
            if (rest_.empty()) break;
            const size_t size = rest_.size();
            if (rest_.starts_with("=?") && !read_word(out)) return nullptr;
            follows_word = rest_.size() < size;
            if (!follows_word && !read_bare(out)) return nullptr;
        }
        return out.take();
    }

private:
    static constexpr std::string_view kUnnamed = "???";
    static constexpr ByteSet kBlanks{" \t"};
    static constexpr ByteSet kSpaces{" \t\r\n"};

    bool goes_on_after_errors() const { return (mode_ & kContinueOnError) != 0; }

    // A folded line counts as one space, or after an encoded word as none. Nothing at the end of the field.
    std::optional<std::string_view> read_space(bool follows_word) {
        std::string_view space = rest_.substr(0, kBlanks.skip_members(rest_));
        rest_.remove_prefix(space.size());
        if (rest_.empty()) return std::nullopt;
        while (rest_.starts_with('\n') || rest_.starts_with("\r\n")) {
            rest_.remove_prefix(rest_.find('\n') + 1);
            if (!kBlanks.contains(peek_at(rest_, 0))) return std::nullopt;
            rest_.remove_prefix(kBlanks.skip_members(rest_));
            space = follows_word ? "" : " ";
        }
        return space;
    }

    Converter::Outcome append_bare(std::string_view text, StringBuilder& out) {
        while (true) {
            const Converter::Outcome outcome = bare_conversion_.convert(text, out);
            if (outcome == Converter::Outcome::Done || !goes_on_after_errors() || text.empty())
                return outcome;
            text.remove_prefix(1);
        }
    }

    bool read_bare(StringBuilder& out) {
        size_t end = 1;
        while (end < rest_.size() && !kSpaces.contains(rest_[end]) &&
               ((mode_ & kStrict) || !rest_.substr(end).starts_with("=?"))) {
            ++end;
        }
        const std::string_view text = rest_.substr(0, end);
        rest_.remove_prefix(end);
        return check_outcome(append_bare(text, out));
    }

    // False after an error. It reads nothing if the word is to stand as it is.
    bool read_word(StringBuilder& out) {
        const std::optional<EncodedWord> word = EncodedWord::read(rest_);
        const StringRef bytes = word && word->is_closed ? word->decode(true) : nullptr;
        if (!bytes) {
            if (goes_on_after_errors()) return true;
            function_warning("Malformed string");
            return false;
        }
        if ((mode_ & kStrict) && word->size < rest_.size() && !kSpaces.contains(rest_[word->size]))
            return true;
        // A language may follow the charset.
        Conversion conversion(word->charset.substr(0, word->charset.find('*')), charset_);
        if (!conversion.is_open()) {
            if (!goes_on_after_errors()) warn_of_wrong_charset(kUnnamed, charset_);
            return goes_on_after_errors();
        }
        StringBuilder text;
        std::string_view input = *bytes;
        const Converter::Outcome outcome = conversion.convert(input, text);
        if (outcome != Converter::Outcome::Done) return goes_on_after_errors() || check_outcome(outcome);
        conversion.finish(text);
        out << text.view();
        rest_.remove_prefix(word->size);
        return true;
    }

    std::string_view rest_;
    int64_t mode_;
    std::string_view charset_;
    Conversion bare_conversion_;
};

OrFalse<StringRef> iconv_mime_decode(std::string_view text, int64_t mode,
                                     std::optional<std::string_view> name) {
    const std::optional<std::string> charset = charset_argument(name);
    StringRef field = charset ? FieldReader(text, mode, *charset).read() : nullptr;
    if (!field) return {};
    return field;
}

// A name that comes again gets a list of values.
void add_field(Array& fields, std::string_view field) {
    const size_t colon = field.find(':');
    if (colon == kNotFound) return;
    const std::string_view value = field.substr(ByteSet(" \t").skip_members(field, colon + 1));
    Value& values = fields.lvalue(*String::make(field.substr(0, colon)));
    if (values.is_string()) values = Array::list_of({values});
    if (values.is_null()) {
        values = value;
    } else {
        values.array_for_write().append(value);
    }
}

OrFalse<ArrayRef> iconv_mime_decode_headers(std::string_view text, int64_t mode,
                                            std::optional<std::string_view> name) {
    const std::optional<std::string> charset = charset_argument(name);
    if (!charset) return {};
    ArrayRef fields = Array::make_hash();
    for (FieldReader reader(text, mode, *charset); !reader.is_at_end();) {
        const StringRef field = reader.read();
        if (!field) return {};
        if (field->is_empty()) break;
        add_field(*fields, *field);
    }
    return fields;
}

constexpr Builtin kHeaderFunctions[] = {
    builtin<iconv_mime_encode>(
        "iconv_mime_encode(string $field_name, string $field_value, array $options = []): string|false"),
    builtin<iconv_mime_decode>(
        "iconv_mime_decode(string $string, int $mode = 0, ?string $encoding = null): string|false"),
    builtin<iconv_mime_decode_headers>(
        "iconv_mime_decode_headers(string $headers, int $mode = 0, ?string $encoding = null): array|false"),
};

constexpr BuiltinConstant kHeaderConstants[] = {
    {"ICONV_MIME_DECODE_STRICT", int64_t{kStrict}},
    {"ICONV_MIME_DECODE_CONTINUE_ON_ERROR", int64_t{kContinueOnError}},
};

} // namespace

void add_header_functions(Library& library) {
    library.add(kArea, kHeaderFunctions);
    library.add(kHeaderConstants);
}

} // namespace calf::charsets
