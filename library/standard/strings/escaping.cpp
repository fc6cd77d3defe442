#include "library/standard/strings/encoding.h"
#include "library/standard/strings/escape_table.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Backslash escapes.
namespace calf {
namespace {

constexpr ByteSet kBackslash("\\");
constexpr std::string_view kControlBytes = "\a\b\t\n\v\f\r";
constexpr std::string_view kControlLetters = "abtnvfr";

constexpr EscapeTable backslash_before(std::string_view bytes) {
    EscapeTable table;
    for (char byte : bytes) {
        const char escape[] = {'\\', byte};
        table.set(byte, {escape, sizeof escape});
    }
    return table;
}

StringRef quotemeta(const String& text) {
    static constexpr EscapeTable kEscapes = backslash_before(".\\+*?[^]$()");
    return kEscapes.apply(text);
}

StringRef stripslashes(const String& text) {
    return rewrite_bytes(text, kBackslash, [&text](StringBuilder& out, size_t at) {
        if (++at == text.size()) return at;
        const char byte = text.view()[at];
        out << (byte == '0' ? '\0' : byte);
        return at + 1;
    });
}

void write_c_escape(StringBuilder& out, char byte) {
    out << '\\';
    if (is_printable(byte)) {
        out << byte;
    } else if (const size_t control = kControlBytes.find(byte); control != kNotFound) {
        out << kControlLetters[control];
    } else {
        for (int shift : {6, 3, 0}) {
            out << static_cast<char>('0' + ((byte_of(byte) >> shift) & 7));
        }
    }
}

StringRef addcslashes(const String& text, std::string_view characters) {
    if (text.is_empty()) return text;
    return rewrite_bytes(text, ByteSet::with_ranges(characters), [&text](StringBuilder& out, size_t at) {
        write_c_escape(out, text.view()[at]);
        return at + 1;
    });
}

// Reads the escape whose backslash comes just before `at`, and moves past it.
char read_c_escape(std::string_view text, size_t& at) {
    if (at == text.size()) return '\\';
    const bool is_hex = text[at] == 'x' && is_hex_digit(peek_at(text, at + 1));
    const int base = is_hex ? 16 : 8;
    const size_t start = is_hex ? at + 1 : at;
    const size_t limit = at + 3;
    int value = 0;
    for (at = start; at < limit && is_hex_digit(peek_at(text, at)) && hex_digit_value(text[at]) < base;
         ++at) {
        value = value * base + hex_digit_value(text[at]);
    }
    if (at > start) return static_cast<char>(value);
    const char letter = text[at++];
    const size_t control = kControlLetters.find(letter);
    return control == kNotFound ? letter : kControlBytes[control];
}

StringRef stripcslashes(const String& text) {
    return rewrite_bytes(text, kBackslash, [&text](StringBuilder& out, size_t at) {
        out << read_c_escape(text, ++at);
        return at;
    });
}

constexpr Builtin kEscapingFunctions[] = {
    builtin<add_slashes>("addslashes(string $string): string"),
    builtin<stripslashes>("stripslashes(string $string): string"),
    builtin<addcslashes>("addcslashes(string $string, string $characters): string"),
    builtin<stripcslashes>("stripcslashes(string $string): string"),
    builtin<quotemeta>("quotemeta(string $string): string"),
};

} // namespace

StringRef add_slashes(const String& text) {
    static constexpr EscapeTable kEscapes = backslash_before("'\"\\").set('\0', "\\0");
    return kEscapes.apply(text);
}

void add_escaping_functions(Library& library) {
    library.add(kStringsArea, kEscapingFunctions);
}

} // namespace calf
